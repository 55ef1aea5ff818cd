// Definitions that only give another name to a function or a type.
import { type Declaration, isCallable, isType, isValue } from "../syntax/declaration.ts";
import type { Codebase } from "./codebase.ts";
import type { Subject } from "./use_search.ts";
import type { Use } from "./uses.ts";

/** `rateOf;`, `prices.rateOf` or `rateOf as Rate`, up to the end of a definition. */
const BARE_VALUE =
  /\s*(?:&|::)?(?:[\w$]+(?:\.|::))*([\w$]+)(?:\.bind\([\w$]*\)| (?:as|satisfies) [\w$.<>, ]+)?\s*[;,]?\s*(?:(?:\/\/|#).*)?$/;
const ASSIGNED = new RegExp(`(?:=|^#\\s*define \\w+ )${BARE_VALUE.source}`);
const TYPEDEF = /^\s*typedef\s+(?:\w*::)*(\w+)\s+\w+\s*;/;
const RENAMINGS = [ASSIGNED, TYPEDEF];
/** `tariff: rateOf,` in an object. */
const PROPERTY = new RegExp(`^\\s*[\\w$]+:${BARE_VALUE.source}`);
/** Each name of `{ rateOf, taxOf }`. */
const SHORTHAND = /(?<=(?:^|[{,])\s*)[\w$]+(?=\s*(?:$|[,}]))/g;
const RUBY_ALIAS = /^\s*alias(?:_method)?[ (]+:?(\w+[?!]?),? +:?(\w+[?!]?)/;
const MAX_ALIAS_CHARS = 300;

/** The definition that this use makes stand for the subject, if it does. */
export function aliasMadeBy(code: Codebase, subject: Subject, use: Use): Declaration | undefined {
  const { declaration, skipsIndirect } = subject;
  const { path, name, line, role, within } = use;
  if (!within || isValue(declaration)) return undefined;
  if (isCallable(within) && (within.kind !== "macro" || within.arity)) return undefined;
  const text = code.linesOf(path)[line - 1] ?? "";
  if (text.length > MAX_ALIAS_CHARS) return undefined;
  const [, newName, oldName] = RUBY_ALIAS.exec(text) ?? [];
  if (oldName === name) return { ...declaration, name: newName, nameLine: line };

  // After the colon of a field, a type is only that field's type.
  const mayBeProperty = isCallable(declaration) && !skipsIndirect && !isType(within) &&
    code.languageOf(path)?.nodes.members.pair !== undefined;
  if (mayBeProperty && role === "read" && text.match(SHORTHAND)?.includes(name)) {
    return { ...within, name, kind: "field", owner: within.name, nameLine: line };
  }
  const forms = mayBeProperty && within.kind === "field" ? [...RENAMINGS, PROPERTY] : RENAMINGS;
  return isWholeValue(code, use, within, forms) ? within : undefined;
}

/** Whether this mention is all that the definition stands for. */
export function isWholeValue(
  code: Codebase,
  { path, name, line, role }: Pick<Use, "path" | "name" | "line" | "role">,
  definition: Declaration,
  forms = RENAMINGS,
): boolean {
  if (role !== "read" || definition.endLine !== line || line - definition.nameLine > 1) return false;
  const written = code.linesOf(path).slice(definition.nameLine - 1, line).join(" ");
  return written.length <= MAX_ALIAS_CHARS && forms.some((form) => form.exec(written)?.[1] === name);
}
