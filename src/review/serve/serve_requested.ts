// Serves the files, lines and folders that a reviewer asks for by name.
import type { LineRange } from "../../base/range.ts";
import { Refusal } from "../../base/refusal.ts";
import { clip, oneLine, plural } from "../../base/text.ts";
import { excerpt } from "../../briefs/code.ts";
import type { Page } from "../../briefs/code_page.ts";
import { parseLocation } from "../../debate/state/location.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { fileAt } from "../evidence/check_citations.ts";
import type { Review } from "../review.ts";
import { LAST_LINE, type Wanted } from "./cursor.ts";
import { toldDiff } from "./told_diff.ts";

/** One of several requests that could not be met. The others are served. */
export interface NotServed {
  path: string;
  error: string;
  message: string;
}

export interface Requested {
  listings: string[];
  notServed: NotServed[];
  /** What did not fit. */
  rest: Wanted[];
}

/** A file may come with its lines, as a location does. */
export function wantedIn(workspace: Workspace, file: string, lines?: string): Wanted {
  if (lines !== undefined || workspace.stat(file)) return { path: file, ...parseLines(lines) };
  if (file.startsWith('{"')) {
    throw new Refusal("INVALID_INPUT", {
      problem: "A place is one string, not an object.",
      next: 'Call elenchus_get_context with ranges like ["src/a.ts:10-40", "src/b.ts"].',
    });
  }
  const [, open, from] = /^(.+):(\d+-)$/s.exec(file) ?? [];
  if (open) return { path: open, ...parseLines(from) };
  const location = parseLocation(file);
  if (!location) return { path: file, ...parseLines(undefined) };
  return { ...location, path: location.base ? `base:${location.path}` : location.path };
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

export async function serveRequested(review: Review, page: Page, requests: readonly Wanted[]): Promise<Requested> {
  const listings: string[] = [];
  const notServed: NotServed[] = [];
  for (const [index, wanted] of requests.entries()) {
    let rest: Wanted | undefined;
    try {
      const isFirst = page.served.length + listings.length === 0;
      const folder = folderNamed(review, wanted.path);
      if (folder === undefined) rest = await serveFile(review, page, wanted);
      else rest = listFolder(review, page, { ...wanted, path: folder }, { listings, isFirst });
    } catch (error) {
      if (!(error instanceof Refusal) || notServed.length === requests.length - 1) throw error;
      const failure = { path: clip(wanted.path, 200), error: error.code, message: `${error.message} ${error.next}` };
      notServed.push(failure);
      page.reserve(JSON.stringify(failure));
    }
    if (rest) return { listings, notServed, rest: [rest, ...requests.slice(index + 1)] };
  }
  return { listings, notServed, rest: [] };
}

function folderNamed(review: Review, written: string): string | undefined {
  if (written.startsWith("base:")) return undefined;
  const path = review.pathOf(written);
  // A submodule or a link that is under review is served as the line that it is in the plan.
  const isPlanned = (review.session.plan.files.get(path)?.lines ?? 0) > 0;
  return !isPlanned && review.workspace.stat(path)?.kind === "directory" ? path : undefined;
}

/** Returns the lines that did not fit. */
async function serveFile(review: Review, page: Page, wanted: Wanted): Promise<Wanted | undefined> {
  const base = wanted.path.startsWith("base:") || undefined;
  const path = review.pathOf(wanted.path.slice(base ? "base:".length : 0));
  const version = await fileAt(review, { path, base });
  const { lines, notice } = version;
  if (wanted.startLine > Math.max(1, lines.length)) {
    throw new Refusal("BAD_LINES", {
      problem: `${path} has ${lines.length} lines.`,
      next: `Call elenchus_get_context with lines within 1-${lines.length}.`,
    });
  }
  review.keep(path, version);
  const diff = base ? undefined : toldDiff(review, path, version);
  const endLine = Math.min(wanted.endLine, lines.length);
  const last = page.add({ path, startLine: wanted.startLine, endLine, reason: "requested", lines, base, diff, notice });
  return last < endLine ? { path: base ? `base:${path}` : path, startLine: last + 1, endLine } : undefined;
}

/** A folder's entries are paged as a file's lines are. Returns those that did not fit. */
function listFolder(
  { workspace }: Review,
  page: Page,
  { path, startLine }: Wanted,
  { listings, isFirst }: { listings: string[]; isFirst: boolean },
): Wanted | undefined {
  const entries = workspace.list(path);
  if (!entries) {
    throw new Refusal("FILE_NOT_SERVED", {
      problem: `${path} is never listed: it holds secrets or git's own files, or cannot be read.`,
      next: "Name another folder.",
    });
  }
  const heading = `${path}/ holds ${plural(entries.length, "item")}`;
  const hasRoom = page.reserve(excerpt(heading, "\n"));
  const rows: string[] = [];
  for (const entry of entries.slice(startLine - 1)) {
    const row = oneLine(entry.skipped ? `${entry.path} (${entry.skipped})` : entry.path);
    if (!(hasRoom && page.reserve(row)) && !(isFirst && rows.length === 0)) break;
    rows.push(row);
  }
  const next = startLine + rows.length;
  if (rows.length > 0 || next > entries.length) listings.push(excerpt(heading, rows.join("\n")));
  return next <= entries.length ? { path, startLine: next, endLine: LAST_LINE } : undefined;
}
