import { Refusal } from "../../base/refusal.ts";
import { idsOwed } from "../progress/duties.ts";
import { type Compliance, complianceOf } from "./compliance.ts";
import type { Draft } from "../state/draft.ts";
import { CATEGORIES, type Category } from "../state/issue.ts";
import { formatLocation } from "../state/location.ts";
import { answer } from "./answers.ts";
import { findIssue } from "./find_issue.ts";
import { LostFindings } from "./lost_findings.ts";
import { type Accepted, raiser } from "./raise.ts";
import { resolve, respond } from "./responses.ts";
import { rule } from "./rulings.ts";
import type { Rejection } from "../state/debate.ts";
import {
  type Checked,
  type CheckedSubmission,
  type Claim,
  type CleanAreaItem,
  type EdgeCaseItem,
  holds,
  type Labels,
  Malformed,
  type NotFound,
  Rejected,
  Repeated,
  requiredCitation,
  wellFormed,
} from "./submission.ts";
import { roundFor } from "../progress/turns.ts";

export interface RoundOutcome {
  accepted: Accepted[];
  resolved: string[];
  rejectedItems: (Rejection & Omit<NotFound, "reason">)[];
  compliance: Compliance;
}

/** Records one call of a role: its good items are kept, and each bad one is turned down with its reason. */
export function playRound(draft: Draft, submission: CheckedSubmission): RoundOutcome {
  const { session } = draft;
  const { role, output, independent } = submission;
  const reader = role === "verifier" ? session.reader : undefined;
  draft.record({ type: "spoke", round: roundFor(session, role), role, output, independent, reader });
  const owedBefore = idsOwed(session, role);
  const outcome = { accepted: [], resolved: [], rejectedItems: [] } as Omit<RoundOutcome, "compliance">;
  const claims = submission.issuesRaised?.map((item) => item instanceof Malformed ? item.labels : item) ?? [];
  const lost = new LostFindings(draft, role, claims);

  function each<Item>(
    list: string,
    items: readonly (Item | Malformed)[] = [],
    labelsOf: (item: Item) => Labels,
    take: (item: Item) => string | void,
  ): void {
    items.forEach((item, index) => {
      const rejected = item instanceof Malformed ? new Rejected(item.problem) : rejectionOf(() => take(item));
      if (!rejected) return;
      const labels = item instanceof Malformed ? item.labels : labelsOf(item);
      const lostAs = list === "issuesRaised" && !(rejected instanceof Repeated) ? lost.rejected(labels) : undefined;
      const rejection = { item: `${list}[${index}]`, ...labels, id: lostAs ?? labels.id, reason: rejected.message };
      draft.record({ type: "rejected", rejection: { ...rejection, reader }, isLost: lostAs ? true : undefined });
      outcome.rejectedItems.push({ ...rejection, ...rejected.hints });
    });
  }

  const raise = raiser(draft, role, claims);
  const refuseContradiction = contradictionCheck(draft, submission);
  const aboutClaim = ({ id, severity, summary, location }: Claim) => ({ id, severity, summary, location });
  const aboutIssue = ({ issueId, location }: { issueId: string; location?: string }) => ({ id: issueId, location });
  each("issuesRaised", submission.issuesRaised, aboutClaim, (claim) => {
    const accepted = raise(claim);
    outcome.accepted.push(accepted);
    lost.accepted(claim, accepted.id);
  });
  each("responses", submission.responses, aboutIssue, (item) => {
    if (!lost.withdraw(item)) respond(draft, role, item);
  });
  each("verdicts", submission.verdicts, aboutIssue, (item) => {
    refuseContradiction(item.issueId);
    return rule(draft, role, item);
  });
  each("issuesResolved", submission.issuesResolved, (id) => ({ id }), (id) => {
    refuseContradiction(id);
    resolve(draft, role, id);
    outcome.resolved.push(id);
  });
  each("answers", submission.answers, ({ id, location }) => ({ id, location }), (item) => {
    const raised = answer(draft, role, item);
    if (!raised) return;
    outcome.accepted.push({
      id: raised.id,
      location: formatLocation(raised.citation),
      questionId: item.id,
      via: raised.via?.map(formatLocation),
      viaRejected: item.checked && "reason" in item.checked ? item.checked.reason : undefined,
    });
  });
  const aboutArea = (area: CleanAreaItem) => ({ summary: categoriesOf(area).join(", "), location: area.location });
  each("cleanAreas", submission.cleanAreas, aboutArea, (item) => clear(draft, item));
  const aboutCase = ({ scenario, location }: EdgeCaseItem) => ({ summary: scenario, location });
  each("edgeCases", submission.edgeCases, aboutCase, (item) => walk(draft, item));
  return { ...outcome, compliance: score(draft, submission, owedBefore, outcome.rejectedItems) };
}

