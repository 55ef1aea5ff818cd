// The grammar misreads a few common forms. Each is respelled as one that means the same, on the same lines.

const ANNOTATION = String.raw`@[\w.:]+(?:\([^()\n]{0,200}\))?`;
const VISIBILITY = "public|internal|protected|private|actual|expect";
const LINE_BREAKS = String.raw`(?:[ \t]*(?://.*)?\r?\n){1,10}[ \t]*`;

/** It takes `"$name"` for plain text. */
const SHORT_TEMPLATE = /(?<!\\)\$([\p{L}_][\p{L}\p{N}_]*)/gu;
/** It takes `@Name(argument)` for an annotation on the expression `(argument)`. */
const ANNOTATION_WITH_ARGUMENTS = /^([ \t]*@)([\w.]+\((?:"(?:\\.|[^"\\\n])*"|[^()"@]|\([^()@]*\)){0,2000}\))/gm;
/** After an annotation, it takes `data object Name` for an infix call. No expression starts with `final`. */
const SOFT_MODIFIER =
  /^([ \t]*(?:@\S+ )?)(?=(?:annotation|data|enum|expect|actual|value|const|inner|operator) (?:class|object|interface|fun|val)\b)/gm;
/** It ends a class at the line break before its constructor. */
const DETACHED_CONSTRUCTOR = new RegExp(
  String
    .raw`(\bclass \w+(?:<[^\n]{1,200}>)?)(${LINE_BREAKS})((?:(?:${ANNOTATION}|${VISIBILITY})\s+){0,6}constructor ?\()`,
  "g",
);

export function respellKotlin(text: string): string {
  return text
    .replace(DETACHED_CONSTRUCTOR, attachConstructor)
    .replace(ANNOTATION_WITH_ARGUMENTS, "$1[$2]")
    .replace(SOFT_MODIFIER, "$1final ")
    .replace(SHORT_TEMPLATE, "$${$1}");
}

/** The line breaks move inside the parentheses. */
function attachConstructor(_whole: string, header: string, breaks: string, constructor: string): string {
  const innerBreaks = constructor.replace(/[^\n]/g, "");
  return `${header} ${constructor.replace(/\s+/g, " ")}${breaks}${innerBreaks}`;
}
