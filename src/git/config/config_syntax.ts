import { matchAt } from "../../base/sticky.ts";

const SECTION = /\[([\w.-]+)(?:[ \t]+"((?:\\.|[^"\\\n]){0,4096})")?\]/y;
const NAME = /([a-z][a-z\d-]*)[ \t]*(=?)/iy;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", b: "\b", "\n": "" };

/** The `[key, value]` pairs of a git configuration file, in order. Lines that git would reject are passed over. */
export function parseGitConfig(content: string): [string, string][] {
  const text = `${content.replaceAll("\r\n", "\n")}\n`;
  const entries: [string, string][] = [];
  let section = "";
  for (let at = 0; at < text.length;) {
    const header = matchAt(SECTION, text, at);
    const name = matchAt(NAME, text, at);
    if (header) {
      section = header[1].toLowerCase() + (header[2] === undefined ? "" : `.${header[2].replace(/\\(.)/g, "$1")}`);
      at += header[0].length;
    } else if (name) {
      const { value, end } = readValue(text, at + name[0].length);
      entries.push([`${section}.${name[1].toLowerCase()}`, name[2] ? value : "true"]);
      at = end;
    } else {
      at = /\s/.test(text[at]) ? at + 1 : text.indexOf("\n", at);
    }
  }
  return entries;
}

export function isTrue(value: string | undefined): boolean {
  return /^(?:true|yes|on|[+-]?0*[1-9]\d*[kmg]?)$/i.test(value ?? "");
}

function readValue(text: string, start: number): { value: string; end: number } {
  let value = "";
  let spaces = "";
  let quoted = false;
  let at = start;
  for (; at < text.length && text[at] !== "\n"; at++) {
    const character = text[at];
    if (!quoted && (character === "#" || character === ";")) return { value, end: text.indexOf("\n", at) };
    if (!quoted && (character === " " || character === "\t")) {
      if (value) spaces += character;
      continue;
    }
    value += spaces;
    spaces = "";
    if (character === '"') quoted = !quoted;
    else if (character === "\\") value += ESCAPES[text[++at]] ?? text[at];
    else value += character;
  }
  return { value, end: at };
}
