import { type JsonObject, objectOf } from "../../base/json.ts";
import { Refusal } from "../../base/refusal.ts";
import { maskSecrets } from "../../secrets/mask.ts";
import { newSession } from "./fold.ts";
import { CATEGORIES, type Issue, ROLES, RULINGS, SEVERITIES, type Status } from "./issue.ts";
import { parseLocation } from "./location.ts";
import type { Round } from "./debate.ts";
import { type Session, type Verdict, VERDICTS } from "./session.ts";
import { settingsOf } from "./settings.ts";

const STATUSES: readonly Status[] = ["RAISED", "CHALLENGED", "RESOLVED", "DISMISSED", "MERGED", "SPLIT"];

/** A session of Elenchus 1.3. It is only shown: no rule ever sees it. */
export interface Unchecked {
  /** Its issues and rounds. */
  session: Session;
  status: string;
  /** What its client claimed. */
  verdict?: Verdict;
}

/** Reads the session.json of Elenchus 1.3, which validated little: any field may hold anything. */
export function readUnchecked(id: string, saved: unknown): Unchecked {
  const json = objectOf(saved);
  if (!Array.isArray(json.issues) || !Array.isArray(json.rounds)) {
    throw new Refusal("SESSION_DAMAGED", {
      problem: `The session.json of ${id} is not a session of Elenchus 1.3. No other session is affected.`,
      next: `Restore it from a backup, or delete sessions/${id} in the data directory.`,
    });
  }
  const createdAt = textOf(json.createdAt);
  const session = newSession({ id, workspace: "", target: textOf(json.target), createdAt }, {
    requirements: textOf(json.requirements),
    settings: settingsOf({ maxRounds: Number(json.maxRounds) || undefined }),
    project: { exclude: [], accepted: [] },
    head: {},
  });
  const issues = json.issues.map((issue) => issueOf(objectOf(issue), createdAt));
  session.updatedAt = textOf(json.updatedAt) || createdAt;
  session.issues = new Map(issues.map((issue) => [issue.id, issue]));
  session.rounds = json.rounds.map((round, index) => roundOf(objectOf(round), index + 1));
  return { session, status: textOf(json.status), verdict: oneOf(VERDICTS, json.verdict) };
}

function issueOf(json: JsonObject, at: string): Issue {
  const location = parseLocation(textOf(json.location)) ?? { path: textOf(json.location), startLine: 1, endLine: 1 };
  const evidence = maskSecrets(String(json.evidence ?? ""), location.path);
  const status = oneOf(STATUSES, json.status) ?? "RAISED";
  const raisedBy = oneOf(ROLES, json.raisedBy) ?? "verifier";
  const round = Number(json.raisedInRound) || 1;
  const closing = { action: "RESOLVE", by: "client", round: Number(json.resolvedInRound) || round, at } as const;
  return {
    id: textOf(json.id),
    category: oneOf(CATEGORIES, json.category) ?? "CORRECTNESS",
    severity: oneOf(SEVERITIES, json.severity) ?? "MEDIUM",
    summary: textOf(json.summary),
    description: textOf(json.description),
    evidence,
    citation: { ...location, hash: "", code: evidence.split("\n"), digest: "" },
    fingerprint: "",
    status,
    raisedBy,
    raisedInRound: round,
    // 1.3 mined prose for verdicts, and sometimes stored a piece of an id instead.
    criticVerdict: oneOf(RULINGS, json.criticVerdict),
    transitions: [
      { action: "RAISE", by: raisedBy, round, at, to: "RAISED", reason: "" },
      ...(json.resolution
        ? [{ ...closing, from: "RAISED" as const, to: status, reason: textOf(json.resolution) }]
        : []),
    ],
    unfixedAt: at,
  };
}

function roundOf(json: JsonObject, number: number): Round {
  const ids = (value: unknown) => Array.isArray(value) ? value.map(textOf) : [];
  return {
    number,
    role: oneOf(ROLES, json.role) ?? "verifier",
    at: textOf(json.timestamp),
    output: textOf(json.output),
    issuesRaised: ids(json.issuesRaised),
    issuesResolved: ids(json.issuesResolved),
    tally: { citationsOffered: 0, citationsHeld: 0, dutiesDone: 0, dutiesLeft: [] },
  };
}

function textOf(value: unknown): string {
  return typeof value === "string" ? maskSecrets(value) : "";
}

function oneOf<T extends string>(choices: readonly T[], value: unknown): T | undefined {
  return choices.find((choice) => choice === value);
}
