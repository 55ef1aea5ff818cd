// Which of the decisions that people made applies to a finding or a path.
import { isSameRange, overlaps } from "../base/range.ts";
import type { Citation } from "../debate/state/citation.ts";
import type { DecisionNote } from "../debate/state/decision.ts";
import { isAtLeast } from "../debate/state/issue.ts";
import type { DecidedFinding, Decision, FindingEntry } from "./entries.ts";

/** A finding that a decision may speak of. */
export type Claim = DecidedFinding & Pick<FindingEntry, "claim">;

/** A decision, and where the content that is judged has the code that it was made on. */
export interface PlacedDecision extends DecisionNote {
  finding: DecidedFinding;
  place?: Citation;
}

/** The word by which a person names what it is about. */
export function nameOf(decision: Decision): string {
  if ("finding" in decision) return decision.finding.fingerprint;
  return "path" in decision ? decision.path : decision.waiver;
}

/** Of the decisions on one thing, oldest first, the acceptance or dismissal that holds at the time `now`. */
export function inForce<Note extends DecisionNote>(decisions: readonly Note[], now: string): Note | undefined {
  for (const decision of decisions.toReversed()) {
    const hasLapsed = decision.until !== undefined && decision.until <= now;
    if (decision.kind !== "reopen") return hasLapsed ? undefined : decision;
    if (!hasLapsed) return undefined;
  }
  return undefined;
}

/** Whether a decision speaks of this finding, whose code is now at `place`. */
export function isAbout(decision: PlacedDecision, issue: Claim, place: Citation): boolean {
  const { finding, kind, place: decided } = decision;
  if (finding.category !== issue.category || isOtherClaim(finding, issue)) return false;
  const isSameFinding = finding.fingerprint === issue.fingerprint;
  if (kind === "reopen" && isSameFinding) return true;
  if (kind !== "reopen" && !isAtLeast(finding.severity, issue.severity)) return false;
  if (decided?.path !== place.path || Boolean(decided.base) !== Boolean(place.base)) return false;
  // Removed code is cited by its lines in a base, and another base numbers them differently.
  if (place.base) return decided.digest === place.digest;
  return isSameFinding ? overlaps(decided, place) : isSameRange(decided, place);
}

function isOtherClaim(decided: DecidedFinding, { claim, summary }: Claim): boolean {
  const { otherClaimIds = [], otherClaims = [] } = decided;
  return otherClaimIds.includes(claim) || (summary !== decided.summary && otherClaims.includes(summary));
}
