// What stands on a branch, and the decisions that people make on it.
import { resolve } from "node:path";
import { realPathOf } from "../base/disk.ts";
import { pathWithin } from "../base/paths.ts";
import { Refusal } from "../base/refusal.ts";
import { clip, listSome, oneLine } from "../base/text.ts";
import { inForce } from "../debate/standing/decisions.ts";
import { type Recorded, recordsOf } from "../debate/standing/records.ts";
import type { DecisionNote } from "../debate/state/decision.ts";
import { bySeverity, flawedCode, isOpen, type Issue } from "../debate/state/issue.ts";
import { gitBaseOf, issuesOf, type Session } from "../debate/state/session.ts";
import type { GateDecision, GateFinding } from "../debate/views/gate_view.ts";
import { readGitConfig } from "../git/config/config.ts";
import { locateGit } from "../git/config/location.ts";
import {
  appendDecision,
  type FindingDecision,
  gateDecision,
  noteOf,
  type PathDecision,
  readDecisions,
  type StoredDecision,
} from "../review/decisions/decision_log.ts";
import { gitBaseFor } from "../review/scope/find_base.ts";
import { withoutSecretsOf } from "../review/scope/recall_secrets.ts";
import { contentIdsOf } from "../review/scope/repository.ts";
import { CodeFinder } from "../review/standing/code_finder.ts";
import { noReview } from "../review/stored_sessions.ts";
import { branchSessions, type ReviewedFolder } from "./reviewed_folder.ts";
import { isReview } from "./rules/coverage.ts";
import { gateFolder, type GateResult } from "./run_gate.ts";

/** Strict, so that the paths which need a person are named too. */
const SURVEY = { strict: true, isSurvey: true };
/** The reasons that mean that a list of findings may be incomplete. */
const GAPS = ["NO_REVIEW", "NOT_A_REVIEW", "UNREADABLE", "NOT_ENDED", "EDITED", "NOT_REVIEWED", "UNREAD_SOURCE"];

export interface Standing {
  findings: GateFinding[];
  /** Those that hold for these findings, and for the paths of this change. */
  decisions: GateDecision[];
  /** Why the list may be short of something: code that nobody reviewed, or a session that cannot be read. */
  notes: string[];
}

export interface Decided {
  decision: GateDecision;
  /** The branch has changed the finding's code since its review, so the decision does not reach it there. */
  isCodeChanged: boolean;
}

/** What a person names, and where. */
export interface Naming {
  /** An id, a fingerprint or a path. */
  word: string;
  cwd: string;
  baseRef?: string;
}

export async function whatStands(folder: ReviewedFolder, baseRef: string | undefined): Promise<Standing> {
  const result = await survey(folder, await branchSessions(folder), baseRef);
  if (!result) {
    const { message } = await noReview(folder.services, folder.workspace.root);
    return { findings: [], decisions: [], notes: [message] };
  }
  const { findings, decisions, reasons } = result.view;
  return {
    findings,
    decisions,
    notes: reasons.filter(({ code }) => GAPS.includes(code)).map(({ message }) => message),
  };
}

export function gitUserName({ services, workspace }: ReviewedFolder): string | undefined {
  const location = locateGit(workspace.root);
  return location && readGitConfig(location, services.gitEnv).get("user.name");
}

/** Appends the decision to the repository's log. */
export async function decide(folder: ReviewedFolder, naming: Naming, note: DecisionNote): Promise<Decided> {
  const sessions = await branchSessions(folder);
  const surveyed = await survey(folder, sessions, naming.baseRef);
  const decision = await onFinding(folder, namedRecords(naming.word, folder, sessions, surveyed), naming.word, note) ??
    await onPath(folder, naming, note, surveyed);
  if (!decision) throw await nothingNamed(folder, naming.word, surveyed);
  if (note.kind === "reopen") refuseUnlessDecided(decision, readDecisions(folder), surveyed);
  const path = "path" in decision ? decision.path : decision.code.citation.path;
  const masked = { ...decision, reason: await withoutSecretsOf(folder, path, decision.reason) };
  await appendDecision(folder, masked);
  const told = gateDecision(masked);
  const standing = surveyed?.view.findings.filter(({ fingerprint }) => fingerprint === told.fingerprint) ?? [];
  return { decision: told, isCodeChanged: standing.some(({ excuse }) => excuse === "code-changed") };
}

/** The gate's ruling on this branch, against `baseRef` or else as its latest session saw it. */
async function survey(
  folder: ReviewedFolder,
  sessions: readonly Session[],
  baseRef: string | undefined,
): Promise<GateResult | undefined> {
  const latest: Session | undefined = sessions.find(isReview) ?? sessions[0];
  if (baseRef) return await gateFolder(folder, { ...SURVEY, baseRef });
  if (latest && latest.base?.kind !== "git") return await gateFolder(folder, SURVEY, latest);
  const ownRef = gitBaseOf(latest)?.ref ?? "auto";
  return await surveyAgainst(folder, ownRef) ?? await surveyAgainst(folder, "auto") ??
    await surveyAgainst(folder, "HEAD");
}

