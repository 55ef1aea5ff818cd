import { overlaps } from "../../base/range.ts";
import { isRead, isUnreadBy, type Unit } from "../../plan/plan.ts";
import { markServed } from "../../plan/units.ts";
import type { Entry, SessionEvent } from "./events.ts";
import type { Answer } from "./question.ts";
import type { Debate, Round } from "./debate.ts";
import type { Header, Session, Terms } from "./session.ts";

type EventOf<Type> = Extract<SessionEvent, { type: Type }>;

export function newSession(header: Header, terms: Terms): Session {
  return {
    ...header,
    ...terms,
    updatedAt: header.createdAt,
    plan: { files: new Map(), skipped: [] },
    rounds: [],
    issues: new Map(),
    cleanAreas: [],
    edgeCases: [],
    evaluations: [],
    questions: [],
    answers: [],
    heard: [],
    criticsTurn: false,
    roleConfig: { strictMode: false, minComplianceScore: 60, requireAlternation: true },
    checkpoints: [],
    undone: [],
    rejections: [],
    lost: [],
    edits: new Map(),
    servedAt: new Map(),
    consulted: new Set(),
    secretFiles: new Set(),
    sampleResults: new Map(),
    escalations: [],
    bytesServed: 0,
    cost: { calls: 0, bytes: 0 },
  };
}

/** The session after these entries, starting from `earlier` or from the beginning of the log. */
export function fold(header: Header, entries: readonly Entry[], earlier?: Session): Session | undefined {
  const first = entries[0]?.events[0];
  const session = earlier ? copyOf(earlier) : first?.type === "started" ? newSession(header, first.terms) : undefined;
  if (!session) return undefined;
  for (const { at, events, cost } of entries) {
    for (const event of events) apply(session, event, at);
    if (cost) session.cost = { calls: session.cost.calls + cost.calls, bytes: session.cost.bytes + cost.bytes };
  }
  return session;
}

/** A copy that `apply` can change. It replaces values and changes only the containers copied here. */
export function copyOf(session: Session): Session {
  return {
    ...session,
    ...debateOf(session),
    plan: { ...session.plan, files: new Map(session.plan.files) },
    rejections: [...session.rejections],
    edits: new Map(session.edits),
    servedAt: new Map(session.servedAt),
    consulted: new Set(session.consulted),
    secretFiles: new Set(session.secretFiles),
    sampleResults: new Map(session.sampleResults),
  };
}

function debateOf(debate: Debate): Debate {
  return {
    rounds: [...debate.rounds],
    issues: new Map(debate.issues),
    cleanAreas: [...debate.cleanAreas],
    edgeCases: [...debate.edgeCases],
    evaluations: [...debate.evaluations],
    answers: debate.answers,
    heard: debate.heard,
    criticsTurn: debate.criticsTurn,
    spokeAt: debate.spokeAt,
  };
}

export function apply(session: Session, event: SessionEvent, at: string): void {
  session.updatedAt = at;
  const handle = HANDLERS[event.type] as (session: Session, event: SessionEvent, at: string) => void;
  handle(session, event, at);
}

