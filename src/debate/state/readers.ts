// Several Verifiers each read all of a change, and see nothing of each other until the last has spoken.
import { filesWith, isUnreadBy } from "../../plan/plan.ts";
import type { Session } from "./session.ts";

/** The `reader` of a finding that came sealed from another session, and that all readers here are blind to. */
export const NO_READER = 0;

export function readersOf({ settings }: Pick<Session, "settings">): number {
  return settings.readers ?? 1;
}

/** Those that have code left to read, or have not spoken since they last read. A lone reader is never among them. */
export function readersDue(session: Session): number[] {
  const count = readersOf(session);
  if (count === 1) return [];
  const all = Array.from({ length: count }, (_, index) => index + 1);
  return all.filter((reader) => !session.heard.includes(reader) || hasUnread(session, reader));
}

export function hasUnread({ plan }: Session, reader: number): boolean {
  return filesWith(plan, (unit) => isUnreadBy(unit, reader)).length > 0;
}

/** Ending the session does not end that, or any reader could see the others by ending it. */
export function isBlind(session: Session): boolean {
  return readersOf(session) > 1 && !session.isUnited;
}

/** Whether there is a round, or a finding, that somebody must not see. */
export function isSealed(session: Session): boolean {
  if (!isBlind(session)) return false;
  const { issues, answers } = session.whole ?? session;
  return session.rounds.length > 0 || [...issues.values(), ...answers].some(({ reader }) => reader === NO_READER);
}

/**
 * The session as one reader may see it, or without `reader` as anybody else may. Every tool and resource works on
 * this, so none of them has to know what to leave out.
 */
export function seenBy(session: Session, reader?: number): Session {
  if (readersOf(session) === 1) return session;
  if (!isSealed(session)) return { ...session, reader };
  const isVisible = (item: { reader?: number }) => item.reader === undefined || item.reader === reader;
  const issues = new Map([...session.issues].filter(([, issue]) => isVisible(issue)));
  const tally = { citationsOffered: 0, citationsHeld: 0, dutiesDone: 0, dutiesLeft: [] };
  return {
    ...session,
    reader,
    whole: session,
    issues,
    rounds: session.rounds.map((round) => (
      { ...round, output: "", issuesRaised: round.issuesRaised.filter((id) => issues.has(id)), tally }
    )),
    answers: session.answers.filter(isVisible),
    cleanAreas: session.cleanAreas.filter(isVisible),
    edgeCases: session.edgeCases.filter(isVisible),
    rejections: session.rejections.filter(isVisible),
    lost: session.lost.filter(isVisible),
    escalations: session.escalations.map((escalation) => ({ ...escalation, reason: "" })),
  };
}

/** Each reader numbers its findings from its own hundred, so that an id tells nothing of the others'. */
export function firstIdNumber({ reader = 1 }: Session): number {
  return reader === 1 ? 1 : reader * 100 + 1;
}

/** The ids that are taken by what this view leaves out. */
export function hiddenIds({ whole, issues, lost }: Session): string[] {
  if (!whole) return [];
  const ids = [...whole.issues.keys(), ...whole.lost.map(({ id }) => id)];
  return ids.filter((id) => !issues.has(id) && !lost.some((own) => own.id === id));
}
