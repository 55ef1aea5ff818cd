// Chooses the code that helps to judge a change: by what each edit is, ranked, and within a budget.
import { distinct, remember } from "../../base/collections.ts";
import { globMatcher } from "../../base/glob.ts";
import { extensionOf, nameOf } from "../../base/relative_paths.ts";
import { lineCount, linesOf, overlaps } from "../../base/range.ts";
import { isTestPath } from "../../base/file_kinds.ts";
import type { ContextGaps, LeftOut, Session } from "../../debate/state/session.ts";
import {
  budgetFor,
  type Choice,
  chooseOffers,
  diffBytesOf,
  type Offer,
  type Shelf,
  type Topic,
} from "../../plan/budget.ts";
import { isSourceAt } from "../../plan/enclosing.ts";
import { addedBy, removedBy, siteOf } from "../../plan/hunks.ts";
import { isToRead, type Place, type Unit } from "../../plan/plan.ts";
import { textOfVersion } from "../session_code.ts";
import { calleesOf, calleesOfCallees } from "./callees.ts";
import { type Alteration, changedFiles, type Chooser, type Surroundings } from "./changed_file.ts";
import { enclosingOffers } from "./enclosing.ts";
import { readable } from "./readable.ts";
import { brokenImports, callersOfCallers, type Users, usersOf } from "./users.ts";

const MAX_LEFT_OUT = 20;
const MAX_NAMED_TESTS = 20;

export interface ChosenContext {
  places: (Place & Pick<Unit, "about">)[];
  gaps: ContextGaps;
}

/** With a `depth` of 0, a change gets only more of its own definitions. */
export async function chooseContext(
  review: Chooser,
  all: readonly Alteration[],
  depth: number,
): Promise<ChosenContext> {
  // A link or a submodule reads as one line that describes it, and holds no code of its own.
  const alterations = all.filter(({ path }) => !review.source(path)?.describes);
  if (alterations.length === 0) return { places: [], gaps: {} };
  const vanished = new Map<string, string>();
  for (const { path, from = path, before } of alterations) {
    if (before && !review.source(from)) vanished.set(from, textOfVersion(before));
  }
  const changed = await changedFiles(review, alterations);
  const choose = chooserFor(review, alterations.filter(({ path }) => review.source(path)));
  const scope = { asked: alterations.map(({ path }) => path), deleted: vanished };
  return await review.index.names(scope, review.work, async (names) => {
    const around: Surroundings = {
      names,
      changed,
      skipsUnchangedTests: review.session.settings.differential?.skipUnchangedTests === true,
      linesOf: (path) => review.plainLinesOf(path),
      plannedAt: (path) => review.session.plan.files.get(path),
    };
    const offers = await longFunctionsOf(around);
    if (depth === 0) return { places: choose(offers).places, gaps: {} };
    const [users, callees] = await Promise.all([usersOf(around, vanished), calleesOf(around)]);
    // Afterwards, since what it has room to search depends on the files that those two have linked.
    const imports = await brokenImports(around, vanished, users.offers);
    offers.push(...users.offers, ...imports, ...callees.offers);
    let choice = choose(offers);
    // What lies a further step away is sought only while all that is nearer fits.
    if (depth > 1 && !choice.leftOut.some(({ share }) => share === "related")) {
      offers.push(...await callersOfCallers(around, users, depth), ...await calleesOfCallees(around, callees));
      choice = choose(offers);
    }
    return { places: choice.places, gaps: gapsOf(review.session, users, choice) };
  });
}

function chooserFor(review: Chooser, present: readonly Alteration[]): (offers: readonly Offer[]) => Choice {
  let diffBytes = 0;
  for (const { path, before, hunks } of present) {
    diffBytes += diffBytesOf(path, { before: before?.lines ?? [], after: review.plainLinesOf(path) }, hunks);
  }
  const isReadable = readable(review);
  const shelf: Shelf = {
    linesOf: (path) => review.plainLinesOf(path),
    givenFor: (offer) =>
      (review.session.plan.files.get(offer.path)?.units ?? []).filter((unit) => isGiven(unit, offer)),
  };
  return (offers) => chooseOffers(offers.filter(({ path }) => isReadable(path)), budgetFor(diffBytes), shelf);
}

/** An earlier review saw a use beside the code as it was, so it is read again. Other context keeps its meaning. */
function isGiven(unit: Unit, { topic }: Offer): boolean {
  return isToRead(unit) || ((unit.state === "cached" || unit.saving === "baseline") && topic?.what !== "uses");
}

/** A hunk that changes only comments or layout asks for no more of its function. */
async function longFunctionsOf({ names, changed, linesOf: linesAt }: Surroundings): Promise<Offer[]> {
  const offers: Offer[] = [];
  for (const { path, before, hunks, rewritten } of changed) {
    if (!before || isTestPath(path) || names.kindOf(path) !== "code") continue;
    const lines = linesAt(path);
    const definitions = await names.declarationsOf(path);
    const starts = new Set(rewritten.map(({ startLine }) => startLine));
    const sites = hunks.filter((hunk) => starts.has(addedBy(hunk).startLine))
      .map((hunk) => ({ ...siteOf(hunk, lines.length), removed: linesOf(before.lines, removedBy(hunk)) }))
      .filter((site) => lineCount(site) > 0 && isSourceAt({ path, lines, definitions }, site.startLine));
    offers.push(...enclosingOffers(path, lines, definitions, sites, (name) => names.rarityOf(name)));
  }
  return offers;
}

function gapsOf(session: Session, users: Users, { places: chosen, leftOut: unchosen }: Choice): ContextGaps {
  const { files } = session.plan;
  const isExcluded = globMatcher(session.project.exclude);
  const chosenIn = Map.groupBy(chosen, ({ path }) => path);
  const isMissing = (path: string, line: number) => {
    const planned = [...files.get(path)?.units.filter(isToRead) ?? [], ...chosenIn.get(path) ?? []];
    return !isExcluded(path) && !planned.some((range) => overlaps(range, { startLine: line, endLine: line }));
  };

  const leftOut = new Map<string, LeftOut>();
  const entryOf = (topic: Topic): LeftOut =>
    remember<string, LeftOut>(leftOut, `${topic.what} ${topic.name}`, () => ({ ...topic, count: 0 }));
  let omittedUses = 0;
  for (const { topic, path, line } of distinct(users.found)) {
    if (!isMissing(path, line)) continue;
    entryOf(topic).count++;
    omittedUses++;
  }
  for (const topic of users.unsearched) entryOf(topic).isCut = true;
  for (const { topic, path, ranges } of unchosen) {
    if (topic?.what === "definition" && isMissing(path, ranges[0].endLine)) entryOf(topic).count++;
  }

  const tests = [...users.tests].filter((path) => !files.get(path)?.change && !isExcluded(path)).sort();
  const kinds = new Set([...users.byName].map((path) => extensionOf(path) || nameOf(path)));
  const ofKind = (wanted: Topic["what"]) => [...leftOut.values()].filter(({ what }) => what === wanted);
  return {
    affectedOmitted: omittedUses || undefined,
    leftOut: listed([...ofKind("uses"), ...ofKind("definition").slice(0, MAX_LEFT_OUT / 2)], MAX_LEFT_OUT),
    unchangedTests: session.settings.differential?.skipUnchangedTests ? undefined : listed(tests, MAX_NAMED_TESTS),
    foundByName: listed([...kinds].sort(), Infinity),
  };
}

function listed<T>(items: T[], most: number): T[] | undefined {
  return items.length > 0 ? items.slice(0, most) : undefined;
}
