// Code may be in a file and yet not do its job. These say whether it is in the place where it does.
import type { Definition } from "../../base/outline.ts";
import { kindOf } from "../../base/file_kinds.ts";
import { contains, type LineRange, linesOf, overlaps } from "../../base/range.ts";
import { countHeld, wordsIn } from "../../base/words.ts";
import type { Citation } from "../../debate/state/citation.ts";
import type { CodeMark } from "../../ledger/entries.ts";
import { enclosingDefinition } from "../../plan/definitions.ts";
import { followRange, hunksBetween } from "../../plan/hunks.ts";
import type { CodeFinder } from "../follow/code_finder.ts";
import type { Version } from "../session_code.ts";

/** Some lines, with the version of the file that they are in. */
export interface Placed {
  place: Citation;
  file: Version;
}

/** So many equal tokens on each side make it the same place. */
const NEIGHBOURS = 4;

/** Whether `guard` lies above `flaw` in the same definition, or both lie at the top level of a script. */
export async function guardsFlaw(finder: CodeFinder, guard: Placed, flaw: Placed): Promise<boolean> {
  const { path, startLine } = flaw.place;
  if (guard.place.path !== path || guard.place.endLine >= startLine) return false;
  const definition = await definitionAround(finder, flaw);
  if (definition) return contains(definition, guard.place);
  return (kindOf(path) ?? "code") === "code" && !await definitionAround(finder, guard);
}

/** Whether `guard` lies in another definition, above a use of the one that holds `flaw`. */
export async function guardsCall(finder: CodeFinder, guard: Placed, flaw: Placed): Promise<boolean> {
  const [caller, callee] = [await definitionAround(finder, guard), await definitionAround(finder, flaw)];
  if (!caller || !callee || guard.place.startLine <= caller.startLine) return false;
  return mentions(guard.file, { startLine: guard.place.endLine + 1, endLine: caller.endLine }, callee.name);
}

/** How much deeper in the syntax tree `guard` starts than `flaw`. It grows when the guard alone comes under a condition. */
export async function depthOver(finder: CodeFinder, guard: Placed, flaw: Placed): Promise<number> {
  const depthOf = ({ place, file }: Placed) =>
    finder.recall(place.path, file, ["depth", place.startLine, place.endLine], async () => {
      const tokens = await finder.tokensOf(place.path, file);
      return tokens.find((token) => !token.isComment && overlaps(token, place))?.depth ?? 0;
    });
  return await depthOf(guard) - await depthOf(flaw);
}

export function mentions({ lines }: Version, range: LineRange, name: string): boolean {
  return countHeld(wordsIn(name).slice(-1), linesOf(lines, range)) > 0;
}

export async function definitionAround(finder: CodeFinder, { place, file }: Placed): Promise<Definition | undefined> {
  return enclosingDefinition(await finder.outlineOf(place.path, file), place);
}

/** Whether code that a change had removed from `was` is, at `now`, in that place again or between the same neighbours. */
export async function isPutBack(finder: CodeFinder, removed: CodeMark, was: Placed, now: Placed): Promise<boolean> {
  const site = followRange(hunksBetween(was.file.lines, now.file.lines), was.place);
  if (now.place.path === was.place.path && overlaps(site, now.place)) return true;
  const neighboursOf = ({ tokens }: CodeMark) =>
    tokens && JSON.stringify([tokens.setting.before, tokens.setting.after].map((side) => side.slice(0, NEIGHBOURS)));
  return removed.tokens !== undefined &&
    neighboursOf(removed) === neighboursOf(await finder.markIn(now.place, now.file));
}
