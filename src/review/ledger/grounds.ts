// What a closure rests on: the code that it cited, or what the fix added and removed.
import type { Definition } from "../../base/outline.ts";
import { lineCount, type LineRange, linesOf, overlaps } from "../../base/range.ts";
import { wordsIn } from "../../base/words.ts";
import { spellingOf } from "../../code/shape/token.ts";
import type { Citation } from "../../debate/state/citation.ts";
import type { Issue } from "../../debate/state/issue.ts";
import type { Session } from "../../debate/state/session.ts";
import type { Closure, CodeMark, Ground } from "../../ledger/entries.ts";
import { enclosingDefinition } from "../../plan/definitions.ts";
import { addedBy, type Hunk, hunksBetween, removedBy } from "../../plan/hunks.ts";
import { GONE } from "../../plan/plan.ts";
import type { Version } from "../session_code.ts";
import { citationIn, type CodeFinder } from "../follow/code_finder.ts";
import { hashAt } from "../follow/past_files.ts";
import { definitionAround, depthOver, guardsCall, guardsFlaw, isPutBack, mentions } from "./positions.ts";

/** What a session kept of the code. */
export interface Past {
  session: Session;
  finder: CodeFinder;
  copyOf(hash: string | undefined): Version | undefined;
}

/** A fix that touches more places than this, as a renaming does, is known by the first. */
const MAX_HUNKS_A_FILE = 12;
const NO_FILE: Version = { hash: GONE, lines: [] };

/** A finding of that session. */
export interface Flaw extends Past {
  issue: Issue;
  flaw: CodeMark;
  /** The one that held the flawed code. */
  definition?: Definition;
}

/** Removed code, and the note on a change, are in no content. */
export async function citedGrounds(about: Flaw, citation: Citation | undefined): Promise<Ground[]> {
  if (!citation || citation.base || citation.note) return [];
  return [await present(about, citation, about.copyOf(citation.hash))];
}

/** Of the fix as it was at the time `at`. Undefined if the flawed code is there, and no other code changed. */
export async function groundsOfFix(
  about: Flaw,
  at: string,
): Promise<Pick<Closure, "grounds" | "isAfterRewrite"> | undefined> {
  const { session, copyOf, issue: { citation, fix } } = about;
  const grounds: Ground[] = [];
  for (const { path, hash } of fix?.unfixed ?? []) {
    const now = hashAt(session, path, at) ?? GONE;
    const [before, after] = [hash, now].map((version) => version === GONE ? NO_FILE : copyOf(version));
    const isHidden = !after || !before || before.lines.join("\n") === after.lines.join("\n");
    if (!isHidden) grounds.push(...await ofEdits(about, path, before, after));
    else if (after && !before && path === citation.path && fix?.before) {
      grounds.push(...await citedGrounds(about, citation));
    } else if (now !== hash) grounds.push({ must: "unchanged", code: { citation: wholeFile(path, now) } });
  }
  const isAfterRewrite = !await isFlawedAt(about, at);
  // The flaw's definition may have moved to a file of which the fix names no earlier version.
  const hasMoved = isAfterRewrite && citation.path !== about.flaw.citation.path;
  if (hasMoved) grounds.push(...await citedGrounds(about, await withItsDefinition(about, citation)));
  if (hasMoved || about.issue.guessed) grounds.push(...await ofNewHelpers(about, grounds, at));
  return isAfterRewrite || grounds.length > 0 ? { grounds, isAfterRewrite: isAfterRewrite || undefined } : undefined;
}

/** No hunk tells the fix from the rest of a definition that has moved, so all of it counts. */
async function withItsDefinition({ finder, copyOf }: Past, citation: Citation): Promise<Citation> {
  const file = copyOf(citation.hash);
  const definition = file && await definitionAround(finder, { place: citation, file });
  return definition ? citationIn(citation.path, definition, file) : citation;
}

/** Code that has moved may have been split too. These are the new definitions that the other grounds use. */
async function ofNewHelpers(about: Flaw, grounds: readonly Ground[], at: string): Promise<Ground[]> {
  const { session, finder, copyOf } = about;
  const known = grounds.filter(({ must }) => must !== "absent").map(({ code }) => code.citation);
  const lines = known.flatMap((citation) => linesOf(copyOf(citation.hash)?.lines ?? [], citation));
  const used = new Set(lines.flatMap(wordsIn));
  const helpers: Ground[] = [];
  for (const [path, [{ before }]] of session.edits) {
    const now = copyOf(hashAt(session, path, at));
    if (!now) continue;
    const old = new Set(copyOf(before)?.lines.flatMap(wordsIn));
    for (const helper of await finder.outlineOf(path, now)) {
      if (!used.has(helper.name) || old.has(helper.name)) continue;
      if (known.some((citation) => citation.path === path && overlaps(citation, helper))) continue;
      if (helpers.length < MAX_HUNKS_A_FILE) helpers.push(await present(about, citationIn(path, helper, now), now));
    }
  }
  return helpers;
}

