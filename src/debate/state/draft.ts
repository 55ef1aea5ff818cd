import assert from "node:assert";
import type { PlannedFile } from "../../plan/plan.ts";
import type { SessionEvent } from "./events.ts";
import { apply, copyOf } from "./fold.ts";
import type { Issue, Transition } from "./issue.ts";
import type { Session, Terms } from "./session.ts";

/** What a rule says of a transition. The draft fills in the rest. */
type Move = Pick<Transition, "action" | "by" | "reason" | "citation"> & Partial<Pick<Transition, "to">>;

/**
 * A session in the course of one call. Each decision is applied at once, so that the next one sees it, and nothing
 * is real until the events are appended to the log.
 */
export class Draft {
  readonly session: Session;
  readonly events: SessionEvent[] = [];
  /** The time of the call, always later than that of the call before. */
  readonly at: string;

  constructor(session: Session, now: number) {
    this.session = copyOf(session);
    this.at = new Date(Math.max(now, Date.parse(session.updatedAt) + 1)).toISOString();
  }

  record(event: SessionEvent): void {
    apply(this.session, event, this.at);
    this.events.push(event);
  }

  /** Completes the terms of a session that is not stored yet, so that its log opens with all of them. */
  amendTerms(terms: Partial<Terms>): void {
    const [first] = this.events;
    assert(first?.type === "started", "The terms of a stored session are fixed.");
    this.events[0] = { type: "started", terms: { ...first.terms, ...terms } };
    apply(this.session, this.events[0], this.at);
  }

  /** Ends the caller's blindness: the session is again the whole one, with all that this call has recorded. */
  reveal(): void {
    const { whole, reader } = this.session;
    if (!whole) return;
    const session = copyOf(whole);
    for (const event of this.events) apply(session, event, this.at);
    Object.assign(this.session, session, { whole: undefined, reader });
  }

  replan(files: PlannedFile[]): void {
    if (files.length > 0) this.record({ type: "planned", files });
  }

  /** Takes an issue through one step of its life. */
  move(issue: Issue, step: Move, set: Partial<Issue> = {}): void {
    const regraded = set.severity !== undefined && set.severity !== issue.severity;
    const transition: Transition = {
      ...step,
      round: this.session.rounds.length,
      at: this.at,
      from: issue.status,
      to: step.to ?? issue.status,
      ...(regraded ? { severity: { from: issue.severity, to: set.severity! } } : {}),
    };
    this.record({ type: "issueChanged", id: issue.id, set, step: transition });
  }
}
