// Python classes whose fields are the parameters of their constructor.
import { type Token, withoutComments } from "../shape/token.ts";
import { isConstructor } from "./declaration.ts";
import type { Span } from "./declared_names.ts";
import type { Located } from "./structure.ts";

interface Parsed {
  text: string;
  located: readonly Located[];
  tokensIn(span: Span): Token[];
}

interface DataClass {
  type: Located;
  text: string;
  parameters(): Parameter[];
}

interface Parameter {
  name: string;
  isRequired: boolean;
  isPositional: boolean;
}

const DECORATOR = /^\s*@(?:\w+\.)*(?:dataclass|define|frozen|s)\b/m;
const BASES = /^\s*class \w+(?:\[[^\]]*\])?\(([^]*)\)/m;
/** A project's own base of its models is in another file, and known only by its name. */
const DATA_BASE = /^(?:NamedTuple|TypedDict|BaseSettings|\w*Model)$/;
const FIELD_OPTIONS = /^(?:[fF]ield|ib|attrib)$/;
const DEFAULT = /^(?:default|default_factory|factory)$/;

export function dataClassesIn(file: Parsed): DataClass[] {
  const found: DataClass[] = [];
  for (const type of file.located.filter(({ declaration }) => declaration.kind === "class")) {
    const head = file.text.slice(type.start, type.bodyStart);
    const isData = (base: string) => DATA_BASE.test(base) || found.some(({ type }) => type.declaration.name === base);
    if (!DECORATOR.test(head) && !BASES.exec(head)?.[1].split(/\W+/).some(isData)) continue;
    const members = file.located.filter(({ parent }) => parent === type);
    if (members.some(({ declaration }) => isConstructor(declaration))) continue;
    found.push({
      type,
      text: file.text.slice(type.start, type.end),
      parameters: () => parametersOf(file, head, members),
    });
  }
  return found;
}

/** Whether a parameter has gone or lost its position, or is required and was not. */
export function breaksConstructions(before: DataClass, after: DataClass): boolean {
  if (before.text === after.text) return false;
  const [olds, news] = [before.parameters(), after.parameters()];
  const isKept = ({ name, isPositional }: Parameter, index: number) =>
    isPositional ? news[index]?.name === name && news[index].isPositional : news.some((now) => now.name === name);
  const wasRequired = (name: string) => olds.some((old) => old.name === name && old.isRequired);
  return !olds.every(isKept) || news.some(({ name, isRequired }) => isRequired && !wasRequired(name));
}

function parametersOf(file: Parsed, head: string, members: readonly Located[]): Parameter[] {
  const isTotal = !/\btotal\s*=\s*False/.test(head);
  const isModel = !DECORATOR.test(head) && !/\b(?:NamedTuple|TypedDict)\b/.test(head);
  let isPositional = !isModel && !/\bTypedDict\b|\bkw_only\s*=\s*True/.test(head);
  const parameters: Parameter[] = [];
  for (const field of members.filter(({ declaration }) => declaration.kind === "field")) {
    const { name } = field.declaration;
    const words = withoutComments(file.tokensIn(field)).map(({ text }) => text);
    if (words.includes("KW_ONLY")) isPositional = false;
    const isField = words[1] === ":" || (words[1] === "=" && words.some((word) => FIELD_OPTIONS.test(word)));
    const isPrivate = isModel && name.startsWith("_");
    if (!isField || isPrivate || /\b(?:ClassVar|KW_ONLY|init = False)\b/.test(words.join(" "))) continue;
    const mayBeLeftOut = isTotal ? words.includes("NotRequired") : !words.includes("Required");
    parameters.push({ name, isRequired: !mayBeLeftOut && !hasDefault(words), isPositional });
  }
  return parameters;
}

/** A value such as `field(...)` only describes its field, unless it gives a default: by name, or as its first argument. */
function hasDefault(words: readonly string[]): boolean {
  if (words.some((word, at) => DEFAULT.test(word) && words[at + 1] === "=" && words[at + 2] !== "...")) return true;
  const value = valueIn(words);
  const call = value.indexOf("(");
  if (!FIELD_OPTIONS.test(value[call - 1] ?? "")) return value.length > 0;
  return value[call + 1] !== "..." && value[call + 1] !== ")" && value[call + 2] !== "=";
}

/** What follows the `=` that is in no brackets. */
function valueIn(words: readonly string[]): readonly string[] {
  let depth = 0;
  for (const [at, word] of words.entries()) {
    if (word === "=" && depth === 0) return words.slice(at + 1);
    depth += Number(word === "(" || word === "[") - Number(word === ")" || word === "]");
  }
  return [];
}
