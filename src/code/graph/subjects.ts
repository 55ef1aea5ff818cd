import type { Definition } from "../../base/outline.ts";
import { contains } from "../../base/range.ts";

/** A definition whose uses are sought. */
export interface Subject {
  /** As the caller wrote it. */
  name: string;
  /** What its uses spell. */
  word: string;
  /** It is, or may be, reached through a value or a type, and not through an import. */
  isMember: boolean;
  isDefined: boolean;
}

const QUALIFIER = /\.|::|->|(?<=\w)#/;
const CONSTRUCTOR = /^(?:constructor|__init__|__new__|initialize|__construct)$/;
const CALLABLE = /^(?:function|method|test)$/;

/** The definitions that `name`, `Class.name`, `Class::name` or `name()` means. */
export function definitionsNamed(name: string, outline: readonly Definition[]): Definition[] {
  const exact = outline.filter((definition) => definition.name === name);
  if (exact.length > 0) return exact;
  const words = wordsOf(name);
  const named = outline.filter((definition) => wordsOf(definition.name).at(-1) === words.at(-1));
  const qualified = named.filter((definition) => ownerOf(definition, outline)?.name === words.at(-2));
  return qualified.length > 0 ? qualified : named;
}

export function subjectsOf(name: string, outline: readonly Definition[]): Subject[] {
  // A file that is one function, `module.exports = () => {}`, is used under whatever name its importers give it.
  const word = name === "module.exports" ? "default" : lastWordOf(name, outline);
  const definitions = definitionsNamed(name, outline);
  if (definitions.length === 0) return [{ name, word, isMember: true, isDefined: false }];
  const owners = definitions.flatMap((definition) => ownerOf(definition, outline) ?? []);
  const isMember = definitions.some(({ kind }) => kind === "method") || owners.some(({ kind }) => !CALLABLE.test(kind));
  const subject = { name, word, isMember, isDefined: true };
  if (!CONSTRUCTOR.test(word)) return [subject];
  return [subject, ...owners.map((owner) => ({ name, word: owner.name, isMember: false, isDefined: true }))];
}

/** The innermost definition around a line that other code can refer to: a local function is part of its host. */
export function definitionAround(line: number, outline: readonly Definition[]): Definition | undefined {
  const around = outline.filter((definition) => contains(definition, { startLine: line, endLine: line }));
  return around.find(({ kind }) => CALLABLE.test(kind)) ?? around.at(-1);
}

function ownerOf(definition: Definition, outline: readonly Definition[]): Definition | undefined {
  return outline.slice(0, outline.indexOf(definition)).findLast((other) => contains(other, definition));
}

/** In Bash, `net::get` is one word. */
function lastWordOf(name: string, outline: readonly Definition[]): string {
  const isOneWord = name.includes("::") && outline.some((definition) => definition.name === name);
  return isOneWord ? name : wordsOf(name).at(-1)!;
}

function wordsOf(name: string): string[] {
  return name.replace(/\(\)$/, "").split(QUALIFIER);
}
