// Puts the gate's ruling together. It checks the record, not the reviewer's judgement.
import { distinct } from "../base/collections.ts";
import type { Recorded } from "../debate/standing/records.ts";
import { gitBaseOf, rigourOf, type Session } from "../debate/state/session.ts";
import type { GateReason, GateSession, GateView } from "../debate/views/gate_view.ts";
import { readDecisions } from "../review/decisions/decision_log.ts";
import { DecisionsNow } from "../review/decisions/decisions_now.ts";
import { commitOf } from "../review/scope/find_base.ts";
import { projectTermsOf } from "../review/scope/project_terms.ts";
import { ContentEvidence } from "../review/standing/content_evidence.ts";
import type { GateCase, OpenCase } from "./case.ts";
import { dueFiles, dueInTarget } from "./due_files.ts";
import { findFlaws } from "./find_flaws.ts";
import { differsFrom, gitWarnings } from "./git_warnings.ts";
import { unaffectedByMerge } from "./merged_since.ts";
import { adviceOn } from "./rules/advice.ts";
import { unservedFiles } from "./rules/coverage.ts";
import { policyOf } from "./rules/policy.ts";
import { gateFinding, uncheckedReason } from "./rules/weigh_findings.ts";
import { speakingReviews } from "./speaking_reviews.ts";
import { heldByStrict, unreviewablePaths } from "./strict_paths.ts";

export interface GateResult {
  view: GateView;
  /** The main review. Absent if none has seen this change or this branch. */
  session?: Session;
  /** The record behind each of `view.findings`. */
  records: Recorded[];
  /** Under `--strict`, the paths that it holds up unless a person accepts them. */
  strictPaths: string[];
}

export async function judge(asked: GateCase): Promise<GateResult> {
  const theCase = await openCase(asked);
  const { project, head, base, gitBase, files, policy } = theCase;
  const due = files.due.map(({ path }) => path);
  const evidence = new ContentEvidence(project, { head, mergeBase: base?.commit, changedPaths: due });
  const decisions = new DecisionsNow(readDecisions(project), evidence.finder);
  const reviews = await speakingReviews(theCase, evidence);
  const flaws = await findFlaws(theCase, reviews, evidence, decisions);
  const unreviewable = policy.strict && gitBase ? await unreviewablePaths(project, gitBase, files) : new Map();
  const strict = await heldByStrict(project, unreviewable, decisions);

  const gaps = [...unreadableSessions(theCase), ...reviews.gaps, ...strict.reasons];
  const warnings = theCase.isSurvey ? [] : await gitWarnings(theCase);
  for (const found of flaws.findings) {
    if (found.excuse === "code-changed") (policy.strict ? gaps : warnings).push(uncheckedReason(found));
  }
  const vouching = reviews.main ? [reviews.main, ...reviews.helpers] : [];
  const view: GateView = {
    exitCode: exitCodeOf(flaws.reasons, gaps),
    reasons: [...flaws.reasons, ...gaps],
    findings: flaws.findings.map(gateFinding),
    decisions: distinct([...flaws.findings.flatMap(({ decision }) => decision ?? []), ...strict.accepted]),
    exempt: gitBase ? [...files.exempt, ...unservedFiles(vouching, files)] : [],
    sessions: [...new Set([...vouching, ...flaws.failed])].map(gateSession),
    warnings,
    policy,
    base: base && { ref: base.ref, commit: base.commit },
    due,
  };
  const holder = flaws.findings.find(({ excuse }) => !excuse)?.session ?? flaws.failed[0];
  const differsFromDisk = project !== theCase.disk && differsFrom(theCase.disk, files, vouching);
  view.next = adviceOn({ ...view, policy, session: reviews.main, holderId: holder?.id, differsFromDisk });
  return { view, session: reviews.main, records: flaws.findings, strictPaths: [...unreviewable.keys()] };
}

async function openCase(asked: GateCase): Promise<OpenCase> {
  const { project, history, base, named, flags } = asked;
  const gitBase = base ?? gitBaseOf(named);
  const settings = await projectTermsOf(project.services, project.workspace, commitOf(gitBase));
  const { exclude } = settings;
  const found = base
    ? await dueFiles(project, { target: ".", base, exclude })
    : await dueInTarget(project, named!, exclude);
  const unaffected = base && !named
    ? await unaffectedByMerge(project, base, found, history.sessions)
    : new Set<string>();
  return {
    ...asked,
    gitBase,
    exclude,
    accepted: new Set(settings.accepted.map(({ fingerprint }) => fingerprint)),
    policy: policyOf(flags, settings),
    files: { ...found, mergeBase: base?.commit, unaffectedByMerge: unaffected },
  };
}

function exitCodeOf(flaws: readonly GateReason[], gaps: readonly GateReason[]): GateView["exitCode"] {
  if (flaws.length > 0) return 1;
  return gaps.length > 0 ? 2 : 0;
}

function unreadableSessions({ history }: GateCase): GateReason[] {
  return history.unreadable.map(({ id, refusal }) => (
    { code: "UNREADABLE", message: `${id} cannot be read, and may hold a finding. ${refusal.message}` }
  ));
}

function gateSession(session: Session): GateSession {
  const { id, workspace, target, head, ended, plan } = session;
  return {
    sessionId: id,
    workspace,
    target,
    branch: head.branch,
    commit: ended?.commit ?? head.commit,
    verdict: ended?.verdict,
    mode: rigourOf(session),
    tier: plan.tier ?? "exhaustive",
  };
}
