// The preprocessor works on text, before any syntax, and macros often leave the grammar unable to read what lies
// around an include. So directives are read as a compiler reads them: from text, past comments and strings.

export interface IncludeDirective {
  /** As written: `"a.h"`, `<a.h>`, or the name of a macro. */
  header: string;
  line: number;
  /** `#include_next`, which passes over the including file's own folder. */
  isNext?: true;
}

export interface Directives {
  includes: IncludeDirective[];
  /** Macros that stand for a header, each as [name, header]. */
  macros: [string, string][];
}

const GAP = String.raw`(?:[ \t]|\\\n|/\*[^*\n]{0,200}\*/)*`;
const HASH = String.raw`^[ \t]*(?:/\*[^*\n]{0,200}\*/[ \t]*)?#${GAP}`;
const HEADER = String.raw`"[^"\n]{1,300}"|<[^>\n]{1,300}>`;
const TOKEN = new RegExp(
  [
    String.raw`${HASH}(?<directive>include_next|include|import)\b${GAP}(?<header>${HEADER}|\w+)`,
    String.raw`${HASH}define[ \t]+(?<macro>\w+)${GAP}(?<value>${HEADER})`,
    String.raw`/\*[^]*?(?:\*/|$(?![^]))`,
    String.raw`//(?:\\\n|.)*`,
    String.raw`\b(?:u8|[uUL])?R"(?<fence>[^\s()\\]{0,16})\([^]*?(?:\)\k<fence>"|$(?![^]))`,
    String.raw`"(?:\\[^]|[^"\\\n])*"?`,
    String.raw`'(?:\\.|[^'\\\n])'`,
  ].join("|"),
  "gm",
);
const NAMES_HEADER = /^.[\w./-]+\.(?:h\w{0,2}|inc|inl|def|c|cc|cpp).$/;

export function directivesOf(text: string): Directives {
  const found: Directives = { includes: [], macros: [] };
  let line = 1;
  let offset = 0;
  for (const token of text.matchAll(TOKEN)) {
    const { directive, header, macro, value } = token.groups!;
    if (macro && NAMES_HEADER.test(value)) found.macros.push([macro, value]);
    if (!directive) continue;
    for (; offset < token.index; offset++) if (text[offset] === "\n") line++;
    found.includes.push({ header, line, isNext: directive === "include_next" || undefined });
  }
  return found;
}
