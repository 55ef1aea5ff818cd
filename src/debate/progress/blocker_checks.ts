// The checks that are too long for their rows in `blocker_table.ts`. Each returns a sentence for each thing lacking.
import { isProsePath } from "../../base/file_kinds.ts";
import { lineCount } from "../../base/range.ts";
import { clip, listSome, oneLine, plural } from "../../base/text.ts";
import { filesWith, isPending, isToRead, type PlannedFile, type Unit } from "../../plan/plan.ts";
import { awaitingOutline } from "../../plan/tiers.ts";
import { isBlind, readersDue, readersOf, seenBy } from "../state/readers.ts";
import type { LostFinding } from "../state/debate.ts";
import { isLaterPush, latestEvaluation, quietRounds, type Session } from "../state/session.ts";
import { dutiesOf, type IssueDuty, unanswered, undebatedFiles } from "./duties.ts";

/** False only for an empty diff, or when earlier sessions have read everything. */
export function hasCodeToDebate({ plan, base, owesDebate }: Session): boolean {
  const has = (wanted: (unit: Unit) => boolean) => filesWith(plan, wanted).length > 0;
  if (owesDebate || has((unit) => isToRead(unit) || unit.saving === "tier")) return true;
  return !base && !has(({ state }) => state === "cached");
}

/** The readers that have yet to read the code and speak, or to give their own answer to a question. */
export function readersMissing(session: Session): number[] {
  const missing = new Set(hasCodeToDebate(session) ? readersDue(session) : []);
  for (let reader = 1; isBlind(session) && reader <= readersOf(session); reader++) {
    const view = reader === session.reader ? session : seenBy(session.whole ?? session, reader);
    if (unanswered(view).length > 0) missing.add(reader);
  }
  return [...missing].sort();
}

/** A later push has had them once. A change to prose alone has no security, performance or edge case to speak of. */
export function owesCoverage(session: Session): boolean {
  // Of several readers only the first gives them, and the others cannot see that it has.
  if (isLaterPush(session) || (isBlind(session) && (session.reader ?? 1) > 1)) return false;
  const { plan, base, owesDebate } = session;
  const files = filesWith(plan, (unit) => owesDebate || isToRead(unit) || unit.saving === "tier");
  const isProse = ({ path, change }: PlannedFile) => isProsePath(path) && isProsePath(change?.from ?? path);
  return !base || files.length === 0 || !files.every(isProse);
}

export function pendingLines({ plan }: Session, causes: Unit["cause"][], what: string): string[] {
  const wanted = (unit: Unit) => isPending(unit) && causes.includes(unit.cause);
  const files = filesWith(plan, wanted);
  if (files.length === 0) return [];
  const lines = files.flatMap((file) => file.units.filter(wanted)).reduce((sum, unit) => sum + lineCount(unit), 0);
  return [`${plural(lines, "line")} ${what}: ${listSome(files.map(({ path }) => path), 5)}.`];
}

export function unreadCode(session: Session): string[] {
  const unread = pendingLines(session, [undefined, "impact"], "not served yet");
  if (unread.length > 0) return unread;
  const outlines = awaitingOutline(session.plan).length;
  return outlines > 0 ? [`${plural(outlines, "outline")} not served yet.`] : [];
}

export function undebatedCode(session: Session): string[] {
  // Before the first round MIN_ROUNDS says the same, and for several readers READER_MISSING does.
  if (session.rounds.length === 0 || readersDue(session).length > 0) return [];
  const paths = undebatedFiles(session).map(({ path }) => path);
  return paths.length > 0 ? [`No round has followed the serving of ${listSome(paths, 5)}.`] : [];
}

export function owedOnIssues(session: Session, duty: IssueDuty, what: string): string[] {
  const messages: string[] = [];
  for (const role of ["critic", "verifier"] as const) {
    const ids = dutiesOf(session, role)[duty].map(({ id }) => id);
    if (ids.length > 0) messages.push(`The ${role} has yet to ${what} ${listSome(ids, 20)}.`);
  }
  return messages;
}

export function describeLost(lost: readonly LostFinding[]): string {
  const nameOf = ({ severity, id, location }: LostFinding) =>
    oneLine(clip(`${severity ?? "finding"} ${id}${location ? ` at ${location}` : ""}`, 160));
  return listSome(lost.map(nameOf), 5);
}

export function evaluationGaps(session: Session): string[] {
  const messages: string[] = [];
  for (const type of ["convergence", "edgeCases"] as const) {
    const missing = latestEvaluation(session, type)?.missing ?? [];
    if (missing.length > 0) messages.push(`The ${type} evaluation found missing: ${listSome(missing, 5)}`);
  }
  return messages;
}

export function missingRounds(session: Session): string[] {
  const { settings: { minRounds }, rounds } = session;
  if (rounds.length >= minRounds || areRoundsWaived(session)) return [];
  return [`The mode needs ${plural(minRounds, "round")}, and has had ${rounds.length}.`];
}

export function unstableRounds(session: Session): string[] {
  const { stableRounds } = session.settings;
  const quiet = quietRounds(session);
  if (quiet >= stableRounds || areRoundsWaived(session)) return [];
  return [`The mode needs ${plural(stableRounds, "round")} in a row with no new issue, and has had ${quiet}.`];
}

/** A convergence evaluation that found no gap stands in for further rounds, until the next finding. */
function areRoundsWaived(session: Session): boolean {
  const evaluation = latestEvaluation(session, "convergence");
  return session.rounds.length > 0 && evaluation?.missing.length === 0 && evaluation.issueCount === session.issues.size;
}

export function missingCritic(session: Session): string[] {
  const hasSpoken = session.rounds.some(({ role }) => role === "critic");
  return !hasSpoken && needsCritic(session) ? ["No Critic has spoken."] : [];
}

function needsCritic(session: Session): boolean {
  const { settings: { mode, skipCriticForCleanCode }, rounds, evaluations } = session;
  // An evaluation speaks for the judge without being a round.
  if (evaluations.some(({ softened }) => softened)) return true;
  if (mode === "single-pass" || !hasCodeToDebate(session)) return false;
  return mode === "standard" || !skipCriticForCleanCode || rounds.some((round) => round.issuesRaised.length > 0);
}
