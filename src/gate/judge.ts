// Puts the gate's ruling on some content together. It checks the record, not the reviewer's judgement.
import { posix } from "node:path";
import { distinct } from "../base/collections.ts";
import { Refusal } from "../base/refusal.ts";
import type { GitBase } from "../debate/state/session.ts";
import type { GateReason, GateSession, GateView, Policy } from "../debate/views/gate_view.ts";
import { type DueFile, sawThisChange } from "../ledger/change.ts";
import type { ReviewEntry, WaiverDecision } from "../ledger/entries.ts";
import { findingKey, pathKey } from "../ledger/index.ts";
import type { Standing } from "../ledger/standing.ts";
import { decisionFinder, gateDecision, readDecisions } from "../review/ledger/decisions.ts";
import { type Judged, judging } from "../review/ledger/judged.ts";
import type { Ledger } from "../review/ledger/open_ledger.ts";
import { standingElsewhere, standingIn } from "../review/ledger/standing_in.ts";
import { ContentSurroundings } from "../review/ledger/surroundings.ts";
import type { Project } from "../review/open_project.ts";
import { policyOf } from "../review/scope/policy.ts";
import {
  checkSettings,
  folderTermsOf,
  policiesAbove,
  type ProjectTerms,
  projectTermsOf,
  rulesIn,
} from "../review/scope/project_terms.ts";
import { SETTINGS_FILE } from "../workspace/settings.ts";
import { type DueFiles, dueFiles } from "./due_files.ts";
import { heldPaths, unlessAccepted } from "./held_paths.ts";
import { noReview } from "./reviewed_folder.ts";
import { reviewOfTarget, type Reviews, reviewsOfChange, unservedFiles } from "./rules/coverage.ts";
import { waiversOn } from "./waivers.ts";
import {
  type Candidate,
  failedReviews,
  gateFinding,
  isFailInForce,
  reasonFor,
  type Scales,
  uncheckedReason,
  type Weighed,
  weighFindings,
  withOpenFindingsOf,
} from "./rules/weigh_findings.ts";
import { missingCriteria, openQuestions } from "./rules/questions.ts";

/** What the gate is asked to rule on. */
export interface GateCase {
  /** The content that is judged. */
  project: Project;
  ledger: Ledger;
  /** That of `--base`, or else that of the named review. */
  base?: GitBase;
  /** The review that is gated. Without one there is a base, and the content chooses. */
  named?: ReviewEntry;
  /** Only the named review's own target is judged, and by that review alone. */
  isOwnTarget?: boolean;
  /** What the named review's settings excluded. An exclusion that came later does not hide a file that came with it. */
  excludedThen?: readonly string[];
  flags: Partial<Policy> & { criteria?: readonly string[] };
  /** How many reviews' findings in the rest of the code are listed. */
  listed?: number;
}

export interface GateResult {
  /** With neither warnings nor `next`, which depend on the disk and on git. */
  view: GateView;
  /** The main review. Absent if none has seen this change. */
  review?: ReviewEntry;
  /** What is behind each of `view.findings`. */
  standings: Weighed[];
  /** The paths that close the gate unless a person accepts them. */
  heldPaths: string[];
  uncovered: DueFile[];
  /** How many reviews have open findings that were not looked for, since the change cannot bear on them. */
  unlisted: number;
}

