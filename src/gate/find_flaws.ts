// What the record holds against the content: findings, and verdicts of FAIL.
import { unsettledIn } from "../debate/standing/ledger.ts";
import { isHeld } from "../debate/standing/records.ts";
import { isOpen } from "../debate/state/issue.ts";
import { issuesOf, type Session } from "../debate/state/session.ts";
import type { GateReason } from "../debate/views/gate_view.ts";
import { gateDecision, readDecisions } from "../review/decisions/decision_log.ts";
import { DecisionsNow } from "../review/decisions/decisions_now.ts";
import type { Project } from "../review/open_project.ts";
import { ContentEvidence } from "../review/standing/content_evidence.ts";
import type { OpenCase } from "./case.ts";
import { sawThisChange } from "./rules/coverage.ts";
import { type Candidate, isFailInForce, reasonFor, type Weighed, weighFindings } from "./rules/weigh_findings.ts";
import type { SpeakingReviews } from "./speaking_reviews.ts";

export interface Flaws {
  /** All that stand, whether or not they block. */
  findings: Weighed[];
  /** The reviews whose FAIL closes the gate. */
  failed: Session[];
  /** Each is a ground for exit 1. */
  reasons: GateReason[];
}

export async function findFlaws(
  { history, named, files, policy, accepted }: OpenCase,
  { main, speakers, verdicts }: SpeakingReviews,
  evidence: ContentEvidence,
  decisions: DecisionsNow,
): Promise<Flaws> {
  const own = main && (named || sawThisChange(main, files)) ? await openFindingsOf(main, evidence) : [];
  const ownIssues = new Set(own.map(({ issue }) => issue));
  const standing = (await unsettledIn(history.sessions, evidence)).filter(({ issue }) => !ownIssues.has(issue));
  const candidates = await withTheirDecisions([...standing, ...own], decisions);

  const findings = weighFindings(candidates, {
    failOn: policy.failOn,
    accepted,
    speakers,
    namedEndedAt: named?.ended?.at,
  });
  const failed = verdicts.filter((session) => isFailInForce(session, candidates, accepted));
  const reasons: GateReason[] = [];
  for (const session of failed) {
    reasons.push({ code: "FAILED", message: `The review ${session === main ? "" : `${session.id} `}ended with FAIL.` });
  }
  for (const found of findings) if (!found.excuse) reasons.push(reasonFor(found));
  return { findings, failed, reasons };
}

/** The files in which a standing finding would close the gate, were `content` judged. */
export async function flawedPathsIn(
  { history, head, base, policy, accepted }: OpenCase,
  content: Project,
  changedPaths: readonly string[],
): Promise<Set<string>> {
  const evidence = new ContentEvidence(content, { head, mergeBase: base?.commit, changedPaths });
  const decisions = new DecisionsNow(readDecisions(content), evidence.finder);
  const candidates = await withTheirDecisions(await unsettledIn(history.sessions, evidence), decisions);
  const findings = weighFindings(candidates, { failOn: policy.failOn, accepted, speakers: new Set() });
  return new Set(findings.flatMap(({ place, excuse }) => place && !excuse ? place.path : []));
}

async function withTheirDecisions(records: readonly Candidate[], decisions: DecisionsNow): Promise<Candidate[]> {
  const candidates: Candidate[] = [];
  for (const found of records) {
    const decision = found.place && await decisions.onFinding(found.issue, found.place);
    candidates.push({ ...found, decision: decision && gateDecision(decision) });
  }
  return candidates;
}

/** No other session settles these for the review that is gated. A tool's result is among them once it is confirmed. */
async function openFindingsOf(session: Session, evidence: ContentEvidence): Promise<Candidate[]> {
  const found: Candidate[] = [];
  for (const issue of issuesOf(session)) {
    if (!isOpen(issue) || (issue.source && !isHeld(issue))) continue;
    const recorded = { issue, session };
    // After a fix that did not work, the flaw is in the code that the fix wrote.
    const isCurrent = evidence.finder.content.read(issue.citation.path)?.hash === issue.citation.hash;
    const place = isCurrent ? issue.citation : await evidence.placeOf(recorded);
    const isPreExisting = await evidence.isPreExisting(recorded);
    found.push({ ...recorded, place, isOwn: true, isHeld: isHeld(issue), isPreExisting });
  }
  return found;
}
