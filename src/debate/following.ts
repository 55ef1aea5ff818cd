import { type LineRange, overlaps } from "../base/range.ts";
import { addedBy, editsOldLines, followRange, type Hunk } from "../plan/hunks.ts";
import { GONE } from "../plan/plan.ts";
import { type Citation, citationAt, locate, placesOf } from "./citation.ts";
import type { Draft } from "./draft.ts";
import { flawedCode, isOpen, type Issue, lastStep } from "./issue.ts";

/** The file that holds a finding's code, as it is now. */
export interface FileNow {
  path: string;
  hash: string;
  lines: readonly string[];
  /** From the version that the finding's line numbers refer to. Absent if the copy of that version is lost. */
  hunks?: readonly Hunk[];
}

/** Keeps a finding on its code after the file changed. If that code itself changed, a fix is pending. */
export function followIssue(draft: Draft, issue: Issue, file: FileNow | undefined): void {
  const { citation } = issue;
  if (!file) return noteChange(draft, issue, { ...citation, hash: GONE }, "The cited file is gone.");

  const followed = file.hunks ? followRange(file.hunks, citation) : citation;
  const range = file.hunks ? placeAfter(file.hunks, citation, file.lines) : locate(citation, file.lines);
  if (range) {
    const set = { citation: citationAt({ path: file.path, ...range }, file) };
    return draft.record({ type: "issueChanged", id: issue.id, set });
  }
  const startLine = Math.max(1, Math.min(followed.startLine, file.lines.length));
  const endLine = Math.max(startLine, Math.min(followed.endLine, file.lines.length));
  const nearest = citationAt({ path: file.path, startLine, endLine }, file);
  noteChange(draft, issue, nearest, "The cited code changed on disk.");
}

function placeAfter(hunks: readonly Hunk[], citation: Citation, lines: readonly string[]): LineRange | undefined {
  const followed = followRange(hunks, citation);
  if (!editsOldLines(hunks, citation)) return followed;
  // Code that was only moved or re-indented turns up among the added lines.
  return placesOf(citation, lines)
    .filter((place) => hunks.some((hunk) => overlaps(addedBy(hunk), place)))
    .sort((a, b) => Math.abs(a.startLine - followed.startLine) - Math.abs(b.startLine - followed.startLine))[0];
}

function noteChange(draft: Draft, issue: Issue, citation: Issue["citation"], reason: string): void {
  const { path, hash } = issue.citation;
  const fix = { files: [path], unfixed: [{ path, hash }], ...issue.fix, before: flawedCode(issue) };
  if (isOpen(issue)) draft.move(issue, { action: "CODE_CHANGED", by: "server", reason }, { citation, fix });
  else draft.record({ type: "issueChanged", id: issue.id, set: { citation, fix } });
}

/** The removed code that a finding cites is back. */
export function noteRestored(draft: Draft, issue: Issue): void {
  const step = { action: "CODE_CHANGED", by: "server", reason: "The removed code is back." } as const;
  draft.move(issue, step, { fix: { files: [issue.citation.path] } });
}

/** Every file is as it was before the fix, so the finding stands again, even if the Critic had resolved it. */
export function undoFix(draft: Draft, issue: Issue): void {
  const to = isOpen(issue) ? issue.status : lastStep(issue, "RESOLVE")?.from;
  const flawed = flawedCode(issue);
  const citation = flawed.hash === issue.citation.hash ? flawed : issue.citation;
  const step = { action: "CODE_CHANGED", by: "server", to, reason: "The fix was undone." } as const;
  draft.move(issue, step, { citation, fix: null, unfixedAt: draft.at });
}
