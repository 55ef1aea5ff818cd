// The code that goes with an issue in a brief.
import { lineCount, type LineRange } from "../../base/range.ts";
import { citedCode } from "../../briefs/brief.ts";
import type { Issue } from "../../debate/issue.ts";
import { withContext } from "../../plan/context.ts";
import { Page } from "./paging.ts";
import type { Review, Version } from "./review.ts";

const ENCLOSING_LINES = 80;
const CALLER_LINES = 25;
const CALLERS = 3;
const EXCERPT_BYTES = 4_500;

/** The definition that encloses the cited lines, then its callers. */
export async function codeOf(review: Review, { citation, impact }: Issue): Promise<string[]> {
  const { path, base } = citation;
  const version = review.hasWorkspace ? review.copyOf(citation.hash) : undefined;
  if (!version) return [citedCode("The cited code,", citation)];

  const outline = await review.index.outlineOfText(path, version.lines.join("\n"), review.work);
  const enclosing = narrowed(withContext(outline, citation, version.lines.length), citation.startLine, ENCLOSING_LINES);
  const callers = (impact?.uses ?? []).slice(0, CALLERS).flatMap((use) => {
    const source = review.source(use.path);
    if (!source) return [];
    const offset = source.lines.slice(use.startLine - 1, use.endLine).findLastIndex((line) =>
      line.includes(impact?.definition ?? "")
    );
    return show(review, use.path, source, narrowed(use, use.startLine + Math.max(0, offset), CALLER_LINES), "a caller");
  });
  const reason = base ? "removed by the change" : "around the claim";
  return [...show(review, path, version, enclosing, reason, base), ...callers];
}

/** At most `most` lines of the range, around `line`. */
function narrowed(range: LineRange, line: number, most: number): LineRange {
  if (lineCount(range) <= most) return range;
  const startLine = Math.max(range.startLine, Math.min(line - Math.floor(most / 2), range.endLine - most + 1));
  return { startLine, endLine: startLine + most - 1 };
}

function show(review: Review, path: string, version: Version, range: LineRange, reason: string, base?: boolean) {
  const diff = review.diffTo(path, version);
  const lines = version.lines.map((line) => line.length > 400 ? `${line.slice(0, 400)}…` : line);
  const page = new Page(EXCERPT_BYTES);
  page.add({
    path,
    startLine: range.startLine,
    endLine: Math.min(range.endLine, lines.length),
    reason,
    lines,
    base,
    diff,
  });
  return page.excerpts;
}
