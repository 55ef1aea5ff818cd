// Shows what a fix changed.
import { mergeRanges, widened } from "../../base/range.ts";
import { listSome, oneLine } from "../../base/text.ts";
import { DATA_NOTICE } from "../../briefs/code.ts";
import { siteOf } from "../../plan/hunks.ts";
import { GONE } from "../../plan/plan.ts";
import { Page, type Stretch } from "../../briefs/code_page.ts";
import type { SessionCode } from "../session_code.ts";
import { hunksSince, wholeOf } from "../units/plan_files.ts";

/** A file that differs from what it was when the issue last stood unfixed. `before` is unknown for an unseen one. */
export interface FixedFile {
  path: string;
  before?: string;
}

const DIFF_CONTEXT_LINES = 2;
const NOTES_BYTES = 2_000;

export function diffText(code: SessionCode, files: readonly FixedFile[], maxBytes: number): string {
  const page = new Page(maxBytes - NOTES_BYTES);
  const fits = (file: FixedFile) => fixStretches(code, file).every((stretch) => page.add(stretch) === stretch.endLine);
  const incomplete = files.filter((file) => !fits(file));
  const unknown = files.filter(({ before }) => before !== GONE && !code.copyOf(before));
  const note = (list: readonly FixedFile[], say: string) =>
    list.length > 0 ? [oneLine(`${say}: ${listSome(list.map(({ path }) => path))}.`)] : [];
  return [
    `${DATA_NOTICE}\n+ marks a line that the fix added, and - one that it removed.`,
    ...page.excerpts,
    ...note(unknown, "Never served before the fix, so shown as they are now"),
    ...note(incomplete, "The rest did not fit; elenchus_get_context with file serves it"),
  ].join("\n\n");
}

/** What the fix changed in one file, with a few lines around each change. */
export function fixStretches(code: SessionCode, { path, before }: FixedFile): Stretch[] {
  const source = code.source(path);
  const old = code.copyOf(before) ?? { hash: GONE, lines: [] };
  if (!source?.lines.length) {
    return wholeOf(old.lines).map((range) => ({ path, ...range, reason: "removed", lines: old.lines, base: true }));
  }
  code.keep(path, source);
  const { lines } = source;
  const hunks = hunksSince(old, source);
  const ranges = hunks.map((hunk) =>
    widened(siteOf(hunk, lines.length), DIFF_CONTEXT_LINES, { endLine: lines.length })
  );
  const diff = { hunks, baseLines: old.lines };
  return mergeRanges(ranges).map((range) => ({ path, ...range, reason: "the fix", lines, diff }));
}
