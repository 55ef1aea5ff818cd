// What looks like decoration may be code, so evidence is read in every plausible way and any true reading counts.
import { distinct } from "../base/collections.ts";
import { findSecrets, MASK } from "../secrets/mask.ts";
import { visible } from "../base/text.ts";
import { type Excerpt, excerptsOf, FILE_NAME } from "./prose.ts";
import { squeeze } from "./squeezed_text.ts";

/** Text that must be in the file in one piece. */
export interface Fragment {
  written: string;
  squeezed: string;
  /** What was taken off the start of its line. */
  stripped?: "number" | "marker";
  /** An ellipsis touches its last word, which may therefore be cut short. */
  truncated?: boolean;
  /** It is one line of a quote that leaves lines out without saying so. */
  loose?: boolean;
}

export interface Reading {
  fragments: Fragment[];
  mentions: string[];
}

interface Line {
  text: string;
  stripped?: Fragment["stripped"];
}

const LINE_NUMBER = new RegExp(
  `^(?:[-+>*] {0,8})?(?:${
    [
      /[[(]?(?:lines? ?|L)\d{1,9}(?:[-–]L?\d{1,9})?[\])]?(?: ?[:|→]|[.)]? |\t| - )/,
      /[\w./\\-]{1,200}\.\w{1,8}:\d{1,9}(?:[:-]\d{1,9})?(?::| )/,
      /\d{1,9}(?:[-–]\d{1,9})? {0,8}(?:[:|│→\t]|$)|\[\d{1,9}\] /,
      /\d{1,9}[.)-]? (?! {0,8}[-+*/%<>=&|^] \S)/,
    ].map((form) => form.source).join("|")
  })`,
  "i",
);
const DIFF_HEADER = /^(?:@@ .*@@|@@$|diff --git |index [\da-f]+\.\.[\da-f]+|(?:---|\+\+\+) \S+$|\\ No newline)/;
/** Alone on a line, perhaps in a comment and with a few words such as "rest of the function". */
const ELLIPSIS_LINE =
  /^(?:(?:\/\/|#|--|\{?\/\*|<!--) ?[[(]?(?:\.{3,}|…)(?:[\p{L}\d ,.…)\]]| \()*(?:\*\/\}?|-->)?|[[(]?(?:\.{3,}|…|⋮|\. \. \.)[\])]?[,;]?(?: [[(][\w ]+ (?:omitted|lines)[\])](?: ?\.{3})?)?)$/u;
/** Three dots before a name or bracket are a spread, unless they follow a word or open a line that is not one. */
const INLINE_ELLIPSIS =
  /\/\* ?(?:\.{3}|…) ?\*\/|(?:\/\/|#) ?(?:\.{3}|…)$|\[(?:\.{3}|…)\](?= )|…|\.{3}(?![\w$[({.])|(?<=\w)\.{3}|^\.{3}(?![\w$.]+,?$|[[({])/;

/** From the most literal reading to the most forgiving. There are never more than a few hundred, and mostly few. */
export function readingsOf(evidence: string, fileText: string): Reading[] {
  const text = visible(evidence.replace(/\r\n?/g, "\n"));
  const excerpts: Excerpt[] = [...new Set([text, withCommonSecretsMasked(text, fileText)])]
    .flatMap((version) => [{ code: version, mentions: [] }, ...excerptsOf(version)]);
  return distinct(
    distinct(excerpts).flatMap(({ code, mentions }) =>
      distinct(undecorated(code)).flatMap(fragmentings).map((fragments) => ({ fragments, mentions }))
    ),
  );
}

/** A password such as "postgres" that the file also uses as a word is not among the values that the caller masked. */
function withCommonSecretsMasked(text: string, fileText: string): string {
  let masked = text;
  const secrets = [findSecrets(text), findSecrets(text, "quote.yml")].reduce((a, b) => b.length > a.length ? b : a);
  for (const { start, end } of secrets.slice(0, 8).reverse()) {
    const value = text.slice(start, end);
    if (fileText.includes(value)) masked = masked.slice(0, start) + MASK + masked.slice(end);
  }
  return masked;
}

function undecorated(code: string): Line[][] {
  const plain = code.split("\n").map((text) => ({ text }));
  const unnumbered = plain.map(withoutNumber);
  return [
    plain,
    // In a true diff, a context line starts with a space and may go on with a minus of its own.
    plain.map((line) => withoutMarker(line, /^[-+]/)),
    plain.map((line) => withoutMarker(line, /^\s*[-+>]/)),
    unnumbered,
    unnumbered.map((line) => withoutMarker(line, /^\s*[-+>]/)),
  ];
}

function withoutNumber({ text }: Line): Line {
  const trimmed = text.trimStart();
  if (isCaption(trimmed)) return { text: "..." };
  const prefix = LINE_NUMBER.exec(trimmed)?.[0];
  return prefix === undefined ? { text } : { text: trimmed.slice(prefix.length), stripped: "number" };
}

/** A comment such as `// src/app.js:12` or `# lines 3-5`, which only says where the code below is from. */
function isCaption(line: string): boolean {
  const place = /^(?:\/\/|#) ?(\S+|lines? [\d-]+:?)$/i.exec(line.trimEnd())?.[1] ?? "";
  return place.includes(" ") || FILE_NAME.test(place);
}

function withoutMarker(line: Line, marker: RegExp): Line {
  if (DIFF_HEADER.test(line.text.trim())) return { text: "..." };
  return marker.test(line.text) ? { text: line.text.replace(marker, ""), stripped: "marker" } : line;
}

/** Dots as code, as omitted lines, and as omissions within lines; each with lines kept together, then apart. */
function fragmentings(decorated: Line[]): Fragment[][] {
  const lines = decorated.map((line) => ({ ...line, text: line.text.replace(/\s+/g, " ").trim() }))
    .filter((line) => line.text !== "");
  const omitting = lines.map((line) => ELLIPSIS_LINE.test(line.text) ? [undefined] : [fragmentOf(line)]);
  const cutting = lines.map((line) => ELLIPSIS_LINE.test(line.text) ? [undefined] : cutAtEllipses(line));
  return [lines.map(fragmentOf), omitting.flat(), cutting.flat()].flatMap((pieces) => [joined(pieces), apart(pieces)]);
}

function fragmentOf({ text, stripped }: Line): Fragment {
  return { written: text.trim(), squeezed: squeeze(text), stripped };
}

/** Undefined stands for an ellipsis. */
function cutAtEllipses(line: Line): (Fragment | undefined)[] {
  const parts = line.text.split(INLINE_ELLIPSIS);
  return parts.flatMap((text, index) => {
    const fragment = fragmentOf({ text, stripped: index === 0 ? line.stripped : undefined });
    if (index === parts.length - 1) return fragment.squeezed ? [fragment] : [];
    return fragment.squeezed ? [{ ...fragment, truncated: /\w$/.test(text) }, undefined] : [undefined];
  });
}

function joined(pieces: (Fragment | undefined)[]): Fragment[] {
  const runs: Fragment[][] = [[]];
  for (const piece of pieces) {
    if (piece) runs[runs.length - 1].push(piece);
    else runs.push([]);
  }
  return runs.filter((run) => run.length > 0).map((run) => ({
    ...fragmentOf({ text: run.map((piece) => piece.written).join(" "), stripped: run[0].stripped }),
    truncated: run[run.length - 1].truncated,
  }));
}

function apart(pieces: (Fragment | undefined)[]): Fragment[] {
  return pieces.flatMap((piece, index) => {
    if (!piece) return [];
    return pieces[index - 1] || pieces[index + 1] ? { ...piece, loose: true } : piece;
  });
}
