// What a value alone says: a stand-in, a word, or something that a generator made.

export const MASK = "[REDACTED]";

export interface Secret {
  start: number;
  end: number;
  kind: string;
}

/** Interpolation in any template language: the value is code, and the reviewer must see it. */
const INTERPOLATED =
  /\$[{(]|\{[{%]|#\{|<[%?]|\\\(|%\(\w{1,40}\)|\{[\w.[\]]{0,60}\}|(?:^|[\s:=])(?:%[sdvq]|\$[a-z_]\w{0,60})(?:$|[\s:@])/i;
const STAND_IN =
  /^(?:\$[a-z_][\w:.>-]*|\$\d|%\w+%|<.*>|\[.*\]|[:@][a-z_]+|__\w+__|\W+|(?:\w+[_-])?x{3,}|your(?:[_ -][\w -]*|[a-z]*)|.*(?:\.\.\.|…))$/i;

export function isPlaceholder(value: string): boolean {
  return value.includes(MASK) || INTERPOLATED.test(value) || (value.length <= 100 && STAND_IN.test(value));
}

const CAMEL_CASE_NAME = /^[a-z]{3,20}(?:[A-Z][a-z]{2,20}|By|Id|In|Of|On|To|V\d){2,12}$/;

/** Whether it holds a stretch that changes between letters, cases and digits more often than any name does. */
export function looksRandom(value: string): boolean {
  if (/^[\da-f-]{16,}$/i.test(value) && /\d/.test(value)) return true;
  return value.split(/[^a-z\d+/]+/i).some((run) => {
    if (run.length < 12 || CAMEL_CASE_NAME.test(run)) return false;
    const pieces = run.match(/[A-Z]?[a-z]{2,}|[A-Z]+|[a-z]|\d{1,2}/g) ?? [];
    return pieces.length * 3.2 > run.length;
  });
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
