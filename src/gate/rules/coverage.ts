// Whether reviews are thorough enough, and whether they cover the code as it is now.
import { isWithin } from "../../base/is_within.ts";
import { listSome } from "../../base/text.ts";
import { describeUnreadSource } from "../../debate/progress/verdict.ts";
import { MODES, rigourOf, type Session } from "../../debate/state/session.ts";
import type { GateReason, Policy } from "../../debate/views/gate_view.ts";
import { GONE, isRead, type PlannedFile, sitesToRead, TIERS, type Unit, unreadSource } from "../../plan/plan.ts";
import { without } from "../../plan/units.ts";

/** A file that needs a review, as one that started now would find it. */
export interface DueFile {
  path: string;
  /** Its name, and its hash, at the git base. */
  from?: string;
  baseHash?: string;
  /** What the change does to it beside its lines. */
  note?: string;
  /** Why no review could read it. */
  unreadable?: string;
}

export interface FilesNow {
  /** `GONE` for a missing file, and undefined for one that cannot be read as source. */
  hashOf(path: string): string | undefined;
  /** With a merge base the files that differ from it, else those of the session's scope. */
  due: readonly DueFile[];
  mergeBase?: string;
  /** The ids of the sessions that compared with an older merge base, and that nothing merged since bears on. */
  unaffectedByMerge: ReadonlySet<string>;
}

/** Whether a session read code in order to judge it. No other kind ever covers a change. */
export function isReview(session: Session): boolean {
  return !session.triage;
}

/** What is wrong with the review itself, whatever has become of the code. */
export function weaknessesOf(session: Session, { minMode, minTier }: Policy): GateReason[] {
  const { ended, plan } = session;
  const tier = plan.tier ?? "exhaustive";
  const reasons: GateReason[] = [];
  if (!isReview(session)) reasons.push({ code: "NOT_A_REVIEW", message: "A triage is no review of the code." });
  if (!ended) reasons.push({ code: "NOT_ENDED", message: "The review has not ended." });
  for (const { message } of ended?.blockers ?? []) {
    reasons.push({ code: "NOT_CONVERGED", message: `Not converged: ${message}` });
  }
  if (MODES.indexOf(rigourOf(session)) < MODES.indexOf(minMode)) {
    reasons.push({ code: "MODE", message: `${describeRigour(session)}, and --min-mode is ${minMode}.` });
  }
  if (TIERS.indexOf(tier) < TIERS.indexOf(minTier)) {
    reasons.push({ code: "TIER", message: `The tier is ${tier}, and --min-tier is ${minTier}.` });
  }
  return reasons;
}

function describeRigour(session: Session): string {
  const mode = rigourOf(session);
  if (mode === session.settings.mode) return `The mode is ${mode}`;
  if (mode === session.inheritedMode) return `It relies on what a ${mode} review read`;
  return `With fewer rounds than ${session.settings.mode} asks for, the mode counts as ${mode}`;
}

/** With no merge base: how the code differs from what this one session reviewed. */
export function driftOf(session: Session, files: FilesNow): GateReason[] {
  const unseen = files.due.filter((due) => !session.plan.files.has(due.path) || hasOtherNote(session, due));
  return [
    ...unreadReasons(unreadSource(session.plan), unseen),
    ...listing("EDITED", "Edited or deleted since the review", editedSince(session, files)),
    ...listing("NOT_REVIEWED", "Added or changed since the review", readablePaths(unseen)),
  ];
}

/** Which of the `candidates`, tried in their order, cover some of the `wanted` files, and what none of them covers. */
export function shareOut(
  wanted: readonly DueFile[],
  candidates: readonly Session[],
  files: FilesNow,
  policy: Policy,
): { covering: Session[]; uncovered: readonly DueFile[] } {
  const covering: Session[] = [];
  let uncovered = wanted;
  for (const session of candidates) {
    if (uncovered.length === 0) break;
    if (weaknessesOf(session, policy).length > 0) continue;
    const left = uncovered.filter((due) => !covers(session, due, files));
    if (left.length === uncovered.length || editedElsewhere(session, files).length > 0) continue;
    covering.push(session);
    uncovered = left;
  }
  return { covering, uncovered };
}

/** For a change against a merge base: what `session` leaves uncovered, and which of the `others` help to cover it. */
export function jointCoverage(
  session: Session | undefined,
  others: readonly Session[],
  files: FilesNow,
  policy: Policy,
): { gaps: GateReason[]; helpers: Session[] } {
  const left = files.due.filter((due) => !session || !covers(session, due, files));
  const { covering: helpers, uncovered } = shareOut(left, others, files, policy);
  const readByHelpers = new Set(left.map(({ path }) => path));
  for (const { path } of uncovered) readByHelpers.delete(path);

  const isEdited = ({ path }: DueFile) => isStale(session?.plan.files.get(path), files);
  const edited = [
    ...uncovered.filter(isEdited).map(({ path }) => path),
    ...session ? editedElsewhere(session, files) : [],
  ];
  const unseen = uncovered.filter((due) => !isEdited(due));
  const unread = session ? unreadSource(session.plan).filter(({ path }) => !readByHelpers.has(path)) : [];
  const gaps = [
    ...unreadReasons(unread, unseen),
    ...listing("EDITED", "Edited or deleted since the review", edited),
    ...listing("NOT_REVIEWED", "Changed, and covered by no review", readablePaths(unseen)),
  ];
  if (session && unseen.length > 0 && !comparesAlike(session, files)) {
    gaps.push({ code: "OTHER_BASE", message: "The review compared the code with another merge base." });
  }
  return { gaps, helpers };
}

