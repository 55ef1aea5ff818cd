import { lineCount } from "../../base/range.ts";
import { closestRun, wordsIn } from "../../base/words.ts";
import { followRange, type Hunk } from "../../plan/hunks.ts";
import { GONE } from "../../plan/plan.ts";
import { type Citation, citationAt, partOf } from "../state/citation.ts";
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

/** The cited code is the same, and now lies at `citation`. */
export function followCode(draft: Draft, issue: Issue, citation: Citation): void {
  if (citation.path === issue.citation.path || !isOpen(issue)) {
    return draft.record({ type: "issueChanged", id: issue.id, set: { citation } });
  }
  draft.move(issue, { action: "CODE_CHANGED", by: "server", reason: movedTo(citation) }, { citation });
}

/** The cited code itself changed, so a fix is pending. The finding cites what took its place. */
export function noteCodeChanged(draft: Draft, issue: Issue, file: FileNow | undefined): void {
  const { citation } = issue;
  if (!file) return noteChange(draft, issue, { ...citation, hash: GONE }, "The cited file is gone.");
  const followed = file.hunks ? followRange(file.hunks, citation) : citation;
  const startLine = Math.max(1, Math.min(followed.startLine, file.lines.length));
  const endLine = Math.max(startLine, Math.min(followed.endLine, file.lines.length));
  const nearest = citationAt({ path: file.path, startLine, endLine }, file);
  noteChange(draft, issue, nearest, "The cited code changed on disk.");
}

function movedTo({ path }: Citation): string {
  return `The code moved to ${path}.`;
}

function noteChange(draft: Draft, issue: Issue, citation: Issue["citation"], reason: string): void {
  const { path, hash } = issue.citation;
  const fix = { files: [path], unfixed: [{ path, hash }], ...issue.fix, before: flawedCode(issue) };
  if (!isOpen(issue)) return draft.record({ type: "issueChanged", id: issue.id, set: { citation, fix } });
  // A finding is pre-existing only for as long as its lines are unchanged.
  const introduced = issue.introduced === false && citation.hash !== GONE ? { introduced: true } : {};
  draft.move(issue, { action: "CODE_CHANGED", by: "server", reason }, { citation, fix, ...introduced });
}

/**
 * The Critic finds the flaw still there. If its code was rewritten, the finding is now about the lines that are most
 * like the old ones, among those that the Critic `cited` and those that took their place.
 */
export function flawRemains(draft: Draft, issue: Issue, cited: Citation | undefined): Partial<Issue> {
  const unfixed = { fix: null, unfixedAt: draft.at };
  const { before } = issue.fix ?? {};
  if (!before || before.base || before.note) return unfixed;
  const { citation: site } = issue;
  const words = [...new Set(before.code.flatMap(wordsIn))];
  const likeness = ({ code }: Citation) => closestRun(words, code, lineCount(before));
  const { offset, length, held } = likeness(site);
  let citation = held > 0 ? partOf(site, offset, length) : site;
  if (cited && !cited.base && !cited.note) {
    const least = cited.path === site.path ? held : held + 1;
    if (site.hash === GONE || likeness(cited).held >= least) citation = cited;
  }
  return { ...unfixed, citation, evidence: citation.code.join("\n") };
}

/** The removed code that a finding cites is back. */
export function noteRestored(draft: Draft, issue: Issue): void {
  const step = { action: "CODE_CHANGED", by: "server", reason: "The removed code is back." } as const;
  draft.move(issue, step, { fix: { files: [issue.citation.path] } });
}

/** The change of mode, line ends or place that a finding cites has been taken back. */
export function noteUndone(draft: Draft, issue: Issue): void {
  const step = { action: "CODE_CHANGED", by: "server", reason: "The cited change to the file was undone." } as const;
  draft.move(issue, step, { fix: { files: [issue.citation.path], before: issue.citation } });
}

/** The flawed code is there after all, so the finding stands again, even if the Critic had resolved it. */
export function restoreFlaw(draft: Draft, issue: Issue, citation: Citation): void {
  // Going back to the very same file was an edit, and no fix.
  const set = { citation, fix: null, ...(citation.hash === flawedCode(issue).hash ? { unfixedAt: draft.at } : {}) };
  const to = issue.status === "RESOLVED" ? lastStep(issue, "RESOLVE")?.from : issue.status;
  if (!isOpen(issue) && issue.status !== "RESOLVED") return draft.record({ type: "issueChanged", id: issue.id, set });
  const reason = citation.path === issue.citation.path ? "The fix was undone." : movedTo(citation);
  draft.move(issue, { action: "CODE_CHANGED", by: "server", to, reason }, set);
}
