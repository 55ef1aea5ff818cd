// Chooses what a page serves, and records it as read.
import { type LineRange, shifted } from "../../base/range.ts";
import { Refusal } from "../../base/refusal.ts";
import { clip, oneLine } from "../../base/text.ts";
import { byteLength } from "../../base/tokens.ts";
import { DATA_NOTICE } from "../../briefs/code.ts";
import { parseLocation } from "../../debate/state/location.ts";
import { inServingOrder, isPending, isRemoval, isToRead, type PlannedFile, type Unit } from "../../plan/plan.ts";
import { fileAt } from "../evidence/check_citations.ts";
import { Page, type Served, type Stretch } from "../../briefs/code_page.ts";
import type { Review } from "../review.ts";

export interface Serving {
  files: Served[];
  text?: string;
  nextCursor?: string;
}

/** `pending` walks what is unread, `all` the whole plan, and `file` one file. */
interface Cursor extends LineRange {
  walk: "pending" | "all" | "file";
  path: string;
}

const LAST_LINE = Number.MAX_SAFE_INTEGER;
const DIFF_NOTICE = "+ marks a line that the change added. - marks one it removed: cite that as base:path:line.";

function formatCursor({ walk, startLine, endLine, path }: Cursor): string {
  return `${walk}:${startLine}${walk === "file" ? `-${endLine}` : ""}:${path}`;
}

function parseCursor(text: string): Cursor {
  const [, walk, start, end, path] = /^(pending|all|file):([1-9]\d{0,8})(?:-(\d{1,9}))?:(.+)$/s.exec(text) ?? [];
  if (walk) return { walk: walk as Cursor["walk"], startLine: Number(start), endLine: Number(end ?? LAST_LINE), path };
  throw new Refusal("BAD_CURSOR", {
    problem: `"${oneLine(clip(text, 80))}" is not a cursor.`,
    next: "Call elenchus_get_context with the nextCursor of an earlier page, with cursor start, or with no cursor.",
  });
}

function parseLines(text: string | undefined): LineRange {
  if (text === undefined) return { startLine: 1, endLine: LAST_LINE };
  const numbers = text.match(/\d+/g)?.map(Number) ?? [];
  const [startLine, endLine = /-\s*$/.test(text) ? LAST_LINE : startLine] = numbers;
  if (numbers.length <= 2 && endLine >= Math.max(1, startLine)) return { startLine: Math.max(1, startLine), endLine };
  throw new Refusal("BAD_LINES", {
    problem: `"${oneLine(clip(text, 80))}" is not a line or a range of lines.`,
    next: 'Call elenchus_get_context with lines like "40-80".',
  });
}

/** A file may come with its lines, as a location does. */
function wantedIn({ workspace }: Review, file: string, lines: string | undefined): LineRange & { path: string } {
  const location = lines === undefined && !workspace.stat(file) ? parseLocation(file) : undefined;
  if (!location) return { path: file, ...parseLines(lines) };
  return { ...location, path: location.base ? `base:${location.path}` : location.path };
}

export async function serveCode(
  review: Review,
  request: { cursor?: string; file?: string; lines?: string },
  maxBytes: number,
): Promise<Serving> {
  const page = new Page(maxBytes);
  const fromStart = request.cursor?.toLowerCase() === "start";
  const cursor = request.cursor && !fromStart ? parseCursor(request.cursor) : undefined;
  const inFile = cursor?.walk === "file" ? cursor : request.file && wantedIn(review, request.file, request.lines);
  const next = inFile
    ? await serveFile(review, page, inFile)
    : await servePlan(review, page, cursor?.walk ?? (fromStart ? "all" : "pending"), cursor);
  if (page.served.length === 0) return { files: [] };

  const { draft, session } = review;
  const showsDiff = page.served.some(({ path, base }) => base || session.plan.files.get(path)?.change);
  const text = [DATA_NOTICE + (showsDiff ? `\n${DIFF_NOTICE}` : ""), ...page.excerpts].join("\n\n");
  const places = page.served.flatMap(({ path, startLine, endLine, base }) => {
    const file = session.plan.files.get(path);
    return base && !file ? [] : [shifted({ path, startLine, endLine }, base ? file!.lines : 0)];
  });
  if (!session.ended) draft.record({ type: "served", places, bytes: byteLength(text) });
  return { files: page.served, text, nextCursor: next && formatCursor(next) };
}

