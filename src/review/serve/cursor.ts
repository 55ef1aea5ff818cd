// Where the next page starts. A cursor holds all of that, so it works after a restart and in another process.
import type { LineRange } from "../../base/range.ts";
import { Refusal } from "../../base/refusal.ts";
import { clip, oneLine } from "../../base/text.ts";

/** Stands for the end of a file. */
export const LAST_LINE = 999_999_999;

/** Lines of a file, or entries of a folder. The path is as the caller wrote it, with any `base:`. */
export interface Wanted extends LineRange {
  path: string;
}

export interface PlanCursor {
  /** `pending` walks what is unread, and `all` the whole plan. */
  walk: "pending" | "all";
  part?: number;
  /** Absent at the top. */
  at?: { path: string; line: number };
}

export type Cursor = PlanCursor | { walk: "file"; wanted: Wanted[] };

export function formatCursor(cursor: Cursor): string {
  if (cursor.walk !== "file") return `${cursor.walk}${cursor.part ?? ""}:${cursor.at?.line}:${cursor.at?.path}`;
  const items = cursor.wanted.map(({ path, startLine, endLine }) =>
    `${startLine}${endLine === LAST_LINE ? "" : `-${endLine}`}:${path.replace(/[%|]/g, encodeURIComponent)}`
  );
  return `file:${items.join("|")}`;
}

export function parseCursor(text: string): Cursor {
  if (text.toLowerCase() === "start") return { walk: "all" };
  const [, walk, part, line, path] = /^(pending|all)([1-9]\d{0,3})?:([1-9]\d{0,8}):(.+)$/s.exec(text) ?? [];
  if (walk) {
    const at = { path, line: Number(line) };
    return { walk: walk as PlanCursor["walk"], part: part ? Number(part) : undefined, at };
  }
  if (!text.startsWith("file:")) throw badCursor(text);
  const wanted = text.slice("file:".length).split("|").map((item) => {
    const [, start, end, path] = /^([1-9]\d{0,8})(?:-(\d{1,9}))?:(.+)$/s.exec(item) ?? [];
    if (!path) throw badCursor(text);
    const unescaped = path.replace(/%25|%7C/g, decodeURIComponent);
    return { path: unescaped, startLine: Number(start), endLine: Number(end ?? LAST_LINE) };
  });
  return { walk: "file", wanted };
}

function badCursor(text: string): Refusal {
  return new Refusal("BAD_CURSOR", {
    problem: `"${oneLine(clip(text, 80))}" is not a cursor.`,
    next: "Call elenchus_get_context with the nextCursor of an earlier page, with cursor start, or with no cursor.",
  });
}