/** A rule turns an item down by throwing, or returns a caveat on an item that it kept. */
function rejectionOf(take: () => string | void): Rejected | undefined {
  try {
    const caveat = take();
    return caveat ? new Rejected(caveat) : undefined;
  } catch (error) {
    if (error instanceof Rejected) return error;
    throw error;
  }
}

/** VALID on a pending fix says that the flaw remains, so it cannot go with resolving the same issue. */
function contradictionCheck({ session }: Draft, submission: CheckedSubmission): (id: string) => void {
  const resolving = new Set(submission.issuesResolved?.map((id) => typeof id === "string" && findIssue(session, id)));
  const torn = new Set(
    wellFormed(submission.verdicts)
      .map((item) => findIssue(session, item.issueId))
      .filter((issue) => issue?.fix && resolving.has(issue)).map((issue) => issue!.id),
  );
  return (id) => {
    if (torn.size === 0 || !torn.has(findIssue(session, id)?.id ?? id)) return;
    throw new Rejected(
      `${id} is in both verdicts and issuesResolved. Send one: issuesResolved if the fix works, VALID if the flaw remains.`,
    );
  };
}

function categoriesOf({ category, categories = [] }: CleanAreaItem): Category[] {
  return category ? [category, ...categories] : categories;
}

function clear(draft: Draft, item: Checked<CleanAreaItem>): void {
  const categories = categoriesOf(item);
  if (categories.length === 0) throw new Rejected(`Give categories: any of ${CATEGORIES.join(", ")}.`);
  const { citation } = requiredCitation(item, "A clean area");
  const { cleanAreas, rounds } = draft.session;
  for (const category of categories) {
    if (cleanAreas.some((area) => area.category === category && area.citation.digest === citation.digest)) continue;
    draft.record({ type: "cleared", area: { category, reason: item.reason, citation, round: rounds.length } });
  }
}

function walk(draft: Draft, { scenario, handled, ...item }: Checked<EdgeCaseItem>): void {
  const { citation } = requiredCitation(item, "An edge case");
  const { edgeCases, rounds } = draft.session;
  if (edgeCases.some((known) => known.scenario === scenario && known.citation.digest === citation.digest)) return;
  draft.record({ type: "edgeCaseWalked", edgeCase: { scenario, handled, citation, round: rounds.length } });
}

function score(
  draft: Draft,
  submission: CheckedSubmission,
  owedBefore: string[],
  rejectedItems: Rejection[],
): Compliance {
  const stillOwed = new Set(idsOwed(draft.session, submission.role));
  const dutiesLeft = owedBefore.filter((id) => stillOwed.has(id));
  const parts = wellFormed(submission.verdicts).flatMap(({ splitInto = [] }) => splitInto);
  const items: (Partial<Checked> | undefined)[] = [...Object.values(submission).flat(), ...parts];
  const offered = items.flatMap((item) => item?.checked ?? []);
  const malformed = items.filter((item) => item instanceof Malformed);
  const tally = {
    citationsOffered: offered.length + malformed.length,
    citationsHeld: offered.filter(holds).length,
    dutiesDone: owedBefore.length - dutiesLeft.length,
    dutiesLeft,
  };
  draft.record({ type: "tallied", tally });

  const compliance = complianceOf(tally);
  const { strictMode, minComplianceScore } = draft.session.roleConfig;
  if (!strictMode || compliance.score >= minComplianceScore) return compliance;
  throw new Refusal("LOW_COMPLIANCE", {
    problem: `Strict mode refuses this call, and keeps none of it: it scores ${compliance.score}, under ` +
      `${minComplianceScore}. ${compliance.violations.join(" ")}`,
    next: "Call elenchus_submit_round again with the whole round, those faults mended.",
    details: { roleCompliance: compliance, rejectedItems },
  });
}
