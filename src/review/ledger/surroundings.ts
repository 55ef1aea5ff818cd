// Answers the rule of coverage: what has become of the code around a change since a review read it.
import { posix } from "node:path";
import { memoize } from "../../base/collections.ts";
import { isProgramName, kindOf } from "../../base/file_kinds.ts";
import { Refusal } from "../../base/refusal.ts";
import { visibleLines } from "../../base/text.ts";
import { pacer } from "../../base/work.ts";
import type { DueFile } from "../../ledger/change.ts";
import type { Surroundings, Use } from "../../ledger/coverage.ts";
import { fileIn } from "../../ledger/entries.ts";
import { droppedNames, namesAt } from "../../plan/definitions.ts";
import { addedBy, editsOldLines, followRange, type Hunk, hunksBetween, removedBy } from "../../plan/hunks.ts";
import { GONE } from "../../plan/plan.ts";
import { isSource } from "../../workspace/read_content.ts";
import { openIndex } from "../open_project.ts";
import { hunksFrom } from "../scope/changed_lines.ts";
import { codeHunksOf } from "../units/plan_files.ts";
import type { Judged } from "./judged.ts";

const WORD = /[\p{L}\p{N}_$]+/gu;

/** A line of the content. */
interface Line {
  path: string;
  line: number;
  text: string;
}

export function surroundingsOf(judged: Judged, demandOn: Surroundings["demandOn"]): Surroundings {
  const namesOf = memoize((due: DueFile) => changedNames(judged, due));
  const gainedSince = memoize((oldBase: string) => linesGained(judged, oldBase));
  const usesAmong = async (gained: readonly Line[], files: readonly DueFile[]) => {
    const names = new Set<string>();
    for (const due of gained.length > 0 ? files : []) for (const name of await namesOf(due)) names.add(name);
    return usesOf(names, gained);
  };
  return {
    demandOn,
    hasSameLines(reading, path, { hash, read }) {
      const now = judged.finder.content.read(path);
      const then = [reading.base, reading.commit].map((commit) => judged.fileAt(commit, path))
        .find((file) => file?.hash === hash);
      const hunks = now && then && hunksBetween(then.lines, now.lines);
      return hunks !== undefined && !read.some(([startLine, endLine]) => editsOldLines(hunks, { startLine, endLine }));
    },
    async isLayoutAlone({ path, from, note, diff }) {
      const { project: { services, workspace, work }, change, fileAt } = judged;
      const [before, now] = [fileAt(change.base, path), workspace.read(path)];
      if (from || note || !before || !isSource(now)) return false;
      const parser = { index: openIndex(services, workspace), work };
      return (await codeHunksOf(parser, { path }, before, now, diff().hunks))?.length === 0;
    },
    wasBeside(reading, { path, hash }) {
      const seen = fileIn(reading, path)?.hash ?? judged.fileAt(reading.commit, path)?.hash ?? GONE;
      return seen === hash;
    },
    async usesSince(oldBase, files) {
      const gained = await gainedSince(oldBase);
      return gained && await usesAmong(gained, files);
    },
    usesIn: (users, files) => usesAmong(users.flatMap(linesAdded), files),
  };
}

/**
 * The names by which other code reaches what a file's change alters, removes or moves. They are more than a review's
 * edits give, such as a type that gains a field: a review can rank its doubts, and the gate must act on each.
 */
async function changedNames({ finder, atBase }: Judged, { path, from, diff }: DueFile): Promise<string[]> {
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
  if (from || !after) names.push(...posix.parse(from ?? path).name.match(WORD) ?? []);
  return names;
}

/** The lines that came with the merge base, which `oldBase` had not. Undefined if git cannot tell. */
async function linesGained(judged: Judged, oldBase: string): Promise<Line[] | undefined> {
  const { git, change: { base }, project: { work }, fileAt } = judged;
  const gained: Line[] = [];
  if (!base) return gained;
  if (!git?.hasCommit(oldBase)) return undefined;
  const pace = pacer(work);
  try {
    for (const { path, from } of await git.detailedChangesSince(oldBase, { commit: base }, work)) {
      await pace();
      const after = mayCall(path) ? fileAt(base, path) : undefined;
      if (!after) continue;
      const lines = visibleLines(after.text);
      const hunks = hunksFrom(fileAt(oldBase, from ?? path), after);
      const due = judged.change.files.find((file) => (file.from ?? file.path) === path);
      const ownHunks = due?.diff().hunks ?? [];
      for (const line of hunks.flatMap(numbersAdded)) {
        const place = { startLine: line, endLine: line };
        if (editsOldLines(ownHunks, place)) continue;
        gained.push({ path: due?.path ?? path, line: followRange(ownHunks, place).startLine, text: lines[line - 1] });
      }
    }
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
  return gained;
}

/** A script may have any name, or none that says what it is. */
function mayCall(path: string): boolean {
  return isProgramName(path) || kindOf(path) === undefined;
}

function numbersAdded({ newStart, newCount }: Hunk): number[] {
  return Array.from({ length: newCount }, (_, index) => newStart + index);
}

function linesAdded({ path, diff }: DueFile): Line[] {
  const { hunks, added } = diff();
  return mayCall(path) ? hunks.flatMap(numbersAdded).map((line, index) => ({ path, line, text: added[index] })) : [];
}

/** By name alone, and so in doubt it says yes: that costs a resumed review of a few lines. */
function usesOf(names: ReadonlySet<string>, lines: readonly Line[]): Use[] {
  const uses: Use[] = [];
  for (const { path, line, text } of names.size > 0 ? lines : []) {
    const name = text.match(WORD)?.find((word) => names.has(word));
    if (name) uses.push({ path, line, name });
  }
  return uses;
}
