// Fills one page of a reply with code, and says exactly which lines it holds.
import { remember } from "../base/collections.ts";
import type { LineRange } from "../base/range.ts";
import { oneLine } from "../base/text.ts";
import { byteLength } from "../base/tokens.ts";
import { formatLocation } from "../debate/state/location.ts";
import type { Place } from "../plan/plan.ts";
import { excerpt } from "./code.ts";
import { rowMaker, type ShownFile } from "./code_rows.ts";

/** Lines to serve, with what is needed to show them. */
export interface Stretch extends Place, ShownFile {
  reason: string;
  /** Why these lines are here, such as "calls charge". It stands above them. */
  about?: string;
  /** Said under the code, where the line is among those served. */
  notes?: readonly { line: number; text: string }[];
  /** Said of the whole file, once on a page. */
  notice?: string;
}

export interface Served extends Place {
  reason: string;
  base?: boolean;
}

/** What a client passes on of one reply, whatever the size of the page. */
interface Ceiling {
  /** For one line of code with the removed lines beside it, which is the least that a page holds. */
  rowBytes: number;
  lines: number;
  /** Whether text is counted as JSON, with its quotes, tabs and line breaks escaped. */
  isEscaped: boolean;
  /** The reply holds other text, so the page may stay empty. */
  isShared?: boolean;
}

/** The stretches of one file, under one heading. */
interface Section {
  /** Names the first run of lines only: a span over the gaps would claim lines that are not there. */
  heading: Served;
  lastLine: number;
  lastAbout?: string;
  rows: string[];
  notes: string[];
}

/** What a stretch would add to the page. */
interface Filling extends Pick<Section, "rows" | "notes"> {
  endLine: number;
  bytes: number;
  lines: number;
}

/** A heading, two fences and an entry in the reply's `files`, without the paths. */
const HEADING_BYTES = 105;
const HEADING_LINES = 4;
/** A range of that entry. */
const RANGE_BYTES = 16;
const MAX_NOTES = 8;
/** The row that stands for lines that are left out. Reviewers write the same in a quote. */
const GAP = "...";

export class Page {
  /** One entry for each stretch that was added. */
  readonly served: Served[] = [];
  readonly #sections: Section[] = [];
  #rowMakers = new Map<unknown, (line: number) => string[]>();
  readonly #ceiling: Ceiling;
  #bytesLeft: number;
  #linesLeft: number;
  #isEmpty: boolean;

  constructor(maxBytes: number, ceiling: Ceiling = { rowBytes: Infinity, lines: Infinity, isEscaped: true }) {
    this.#bytesLeft = maxBytes;
    this.#linesLeft = ceiling.lines;
    this.#ceiling = ceiling;
    this.#isEmpty = !ceiling.isShared;
  }

