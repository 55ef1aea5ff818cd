import { capitalisedComponentOf } from "../javascript/tags.ts";
import { readMarkup } from "./markup.ts";
import { type Framework, withoutSpread } from "./framework.ts";
import { scriptOf } from "./script_writer.ts";

const FRONT_MATTER = /^((?:\s|<!--.*-->)*---)([^]*?\n)[ \t]*---/;

const ASTRO: Framework = {
  componentOf: capitalisedComponentOf,
  propertyOf: ({ name, expressions }) => name.text === "" ? expressions[0].text.trim() : name.text,
  codeOfAttribute({ name, expressions }) {
    return expressions.map((expression) => ({ ...withoutSpread(expression), isRawHtml: name.text === "set:html" }));
  },
  codeOfExpression: (expression) => [expression],
};

export function astroScript(text: string): string {
  const [whole = "", fence, script] = FRONT_MATTER.exec(text) ?? [];
  const rules = { opening: "{", bracesInValues: "unquoted", hasMarkupInCode: true, verbatim: "is:raw" } as const;
  const frontMatter = whole ? { text: script, start: fence.length } : undefined;
  return scriptOf(text, readMarkup(text, rules, whole.length), ASTRO, frontMatter);
}
