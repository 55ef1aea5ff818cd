// The lines that may use what a change alters. They go by name alone, so in doubt a line counts: that costs a resumed
// review of a few lines.
import { posix } from "node:path";
import { memoize } from "../../base/collections.ts";
import { isProgramName, kindOf } from "../../base/file_kinds.ts";
import { digestOf } from "../../base/hash.ts";
import { linesOf } from "../../base/range.ts";
import { ignoreRefusal } from "../../base/refusal.ts";
import { visibleLines } from "../../base/text.ts";
import { wordsIn } from "../../base/words.ts";
import { pacer, type Work } from "../../base/work.ts";
import type { CodeIndex } from "../../code/code_index.ts";
import type { DueFile } from "../../ledger/change.ts";
import type { Use } from "../../ledger/coverage.ts";
import { droppedNames, namesAt } from "../../plan/definitions.ts";
import { addedBy, editsOldLines, followRange, type Hunk, removedBy } from "../../plan/hunks.ts";
import { hunksFrom } from "../scope/changed_lines.ts";
import type { Judged } from "./judged.ts";

/** A line of the content. */
export interface Line {
  path: string;
  line: number;
  text: string;
}

export function usesOf(isChanged: (name: string) => boolean, lines: readonly Line[]): Use[] {
  const uses: Use[] = [];
  for (const { path, line, text } of lines) {
    const name = wordsIn(text).find(isChanged);
    if (name) uses.push({ path, line, name });
  }
  return uses;
}

/** The words by which it is imported. */
export function namesOfFile(path: string): string[] {
  return wordsIn(posix.parse(path).name);
}

/** A script may have any name, or none that says what it is. */
function mayCall(path: string): boolean {
  return isProgramName(path) || kindOf(path) === undefined;
}

export function linesOfText(path: string, text: string): Line[] {
  return mayCall(path) ? visibleLines(text).map((text, index) => ({ path, line: index + 1, text })) : [];
}

/**
 * Every line of the project that holds one of the names, with a digest that outlasts edits around it. Names are taken
 * from the rarest, while their lines are no more than `most`.
 */
export async function linesNaming(
  { index, work, source }: { index: CodeIndex; work: Work; source(path: string): { text?: string } | undefined },
  names: readonly string[],
  most = Infinity,
): Promise<(Line & { digest: number })[]> {
  if (names.length === 0) return [];
  const holders = await index.holdersOf(names, work);
  const linesAt = memoize((path: string) => linesOfText(path, source(path)?.text ?? ""));
  const rarestFirst = names.map((name, at) => ({ name, paths: holders[at].filter(mayCall) }))
    .sort((a, b) => a.paths.length - b.paths.length);
  const found = new Map<string, Line & { digest: number }>();
  const pace = pacer(work);
  for (const { name, paths } of rarestFirst) {
    if (found.size + paths.length > most) break;
    const ofName = new Map<string, Line>();
    for (const path of paths) {
      await pace();
      for (const line of linesAt(path)) {
        if (!line.text.includes(name) || !wordsIn(line.text).includes(name)) continue;
        // A second line that reads the same is another use.
        let key = `${path}\n${line.text.trim()}`;
        while (ofName.has(key)) key += "\n";
        ofName.set(key, line);
      }
    }
    if (found.size + ofName.size > most) continue;
    for (const [key, line] of ofName) found.set(key, { ...line, digest: digestOf(key) });
  }
  return [...found.values()];
}

/**
 * The names by which other code reaches what a file's change alters, removes or moves. They are more than a review's
 * edits give, such as a type that gains a field: a review can rank its doubts, and the gate must act on each.
 */
export async function changedNames({ finder, atBase }: Judged, { path, from, diff }: DueFile): Promise<string[]> {
  const before = atBase.read(path);
  // No other change can use a file that only this one has.
  if (!before) return [];
  const after = finder.content.read(path);
  const oldOutline = await finder.outlineOf(from ?? path, before);
  const outline = after ? await finder.outlineOf(path, after) : [];
  const { hunks } = diff();
  const names: string[] = [];
  for (const hunk of hunks) names.push(...namesAt(oldOutline, removedBy(hunk)), ...namesAt(outline, addedBy(hunk)));
  if (isProgramName(path)) names.push(...droppedNames(before.lines, after?.lines ?? [], hunks, oldOutline));
  if (from || !after) names.push(...namesOfFile(from ?? path));
  return names;
}

/** The lines that came with the merge base, which `oldBase` had not. Undefined if git cannot tell. */
export async function linesGained(judged: Judged, oldBase: string): Promise<Line[] | undefined> {
  const { git, change: { base }, project: { work }, fileAt } = judged;
  const gained: Line[] = [];
  if (!base) return gained;
  if (!git?.hasCommit(oldBase)) return undefined;
  const pace = pacer(work);
  const changes = await git.detailedChangesSince(oldBase, { commit: base }, work).catch(ignoreRefusal);
  for (const { path, from } of changes ?? []) {
    await pace();
    const after = mayCall(path) ? fileAt(base, path) : undefined;
    if (!after) continue;
    const lines = visibleLines(after.text);
    const before = fileAt(oldBase, from ?? path);
    const hunks = hunksFrom(before, after);
    const oldLines = visibleLines(before?.text ?? "");
    const removed = Map.groupBy(hunks.flatMap((hunk) => linesOf(oldLines, removedBy(hunk))), (text) => text.trim());
    const due = judged.change.files.find((file) => (file.from ?? file.path) === path);
    const ownHunks = due?.diff().hunks ?? [];
    for (const line of hunks.flatMap(numbersAdded)) {
      const place = { startLine: line, endLine: line };
      // A line that was only indented or moved is no new use, here as in `linesNaming`.
      if (editsOldLines(ownHunks, place) || removed.get(lines[line - 1].trim())?.pop() !== undefined) continue;
      gained.push({ path: due?.path ?? path, line: followRange(ownHunks, place).startLine, text: lines[line - 1] });
    }
  }
  return changes && gained;
}

function numbersAdded({ newStart, newCount }: Hunk): number[] {
  return Array.from({ length: newCount }, (_, index) => newStart + index);
}

export function linesAdded({ path, diff }: DueFile): Line[] {
  const { hunks, added } = diff();
  return mayCall(path) ? hunks.flatMap(numbersAdded).map((line, index) => ({ path, line, text: added[index] })) : [];
}
