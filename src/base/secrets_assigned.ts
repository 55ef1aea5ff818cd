// Secrets that are known by the name they are given. Only literals are masked: an expression is code to review.
import { isSecretValue, type Strength, strengthOf } from "./secrets_names.ts";
import { looksChosen, looksRandom, type Secret } from "./secrets_values.ts";

/** Where a value without quotes is a literal: nowhere in code, always in configuration, perhaps in prose. */
type Dialect = "code" | "config" | "prose";

/** A name, and what joins it to the value that follows. */
interface Site {
  name: string;
  strength: Strength;
  /** The start of the line, as far as it is near. */
  before: string;
  link: string;
  valueAt: number;
}

const CONFIG_PATH =
  /(?:\.(?:ya?ml|ini|cfg|cnf|conf|config|properties|env|(?:ba|z|k)?sh|bat|cmd|service|mk)|(?:^|\/)(?:\.env[^/]*|\.\w+rc|[^/.]+|dockerfile\.\w+))$|\.(?:ya?ml|ini|conf|properties|env)\.\w+$/i;
const PROSE_PATH = /\.(?:md|mdx|markdown|txt|rst|adoc|log|http|diff|patch)$/i;

const LINKS = [
  /\\?["'`]?\]?(?:\[\d*\])?\)?[ \t]{0,40}(?:\|\||\?\?|or(?= ["']))[ \t]{0,4}/, // a fallback
  /\??:[ \t]?[&\w][\w<>[\]'?| .]{0,30}?[ \t]=[ \t]{1,4}(?=\w?["'`])| string = /, // with a type
  /["']?\r?\n[ \t]{1,40}value:[ \t]{1,4}|["'] value=/, // name and value as two fields
  /:[ \t][|>][+-]?\r?\n[ \t]{1,40}/, // a YAML block
  /\\?["'`]?\]?(?:\[\d*\])?\*{0,2}[ \t]{0,40}(?:[!=]==?|:[=-]|=>|<-|[?|]{0,2}=|:(?!:))(?:\*\*(?= ))?[ \t]{0,40}(?:\r?\n[ \t]{1,40}(?=["']))?/,
  /["'],[ \t]?(?=["'])|(?:\.equals)?\((?=["'])|>/, // an argument or an XML element
  /`? (?:(?:is|was|of|to|set to) )?/, // prose, a flag or a directive
];
const SITE = new RegExp(
  `(?:pass|pwd|secret|token|key|credential|auth|salt)[\\w-]{0,24}(?![\\w-])(?=(${
    LINKS.map((link) => link.source).join("|")
  }))`,
  "gi",
);
const QUOTED =
  /(?:[bru@]{1,2}|Buffer\.from\(|\[\]byte\()?(?:(\\["']|"""|''')(.{0,8192}?)\1|(["'`])((?:\\.|(?!\3)[^\\\r\n]){0,8192})\3)/y;
