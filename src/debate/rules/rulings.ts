// What a judge may do to the other role's finding.
import type { Citation } from "../state/citation.ts";
import type { Draft } from "../state/draft.ts";
import {
  hasPendingFix,
  isAtLeast,
  isSevere,
  type Issue,
  judgeOf,
  lastStep,
  type Role,
  type Ruling,
  RULINGS,
  type Severity,
  type Transition,
} from "../state/issue.ts";
import { openIssue } from "./find_issue.ts";
import { flawRemains } from "./follow_issue.ts";
import { graded } from "./grade.ts";
import { rulePreExisting } from "./pre_existing.ts";
import { merge, split } from "./regroup.ts";
import {
  type Checked,
  type CheckedVerdict,
  offeredCitation,
  Rejected,
  requiredCitation,
  requiredReason,
} from "./submission.ts";

type Argued = Checked & { reason?: string };

/** Applies a judge's ruling. Returns a caveat if part of it could not be honoured. */
export function rule(draft: Draft, role: Role, item: CheckedVerdict): string | undefined {
  const issue = openIssue(draft.session, item.issueId);
  const { verdict } = item;
  if (judgeOf(issue) !== role) return ruleOnOwn(draft, issue, item);
  if (item.duplicateOf) return merge(draft, issue, item, item.duplicateOf);
  if (item.splitInto?.length) return split(draft, issue, item);
  if (!verdict) throw new Rejected(`Give verdict: one of ${RULINGS.join(", ")}.`);
  if (verdict === "INVALID") return challenge(draft, issue, item);
  if (verdict === "MINOR" && isSevere(issue.severity)) {
    const subject = `${issue.id} was raised as grave, where MINOR is the same as INVALID, which`;
    return challenge(draft, issue, item, { subject });
  }
  return uphold(draft, issue, verdict, item);
}

/** The Critic checks every fix, so it may say that a flaw remains even where it raised the finding itself. */
function ruleOnOwn(draft: Draft, issue: Issue, item: CheckedVerdict): undefined {
  if (issue.raisedBy !== "critic" || !hasPendingFix(issue) || item.verdict !== "VALID") {
    throw new Rejected(
      `Nobody rules on their own finding: ${issue.id} is for the ${judgeOf(issue)} to judge. ` +
        "In responses you can answer a challenge, or WITHDRAW a finding that was never upheld.",
    );
  }
  const step = { action: "VALID", by: "critic", reason: item.reason ?? "" } as const;
  const citation = offeredCitation(item)?.citation;
  draft.move(issue, { ...step, citation }, { ...supersede(issue), ...flawRemains(draft, issue, citation) });
}

/** Takes off the marks that the previous ruling left. */
function supersede({ minor, unproven, preExistingProposed, proposedSeverity }: Issue): Partial<Issue> {
  return {
    ...(proposedSeverity && { proposedSeverity: null }),
    ...(minor && { minor: false }),
    ...(unproven && { unproven: false }),
    ...(preExistingProposed && { preExistingProposed: false }),
  };
}

/** `subject` names the ruling, for a rejection. */
export function challenge(
  draft: Draft,
  issue: Issue,
  item: Argued,
  { subject = "INVALID", by = judgeOf(issue) }: { subject?: string; by?: Transition["by"] } = {},
): undefined {
  if (issue.status === "CHALLENGED") {
    const state = issue.disputed ? "disputed, which a person settles" : `challenged, and the ${issue.raisedBy} answers`;
    throw new Rejected(`${issue.id} is already ${state}.`);
  }
  const { citation } = requiredCitation(item, `${subject} rests on the code that refutes the claim, so it`);
  const reason = requiredReason(item, subject, "how the cited code refutes the claim");
  const disputed = lastStep(issue, "REBUT") !== undefined && { disputed: true };
  draft.move(
    issue,
    { action: "INVALID", by, to: "CHALLENGED", reason, citation },
    { ...supersede(issue), criticVerdict: "INVALID", ...disputed },
  );
}

function uphold(draft: Draft, issue: Issue, verdict: Ruling, item: CheckedVerdict): string | undefined {
  const { severity = issue.severity, preExisting } = item;
  if (verdict === "UNPROVEN") requiredReason(item, "UNPROVEN", "what would settle the claim");
  if (verdict === "MINOR" && isSevere(severity)) {
    throw new Rejected(`A ${severity} flaw is not MINOR. Rule VALID, or leave severity out.`);
  }
  const by = judgeOf(issue);
  const citation = citationForGrade(issue, severity, item);
  const set: Partial<Issue> = { ...supersede(issue), ...graded(issue, severity), criticVerdict: verdict };
  if (verdict === "MINOR") set.minor = true;
  if (verdict === "UNPROVEN") set.unproven = true;
  if (issue.disputed) set.disputed = false;
  if (by === "critic" && issue.fix) {
    Object.assign(set, flawRemains(draft, issue, severity === issue.severity ? citation : undefined));
  }
  if (preExisting === false && draft.session.base) set.introduced = true;

  let caveat: string | undefined;
  if (preExisting) {
    const outcome = rulePreExisting(draft.session, issue, { severity, cited: citation });
    if ("set" in outcome) Object.assign(set, outcome.set);
    else caveat = `${verdict} is recorded, but preExisting is not: ${outcome.refused}`;
  }
  draft.move(issue, { action: verdict, by, to: "CONFIRMED", reason: item.reason ?? "", citation }, set);
  return caveat;
}

export function citationForGrade(issue: Issue, severity: Severity, item: Argued): Citation | undefined {
  if (!isSevere(issue.severity) || isAtLeast(severity, issue.severity)) return offeredCitation(item)?.citation;
  const subject = `Lowering ${issue.id} from ${issue.severity}`;
  const { citation } = requiredCitation(item, `${subject} rests on the code that limits the harm, so it`);
  requiredReason(item, subject, "how the cited code limits the harm");
  return citation;
}
