// What a name says about the value that it is given.
import { isPlainlyNoSecret } from "./not_secret.ts";
import { isPlaceholder, looksChosen, looksRandom, wordsOf } from "./values.ts";

/** A password can be any text. A token or key is more often a lexer's or a map's, so its value must look the part. */
export type Strength = "password" | "token" | "key";

const MIN_LENGTH: Record<Strength, number> = { password: 4, token: 6, key: 16 };
/** Words that may follow the telling one, and say how it is written or whose it is: SECRET_KEY_BASE, passwordForSmtp. */
const SUFFIX =
  /^(?:value|val|str|string|text|plain|raw|base|hex|b|bytes|prod|production|dev|staging|test|live|old|new|v|for|app|db|admin|root|smtp|mail|redis|mysql|postgres|jwt|readonly|confirmation)$/;
const PASSWORD =
  /(?:password|passwd|passphrase|passcode|secret)$|pepper$|(?:db|database|admin|root|user|smtp|mail|mysql|pg|redis|ftp|auth|store|key|require|bind|ssh|become|sudo|vault)pass$|pwd$|psw$|(?:root|bind|db|admin)pw$|psk$|masterauth$/;
const CREDENTIAL =
  /(?:api|secret|private|access|signing|encryption|master|license|jwt|hmac|aes|auth|account|shared)key$|(?:api|auth|access|refresh|bearer|secret|private|admin|bot|github|gitlab|slack|npm|deploy)token$/;
/** What schemas, forms and options say about a password field, and what a manifest says about a package. */
const DESCRIPTION =
  /^(?:string|str|text|number|int(?:eger)?|bool(?:ean)?|object|function|symbol|undefined|null|nil|none|empty|blank|unset|true|false|yes|off|any|unknown|required|optional|hidden|inherit|include|omit|write|read|varchar|utf-?8|latin-?1|ascii|base64|hex|[~^]?\d+\.\d+\.[\dx].*|(?:required|min|max|nullable)[|:].*)$/i;
const LABEL_WORD =
  /^(?:new|old|current|confirm|reset|forgot|change|user|client|x|api|key|token|secret|pass|password|passwd|pwd|access|auth)$/;
/** A call or a regular expression in a string: masking it would hide what the program does. */
const CODE = /[a-z]{3}\((?:["'`)]|[\w.]{1,40}[,)])|^\^.*\$$|\(\?[=:!]/;
/** Such as `custom-headers` and `login_form`: a part of a program that the name is mapped to. */
const NAMES_A_PART =
  /^(?:[a-z]+[-_.]){1,4}(?:header|field|input|form|label|icon|error|page|button|view|modal|dialog|hint|message|title|type|mode|method|option|setting|config|param|rule|policy|provider|handler|route|column|file|path|name|id|auth|strategy|manager|service|template|required|invalid|mismatch)s?$/;
const TELLING_WORD = /pass|pwd|secret|token|key|credential/i;

export function strengthOf(name: string): Strength | undefined {
  const words = wordsOf(name);
  while (words.length > 1 && SUFFIX.test(words[words.length - 1])) words.pop();
  const joined = words.join("");
  if (PASSWORD.test(joined) || (words.length > 1 && words.at(-1) === "pw") || CREDENTIAL.test(joined)) {
    return "password";
  }
  if (/^(?:pass|pw|auth|authorization|credentials?|salt|\w*token)$/.test(words.at(-1) ?? "")) return "token";
  return joined.endsWith("key") && !/pub(?:lic)?key$/.test(joined) ? "key" : undefined;
}

export function isSecretValue(name: string, strength: Strength, value: string): boolean {
  if (value.length < MIN_LENGTH[strength] || !fitsName(name, strength, value)) return false;
  return !isPlaceholder(value) && !isReference(value) && !CODE.test(value) && !isPlainlyNoSecret(value);
}

function fitsName(name: string, strength: Strength, value: string): boolean {
  if (strength === "password") return !DESCRIPTION.test(value) && !isCaption(value) && !isLabel(name, value);
  if (/[\s\\()[\]{}|]/.test(value)) return false;
  if (strength === "key") return looksRandom(value);
  if (/pass$/i.test(name)) return looksChosen(value) || looksRandom(value);
  if (/secret/i.test(value)) return !isLabel(name, value);
  return looksRandom(value) ||
    (value.length >= 8 && looksChosen(value) && /\d{3}|\d\D+\d\D+\d/.test(value.slice(0, 64)));
}

/** A call may as well be given a caption, a path, an address or a provider to sign in with. */
export function isPasswordArgument(value: string): boolean {
  if (/^(?:git(?:hub|lab)|google|facebook|oauth2?|oidc|saml|ldap|webauthn|local)$/.test(value)) return false;
  return isSecretValue("password", "password", value) && !/[@/]\w+\.|^\//.test(value);
}

/** It says where the secret is: a URL, a file, an environment variable, or the header of a key that follows. */
function isReference(value: string): boolean {
  if (/^(?:[a-z]{2,10}:\/\/|-----BEGIN|--[a-z]|GHSA-|(?:process\.)?env[.:(]|#\/|(?:Bearer|Basic)\b)/.test(value)) {
    return true;
  }
  if (/^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(value.slice(0, 100))) {
    return TELLING_WORD.test(value) && !/\d{3}/.test(value);
  }
  return /^(?:\.{0,2}|~)\/[\w./:-]*$|\.(?:pem|key|json|txt|crt|p12)$/.test(value) && !looksRandom(value);
}

/** A caption or message for a person, unlike a passphrase such as "keyboard cat". */
function isCaption(value: string): boolean {
  if (!/[!-~]/.test(value)) return true;
  const words = value.trim().split(/\s+/);
  if (words.length === 1) return /^\p{Lu}\p{Ll}+:\s*$/u.test(value);
  if (/^(?:is|does|(?:must|should|cannot) (?:not|be|have|contain|include|match|exceed|start|end)) /.test(value)) {
    return true;
  }
  if (/password/i.test(value) || (TELLING_WORD.test(value) && words.length > 4)) return true;
  return !/\d/.test(value) && (isSentenceCase(words) || /[.:?]$/.test(words[words.length - 1]));
}

function isSentenceCase([first, ...rest]: string[]): boolean {
  return /^\p{Lu}\p{Ll}*$/u.test(first) && (rest.length < 3 || rest.some((word) => /^\p{Ll}/u.test(word)));
}

/** The name over again, as in `PASSWORD: "new-password"`, or the key of a message or setting. */
function isLabel(name: string, value: string): boolean {
  if (NAMES_A_PART.test(value)) return true;
  if (!/^[a-z_.:/-]+$/i.test(value) || !TELLING_WORD.test(value)) return false;
  const own = wordsOf(name);
  if (own.some((word, at) => word + own[at + 1] === value.toLowerCase())) return true;
  return /[.:/]/.test(value) || wordsOf(value).every((word) => own.includes(word) || LABEL_WORD.test(word));
}
