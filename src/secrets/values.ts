// What a value alone says: a stand-in, a word, or something that a generator made.

export const MASK = "[REDACTED]";

export interface Span {
  start: number;
  end: number;
}

export interface Secret extends Span {
  kind: string;
}

/** Interpolation in any template language: the value is code, and the reviewer must see it. */
const INTERPOLATED =
  /\$[{(]|\{[{%]|#\{|<[%?]|\\\(|%\(\w{1,40}\)|\{[\w.[\]]{0,60}\}|(?:^|[\s:=])(?:%[sdvq]|\$[a-z_]\w{0,60})(?:$|[\s:@])/i;
const STAND_IN =
  /^(?:\$[a-z_][\w:.>-]*|\$\d|%\w+%|<.*>|\[.*\]|[:@][a-z_]+|__\w+__|\*\*\w+\*\*|\W+|(?:\w+[_-])?x{3,}|your(?:[_ -][\w -]*|[a-z]*)|.*(?:\.\.\.|…))$/i;

/** It stands under "key" in the settings, and is there to be seen. */
const OWN_PUBLIC_KEY = /^elenchus-key-[\da-f]{64}$/;

export function isPlaceholder(value: string): boolean {
  if (OWN_PUBLIC_KEY.test(value)) return true;
  return value.includes(MASK) || INTERPOLATED.test(value) || (value.length <= 100 && STAND_IN.test(value));
}

const CAMEL_CASE_NAME = /^[a-z]{3,20}(?:[A-Z][a-z]{2,20}|By|Id|In|Of|On|To|V\d){2,12}$/;

/** Whether it holds a stretch that changes between letters, cases and digits more often than any name does. */
export function looksRandom(value: string): boolean {
  if (isGenerated(value)) return true;
  if (/^[\da-f-]{16,}$/i.test(value) && /\d/.test(value)) return true;
  return value.split(/[^a-z\d+/]+/i).some((run) => {
    if (run.length < 12 || new Set(run).size < 4 || CAMEL_CASE_NAME.test(run)) return false;
    const pieces = run.match(/[A-Z]?[a-z]{2,}|[A-Z]+|[a-z]|\d{1,2}/g) ?? [];
    return pieces.length * 3.2 > run.length;
  });
}

/** The pairs of consonants that words and names have. Any pair with a vowel is as usual. */
const USUAL_PAIRS = new Set(
  `bb bj bl br bs ch ck cl cr cs ct cc dd dg dl dr ds ff fl fr fs ft gg gh gl gn gr gs ht kn ks ld lf lk ll lp ls lt lv mb
  ml mm mp ms nc nd nf ng nk nl nn ns nt nv ph pl pp pr ps pt rb rc rd rf rg rk rl rm rn rp rr rs rt rv sc sh sk sl sm sn
  sp ss st sw tc th tl tm tp tr ts tt tw wh wn wr ws xc xp xt`.split(/\s+/),
);
const ODD_PAIRS = Uint8Array.from({ length: 1 << 10 }, (_, index) => {
  const pair = String.fromCharCode(96 + (index >> 5), 96 + (index & 31));
  return Number(/[aeiouy]/.test(pair) ? /q[^u]|[^e][qxz]|[xz][^aei]/.test(pair) : !USUAL_PAIRS.has(pair));
});
const MIN_GENERATED_CHARS = 16;
/** Names stay under a quarter, and what is drawn from letters, with or without digits, has half or more. */
const ODD_SHARE = 0.36;
/** A short name with a number and an abbreviation in it has that many. */
const MIN_ODD_PAIRS = 6;

/** Whether all of it is drawn at random, which is told by how many neighbouring characters no name would put together. */
export function isGenerated(value: string): boolean {
  if (value.length < MIN_GENERATED_CHARS) return false;
  if (/^(?:0x)?[\da-f-]+$/i.test(value)) return /\d/.test(value) && /[a-f]/i.test(value) && new Set(value).size > 6;
  const sample = value.slice(0, 200);
  let [pairs, odd] = [0, 0];
  for (let at = 1; at < sample.length; at++) {
    const [left, right] = [classOf(sample.charCodeAt(at - 1)), classOf(sample.charCodeAt(at))];
    if (left === "mark" || right === "mark" || (left === "digit" && right === "digit")) continue;
    pairs++;
    if (left === "digit" || right === "digit") odd++;
    else if (left === "lower" && right === "upper") odd += Number(!opensWord(sample, at));
    else odd += ODD_PAIRS[pairAt(sample, at - 1)];
  }
  return pairs >= 12 && odd > Math.max(MIN_ODD_PAIRS, pairs * ODD_SHARE) && pairs > sample.length * 0.6;
}

function classOf(code: number): "lower" | "upper" | "digit" | "mark" {
  if (code >= 97 && code <= 122) return "lower";
  if (code >= 65 && code <= 90) return "upper";
  return code >= 48 && code <= 57 ? "digit" : "mark";
}

function opensWord(text: string, at: number): boolean {
  return classOf(text.charCodeAt(at + 1)) === "lower" && classOf(text.charCodeAt(at + 2)) === "lower";
}

/** Two letters, in any case, as an index. */
function pairAt(text: string, at: number): number {
  return ((text.charCodeAt(at) & 31) << 5) | (text.charCodeAt(at + 1) & 31);
}

/** Words of the trade that have digits in them, and places in files. */
const TERM =
  /^(?:(?:cwe|cve|rfc|iso|sha|md|aes|rsa|[hre]s|base|utf|latin|u?int|float|pbkdf|argon|oauth)-?\d|\d+-[a-z]+$)|\.[a-z]{1,4}:\d/i;

/** Letters with digits or symbols, as people write passwords: unlike a word, a dotted name or a path. */
export function looksChosen(value: string): boolean {
  if (value.length < 6 || /[\s()[\]{}]/.test(value) || TERM.test(value)) return false;
  return /[a-z]/i.test(value) && /\d|\w[!@#$%^&*]/.test(value);
}

/** Too unusual to be a word or a name that the code uses for something else. */
export function isDistinctive(value: string): boolean {
  return looksChosen(value) || looksRandom(value) || (value.length >= 16 && /[ -]/.test(value));
}

/** `dbPassword2` and `DB_PASSWORD` both give ["db", "password"]. */
export function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());
}

/** Of two that start together, the earlier in the list gives its kind. */
export function merged(secrets: Secret[]): Secret[] {
  const result: Secret[] = [];
  for (const secret of secrets.sort((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else result.push(secret);
  }
  return result;
}

export function withMasks(text: string, secrets: readonly Secret[], maskOf = (_value: string) => MASK): string {
  let masked = "";
  let at = 0;
  for (const { start, end } of secrets) {
    masked += text.slice(at, start) + text.slice(start, end).replace(/[^\r\n]+/g, maskOf);
    at = end;
  }
  return masked + text.slice(at);
}

/** Each value once. */
export function valuesOf(text: string, secrets: readonly Span[]): string[] {
  return [...new Set(secrets.map(({ start, end }) => text.slice(start, end)))];
}
