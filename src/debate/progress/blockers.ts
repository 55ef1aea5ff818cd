import { lineCount } from "../../base/range.ts";
import { listSome, plural } from "../../base/text.ts";
import { filesWith, isPending, isToRead, type Plan, type Unit } from "../../plan/plan.ts";
import { awaitingOutline } from "../../plan/tiers.ts";
import type { Blocker, BlockerCode } from "../state/blocker.ts";
import { CATEGORIES, type Category, hasPendingFix, type Issue, judgeOf, type Role } from "../state/issue.ts";
import { type Evaluation, issuesOf, type Session } from "../state/session.ts";

/** What one role owes on the issues. */
export interface Duties {
  rule: Issue[];
  answer: Issue[];
  verifyFix: Issue[];
}

/** The one source of convergence, `next`, the allowed verdict and the CI gate. */
export function blockers(session: Session): Blocker[] {
  if (session.ended) return session.ended.blockers;
  if (session.legacy) {
    return [{ code: "UNREAD_CODE", message: "Elenchus 1.3 checked no quote and counted no reading." }];
  }
  const always = [...readingBlockers(session.plan), ...issueBlockers(session), ...evaluationBlockers(session)];
  return hasCodeToDebate(session)
    ? [...always, ...coverageBlockers(session), ...roundBlockers(session)]
    : [...always, ...criticBlockers(session, false)];
}

export function isConverged(session: Session): boolean {
  return blockers(session).length === 0;
}

export function dutiesOf(session: Session, role: Role): Duties {
  const issues = session.settings.mode === "single-pass" ? [] : issuesOf(session);
  return {
    rule: issues.filter((issue) => issue.status === "RAISED" && judgeOf(issue) === role),
    answer: issues.filter((issue) => issue.status === "CHALLENGED" && !issue.disputed && issue.raisedBy === role),
    verifyFix: role === "critic" ? issues.filter(hasPendingFix) : [],
  };
}

export function idsOwed(session: Session, role: Role): string[] {
  const { rule, answer, verifyFix } = dutiesOf(session, role);
  return [...new Set([...rule, ...answer, ...verifyFix].map(({ id }) => id))];
}

export function missingCategories(session: Session): Category[] {
  const covered = new Set([...session.issues.values(), ...session.cleanAreas].map(({ category }) => category));
  return CATEGORIES.filter((category) => !covered.has(category));
}

export function latestEvaluation(session: Session, type: Evaluation["type"]): Evaluation | undefined {
  return session.evaluations.findLast((evaluation) => evaluation.type === type);
}

/** False only for an empty diff, or when earlier sessions have read everything. */
function hasCodeToDebate({ plan, base, owesDebate }: Session): boolean {
  const has = (wanted: (unit: Unit) => boolean) => filesWith(plan, wanted).length > 0;
  if (owesDebate || has((unit) => isToRead(unit) || unit.saving === "tier")) return true;
  return !base && !has(({ state }) => state === "cached");
}

/** One reason, or none. */
export function when<Code extends string>(
  condition: boolean,
  code: Code,
  message: string,
): { code: Code; message: string }[] {
  return condition ? [{ code, message }] : [];
}

function readingBlockers(plan: Plan): Blocker[] {
  const pending = (code: BlockerCode, cause: Unit["cause"], what: string) => {
    const wanted = (unit: Unit) => isPending(unit) && unit.cause === cause;
    const files = filesWith(plan, wanted);
    const lines = files.flatMap((file) => file.units.filter(wanted)).reduce((sum, unit) => sum + lineCount(unit), 0);
    return when(lines > 0, code, `${plural(lines, "line")} ${what}: ${listSome(files.map(({ path }) => path), 5)}.`);
  };
  const unread = pending("UNREAD_CODE", undefined, "not served yet");
  const outlines = awaitingOutline(plan).length;
  return [
    ...unread,
    ...when(unread.length === 0 && outlines > 0, "UNREAD_CODE", `${plural(outlines, "outline")} not served yet.`),
    ...pending("STALE_CODE", "stale", "to read again after a change on disk"),
    ...pending("LOW_CONFIDENCE", "confidence", "to read again, because confidence is under the minimum"),
    ...pending("IMPACT_UNREAD", "impact", "not served yet where the code of a CRITICAL or HIGH finding is used"),
  ];
}

function issueBlockers(session: Session): Blocker[] {
  return (["critic", "verifier"] as const).flatMap((role) => {
    const { rule, answer, verifyFix } = dutiesOf(session, role);
    const owed = (code: BlockerCode, issues: Issue[], what: string) =>
      when(issues.length > 0, code, `The ${role} has yet to ${what} ${listSome(issues.map(({ id }) => id), 20)}.`);
    return [
      ...owed("UNRULED_ISSUE", rule, "rule on"),
      ...owed("UNANSWERED_CHALLENGE", answer, "concede or rebut"),
      ...owed("UNVERIFIED_FIX", verifyFix, "check the fix for"),
    ];
  });
}

function evaluationBlockers(session: Session): Blocker[] {
  return (["convergence", "edgeCases"] as const).flatMap((type) => {
    const missing = latestEvaluation(session, type)?.missing ?? [];
    return when(missing.length > 0, "EVALUATION", `The ${type} evaluation found missing: ${listSome(missing, 5)}`);
  });
}

function coverageBlockers(session: Session): Blocker[] {
  const missing = missingCategories(session);
  return [
    ...when(missing.length > 0, "CATEGORY_MISSING", `No issue or cited clean area for ${missing.join(", ")}.`),
    ...when(session.edgeCases.length === 0, "NO_EDGE_CASES", "No cited edge case."),
  ];
}

function roundBlockers(session: Session): Blocker[] {
  const { mode, minRounds, stableRounds, skipCriticForCleanCode } = session.settings;
  const { rounds } = session;
  const quiet = rounds.length - 1 - rounds.findLastIndex((round) => round.issuesRaised.length > 0);
  const raisedAny = quiet < rounds.length;
  const criticNeeded = mode === "standard" || (mode === "fast-track" && (raisedAny || !skipCriticForCleanCode));
  const evaluation = latestEvaluation(session, "convergence");
  const waived = rounds.length > 0 && evaluation?.missing.length === 0 && evaluation.issueCount === session.issues.size;
  return [
    ...when(
      !waived && rounds.length < minRounds,
      "MIN_ROUNDS",
      `The mode needs ${plural(minRounds, "round")}, and has had ${rounds.length}.`,
    ),
    ...when(
      !waived && quiet < stableRounds,
      "UNSTABLE",
      `The mode needs ${plural(stableRounds, "round")} in a row with no new issue, and has had ${quiet}.`,
    ),
    ...criticBlockers(session, criticNeeded),
  ];
}

/** An evaluation speaks for the judge without being a round, so one that softens a finding needs a Critic too. */
function criticBlockers({ rounds, evaluations }: Session, needed: boolean): Blocker[] {
  const due = needed || evaluations.some(({ softened }) => softened);
  return when(due && !rounds.some(({ role }) => role === "critic"), "CRITIC_REQUIRED", "No Critic has spoken.");
}
