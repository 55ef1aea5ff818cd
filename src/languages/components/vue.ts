import { camelCase, vueComponentOf } from "../javascript/tags.ts";
import { type Attribute, readMarkup } from "./markup.ts";
import { type Code, type Framework, IDENTIFIER, partOf } from "./framework.ts";
import { scriptOf } from "./script_writer.ts";

const BUILT_IN_DIRECTIVE = /^(?:if|else|else-if|for|show|model|bind|on|slot|html|text|once|memo|pre|cloak)$/;
const SHORTHANDS: Record<string, string | undefined> = { ":": "v-bind:", ".": "v-bind:", "@": "v-on:", "#": "v-slot:" };
const DIRECTIVE = /^v-([\w-]+)(?::(\[[^\]]*\]|[^.]*))?/;
const LOOP_SOURCE = /\s(?:in|of)\s/;

const VUE: Framework = {
  componentOf: vueComponentOf,
  propertyOf(attribute) {
    const { directive, argument } = directiveOf(attribute);
    if (directive === undefined) return camelCase(attribute.name.text);
    if (directive === "model") return camelCase(argument ?? "modelValue");
    return directive === "bind" && argument ? camelCase(argument) : undefined;
  },
  codeOfAttribute,
  codeOfExpression: (expression) => [expression],
};

export function vueScript(text: string): string {
  return scriptOf(text, readMarkup(text, { opening: "{{", bracesInValues: "never", verbatim: "v-pre" }), VUE);
}

function directiveOf({ name: { text } }: Attribute): { directive?: string; argument?: string } {
  const shorthand = SHORTHANDS[text[0]];
  const [, directive, argument] = DIRECTIVE.exec(shorthand ? shorthand + text.slice(1) : text) ?? [];
  return { directive, argument };
}

function codeOfAttribute(attribute: Attribute): Code[] {
  const { directive, argument = "" } = directiveOf(attribute);
  if (directive === undefined) return [];
  const { name: { start }, value } = attribute;
  const codes: Code[] = [];
  if (!BUILT_IN_DIRECTIVE.test(directive)) codes.push({ text: camelCase(`v-${directive}`), start });
  if (argument.startsWith("[")) codes.push({ text: argument, start });
  // `:total` is short for `:total="total"`.
  if (!value && directive === "bind" && IDENTIFIER.test(camelCase(argument))) {
    codes.push({ text: camelCase(argument), start });
  }
  // What a slot or a loop names is its own.
  if (!value || directive === "slot") return codes;
  if (directive === "for") return [partOf(value, Math.max(0, value.text.search(LOOP_SOURCE)) + " in ".length)];
  const isStatements = directive === "on" && /;|^\s*if\b/.test(value.text);
  return [...codes, { ...value, isStatements, isRawHtml: directive === "html" }];
}
