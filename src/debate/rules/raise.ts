import type { Draft } from "../state/draft.ts";
import { isAtLeast, isOpen, type Issue, type Role } from "../state/issue.ts";
import { formatLocation } from "../state/location.ts";
import { issuesOf } from "../state/session.ts";
import { IssueIds, newIssue, suggestionIn } from "./new_issue.ts";
import { type CheckedClaim, type Found, type Labels, Repeated, requiredCitation } from "./submission.ts";

export interface Accepted {
  id: string;
  location: string;
  relocatedFrom?: string;
  /** The question that it says is unmet. */
  questionId?: string;
  /** The code that such an answer cited, which its judge and the report are shown. */
  via?: string[];
  /** Why the finding is kept without its `suggestedFix`. */
  suggestionRejected?: string;
  /** Why it is kept without some locations of its `via`. */
  viaRejected?: string;
}

/** Gives a function that records each finding of one call. */
export function raiser(draft: Draft, role: Role, sent: readonly Labels[]): (claim: CheckedClaim) => Accepted {
  const { session } = draft;
  const ids = new IssueIds(session, sent.flatMap(({ id }) => id ?? []));
  const since = session.rounds.findLast((round) => round.role !== role)?.number ?? 0;
  // A role that had an item rejected often sends again all that it has raised since the other last spoke.
  const sentBefore = issuesOf(session).filter((issue) => issue.raisedInRound > since && isOpen(issue));

  return (claim) => {
    const found = requiredCitation(claim, "A finding");
    const twin = sentBefore.find((issue) => repeats(claim, found, issue));
    const id = twin?.id ?? ids.take(claim.category, claim.id);
    if (twin) mend(draft, twin, claim, found);
    else {
      const issue = newIssue(draft, { ...claim, id, raisedBy: role }, found, { action: "RAISE", by: role, reason: "" });
      draft.record({ type: "raised", issue });
    }
    const { relocatedFrom, citation } = found;
    const { suggestionRejected, viaRejected } = claim;
    return { id, location: formatLocation(citation), relocatedFrom, suggestionRejected, viaRejected };
  };
}

/** A finding that is sent again can bring a better suggestion, and nothing else. */
function mend(draft: Draft, { id, suggestedFix: old }: Issue, claim: CheckedClaim, { citation }: Found): void {
  const suggestedFix = suggestionIn(claim, citation);
  if (!suggestedFix || suggestedFix.text === old?.text) {
    const rest = claim.suggestionRejected
      ? `Its suggestedFix is not. ${claim.suggestionRejected}`
      : "Nothing more is needed.";
    throw new Repeated(`This finding is already recorded, as ${id}. ${rest}`);
  }
  draft.record({ type: "issueChanged", id, set: { suggestedFix } });
}

function repeats(claim: CheckedClaim, found: Found, issue: Issue): boolean {
  return (claim.id || issue.id) === issue.id && claim.summary === issue.summary &&
    isAtLeast(issue.severity, claim.severity) && formatLocation(found.citation) === formatLocation(issue.citation);
}
