// Where one reading of a quote lies in a file. Each pass goes one way through the file, so the cost is linear.
import { MIN_QUOTE_CHARS } from "../base/limits.ts";
import type { LineRange } from "../base/range.ts";
import { MASK } from "../secrets/mask.ts";
import type { Fragment } from "./readings.ts";
import type { Span, SqueezedFile } from "./squeezed_text.ts";

/** A short piece from the middle of a line proves nothing unless it is this close to the rest of the quote. */
const MAX_STRAY_LINES = 3;
/** All that a quoted line may leave off and still be whole enough to stand among other lines. */
const LINE_TAIL = /^[;,]?(?:\/\/|\/\*|#|--)/;

/** The nearest places on either side of the start of `near`. */
export function occurrencesOf(file: SqueezedFile, fragments: Fragment[], near: LineRange): LineRange[] {
  const anchor = anchorOf(fragments);
  if (!anchor) return [];
  const fits = (fragment: Fragment, span: Span) =>
    fitsAt(file, fragment, span) && (fragment !== anchor || isLong(fragment) || isWholeLines(file, span));
  const chain = (from: number, step: 1 | -1) => {
    const spans = follow(file, fragments, from, step, fits);
    return spans.length === fragments.length ? spans : undefined;
  };

  const after = chain(file.offsetOf(near.startLine), 1);
  const before = chain(after ? extentOf(after).end - 1 : file.text.length, -1);
  // A pass takes each fragment as early as it can. The pass back then draws them together.
  const tightAfter = after && chain(extentOf(after).end, -1);
  const tightBefore = before && chain(extentOf(before).start, 1);
  const asCited = after && after[0].start < file.offsetOf(near.endLine + 1) ? after : undefined;
  return [asCited, tightAfter, tightBefore]
    .flatMap((spans) => spans && holdsTogether(file, fragments, spans) ? [file.rangeOf(extentOf(spans))] : []);
}

/** The places of as many fragments as are found in turn, in the order of the file. */
export function follow(
  file: SqueezedFile,
  fragments: Fragment[],
  from: number,
  step: 1 | -1,
  fits: (fragment: Fragment, span: Span) => boolean,
): Span[] {
  const spans: Span[] = [];
  let at = from;
  for (const fragment of step > 0 ? fragments : fragments.toReversed()) {
    const span = file.find(fragment.squeezed, at, step, (span) => fits(fragment, span));
    if (!span) break;
    spans.push(span);
    at = step > 0 ? span.end : span.start;
  }
  return step > 0 ? spans : spans.reverse();
}

export function hasCleanEdges(file: SqueezedFile, { start, end }: Span, truncated = false): boolean {
  return !file.splitsToken(start) && (truncated || !file.splitsToken(end));
}

export function isLong({ written }: Fragment): boolean {
  // A mask is shorter than most of the secrets that it stands for.
  return (written.length >= MIN_QUOTE_CHARS || written.includes(MASK)) && /[^\s)\]};,]/.test(written);
}

/** The fragment that makes the whole a quote: a long one, or else one with a word, which must then be a whole line. */
function anchorOf(fragments: Fragment[]): Fragment | undefined {
  const worded = fragments.filter((fragment) => /[\p{L}\d]/u.test(fragment.written));
  return fragments.find(isLong) ?? worded.sort((a, b) => b.written.length - a.written.length)[0];
}

function fitsAt(file: SqueezedFile, fragment: Fragment, span: Span): boolean {
  if (!hasCleanEdges(file, span, fragment.truncated) || replacesCode(file, fragment, span)) return false;
  if (!fragment.loose) return true;
  // Otherwise "const user =" and "null;" from different places would pass for one statement.
  const standsAlone = isLong(fragment) && !/[-=+*/%&|<>.(]$/.test(fragment.written);
  return standsAlone || (file.startsLine(span.start) && (fragment.truncated || endsStatement(file, span.end))) ||
    (isLong(fragment) && file.endsLine(span.end));
}

/** `500: "Not found"` is no numbered quote of `404: "Not found"`, nor `- fee` a marked quote of `+ fee`. */
function replacesCode(file: SqueezedFile, { stripped }: Fragment, { start }: Span): boolean {
  if (!stripped || file.startsLine(start)) return false;
  return (stripped === "number" ? /\d[: ]?$/ : /[-+] ?$/).test(file.text.slice(Math.max(0, start - 2), start));
}

function endsStatement(file: SqueezedFile, end: number): boolean {
  if (file.endsLine(end) || LINE_TAIL.test(file.text.slice(end, end + 3))) return true;
  return /[;,]/.test(file.text.charAt(end)) && file.endsLine(end + 1);
}

function isWholeLines(file: SqueezedFile, { start, end }: Span): boolean {
  return file.startsLine(start) && file.endsLine(end);
}

function holdsTogether(file: SqueezedFile, fragments: Fragment[], spans: Span[]): boolean {
  const ranges = spans.map((span) => file.rangeOf(span));
  return spans.every((span, index) => {
    if (isLong(fragments[index]) || file.startsLine(span.start) || endsStatement(file, span.end)) return true;
    if (!/[\p{L}\d]/u.test(fragments[index].written)) return true;
    return [ranges[index - 1], ranges[index + 1]]
      .some((neighbour) => neighbour && linesBetween(neighbour, ranges[index]) <= MAX_STRAY_LINES);
  });
}

function extentOf(spans: Span[]): Span {
  return { start: spans[0].start, end: spans[spans.length - 1].end };
}

/** Zero when they overlap. */
export function linesBetween(a: LineRange, b: LineRange): number {
  return Math.max(0, a.startLine - b.endLine, b.startLine - a.endLine);
}
