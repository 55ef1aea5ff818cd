// Gathers what the rules of the gate need, and puts their answers together. It checks the record, not the reviewer.
import { unsettledIn } from "../debate/standing/ledger.ts";
import { isHeld, type Recorded } from "../debate/standing/records.ts";
import { isOpen, type Issue } from "../debate/state/issue.ts";
import { issuesOf, rigourOf, type Session } from "../debate/state/session.ts";
import type { GateDecision, GateReason, GateSession, GateView, Policy } from "../debate/views/gate_view.ts";
import { gateDecision, readDecisions } from "../review/decisions/decision_log.ts";
import { DecisionsNow } from "../review/decisions/decisions_now.ts";
import type { Project } from "../review/open_project.ts";
import { commitOf, type GitBase } from "../review/scope/find_base.ts";
import { projectTermsOf } from "../review/scope/project_terms.ts";
import type { LoadedSessions } from "../review/session_log.ts";
import { ContentEvidence } from "../review/standing/content_evidence.ts";
import { noReview } from "../review/stored_sessions.ts";
import { differsFrom, gitWarnings } from "./git_warnings.ts";
import { dueFiles, dueInTarget } from "./due_files.ts";
import { unaffectedByMerge } from "./merged_since.ts";
import { sessionsOfBranch } from "./reviewed_folder.ts";
import { adviceOn } from "./rules/advice.ts";
import { chooseReview } from "./rules/choose_review.ts";
import {
  driftOf,
  type FilesNow,
  isReview,
  jointCoverage,
  sawThisChange,
  unservedFiles,
  weaknessesOf,
} from "./rules/coverage.ts";
import { policyOf } from "./rules/policy.ts";
import {
  type Candidate,
  gateFinding,
  isFailInForce,
  reasonFor,
  uncheckedReason,
  weighFindings,
} from "./rules/weigh_findings.ts";
import { heldByStrict, unreviewablePaths } from "./strict_paths.ts";

export interface Case {
  /** The content that is judged. */
  project: Project;
  disk: Project;
  history: LoadedSessions;
  head: Session["head"];
  base?: GitBase;
  /** The session that is gated. Without one there is a base, and the content chooses. */
  named?: Session;
  flags: Partial<Policy>;
}

export interface GateResult {
  view: GateView;
  /** The main review. Absent if none has seen this change or this branch. */
  session?: Session;
  /** The record behind each of `view.findings`. */
  records: Recorded[];
  /** Under `--strict`, the paths that it holds up unless a person accepts them. */
  strictPaths: string[];
}

/** The reviews that speak for the content, and what they leave open. */
interface Reviews {
  main?: Session;
  helpers: Session[];
  /** Those whose verdict is about this very content. */
  verdicts: Session[];
  /** Those whose open findings count, confirmed or not. */
  speakers: Set<Session>;
  gaps: GateReason[];
}

export async function judge(theCase: Case): Promise<GateResult> {
  const { project, history, head, base, named } = theCase;
  const gitBase = base ?? (named?.base?.kind === "git" ? named.base : undefined);
  const { exclude, ...settings } = await projectTermsOf(project.services, project.workspace, commitOf(gitBase));
  const policy = policyOf(theCase.flags, settings);
  const found = base
    ? await dueFiles(project, { target: ".", base, exclude })
    : await dueInTarget(project, named!, exclude);
  const due = found.due.map(({ path }) => path);
  const files: FilesNow = {
    ...found,
    mergeBase: base?.commit,
    unaffectedByMerge: base && !named ? await unaffectedByMerge(project, base, found, history.sessions) : new Set(),
  };
  const evidence = new ContentEvidence(project, { head, mergeBase: base?.commit, changedPaths: due });
  const reviews = await reviewsOf(theCase, files, policy, evidence);
  const { main, helpers } = reviews;

  const decisions = new DecisionsNow(readDecisions(project), evidence.finder);
  const accepted = new Set(settings.accepted.map(({ fingerprint }) => fingerprint));
  const own = main && (named || sawThisChange(main, files)) ? main : undefined;
  const candidates = await candidatesOf(history.sessions, own, evidence, decisions);
  const scales = { failOn: policy.failOn, accepted, speakers: reviews.speakers, namedEndedAt: named?.ended?.at };
  const weighed = weighFindings(candidates, scales);
  const blocking = weighed.filter(({ excuse }) => !excuse);
  const isOverruled = (issue: Issue) =>
    accepted.has(issue.fingerprint) || candidates.some((found) => found.issue === issue && found.decision);
  const failed = reviews.verdicts.filter((session) => isFailInForce(session, isOverruled));
  const flaws = [...failed.map((session) => failReason(session, main)), ...blocking.map(reasonFor)];

  const unreviewable = policy.strict && gitBase ? await unreviewablePaths(project, gitBase, found) : new Map();
  const strict = await heldByStrict(project, unreviewable, decisions);
  const unchecked = weighed.filter(({ excuse }) => excuse === "code-changed").map(uncheckedReason);
  const gaps = [...unreadableReasons(history), ...reviews.gaps, ...strict.reasons, ...policy.strict ? unchecked : []];
  const exitCode = exitCodeOf(flaws, gaps);

  const relied: GateDecision[] = [...weighed.flatMap(({ decision }) => decision ?? []), ...strict.accepted];
  const vouching = main ? [main, ...helpers] : [];
  const view: GateView = {
    exitCode,
    reasons: [...flaws, ...gaps],
    findings: weighed.map(gateFinding),
    decisions: [...new Map(relied.map((decision) => [JSON.stringify(decision), decision])).values()],
    exempt: gitBase ? [...found.exempt, ...unservedFiles(vouching, files)] : [],
    sessions: [...new Set([...vouching, ...failed])].map(gateSession),
    warnings: [...policy.strict ? [] : unchecked, ...await gitWarnings(theCase, { gitBase, exclude, files, policy })],
    policy,
    base: base && { ref: base.ref, commit: base.commit },
    due,
  };
  const holderId = (blocking[0]?.session ?? failed[0])?.id;
  const differsFromDisk = differsFrom(theCase.disk, files, vouching);
  view.next = adviceOn({ ...view, policy, session: main, holderId, differsFromDisk });
  return { view, session: main, records: weighed, strictPaths: [...unreviewable.keys()] };
}

