// Serves the files, lines and folders that a reviewer asks for by name.
import { MAX_LINE_BYTES } from "../../base/limits.ts";
import type { LineRange } from "../../base/range.ts";
import { Refusal } from "../../base/refusal.ts";
import { clip, oneLine, plural } from "../../base/text.ts";
import { byteLength } from "../../base/tokens.ts";
import { excerpt } from "../../briefs/code.ts";
import type { Page } from "../../briefs/code_page.ts";
import { RULES_PREFIX } from "../../briefs/terms.ts";
import { parseLocation } from "../../debate/state/location.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { fileAt } from "../evidence/check_citations.ts";
import { guidanceOf } from "../scope/project_terms.ts";
import type { SessionCode } from "../session_code.ts";
import { LAST_LINE, type Wanted } from "./cursor.ts";

/** One of several requests that could not be met. The others are served. */
export interface NotServed {
  path: string;
  error: string;
  message: string;
}

/** Rows that are no code, and so never count as read. */
interface Listing {
  heading: string;
  rows: string[];
}

export interface Requested {
  listings: string[];
  notServed: NotServed[];
  /** What did not fit. */
  rest: Wanted[];
}

/** A file may come with its lines, as a location does, or with a list of them. */
export function wantedIn(workspace: Workspace, file: string, lines?: string): Wanted[] {
  if (lines !== undefined || workspace.stat(file)) return [{ path: file, ...parseLines(lines) }];
  if (file.startsWith('{"')) {
    throw new Refusal("INVALID_INPUT", {
      problem: "A place is one string, not an object.",
      next: 'Call elenchus_get_context with ranges like ["src/a.ts:10-40", "src/b.ts"].',
    });
  }
  const [, path, list] = /^(.+):(\d+(?:-\d*)?(?:, ?\d+(?:-\d*)?){1,20})$/s.exec(file) ?? [];
  if (list) return list.split(/, ?/).flatMap((range) => wantedIn(workspace, `${path}:${range}`));
  const [, open, from] = /^(.+):(\d+-|0-[1-9]\d*)$/s.exec(file) ?? [];
  if (open) return [{ path: open, ...parseLines(from) }];
  const location = parseLocation(file);
  if (!location) return [{ path: file, ...parseLines(undefined) }];
  return [{ ...location, path: location.base ? `base:${location.path}` : location.path }];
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

export async function serveRequested(code: SessionCode, page: Page, requests: readonly Wanted[]): Promise<Requested> {
  const listings: string[] = [];
  const notServed: NotServed[] = [];
  for (const [index, wanted] of requests.entries()) {
    let rest: Wanted | undefined;
    try {
      const isFirst = page.served.length + listings.length === 0;
      const listing = await rulesNamed(code, wanted.path) ?? folderNamed(code, wanted.path);
      if (listing === undefined) rest = await serveFile(code, page, wanted);
      else rest = addListing(page, listing, wanted, { listings, isFirst });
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

/** The REVIEW.md that rules is at the base's tip, which is neither the file on the disk nor `base:`. */
async function rulesNamed(code: SessionCode, written: string): Promise<Listing | undefined> {
  if (!written.startsWith(RULES_PREFIX)) return undefined;
  const folder = code.pathOf(written.slice(RULES_PREFIX.length)).replace(/REVIEW\.md$/, "");
  const [rules] = await guidanceOf(code, code.session.base, [folder]);
  return rules && { heading: `${rules.path}, which does guide you`, rows: rules.text.split("\n") };
}

function folderNamed(code: SessionCode, written: string): Listing | undefined {
  if (written.startsWith("base:")) return undefined;
  const path = code.pathOf(written);
  // A submodule or a link that is under review is served as the line that it is in the plan.
  const isPlanned = (code.session.plan.files.get(path)?.lines ?? 0) > 0;
  if (isPlanned || code.workspace.stat(path)?.kind !== "directory") return undefined;
  const entries = code.workspace.list(path);
  if (!entries) {
    throw new Refusal("FILE_NOT_SERVED", {
      problem: `${path} is never listed: it holds secrets or git's own files, or cannot be read.`,
      next: "Name another folder.",
    });
  }
  const rows = entries.map((entry) => oneLine(entry.skipped ? `${entry.path} (${entry.skipped})` : entry.path));
  return { heading: `${path}/ holds ${plural(entries.length, "item")}`, rows };
}

/** Returns the lines that did not fit. */
async function serveFile(code: SessionCode, page: Page, wanted: Wanted): Promise<Wanted | undefined> {
  const base = wanted.path.startsWith("base:") || undefined;
  const path = code.pathOf(wanted.path.slice(base ? "base:".length : 0));
  const version = await fileAt(code, { path, base });
  const { lines, notice } = version;
  if (wanted.startLine > Math.max(1, lines.length)) {
    throw new Refusal("BAD_LINES", {
      problem: `${path} has ${lines.length} lines.`,
      next: `Call elenchus_get_context with lines within 1-${lines.length}.`,
    });
  }
  code.keep(path, version);
  const diff = base ? undefined : code.toldDiff(path, version);
  const endLine = Math.min(wanted.endLine, lines.length);
  const last = page.add({ path, startLine: wanted.startLine, endLine, reason: "requested", lines, base, diff, notice });
  return last < endLine ? { path: base ? `base:${path}` : path, startLine: last + 1, endLine } : undefined;
}

/** Rows are paged as a file's lines are. Returns those that did not fit. */
function addListing(
  page: Page,
  { heading, rows }: Listing,
  { path, startLine }: Wanted,
  { listings, isFirst }: { listings: string[]; isFirst: boolean },
): Wanted | undefined {
  const hasRoom = page.reserve(excerpt(heading, "\n"));
  const shown: string[] = [];
  for (const whole of rows.slice(startLine - 1)) {
    const row = byteLength(whole) > MAX_LINE_BYTES ? clip(whole, MAX_LINE_BYTES / 4) : whole;
    if (!(hasRoom && page.reserve(row)) && !(isFirst && shown.length === 0)) break;
    shown.push(row);
  }
  const next = startLine + shown.length;
  if (shown.length > 0 || next > rows.length) listings.push(excerpt(heading, shown.join("\n")));
  return next <= rows.length ? { path, startLine: next, endLine: LAST_LINE } : undefined;
}
