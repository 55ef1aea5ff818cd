// Values whose name stands apart from them: in the tag around their lines, or among the columns of an INSERT
// or of a table of accounts.
import { matchAt } from "../base/sticky.ts";
import { isSecretValue, strengthOf } from "./names.ts";
import { isPlaceholder, type Secret } from "./values.ts";

/** An element that holds only text: as it is, on lines of its own, as CDATA or in a `<value>`. */
const ELEMENT =
  /<([\w:.-]{0,40}(?:pass|pw|psk|psw|secret|token|key|credential|auth|salt|tls-crypt|pkcs12)[\w-]{0,24})>(\s{0,200}(?:<!\[CDATA\[|<value>)?)([^<>]{1,16384}?)(?:\]\]>\s{0,200})?<\/(?:\1|value)>/gi;
/** OpenVPN's files, written inline. */
const INLINE_LOGIN = /user-pass$/;
const INLINE_KEY = /^(?:tls-auth|tls-crypt(?:-v2)?|pkcs12|secret)$/;
const INSERT = /\binto\s{1,20}[\w."`[\]]{1,100}\s{0,20}\(([^()]{1,2000})\)\s{0,40}values\s{0,40}(?=\()/iy;
const SQL_TOKEN = /\s*('(?:[^'\\\r\n]|\\.|''){0,4096}'|[(),]|[^'(),;\s]+)/y;

/** A heading that has a column of passwords, in CSV or Markdown, with the rows under it. */
const TABLE = /^(?=.*password)([\w "|,\t-]{0,300}password[\w "|,\t-]{0,300})\r?\n((?:.+(?:\r?\n|$))+)/gim;
const NAMES_AN_ACCOUNT = /^\W*(?:user.?(?:name)?|login|e-?mail|account)\W*$/i;
const CELL = /(?<=^|,)(?:"[^"]*"|[^,]*)/g;

export const INSERT_CUES = ["into "];

/** `inserts` are where one of `INSERT_CUES` may be. */
export function enclosedSecrets(text: string, path: string | undefined, inserts: readonly number[]): Secret[] {
  const secrets: Secret[] = [];
  if (text.includes("</")) addElements(text, secrets);
  addInserted(text, inserts, secrets);
  if (/\.(?:[ct]sv|md)$/i.test(path ?? "") && /password/i.test(text)) addColumns(text, secrets);
  return secrets;
}

function addElements(text: string, secrets: Secret[]): void {
  for (const { 1: name, 2: opening, 3: body, index } of text.matchAll(ELEMENT)) {
    const bodyAt = index + `<${name}>${opening}`.length;
    const lines = [...body.matchAll(/\S(?:[^\r\n]*\S)?/g)];
    for (const [number, { 0: line, index: at }] of lines.entries()) {
      if (!isSecretLine(name, line, number, lines.length)) continue;
      secrets.push({ start: bodyAt + at, end: bodyAt + at + line.length, kind: "password" });
    }
  }
}

function isSecretLine(name: string, line: string, number: number, count: number): boolean {
  // The first line is the user.
  if (INLINE_LOGIN.test(name)) return number > 0 && !isPlaceholder(line);
  if (INLINE_KEY.test(name) && count > 1) return /^[\w+/=]+$/.test(line);
  const strength = strengthOf(name);
  return count === 1 && strength !== undefined && !line.startsWith("{") && isSecretValue(name, strength, line);
}

function addColumns(text: string, secrets: Secret[]): void {
  for (const { 0: table, 1: heading, 2: body, index } of text.matchAll(TABLE)) {
    const parting = /[|\t]/.exec(heading)?.[0];
    const cell = parting ? new RegExp(`(?<=^|[${parting}])[^${parting}]*`, "g") : CELL;
    const names = heading.match(cell)!;
    const column = names.findIndex((name) => strengthOf(name) === "password");
    if (column < 0 || !names.some((name) => NAMES_AN_ACCOUNT.test(name))) continue;
    for (const row of body.matchAll(/.+/g)) {
      const found = [...row[0].matchAll(cell)][column];
      const [, opening, value] = /^([ "`]{0,99})([^\s"`]+)[ "`]*$/.exec(found?.[0] ?? "") ?? [];
      if (!value || !isSecretValue("password", "password", value)) continue;
      const start = index + table.length - body.length + row.index + found.index + opening.length;
      secrets.push({ start, end: start + value.length, kind: "password" });
    }
  }
}

function addInserted(text: string, starts: readonly number[], secrets: Secret[]): void {
  let readTo = 0;
  for (const start of starts) {
    const insert = start < readTo ? null : matchAt(INSERT, text, start);
    if (!insert) continue;
    const columns = insert[1].split(",").map((name) => ({ name, strength: strengthOf(name) }));
    if (!columns.some(({ strength }) => strength)) continue;
    let [depth, column] = [0, 0];
    readTo = insert.index + insert[0].length;
    for (let match; (match = matchAt(SQL_TOKEN, text, readTo));) {
      const token = match[1];
      if (depth === 0 && token !== "(" && token !== ",") break;
      readTo += match[0].length;
      if (token === "(" && ++depth === 1) column = 0;
      if (token === ")") depth--;
      if (token === "," && depth === 1) column++;
      // Deeper lie the arguments of a call within a call, such as the name of a hash's algorithm.
      if (!token.startsWith("'") || depth > 2) continue;
      const { name, strength } = columns[column] ?? {};
      const value = token.slice(1, -1);
      // A string that the program around the statement joins in is code.
      if (strength && !value.includes('"') && isSecretValue(name, strength, value)) {
        secrets.push({ start: readTo - 1 - value.length, end: readTo - 1, kind: strength });
      }
    }
  }
}
