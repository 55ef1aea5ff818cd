// Fills a page with the next units of the plan.
import { shifted } from "../../base/range.ts";
import { Refusal } from "../../base/refusal.ts";
import { oneLine } from "../../base/text.ts";
import type { Page, Stretch } from "../../briefs/code_page.ts";
import { filesOfPart } from "../../plan/parts.ts";
import { inServingOrder } from "../../plan/order.ts";
import { isPending, isRemoval, isToRead, type PlannedFile, showsLeadAt, type Unit } from "../../plan/plan.ts";
import { fileAt } from "../evidence/check_citations.ts";
import type { Review } from "../review.ts";
import type { PlanCursor } from "./cursor.ts";

/** Returns where the next page starts, if there is one. */
export async function servePlan(review: Review, page: Page, cursor: PlanCursor): Promise<PlanCursor | undefined> {
  const { walk, part, at } = cursor;
  let repeats: boolean | undefined;
  let isFull = false;
  for (const { file, unit } of unitsFrom(review, cursor)) {
    // A cursor that points at served code is a page asked for again, perhaps because its reply was lost.
    repeats ??= walk === "all" || (at !== undefined && unit.state === "served");
    let line = unit.startLine;
    if (!isFull) {
      const stretch = repeats || isPending(unit) ? await stretchOf(review, file, unit) : undefined;
      if (!stretch) continue;
      // A unit is cut only when it would not fit a page of its own.
      const last = page.served.length === 0 || page.holds(stretch) ? page.add(stretch) : stretch.startLine - 1;
      if (last === stretch.endLine) continue;
      line += last + 1 - stretch.startLine;
      isFull = true;
    }
    if (walk === "all" || isPending(unit)) return { walk, part, at: { path: file.path, line } };
  }
  return undefined;
}

/** The units that are served in this session, from the cursor on. */
function* unitsFrom({ session }: Review, { part, at }: PlanCursor): Generator<{ file: PlannedFile; unit: Unit }> {
  const ordered = filesOfPart(inServingOrder(session.plan.files.values()), session.parts, part);
  const first = Math.max(0, ordered.findIndex(({ path }) => path === at?.path));
  for (const file of ordered.slice(first)) {
    const from = file.path === at?.path ? at.line : 1;
    for (const unit of file.units) {
      if (isToRead(unit) && unit.endLine >= from) {
        yield { file, unit: { ...unit, startLine: Math.max(unit.startLine, from) } };
      }
    }
  }
}

async function stretchOf(review: Review, file: PlannedFile, unit: Unit): Promise<Stretch | undefined> {
  const { path, hash, change, notice } = file;
  const { startLine, endLine, reason, about } = unit;
  const before = change?.baseHash && (review.copyOf(change.baseHash) ?? await fileAt(review, { path, base: true }));
  if (before) review.keep(path, before);
  if (before && isRemoval(unit, file)) {
    return shifted({ path, startLine, endLine, reason, about, lines: before.lines, base: true }, -file.lines);
  }
  const place = { path, startLine, endLine, reason, about };
  if (review.session.ended) {
    const copy = review.copyOf(hash);
    return copy && { ...place, lines: copy.lines, diff: review.diffTo(path, copy) };
  }
  const source = review.source(path);
  if (source?.hash !== hash) {
    throw new Refusal("FILE_CHANGING", {
      problem: `${path} changed while it was being served.`,
      next: "Call elenchus_get_context again once the file has been saved.",
    });
  }
  review.keep(path, source);
  const diff = review.diffTo(path, source);
  const leads = unit.leads ? (await review.index.leads([path], review.work)).get(path) ?? [] : [];
  const notes = leads.filter(({ line }) => showsLeadAt(file, line))
    .map(({ line, message }) => ({ line, text: oneLine(`Worth a look, line ${line}: ${message}`) }));
  return { ...place, lines: source.lines, diff, notes, notice };
}
