// Merging and splitting. Neither may leave less counting against the verdict than there was before.
import type { Draft } from "../state/draft.ts";
import { counts, isAtLeast, isSevere, type Issue, judgeOf } from "../state/issue.ts";
import { openIssue } from "./find_issue.ts";
import { graded } from "./grade.ts";
import { IssueIds, newIssue } from "./new_issue.ts";
import { restsOnChange } from "./pre_existing.ts";
import { type CheckedVerdict, offeredCitation, Rejected } from "./submission.ts";

export function merge(draft: Draft, issue: Issue, item: CheckedVerdict, survivorId: string): undefined {
  const survivor = openIssue(draft.session, survivorId);
  if (survivor === issue) throw new Rejected(`${issue.id} cannot be a duplicate of itself.`);
  const obstacle = counts(issue) ? whyNotInto(survivor, issue) : undefined;
  if (obstacle) throw new Rejected(`${obstacle} Rule on it by itself.`);

  const step = { action: "MERGE", by: judgeOf(issue), citation: offeredCitation(item)?.citation } as const;
  const reason = item.reason || `Duplicate of ${survivor.id}.`;
  draft.move(issue, { ...step, to: "MERGED", reason }, { mergedInto: survivor.id, ...graded(issue, issue.severity) });
  const set = graded(survivor, isAtLeast(survivor.severity, issue.severity) ? survivor.severity : issue.severity);
  if (restsOnChange(draft.session, issue)) set.inheritsChange = true;
  if (survivor.preExistingProposed) set.preExistingProposed = false;
  draft.move(survivor, { ...step, reason: `Takes in its duplicate ${issue.id}.` }, set);
}

/** A survivor that does not count, or that the judge could go on to close alone, would make the finding vanish. */
function whyNotInto(survivor: Issue, issue: Issue): string | undefined {
  // The merge itself makes a minor survivor count again.
  if (!counts({ ...survivor, minor: false })) {
    return `${issue.id} counts against the verdict and ${survivor.id} does not.`;
  }
  if (survivor.question && survivor.citation.digest !== issue.citation.digest) {
    return `${survivor.id} is an unmet question, and would not keep what ${issue.id} is about.`;
  }
  if (!isSevere(issue.severity)) return undefined;
  if (survivor.fix && !issue.fix) return `${issue.id} has no fix pending, and ${survivor.id} has.`;
  if (survivor.status === "CHALLENGED" && survivor.raisedBy !== issue.raisedBy) {
    return `${issue.id} is not yours to concede, and ${survivor.id} is.`;
  }
}

export function split(draft: Draft, issue: Issue, item: CheckedVerdict): undefined {
  const by = judgeOf(issue);
  if (issue.question) throw new Rejected(`${issue.id} is one question, and cannot be split. Rule PARTIAL.`);
  const parts = partsOf(draft, issue, item);
  const heirs = parts.filter(({ severity }) => isAtLeast(severity, issue.severity));
  if (heirs.length === 0) throw new Rejected(`One part must be as severe as ${issue.id}: ${issue.severity}.`);
  if (counts(issue) && !heirs.some(counts)) {
    throw new Rejected(`${issue.id} counts against the verdict, so a part as severe must count too.`);
  }
  const citation = offeredCitation(item)?.citation;
  const step = { action: "SPLIT", by, to: "SPLIT", reason: item.reason ?? "", citation } as const;
  draft.move(issue, step, { splitInto: parts.map(({ id }) => id), ...graded(issue, issue.severity) });
  const leavesChange = restsOnChange(draft.session, issue) && !heirs.some((heir) => restsOnChange(draft.session, heir));
  for (const part of parts) {
    const inherits = leavesChange && heirs.includes(part);
    draft.record({ type: "raised", issue: inherits ? { ...part, inheritsChange: true } : part });
  }
}

/** The parts as new issues, not yet recorded. */
function partsOf(draft: Draft, issue: Issue, { splitInto = [] }: CheckedVerdict): Issue[] {
  if (splitInto.length < 2) throw new Rejected("splitInto needs two or more parts.");
  const { category, severity, evidence, raisedBy } = issue;
  const ids = new IssueIds(draft.session, splitInto.flatMap(({ id }) => id ?? []));
  return splitInto.map(({ summary, ...part }) => {
    if (!summary) throw new Rejected("Each part of splitInto needs a summary.");
    const claim = { category, severity, evidence, ...part, summary, raisedBy, preExisting: issue.preExistingClaimed };
    const found = offeredCitation(part) ?? { citation: issue.citation, anchor: `${issue.fingerprint} ${summary}` };
    const origin = { action: "SPLIT", by: judgeOf(issue), reason: `Part of ${issue.id}.` } as const;
    return newIssue(draft, { ...claim, steps: issue.via, id: ids.take(claim.category, claim.id) }, found, origin);
  });
}
