import type { Citation } from "../state/citation.ts";
import { acceptedRiskOf } from "../state/decision.ts";
import type { Draft } from "../state/draft.ts";
import { type Category, isOpen, type Issue, type Role, type Suggestion, type Transition } from "../state/issue.ts";
import { fingerprintOf } from "./precedents.ts";
import type { Session } from "../state/session.ts";
import { firstIdNumber, hiddenIds, isBlind } from "../state/readers.ts";
import { type Claim, type Found, Rejected } from "./submission.ts";
import { isSameRange } from "../../base/range.ts";

const ID_PREFIXES: Record<Category, string> = {
  SECURITY: "SEC",
  CORRECTNESS: "COR",
  RELIABILITY: "REL",
  MAINTAINABILITY: "MNT",
  PERFORMANCE: "PRF",
};

const ID_FORM = /^[\p{L}\p{N}][\p{L}\p{N}_.:#/ -]{0,63}$/u;

export function isIssueId(text: string): boolean {
  return ID_FORM.test(text);
}

/** Hands out ids, none twice. */
export class IssueIds {
  readonly #taken: Set<string>;
  /** Never generated: those that the caller names, and those of undone issues. */
  readonly #reserved: Set<string>;
  /** By prefix, so that thousands of ids are not each sought from 1. */
  readonly #lastNumbers = new Map<string, number>();
  readonly #firstNumber: number;
  /** Those of the other readers, which this one is not to learn of by being turned down. */
  readonly #hidden: Set<string>;

  constructor(session: Session, requested: readonly string[] = []) {
    const undone = session.undone.flatMap(({ issues }) => issues.map(({ id }) => id));
    this.#taken = new Set([...session.issues.keys()].map((id) => id.toUpperCase()));
    this.#hidden = new Set(hiddenIds(session).map((id) => id.toUpperCase()));
    this.#reserved = new Set([...requested, ...undone, ...this.#hidden].map((id) => id.toUpperCase()));
    this.#firstNumber = isBlind(session) ? firstIdNumber(session) : 1;
  }

  take(category: Category, requested?: string): string {
    const mayChoose = requested && this.#firstNumber === 1 && !this.#hidden.has(requested.toUpperCase());
    const id = mayChoose ? requested : this.#nextFree(ID_PREFIXES[category]);
    if (!isIssueId(id)) {
      throw new Rejected("An id is a short name, like SEC-01. Leave it out to be given one.");
    }
    if (this.#taken.has(id.toUpperCase())) {
      throw new Rejected(`The id ${id} is taken, and that issue stands as it was. For a new finding, leave id out.`);
    }
    this.#taken.add(id.toUpperCase());
    return id;
  }

  has(id: string): boolean {
    return this.#taken.has(id.toUpperCase());
  }

  #nextFree(prefix: string): string {
    for (let number = this.#lastNumbers.get(prefix) ?? this.#firstNumber;; number++) {
      this.#lastNumbers.set(prefix, number);
      const id = `${prefix}-${String(number).padStart(2, "0")}`;
      if (!this.#taken.has(id) && !this.#reserved.has(id)) return id;
    }
  }
}

/** A finding on the very lines to which an earlier one has moved is that finding, unless its own name is known. */
function fingerprintIn(session: Session, category: Category, { citation, anchor }: Found): string {
  const own = fingerprintOf(category, citation, anchor);
  const { standing = [], project } = session;
  if ([...standing, ...project.accepted].some(({ fingerprint }) => fingerprint === own)) return own;
  const earlier = standing.find((place) =>
    place.category === category && place.path === citation.path && place.hash === citation.hash &&
    isSameRange(place, citation)
  );
  return earlier?.fingerprint ?? own;
}

/** A new issue, not yet recorded. `origin` is the first step of its life. */
export function newIssue(
  draft: Draft,
  claim: Claim & { id: string; raisedBy: Role; steps?: Citation[] },
  found: Found,
  origin: Pick<Transition, "action" | "by" | "reason">,
): Issue {
  const { session, at } = draft;
  const round = session.rounds.length;
  const { citation, fingerprint = fingerprintIn(session, claim.category, found) } = found;
  return {
    id: claim.id,
    category: claim.category,
    severity: claim.severity,
    summary: claim.summary,
    description: [...new Set([claim.description, claim.why])].filter(Boolean).join("\n\n"),
    trigger: claim.trigger?.trim() || undefined,
    suggestedFix: suggestionIn(claim, citation),
    via: claim.steps?.length ? claim.steps : undefined,
    evidence: claim.evidence ?? "",
    repro: claim.repro,
    citation,
    fingerprint,
    status: "RAISED",
    raisedBy: claim.raisedBy,
    reader: origin.action === "RAISE" ? session.speaker : undefined,
    raisedInRound: round,
    transitions: [{ ...origin, round, at, to: "RAISED" }],
    unfixedAt: at,
    introduced: session.base ? true : undefined,
    preExistingClaimed: claim.preExisting || undefined,
    acceptedRisk: acceptedRiskOf(session.project.accepted, { fingerprint, severity: claim.severity }),
  };
}

export function suggestionIn({ suggestedFix }: Claim, { code }: Citation): Suggestion | undefined {
  return suggestedFix ? { text: suggestedFix, replaces: code } : undefined;
}

/** Brings in an issue of an earlier session as it stood, under its own id where that is free. */
export function carryOver(draft: Draft, issue: Issue, from: string, ids: IssueIds, reader?: number): void {
  const { session, at } = draft;
  const step: Transition = {
    action: "CARRY_OVER",
    by: "server",
    round: 0,
    at,
    from: issue.status,
    to: issue.status,
    reason: `${isOpen(issue) ? "Still open" : "Settled"} in session ${from}.`,
  };
  draft.record({
    type: "raised",
    issue: {
      ...issue,
      id: ids.take(issue.category, ids.has(issue.id) ? undefined : issue.id),
      reader,
      raisedInRound: 0,
      carriedFrom: from,
      // Only a differential review knows findings that it did not introduce.
      introduced: session.base ? issue.introduced ?? true : undefined,
      preExistingProposed: undefined,
      acceptedRisk: acceptedRiskOf(session.project.accepted, issue),
      transitions: [...issue.transitions, step],
    },
  });
}