  /** One for each file. */
  get excerpts(): string[] {
    return this.#sections.map(({ heading, rows, notes }) =>
      [excerpt(`${formatLocation(heading)} (${heading.reason})`, rows.join("\n")), ...notes].join("\n")
    );
  }

  /** Whether it has yet to take the one line that it must hold. */
  get isEmpty(): boolean {
    return this.#isEmpty;
  }

  /** Where the page would end if these stretches of a new file were added. Undefined if they would all fit. */
  overflowOf(stretches: readonly Stretch[]): { index: number; line: number } | undefined {
    const trial = new Page(this.#bytesLeft, { ...this.#ceiling, lines: this.#linesLeft, isShared: !this.#isEmpty });
    trial.#rowMakers = this.#rowMakers;
    for (const [index, stretch] of stretches.entries()) {
      const last = trial.add(stretch);
      if (last < stretch.endLine) return { index, line: last + 1 };
    }
    return undefined;
  }

  /** Adds as much of the stretch as fits, and returns the last line added. An empty page takes at least one. */
  add(stretch: Stretch): number {
    const { rows, notes, endLine, bytes, lines } = this.#fill(stretch);
    if (endLine < stretch.startLine) return endLine;
    const { path, startLine, reason, base } = stretch;
    const served = { path, startLine, endLine, reason, base };
    let section = this.#sectionFor(stretch);
    if (!section) this.#sections.push(section = { heading: { ...served }, lastLine: endLine, rows: [], notes: [] });
    if (section.heading.endLine + 1 === startLine) section.heading.endLine = endLine;
    section.lastLine = endLine;
    section.heading.reason = sharedReason(section.heading.reason, reason)!;
    section.lastAbout = stretch.about;
    if (rows.length > 0) section.rows.push(rows.join("\n"));
    section.notes.push(...notes, ...notesOn(stretch, served));
    this.served.push(served);
    this.#take(bytes, lines);
    return endLine;
  }

  /** Takes room for text that is no code. False, and nothing is taken, if it does not fit. */
  reserve(text: string): boolean {
    const bytes = this.#sizeOf(text);
    const lines = text.split("\n").length;
    if (bytes > this.#bytesLeft || lines > this.#linesLeft) return false;
    this.#take(bytes, lines);
    return true;
  }

  #sizeOf(text: string): number {
    return this.#ceiling.isEscaped ? byteLength(JSON.stringify(text)) : byteLength(text) + 1;
  }

  #take(bytes: number, lines: number): void {
    this.#bytesLeft -= bytes;
    this.#linesLeft -= lines;
    this.#isEmpty = false;
  }

  /** The last section, if the stretch lies further down in the same version of its file. */
  #sectionFor({ path, base, startLine, reason }: Stretch): Section | undefined {
    const section = this.#sections.at(-1);
    if (section?.heading.path !== path || section.heading.base !== base) return undefined;
    return section.lastLine < startLine && sharedReason(section.heading.reason, reason) ? section : undefined;
  }

  #fill(stretch: Stretch): Filling {
    const { path, notice } = stretch;
    const section = this.#sectionFor(stretch);
    const rows = rowsAbove(stretch, section);
    const notes = notice && !this.served.some((served) => served.path === path) ? [notice] : [];
    const extras = [...rows, ...notes, ...notesOn(stretch, stretch)];
    let bytes = RANGE_BYTES + this.#sizeOf(extras.join("\n"));
    let lines = extras.length;
    if (!section) {
      bytes += HEADING_BYTES + 2 * byteLength(path);
      lines += HEADING_LINES;
    }

    const rowsAt = this.#rowMakerFor(stretch);
    let endLine = stretch.startLine - 1;
    while (endLine < stretch.endLine) {
      const next = rowsAt(endLine + 1);
      const text = next.join("\n");
      const size = next.length > 0 ? this.#sizeOf(text) : 0;
      const isFirst = this.#isEmpty && endLine < stretch.startLine;
      if (!isFirst && (bytes + size > this.#bytesLeft || lines + next.length > this.#linesLeft)) break;
      bytes += size;
      lines += next.length;
      if (next.length > 0) rows.push(text);
      endLine++;
    }
    return { rows, notes, endLine, bytes, lines };
  }

  /** Marking a diff takes time in proportion to it, so the stretches of one file share the work. */
  #rowMakerFor(stretch: Stretch): (line: number) => string[] {
    const create = () => rowMaker(stretch, this.#ceiling.rowBytes);
    return stretch.diff ? remember(this.#rowMakers, stretch.diff.hunks, create) : create();
  }
}

/** The same entries, with each run of adjacent ranges as one. */
export function joinAdjacent(entries: readonly Served[]): Served[] {
  const joined: Served[] = [];
  for (const entry of entries) {
    const last = joined.at(-1);
    const follows = last?.path === entry.path && last.base === entry.base && last.endLine + 1 === entry.startLine;
    const reason = follows ? sharedReason(last.reason, entry.reason) : undefined;
    if (last && reason) Object.assign(last, { endLine: entry.endLine, reason });
    else joined.push({ ...entry });
  }
  return joined;
}

/** What two ranges of a file are called together, if they can be. Code beside a change is part of its context. */
function sharedReason(one: string, other: string): string | undefined {
  if (one === other) return one;
  return [one, other].every((reason) => reason === "changed" || reason === "affected") ? "changed" : undefined;
}

function rowsAbove({ startLine, about }: Stretch, section: Section | undefined): string[] {
  const leavesGap = section !== undefined && section.lastLine + 1 < startLine;
  if (about && about !== section?.lastAbout) return [oneLine(`${GAP} ${about}`)];
  return leavesGap ? [GAP] : [];
}

function notesOn({ notes = [] }: Stretch, range: LineRange): string[] {
  const within = notes.filter(({ line }) => range.startLine <= line && line <= range.endLine);
  return within.slice(0, MAX_NOTES).map(({ text }) => text);
}