const BARE = /[^\s"'`<\\]+/y;
const REST_OF_LINE = /[^\r\n]{1,400}(?=[\r\n]|$)/y;
const LOOK_BACK = 160;

export function assignedSecrets(text: string, path?: string): Secret[] {
  const dialect = dialectOf(text, path);
  const secrets: Secret[] = [];
  SITE.lastIndex = 0;
  for (let match = SITE.exec(text); match; match = SITE.exec(text)) {
    const site = siteAt(text, SITE.lastIndex, match[1]);
    if (!site) continue;
    const quoted = matchAt(QUOTED, text, site.valueAt);
    const secret = quoted ? quotedSecret(site, quoted) : bareSecret(site, text, dialect);
    if (!secret) continue;
    secrets.push(secret);
    SITE.lastIndex = secret.end;
  }
  return secrets;
}

function dialectOf(text: string, path: string | undefined): Dialect {
  if (path === undefined || PROSE_PATH.test(path)) return "prose";
  const isProgram = /^#!.{0,80}(?:python|node|deno|ruby|perl|php)/.test(text) ||
    /(?:rake|gem|vagrant|jenkins)file$/i.test(path);
  return CONFIG_PATH.test(path) && !isProgram ? "config" : "code";
}

function siteAt(text: string, nameEnd: number, link: string): Site | undefined {
  let nameStart = nameEnd;
  while (nameEnd - nameStart < 80 && /[\w.-]/.test(text.charAt(nameStart - 1))) nameStart--;
  const name = text.slice(nameStart, nameEnd);
  const strength = strengthOf(name);
  if (!strength) return undefined;
  const near = text.slice(Math.max(0, nameStart - LOOK_BACK), nameStart);
  return { name, strength, before: near.slice(near.lastIndexOf("\n") + 1), link, valueAt: nameEnd + link.length };
}

function quotedSecret(site: Site, quoted: RegExpExecArray): Secret | undefined {
  const quote = quoted[1] ?? quoted[3];
  const value = quoted[2] ?? quoted[4];
  if (isBetweenStrings(site, quote, value) || !isSecretValue(site.name, site.strength, value)) return undefined;
  if (!isAssignment(site) && !looksChosen(value) && !looksRandom(value)) return undefined;
  const end = site.valueAt + quoted[0].length - quote.length;
  return { start: end - value.length, end, kind: site.strength };
}

/** In `"password = '" + p + "'"` and `"password=" + p + "&"`, what looks like a literal is the code between two. */
function isBetweenStrings({ before, link }: Site, quote: string, value: string): boolean {
  if (/^(?:\s|\\?["'`])/.test(value)) return true;
  const isOpen = (before + link).split(quote).length % 2 === 0;
  return isOpen && /^[+.,;:)\]}%&|<>/]/.test(value);
}

/** Other links are weaker: the value must look like a secret by itself. */
function isAssignment({ name, before, link }: Site): boolean {
  if (/^["'],/.test(link)) return /\(["']$/.test(before) && name === name.toUpperCase();
  if (link === "(") return /(?:^|\.)(?:set|with)/i.test(name);
  if (/^`? (?:[a-z ]+ )?$/.test(link) && link !== " or ") {
    return /(?:^|\s)(?:ENV|#define) $/.test(before) || name.startsWith("--");
  }
  return link !== ">" && !(link.includes(":") && /(?:\? ?|\bcase )["']?$/.test(before));
}

function bareSecret(site: Site, text: string, dialect: Dialect): Secret | undefined {
  const { name, strength, before, link, valueAt } = site;
  if (/[!=]=|\|\||\?\?|=>|<-/.test(link)) return undefined;
  const isSetting = dialect === "config" && isAssignment(site) &&
    (name.startsWith("--") || link === "=" || /^[\s#;"'-]*(?:(?:name:|export|set|ENV|ARG) ["']?)?$|\$\{$/.test(before));
  const value = isSetting ? settingAt(text, site) : wordAt(text, site);
  if (!value || /^[$*&!|>{[(%=?~/]/.test(value) || !isSecretValue(name, strength, value)) return undefined;
  const secret = { start: valueAt, end: valueAt + value.length, kind: strength };
  if (link === ">") return text.startsWith(`</${name}>`, secret.end) && before.endsWith("<") ? secret : undefined;
  if (isSetting) return /[([]/.test(value) && !looksChosen(value.replace(/[([].*/, "")) ? undefined : secret;
  if (!looksChosen(value) && !looksRandom(value)) return undefined;
  const isText = dialect !== "code" || /^\s*(?:\/\/|\/?\*|#|--)|\s(?:\/\/|#) /.test(before);
  // NAME=value in a command, or name=value in a URL, is text even inside a string of a program.
  const isEmbedded = link === "=" && (/[?&]$/.test(before) || /^(?:--[\w-]+|[A-Z\d_]+)$/.test(name));
  return (isText || isEmbedded) && !isExpression(value, text.charAt(secret.end), isEmbedded) ? secret : undefined;
}

/** A value in configuration runs to the end of its line, but in a shell's NAME=value to the next space. */
function settingAt(text: string, site: Site): string | undefined {
  const isSpaced = /[:=][ \t]/.test(site.link);
  const line = isSpaced ? matchAt(REST_OF_LINE, text, site.valueAt)?.[0] : undefined;
  if (line !== undefined) return line.split(/[ \t][#;]/)[0].trimEnd();
  const word = bareAt(text, site.valueAt)?.replace(/;$/, "");
  return site.link === ":-" ? word?.split("}")[0] : word;
}

function wordAt(text: string, { before, valueAt }: Site): string | undefined {
  return bareAt(text, valueAt)?.split(/[?&]$/.test(before) ? /[&#)]/ : /[,;)}]/)[0].replace(/[.:]$/, "");
}

function bareAt(text: string, at: number): string | undefined {
  return matchAt(BARE, text.slice(at, at + 2048), 0)?.[0];
}

/** Prose quotes code too: `token = base64Token;` and `secret = config.v2` assign no literal. */
function isExpression(value: string, following: string, isEmbedded: boolean): boolean {
  if (looksRandom(value) && !/[([]/.test(value)) return false;
  if (/[([]|->|::|^[a-z_$][\w$]*\??\.[a-z_$]/i.test(value)) return true;
  if (!/^[a-z_$][\w$]*$/i.test(value) || isEmbedded) return false;
  return following === ";" ||
    /^(?:arg|param|value|input|token|key|password|secret|str)\d$|(?:sha|md|base|utf|int|oauth|v)\d/i.test(value);
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}
