// Whether reviews are thorough enough, and whether they cover the code as it is now.
import { lineCount } from "../../base/range.ts";
import { listSome } from "../../base/text.ts";
import { siteOf } from "../../plan/hunks.ts";
import { GONE, isRead, type PlannedFile, type Tier, TIERS, type Unit, unreadSource } from "../../plan/plan.ts";
import { isWithin } from "../../base/paths.ts";
import { without } from "../../plan/units.ts";
import { describeUnreadSource } from "../../debate/progress/verdict.ts";
import { type Mode, MODES, rigourOf, type Session } from "../../debate/state/session.ts";

export interface GateReason {
  code: string;
  message: string;
}

export interface Minimums {
  minMode: Mode;
  minTier: Tier;
}

export interface FilesNow {
  /** `GONE` for a missing file, and undefined for one that cannot be read as source. */
  hashOf(path: string): string | undefined;
  /** The files that need a review: with a merge base those that differ from it, else those of the session's scope. */
  due: readonly string[];
  mergeBase?: string;
}

/** One reason, or none. */
function when(condition: boolean, code: string, message: string): GateReason[] {
  return condition ? [{ code, message }] : [];
}

function about(paths: readonly string[], code: string, what: string): GateReason[] {
  return when(paths.length > 0, code, `${what}: ${listSome(paths, 10)}.`);
}

/** What is wrong with the review itself, whatever has become of the code. */
export function shortfallsOf(session: Session, minimums: Minimums): GateReason[] {
  const unread = unreadSource(session.plan);
  return [
    ...weaknessesOf(session, minimums),
    ...when(unread.length > 0, "UNREAD_SOURCE", describeUnreadSource(unread)),
  ];
}

function weaknessesOf(session: Session, { minMode, minTier }: Minimums): GateReason[] {
  const { ended, settings, inheritedMode, plan } = session;
  const mode = rigourOf(session);
  const tier = plan.tier ?? "exhaustive";
  const modeIs = mode === settings.mode
    ? `The mode is ${mode}`
    : mode === inheritedMode
    ? `It relies on what a ${mode} review read`
    : `With fewer rounds than ${settings.mode} asks for, the mode counts as ${mode}`;
  return [
    ...when(!ended, "NOT_ENDED", "The review has not ended."),
    ...(ended?.blockers ?? []).map(({ message }) => ({ code: "NOT_CONVERGED", message: `Not converged: ${message}` })),
    ...when(MODES.indexOf(mode) < MODES.indexOf(minMode), "MODE", `${modeIs}, and --min-mode is ${minMode}.`),
    ...when(TIERS.indexOf(tier) < TIERS.indexOf(minTier), "TIER", `The tier is ${tier}, and --min-tier is ${minTier}.`),
  ];
}

/** How the code differs from what this one session reviewed. */
export function driftOf(session: Session, files: FilesNow): GateReason[] {
  const unseen = files.due.filter((path) => !session.plan.files.has(path));
  return [
    ...about(editedSince(session, files), "EDITED", "Edited or deleted since the review"),
    ...about(unseen, "NOT_REVIEWED", "Added or changed since the review"),
  ];
}

/** For a change against a merge base: what is left uncovered, and which of the `others` help to cover it. */
export function jointCoverage(
  session: Session,
  others: readonly Session[],
  files: FilesNow,
  minimums: Minimums,
): { gaps: GateReason[]; helpers: Session[] } {
  const due = new Set(files.due);
  // A changed file is judged by itself below. An edit to any other, such as a revert, no session can answer for.
  const editedElsewhere = (one: Session) => editedSince(one, files).filter((path) => !due.has(path));
  let uncovered = files.due.filter((path) => !covers(session, path, files));
  const helpers: Session[] = [];
  for (const other of others) {
    if (uncovered.length === 0) break;
    if (weaknessesOf(other, minimums).length > 0 || !uncovered.some((path) => covers(other, path, files))) continue;
    if (editedElsewhere(other).length > 0) continue;
    helpers.push(other);
    uncovered = uncovered.filter((path) => !covers(other, path, files));
  }
  const isEdited = (path: string) => isStale(session.plan.files.get(path), files);
  const unseen = uncovered.filter((path) => !isEdited(path));
  const gaps = [
    ...about(
      [...uncovered.filter(isEdited), ...editedElsewhere(session)],
      "EDITED",
      "Edited or deleted since the review",
    ),
    ...about(unseen, "NOT_REVIEWED", "Changed, and covered by no review"),
    ...when(
      unseen.length > 0 && hasOtherBase(session, files),
      "OTHER_BASE",
      "The review compared the code with another merge base.",
    ),
  ];
  return { gaps, helpers };
}

function isStale(file: PlannedFile | undefined, files: FilesNow): boolean {
  return file !== undefined && file.hash !== files.hashOf(file.path);
}

/** A file that is tracked only because a finding cites it was never the subject of the review. */
function editedSince({ plan, target }: Session, files: FilesNow): string[] {
  return [...plan.files.values()]
    .filter((file) => (file.units.length > 0 || isWithin(file.path, target)) && isStale(file, files))
    .map(({ path }) => path);
}

function hasOtherBase({ base }: Session, { mergeBase }: FilesNow): boolean {
  return base?.kind === "git" && base.commit !== mergeBase;
}

function covers(session: Session, path: string, files: FilesNow): boolean {
  const file = session.plan.files.get(path);
  if (hasOtherBase(session, files) || isStale(file, files)) return false;
  if (!file) return coversDeletion(session, path, files);
  if (!file.units.every(isAccountedFor)) return false;
  const needed = file.change?.hunks.map((hunk) => siteOf(hunk, file.lines)) ?? [{ startLine: 1, endLine: file.lines }];
  return without(needed.filter((range) => lineCount(range) > 0), file.units).length === 0;
}

/** A review of a whole folder has no entry for a file that was gone by then, yet it read all that is left. */
function coversDeletion(session: Session, path: string, files: FilesNow): boolean {
  return session.base?.kind !== "git" && files.hashOf(path) === GONE && isWithin(path, session.target) &&
    editedSince(session, files).length === 0;
}

/** What a tier leaves out is answered for by --min-tier. */
function isAccountedFor(unit: Unit): boolean {
  return isRead(unit) || (unit.state === "skipped" && (unit.saving === "baseline" || unit.saving === "tier"));
}
