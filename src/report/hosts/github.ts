// The body of GitHub's "create a review for a pull request" request.
import { MAX_COMMENT_BYTES } from "../../base/limits.ts";
import { fenced } from "../../base/text.ts";
import { byteLength } from "../../base/tokens.ts";
import { blocks, inline, phrase } from "../markdown/escape.ts";
import { findingClaim, findingEvidence, findingLabels, fixBlock, name } from "../markdown/finding_text.ts";
import { markdownReport } from "../markdown/markdown.ts";
import { applicableFix, type Finding, isForAuthor } from "../model/findings.ts";
import type { DiffLines } from "../model/placement.ts";
import type { Report } from "../model/report.ts";
import { titleOf } from "../model/wording.ts";

export interface GithubReview {
  commit_id?: string;
  /** The gate's check blocks a merge. A request for changes would go on blocking until a person dismissed it. */
  event: "COMMENT";
  body: string;
  comments: InlineComment[];
}

interface InlineComment {
  path: string;
  body: string;
  line: number;
  side: DiffLines["side"];
  start_line?: number;
  start_side?: DiffLines["side"];
}

/** Of inline comments. The least severe findings past it go in the body. */
const MAX_COMMENTS = 50;

/** Hidden marks, by which a workflow knows what it has posted. They come first, where no quoted text can stand. */
const REVIEW_MARK = "<!-- elenchus:review -->\n";
const findingMark = (fingerprint: string) => `<!-- elenchus:finding ${fingerprint} -->\n`;

export function githubReview(report: Report): GithubReview {
  const comments = new Map<Finding, InlineComment>();
  for (const finding of report.findings.filter(isForAuthor)) {
    const { path, inDiff } = finding.placement;
    if (!inDiff || comments.size === MAX_COMMENTS) continue;
    const { startLine, endLine, side } = inDiff;
    const start = startLine < endLine ? { start_line: startLine, start_side: side } : {};
    const comment = { path, body: commentBody(finding, inDiff), line: endLine, side, ...start };
    if (byteLength(comment.body) <= MAX_COMMENT_BYTES) comments.set(finding, comment);
  }
  const maxBytes = MAX_COMMENT_BYTES - REVIEW_MARK.length;
  const body = REVIEW_MARK + markdownReport(report, { maxBytes, shownElsewhere: new Set(comments.keys()) });
  return { commit_id: report.headCommit, event: "COMMENT", body, comments: [...comments.values()] };
}

function commentBody(finding: Finding, lines: DiffLines): string {
  const { fingerprint, severity, id, location } = finding;
  return findingMark(fingerprint) + blocks(
    `**${severity} ${inline(id)}:** ${phrase(titleOf(finding))}`,
    findingClaim(finding),
    suggestionOf(finding, lines),
    findingEvidence(finding),
    `<sub>${name(location)} · ${findingLabels(finding)}</sub>`,
  );
}

/** A `suggestion` replaces exactly the commented lines. A fix for other lines is only shown. */
function suggestionOf(finding: Finding, { replaceable }: DiffLines): string | undefined {
  const fix = replaceable ? applicableFix(finding) : undefined;
  if (fix === "") return "```suggestion\n```";
  return fix === undefined ? fixBlock(finding) : fenced(fix, "suggestion");
}
