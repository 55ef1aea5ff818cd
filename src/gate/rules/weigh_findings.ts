// Which of the findings that stand on some code keep it from merging, and why the others do not.
import { clip } from "../../base/text.ts";
import { confirmedAt, newestOfEach, type Unsettled } from "../../debate/standing/records.ts";
import {
  bySeverity,
  counts,
  isAtLeast,
  isOpen,
  type Issue,
  type Severity,
  wasUpheld,
} from "../../debate/state/issue.ts";
import { formatLocation } from "../../debate/state/location.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import type { Excuse, GateDecision, GateFinding, GateReason } from "../../debate/views/gate_view.ts";

/** A record that the content has to answer for, with the decision that holds for it. */
export interface Candidate extends Unsettled {
  /** It is open in the review that is being gated, and counts even if its code has changed since. */
  isOwn?: boolean;
  decision?: GateDecision;
}

export interface Weighed extends Candidate {
  /** Absent if it blocks. */
  excuse?: Excuse;
}

export interface Scales {
  failOn: Severity;
  /** The fingerprints of the risks that the team's settings accept. */
  accepted: ReadonlySet<string>;
  /** The reviews that speak for the content. Their open findings count, confirmed or not. */
  speakers: ReadonlySet<Session>;
  /** If a session was named, its end. It does not answer for what was found after that. */
  namedEndedAt?: string;
}

/** Each finding once, worst first. Of its records, one that blocks hides those that do not. */
export function weighFindings(candidates: readonly Candidate[], scales: Scales): Weighed[] {
  const weighed = candidates
    .filter((found) => found.isOwn || found.isHeld || isSpokenFor(found, scales))
    .map((found) => ({ ...found, excuse: excuseOf(found, scales) }));
  const groups = [
    weighed.filter(({ isOwn, excuse }) => isOwn && !excuse),
    newestOfEach(weighed.filter(({ isOwn, excuse }) => !isOwn && !excuse)),
    weighed.filter(({ isOwn, excuse }) => isOwn && excuse),
    newestOfEach(weighed.filter(({ isOwn, excuse }) => !isOwn && excuse)),
  ];
  const listed: Weighed[] = [];
  for (const group of groups) {
    const shown = new Map(listed.map(({ issue, session }) => [issue.fingerprint, session]));
    // Two claims of one session about the same lines share a fingerprint, and are two findings.
    const isNew = ({ issue, session, undoneAt }: Weighed) =>
      !shown.has(issue.fingerprint) || (shown.get(issue.fingerprint) === session && !undoneAt);
    listed.push(...group.filter(isNew));
  }
  return listed.sort((a, b) => bySeverity(a.issue, b.issue));
}

function isSpokenFor({ issue, session, undoneAt }: Candidate, { speakers }: Scales): boolean {
  return speakers.has(session) && !undoneAt && isOpen(issue);
}

function excuseOf(found: Candidate, scales: Scales): Excuse | undefined {
  const { issue } = found;
  if (found.decision) return "decided";
  if (scales.accepted.has(issue.fingerprint)) return "accepted-risk";
  if (found.isPreExisting) return "pre-existing";
  if (issue.minor) return "minor";
  if (!isAtLeast(issue.severity, scales.failOn)) return "below-fail-on";
  if (!found.place && !found.isOwn) return "code-changed";
  const foundAt = confirmedAt(issue) ?? issue.transitions[0].at;
  const isLater = scales.namedEndedAt !== undefined && foundAt > scales.namedEndedAt && !isSpokenFor(found, scales);
  return isLater ? "later" : undefined;
}

/** A FAIL rests on the worst of the findings that counted in it, and ends once people have overruled all of those. */
export function isFailInForce(
  session: Session,
  candidates: readonly Candidate[],
  accepted: Scales["accepted"],
): boolean {
  if (session.ended?.verdict !== "FAIL") return false;
  const recorded = candidates.filter((found) => found.session === session);
  const rolledBack = recorded.filter(({ undoneAt }) => undoneAt).map(({ issue }) => issue);
  const counted = [...issuesOf(session), ...rolledBack].filter(countsUndecided).sort(bySeverity);
  const worst = counted.filter(({ severity }) => severity === counted[0].severity);
  const isOverruled = (issue: Issue) =>
    accepted.has(issue.fingerprint) || recorded.some((found) => found.issue === issue && found.decision);
  return worst.length === 0 || !worst.every(isOverruled);
}

/** Whether it would count if nobody had decided on it. */
export function countsUndecided(issue: Issue): boolean {
  return counts({ ...issue, decision: null });
}

export function gateFinding({ issue, session, place = issue.citation, excuse, decision }: Weighed): GateFinding {
  const { id, fingerprint, severity, category, summary } = issue;
  const { path, startLine, endLine } = place;
  return {
    sessionId: session.id,
    id,
    fingerprint,
    severity,
    category,
    summary,
    location: formatLocation(place),
    path,
    startLine,
    endLine,
    confirmed: wasUpheld(issue),
    unproven: issue.unproven || undefined,
    blocks: excuse === undefined,
    excuse,
    decision,
  };
}

export function describeFinding({ severity, id, location, summary, fingerprint }: GateFinding): string {
  return `${severity} ${id} at ${location}: ${clip(summary, 200)} (fingerprint ${fingerprint})`;
}

/** Of a finding that blocks. */
export function reasonFor(found: Weighed): GateReason {
  const { issue, session, undoneAt, isOwn } = found;
  const sentences = [`${describeFinding(gateFinding(found))}.`];
  if (!isOwn) {
    const state = issue.status === "RESOLVED"
      ? "its fix is not here"
      : "nobody has dismissed it, and its code is the same";
    sentences.push(
      `${confirmedAt(issue) ? "Confirmed" : "Open"} in ${session.id}${undoneAt ? " and rolled back" : ""}; ${state}.`,
    );
  }
  if (issue.unproven) sentences.push("The code could not settle it, so it counts.");
  if (issue.acceptedRisk !== undefined) sentences.push("The settings that apply to this gate do not accept it.");
  if (issue.decision) sentences.push("The decision on it has lapsed, or was taken back.");
  if (issue.introduced === false) sentences.push("It was ruled pre-existing, but its code is not in this merge base.");
  return { code: isOwn ? "FINDING" : "STANDING", message: sentences.join(" ") };
}

/** Of a finding that would block, had its code not changed. */
export function uncheckedReason(found: Weighed): GateReason {
  const message = `${describeFinding(gateFinding(found))}. Its code has changed, and no Critic has checked the fix.`;
  return { code: "UNCHECKED_FIX", message };
}
