// A file such as `.env` is secret as a whole. Of its lines, only what is surely a key may be shown.
import { findSecrets } from "./mask.ts";
import { isDistinctive, looksRandom, type Secret, valuesOf } from "./values.ts";

/** A key and its sign, perhaps in a comment, as dotenv, a shell, INI, YAML and JSON write them. */
const KEY =
  /^\s*(?:[#;]\s*)?(?:export |set |- )?(?:([A-Za-z_][\w.-]{0,80})(?:\s*=(?![=\s]*=)|:(?=\s|$))|"([\w.@:/ -]{1,80})"\s*:)\s*/;
/** What opens a line and tells nothing: a comment's sign, or a keyword of `.netrc`. */
const OPENING = /^\s*(?:[#;]+\s*|(?:machine|login|password|account)\s+)?/;
const SECTION = /^\s*\[[\w. -]{1,80}\]\s*$/;
const ONLY_MARKS = /^(?:[\s{}[\],]*|""|''|"",)$/;

/** All that is not a key or punctuation, line by line. */
export function valuesInSecretFile(text: string): Secret[] {
  const values: Secret[] = [];
  /** What ends a value of several lines. A line of one may look like a key, as the padding of base64 makes it. */
  let awaited: string | undefined;
  let isContinued = false;
  let lineStart = 0;
  for (const line of text.split("\n")) {
    const shown = awaited || isContinued ? "" : shownOf(line);
    isContinued = line.endsWith("\\");
    const value = line.slice(shown.length).trimEnd();
    const start = lineStart + shown.length;
    if (!ONLY_MARKS.test(value)) values.push({ start, end: start + value.length, kind: "secret-file" });
    if (!awaited) awaited = closerOf(value);
    else if (line.includes(awaited)) awaited = undefined;
    lineStart += line.length + 1;
  }
  return values;
}

function shownOf(line: string): string {
  if (SECTION.test(line) && !looksRandom(line)) return line;
  const key = KEY.exec(line);
  // In a comment, only what is written as a variable is surely one.
  if (!key || (/^\s*[#;]/.test(line) && !/[A-Z_\d]=$/.test(key[0]))) return OPENING.exec(line)![0];
  const name = key[1] ?? key[2];
  const mayBePadded = key[0] === line && line.endsWith("=") && /[a-z]/.test(name) && !/[_.]/.test(name);
  return looksRandom(name) || mayBePadded ? "" : key[0];
}

function closerOf(value: string): string | undefined {
  const quote = /^["'`]/.exec(value)?.[0];
  if (quote) return value.slice(1).replace(/\\./g, "").includes(quote) ? undefined : quote;
  return value.includes("-----BEGIN") && !value.includes("-----END") ? "-----END" : undefined;
}

/** The values that are secrets anywhere, unlike the port or the host that stand beside them. */
export function secretsOfSecretFile(text: string): string[] {
  const named = valuesOf(text, findSecrets(text, ".env"));
  const unquoted = valuesOf(text, valuesInSecretFile(text)).map((value) => value.replace(/^["']|["'],?$/g, ""));
  const random = unquoted.filter((value) => /^[^\s:]{16,}$/.test(value) && looksRandom(value));
  return [...new Set([...named, ...random])].filter(isDistinctive);
}