export async function judge(asked: GateCase): Promise<GateResult> {
  const { project, ledger, base, named, flags, isOwnTarget } = asked;
  const target = isOwnTarget ? named!.target : ".";
  const terms = await projectTermsOf(project, base);
  const files = await filesOf(asked, target, terms);
  const unserved = [...files.unreadable, ...files.exempt.filter(({ reason }) => base && reason !== "excluded")];
  const paths = [...files.due.flatMap(({ path, from }) => [path, from ?? path]), ...unserved.map(({ path }) => path)];
  const folders = await folderTermsOf(project, base, paths);

  return await judging(project, ledger, { target, base: base?.commit, files: files.due, named }, async (judged) => {
    const { change, readings } = judged;
    const policyAt = (path: string) => policyOf([flags, terms], policiesAbove(folders, path, judged.dueAt(path)?.from));
    const around = new ContentSurroundings(
      judged,
      terms.exclude,
      (path) => ({ rigour: policyAt(path), rules: rulesIn(folders, path) }),
    );
    const standings = await standingIn(judged);
    const elsewhere = await standingElsewhere(judged, standings, asked.listed ?? 0);
    const all = [...named ? withOpenFindingsOf(named, standings) : standings, ...elsewhere.standings];
    const decided = await readDecisions(project, ledger.record, keysToDecisions(files, all));

    const readers = change.files.reduce((most, { path }) => Math.max(most, policyAt(path).readers ?? 1), 1);
    const reviewsOf = async (waivers: readonly WaiverDecision[]) => {
      const isLeft = ({ path }: { path: string }) => !waivers.some(({ files }) => Object.hasOwn(files, path));
      const reviews = isOwnTarget
        ? reviewOfTarget(named!, change, around)
        : await reviewsOfChange({ ...change, files: change.files.filter(isLeft) }, readings, around, named);
      const held = heldPaths(judged, files, reviews.unread, (path) => policyAt(path).strict).filter(isLeft);
      const unaccepted = await unlessAccepted(judged, held, decided);
      const isAsked = !named && (waivers.length === 0 || reviews.main);
      const unanswered = isAsked ? await openQuestions(judged, reviews, readers) : [];
      // A change that needs no reading needs no session.
      if (reviews.main && flags.criteria?.length) {
        unanswered.push(
          ...await missingCriteria(judged, named ? [named] : readings, reviews.main, flags.criteria, readers),
        );
      }
      return {
        reviews,
        held,
        accepted: unaccepted.accepted,
        unreviewed: [...reviews.gaps, ...unanswered, ...unaccepted.reasons],
      };
    };
    const unwaived = await reviewsOf([]);
    const needsWaiver = base && !isOwnTarget && unwaived.unreviewed.length > 0;
    const waivers = needsWaiver ? await waiversOn(project, files, decided) : [];
    const { reviews, held, accepted, unreviewed } = waivers.length > 0 ? await reviewsOf(waivers) : unwaived;

    const decisionOn = decisionFinder(decided, judged.finder);
    const candidates: Candidate[] = [];
    for (const standing of all.filter(({ state }) => state !== "closed")) {
      const decision = await decisionOn({ ...standing.finding, severity: standing.severity }, standing.place);
      candidates.push({ ...standing, decision: decision && gateDecision(decision) });
    }
    // A later look at the same content may be too weak to vouch for it, and still have found it flawed.
    const current = named ? [] : readings.filter((reading) => sawThisChange(reading, change));
    const covering = [...reviews.covering.values()].flat();
    const scales: Scales = {
      failOnAt: (path) => policyAt(path).failOn,
      accepted: terms.accepted,
      speakers: new Set([named, ...covering, current[0], current.find(({ ending }) => ending)]),
      own: named ?? current.find((reading) => reading === reviews.main),
      namedEndedAt: named?.ending && named.at,
    };
    const findings = weighFindings(candidates, scales);
    const verdicts = named
      ? [named].filter(({ ending, isTriage }) => ending?.verdict === "FAIL" && !isTriage)
      : failedReviews(current, change);
    const failed = verdicts.filter((review) => isFailInForce(review, candidates, scales));

    const flaws = [
      ...failed.map((review) => failReason(review, review === reviews.main)),
      ...findings.filter(({ excuse }) => !excuse).map((found) => reasonFor(found, terms.accepted)),
    ];
    const gaps = [
      // A review of the waived files alone has still seen this branch.
      ...gapsInRecord(asked, { ...reviews, main: reviews.main ?? unwaived.reviews.main }),
      ...unreviewed,
      ...findings.filter(({ excuse }) => excuse === "code-changed").map(uncheckedReason),
      ...base ? badSettingsIn(judged) : [],
    ];
    const speaking = new Set([reviews.main, ...covering, ...failed]);
    const view: GateView = {
      exitCode: exitCodeOf(flaws, gaps),
      reasons: [...flaws, ...gaps],
      findings: findings.map(gateFinding),
      decisions: distinct([
        ...findings.flatMap(({ decision }) => decision ?? []),
        ...accepted,
        ...waivers.map(gateDecision),
      ]),
      exempt: base ? [...files.exempt, ...unservedFiles(reviews)] : [],
      sessions: [...speaking].flatMap((review) => review ? gateSession(review, ledger) : []),
      warnings: [],
      policy: policyOf([flags, terms]),
      base: base && !isOwnTarget ? { ref: base.ref, commit: base.commit } : undefined,
      due: [...files.due, ...files.unreadable].map(({ path }) => path),
    };
    const { main: review, uncovered } = reviews;
    return {
      view,
      review,
      standings: findings,
      heldPaths: held.map(({ path }) => path),
      uncovered,
      unlisted: elsewhere.unseen,
    };
  });
}

