import { type LineRange, overlaps } from "../../base/range.ts";
import { addedBy, editsOldLines, followRange, type Hunk } from "../../plan/hunks.ts";
import { GONE } from "../../plan/plan.ts";
import { type Citation, citationAt, locate, placesOf } from "../state/citation.ts";
import type { Draft } from "../state/draft.ts";
import { flawedCode, isOpen, type Issue, lastStep } from "../state/issue.ts";

/** The file that holds a finding's code, as it is now. */
export interface FileNow {
  path: string;
  hash: string;
  lines: readonly string[];
  /** From the version that the finding's line numbers refer to. Absent if the copy of that version is lost. */
  hunks?: readonly Hunk[];
}

/** Further from a fix than this, a line like the flawed one is other code. */
const SAME_PLACE_LINES = 20;

/** Keeps a finding on its code after the file changed. If that code itself changed, a fix is pending. */
export function followIssue(draft: Draft, issue: Issue, file: FileNow | undefined): void {
  const { citation } = issue;
  if (!file) return noteChange(draft, issue, { ...citation, hash: GONE }, "The cited file is gone.");

  const followed = file.hunks ? followRange(file.hunks, citation) : citation;
  const restored = issue.fix?.before && placeAmongAdded(file.hunks ?? [], issue.fix.before, file.lines, followed);
  if (restored && Math.abs(restored.startLine - followed.startLine) <= SAME_PLACE_LINES) {
    return restoreFlaw(draft, issue, citationAt({ path: file.path, ...restored }, file));
  }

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
  // Code that was only moved or re-indented turns up among the added lines.
  const followed = followRange(hunks, citation);
  return editsOldLines(hunks, citation) ? placeAmongAdded(hunks, citation, lines, followed) : followed;
}

function placeAmongAdded(
  hunks: readonly Hunk[],
  citation: Citation,
  lines: readonly string[],
  { startLine }: LineRange,
): LineRange | undefined {
  return placesOf(citation, lines)
    .filter((place) => hunks.some((hunk) => overlaps(addedBy(hunk), place)))
    .sort((a, b) => Math.abs(a.startLine - startLine) - Math.abs(b.startLine - startLine))[0];
}

function noteChange(draft: Draft, issue: Issue, citation: Issue["citation"], reason: string): void {
  const { path, hash } = issue.citation;
  const fix = { files: [path], unfixed: [{ path, hash }], ...issue.fix, before: flawedCode(issue) };
  if (!isOpen(issue)) return draft.record({ type: "issueChanged", id: issue.id, set: { citation, fix } });
  // A finding is pre-existing only for as long as its lines are unchanged.
  const introduced = issue.introduced === false && citation.hash !== GONE ? { introduced: true } : {};
  draft.move(issue, { action: "CODE_CHANGED", by: "server", reason }, { citation, fix, ...introduced });
}

/** The removed code that a finding cites is back. */
export function noteRestored(draft: Draft, issue: Issue): void {
  const step = { action: "CODE_CHANGED", by: "server", reason: "The removed code is back." } as const;
  draft.move(issue, step, { fix: { files: [issue.citation.path] } });
}

/** The flawed code is there after all, so the finding stands again, even if the Critic had resolved it. */
export function restoreFlaw(draft: Draft, issue: Issue, citation: Citation): void {
  // Going back to the very same file was an edit, and no fix.
  const set = { citation, fix: null, ...(citation.hash === flawedCode(issue).hash ? { unfixedAt: draft.at } : {}) };
  const to = issue.status === "RESOLVED" ? lastStep(issue, "RESOLVE")?.from : issue.status;
  if (!isOpen(issue) && issue.status !== "RESOLVED") return draft.record({ type: "issueChanged", id: issue.id, set });
  const reason = citation.path === issue.citation.path ? "The fix was undone." : `The code moved to ${citation.path}.`;
  draft.move(issue, { action: "CODE_CHANGED", by: "server", to, reason }, set);
}
