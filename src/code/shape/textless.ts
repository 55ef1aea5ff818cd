// A mark that spells none of its code out, and that the code itself spells out again.
import { digestOf } from "../../base/hash.ts";
import type { Token } from "./token.ts";

interface Spelled {
  tokens: Token[];
  bound: Record<number, string[]>;
}

/** No token of any code starts so. */
const DIGEST_SIGN = "\0#";
/** Punctuation says nothing of the code, and is longer as a digest. */
const PUNCTUATION = /^[^\p{L}\p{N}]{1,3}$/u;

/** A token with a mask is compared by what surrounds the mask, so it keeps that, as `publish` gives it. */
export function withoutText<Mark extends Spelled>(mark: Mark, publish: (text: string) => string): Mark {
  return respelled(mark, (text) => {
    if (isDigest(text) || PUNCTUATION.test(text)) return text;
    return text.includes("REDACTED") ? publish(text) : digestFor(text);
  });
}

/** A digest that is left stands for a token that the file does not have. */
export function spellerFor(file: readonly Token[]): <Mark extends Spelled>(mark: Mark) => Mark {
  let texts: Map<string, string> | undefined;
  return (mark) => {
    if (!mark.tokens.some(({ text }) => isDigest(text))) return mark;
    texts ??= new Map(Array.from(new Set(file.map(({ text }) => text)), (text) => [digestFor(text), text]));
    return respelled(mark, (text) => texts!.get(text) ?? text);
  };
}

export function isDigest(text: string): boolean {
  return text.startsWith(DIGEST_SIGN);
}

function digestFor(text: string): string {
  return DIGEST_SIGN + digestOf(text).toString(36);
}

function respelled<Mark extends Spelled>(mark: Mark, change: (text: string) => string): Mark {
  return {
    ...mark,
    tokens: mark.tokens.map((token) => ({ ...token, text: change(token.text) })),
    bound: Object.fromEntries(Object.entries(mark.bound).map(([scope, names]) => [scope, names.map(change)])),
  };
}
