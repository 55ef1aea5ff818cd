// The code that goes with an issue in a brief.
import { lineCount, type LineRange } from "../../base/range.ts";
import { clip } from "../../base/text.ts";
import { citedCode } from "../../briefs/brief.ts";
import type { Citation } from "../../debate/state/citation.ts";
import { hasPendingFix, type Impact, type Issue } from "../../debate/state/issue.ts";
import { withContext } from "../../plan/context.ts";
import { followRange } from "../../plan/hunks.ts";
import { diffPage } from "./fix_diff.ts";
import { Page } from "../../briefs/code_page.ts";
import type { Review, Version } from "../review.ts";

const ENCLOSING_LINES = 80;
const CALLER_LINES = 25;
const CALLERS = 3;
const EXCERPT_BYTES = 4_500;
const LINE_CHARS = 400;

/** The definition that encloses the cited lines, the diff of a pending fix, and the callers. */
export async function excerptsFor(review: Review, issue: Issue): Promise<string[]> {
  const { citation, impact, fix } = issue;
  const enclosing = review.hasWorkspace ? await enclosingCode(review, citation) : [];
  const quote = citedCode(citation.base ? "It cites the code before the change," : "It cites", citation);
  if (!review.hasWorkspace) return [quote];
  const fixed = hasPendingFix(issue) ? (fix?.unfixed ?? []).map(({ path, hash }) => ({ path, before: hash })) : [];
  return [
    ...(citation.base || enclosing.length === 0 ? [quote] : []),
    ...enclosing,
    ...diffPage(review, fixed, EXCERPT_BYTES).excerpts,
    ...(impact ? callersOf(review, impact) : []),
  ];
}

/** For removed code, what stands in its place now. */
async function enclosingCode(review: Review, citation: Citation): Promise<string[]> {
  const { path, base } = citation;
  const version = base ? review.source(path) : review.copyOf(citation.hash);
  if (!version?.lines.length) return [];
  const { startLine, endLine } = base ? followRange(review.diffTo(path, version)?.hunks ?? [], citation) : citation;
  const first = Math.min(startLine, version.lines.length);
  const outline = await review.index.outlineOfText(path, version.lines.join("\n"), review.work);
  const range = withContext(outline, { startLine: first, endLine: Math.max(first, endLine) }, version.lines.length);
  return show(review, path, version, narrowed(range, first, ENCLOSING_LINES), "around the claim");
}

function callersOf(review: Review, { uses, definition = "" }: Impact): string[] {
  return uses.slice(0, CALLERS).flatMap((use) => {
    const source = review.source(use.path);
    if (!source) return [];
    const offset = source.lines.slice(use.startLine - 1, use.endLine).findLastIndex((line) =>
      line.includes(definition)
    );
    return show(review, use.path, source, narrowed(use, use.startLine + Math.max(0, offset), CALLER_LINES), "a caller");
  });
}

/** At most `most` lines of the range, around `line`. */
function narrowed(range: LineRange, line: number, most: number): LineRange {
  if (lineCount(range) <= most) return range;
  const startLine = Math.max(range.startLine, Math.min(line - Math.floor(most / 2), range.endLine - most + 1));
  return { startLine, endLine: startLine + most - 1 };
}

function show(review: Review, path: string, version: Version, range: LineRange, reason: string): string[] {
  const lines = version.lines.map((line) => clip(line, LINE_CHARS));
  const endLine = Math.min(range.endLine, lines.length);
  const page = new Page(EXCERPT_BYTES);
  page.add({ path, startLine: range.startLine, endLine, reason, lines, diff: review.diffTo(path, version) });
  return page.excerpts;
}
