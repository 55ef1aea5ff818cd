import { editsNewLines } from "../../plan/hunks.ts";
import type { Citation } from "../state/citation.ts";
import type { Draft } from "../state/draft.ts";
import {
  counts,
  hasPendingFix,
  isAtLeast,
  isOpen,
  isSevere,
  type Issue,
  judgeOf,
  lastStep,
  type Role,
  type Severity,
} from "../state/issue.ts";
import { findIssue, noSuchIssue } from "./find_issue.ts";
import { IssueIds, newIssue } from "./new_issue.ts";
import type { Session } from "../state/session.ts";
import {
  type Checked,
  type CheckedVerdict,
  offeredCitation,
  Rejected,
  requiredCitation,
  type ResponseItem,
} from "./submission.ts";

function openIssue(session: Session, id: string): Issue {
  const issue = findIssue(session, id);
  if (!issue) throw new Rejected(noSuchIssue(session, id));
  if (!isOpen(issue)) throw new Rejected(`${issue.id} is ${issue.status}, and takes no more rulings.`);
  return issue;
}

/** Applies a judge's ruling. Returns a caveat if part of it could not be honoured. */
export function rule(draft: Draft, role: Role, item: CheckedVerdict): string | undefined {
  const issue = openIssue(draft.session, item.issueId);
  if (judgeOf(issue) !== role) return ruleOnOwn(draft, issue, item);
  if (item.duplicateOf) return merge(draft, issue, item, item.duplicateOf);
  if (item.splitInto?.length) return split(draft, issue, item);
  if (item.verdict === "INVALID") return challenge(draft, issue, item);
  if (item.verdict) return uphold(draft, issue, item);
  throw new Rejected("Give verdict: VALID, INVALID or PARTIAL.");
}

/** The Critic checks every fix, so it may say that a flaw remains even where it raised the finding itself. */
function ruleOnOwn(draft: Draft, issue: Issue, item: CheckedVerdict): undefined {
  if (issue.raisedBy !== "critic" || !hasPendingFix(issue) || item.verdict !== "VALID") {
    throw new Rejected(
      `Nobody rules on their own finding: ${issue.id} is for the ${judgeOf(issue)} to judge. ` +
        "Once it is challenged, answer in responses.",
    );
  }
  const citation = offeredCitation(item)?.citation;
  draft.move(issue, { action: "VALID", by: "critic", reason: item.reason ?? "", citation }, flawRemains(draft));
}

function flawRemains(draft: Draft): Partial<Issue> {
  return { fix: null, unfixedAt: draft.at };
}

export function challenge(draft: Draft, issue: Issue, item: Checked & { reason?: string }): undefined {
  if (issue.status === "CHALLENGED") {
    const state = issue.disputed ? "disputed, which a person settles" : `challenged, and the ${issue.raisedBy} answers`;
    throw new Rejected(`${issue.id} is already ${state}.`);
  }
  const { citation } = requiredCitation(item, "INVALID rests on the code that refutes the claim, so it");
  if (!item.reason) throw new Rejected("INVALID needs a reason: how the cited code refutes the claim.");
  const disputed = lastStep(issue, "REBUT") !== undefined;
  draft.move(
    issue,
    { action: "INVALID", by: judgeOf(issue), to: "CHALLENGED", reason: item.reason, citation },
    { criticVerdict: "INVALID", ...(disputed ? { disputed } : {}) },
  );
}

function uphold(draft: Draft, issue: Issue, item: CheckedVerdict): string | undefined {
  const by = judgeOf(issue);
  const citation = citationForGrade(issue, item.severity, item);
  const caveat = item.preExisting ? whyNotPreExisting(draft.session, issue) : undefined;
  const set: Partial<Issue> = {
    criticVerdict: item.verdict,
    severity: item.severity ?? issue.severity,
    ...(issue.disputed ? { disputed: false } : {}),
    ...(by === "critic" && issue.fix ? flawRemains(draft) : {}),
    ...(item.preExisting !== undefined && !caveat && draft.session.base ? { introduced: !item.preExisting } : {}),
  };
  draft.move(issue, { action: item.verdict!, by, to: "CONFIRMED", reason: item.reason ?? "", citation }, set);
  return caveat && `${item.verdict} is recorded, but preExisting is not: ${caveat}`;
}

/** Changes the severity and nothing else. */
export function regrade(draft: Draft, issue: Issue, item: Checked & { severity: Severity; reason?: string }): void {
  const citation = citationForGrade(issue, item.severity, item);
  if (item.severity === issue.severity) return;
  const step = { action: "REGRADE", by: judgeOf(issue), reason: item.reason ?? "", citation } as const;
  draft.move(issue, step, { severity: item.severity });
}

function citationForGrade(issue: Issue, severity: Severity | undefined, item: Checked): Citation | undefined {
  const lowers = severity !== undefined && isSevere(issue.severity) && !isAtLeast(severity, issue.severity);
  const purpose = `Lowering ${issue.id} from ${issue.severity} rests on the code that limits the harm, so it`;
  return (lowers ? requiredCitation(item, purpose) : offeredCitation(item))?.citation;
}

