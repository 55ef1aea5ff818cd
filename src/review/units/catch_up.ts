// Brings a session up to date with the disk: what has changed since it was read is pending again.
import { type LineRange, overlaps, shifted } from "../../base/range.ts";
import type { Skipped } from "../../base/skip.ts";
import { pacer } from "../../base/work.ts";
import type { Draft } from "../../debate/state/draft.ts";
import type { Session } from "../../debate/state/session.ts";
import { aroundSites } from "../../plan/enclosing.ts";
import { type Hunk, removedBy, siteOf } from "../../plan/hunks.ts";
import {
  currentUnits,
  type FileChange,
  GONE,
  hunksToRead,
  isRead,
  isRemoval,
  NOTE_PLACE,
  type PlannedFile,
  reopened,
  WORKSPACE_GONE,
} from "../../plan/plan.ts";
import { addUnits, followEdit, without } from "../../plan/units.ts";
import type { Alteration } from "../context/changed_file.ts";
import type { SessionCode } from "../session_code.ts";
import { partnersInMoves } from "./moved_code.ts";
import { planContext } from "./plan_places.ts";
import { followIssues } from "./follow_findings.ts";
import { hunksSince, planFiles, textOf, wholeOf } from "./plan_files.ts";
import { isSource } from "../../workspace/read_content.ts";
import type { Review } from "../review.ts";
import { filesInScope, type Subject } from "../scope/scope.ts";
import { recallSecrets } from "../scope/recall_secrets.ts";

/** `plan` checks the stamps of the planned files. `target` reads them all, and looks for new files too. */
export type Reach = "nothing" | "plan" | "target";

export async function catchUp(review: Review, reach: Reach): Promise<void> {
  const { session } = review;
  if (session.secretFiles.size > 0 && review.hasWorkspace) await recallSecrets(review);
  if (session.ended) return;
  const listed = session.plan.skipped.filter(({ path }) => path !== WORKSPACE_GONE.path);
  // The record can still be read and ended without its workspace, though never as PASS.
  if (!review.hasWorkspace) return setSkipped(review.draft, [...listed, WORKSPACE_GONE]);
  if (reach === "nothing") return setSkipped(review.draft, listed);

  const edited = await editedFiles(review, reach);
  // A triage is about its results, so a new file is none of its business.
  if (reach === "plan" || session.triage) await refresh(review, edited, listed);
  else {
    const { target, base, project: { exclude }, settings: { alwaysFullPatterns } } = session;
    const { subjects, skipped } = await filesInScope(review, { target, base, exclude, alwaysFullPatterns });
    await refresh(review, outdated(review.session, edited, subjects), skipped);
  }
  await followIssues(review);
}

/** The edited files, and those of which the plan does not say what the scope does now. */
function outdated({ plan }: Session, edited: readonly Subject[], inScope: readonly Subject[]): Subject[] {
  const subjects = new Map(edited.map((subject) => [subject.path, subject]));
  const scoped = new Set(inScope.map(({ path }) => path));
  for (const { path, change } of plan.files.values()) {
    if (change?.note && !scoped.has(path)) subjects.set(path, { path });
  }
  for (const subject of inScope) {
    const file = plan.files.get(subject.path);
    const isCurrent = file && file.change?.from === subject.from && file.change?.note === subject.note;
    if (!isCurrent || subjects.has(subject.path)) subjects.set(subject.path, subject);
  }
  return [...subjects.values()];
}

async function editedFiles(code: SessionCode, reach: Reach): Promise<Subject[]> {
  const { workspace, session } = code;
  const pace = pacer(code.work);
  const edited: Subject[] = [];
  for (const { path, hash, stamp, change } of session.plan.files.values()) {
    await pace();
    if (reach === "plan" && stamp !== "" && workspace.stat(path)?.stamp === stamp) continue;
    const read = workspace.read(path);
    const now = isSource(read) ? read.hash : read ? undefined : GONE;
    if (now !== hash) edited.push({ path, from: change?.from, note: change?.note });
  }
  return edited;
}

function setSkipped(draft: Draft, skipped: Skipped[]): void {
  const { session } = draft;
  const sorted = [...new Map(skipped.map((entry) => [entry.path, entry])).values()]
    .sort((a, b) => a.path < b.path ? -1 : 1);
  if (JSON.stringify(sorted) === JSON.stringify(session.plan.skipped)) return;
  draft.record({ type: "planned", files: [], skipped: sorted });
}

