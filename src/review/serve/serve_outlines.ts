// What the screen tier serves in place of code.
import type { Definition, Lead } from "../../base/outline.ts";
import { contains } from "../../base/range.ts";
import { clip, fenced, oneLine } from "../../base/text.ts";
import { byteLength } from "../../base/tokens.ts";
import type { Work } from "../../base/work.ts";
import { DATA_NOTICE } from "../../briefs/code.ts";
import type { CodeIndex } from "../../code/code_index.ts";
import type { Draft } from "../../debate/state/draft.ts";
import { inServingOrder } from "../../plan/order.ts";
import type { PlannedFile } from "../../plan/plan.ts";
import { awaitingOutline } from "../../plan/tiers.ts";
import type { PageRoom } from "./page_room.ts";
import type { ServedFile, Serving } from "./serving.ts";

/** The most that a file's definitions may take, as a share of the file. */
export const OUTLINE_SHARE = 0.06;
const MAX_OUTLINE_BYTES = 2_000;
const MAX_LEADS = 20;
const FILES_PER_PAGE = 400;

export async function serveOutlines(
  draft: Draft,
  index: CodeIndex,
  work: Work,
  { bytes, lines }: PageRoom,
): Promise<Serving> {
  const waiting = inServingOrder(awaitingOutline(draft.session.plan));
  const candidates = waiting.slice(0, FILES_PER_PAGE);
  const paths = candidates.map(({ path }) => path);
  const leads = await index.leads(paths, work);
  const outlines = await index.outlines(paths, work);

  const files: ServedFile[] = [];
  const rows: string[] = [];
  let room = bytes;
  let linesLeft = lines;
  for (const file of candidates) {
    const { path } = file;
    const entry: ServedFile = { path, ranges: [[1, file.lines]], reason: "outline" };
    const text = outlineOf(file, outlines.get(path) ?? [], leads.get(path) ?? []);
    room -= byteLength(text) + byteLength(JSON.stringify(entry)) + 2;
    linesLeft -= text.split("\n").length;
    if ((room < 0 || linesLeft < 0) && rows.length > 0) break;
    files.push(entry);
    rows.push(text);
  }
  const text = `${DATA_NOTICE}\nOutlines (name:line) and leads, not code. A lead is a place to look, not a finding.\n` +
    fenced(rows.join("\n"));
  draft.record({ type: "served", places: [], outlines: files.map(({ path }) => path), bytes: byteLength(text) });
  return { files, text, nextCursor: files.length < waiting.length ? "outlines" : undefined };
}

function outlineOf(file: PlannedFile, definitions: readonly Definition[], leads: readonly Lead[]): string {
  const isOutermost = (inner: Definition) => !definitions.some((outer) => outer !== inner && contains(outer, inner));
  const ranked = definitions.length > 500
    ? definitions
    : [...definitions].sort((a, b) => +isOutermost(b) - +isOutermost(a));
  const names: string[] = [];
  let room = Math.min(MAX_OUTLINE_BYTES, file.bytes * OUTLINE_SHARE);
  for (const { name, startLine } of ranked) {
    const entry = `${clip(name, 60)}:${startLine}`;
    room -= entry.length + 1;
    if (room < 0 && names.length > 0) break;
    names.push(entry);
  }
  const more = (count: number) => count > 0 ? [`+${count} more`] : [];
  return [
    oneLine([file.path, ...names, ...more(definitions.length - names.length)].join(" ")),
    ...[
      ...leads.slice(0, MAX_LEADS).map(({ line, rule }) => `lead, line ${line}: ${rule}`),
      ...more(leads.length - MAX_LEADS),
    ]
      .map((lead) => `  ${lead}`),
  ].join("\n");
}
