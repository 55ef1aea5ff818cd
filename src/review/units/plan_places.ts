import type { Draft } from "../../debate/state/draft.ts";
import type { ContextGaps } from "../../debate/state/session.ts";
import { type FileChange, isToRead, type Place, type PlannedFile, reopened, type Unit } from "../../plan/plan.ts";
import { addUnits, rewriteRange } from "../../plan/units.ts";
import type { Alteration } from "../context/changed_file.ts";
import { chooseContext } from "../context/choose_context.ts";
import type { SessionCode } from "../session_code.ts";
import { textOf, tracked } from "./plan_files.ts";

/** Widens the plan by the context of these changes. Returns what a report must say of the rest. */
export async function planContext(
  draft: Draft,
  code: SessionCode,
  alterations: readonly (Alteration & Pick<FileChange, "codeHunks">)[],
  depth: number,
): Promise<ContextGaps> {
  const ofCode = alterations.map((alteration) => ({ ...alteration, hunks: alteration.codeHunks ?? alteration.hunks }));
  const { places, gaps } = await chooseContext(code, ofCode, depth);
  await planPlaces(draft, code, places, { reopens: (unit) => !isToRead(unit) });
  return gaps;
}

/**
 * Makes these places part of the plan: as `affected`, or in a changed file as more of the change's own context.
 * `reopens` picks the units already there that must be read.
 */
export async function planPlaces(
  draft: Draft,
  code: SessionCode,
  places: readonly (Place & Pick<Unit, "about">)[],
  { reopens, cause }: { reopens(unit: Unit): boolean; cause?: Unit["cause"] },
): Promise<void> {
  const { plan, settings } = code.session;
  const replanned: PlannedFile[] = [];
  for (const [path, inFile] of Map.groupBy(places, ({ path }) => path)) {
    const source = code.source(path);
    if (!source) continue;
    code.keep(path, source);
    const file = plan.files.get(path) ?? tracked(code.session, path, source);
    const reason = file.change && !cause ? "changed" : "affected";
    // Definitions only say where to cut a range that is too long for one unit.
    const isCut = inFile.some(({ startLine, endLine }) => endLine - startLine >= settings.chunking.maxLines);
    const text = isCut
      ? await textOf(code, path, source)
      : { path, lines: code.plainLinesOf(path), definitions: [], leads: [] };
    let { units } = file;
    for (const { startLine, endLine, about } of inFile) {
      const range = { startLine, endLine: Math.min(endLine, file.lines) };
      if (range.startLine > range.endLine) continue;
      const reopen = (unit: Unit): Unit => {
        if (!reopens(unit) || unit.saving === "too-long") return unit;
        return { ...reopened(unit, cause), reason, about, saving: undefined };
      };
      units = addUnits(
        rewriteRange(units, range, reopen),
        { ...text, isContext: () => true },
        { ranges: [range], reason, cause, about },
        settings.chunking,
      );
    }
    if (JSON.stringify(units) !== JSON.stringify(file.units)) replanned.push({ ...file, units });
  }
  draft.replan(replanned);
}

/** Has the session follow a file's changes, whether or not any of it is to be read. */
export function track(draft: Draft, code: SessionCode, path: string): void {
  const source = code.session.plan.files.has(path) ? undefined : code.source(path);
  if (!source) return;
  code.keep(path, source);
  draft.replan([tracked(code.session, path, source)]);
}