/** Whether all that the session reviewed is still as it was, and some of it is part of this change. */
export function sawThisChange(session: Session, files: FilesNow): boolean {
  const isConcerned = files.due.length === 0 || files.due.some(({ path }) => session.plan.files.has(path));
  return isConcerned && comparesAlike(session, files) && editedSince(session, files).length === 0;
}

/** A file that is tracked only because a finding cites it was never the subject of the review. */
export function editedSince({ plan, target }: Session, files: Pick<FilesNow, "hashOf">): string[] {
  return [...plan.files.values()]
    .filter((file) => (file.units.length > 0 || isWithin(file.path, target)) && isStale(file, files))
    .map(({ path }) => path);
}

/** A changed file is judged by itself. An edit to any other that the session read, such as a revert, it cannot answer for. */
export function editedElsewhere(session: Session, files: Pick<FilesNow, "hashOf" | "due">): string[] {
  const due = new Set(files.due.map(({ path }) => path));
  return editedSince(session, files).filter((path) => !due.has(path));
}

export function covers(session: Session, due: DueFile, files: FilesNow): boolean {
  const file = session.plan.files.get(due.path);
  if (!comparesAlike(session, files) || isStale(file, files) || hasOtherNote(session, due)) return false;
  if (!file) return coversDeletion(session, due.path, files);
  const isSameChange = file.change?.baseHash === due.baseHash && file.change?.from === due.from;
  if (hasOtherBase(session, files) && !(file.change && isSameChange)) return false;
  if (!file.units.every(isAccountedFor)) return false;
  return without(sitesToRead(file), file.units).length === 0;
}

export function hasOtherBase({ base }: Session, { mergeBase }: Pick<FilesNow, "mergeBase">): boolean {
  return base?.kind === "git" && base.commit !== mergeBase;
}

function comparesAlike(session: Session, files: FilesNow): boolean {
  return !hasOtherBase(session, files) || files.unaffectedByMerge.has(session.id);
}

function isStale(file: PlannedFile | undefined, files: Pick<FilesNow, "hashOf">): boolean {
  return file !== undefined && file.hash !== files.hashOf(file.path);
}

/** A change of mode or of line ends leaves the hash alone. A review of whole files is never told of one. */
function hasOtherNote({ base, plan, repository }: Session, { path, note }: DueFile): boolean {
  const change = plan.files.get(path)?.change;
  // Nor was a session of 2.0.0, which names no repository. It answers for the files of which it served changed lines.
  if (!repository && change?.hunks.length) return false;
  return base?.kind === "git" && change?.note !== note;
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

function readablePaths(due: readonly DueFile[]): string[] {
  return due.filter(({ unreadable }) => !unreadable).map(({ path }) => path);
}

/** What the session left unread, and what has come since that no session could read. */
function unreadReasons(
  leftUnread: readonly { path: string; reason: string }[],
  unseen: readonly DueFile[],
): GateReason[] {
  const unread = new Map(leftUnread.map((entry) => [entry.path, entry]));
  for (const { path, unreadable } of unseen) if (unreadable) unread.set(path, { path, reason: unreadable });
  return unread.size > 0 ? [{ code: "UNREAD_SOURCE", message: describeUnreadSource([...unread.values()]) }] : [];
}

/** One reason for all the paths, or none if there are none. */
export function listing(code: string, what: string, paths: readonly string[]): GateReason[] {
  return paths.length > 0 ? [{ code, message: `${what}: ${listSome(paths, 10)}.`, paths: [...paths] }] : [];
}

/** The changed files that these sessions cover without having served a line of them. */
export function unservedFiles(sessions: readonly Session[], files: FilesNow): { path: string; reason: string }[] {
  const unserved = files.due.filter((due) => {
    const covering = sessions.filter((session) => covers(session, due, files));
    return covering.length > 0 && !covering.some(({ plan }) => plan.files.get(due.path)?.units.length);
  });
  return unserved.map(({ path, from }) => {
    if (sessions.some(({ plan }) => plan.files.get(path)?.change?.codeHunks)) return { path, reason: "layout" };
    if (from) return { path, reason: "moved" };
    return { path, reason: files.hashOf(path) === GONE ? "deleted" : "empty" };
  });
}
