// A record may hold a secret's name in one field and its value in another, as `{"name": "DB_PASSWORD", "value": …}`
// does, or be named for the secret, as Terraform's `variable "db_password" { default = … }` is.
import { matchAt } from "../base/sticky.ts";
import type { Span } from "./values.ts";

const REACH = 600;
/** A field that names, perhaps with a call around its string, and a path that leads up to the name. */
const AFTER_NAME_FIELD =
  /(?<=(?:name|key|id|type|variable|param(?:eter)?)["']?[ \t]{0,40}[:= ][ \t]{0,40}(?:[\w.]{1,20}\()?["']?[\w/:-]{0,80})/iy;
const VALUE_FIELD =
  /(?<![\w.$-])(?:--)?(?:(?:default|parameter|string|secret|current|initial)[_-]?)?(?:value|default|secret[_-]?(?:string|data)|content)["']?(?:[ \t]*(?::|=>?)[ \t]*(?:[\w.]{1,20}\((?=["']))?|(?<=--[\w-]+) |\((?=["']))/gi;
const OTHER_RECORD = /(?<![\w-])(?:name|key|parameterkey)["']?[ \t]*[:=]|valueFrom|\/>|<\w/i;
const FIELD_VALUE = /"((?:\\.|[^"\\\n])*)"|'([^'\n]*)'|([^\s"'`,;{}[\]()<>|][^\s"'`,]*)/y;
/** The text of the element that the name is an attribute of, or of the one that follows or opens it. */
const ELEMENT_TEXT =
  /(?:["'][^<>\n]{0,200}(?<!\/)>|<\/(?:[\w-]*name|key)>)(?:\s{0,200}<(?:[\w-]*value|string|data)\b[^<>]{0,80}>)?\s{0,200}(?:<!\[CDATA\[)?([^<>{\s\]][^<>\n]{0,4096}?)(?:\]\]>)?\s{0,200}<\//iy;

/** Where the value is that belongs to this name, if the name labels a record. `isBare` if it has no quotes. */
export function siblingValue(text: string, name: Span): (Span & { isBare?: boolean }) | undefined {
  const [opening, closing] = [text.charAt(name.start - 1), text.charAt(name.end)];
  const isQuoted = /["']/.test(closing) && /["'/:]/.test(opening);
  if (!isQuoted && !/[<:\s,]/.test(closing)) return undefined;
  const near = text.slice(Math.max(0, name.start - 200), name.start);
  const before = near.slice(near.lastIndexOf("\n") + 1);

  if (isQuoted ? /<[\w:-]+ [^<>]*$/.test(before) : opening === ">" && closing === "<") {
    const element = matchAt(ELEMENT_TEXT, text, name.end);
    if (element && !/<(?:label|button|a|span|div|p|h\d|option|th|td)\b[^<]*$/i.test(before)) {
      const start = name.end + element[0].lastIndexOf(element[1]);
      return { start, end: start + element[1].length };
    }
  }
  const after = text.slice(name.end + Number(isQuoted), name.end + REACH);
  const opensBlock = /^[ \t]*(?::[ \t]*\r?\n|[:=]?[ \t]*\{)/.test(after) && (isQuoted || /^\s*$/.test(before));
  const isField = matchAt(AFTER_NAME_FIELD, before, before.length) !== null;
  if (!opensBlock && !isField && !(isQuoted && /\(["']$/.test(before))) return undefined;

  const column = before.search(/[^\s-]|$/);
  const following = valueIn(text, name.end + Number(isQuoted), restOfRecord(after, column, opensBlock));
  if (following || !isField) return following;
  const preceding = startOfRecord(near, column);
  return valueIn(text, name.start - preceding.length, preceding);
}

function valueIn(text: string, from: number, record: string): (Span & { isBare?: boolean }) | undefined {
  VALUE_FIELD.lastIndex = 0;
  if (!VALUE_FIELD.test(record)) return undefined;
  const start = from + VALUE_FIELD.lastIndex;
  const value = matchAt(FIELD_VALUE, text.slice(start, start + 4_096), 0);
  if (!value) return undefined;
  const end = start + value[0].length;
  return value[3] ? { start, end, isBare: true } : { start: start + 1, end: end - 1 };
}

/** Up to the bracket that closes it, the next record, or a line that is not indented as far. */
function restOfRecord(after: string, column: number, opensBlock: boolean): string {
  const isBraced = /^[^\n]*[{(,]\s*\n/.test(after);
  let depth = 0;
  for (const { 0: mark, index } of after.matchAll(/"[^"\n]*"|[{([\])}]|\n[ \t]*(?:- )?(?=\S)/g)) {
    if (mark.length === 1 && "{([".includes(mark)) depth++;
    const closes = mark.length === 1 && "})]".includes(mark) && --depth < Number(opensBlock && mark === "}");
    const indent = mark.startsWith("\n") && depth === 0 && !isBraced ? mark.replace("- ", "").length - 1 : Infinity;
    if (closes || indent < column + Number(opensBlock)) return untilOtherRecord(after.slice(0, index));
  }
  return untilOtherRecord(after);
}

function untilOtherRecord(fields: string): string {
  return fields.slice(0, OTHER_RECORD.exec(fields)?.index);
}

/** Back to the bracket, tag or dash that opens it. Empty if another record's name lies between. */
function startOfRecord(near: string, column: number): string {
  const dash = column >= 2 ? near.lastIndexOf(`\n${" ".repeat(column - 2)}- `) : -1;
  const start = Math.max(near.lastIndexOf("{"), near.lastIndexOf("<"), dash);
  const fields = start < 0 ? "" : near.slice(start + 1);
  return fields.split(OTHER_RECORD).length > 2 || fields.includes("}") ? "" : fields;
}