async function isFlawedAt({ session, finder, copyOf, issue, flaw }: Flaw, at: string): Promise<boolean> {
  const { base, note, path, hash } = flaw.citation;
  if (issue.question) return true;
  const read = (wanted: string) => copyOf(hashAt(session, wanted, at));
  // With no lines to look for, or with the copy lost, the session's own word stands.
  if (note || (!read(path) && hashAt(session, path, at))) return !issue.fix?.before;
  const place = await finder.find(flaw, undefined, { read, changedPaths: [issue.citation.path] });
  const [before, after] = [copyOf(hash), place && read(place.path)];
  if (!base || !place || !before || !after) return (place !== undefined) !== Boolean(base);
  return !await isPutBack(finder, flaw, { place: flaw.citation, file: before }, { place, file: after });
}

async function ofEdits(about: Flaw, path: string, before: Version, after: Version): Promise<Ground[]> {
  const { finder } = about;
  const [tokensBefore, tokensAfter] = [await finder.tokensOf(path, before), await finder.tokensOf(path, after)];
  const spelling = (tokens: typeof tokensAfter, range?: LineRange) =>
    spellingOf(tokens.filter((token) => !range || (lineCount(range) > 0 && overlaps(token, range))), {
      comments: true,
    });
  if (spelling(tokensBefore) === spelling(tokensAfter)) return [];
  const all = hunksBetween(before.lines, after.lines);
  const ofCode = all.filter((hunk) => spelling(tokensBefore, removedBy(hunk)) !== spelling(tokensAfter, addedBy(hunk)));

  const grounds: Ground[] = [];
  // Where only the nesting changed, as by indentation, each hunk spells the same by itself.
  const hunks = await nearFlaw(about, path, before, after, ofCode.length > 0 ? ofCode : all);
  for (const hunk of hunks.slice(0, MAX_HUNKS_A_FILE)) {
    const added = hunk.newCount > 0 && await present(about, citationIn(path, addedBy(hunk), after), after);
    if (added && added.code.tokens) grounds.push(added);
    const removed = hunk.oldCount > 0 && await finder.blindMarkIn(citationIn(path, removedBy(hunk), before), before);
    const isGone = removed && removed.tokens &&
      !await finder.find(removed, undefined, { read: () => after, changedPaths: [] });
    if (isGone) grounds.push({ must: "absent", code: removed });
  }
  return grounds;
}

/**
 * A push brings other edits with its fix. If it edits the flaw's own definition, the fix in this file is that, with
 * the edits to what the definition uses and to what uses it.
 */
async function nearFlaw(about: Flaw, path: string, before: Version, after: Version, hunks: Hunk[]): Promise<Hunk[]> {
  if (path !== about.flaw.citation.path) return hunks;
  const outline = await about.finder.outlineOf(path, before);
  const { name } = about.definition ?? {};
  const homes = name ? outline.filter((definition) => definition.name === name) : [about.flaw.citation];
  const near = hunks.filter((hunk) => homes.some((home) => overlaps(home, removedBy(hunk))));
  if (near.length === 0) return hunks;
  if (!name) return near;

  const outlineAfter = await about.finder.outlineOf(path, after);
  const homesAfter = outlineAfter.filter((definition) => definition.name === name);
  const isRelated = (other: Definition) =>
    enclosingDefinition(outlineAfter, other) === other && !homesAfter.some((home) => overlaps(home, other)) &&
    (mentions(after, other, name) || homesAfter.some((home) => mentions(after, home, other.name)));
  const related = outlineAfter.filter(isRelated);
  const inRelated = hunks.filter((hunk) => related.some((other) => overlaps(other, addedBy(hunk))));
  return [...new Set([...near, ...inRelated])];
}

async function present(about: Flaw, citation: Citation, file: Version | undefined): Promise<Ground> {
  const { finder, copyOf } = about;
  const code = await finder.blindMarkIn(citation, file);
  const { path, hash, base } = about.flaw.citation;
  const flawed = citation.path === path ? file : copyOf(hash);
  const place = flawed && !base && await finder.find(about.flaw, undefined, { read: () => flawed, changedPaths: [] });
  if (!file || !place) return { must: "present", code };
  const [guard, flaw] = [{ place: citation, file }, { place, file: flawed }];
  if (await guardsFlaw(finder, guard, flaw)) {
    return { must: "guard", code, depth: await depthOver(finder, guard, flaw) };
  }
  return { must: await guardsCall(finder, guard, flaw) ? "call-guard" : "present", code };
}

function wholeFile(path: string, hash: string): Citation {
  return { path, hash, startLine: 1, endLine: 1, code: [], digest: "" };
}
