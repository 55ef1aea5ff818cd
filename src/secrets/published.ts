// What is published reaches more people than the code does, and stays. So it repeats nothing that looks like a
// credential, even if nothing about its place said so and it was served.
import { memoize } from "../base/collections.ts";
import { isRecord } from "../base/json.ts";
import { KnownSecrets } from "./known.ts";
import { literalsIn } from "./literals.ts";
import { findSecrets, maskKnown, maskSecrets } from "./mask.ts";
import { isDistinctive, MASK, valuesOf, wordsOf } from "./values.ts";

/** Fields whose values name something, and must stay as they are. They are no secrets in a sentence either. */
const NAMING_FIELD =
  /(?:^| )(?:ids?|hash|digest|commit|fingerprints?|waiver|paths?|files?|folder|location|from|target|branch|ref|base|session|continues|key|at|version)$/;
/** What pins a dependency or names a commit. */
const DIGEST_BEFORE = /(?:\b(?:sha\d*|md5|commits?|blob|tree|hash|digest|checksum|rev|ref|integrity)\W{1,4}|@)$/i;
/** In hex, or in base64 with the length of a SHA. */
const DIGEST = /^(?:[\da-f]+|[\w+/]{27}=|[\w+/]{43}=|[\w+/]{64}|[\w+/]{86}==)$/i;
/** It ends in random letters, and a message may be the only place that names it. */
const SESSION_ID = /^\d{4}-\d\d-\d\d_[a-z\d-]{1,40}_[a-z\d]{6}$/;
const REPLACES_CODE = "suggestedFix";

/** A copy of a JSON value in which no text has such a literal. */
export function withoutCredentials<T>(value: T): T {
  const isNaming = memoize((key: string) => NAMING_FIELD.test(wordsOf(key).join(" ")));
  const literals = new Set<string>();
  const names: string[] = [];
  mapTexts(value, "", (text, key) => {
    if (isNaming(key)) names.push(text);
    else for (const literal of literalsToHide(text)) literals.add(literal);
    return text;
  });
  const candidates = new KnownSecrets(literals);
  for (const name of names) {
    for (const { start, end } of candidates.find(name, "prose")) literals.delete(name.slice(start, end));
  }
  const known = new KnownSecrets(literals);
  return mapTexts(value, "", (text, key) => {
    if (isNaming(key)) return text;
    const masked = known.maskProse(text);
    // A host would write the mask into the code.
    return key === REPLACES_CODE && masked.includes(MASK) ? undefined : masked;
  });
}

/** For a test's title or a heading in an outline, which is cached with no thought of what other files call secret. */
export function maskTitle(text: string): string {
  return maskSecrets(maskKnown(text, literalsToHide(text)));
}

function literalsToHide(text: string): string[] {
  // An earlier release may have stored what this one masks.
  const hidden = valuesOf(text, findSecrets(text)).filter(isDistinctive);
  for (const { start, end, looks } of literalsIn(text)) {
    if (looks === "weak") continue;
    const before = text.slice(Math.max(0, start - 16), start);
    // Without quotes, a good password cannot be told from a name in the code.
    const isLiteral = looks === "generated" || /["']$/.test(before) || /[A-Z].*[!@#$]/.test(text.slice(start, end));
    const value = text.slice(start, end);
    const isName = SESSION_ID.test(value) || (DIGEST_BEFORE.test(before) && DIGEST.test(value));
    if (isLiteral && !isName) hidden.push(value);
  }
  return hidden;
}

function mapTexts<T>(value: T, key: string, change: (text: string, key: string) => string | undefined): T {
  if (typeof value === "string") return change(value, key) as T;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, key, change)) as T;
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, mapTexts(field, name, change)])) as T;
}
