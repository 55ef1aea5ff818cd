// A Jupyter notebook as the sources of its cells, each on the line of the .ipynb file where it is written.
import { type JSONPath, visit } from "jsonc-parser";
import { attempt } from "../base/attempt.ts";
import { remember } from "../base/collections.ts";
import { MAX_LINE_BYTES } from "../base/limits.ts";
import { LINE_BREAK_MARK } from "../base/text.ts";
import { byteLength } from "../base/tokens.ts";

export interface NotebookText {
  /** Every line that holds no source is empty. */
  text: string;
  /** The same lines as the JSON spells them. */
  written: string;
  /** The file has too much source on one line to serve, so `text` has lines of its own. */
  isRenumbered: boolean;
}

/** A string of the JSON, or a line of source, and the line of the file that it starts on, from 0. */
interface Piece {
  text: string;
  line: number;
}

interface Cell {
  type: string;
  /** Of the key "source". */
  line: number;
  pieces: (Piece & { written: string })[];
}

/** Masks and spelled-out characters can make a line longer than it is here. */
const MAX_JOINED_BYTES = MAX_LINE_BYTES * 0.9;
/** Format 3 calls a code cell's source its input. */
const SOURCE_KEYS: JSONPath = ["source", "input"];

/** Undefined if the text is not a notebook in valid JSON. */
export function notebookText(json: string): NotebookText | undefined {
  // The visitor recurses, so nesting can exhaust the stack.
  const cells = attempt(() => cellsOf(json));
  if (!cells) return undefined;
  const lines = cells.flatMap(linesOfCell);
  const aligned = onTheirLines(lines, ` ${LINE_BREAK_MARK} `);
  if (aligned.some((line) => byteLength(line) > MAX_JOINED_BYTES)) {
    const text = lines.map(({ text }) => `${text}\n`).join("");
    if (!text.split("\n").some((line) => byteLength(line) > MAX_JOINED_BYTES)) {
      return { text, written: "", isRenumbered: true };
    }
  }
  const written = cells.flatMap(({ pieces }) => pieces.map(({ written, line }) => ({ text: `${written},`, line })));
  return { text: joined(aligned), written: joined(onTheirLines(written, " ")), isRenumbered: false };
}

function cellsOf(json: string): Cell[] | undefined {
  const cells = new Map<string, Cell>();
  let hasCells = false;
  let isValid = true;
  const cellAt = (path: JSONPath) => remember(cells, path.join(), (): Cell => ({ type: "code", line: 0, pieces: [] }));
  visit(json, {
    onObjectProperty(key, _offset, _length, line, _column, pathOf) {
      if (key === "cells") hasCells ||= cellDepthOf([...pathOf(), key]) === pathOf().length + 2;
      if (SOURCE_KEYS.includes(key) && cellDepthOf(pathOf()) === pathOf().length) cellAt(pathOf()).line = line;
    },
    onLiteralValue(value, offset, length, line, _column, pathOf) {
      const path = pathOf();
      const depth = cellDepthOf(path);
      if (depth === undefined || typeof value !== "string") return;
      if (path[depth] === "cell_type") cellAt(path.slice(0, depth)).type = value;
      if (!SOURCE_KEYS.includes(path[depth])) return;
      cellAt(path.slice(0, depth)).pieces.push({ text: value, line, written: json.slice(offset, offset + length) });
    },
    onError: () => isValid = false,
  }, { disallowComments: true });
  return isValid && hasCells ? [...cells.values()] : undefined;
}

/** How many steps of a path into the cells lead to a cell. Format 3 keeps them in worksheets. */
function cellDepthOf(path: JSONPath): number | undefined {
  if (path[0] === "cells") return 2;
  return path[0] === "worksheets" && path[2] === "cells" ? 4 : undefined;
}

/** A heading, then the source. The strings of a list are joined as they are, so one need not be a line. */
function linesOfCell({ type, line, pieces }: Cell): Piece[] {
  const lines: Piece[] = [];
  let isOpen = false;
  for (const piece of pieces) {
    for (const [part] of piece.text.matchAll(/[^\n]*\n|[^\n]+/g)) {
      const text = part.replace(/\r?\n$/, "");
      if (isOpen) lines[lines.length - 1].text += text;
      else lines.push({ text, line: piece.line });
      isOpen = !part.endsWith("\n");
    }
  }
  const heading = type === "code" ? "# %%" : `# %% [${type.replace(/\s+/g, " ")}]`;
  return lines.length > 0 ? [{ text: heading, line }, ...lines] : [];
}

function onTheirLines(pieces: readonly Piece[], separator: string): string[] {
  const byLine = Map.groupBy(pieces, ({ line }) => line);
  const length = pieces.reduce((count, { line }) => Math.max(count, line + 1), 0);
  return Array.from({ length }, (_, line) => byLine.get(line)?.map(({ text }) => text).join(separator) ?? "");
}

function joined(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}
