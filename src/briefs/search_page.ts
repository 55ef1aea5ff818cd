// The hits of a search that fit one reply, as numbered lines by file.
import { remember } from "../base/collections.ts";
import { lineCount } from "../base/range.ts";
import { clip, oneLine } from "../base/text.ts";
import { byteLength } from "../base/tokens.ts";
import { formatLocation } from "../debate/state/location.ts";
import type { Place } from "../plan/plan.ts";
import { DATA_NOTICE, excerpt, row } from "./code.ts";

export interface Hit extends Place {
  /** All of its file, masked. */
  lines: readonly string[];
  /** Where a match starts in its one line. A definition has none. */
  column?: number;
}

/** By path, then by line number. */
export type ShownRows = ReadonlyMap<string, ReadonlyMap<number, string>>;

interface Size {
  bytes: number;
  lines: number;
}

/** Past this a reviewer wants a narrower search, not more lines. */
const MAX_HITS_PER_QUERY = 100;
const MATCH_CHARS = 240;
const MAX_DEFINITION_LINE_CHARS = 4_000;
/** A heading and two fences, without the path. */
const HEADING: Size = { bytes: 16, lines: 4 };
/** Kept free for the notice above the code, and for the notes on definitions that were cut. */
const FRAME: Size = { bytes: 1_000, lines: 10 };
/** What is shown of a definition that no reply could hold. */
const HEAD_SHARE = 0.3;

/** The rows of a hit, by line number. A long line is cut to the text around its match. */
export function rowsOf({ lines, startLine, endLine, column }: Hit): Map<number, string> {
  const rows = new Map<number, string>();
  for (let line = startLine; line <= endLine; line++) {
    const text = lines[line - 1];
    rows.set(line, column === undefined ? clip(text, MAX_DEFINITION_LINE_CHARS) : around(text, column));
  }
  return rows;
}

function around(text: string, column: number): string {
  if (text.length <= MATCH_CHARS || column < MATCH_CHARS / 2) return clip(text, MATCH_CHARS);
  return `…${clip(text.slice(column - MATCH_CHARS / 4).replace(/^[\udc00-\udfff]/, ""), MATCH_CHARS)}`;
}

/**
 * Each query gets its first hit. After that the one that has had the fewest bytes goes next, so that neither many hits
 * nor long ones crowd the others out. `shown` counts from each list's start.
 */
export function searchPage(
  lists: readonly (readonly Hit[])[],
  size: Size,
): { text?: string; shown: number[]; rows: ShownRows; hasCutHit: boolean } {
  const page = new HitPage({ bytes: size.bytes - FRAME.bytes, lines: size.lines - FRAME.lines });
  const bytesOf = (hit: Hit) => sizeOf(hit.path, rowsOf(hit)).bytes;
  const queries = lists.map((hits) => ({ hits, shown: 0, bytesWithNext: hits.length > 0 ? bytesOf(hits[0]) : 0 }));
  const open = queries.filter(({ hits }) => hits.length > 0);
  open.sort((a, b) => lineCount(a.hits[0]) - lineCount(b.hits[0]));
  const claimOf = ({ shown, bytesWithNext }: typeof queries[number]) => shown === 0 ? 0 : bytesWithNext;
  while (open.length > 0) {
    open.sort((a, b) => claimOf(a) - claimOf(b));
    const [query] = open;
    const fits = page.add(query.hits[query.shown]);
    if (fits) query.shown++;
    if (fits && query.shown < Math.min(query.hits.length, MAX_HITS_PER_QUERY)) {
      query.bytesWithNext += bytesOf(query.hits[query.shown]);
    } else open.shift();
  }
  return { text: page.text, shown: queries.map(({ shown }) => shown), rows: page.rows, hasCutHit: page.hasCutHit };
}

class HitPage {
  readonly #files = new Map<string, Map<number, string>>();
  readonly #notes: string[] = [];
  readonly #used: Size = { bytes: 0, lines: 0 };

  constructor(private readonly size: Size) {}

  get rows(): ShownRows {
    return this.#files;
  }

  get hasCutHit(): boolean {
    return this.#notes.length > 0;
  }

  get text(): string | undefined {
    if (this.#files.size === 0) return undefined;
    const excerpts = [...this.#files].map(([path, rows]) =>
      excerpt(path, [...rows].sort(([a], [b]) => a - b).map(([line, text]) => row(line, text)).join("\n"))
    );
    return [DATA_NOTICE, ...excerpts, ...this.#notes].join("\n\n");
  }

  /** False, and nothing is added, if it does not fit. */
  add(hit: Hit): boolean {
    const whole = rowsOf(hit);
    const isEndless = exceeds(sizeOf(hit.path, whole), this.size);
    const rows = isEndless ? this.#headOf(hit.path, whole) : whole;
    const known = this.#files.get(hit.path);
    const cost = sizeOf(
      known ? undefined : hit.path,
      new Map([...rows].filter(([line, text]) => known?.get(line) !== text)),
    );
    const rest = formatLocation({ ...hit, startLine: hit.startLine + rows.size });
    const note = isEndless
      ? oneLine(`Too long for one reply: elenchus_get_context with ranges ${rest} serves the rest.`)
      : "";
    const used = { bytes: this.#used.bytes + cost.bytes + byteLength(note), lines: this.#used.lines + cost.lines };
    if (exceeds(used, this.size)) return false;

    Object.assign(this.#used, used);
    const kept = remember(this.#files, hit.path, () => new Map<number, string>());
    // A line that a definition shows whole is not cut for a match in it.
    for (const [line, text] of rows) if (text.length >= (kept.get(line)?.length ?? 0)) kept.set(line, text);
    if (note) this.#notes.push(note);
    return true;
  }

  #headOf(path: string, rows: ReadonlyMap<number, string>): Map<number, string> {
    const head = new Map<number, string>();
    let bytes = byteLength(path);
    for (const [line, text] of rows) {
      bytes += bytesOfRow(line, text);
      if (head.size > 0 && exceeds({ bytes: bytes / HEAD_SHARE, lines: head.size / HEAD_SHARE }, this.size)) break;
      head.set(line, text);
    }
    return head;
  }
}

/** `path` is given for a file that needs a heading. */
function sizeOf(path: string | undefined, rows: ReadonlyMap<number, string>): Size {
  const size = path ? { bytes: HEADING.bytes + byteLength(path), lines: HEADING.lines } : { bytes: 0, lines: 0 };
  for (const [line, text] of rows) size.bytes += bytesOfRow(line, text);
  size.lines += rows.size;
  return size;
}

function bytesOfRow(line: number, text: string): number {
  return byteLength(JSON.stringify(row(line, text)));
}

function exceeds(size: Size, limit: Size): boolean {
  return size.bytes > limit.bytes || size.lines > limit.lines;
}
