import type { LineRange } from "../../base/range.ts";

export interface Location extends LineRange {
  /** As written: the caller makes it relative to the workspace. */
  path: string;
  /** The lines are those of the file at the merge base, which the branch has removed. */
  base?: boolean;
}

const MAX_LOCATION_CHARS = 4200;
const NUMBER = "L?(\\d{1,9})(?:[:C]\\d{1,9})?";
/** `:12`, `:12-20`, `:12:5`, `#L12-L20` and, since models write them too, `:L12`, ` line 12` and `(12,5)`. */
const LINES = new RegExp(
  `(?:: ?|#|[,:]? \\(?lines? |\\((?=\\d+(?:, ?\\d+)?\\)$))${NUMBER}(?: ?(?:[-–—]|\\.\\.|to) ?${NUMBER})?(?:, ?\\d{1,9}(?:-\\d{1,9})?){0,20}(?:[):]| \\([\\w .]{1,80}\\))?$`,
  "i",
);

/** Undefined when the text names no file, or no line. Of a list of lines, the first counts. */
export function parseLocation(text: string): Location | undefined {
  if (text.length > MAX_LOCATION_CHARS) return undefined;
  const written = text.trim().replace(/^([`"'])(.*)\1$/, "$2");
  const match = LINES.exec(written);
  if (!match) return undefined;
  const first = Number(match[1]);
  const last = Number(match[2] ?? first);
  const named = written.slice(0, match.index);
  const base = /^base:./i.test(named);
  const path = named.slice(base ? "base:".length : 0).trim();
  if (path === "" || Math.min(first, last) < 1) return undefined;
  return { path, startLine: Math.min(first, last), endLine: Math.max(first, last), ...(base && { base }) };
}

/** `file:12`, `file:12-20` or `base:file:12`. */
export function formatLocation({ path, startLine, endLine, base }: Location): string {
  if (path === "") return "the whole change";
  return `${base ? "base:" : ""}${path}:${startLine}${endLine > startLine ? `-${endLine}` : ""}`;
}
