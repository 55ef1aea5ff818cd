// The grammar misreads a few common forms. Each is respelled as one that it reads, on the same lines.
import { matchAt } from "../../base/sticky.ts";
import { blankComments } from "../plain/comments.ts";
import { keepLineBreaks } from "../../base/text.ts";

const ANNOTATION = String.raw`@[\w.:]+(?:\([^()\n]{0,200}\))?`;
const VISIBILITY = "public|internal|protected|private|actual|expect";
const LINE_BREAKS = String.raw`(?:[ \t]*(?://.*)?\r?\n){1,10}[ \t]*`;

/** It takes `"$name"` for plain text. */
const SHORT_TEMPLATE = /(?<!\\)\$([\p{L}_][\p{L}\p{N}_]*)/gu;
/** It does not know `$$"…"`. */
const DOLLAR_PREFIX = /(?<=[\s(=])\${2,9}(?=")/g;
/** It needs a type between a property and an annotated getter. */
const UNTYPED_PROPERTY = /\bva[lr] [\w.]{1,200}(?=[ \t\r]*\n[ \t]*@.{1,200}\s{1,40}get\b)/g;
/** It ends a class at the line break before its constructor. */
const DETACHED_CONSTRUCTOR = new RegExp(
  String
    .raw`(\bclass \w+(?:<[^\n]{1,200}>)?)(${LINE_BREAKS})((?:(?:${ANNOTATION}|${VISIBILITY})\s+){0,6}constructor ?\()`,
  "g",
);

const ANNOTATION_FIRST_ON_LINE = /^[ \t]*@(?!file:)/gm;
const NEXT_ANNOTATION = /\s*@[\w.:]+/y;
const DECLARATION = /\s*(?:(?![gs]et\b)[a-z]+\s+){0,6}?(?:class|interface|object|fun|val|var|typealias)\s+[^\s(:]/y;

export function respellKotlin(text: string): string {
  // Its scanner never returns from an annotation that ends the text.
  const ended = text.endsWith("\n") ? text : `${text}\n`;
  return markAnnotatedDeclarations(ended.replace(DETACHED_CONSTRUCTOR, attachConstructor))
    .replace(UNTYPED_PROPERTY, "$&: Any")
    .replace(DOLLAR_PREFIX, (dollars) => "+ ".repeat(dollars.length))
    .replace(SHORT_TEMPLATE, "$${$1}");
}

/** The line breaks move inside the parentheses. */
function attachConstructor(_whole: string, header: string, breaks: string, constructor: string): string {
  const innerBreaks = keepLineBreaks(constructor);
  return `${header} ${constructor.replace(/\s+/g, " ")}${breaks}${innerBreaks}`;
}

/** It may take `@Preview private fun a() {}` for an annotated infix call. No expression starts with `final`. */
function markAnnotatedDeclarations(text: string): string {
  const { skeleton } = blankComments("", text, "code");
  let marked = "";
  let copied = 0;
  let scanned = 0;
  for (const match of skeleton.matchAll(ANNOTATION_FIRST_ON_LINE)) {
    const start = match.index + match[0].length - 1;
    if (start < scanned) continue;
    scanned = endOfAnnotations(skeleton, start);
    if (!matchAt(DECLARATION, skeleton, scanned)) continue;
    marked += `${text.slice(copied, start)}final `;
    copied = start;
  }
  return marked + text.slice(copied);
}

function endOfAnnotations(skeleton: string, start: number): number {
  let end = start;
  while (true) {
    const annotation = matchAt(NEXT_ANNOTATION, skeleton, end);
    if (!annotation) return end;
    end += annotation[0].length;
    if (skeleton[end] === "(") end = endOfParentheses(skeleton, end);
  }
}

function endOfParentheses(skeleton: string, open: number): number {
  let depth = 0;
  for (let index = open; index < skeleton.length; index++) {
    if (skeleton[index] === "(") depth++;
    if (skeleton[index] === ")") depth--;
    if (depth === 0) return index + 1;
  }
  return skeleton.length;
}