function exitCodeOf(flaws: readonly GateReason[], gaps: readonly GateReason[]): GateView["exitCode"] {
  if (flaws.length > 0) return 1;
  return gaps.length > 0 ? 2 : 0;
}

async function reviewsOf(theCase: Case, files: FilesNow, policy: Policy, evidence: ContentEvidence): Promise<Reviews> {
  const { project: { services, workspace }, history, head, base, named } = theCase;
  const newestFirst = history.sessions.filter(isReview).reverse();
  const main = named ??
    chooseReview(newestFirst, await sessionsOfBranch(newestFirst, head, evidence.isOfBranch), files, policy);
  const { gaps, helpers } = base
    ? jointCoverage(main, newestFirst.filter((session) => session !== main), files, policy)
    : { gaps: driftOf(named!, files), helpers: [] };
  gaps.unshift(...main ? weaknessesOf(main, policy) : [await noReviewReason()]);
  if (named) return { main, helpers, gaps, verdicts: [named].filter(isReview), speakers: new Set([named, ...helpers]) };

  // A later look at the same content may be too weak to vouch for it, and still have found it flawed.
  const current = newestFirst.filter((session) => sawThisChange(session, files));
  const latest = [current[0], current.find(({ ended }) => ended)];
  const speakers = new Set([main, ...helpers, ...latest].filter((session) => session !== undefined));
  return { main, helpers, gaps, speakers, verdicts: current.filter((session) => speakers.has(session)) };

  async function noReviewReason(): Promise<GateReason> {
    if (newestFirst.length > 0) return { code: "NO_REVIEW", message: "No review has seen this branch." };
    const { code, message, next } = await noReview(services, workspace.root);
    return { code, message: `${message} ${next}` };
  }
}

/** What the ledger holds against the content, and the open findings of `own`, which no other session settles for it. */
async function candidatesOf(
  sessions: readonly Session[],
  own: Session | undefined,
  evidence: ContentEvidence,
  decisions: DecisionsNow,
): Promise<Candidate[]> {
  const ownIssues = new Set(
    own ? issuesOf(own).filter((issue) => isOpen(issue) && (!issue.source || isHeld(issue))) : [],
  );
  const candidates: Candidate[] = (await unsettledIn(sessions, evidence)).filter(({ issue }) => !ownIssues.has(issue));
  for (const issue of ownIssues) {
    const recorded = { issue, session: own! };
    // After a fix that did not work, the flaw is in the code that the fix wrote.
    const isCurrent = evidence.finder.content.read(issue.citation.path)?.hash === issue.citation.hash;
    const place = isCurrent ? issue.citation : await evidence.placeOf(recorded);
    const isPreExisting = await evidence.isPreExisting(recorded);
    candidates.push({ ...recorded, place, isOwn: true, isHeld: isHeld(issue), isPreExisting });
  }
  for (const candidate of candidates) {
    const decision = candidate.place && await decisions.onFinding(candidate.issue, candidate.place);
    candidate.decision = decision && gateDecision(decision);
  }
  return candidates;
}

function failReason(session: Session, main: Session | undefined): GateReason {
  return { code: "FAILED", message: `The review ${session === main ? "" : `${session.id} `}ended with FAIL.` };
}

function unreadableReasons({ unreadable }: LoadedSessions): GateReason[] {
  return unreadable.map(({ id, refusal }) => (
    { code: "UNREADABLE", message: `${id} cannot be read, and may hold a finding. ${refusal.message}` }
  ));
}

function gateSession(session: Session): GateSession {
  const { id: sessionId, workspace, target, head, ended, plan } = session;
  const commit = ended?.commit ?? head.commit;
  const tier = plan.tier ?? "exhaustive";
  return {
    sessionId,
    workspace,
    target,
    branch: head.branch,
    commit,
    verdict: ended?.verdict,
    mode: rigourOf(session),
    tier,
  };
}