async function filesOf(asked: GateCase, target: string, { exclude }: ProjectTerms): Promise<DueFiles> {
  const { project, base, named, isOwnTarget, excludedThen = exclude } = asked;
  // A triage is about its results, and answers for no other file.
  if (isOwnTarget && named!.isTriage) return { due: [], unreadable: [], exempt: [] };
  return await dueFiles(project, { target, base, exclude: exclude.filter((glob) => excludedThen.includes(glob)) });
}

function keysToDecisions({ due, unreadable, exempt }: DueFiles, standings: readonly Standing[]): number[] {
  const paths = [...due, ...unreadable, ...exempt, ...standings.map(({ place }) => place)].map(({ path }) => path);
  return [...paths.map(pathKey), ...standings.map(({ finding }) => findingKey(finding.fingerprint))];
}

function failReason({ id }: ReviewEntry, isMain: boolean): GateReason {
  return { code: "FAILED", message: `The review ${isMain ? "" : `${id} `}ended with FAIL.` };
}

function exitCodeOf(flaws: readonly GateReason[], gaps: readonly GateReason[]): GateView["exitCode"] {
  if (flaws.length > 0) return 1;
  return gaps.length > 0 ? 2 : 0;
}

function gapsInRecord({ project, ledger }: GateCase, { main, uncovered }: Reviews): GateReason[] {
  const gaps = ledger.unreadable.map(({ id, refusal }) => (
    { code: "UNREADABLE", message: `${id} cannot be read, and may hold a finding. ${refusal.message}` }
  ));
  if (main || uncovered.length === 0) return gaps;
  if (ledger.rows.length > 0) return [...gaps, { code: "NO_REVIEW", message: "No review has seen this branch." }];
  const { code, message, next } = noReview({ ...project, ledger });
  return [...gaps, { code, message: `${message} ${next}` }];
}

/** Once merged, such a file would hold up everybody's changes. */
function badSettingsIn({ project, change }: Judged): GateReason[] {
  const reasons: GateReason[] = [];
  for (const { path } of change.files.filter(({ path }) => posix.basename(path) === SETTINGS_FILE)) {
    try {
      checkSettings(project.workspace, path);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reasons.push({ code: error.code, message: error.message, paths: [path] });
    }
  }
  return reasons;
}

function gateSession(review: ReviewEntry, ledger: Ledger): GateSession {
  const { id, target, commit, ending, mode, tier, readers } = review;
  const { origin, branch, shared } = ledger.rowOf(id)!;
  return {
    sessionId: id,
    workspace: origin.workspace,
    signedBy: shared?.signer.name,
    target,
    branch,
    commit,
    verdict: ending?.verdict,
    mode,
    tier,
    readers,
  };
}
