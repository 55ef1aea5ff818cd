// Turns a session into its entry, from its log and its copies of files alone.
import { memoize } from "../../base/collections.ts";
import { contains } from "../../base/range.ts";
import type { Work } from "../../base/work.ts";
import { CodeIndex } from "../../code/code_index.ts";
import {
  bySeverity,
  flawedCode,
  isOpen,
  isSevere,
  type Issue,
  isUpholding,
  lastStep,
  SEVERITIES,
  type Transition,
} from "../../debate/state/issue.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import type { Closure, CodeMark, FindingEntry, QuestionEntry, ReviewEntry } from "../../ledger/entries.ts";
import { claimOf, readingOf } from "../../ledger/from_session.ts";
import { enclosingDefinition } from "../../plan/definitions.ts";
import type { Services } from "../services.ts";
import { CodeFinder } from "../follow/code_finder.ts";
import { citedGrounds, type Flaw, groundsOfFix, type Past } from "./grounds.ts";
import { copyIn, hashAt } from "../follow/past_files.ts";
import { answerTo } from "../../debate/state/question.ts";
import { isSealed } from "../../debate/state/readers.ts";

export async function entryOf(services: Services, session: Session, work: Work): Promise<ReviewEntry> {
  const carriedFrom = issuesOf(session).map((issue) => issue.carriedFrom);
  const holders = [...new Set([session.id, session.previous, ...carriedFrom])];
  const copyOf = (hash: string | undefined) => copyIn(services.store, holders, hash);
  const finder = new CodeFinder(parserOf(services), work, { read: () => undefined, changedPaths: [] });
  const past = { session, finder, copyOf: memoize(copyOf) };
  const findings: FindingEntry[] = [];
  for (const issue of session.undone.flatMap(({ issues }) => issues)) {
    if (isHeld(issue) && !isAsLive(issue, session)) findings.push({ ...await findingOf(issue, past), isUndone: true });
  }
  for (const issue of issuesOf(session).sort(bySeverity)) {
    // A tool's result that nobody confirmed is no finding.
    if (!issue.source || confirmedAt(issue)) findings.push(await findingOf(issue, past));
  }
  const reading = readingOf(session, (hash) => copyOf(hash)?.lines);
  return { ...reading, findings, questions: await questionsOf(past), isSealed: isSealed(session) || undefined };
}

async function questionsOf({ session, finder, copyOf }: Past): Promise<QuestionEntry[] | undefined> {
  const entries: QuestionEntry[] = [];
  for (const question of session.questions) {
    const { answer, citation } = answerTo(session, question) ?? {};
    const code = citation && await finder.markIn(citation, citation.note ? undefined : copyOf(citation.hash));
    entries.push({ ...question, answer, code });
  }
  return entries.length > 0 ? entries : undefined;
}

/** An index of no files, since the session's folder may be gone or out of reach. */
function parserOf({ parsers }: Services): CodeIndex {
  const files = {
    root: "",
    stat: () => undefined,
    read: () => undefined,
    listingToScan: () => Promise.resolve({ files: [], skipped: [] }),
    words: () => Promise.resolve({ holders: () => [], textOf: () => undefined }),
  };
  return new CodeIndex(files, { read: () => undefined, write() {} }, parsers);
}

/** A challenge that nobody conceded does not take that back. */
function confirmedAt({ transitions }: Issue): string | undefined {
  return transitions.findLast(isUpholding)?.at;
}

function isHeld(issue: Issue): boolean {
  return confirmedAt(issue) !== undefined || (isSevere(gravestOf(issue)) && !issue.source);
}

/** A rollback that took back only a challenge or a closure leaves a record that says as much. */
function isAsLive(undone: Issue, session: Session): boolean {
  const live = session.issues.get(undone.id);
  return live !== undefined && claimOf(live) === claimOf(undone) && confirmedAt(live) === confirmedAt(undone);
}

/** The steps before a finding was carried are in the entry of the review that took them. */
function ownSteps({ transitions }: Issue): Transition[] {
  return transitions.slice(transitions.findLastIndex(({ action }) => action === "CARRY_OVER") + 1);
}

function gravestOf(issue: Issue): Issue["severity"] {
  const had = [issue.severity, ...ownSteps(issue).map(({ severity }) => severity?.from)];
  return SEVERITIES.find((severity) => had.includes(severity))!;
}

