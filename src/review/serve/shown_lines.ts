// Counts as read the planned lines that a search has shown.
import { mergeRanges, overlaps } from "../../base/range.ts";
import type { ShownRows } from "../../briefs/search_page.ts";
import type { Draft } from "../../debate/state/draft.ts";
import type { Session } from "../../debate/state/session.ts";
import { isPending, NOTE_PLACE, type Place, sitesToRead } from "../../plan/plan.ts";
import type { SessionCode } from "../session_code.ts";

/** A search marks nothing as added and shows nothing removed, so it cannot stand in for a unit with an edit in it. */
export function pendingAmong({ plan, settings }: Session, shown: ShownRows): Place[] {
  // A search does not say which of several readers it is for.
  if (settings.readers) return [];
  const places: Place[] = [];
  for (const [path, rows] of shown) {
    const file = plan.files.get(path);
    // Nor does it give the notice that says how a file was read.
    if (!file || file.notice) continue;
    const edits = file.change ? sitesToRead(file) : [];
    if (file.change?.note) edits.push(NOTE_PLACE);
    const units = file.units.filter((unit) => isPending(unit) && !edits.some((edit) => overlaps(unit, edit)));
    for (const line of rows.keys()) {
      const place = { path, startLine: line, endLine: line };
      if (units.some((unit) => overlaps(unit, place))) places.push(place);
    }
  }
  return places;
}

/** Not a line that was cut, nor one that has been edited since the search read it. */
export function recordShown(draft: Draft, code: SessionCode, shown: ShownRows): void {
  const places: Place[] = [];
  for (const [path, lines] of Map.groupBy(pendingAmong(code.session, shown), ({ path }) => path)) {
    const source = code.source(path);
    if (!source || source.hash !== code.session.plan.files.get(path)!.hash) continue;
    const whole = lines.filter(({ startLine }) => shown.get(path)!.get(startLine) === source.lines[startLine - 1]);
    if (whole.length > 0) code.keep(path, source);
    for (const range of mergeRanges(whole)) places.push({ path, ...range });
  }
  if (places.length > 0) draft.record({ type: "served", places, bytes: 0 });
}
