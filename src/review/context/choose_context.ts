// Chooses the code that helps to judge a change: by what each edit is, ranked, and within a budget.
import { globMatcher } from "../../base/glob.ts";
import { extensionOf, nameOf } from "../../languages/shared/paths.ts";
import { lineCount, linesOf, mergeRanges, overlaps } from "../../base/range.ts";
import { isTestPath } from "../../base/file_kinds.ts";
import { pacer } from "../../base/work.ts";
import { forEachFile } from "../../code/parse/analyser.ts";
import type { ContextGaps, LeftOut } from "../../debate/state/session.ts";
import {
  type Budget,
  budgetFor,
  chooseOffers,
  diffBytesOf,
  type Offer,
  pageBytes,
  textBytes,
} from "../../plan/budget.ts";
import { enclosingOffers } from "../../plan/enclosing.ts";
import { addedBy, removedBy, siteOf } from "../../plan/hunks.ts";
import { currentUnits, isPending, isToRead, type Place, type Unit } from "../../plan/plan.ts";
import { type Review, textOfVersion } from "../review.ts";
import { calleesOf } from "./callees.ts";
import { type Alteration, type ChangedFile, type Surroundings, withEdits } from "./changed_file.ts";
import { fieldsOf, otherPlacesOf } from "./fields.ts";
import { readable } from "./readable.ts";
import { modelsOf, sharedWithCallees } from "./related.ts";
import { settingsOf, wiringOf } from "./settings.ts";
import { type Users, usersOf } from "./users.ts";

/** Of the changed files with the most new names, how many have their fields followed, and into how many's callees. */
const MAX_FILES_BY_WORD = 100;
const MAX_FILES_BY_CALL = 4;
/** Where the changed files hold more, the tests among them get no context of their own. */
const LARGE_CHANGE_CHARS = 1_500_000;
const MAX_LEFT_OUT = 20;
const MAX_NAMED_TESTS = 20;

export interface ChosenContext {
  places: (Place & Pick<Unit, "about">)[];
  gaps: ContextGaps;
}

/** With a `depth` of 0, a change gets only more of its own definitions. */
export async function chooseContext(
  review: Review,
  all: readonly Alteration[],
  depth: number,
): Promise<ChosenContext> {
  // A link or a submodule reads as one line that describes it, and holds no code of its own.
  const alterations = all.filter(({ path }) => !review.source(path)?.describes);
  const present = alterations.filter(({ path }) => review.source(path));
  const { changed, users, offers } = depth > 0 && alterations.length > 0
    ? await offersByEdit(review, alterations, depth)
    : { changed: undefined, users: undefined, offers: [] };
  const enclosing = await ownDefinitions(review, changed ?? present);

  const isReadable = readable(review);
  const { places, leftOut } = chooseOffers(
    [...enclosing, ...offers].filter(({ path }) => isReadable(path)),
    budgetOf(review, present),
    {
      linesOf: (path) => review.plainLinesOf(path),
      givenFor: (offer) =>
        (review.session.plan.files.get(offer.path)?.units ?? []).filter((unit) => isGiven(unit, offer)),
    },
  );
  return { places, gaps: users ? gapsOf(review, users, places, leftOut) : {} };
}

/** An earlier review saw a use beside the code as it was, so it is read again. Other context keeps its meaning. */
function isGiven(unit: Unit, { topic }: Offer): boolean {
  return isToRead(unit) || ((unit.state === "cached" || unit.saving === "baseline") && topic?.what !== "uses");
}

async function offersByEdit(
  review: Review,
  alterations: readonly Alteration[],
  depth: number,
): Promise<{ changed: ChangedFile[]; users: Users; offers: Offer[] }> {
  const vanished = new Map<string, string>();
  for (const { path, from = path, before } of alterations) {
    if (before && !review.source(from)) vanished.set(from, textOfVersion(before));
  }
  const scope = { asked: alterations.map(({ path }) => path), deleted: vanished };
  const changed = await changedFiles(review, alterations);
  return await review.index.names(scope, review.work, async (names) => {
    const around = { review, names, changed, depth };
    const users = await usersOf(around, vanished);
    const offers = [...users.offers, ...await calleesOf(around), ...await offersByWord(around)];
    return { changed, users, offers };
  });
}

/** Those that are code, a schema or configuration, sorted. */
async function changedFiles(review: Review, alterations: readonly Alteration[]): Promise<ChangedFile[]> {
  const altered = new Map(alterations.map((alteration) => [alteration.path, alteration]));
  const sources = [...altered.keys()].filter((path) => review.source(path) && review.index.kindOf(path)).sort();
  const chars = sources.reduce((sum, path) => sum + review.source(path)!.text.length, 0);
  const paths = sources.filter((path) => chars <= LARGE_CHANGE_CHARS || !isTestPath(path));
  const changed = new Map<string, ChangedFile>();
  await forEachFile(paths, review.work, async (path) => {
    changed.set(path, await withEdits(review, altered.get(path)!));
  });
  return paths.map((path) => changed.get(path)!);
}