async function findingOf(issue: Issue, past: Past): Promise<FindingEntry> {
  const { session, finder, copyOf } = past;
  const { id, fingerprint, category, summary, status, raisedBy, transitions, preExistingAt } = issue;
  const flawed = flawedCode(issue);
  const copy = flawed.note ? undefined : copyOf(flawed.hash);
  const code = await finder.markIn(flawed, copy);
  const outline = copy ? await finder.outlineOf(flawed.path, copy) : [];
  const definition = enclosingDefinition(outline, flawed);
  const older = preExistingAt && await finder.markIn(preExistingAt, copyOf(preExistingAt.hash));
  return {
    claim: claimOf(issue),
    id,
    fingerprint,
    category,
    summary,
    status,
    raisedBy,
    raisedAt: transitions[0].at,
    severity: gravestOf(issue),
    confirmedAt: confirmedAt(issue),
    isUnproven: issue.unproven || undefined,
    wasAccepted: typeof issue.acceptedRisk === "string" || undefined,
    isGuessed: issue.guessed || undefined,
    isHeld: isHeld(issue),
    code: { ...code, twinFiles: await twinFilesOf(code, transitions[0].at, past) },
    question: issue.question,
    scope: definition ? outline.filter((outer) => contains(outer, definition)).map(({ name }) => name) : [],
    preExisting: issue.introduced === false ? { code: older || undefined } : undefined,
    closures: await closuresOf({ ...past, issue, flaw: code, definition }),
    lapsed: lapsedFor(issue, session),
  };
}

/** They were worked out at the start. After an edit, the judge may have had their grounds before it after all. */
function lapsedFor(
  issue: Issue,
  { standing = [], edits, createdAt, openedAt = createdAt }: Session,
): string[] | undefined {
  const since = lastStep(issue, "CARRY_OVER")?.at ?? openedAt;
  const until = confirmedAt(issue) ?? since;
  if ([...edits.values()].flat().some(({ at }) => at > since && at <= until)) return undefined;
  const lapsed = standing.filter((place) => place.fingerprint === issue.fingerprint).flatMap(({ lapsed = [] }) =>
    lapsed
  );
  return lapsed.length > 0 ? lapsed : undefined;
}

async function twinFilesOf(code: CodeMark, at: string, past: Past): Promise<string[] | undefined> {
  const { session, finder, copyOf } = past;
  if (session.triage || code.citation.path === "") return undefined;
  const twins: string[] = [];
  for (const path of session.plan.files.keys()) {
    if (path === code.citation.path) continue;
    const read = (wanted: string) => wanted === path ? copyOf(hashAt(session, path, at)) : undefined;
    if (await finder.find(code, undefined, { read, changedPaths: [path] })) twins.push(path);
  }
  return twins.length > 0 ? twins : undefined;
}

async function closuresOf(about: Flaw): Promise<Closure[]> {
  const { issue } = about;
  const steps = ownSteps(issue);
  const closures: Closure[] = [];
  for (const { at, severity, citation } of steps) {
    const rank = (grade: Issue["severity"]) => SEVERITIES.indexOf(grade);
    if (!severity || rank(severity.to) <= rank(severity.from) || rank(issue.severity) <= rank(severity.from)) continue;
    // If it was graded up again since, it is lowered only so far.
    const to = SEVERITIES[Math.min(rank(severity.to), rank(issue.severity))];
    closures.push({ kind: "lowered", at, severity: { ...severity, to }, grounds: await citedGrounds(about, citation) });
  }
  const minor = issue.minor && issue.transitions.findLast(({ action }) => action === "MINOR");
  if (minor) closures.push({ kind: "minor", at: minor.at, grounds: [] });

  const at = steps.findLast(({ from, to }) => from !== to && to === issue.status)?.at;
  if (isOpen(issue) || !at) return closures;
  const last = await lastClosureOf(about, at);
  return last ? [...closures, last] : closures;
}

/** Undefined for a resolution of nothing but comments and layout. */
async function lastClosureOf(about: Flaw, at: string): Promise<Closure | undefined> {
  const { issue, session } = about;
  const { status, transitions, withdrawn, mergedInto, splitInto = [] } = issue;
  if (status === "MERGED" || status === "SPLIT") {
    const all = [...issuesOf(session), ...session.undone.flatMap(({ issues }) => issues)];
    const heirs = (mergedInto ? [mergedInto] : splitInto).flatMap((id) => all.find((heir) => heir.id === id) ?? []);
    return { kind: "handed-on", at, heirs: heirs.map(claimOf), grounds: [] };
  }
  if (withdrawn) return { kind: "withdrawn", at, grounds: [] };

  if (issue.question) {
    const step = lastStep(issue, status === "RESOLVED" ? "FIX" : "INVALID");
    const fix = status === "RESOLVED" && !step?.citation ? await groundsOfFix(about, at) : undefined;
    const kind = status === "RESOLVED" ? "resolved" : "dismissed";
    return { kind, at, grounds: fix?.grounds ?? await citedGrounds(about, step?.citation) };
  }

  const lastChange = transitions.findLastIndex(({ action }) => action === "FIX" || action === "CODE_CHANGED");
  const isOverFix = Boolean(issue.fix) && lastChange > transitions.findLastIndex(isUpholding);
  const fix = status === "RESOLVED" || isOverFix ? await groundsOfFix(about, at) : undefined;
  if (status === "RESOLVED") return fix && { kind: "resolved", at, ...fix };
  const cited = await citedGrounds(about, lastStep(issue, "INVALID")?.citation);
  return { kind: "dismissed", at, isAfterRewrite: fix?.isAfterRewrite, grounds: [...cited, ...fix?.grounds ?? []] };
}
