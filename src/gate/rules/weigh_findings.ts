// Which of the findings that stand on some code keep it from merging, and why the others do not.
import { clip } from "../../base/text.ts";
import { type AcceptedRisk, acceptedRiskOf } from "../../debate/state/decision.ts";
import { isAtLeast, isOpen, SEVERITIES, type Severity } from "../../debate/state/issue.ts";
import { formatLocation } from "../../debate/state/location.ts";
import type { Excuse, GateDecision, GateFinding, GateReason } from "../../debate/views/gate_view.ts";
import type { Change } from "../../ledger/change.ts";
import { fileIn, type FindingEntry, type ReviewEntry } from "../../ledger/entries.ts";
import { isCarried, isStillSealed, onceEach, type Standing } from "../../ledger/standing.ts";
import { gradeLeftBy } from "../../ledger/to_session.ts";

/** A finding that the content has to answer for, with the decision that holds for it. */
export interface Candidate extends Standing {
  decision?: GateDecision;
}

export interface Weighed extends Candidate {
  /** It is open in the main review, which saw this very content or was named. */
  isOwn: boolean;
  /** Absent if it blocks. */
  excuse?: Excuse;
}

export interface Scales {
  failOnAt(path: string): Severity;
  accepted: readonly AcceptedRisk[];
  /** The reviews that speak for the content. Their open findings count, confirmed or not. */
  speakers: ReadonlySet<ReviewEntry | undefined>;
  own?: ReviewEntry;
  /** If a review was named, its end. It does not answer for what was found after that. */
  namedEndedAt?: string;
}

/** A named review's open findings count as it left them, even if their code has changed or another review closed them. */
export function withOpenFindingsOf(named: ReviewEntry, standings: readonly Standing[]): Standing[] {
  const byClaim = new Map(standings.map((standing) => [standing.finding.claim, standing]));
  for (const finding of named.findings.filter(isOpenIn)) {
    const known = byClaim.get(finding.claim);
    const isPresent = known && known.state !== "awaits";
    byClaim.set(finding.claim, {
      finding,
      review: named,
      since: known && known.finding.confirmedAt === finding.confirmedAt ? known.since : { finding, review: named },
      state: known?.state === "older" || (!isPresent && finding.preExisting) ? "older" : "stands",
      place: isPresent ? known.place : finding.code.citation,
      severity: known?.state === "stands" && known.lapsed.length > 0 ? known.severity : gradeLeftBy(finding),
      isMinor: finding.closures.some(({ kind }) => kind === "minor"),
      isOfChange: true,
      lapsed: [],
    });
  }
  return [...byClaim.values()];
}

function isOpenIn(finding: FindingEntry): boolean {
  return isOpen(finding) && !finding.isUndone;
}

/** Each finding once, worst first. One that blocks hides its repeats that do not. */
export function weighFindings(candidates: readonly Candidate[], scales: Scales): Weighed[] {
  const openIn = (review: ReviewEntry | undefined, { finding }: Candidate) =>
    review?.findings.find((one) => one.claim === finding.claim && isOpenIn(one));
  const weighed: Weighed[] = [];
  for (const found of candidates) {
    const isSpokenFor = [...scales.speakers].some((review) => openIn(review, found));
    if (!found.finding.isHeld && !isSpokenFor) continue;
    const own = found.state === "awaits" ? undefined : openIn(scales.own, found);
    const shown = own ? { ...found, finding: own, review: scales.own! } : found;
    weighed.push({ ...shown, isOwn: own !== undefined, excuse: excuseOf(found, scales, isSpokenFor) });
  }
  const rank = ({ severity }: Weighed) => SEVERITIES.indexOf(severity);
  const isExcused = ({ excuse }: Weighed) => excuse !== undefined && excuse !== "code-changed";
  const lightness = (found: Weighed) => Number(found.excuse !== undefined) + Number(isExcused(found));
  return onceEach(weighed, lightness).sort((a, b) => rank(a) - rank(b) || Number(isExcused(a)) - Number(isExcused(b)));
}

function excuseOf(found: Candidate, scales: Scales, isSpokenFor: boolean): Excuse | undefined {
  const { finding: { fingerprint, confirmedAt, raisedAt }, severity, state, place } = found;
  if (found.decision) return "decided";
  if (acceptedRiskOf(scales.accepted, { fingerprint, severity }) !== undefined) return "accepted-risk";
  if (state === "older") return "pre-existing";
  if (found.isMinor) return "minor";
  if (!isAtLeast(severity, scales.failOnAt(place.path))) return "below-fail-on";
  const isLater = scales.namedEndedAt !== undefined && (confirmedAt ?? raisedAt) > scales.namedEndedAt && !isSpokenFor;
  if (isLater) return "later";
  return state === "awaits" ? "code-changed" : undefined;
}