async function offersByWord(around: Surroundings): Promise<Offer[]> {
  const { review, names, changed, depth } = around;
  const pace = pacer(review.work);
  const offers: Offer[] = [];
  const code = changed.filter(({ path }) => names.kindOf(path) === "code" && !isTestPath(path));
  const sizeOf = ({ added }: ChangedFile) => added.length;
  for (const [rank, file] of code.sort((a, b) => sizeOf(b) - sizeOf(a)).slice(0, MAX_FILES_BY_WORD).entries()) {
    for (const field of await fieldsOf(around, file)) {
      await pace();
      offers.push(...otherPlacesOf(around, file.path, field), ...await settingsOf(around, file, field));
    }
    offers.push(...wiringOf(around, file), ...await modelsOf(around, file));
    if (depth > 1 && rank < MAX_FILES_BY_CALL) offers.push(...await sharedWithCallees(around, file));
  }
  return offers;
}

/** Where the edits are known, a hunk that changes only comments or layout asks for no more. */
async function ownDefinitions(
  review: Review,
  files: readonly (Alteration & Partial<Pick<ChangedFile, "rewritten">>)[],
): Promise<Offer[]> {
  // Of a link, the index outlines the file that it leads to, whose lines are not the link's.
  const modified = files.filter(({ before }) => before);
  const outlines = await review.index.outlines(modified.map(({ path }) => path), review.work);
  return modified.flatMap(({ path, before, hunks, rewritten }) => {
    const lines = review.plainLinesOf(path);
    const starts = rewritten && new Set(rewritten.map(({ startLine }) => startLine));
    const sites = hunks.filter((hunk) => starts?.has(addedBy(hunk).startLine) ?? true)
      .map((hunk) => ({ ...siteOf(hunk, lines.length), removed: linesOf(before!.lines, removedBy(hunk)) }))
      .filter((site) => lineCount(site) > 0);
    const offers = enclosingOffers(path, { lines, definitions: outlines.get(path) ?? [] }, sites);
    return isTestPath(path) ? offers.map((offer) => ({ ...offer, worth: offer.worth / 10 })) : offers;
  });
}

function budgetOf(review: Review, alterations: readonly Alteration[]): Budget {
  let diffBytes = 0;
  let plannedBytes = 0;
  for (const { path, before, hunks } of alterations) {
    const sides = { before: before?.lines ?? [], after: review.plainLinesOf(path) };
    const file = review.session.plan.files.get(path);
    const planned = file ? currentUnits(file).filter((unit) => isPending(unit) && unit.reason === "changed") : [];
    diffBytes += diffBytesOf(path, sides, hunks);
    plannedBytes += pageBytes(path, sides.after, mergeRanges(planned), true) +
      textBytes(sides.before, hunks.map(removedBy));
  }
  return budgetFor(diffBytes, plannedBytes);
}

function gapsOf(review: Review, users: Users, chosen: readonly Place[], unchosen: readonly Offer[]): ContextGaps {
  const { files } = review.session.plan;
  const isExcluded = globMatcher(review.session.project.exclude);
  const chosenIn = Map.groupBy(chosen, ({ path }) => path);
  const isPlanned = (path: string, line: number) =>
    [...files.get(path)?.units.filter(isToRead) ?? [], ...chosenIn.get(path) ?? []]
      .some((range) => overlaps(range, { startLine: line, endLine: line }));
  const missing = [
    ...unchosen.flatMap(({ topic, path, ranges }) => topic ? [{ topic, path, line: ranges[0].endLine }] : []),
    ...users.others,
  ].filter(({ path, line }) => !isExcluded(path) && !(line && isPlanned(path, line)));

  const leftOut: LeftOut[] = [];
  for (const places of Map.groupBy(missing, ({ topic }) => `${topic.what} ${topic.name}`).values()) {
    const count = new Set(places.map(({ path, line }) => `${path}\n${line}`)).size;
    leftOut.push({ ...places[0].topic, count });
  }
  const omittedUses = leftOut.reduce((sum, { what, count }) => what === "uses" ? sum + count : sum, 0);
  const tests = [...users.tests].filter((path) => !files.get(path)?.change && !isExcluded(path)).sort();
  const skipsTests = review.session.settings.differential?.skipUnchangedTests;
  const kinds = new Set([...users.byName].map((path) => extensionOf(path) || nameOf(path)));
  return {
    affectedOmitted: omittedUses || undefined,
    leftOut: listed(leftOut, MAX_LEFT_OUT),
    unchangedTests: skipsTests ? undefined : listed(tests, MAX_NAMED_TESTS),
    foundByName: listed([...kinds].sort(), Infinity),
  };
}

function listed<T>(items: T[], most: number): T[] | undefined {
  return items.length > 0 ? items.slice(0, most) : undefined;
}
