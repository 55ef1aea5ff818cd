// What a name says about the value that it is given.
import { isPlaceholder, looksChosen, looksRandom, wordsOf } from "./secrets_values.ts";

/** A password can be any text. A token or key is more often a lexer's or a map's, so its value must look the part. */
export type Strength = "password" | "token" | "key";

/** Words that may follow the telling one, as in SECRET_KEY_BASE and passwordProd. */
const SUFFIX =
  /^(?:value|val|str|string|text|plain|raw|base|hex|b|bytes|prod|production|dev|staging|test|live|old|new|v)$/;
const PASSWORD =
  /(?:password|passwd|passphrase|secret)$|(?:db|database|admin|root|user|smtp|mail|mysql|pg|redis|ftp|auth|store|key)(?:pass|pwd)$/;
const CREDENTIAL =
  /(?:api|secret|private|access|signing|encryption|master|license|jwt|hmac|aes|auth|account)key$|(?:api|auth|access|refresh|bearer|secret|private|admin|bot|github|gitlab|slack|npm|deploy)token$/;
/** What schemas, forms and options say about a password field. */
const DESCRIPTION =
  /^(?:string|str|text|number|int(?:eger)?|bool(?:ean)?|object|function|symbol|undefined|null|nil|none|true|false|yes|off|any|unknown|required|optional|hidden|inherit|include|omit|write|read|varchar|utf-?8|base64|hex|(?:required|min|max|nullable)[|:].*)$/i;
const LABEL_WORD =
  /^(?:new|old|current|confirm|reset|forgot|change|user|client|x|api|key|token|secret|pass|password|passwd|pwd|access|auth)$/;
const TELLING_WORD = /pass(?:word|phrase)|secret|token|key|credential/i;

export function strengthOf(name: string): Strength | undefined {
  const words = wordsOf(name);
  while (words.length > 1 && SUFFIX.test(words[words.length - 1])) words.pop();
  const joined = words.join("");
  if (PASSWORD.test(joined) || CREDENTIAL.test(joined)) return "password";
  if (/^(?:pass|pwd|auth|authorization|credentials?|salt|\w*token)$/.test(words.at(-1) ?? "")) return "token";
  return joined.endsWith("key") && !/pub(?:lic)?key$/.test(joined) ? "key" : undefined;
}

export function isSecretValue(name: string, strength: Strength, value: string): boolean {
  if (value.length < 4 || isPlaceholder(value) || isReference(value)) return false;
  if (strength === "password") return !DESCRIPTION.test(value) && !isLabel(name, value);
  if (/[\s\\()[\]{}|]/.test(value)) return false;
  if (strength === "key") return value.length >= 16 && looksRandom(value);
  if (/(?:pass|pwd)$/i.test(name)) return looksChosen(value) || looksRandom(value);
  return looksRandom(value) ||
    (value.length >= 8 && looksChosen(value) && /\d{3}|\d\D+\d\D+\d/.test(value.slice(0, 64)));
}

/** It says where the secret is: a URL, a file, an environment variable, or the header of a key that follows. */
function isReference(value: string): boolean {
  if (/^(?:[a-z]{2,10}:\/\/|-----BEGIN|(?:process\.)?env[.:(]|#\/|(?:Bearer|Basic)\b)/.test(value)) return true;
  if (/^[A-Z]+(?:_[A-Z\d]+)+$/.test(value.slice(0, 100))) return TELLING_WORD.test(value);
  return /^(?:\.{0,2}|~)\/[\w./:-]*$|\.(?:pem|key|json|txt|crt|p12)$/.test(value) && !looksRandom(value);
}

/** The name over again, as in `PASSWORD: "new-password"`, or a caption or message for a person. */
function isLabel(name: string, value: string): boolean {
  if (/\s/.test(value)) {
    return /^\p{Lu}\p{Ll}*\s|[.:?]\s*$/u.test(value.trimEnd().slice(0, 200)) && !/\d/.test(value) ||
      TELLING_WORD.test(value) && value.split(" ").length > 3 || /password/i.test(value);
  }
  if (!/[!-~]/.test(value)) return true;
  if (!/^[a-z_.:/-]+$/i.test(value)) return false;
  const own = wordsOf(name);
  const words = wordsOf(value);
  return words.every((word) => own.includes(word) || LABEL_WORD.test(word)) ||
    (/[.:/]/.test(value) && TELLING_WORD.test(value));
}
