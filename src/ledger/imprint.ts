// Finds what a review read in another version of a file, by digests alone: the version that it saw may be gone.
import { digestOf, hashOf } from "../base/hash.ts";
import { lineCount, type LineRange, linesOf } from "../base/range.ts";
import type { FileImprint } from "../debate/state/session.ts";
import { type Diff, editsByHunk } from "./digest.ts";
import type { FileReading } from "./entries.ts";

/** Unlike a `digestOf`, it cannot be matched on purpose. */
function sealOf(value: unknown): string {
  return hashOf(JSON.stringify(value)).slice(0, 24);
}

/** One for each hunk, of the lines that it adds and removes. */
export function sealsOfEdits(diff: Diff): string[] {
  return editsByHunk(diff).map(({ added, removed }) => sealOf([added, removed]));
}

export function imprintOfRange(lines: readonly string[], range: LineRange): FileImprint["read"][number] {
  const { startLine, endLine } = range;
  return { startLine, endLine, first: digestOf(lines[startLine - 1]), seal: sealOf(linesOf(lines, range)) };
}

/** Each range of its own lines that was read, and where the version with this `hash` and these `lines` has it. */
export function followReading(
  file: FileReading,
  { hash, lines }: { hash: string | undefined; lines: readonly string[] },
): { then: LineRange; now?: LineRange }[] {
  if (hash === file.hash || !file.imprint) {
    const ranges = file.read.map(([startLine, endLine]) => ({ startLine, endLine: Math.min(endLine, file.lines) }));
    const own = ranges.filter((range) => lineCount(range) > 0);
    return own.map((then) => ({ then, now: hash === file.hash ? then : undefined }));
  }
  const digests = lines.map(digestOf);
  return file.imprint.read.map(({ first, seal, ...then }) => {
    for (let index = digests.indexOf(first); index >= 0; index = digests.indexOf(first, index + 1)) {
      const now = { startLine: index + 1, endLine: index + lineCount(then) };
      if (sealOf(linesOf(lines, now)) === seal) return { then, now };
    }
    return { then };
  });
}