/** Plans these files anew, keeping what was read of them and is still the same. */
export async function refresh(
  review: Review,
  edited: readonly Subject[],
  skipped: readonly Skipped[],
): Promise<void> {
  const { plan, settings, previous } = review.session;
  if (edited.length === 0) return setSkipped(review.draft, [...skipped]);
  const partners = partnersInMoves(plan, edited.map(({ path }) => path));
  const subjects = [
    ...edited,
    ...partners.map(({ path, change }) => ({ path, from: change?.from, note: change?.note })),
  ];
  const earlier = new Map(subjects.map(({ path }) => [path, plan.files.get(path)]));
  // The code index must not outlast an edit, nor the coming of a new file.
  review.services.recentIndex.clear();
  for (const [path, file] of earlier) if (file) review.noteEdit(path, review.source(path)?.hash);

  const fresh = await planFiles(review, subjects);
  const alterations: Alteration[] = [];
  const files: PlannedFile[] = [];
  for (const file of fresh.files) {
    const old = earlier.get(file.path);
    if (!old) review.noteEdit(file.path, file.hash, file.change?.baseHash ?? GONE);
    const source = review.source(file.path);
    const before = old?.lines ? review.copyOf(old.hash) : undefined;
    const hunks = source && hunksSince(before, source);
    files.push(
      old && source && before && file.lines > 0 ? await carryUnits(review, old, file, hunks!) : asStale(file, old),
    );
    alterations.push(
      before || !file.change
        ? { path: file.path, before, hunks: hunks ?? [] }
        : { path: file.path, ...file.change, before: review.copyOf(file.change.baseHash) },
    );
  }
  const kept = new Set(files.map(({ path }) => path));
  const dropped = [...earlier].flatMap(([path, old]) => old && !kept.has(path) ? [old] : []);
  if (files.length + dropped.length > 0) {
    review.draft.record({ type: "planned", files, dropped: dropped.map(({ path }) => path) });
  }
  setSkipped(review.draft, [...skipped.filter(({ path }) => !kept.has(path)), ...fresh.skipped]);

  // A review of everything in its target reads the users anyway.
  const depth = Math.min(1, settings.differential?.maxAffectedDepth ?? (previous ? 1 : 0));
  const removals = dropped.map(({ path, hash }) => ({ path, before: review.copyOf(hash), hunks: [] }));
  if (settings.differential || previous) await planContext(review.draft, review, [...alterations, ...removals], depth);
}

function asStale(file: PlannedFile, old: PlannedFile | undefined): PlannedFile {
  const neverRead = old?.units.every((unit) => unit.state === "pending" && !unit.cause) && old.units.length > 0;
  return neverRead ? file : { ...file, units: file.units.map((unit) => reopened(unit, "stale")) };
}

async function carryUnits(
  code: SessionCode,
  old: PlannedFile,
  file: PlannedFile,
  hunks: readonly Hunk[],
): Promise<PlannedFile> {
  const source = code.source(file.path)!;
  const text = await textOf(code, file.path, source);
  const followed = followEdit(currentUnits(old), hunks, file.lines);
  const { dirty } = followed;
  // Line 1 may have been read before there was this note to go with it.
  const hasNewNote = file.change?.note !== undefined && file.change.note !== old.change?.note;
  const retold = [...hasNewNote ? [NOTE_PLACE] : [], ...noLongerMoved(old, file)];
  const kept = followed.kept.map((unit) =>
    retold.some((site) => overlaps(unit, site)) ? reopened(unit, "stale") : unit
  );
  const { base, settings } = code.session;
  const isWhole = file.units.some(({ reason }) => reason !== "changed");
  const ranges = isWhole ? wholeOf(text.lines) : [...aroundSites(text, dirty), ...currentUnits(file)];
  const reason = base || code.session.previous ? "changed" : file.units[0]?.reason ?? "changed";
  code.keep(file.path, source);
  const units = addUnits(kept, text, { ranges, reason, cause: "stale" }, settings.chunking);
  const removals = file.units.filter((unit) => isRemoval(unit, file)).map((unit) => {
    const read = old.change?.baseHash === file.change?.baseHash &&
      without([shifted(unit, old.lines - file.lines)], old.units.filter(isRead)).length === 0;
    return read ? { ...unit, state: "served" as const } : reopened(unit, "stale");
  });
  return { ...file, units: [...units, ...removals] };
}

/** Where lines were said to have moved, and are now simply gone. */
function noLongerMoved({ change: old }: PlannedFile, { change, lines }: PlannedFile): LineRange[] {
  const origins = (moves: FileChange["movedOut"] = []) => moves.map(({ from }) => from);
  const gone = without(origins(old?.movedOut), origins(change?.movedOut));
  const hunks = change ? hunksToRead(change) : [];
  return hunks.filter((hunk) => gone.some((range) => overlaps(removedBy(hunk), range))).map((hunk) =>
    siteOf(hunk, lines)
  );
}
