import type { Served } from "../../briefs/code_page.ts";
import type { NotServed } from "./serve_requested.ts";

/** One page. */
export interface Serving {
  files: ServedFile[];
  text?: string;
  nextCursor?: string;
  notServed?: NotServed[];
  /** It holds code that was pending, and is no look-up. */
  readsPlan?: boolean;
  /** The part of the plan that it is from. */
  part?: number;
}

type Range = [first: number, last: number];

/** What a page holds of one file. */
export interface ServedFile {
  path: string;
  ranges: Range[];
  /** Lines of its base version that stand apart from the others, as those of a deleted file do. */
  baseRanges?: Range[];
  reason: string;
}

export function byFile(served: readonly Served[]): ServedFile[] {
  const files = new Map<string, ServedFile>();
  for (const { path, startLine, endLine, reason, base } of served) {
    const file = files.get(path) ?? { path, ranges: [], reason };
    files.set(path, file);
    const ranges = base ? file.baseRanges ??= [] : file.ranges;
    ranges.push([startLine, endLine]);
    if (file.reason === "affected") file.reason = reason;
  }
  return [...files.values()];
}