/** A FAIL holds for the content that it saw, until a later review of that content ends. `current` saw it, newest first. */
export function failedReviews(current: readonly ReviewEntry[], change: Change): ReviewEntry[] {
  const ended = current.filter(({ ending }) => ending);
  return ended.filter((reading, index) => {
    if (reading.ending!.verdict !== "FAIL") return false;
    const files = change.files.filter(({ path }) => fileIn(reading, path)?.extent);
    return !files.every(({ path }) => ended.slice(0, index).some((later) => fileIn(later, path)?.extent));
  });
}

/** A FAIL rests on the worst of the findings that counted in it, and ends once none of those counts any more. */
export function isFailInForce({ findings }: ReviewEntry, candidates: readonly Candidate[], scales: Scales): boolean {
  const counted = findings.filter((finding) =>
    isOpen(finding) && !finding.preExisting && !finding.closures.some(({ kind }) => kind === "minor")
  );
  const worst = SEVERITIES.find((severity) => counted.some((finding) => gradeLeftBy(finding) === severity));
  const stillCounts = ({ claim }: FindingEntry) =>
    candidates.some((found) => {
      if (found.finding.claim !== claim || found.state !== "stands" || found.severity !== worst) return false;
      const excuse = excuseOf(found, scales, true);
      return excuse === undefined || excuse === "below-fail-on";
    });
  return worst === undefined || counted.filter((finding) => gradeLeftBy(finding) === worst).some(stillCounts);
}

export function gateFinding(found: Weighed): GateFinding {
  const { finding, review, since, place, severity, excuse, decision } = found;
  const { id, fingerprint, category, summary } = finding;
  const { path, startLine, endLine } = place;
  return {
    sessionId: review.id,
    id,
    fingerprint,
    severity,
    category,
    summary,
    location: formatLocation(place),
    path,
    startLine,
    endLine,
    confirmed: finding.confirmedAt !== undefined,
    confirmedIn: isCarried(found) && !isCarried(since) && finding.confirmedAt ? since.review.id : undefined,
    unproven: finding.isUnproven,
    sealed: isStillSealed(found) || undefined,
    blocks: excuse === undefined,
    excuse,
    decision,
  };
}

export function describeFinding({ severity, id, location, summary, fingerprint }: GateFinding): string {
  return `${severity} ${id} at ${location}: ${clip(summary, 200)} (fingerprint ${fingerprint})`;
}

const LAPSED: Partial<Record<Standing["lapsed"][number]["kind"], string>> = {
  resolved: "its fix is not here",
  dismissed: "the code on which it was dismissed is not here",
  lowered: "the code on which it was graded lower is not here",
};

/** Of a finding that blocks. */
export function reasonFor(found: Weighed, accepted: readonly AcceptedRisk[]): GateReason {
  const { finding, since, isOwn, lapsed, severity } = found;
  const sentences = [`${describeFinding(gateFinding(found))}.`];
  if (!isOwn || lapsed.length > 0) {
    const state = LAPSED[lapsed.at(-1)?.kind ?? "minor"] ?? "nobody has dismissed it, and its code is the same";
    const rolledBack = since.finding.isUndone ? " and rolled back" : "";
    // The review that it was carried from may be forgotten.
    const when = `${isCarried(since) ? "before" : "in"} ${since.review.id}`;
    sentences.push(`${since.finding.confirmedAt ? "Confirmed" : "Open"} ${when}${rolledBack}; ${state}.`);
  }
  if (finding.isUnproven) sentences.push("The code could not settle it, so it counts.");
  if (finding.preExisting) sentences.push("It was ruled pre-existing, but it does not stand in this merge base.");
  const entry = accepted.find(({ fingerprint }) => fingerprint === finding.fingerprint);
  if (entry) {
    const needed = `{ "fingerprint": "${entry.fingerprint}", "severity": "${severity}", "reason": "…" }`;
    sentences.push(`The settings accept it only up to ${entry.severity}. It would need ${needed}.`);
  } else if (finding.wasAccepted) sentences.push("The settings that apply to this gate do not accept it.");
  return { code: isOwn ? "FINDING" : "STANDING", message: sentences.join(" ") };
}

/** Of a finding that would block, had its code not changed. */
export function uncheckedReason(found: Weighed): GateReason {
  const code = found.cause ? "The code that led to it" : "Its code";
  const message = `${describeFinding(gateFinding(found))}. ${code} has changed, and no Critic has checked the fix.`;
  return { code: "UNCHECKED_FIX", message };
}
