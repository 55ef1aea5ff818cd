import { offsetsOf } from "../syntax/access.ts";
import type { Codebase } from "./codebase.ts";

/** What may stand before a name that is being declared: modifiers, a type, a receiver, an owner. */
const DECLARING_PREFIX = /^\s*(?:func \(.*\) |(?:@\w+\(.*\) )?[\w\s*&<>[\],:?@#$~."'`-]*)$/;
const USING_PREFIX = /^\s*(?:return|await|new|import|from|throw|else|case|if|yield|\*|#\s)[\s(]/;
const MAX_PREFIX_CHARS = 200;

/** Tells from the text, to spare a parse. */
export function mayDeclare(code: Codebase, path: string, word: string): boolean {
  if (code.languageOf(path)?.ignoresCase === "always") return true;
  const text = code.textOf(path);
  return offsetsOf(text, word).some((start) => {
    const before = text.slice(Math.max(0, start - MAX_PREFIX_CHARS), start).split(/[\n{;]/).at(-1)!;
    const after = text.slice(start + word.length, start + word.length + 3);
    const isMember = /(?<!def self)\.$|->$/.test(before);
    if (isMember) return /^\s*=(?!=)/.test(after);
    return /\b(?:function|class)\s+$/.test(before) || (DECLARING_PREFIX.test(before) && !USING_PREFIX.test(before));
  });
}
