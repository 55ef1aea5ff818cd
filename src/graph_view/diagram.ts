import { remember } from "../base/collections.ts";
import { plural } from "../base/text.ts";
import { type Arrow, type DiagramLayout, layOut } from "./layout.ts";
import { html, type Markup } from "../report/page/markup.ts";

/** A box of the diagram: one file, or a folder of them. */
export interface Box {
  name: string;
  /** Indexes into the graph's files. */
  files: number[];
}

interface Point {
  x: number;
  y: number;
}

const BOX = { width: 150, height: 42 };
const CELL = { width: 168, height: 78 };
const PER_ROW = 6;
/** Leaves room for the arrows that swing around a single column. */
const MIN_COLUMNS = 2;
const LABEL_CHARS = 18;
const NOTE_CHARS = 21;

/** `imports[file]` lists the files that it imports, and `cycles` the groups of files that import each other. */
export function diagramOf(boxes: readonly Box[], imports: readonly number[][], cycles: readonly number[][]): Markup {
  const { rows, links } = layOut(boxes.length, linksOf(boxes, imports, cycles), PER_ROW);
  const width = Math.max(MIN_COLUMNS, ...rows.map((row) => row.length)) * CELL.width + CELL.width / 4;
  const height = rows.length * CELL.height;
  const centres: Point[] = [];
  rows.forEach((row, level) =>
    row.forEach((box, column) => {
      centres[box] = { x: width / 2 + (column - (row.length - 1) / 2) * CELL.width, y: (level + 0.5) * CELL.height };
    })
  );
  return html`
    <div class="diagram">
      <svg viewBox="0 0 ${width} ${height}" style="max-width: ${width}px; min-width: ${width * 0.75}px" role="group"
        aria-label="Imports">
        <marker id="tip" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto">
          <path d="M0 0L8 4L0 8z"></path>
        </marker>
        ${links.map((link) => arrow(link, centres))}
        ${rows.flat().map((index) => box(boxes[index], index, centres[index]))}
      </svg>
    </div>
  `;
}

function linksOf(boxes: readonly Box[], imports: readonly number[][], cycles: readonly number[][]): Arrow[] {
  const cycleOf = new Map(cycles.flatMap((cycle) => cycle.map((file) => [file, cycle] as const)));
  const boxOf = new Map(boxes.flatMap(({ files }, box) => files.map((file) => [file, box] as const)));
  const links = new Map<string, Arrow>();
  imports.forEach((targets, file) => {
    for (const target of targets) {
      const [from, to] = [boxOf.get(file), boxOf.get(target)];
      if (from === undefined || to === undefined || from === to) continue;
      const link = remember(links, `${from} ${to}`, (): Arrow => ({ from, to, weight: 0 }));
      link.weight++;
      link.inCycle ||= cycleOf.has(file) && cycleOf.get(file) === cycleOf.get(target);
    }
  });
  return [...links.values()];
}

function arrow({ from, to, weight, kind, inCycle }: DiagramLayout["links"][number], centres: readonly Point[]): Markup {
  const [start, end] = [centres[from], centres[to]];
  const down = end.y > start.y ? 1 : -1;
  // Arrows leave and arrive on the side that they point to, so that they fan out and their tips stay apart.
  const lean = Math.round(Math.max(-1, Math.min(1, (end.x - start.x) / (3 * CELL.width))) * BOX.width * 0.4);
  const aside = kind === "back" ? 14 : 0;
  const [x1, x2] = [start.x + lean + aside, end.x - lean + aside];
  const [y1, y2] = [start.y + down * BOX.height / 2, end.y - down * BOX.height / 2];
  // An arrow that would pass straight behind the boxes between its ends swings around them.
  const swing = Math.abs(y2 - y1) > CELL.height && Math.abs(x2 - x1) < BOX.width / 2
    ? down * Math.min(CELL.width * 1.4, BOX.width * 0.6 + Math.abs(y2 - y1) / 3)
    : 0;
  const middle = (y1 + y2) / 2;
  const curve = `M${x1} ${y1}C${x1 - swing} ${swing ? y1 + down * 20 : middle} ${x2 - swing} ${
    swing ? y2 - down * 20 : middle
  } ${x2} ${y2}`;
  const thickness = Math.min(4, 1 + Math.log10(weight)).toFixed(1);
  return html`
    <path class="link ${kind === "back" && inCycle ? "closing" : kind}" data-from="${from}" data-to="${to}" d="${curve}"
      stroke-width="${thickness}"></path>
  `;
}

function box({ name, files }: Box, index: number, { x, y }: Point): Markup {
  const cut = name.lastIndexOf("/", name.length - 2) + 1;
  const [parent, label] = [name.slice(0, cut), name.slice(cut)];
  const note = name.endsWith("/") ? `${parent} ${plural(files.length, "file")}` : parent || "./";
  return html`
    <g class="box" data-box="${index}" transform="translate(${x} ${y})" tabindex="0" role="button">
      <title>${name}</title>
      <rect x="${-BOX.width / 2}" y="${-BOX.height / 2}" width="${BOX.width}" height="${BOX.height}" rx="7"></rect>
      <text y="-2">${tail(label, LABEL_CHARS)}</text>
      <text y="13" class="note">${tail(note, NOTE_CHARS)}</text>
    </g>
  `;
}

function tail(text: string, most: number): string {
  const characters = [...text];
  return characters.length > most ? `…${characters.slice(1 - most).join("")}` : text;
}
