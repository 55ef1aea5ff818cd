// An entry as a session, for a review whose log is pruned or elsewhere. It has the rulings, and none of the prose.
import { newSession } from "../debate/state/fold.ts";
import { isOpen, type Issue, otherRole, type Severity, type Transition } from "../debate/state/issue.ts";
import { NO_READER } from "../debate/state/readers.ts";
import type { Header, Session } from "../debate/state/session.ts";
import { settingsOf } from "../debate/state/settings.ts";
import { type FileChange, GONE, type PlannedFile } from "../plan/plan.ts";
import { hunksOf } from "./change.ts";
import type { FileReading, FindingEntry, ReviewEntry } from "./entries.ts";
import { findingsOn } from "../debate/state/question.ts";

export function sessionFrom(entry: ReviewEntry, header: Pick<Header, "workspace">, baseRef?: string): Session {
  const { id, target, startedAt, at, base, commit, ending } = entry;
  const session = newSession({ ...header, id, target, createdAt: startedAt }, {
    requirements: entry.requirements,
    settings: settingsOf({ readers: entry.readers, verificationMode: { mode: entry.mode } }),
    project: { exclude: [], accepted: [], rules: entry.rules },
    head: { commit },
    base: base === undefined ? undefined : { kind: "git", ref: baseRef ?? base, commit: base },
  });
  session.updatedAt = at;
  session.ended = ending && { ...ending, at, commit };
  session.plan.tier = entry.tier === "exhaustive" ? undefined : entry.tier;
  for (const [path, file] of Object.entries(entry.files)) session.plan.files.set(path, plannedFrom(path, file));
  const reader = entry.isSealed ? NO_READER : undefined;
  for (const finding of entry.findings) {
    if (!finding.isUndone) session.issues.set(finding.id, { ...issueFrom(finding), reader });
  }
  for (const { answer, code, ...question } of entry.questions ?? []) {
    session.questions.push(question);
    const issueId = findingsOn(session, question).find(isOpen)?.id;
    if (answer) {
      session.answers.push({ questionId: question.id, answer, reason: "", citation: code?.citation, issueId, reader });
    }
  }
  return session;
}

function plannedFrom(path: string, { hash, lines, read, extent, change }: FileReading): PlannedFile {
  const reason = change ? "changed" : extent ? "target" : "affected";
  const file: PlannedFile = { path, hash, stamp: "", lines, bytes: 0, risk: 0, units: [] };
  for (const [startLine, endLine] of read) file.units.push({ startLine, endLine, reason, state: "served", bytes: 0 });
  if (!change) return file;
  const { baseHash, from, note } = change;
  let status: FileChange["status"] = baseHash ? "modified" : "added";
  if (from) status = "renamed";
  if (hash === GONE) status = "deleted";
  return { ...file, change: { status, baseHash, from, note, hunks: hunksOf(change) } };
}

/** The severity that it had at the end of its review. */
export function gradeLeftBy({ closures, severity }: FindingEntry): Severity {
  return closures.findLast(({ kind }) => kind === "lowered")?.severity?.to ?? severity;
}

export function issueFrom(finding: FindingEntry): Issue {
  const { id, category, summary, fingerprint, status, raisedBy, raisedAt, confirmedAt, closures } = finding;
  const { citation } = finding.code;
  const transitions: Transition[] = [{
    action: "RAISE",
    by: raisedBy,
    round: 0,
    at: raisedAt,
    to: "RAISED",
    reason: "",
  }];
  const ruling = finding.isUnproven ? "UNPROVEN" : "VALID";
  if (confirmedAt) {
    const by = otherRole(raisedBy);
    transitions.push({ action: ruling, by, round: 0, at: confirmedAt, from: "RAISED", to: "CONFIRMED", reason: "" });
  }
  return {
    id,
    category,
    severity: gradeLeftBy(finding),
    summary,
    description: "",
    evidence: citation.code.join("\n"),
    citation,
    question: finding.question,
    fingerprint,
    claim: finding.claim,
    status,
    raisedBy,
    raisedInRound: 0,
    criticVerdict: confirmedAt ? ruling : undefined,
    transitions,
    minor: closures.some(({ kind }) => kind === "minor") || undefined,
    unproven: finding.isUnproven,
    withdrawn: closures.some(({ kind }) => kind === "withdrawn") || undefined,
    unfixedAt: confirmedAt ?? raisedAt,
    introduced: finding.preExisting ? false : undefined,
    preExistingAt: finding.preExisting?.code?.citation,
  };
}
