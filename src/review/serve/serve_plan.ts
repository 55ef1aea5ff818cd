// Fills a page with the next units of the plan.
import { isFunction } from "../../base/outline.ts";
import { intersection, lineCount, overlaps, shifted } from "../../base/range.ts";
import { Refusal } from "../../base/refusal.ts";
import { oneLine } from "../../base/text.ts";
import { byteLength } from "../../base/tokens.ts";
import { numbered } from "../../briefs/code.ts";
import type { Page, Stretch } from "../../briefs/code_page.ts";
import type { Session } from "../../debate/state/session.ts";
import { filesOfPart } from "../../plan/parts.ts";
import { inOrderOfReader } from "../../plan/order.ts";
import {
  isPending,
  isRemoval,
  isToRead,
  isUnreadBy,
  type PlannedFile,
  showsLeadAt,
  type Unit,
} from "../../plan/plan.ts";
import { fileAt } from "../evidence/check_citations.ts";
import type { SessionCode } from "../session_code.ts";
import type { PlanCursor } from "./cursor.ts";

/** A larger function may not fit a page of its own, once its removed lines and escapes are counted. */
const FUNCTION_SHARE = 0.8;

const MAX_HOLE_LINES = 2;

/** Some units of one file. */
interface Portion {
  file: PlannedFile;
  units: Unit[];
}

/** Returns where the next page starts, if there is one. `fullBytes` is what that page will hold. */
export async function servePlan(
  code: SessionCode,
  page: Page,
  cursor: PlanCursor,
  fullBytes: number,
): Promise<PlanCursor | undefined> {
  const { walk, part, at } = cursor;
  const portions = portionsFrom(code.session, cursor);
  // A cursor that points at served code is a page asked for again, perhaps because its reply was lost.
  const repeats = walk === "all" || (at !== undefined && portions[0]?.units[0].state === "served");
  for (const [done, { file, units }] of portions.entries()) {
    const wanted = repeats ? units : units.filter((unit, at) => isPending(unit) || isSmallHole(units, at));
    const line = await addUnits(code, page, { file, units: wanted }, fullBytes);
    if (line === undefined) continue;
    const rest = [{ file, units: unitsFrom(units, line) }, ...portions.slice(done + 1)];
    for (const portion of rest) {
      const next = portion.units.find((unit) => walk === "all" || isPending(unit));
      if (next) return { walk, part, at: { path: portion.file.path, line: next.startLine } };
    }
    return undefined;
  }
  return undefined;
}

/** The units that are served in this session, from the cursor on. */
function portionsFrom(session: Session, { part, at }: PlanCursor): Portion[] {
  const ordered = filesOfPart(inOrderOfReader(session.plan.files.values(), session.reader), session.parts, part);
  const first = Math.max(0, ordered.findIndex(({ path }) => path === at?.path));
  const forThisReader = (unit: Unit): Unit => isUnreadBy(unit, session.reader) ? unit : { ...unit, state: "served" };
  const portions: Portion[] = [];
  for (const file of ordered.slice(first)) {
    const units = unitsFrom(file.units.filter(isToRead).map(forThisReader), file.path === at?.path ? at.line : 1);
    if (units.length > 0) portions.push({ file, units });
  }
  return portions;
}

/** A line that a search showed would leave a hole in its function, which costs more than the line. */
function isSmallHole(units: readonly Unit[], at: number): boolean {
  const [above, unit, below] = [units[at - 1], units[at], units[at + 1]];
  if (!above || !below || !isPending(above) || !isPending(below)) return false;
  return below.startLine - above.endLine - 1 === lineCount(unit) && lineCount(unit) <= MAX_HOLE_LINES;
}

function unitsFrom(units: readonly Unit[], line: number): Unit[] {
  return units.filter(({ endLine }) => endLine >= line)
    .map((unit) => ({ ...unit, startLine: Math.max(unit.startLine, line) }));
}

/** Returns the first line of the plan that was left for the next page, if the page is now full. */
async function addUnits(
  code: SessionCode,
  page: Page,
  portion: Portion,
  fullBytes: number,
): Promise<number | undefined> {
  const { file, units } = portion;
  const stretches: Stretch[] = [];
  let bytes = 0;
  for (const unit of units) {
    // What lies pages ahead cannot bear on where this one ends.
    if (bytes > 2 * fullBytes) break;
    const stretch = await stretchOf(code, file, unit);
    if (!stretch) return undefined;
    stretches.push(stretch);
    bytes += unit.bytes;
  }
  const offsetOf = ({ base }: Stretch) => base ? file.lines : 0;
  const overflow = page.overflowOf(stretches);
  let end = units[stretches.length]?.startLine;
  if (overflow) {
    const { index, line } = overflow;
    end = line + offsetOf(stretches[index]);
    if (!stretches[index].base) end = await startOfFunction(code, portion, line, fullBytes);
    // Every page but the one beside a brief must hold something.
    const holdsNothing = end === units[0].startLine && page.isEmpty;
    if (holdsNothing) end = line + offsetOf(stretches[index]);
  }
  for (const stretch of stretches) {
    const endLine = Math.min(stretch.endLine, (end ?? Infinity) - 1 - offsetOf(stretch));
    if (endLine >= stretch.startLine) page.add({ ...stretch, endLine });
  }
  return end;
}

/** Where the next page starts so as to keep whole the function at `line`, unless no page could hold that. */
async function startOfFunction(code: SessionCode, portion: Portion, line: number, fullBytes: number): Promise<number> {
  const { file, units } = portion;
  const source = code.session.ended ? undefined : code.source(file.path);
  if (!source) return line;
  const outline = (await code.index.outlines([file.path], code.work)).get(file.path) ?? [];
  for (const definition of outline) {
    if (!isFunction(definition) || line <= definition.startLine || line > definition.endLine) continue;
    const planned = units.filter((unit) => overlaps(unit, definition)).map((unit) => intersection(unit, definition));
    let bytes = 0;
    for (const range of planned) bytes += byteLength(numbered(source.lines, range));
    if (bytes <= fullBytes * FUNCTION_SHARE) return planned[0].startLine;
  }
  return line;
}

async function stretchOf(code: SessionCode, file: PlannedFile, unit: Unit): Promise<Stretch | undefined> {
  const { path, hash, change, notice } = file;
  const { startLine, endLine, reason, about } = unit;
  const before = change?.baseHash && (code.copyOf(change.baseHash) ?? await fileAt(code, { path, base: true }));
  if (before) code.keep(path, before);
  if (before && isRemoval(unit, file)) {
    return shifted({ path, startLine, endLine, reason, about, lines: before.lines, base: true }, -file.lines);
  }
  const place = { path, startLine, endLine, reason, about };
  if (code.session.ended) {
    const copy = code.copyOf(hash);
    return copy && { ...place, lines: copy.lines, diff: code.toldDiff(path, copy) };
  }
  const source = code.source(path);
  if (source?.hash !== hash) {
    throw new Refusal("FILE_CHANGING", {
      problem: `${path} changed while it was being served.`,
      next: "Call elenchus_get_context again once the file has been saved.",
    });
  }
  code.keep(path, source);
  const diff = code.toldDiff(path, source);
  const leads = unit.leads ? (await code.index.leads([path], code.work)).get(path) ?? [] : [];
  const notes = leads.filter(({ line }) => showsLeadAt(file, line))
    .map(({ line, message }) => ({ line, text: oneLine(`Worth a look, line ${line}: ${message}`) }));
  return { ...place, lines: source.lines, diff, notes, notice };
}