async function serveFile(
  review: Review,
  page: Page,
  wanted: LineRange & { path: string },
): Promise<Cursor | undefined> {
  const base = wanted.path.startsWith("base:") || undefined;
  const path = review.workspace.relative(wanted.path.slice(base ? "base:".length : 0));
  const version = await fileAt(review, { path, base });
  const { lines, notice } = version;
  if (wanted.startLine > Math.max(1, lines.length)) {
    throw new Refusal("BAD_LINES", {
      problem: `${path} has ${lines.length} lines.`,
      next: `Call elenchus_get_context with lines within 1-${lines.length}.`,
    });
  }
  review.keep(path, version);
  const diff = base ? undefined : review.diffTo(path, version);
  const endLine = Math.min(wanted.endLine, lines.length);
  const last = page.add({ path, startLine: wanted.startLine, endLine, reason: "requested", lines, base, diff, notice });
  return last < endLine
    ? { walk: "file", path: base ? `base:${path}` : path, startLine: last + 1, endLine }
    : undefined;
}

async function servePlan(
  review: Review,
  page: Page,
  walk: Cursor["walk"],
  cursor?: Cursor,
): Promise<Cursor | undefined> {
  const ordered = inServingOrder(review.session.plan.files.values());
  const first = Math.max(0, ordered.findIndex(({ path }) => path === cursor?.path));
  const from = cursor && ordered[first]?.path === cursor.path ? cursor.startLine : 1;
  const ahead = ordered.slice(first).flatMap((file, index) =>
    file.units.filter((unit) => isToRead(unit) && (index > 0 || unit.endLine >= from))
      .map((unit) => ({ file, unit: index === 0 ? { ...unit, startLine: Math.max(unit.startLine, from) } : unit }))
  );
  // A cursor that points at served code is a page asked for again, perhaps because its reply was lost.
  const repeats = walk === "all" || (cursor && ahead[0]?.unit.state === "served");
  for (const [index, { file, unit }] of ahead.entries()) {
    if (!repeats && !isPending(unit)) continue;
    const stretch = await stretchOf(review, file, unit);
    if (!stretch) continue;
    // A unit is cut only when it would not fit a page of its own.
    const last = page.served.length === 0 || page.holds(stretch) ? page.add(stretch) : stretch.startLine - 1;
    if (last === stretch.endLine) continue;
    const rest = { file, unit: { ...unit, startLine: unit.startLine + last + 1 - stretch.startLine } };
    const next = [rest, ...ahead.slice(index + 1)].find(({ unit }) => walk === "all" || isPending(unit));
    return next && { walk, path: next.file.path, startLine: next.unit.startLine, endLine: LAST_LINE };
  }
}

async function stretchOf(review: Review, file: PlannedFile, unit: Unit): Promise<Stretch | undefined> {
  const { path, hash, change, notice } = file;
  const { startLine, endLine, reason } = unit;
  const before = change?.baseHash && (review.copyOf(change.baseHash) ?? await fileAt(review, { path, base: true }));
  if (before) review.keep(path, before);
  if (before && isRemoval(unit, file)) {
    return shifted({ path, startLine, endLine, reason, lines: before.lines, base: true }, -file.lines);
  }
  if (review.session.ended) {
    const copy = review.copyOf(hash);
    return copy && { path, startLine, endLine, reason, lines: copy.lines, diff: review.diffTo(path, copy) };
  }
  const source = review.source(path);
  if (source?.hash !== hash) {
    throw new Refusal("FILE_CHANGING", {
      problem: `${path} changed while it was being served.`,
      next: "Call elenchus_get_context again once the file has been saved.",
    });
  }
  review.keep(path, source);
  const leads = unit.leads ? (await review.index.leads([path], review.work)).get(path) ?? [] : [];
  const notes = leads.map(({ line, message }) => ({ line, text: oneLine(`Worth a look, line ${line}: ${message}`) }));
  return { path, startLine, endLine, reason, lines: source.lines, diff: review.diffTo(path, source), notes, notice };
}
