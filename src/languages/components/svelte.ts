import { capitalisedComponentOf } from "../javascript/tags.ts";
import { type Attribute, type Expression, readMarkup } from "./markup.ts";
import { type Code, type Framework, IDENTIFIER, partOf, withoutSpread } from "./framework.ts";
import { scriptOf } from "./script_writer.ts";

const BLOCK = /^\s*(?:\/(?![*/])|([#:@]\w+(?:\s+if\b)?))/;
/** Where a block's expression ends, and the names that the block gives begin. */
const END_OF_EXPRESSION: Record<string, RegExp | undefined> = {
  "#each": /\sas\s(?!const\b)/,
  "#await": /\s(?:then|catch)(?:\s|$)/,
};
const BLOCK_WITH_CODE = /^(?:#(?:if|each|await|key)|:else\s+if|@(?:html|render|const|debug|attach))$/;
/** What follows the colon is a function. */
const NAMES_A_FUNCTION = /^(?:use|transition|in|out|animate):([\w$.]+)/;
/** Without a value, what follows the colon is a variable. */
const NAMES_A_VARIABLE = /^(?:bind|class|style):([\w$]+)$/;
/** `$count` reads the store `count`. Runes, and paths such as "$lib/a", are no stores. */
const STORE = /(?<![\w$.'"\\])\$(?!(?:state|derived|effect|props|bindable|inspect|host)\b)(?=[A-Za-z_])/g;

const SVELTE: Framework = {
  componentOf: capitalisedComponentOf,
  propertyOf({ name, expressions }) {
    return name.text === "" ? expressions[0].text.trim() : name.text.replace(/^bind:/, "");
  },
  codeOfAttribute,
  codeOfExpression,
};

export function svelteScript(text: string): string {
  return scriptOf(text, readMarkup(text, { opening: "{", bracesInValues: "always" }), SVELTE).replace(STORE, "");
}

function codeOfAttribute({ name, expressions }: Attribute): Code[] {
  const variable = expressions.length === 0 ? NAMES_A_VARIABLE.exec(name.text)?.[1] : undefined;
  const named = NAMES_A_FUNCTION.exec(name.text)?.[1] ?? variable;
  const isName = named?.split(".").every((word) => IDENTIFIER.test(word));
  const codes = expressions.flatMap(codeOfExpression);
  return named && isName ? [{ text: named, start: name.start }, ...codes] : codes;
}

function codeOfExpression(expression: Expression): Code[] {
  const { text } = expression;
  const block = BLOCK.exec(text);
  if (!block) return [withoutSpread(expression)];
  const [head, keyword = ""] = block;
  if (!BLOCK_WITH_CODE.test(keyword)) return [];
  if (keyword === "@const") return [{ ...partOf(expression, head.length - "const".length), isStatements: true }];
  const end = END_OF_EXPRESSION[keyword]?.exec(text)?.index;
  const codes: Code[] = [{ ...partOf(expression, head.length, end), isRawHtml: keyword === "@html" }];
  const keyAt = keyword === "#each" && end !== undefined && text.trimEnd().endsWith(")") ? text.indexOf("(", end) : -1;
  return keyAt < 0 ? codes : [...codes, partOf(expression, keyAt)];
}