/** Undefined if the ref is gone, or the folder is in no repository. */
async function surveyAgainst(folder: ReviewedFolder, baseRef: string): Promise<GateResult | undefined> {
  if (!locateGit(folder.workspace.root)) return undefined;
  try {
    await gitBaseFor(folder, baseRef);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
  return await gateFolder(folder, { ...SURVEY, baseRef });
}

/** A fingerprint names a finding wherever it is recorded. An id names one of the latest review, or else one that stands. */
function namedRecords(
  word: string,
  { history }: ReviewedFolder,
  [latest]: readonly Session[],
  surveyed: GateResult | undefined,
): Recorded[] {
  const standing = surveyed?.records ?? [];
  const hasFingerprint = ({ issue }: Recorded) => issue.fingerprint === word.toLowerCase();
  const hasId = ({ issue, undoneAt }: Recorded) => issue.id.toUpperCase() === word.toUpperCase() && !undoneAt;
  const places = [
    standing.filter(hasFingerprint),
    history.sessions.flatMap(recordsOf).filter(hasFingerprint).slice(-1),
    latest ? recordsOf(latest).filter(hasId) : [],
    standing.filter(({ issue }) => issue.id.toUpperCase() === word.toUpperCase()),
  ];
  return places.find((records) => records.length > 0) ?? [];
}

async function onFinding(
  folder: ReviewedFolder,
  records: readonly Recorded[],
  word: string,
  note: DecisionNote,
): Promise<FindingDecision | undefined> {
  if (records.length === 0) {
    // Its sessions may have been deleted since it was decided on.
    const earlier = readDecisions(folder).findLast((decision): decision is FindingDecision =>
      "finding" in decision && decision.finding.fingerprint === word.toLowerCase()
    );
    return earlier && { ...earlier, ...noteOf(note) };
  }
  const fingerprints = [...new Set(records.map(({ issue }) => issue.fingerprint))];
  if (fingerprints.length > 1) {
    throw new Refusal("AMBIGUOUS_FINDING", {
      problem: `Several earlier reviews each have a finding ${oneLine(word)} that stands.`,
      next: `Name it by its fingerprint: ${listSome(fingerprints)}. \`elenchus findings\` lists them.`,
    });
  }
  const [{ issue, session }] = records.toSorted((a, b) => bySeverity(a.issue, b.issue));
  const { fingerprint, category, severity, summary } = issue;
  if (issue.mergedInto || issue.splitInto) refuseIfHandedOn(word, issue);
  const siblings = issuesOf(session).filter((other) =>
    other.fingerprint === fingerprint && other.summary !== summary && isOpen(other)
  );
  const otherClaims = word.toLowerCase() === fingerprint ? undefined : siblings.map((other) => other.summary);
  const cited = isOpen(issue) ? issue.citation : flawedCode(issue);
  const code = await new CodeFinder(folder, []).markOf(cited, session.id);
  return { ...note, finding: { fingerprint, category, severity, summary, otherClaims }, code };
}

function refuseIfHandedOn(word: string, { fingerprint, mergedInto, splitInto }: Issue): void {
  if (word.toLowerCase() === fingerprint) return;
  const heirs = listSome(mergedInto ? [mergedInto] : splitInto ?? []);
  throw new Refusal("FINDING_REPLACED", {
    problem: `${oneLine(word)} was ${mergedInto ? "merged" : "split"} into ${heirs}.`,
    next: `Decide on ${heirs} instead.`,
  });
}

async function onPath(
  folder: ReviewedFolder,
  { word, cwd }: Naming,
  note: DecisionNote,
  surveyed: GateResult | undefined,
): Promise<PathDecision | undefined> {
  const { root } = folder.workspace;
  const against = surveyed?.view.base ? surveyed : await surveyAgainst(folder, "auto");
  const decided = readDecisions(folder).flatMap((decision) => "path" in decision ? decision.path : []);
  const known = [...against?.strictPaths ?? [], ...note.kind === "reopen" ? decided : []];
  // As the shell sees it, or as the gate printed it. A link is meant as itself, so none is followed.
  const spellings = [pathWithin(root, resolve(realPathOf(cwd) ?? cwd, word)), pathWithin(root, resolve(root, word))];
  const path = spellings.find((spelling) => spelling && known.includes(spelling));
  if (!path) return undefined;
  if (note.kind === "dismiss") {
    throw new Refusal("USAGE", {
      problem: `${oneLine(path)} is a path, and only a finding can be dismissed.`,
      next: "Use `elenchus accept` to let it through as it is now.",
    });
  }
  return { ...note, path, contentId: (await contentIdsOf(folder, [path])).get(path) };
}

function refuseUnlessDecided(
  reopening: StoredDecision,
  log: readonly StoredDecision[],
  surveyed: GateResult | undefined,
): void {
  const nameOf = (decision: StoredDecision) => "path" in decision ? decision.path : decision.finding.fingerprint;
  const name = nameOf(reopening);
  const isReliedOn = surveyed?.view.findings.some(({ fingerprint, decision }) => fingerprint === name && decision);
  if (isReliedOn || inForce(log.filter((decision) => nameOf(decision) === name), reopening.at)) return;
  throw new Refusal("NOT_DECIDED", {
    problem: `No decision on ${oneLine(name)} is in force, so there is none to take back.`,
    next: "`elenchus findings` lists the decisions. A risk that .elenchus.json accepts is taken out of that file.",
  });
}

async function nothingNamed(folder: ReviewedFolder, word: string, surveyed: GateResult | undefined): Promise<Refusal> {
  if (folder.history.sessions.length === 0) return await noReview(folder.services, folder.workspace.root);
  const ids = [...new Set(surveyed?.view.findings.map(({ id }) => id))];
  return new Refusal("FINDING_NOT_FOUND", {
    problem: `"${oneLine(clip(word, 200))}" is no finding of this branch's latest review, no fingerprint, ` +
      "and no path that --strict holds up.",
    next: `${ids.length > 0 ? `These stand: ${listSome(ids)}. ` : ""}\`elenchus findings\` lists the findings.`,
  });
}
