// A grave finding that was rejected holds the review up until its raiser resends it, or withdraws it with a reason.
import { overlaps } from "../../base/range.ts";
import type { Draft } from "../state/draft.ts";
import { isAtLeast, type Role } from "../state/issue.ts";
import { type Location, parseLocation } from "../state/location.ts";
import { firstIdNumber, hiddenIds } from "../state/readers.ts";
import type { LostFinding, Rejection } from "../state/debate.ts";
import { isGrave, issuesOf } from "../state/session.ts";
import { findIssue } from "./find_issue.ts";
import { isIssueId } from "./new_issue.ts";
import { type Labels, Rejected, requiredReason, type ResponseItem } from "./submission.ts";

/** Follows the findings of one call. */
export class LostFindings {
  readonly #draft: Draft;
  readonly #role: Role;
  /** Lost before this call, and not yet matched to one of its findings. */
  readonly #waiting: Set<LostFinding>;
  readonly #sentSummaries: Set<string | undefined>;

  constructor(draft: Draft, role: Role, sent: readonly Labels[]) {
    this.#draft = draft;
    this.#role = role;
    this.#waiting = new Set(draft.session.lost.filter((lost) => lost.role === role));
    this.#sentSummaries = new Set(sent.map(({ summary }) => summary));
  }

  /** One that comes back with a harmless grade is no resending: its raiser has to say why it gave the grave one up. */
  accepted(claim: Labels, issueId: string): void {
    const lost = this.#takeMatch(claim);
    const isAsGrave = !lost?.severity || isGrave(this.#draft.session, claim.severity!);
    if (lost && isAsGrave) this.#draft.record({ type: "lostSettled", id: lost.id, resentAs: issueId });
  }

  /** The id under which the finding is now owed, if it is. One whose grade cannot be read may be grave. */
  rejected(claim: Labels): string | undefined {
    const { session } = this.#draft;
    const { severity, summary } = claim;
    if (severity ? !isGrave(session, severity) : !summary) return undefined;
    const isOnRecord = issuesOf(session).some((issue) =>
      issue.summary === summary && isAtLeast(issue.severity, severity ?? "HIGH") && isSamePlace(claim, issue.citation)
    );
    return isOnRecord ? undefined : this.#takeMatch(claim)?.id ?? this.#freeId(claim.id);
  }

  /** False if the response is not about a rejected finding. */
  withdraw(item: ResponseItem): boolean {
    const lost = this.#draft.session.lost.find(({ id, role }) => role === this.#role && isSameId(id, item.issueId));
    if (!lost) return false;
    if (item.action !== "WITHDRAW") {
      throw new Rejected(`${lost.id} was never accepted. Send it again in issuesRaised, or WITHDRAW it with a reason.`);
    }
    const withdrawnBecause = requiredReason(item, "WITHDRAW", "why the finding does not hold");
    this.#draft.record({ type: "lostSettled", id: lost.id, withdrawnBecause });
    return true;
  }

  /** By id, by summary, or else by place, unless another finding of this call has the better claim to it. */
  #takeMatch({ id, summary, location }: Labels): LostFinding | undefined {
    const waiting = [...this.#waiting];
    const place = parseLocation(location ?? "");
    const match = waiting.find((lost) => isSameId(lost.id, id)) ??
      waiting.find((lost) => summary !== undefined && lost.summary === summary) ??
      waiting.find((lost) => place && !this.#sentSummaries.has(lost.summary ?? "") && isSamePlace(lost, place));
    if (match) this.#waiting.delete(match);
    return match;
  }

  #freeId(requested: string | undefined): string {
    const { session } = this.#draft;
    const taken = [...session.lost.map(({ id }) => id), ...hiddenIds(session)];
    const isFree = (id: string) => !findIssue(session, id) && !taken.some((other) => isSameId(other, id));
    if (requested && isIssueId(requested) && isFree(requested)) return requested;
    for (let number = firstIdNumber(session) + session.lost.length;; number++) {
      const id = `REJ-${String(number).padStart(2, "0")}`;
      if (isFree(id)) return id;
    }
  }
}

function isSameId(id: string, written: string | undefined): boolean {
  return id.toUpperCase() === written?.trim().toUpperCase();
}

function isSamePlace({ location = "" }: Pick<Rejection, "location">, other: Location): boolean {
  const place = parseLocation(location);
  return place?.path === other.path && overlaps(place, other);
}
