import type { Draft } from "../state/draft.ts";
import { isAtLeast, isOpen, type Issue, type Role } from "../state/issue.ts";
import { formatLocation } from "../state/location.ts";
import { issuesOf } from "../state/session.ts";
import { IssueIds, newIssue, suggestionIn } from "./new_issue.ts";
import {
  type CheckedClaim,
  type CheckedSubmission,
  type Found,
  Malformed,
  Repeated,
  requiredCitation,
} from "./submission.ts";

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

/** Records the findings of one call. */
export class Raiser {
  readonly #draft: Draft;
  readonly #role: Role;
  readonly #ids: IssueIds;
  /** What the role has raised since the other last spoke. One that had an item rejected often sends them all again. */
  readonly #sentBefore: Issue[];

  constructor(draft: Draft, { role, issuesRaised = [] }: CheckedSubmission) {
    const { session } = draft;
    const requestedIds = issuesRaised.flatMap((item) => (item instanceof Malformed ? item.labels : item).id ?? []);
    const since = session.rounds.findLast((round) => round.role !== role)?.number ?? 0;
    this.#draft = draft;
    this.#role = role;
    this.#ids = new IssueIds(session, requestedIds);
    this.#sentBefore = issuesOf(session).filter((issue) => issue.raisedInRound > since && isOpen(issue));
  }

  raise(claim: CheckedClaim): Accepted {
    const found = requiredCitation(claim, "A finding");
    const twin = this.#sentBefore.find((issue) => repeats(claim, found, issue));
    const id = twin ? this.#mend(twin, claim, found) : this.#add(claim, found);
    const { relocatedFrom, citation } = found;
    const { suggestionRejected, viaRejected } = claim;
    return { id, location: formatLocation(citation), relocatedFrom, suggestionRejected, viaRejected };
  }

  #add(claim: CheckedClaim, found: Found): string {
    const id = this.#ids.take(claim.category, claim.id);
    const origin = { action: "RAISE", by: this.#role, reason: "" } as const;
    const issue = newIssue(this.#draft, { ...claim, id, raisedBy: this.#role }, found, origin);
    this.#draft.record({ type: "raised", issue });
    return id;
  }

  /** A finding that is sent again can bring a better suggestion, and nothing else. */
  #mend({ id, suggestedFix: old }: Issue, claim: CheckedClaim, { citation }: Found): string {
    const suggestedFix = suggestionIn(claim, citation);
    if (!suggestedFix || suggestedFix.text === old?.text) {
      const rest = claim.suggestionRejected
        ? `Its suggestedFix is not. ${claim.suggestionRejected}`
        : "Nothing more is needed.";
      throw new Repeated(`This finding is already recorded, as ${id}. ${rest}`);
    }
    this.#draft.record({ type: "issueChanged", id, set: { suggestedFix } });
    return id;
  }
}

function repeats(claim: CheckedClaim, found: Found, issue: Issue): boolean {
  return (claim.id || issue.id) === issue.id && claim.summary === issue.summary &&
    isAtLeast(issue.severity, claim.severity) && formatLocation(found.citation) === formatLocation(issue.citation);
}