function whyNotPreExisting(session: Session, issue: Issue): string | undefined {
  const { base, previous } = session;
  if (!base) return "this review is not differential, so every finding counts.";
  if (issue.carriedFrom && !(previous && base.kind === "git")) {
    return "an earlier review found it, and it is still open.";
  }
  return restsOnChange(session, issue)
    ? "the finding, or one that it stands for, cites code that the change touched."
    : undefined;
}

function restsOnChange({ plan }: Session, { citation, inheritsChange }: Issue): boolean {
  return inheritsChange || citation.base || editsNewLines(plan.files.get(citation.path)?.change?.hunks ?? [], citation);
}

function merge(draft: Draft, issue: Issue, item: CheckedVerdict, survivorId: string): undefined {
  const survivor = openIssue(draft.session, survivorId);
  if (survivor === issue) throw new Rejected(`${issue.id} cannot be a duplicate of itself.`);
  if (counts(issue) && !counts(survivor)) {
    throw new Rejected(`${issue.id} counts against the verdict and ${survivor.id} does not. Rule on it by itself.`);
  }
  const step = { action: "MERGE", by: judgeOf(issue), citation: offeredCitation(item)?.citation } as const;
  const reason = item.reason || `Duplicate of ${survivor.id}.`;
  draft.move(issue, { ...step, to: "MERGED", reason }, { mergedInto: survivor.id });
  const inherited = restsOnChange(draft.session, issue) ? { inheritsChange: true } : {};
  const severity = isAtLeast(survivor.severity, issue.severity) ? survivor.severity : issue.severity;
  draft.move(survivor, { ...step, reason: `Takes in its duplicate ${issue.id}.` }, { severity, ...inherited });
}

function split(draft: Draft, issue: Issue, item: CheckedVerdict): undefined {
  const claims = item.splitInto!.map((part) => ({
    category: issue.category,
    severity: issue.severity,
    evidence: issue.evidence,
    ...part,
  }));
  if (claims.length < 2) throw new Rejected("splitInto needs two or more parts.");
  if (!claims.some(({ severity }) => isAtLeast(severity, issue.severity))) {
    throw new Rejected(`One part must be as severe as ${issue.id}: ${issue.severity}.`);
  }
  const by = judgeOf(issue);
  const citation = offeredCitation(item)?.citation;
  const ids = new IssueIds(draft.session, claims.flatMap(({ id }) => id ?? []));
  const parts = claims.map(({ summary, ...claim }) => {
    if (!summary) throw new Rejected("Each part of splitInto needs a summary.");
    const found = offeredCitation(claim) ?? { citation: issue.citation, anchor: `${issue.fingerprint} ${summary}` };
    const named = { ...claim, summary, id: ids.take(claim.category, claim.id), raisedBy: issue.raisedBy };
    return newIssue(draft, named, found, { action: "SPLIT", by, reason: `Part of ${issue.id}.` });
  });
  if (counts(issue) && !parts.some((part) => counts(part) && isAtLeast(part.severity, issue.severity))) {
    throw new Rejected(`${issue.id} counts against the verdict, so a part as severe must count too.`);
  }
  const step = { action: "SPLIT", by, to: "SPLIT", reason: item.reason ?? "", citation } as const;
  draft.move(issue, step, { splitInto: parts.map(({ id }) => id) });
  const heirs = parts.filter(({ severity }) => isAtLeast(severity, issue.severity));
  const leavesChange = restsOnChange(draft.session, issue) && !heirs.some((heir) => restsOnChange(draft.session, heir));
  for (const part of parts) {
    draft.record({
      type: "raised",
      issue: leavesChange && heirs.includes(part) ? { ...part, inheritsChange: true } : part,
    });
  }
}

export function respond(draft: Draft, role: Role, item: Checked<ResponseItem>): undefined {
  const issue = openIssue(draft.session, item.issueId);
  if (issue.raisedBy !== role) throw new Rejected(`Only the ${issue.raisedBy} answers for ${issue.id}. Use verdicts.`);
  if (issue.status !== "CHALLENGED") {
    throw new Rejected(
      `${issue.id} is ${issue.status}, so there is no challenge to answer. ` +
        `Nobody closes their own finding: the ${judgeOf(issue)} has to rule it INVALID first.`,
    );
  }
  const step = { action: item.action, by: role, reason: item.reason ?? "", citation: offeredCitation(item)?.citation };
  if (item.action === "CONCEDE") return void draft.move(issue, { ...step, to: "DISMISSED" }, { disputed: false });
  if (issue.disputed) throw new Rejected(`${issue.id} has had its one rebuttal. It stays disputed, for a person.`);
  if (!item.reason) throw new Rejected("REBUT needs a reason: what the challenge overlooks.");
  draft.move(issue, { ...step, to: "RAISED" });
}

export function resolve(draft: Draft, role: Role, id: string): undefined {
  const issue = openIssue(draft.session, id);
  if (!issue.fix) {
    throw new Rejected(
      `${issue.id} has no fix pending. If it is a false alarm, the ${judgeOf(issue)} rules it INVALID in verdicts, ` +
        "with a citation. If it was fixed, record that with elenchus_apply_fix first.",
    );
  }
  if (role !== "critic") throw new Rejected(`Only the critic resolves ${issue.id}, after checking the fix.`);
  draft.move(issue, { action: "RESOLVE", by: role, to: "RESOLVED", reason: "The Critic accepted the fix." });
}