const HANDLERS: { [Type in SessionEvent["type"]]: (session: Session, event: EventOf<Type>, at: string) => void } = {
  started: (session, { terms }, at) => Object.assign(session, terms, { openedAt: at }),
  termsSettled: (session, { terms }) => Object.assign(session, terms),

  planned({ plan }, { files, dropped, skipped }) {
    for (const path of dropped ?? []) plan.files.delete(path);
    for (const file of files) plan.files.set(file.path, file);
    if (skipped) plan.skipped = skipped;
  },

  tierSet(session, { tier, reason, scope }) {
    const from = session.plan.tier;
    if (from && reason) session.escalations = [...session.escalations, { from, to: tier, reason, scope }];
    // A tier raised for some files only is not the tier of the review.
    if (!scope) session.plan.tier = tier;
  },

  served(session, { places, outlines, bytes, reader = 1 }, at) {
    const { readers } = session.settings;
    const isNew = (unit: Unit) => readers ? isUnreadBy(unit, reader) : isUnread(unit);
    const { files } = session.plan;
    for (const place of places) {
      const file = files.get(place.path);
      if (file?.units.some((unit) => isNew(unit) && overlaps(unit, place))) {
        session.servedAt.set(place.path, at);
        session.heard = session.heard.filter((other) => other !== reader);
      }
      if (file) files.set(place.path, markServed(file, place, { reader, readers }));
      else session.consulted.add(place.path);
    }
    for (const path of outlines ?? []) files.set(path, { ...files.get(path)!, outlined: true });
    session.bytesServed += bytes;
  },

  edited({ edits }, { path, before, after, at }, now) {
    edits.set(path, [...edits.get(path) ?? [], { before, after, at: at ?? now }]);
  },

  secretsSeen: (session, { path }) => session.secretFiles.add(path),

  spoke(session, { round: number, role, output, independent, reader }, at) {
    session.speaker = reader;
    if (reader && !session.heard.includes(reader)) session.heard = [...session.heard, reader];
    if (role === "critic") session.criticsTurn = false;
    session.spokeAt = at;
    session.lost = session.lost.filter((lost) => !lost.lapses || lost.role !== role);
    if (number > session.rounds.length) {
      const tally = { citationsOffered: 0, citationsHeld: 0, dutiesDone: 0, dutiesLeft: [] };
      session.rounds.push({ number, role, at, output, issuesRaised: [], issuesResolved: [], independent, tally });
      return;
    }
    changeRound(session, (round) => ({
      output: [round.output, output].filter(Boolean).join("\n\n"),
      independent: round.independent === false ? false : independent ?? round.independent,
    }));
  },

  readersUnited: (session) => session.isUnited = true,
  asked: (session, { questions, description }) => Object.assign(session, { questions, description }),

  answered(session, { answer }) {
    const { speaker: reader } = session;
    const isReplaced = (old: Answer) => old.questionId === answer.questionId && (old.reader === reader || !old.reader);
    session.answers = [...session.answers.filter((old) => !isReplaced(old)), { ...answer, reader }];
  },

  answerFollowed(session, { questionId, reader, citation }) {
    session.answers = session.answers.flatMap((answer) => {
      if (answer.questionId !== questionId || answer.reader !== reader) return [answer];
      return citation ? [{ ...answer, citation }] : [];
    });
  },

  tallied: (session, { tally }) =>
    changeRound(session, ({ tally: earlier }) => ({
      tally: {
        citationsOffered: earlier.citationsOffered + tally.citationsOffered,
        citationsHeld: earlier.citationsHeld + tally.citationsHeld,
        dutiesDone: earlier.dutiesDone + tally.dutiesDone,
        dutiesLeft: tally.dutiesLeft,
      },
    })),

  raised(session, { issue }) {
    session.issues.set(issue.id, issue);
    // Neither a carried-over issue nor the part of a split one is news.
    if (issue.transitions.at(-1)?.action !== "RAISE") return;
    changeRound(session, (round) => ({ issuesRaised: [...round.issuesRaised, issue.id] }));
  },

  issueChanged(session, { id, set, step }) {
    const issue = session.issues.get(id)!;
    const transitions = step ? [...issue.transitions, step] : issue.transitions;
    session.issues.set(id, { ...issue, ...set, status: step?.to ?? issue.status, transitions });
    if (step?.action !== "RESOLVE") return;
    changeRound(session, (round) => ({ issuesResolved: [...round.issuesResolved, id] }));
  },

  cleared: (session, { area }) => session.cleanAreas.push({ ...area, reader: session.speaker }),
  edgeCaseWalked: (session, { edgeCase }) => session.edgeCases.push({ ...edgeCase, reader: session.speaker }),

  rejected(session, { rejection, isLost, askAgain }) {
    const { number, role } = session.rounds.at(-1)!;
    session.rejections.push({ ...rejection, round: number, role });
    if (!isLost && !askAgain) return;
    const id = rejection.id ?? rejection.item;
    session.lost = [...session.lost.filter((lost) => lost.id !== id), { ...rejection, id, role, lapses: askAgain }];
  },

  lostSettled(session, { id, resentAs, withdrawnBecause }) {
    session.lost = session.lost.filter((lost) => lost.id !== id);
    const index = session.rejections.findLastIndex((each) => each.id === id && each.item.startsWith("issuesRaised"));
    if (index >= 0) session.rejections[index] = { ...session.rejections[index], resentAs, withdrawnBecause };
  },

  turnHanded: (session) => session.criticsTurn = true,
  evaluated: (session, { evaluation }) => session.evaluations.push(evaluation),
  sampleClosed: (session, { path, issuesFound }) => session.sampleResults.set(path, issuesFound),
  rolesConfigured: (session, { config }) => session.roleConfig = config,
  rolesFitted: (session, { roles }) => session.roles = roles,

  undoneFollowed: (session, { gone }) => session.undoneAndGone = gone,

  checkpointed(session) {
    const round = session.rounds.length;
    const others = session.checkpoints.filter((checkpoint) => checkpoint.round !== round);
    session.checkpoints = [...others, { round, debate: debateOf(session) }];
  },

  rolledBack(session, { toRound }, at) {
    const { debate } = session.checkpoints.find(({ round }) => round === toRound)!;
    const rounds = session.rounds.filter((round, index) => round !== debate.rounds[index]);
    const issues = [...session.issues.values()].filter((issue) =>
      issue.transitions.length !== debate.issues.get(issue.id)?.transitions.length
    );
    session.undone = [...session.undone, { toRound, at, rounds, issues }];
    session.checkpoints = session.checkpoints.filter(({ round }) => round <= toRound);
    Object.assign(session, debateOf(debate));
  },

  ended: (session, { ending }) => session.ended = ending,
};

function isUnread(unit: Unit): boolean {
  return !isRead(unit) && unit.saving !== "too-long";
}

function changeRound({ rounds }: Session, change: (round: Round) => Partial<Round>): void {
  const round = rounds.at(-1)!;
  rounds[rounds.length - 1] = { ...round, ...change(round) };
}
