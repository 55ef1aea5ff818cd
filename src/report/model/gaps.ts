// What a review left undone or could not see, for a reader who must not take its silence for a clean result.
import { listSome, plural } from "../../base/text.ts";
import type { Blocker } from "../../debate/state/blocker.ts";
import { describeUnreadSource } from "../../debate/progress/verdict.ts";
import type { LeftOut, Session } from "../../debate/state/session.ts";
import type { Triage } from "../../debate/state/triage.ts";
import type { GateReason, GateView } from "../../debate/views/gate_view.ts";
import type { ReportCoverage } from "./coverage.ts";

/** Of a list in a sentence. */
const NAMED = 5;
const NAMED_CHARS = 300;

/** All the items of a sentence that names only some. */
export interface FullList {
  title: string;
  items: string[];
}

export function gapsOf(session: Session, coverage: ReportCoverage, blockers: readonly Blocker[]): string[] {
  const gaps = blockers.map(({ message }) => `Not converged: ${message}`);
  if (session.triage) return [...gaps, ...importGaps(session.triage)];
  if (session.plan.tier === "screen") {
    gaps.push("The code was only screened: outlines were served, not the code itself.");
  }
  if (coverage.unreadSource.length > 0) gaps.push(describeUnreadSource(coverage.unreadSource));
  return [...gaps, ...contextGaps(session), ...fileGaps(coverage)];
}

/** What the gate says beside its ruling. */
export function gateGaps(gate: GateView): string[] {
  const gaps = gate.warnings.map(sentenceOf);
  const named = exemptFiles(gate);
  return named.length > 0 ? [`Changed, and exempt from review: ${listSome(named, NAMED)}.`, ...gaps] : gaps;
}

/** For each sentence about the gaps, or of the gate, that is too short for its files or names. */
export function fullListsOf(session: Session, coverage: ReportCoverage, gate: GateView | undefined): FullList[] {
  const lists = [...gate?.reasons ?? [], ...gate?.warnings ?? []].map(listOf);
  lists.push(
    { title: "Changed, and exempt from review", items: gate ? exemptFiles(gate) : [] },
    { title: "Names with uses that went unread", items: leftOutNames(session, "uses") },
    { title: "Definitions that went unread", items: leftOutNames(session, "definition") },
    { title: "Names that were not sought in every file", items: unsearchedNames(session) },
    { title: "Changed lines with a masked value", items: maskedPlaces(coverage) },
    ...filesByNotice(coverage),
  );
  return lists.filter(isLong);
}

function isLong({ items }: FullList): boolean {
  return items.length > NAMED || (items.length > 1 && items.join(", ").length > NAMED_CHARS);
}

function listOf({ message, paths = [] }: GateReason): FullList {
  return { title: message.split(": ")[0], items: paths };
}

/** A sentence of the gate that ends in a long list gives only its beginning, since the report has that list in full. */
export function sentenceOf(reason: GateReason): string {
  const list = listOf(reason);
  const endsInList = [" more.", `${list.items.at(-1)}.`].some((end) => reason.message.endsWith(end));
  return isLong(list) && endsInList ? `${list.title}: ${listSome(list.items, 1)}.` : reason.message;
}

function exemptFiles({ exempt }: GateView): string[] {
  return exempt.map(({ path, reason }) => `${path} (${reason})`);
}

function leftOutNames({ leftOut = [] }: Session, wanted: LeftOut["what"]): string[] {
  return leftOut.filter(({ what, count }) => what === wanted && count > 0).map(({ name }) => name);
}

function unsearchedNames({ leftOut = [] }: Session): string[] {
  return leftOut.filter(({ isCut }) => isCut).map(({ name }) => name);
}

function maskedPlaces({ files }: ReportCoverage): string[] {
  return files.flatMap(({ path, maskedLines = [] }) => maskedLines.map((line) => `${path}:${line}`));
}

function filesByNotice({ files }: ReportCoverage): FullList[] {
  const alike = Map.groupBy(files.filter(({ notice }) => notice), ({ notice }) => notice!);
  return [...alike].map(([title, noted]) => ({ title, items: noted.map(({ path }) => path) }));
}

function importGaps({ imported }: Triage): string[] {
  const gaps: string[] = [];
  if (imported?.skipped.length) {
    const reasons = imported.skipped.map(({ reason, count }) => `${count} ${reason}`).join(", ");
    gaps.push(`Skipped ${imported.total - imported.accepted} of ${plural(imported.total, "result")}: ${reasons}.`);
  }
  if (imported?.unknownLevels) gaps.push(`Unknown levels, taken as MEDIUM: ${imported.unknownLevels.join(", ")}.`);
  return gaps;
}

/** About the unchanged code that a change affects. */
function contextGaps(session: Session): string[] {
  const { settings, affectedOmitted, foundByName = [] } = session;
  const gaps: string[] = [];
  const [used, defined] = [leftOutNames(session, "uses"), leftOutNames(session, "definition")];
  if (settings.differential?.maxAffectedDepth === 0) {
    gaps.push("Affected code was switched off, so the users of what changed were not reviewed.");
  }
  if (affectedOmitted) {
    const which = used.length > 0 ? `the budget left out uses of ${listSome(used, NAMED)}` : "there were too many";
    gaps.push(`${plural(affectedOmitted, "place")} that the change affects went unread: ${which}.`);
  }
  if (defined.length > 0) {
    gaps.push(`The budget left out the definitions of ${listSome(defined, NAMED)}, which the change uses.`);
  }
  const unsearched = unsearchedNames(session);
  if (unsearched.length > 0) {
    gaps.push(`Not every file that names ${listSome(unsearched, NAMED)} was searched, so there may be more users.`);
  }
  if (foundByName.length > 0) {
    gaps.push(`For ${listSome(foundByName, NAMED)} files, users were found only by name, so some may be missing.`);
  }
  return gaps;
}

/** About the ways in which what was served is not the whole file. */
function fileGaps(coverage: ReportCoverage): string[] {
  const { maskedLines } = coverage;
  const gaps: string[] = [];
  if (maskedLines > 0) {
    const what = `${plural(maskedLines, "changed line")} had a possible secret masked, which no reviewer saw`;
    gaps.push(`${what}: ${listSome(maskedPlaces(coverage), NAMED)}.`);
  }
  for (const { title, items } of filesByNotice(coverage)) gaps.push(`${listSome(items, NAMED)}: ${title}`);
  return gaps;
}
