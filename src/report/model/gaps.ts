// What a review left undone or could not see, for a reader who must not take its silence for a clean result.
import { listSome, plural } from "../../base/text.ts";
import type { Blocker } from "../../debate/state/blocker.ts";
import { describeUnreadSource } from "../../debate/progress/verdict.ts";
import type { LeftOut, Session } from "../../debate/state/session.ts";
import type { Triage } from "../../debate/state/triage.ts";
import type { GateView } from "../../debate/views/gate_view.ts";
import type { ReportCoverage } from "./coverage.ts";

/** Of a list in a sentence. */
const NAMED = 5;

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
export function gateGaps({ exempt, warnings }: GateView): string[] {
  const gaps = warnings.map(({ message }) => message);
  const named = exempt.map(({ path, reason }) => `${path} (${reason})`);
  return named.length > 0 ? [`Changed, and exempt from review: ${listSome(named, NAMED)}.`, ...gaps] : gaps;
}

function importGaps({ imported }: Triage): string[] {
  if (!imported?.skipped.length) return [];
  const reasons = imported.skipped.map(({ reason, count }) => `${count} ${reason}`).join(", ");
  return [`Skipped ${imported.total - imported.accepted} of ${plural(imported.total, "result")}: ${reasons}.`];
}

/** About the unchanged code that a change affects. */
function contextGaps({ settings, affectedOmitted, leftOut = [], foundByName = [] }: Session): string[] {
  const gaps: string[] = [];
  const namesOf = (wanted: LeftOut["what"]) => leftOut.filter(({ what }) => what === wanted).map(({ name }) => name);
  const [used, defined] = [namesOf("uses"), namesOf("definition")];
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
  if (foundByName.length > 0) {
    gaps.push(`For ${listSome(foundByName, NAMED)} files, users were found only by name, so some may be missing.`);
  }
  return gaps;
}

/** About the ways in which what was served is not the whole file. */
function fileGaps({ files, maskedLines }: ReportCoverage): string[] {
  const gaps: string[] = [];
  if (maskedLines > 0) {
    const places = files.flatMap(({ path, maskedLines = [] }) => maskedLines.map((line) => `${path}:${line}`));
    const what = `${plural(maskedLines, "changed line")} had a possible secret masked, which no reviewer saw`;
    gaps.push(`${what}: ${listSome(places, NAMED)}.`);
  }
  for (const [notice, alike] of Map.groupBy(files, (file) => file.notice)) {
    if (notice) gaps.push(`${listSome(alike.map(({ path }) => path), NAMED)}: ${notice}`);
  }
  return gaps;
}
