// Secrets that are known by the name they are given. Only literals are masked: an expression is code to review.
import { type Dialect, dialectOf } from "./dialect.ts";
import { literalsGivenTo, TYPE } from "./expressions.ts";
import { isSecretValue, type Strength, strengthOf } from "./names.ts";
import { isDoubtful, looksLikeSecret } from "./not_secret.ts";
import { siblingValue } from "./siblings.ts";
import { isGenerated, looksChosen, looksRandom, type Secret, type Span } from "./values.ts";
import { memoize } from "../base/collections.ts";
import { matchAt } from "../base/sticky.ts";

/** A name, and what joins it to the value that follows. */
interface Site {
  name: string;
  strength: Strength;
  /** The start of the line, as far as it is near. */
  before: string;
  link: string;
  valueAt: number;
}

interface Value extends Span {
  isSecret: boolean;
}

const LINKS = [
  /\\?["'`]?\]?(?:\[\d*\])?\)?[ \t]{0,40}(?:\|\||\?\?|or(?= ["']))[ \t]{0,4}/, // a fallback
  /(?:: "\{\{ [\w.]{1,60})? ?\| ?default\((?=["'])/, // or a template does
  /(?<=- ["']?--[\w-]{1,40})["']?\r?\n[ \t]{0,40}- /, // a flag in a YAML list
  new RegExp(`(?:${TYPE})= {1,4}(?=\\w?["'\`])`), // with a type
  /["']?\r?\n[ \t]{1,40}value:[ \t]{1,4}|["'] (?:value=|(?:env-?)?default:)/, // name and value as two fields
  /:[ \t](?:[|>][+-]?\r?\n[ \t]{1,40}|(?:&[\w-]{1,40}|!!str) )/, // a YAML block, anchor or tag
  /[=:] ?["']?\$\{[\w.]{1,60}:[-=]?|:\r?\n[ \t]{1,40}(?=\w{1,99}\r?\n)/, // the default of a variable, or a wrapped word
  /\\?["'`]?\]?(?:\[\d*\])?\*{0,2}[ \t]{0,40}(?:[!=]==?|:[=-]|=>|<-|[?|]{0,2}=|:(?!:))(?:\*\*(?= ))?[ \t]{0,40}(?:\r?\n[ \t]{1,40}(?=["']))?/,
  /["'],[ \t]?(?=["'])|\((?=["'])/, // an argument
  /`? (?:(?:is|was|of|to|set to) )?/, // prose, a flag or a directive
];
const NAMES = String.raw`pass|pwd|tpw|dpw|bpw|npw|_pw|\.pw|psk|psw|secret|token|key|credential|auth|salt|pepper`;
export const NAME_CUES = NAMES.replace("\\", "").split("|");
const SITE = new RegExp(`(?:${NAMES})[\\w-]{0,24}(?![\\w-])(?=(${LINKS.map((link) => link.source).join("|")}|))`, "iy");
const STRING = /(\\["']|"""|''')(.{0,8192}?)\1|(["'`])((?:\\.|(?!\3)[^\\\r\n]){0,8192})\3/;
const QUOTED = new RegExp(`[bruN@]{0,2}(?:${STRING.source})`, "y");
/** A string, a block, an open line, or a word that is no plain name. Most names in a program are followed by none. */
const VALUE_IN_CODE =
  /[^\n"'`]{0,200}(?:["'`]|\n(?<=[(=|?{:]\r?\n))|\.?[\w-]{0,34}(?:<|[ :=](?:[ :=-]|is |was |of |to |set ){0,9}(?:[^\s(]{0,80}[\d!@#$%^&*}]|[\w+/-]{12}))/y;
const SHELL_WORD = /[^\s"'`<\\]*/y;
const PROSE_WORD = /[^\s"'`<\\,;)}]*/y;
const URL_PARAMETER = /[^\s"'`<\\&#)]*/y;
const NAME_BEFORE = /(?<=([\w.-]{0,80}))/y;
const LAST_WORD = /[^\s={]{1,200}(?:[ \t]*(?:\r?\n|$)|[ \t]+#)/y;
const HAS_DIRECTIVES = /\.(?:conf|cfg|\w+rc)$/;
/** The block that a field lies directly in, if that says what its `key` or `token` is. */
const PARENT =
  /^( *)"?(jwt|auth|api|signing|encryption)"?:[ {]*\r?\n(?:(\1 +)\S.*\r?\n(?:\3\S.*\r?\n)*\3|\1 +)"?(?![^])/im;
const ONLY_WORD = /[a-z]{4,40}\r?(?:\n|$)/y;
const REST_OF_LINE = /[^\r\n]*/y;
/** After it, a field `pass` is neither a verb nor a compiler's. */
const USER_FIELD = /(?:user(?:name)?|\b(?:login|host|port))["']? ?[:=].*\s*["']?$/i;
/** A stage of some work, a filter, or the opposite of a failure. */
const OTHER_PASS = /(?:^|_)(?:RENDER|SHADOW|COMPILER|OPT|FIRST|SECOND|LAST|LOW|HIGH|STATUS|RESULT|COLOU?R|MSG)_PASS$/;
/** A sentence that goes on to quote one. */
const TELLS_PASSWORD = /\b(?:password is|(?:with|and) (?:the )?password) $/i;
/** A mapping that YAML writes on one line. */
const IN_BRACES = /^[\w\s-]*[:-] \{ ?(?:\w+: [^{}]*, )?$/;
const IN_A_BRANCH = /(?:\? ?|\bcase )["']?$/;
const LOOK_BACK = 160;

/** `starts` are where one of `NAME_CUES` may be. */
export function assignedSecrets(text: string, path: string | undefined, starts: readonly number[]): Secret[] {
  const dialect = dialectOf(text, path);
  const secrets: Secret[] = [];
  // A file repeats its names.
  const strengths = memoize(strengthOf);
  let readTo = 0;
  for (const at of starts) {
    if (at < readTo || (dialect === "code" && !matchAt(VALUE_IN_CODE, text, at))) continue;
    const match = matchAt(SITE, text, at);
    if (!match) continue;
    readTo = SITE.lastIndex;
    const site = siteAt(text, readTo, match[1], strengths, dialect);
    if (!site) continue;
    const quoted = site.link === "" ? undefined : matchAt(QUOTED, text, site.valueAt);
    const own = quoted ? quotedValue(site, quoted) : bareValue(site, text, dialect, path);
    const given = IN_A_BRANCH.test(site.before) ? [] : literalsGivenTo(site.name, text, readTo);
    const values = given.filter(({ start, end }) => isSecretValue(site.name, site.strength, text.slice(start, end)));
    const value = own.isSecret ? own : valueInRecord(site, text, dialect);
    for (const { start, end } of value ? [value, ...values] : values) {
      if (isDoubtful(site.name, path) && !looksLikeSecret(text.slice(start, end))) continue;
      secrets.push({ start, end, kind: site.strength });
    }
    // A short value may hold another name. Looking into every long one, as in "key:key:key:", would be quadratic.
    if (own.isSecret ? secrets.at(-1)?.start === own.start : !quoted && own.end - own.start > LOOK_BACK) {
      readTo = own.end;
    }
  }
  return secrets;
}

function siteAt(
  text: string,
  nameEnd: number,
  link: string,
  strengths: typeof strengthOf,
  dialect: Dialect,
): Site | undefined {
  const name = matchAt(NAME_BEFORE, text, nameEnd)![1];
  const nameStart = nameEnd - name.length;
  // What is done to a form's field is done to its value.
  const strength = strengths(text[nameEnd] === "." ? name.replace(/(?:field|input)$/i, "") : name);
  if (!strength) return undefined;
  const near = text.slice(Math.max(0, nameStart - LOOK_BACK), nameStart);
  const before = near.slice(near.lastIndexOf("\n") + 1);
  const isRaised = strength !== "password" && holdsPassword(name, link, near, dialect);
  return { name, strength: isRaised ? "password" : strength, before, link, valueAt: nameEnd + link.length };
}

/** Whether a name that could mean something else means a password after the text that is `near`. */
function holdsPassword(name: string, link: string, near: string, dialect: Dialect): boolean {
  if (/^(?:key|token)$/i.test(name)) return link.includes(":") && PARENT.test(near);
  if (name === "--pass" || (name.endsWith("_PASS") && dialect !== "code")) return !OTHER_PASS.test(name);
  const isFtpCommand = name === "PASS" && /["']$/.test(near);
  if (!/pass$/i.test(name) || isFtpCommand || !/[:=]/.test(link)) return false;
  const isAssigned = /(?:^|\.)pass$/i.test(name) && link.includes("=") && !/, .*$/.test(near);
  return isAssigned || (!/(?:by|com|ask)pass$/i.test(name) && USER_FIELD.test(near));
}

/** Undefined unless another field of the record that the name labels holds a secret. */
function valueInRecord({ name, strength, link, valueAt }: Site, text: string, dialect: Dialect): Span | undefined {
  const nameEnd = valueAt - link.length;
  const sibling = siblingValue(text, { start: nameEnd - name.length, end: nameEnd });
  if (!sibling || (sibling.isBare && dialect === "code")) return undefined;
  const value = text.slice(sibling.start, sibling.end);
  const isSecret = isSecretValue(name, strength, value) &&
    !(sibling.isBare && /^[$*&!%~/]|\(/.test(value) && !isGenerated(value));
  // A form's field has a caption or a sample for its value.
  const mayBeCaption = /^\p{Lu}\p{Ll}+$|\s/u.test(value) && name !== name.toUpperCase();
  return isSecret && !mayBeCaption ? sibling : undefined;
}

function quotedValue(site: Site, quoted: RegExpExecArray): Value {
  const quote = quoted[1] ?? quoted[3];
  const value = quoted[2] ?? quoted[4];
  const end = site.valueAt + quoted[0].length - quote.length;
  // In a shell, Ruby or PHP, backticks run a command.
  const mayBeCommand = quote === "`" && value.includes(" ");
  // Of several arguments, the first is the user.
  const isFirstOfMore = site.link === "(" && quoted.input[end + quote.length] === "," && !looksRandom(value);
  const isGiven = isAssignment(site) || isStatement(site, quoted) ||
    TELLS_PASSWORD.test(site.before + site.name + site.link);
  const isSecret = !isFirstOfMore && isSecretValue(site.name, site.strength, value) &&
    !isBetweenStrings(site, quote, value) && ((isGiven && !mayBeCommand) || looksChosen(value) || looksRandom(value));
  return { start: end - value.length, end, isSecret };
}

/** A call without brackets that is all of its line, as `storePassword "value"` in Gradle. */
function isStatement({ before, link, valueAt }: Site, { 0: literal, input }: RegExpExecArray): boolean {
  return link === " " && /^\s*$/.test(before) && textAt(REST_OF_LINE, input, valueAt + literal.length) === "";
}

/** In `"password = '" + p + "'"` and `"password=" + p + "&"`, what looks like a literal is the code between two. */
function isBetweenStrings({ before, link }: Site, quote: string, value: string): boolean {
  if (/^(?:\s|\\?["'`])/.test(value)) return true;
  const isOpen = (before + link).split(quote).length % 2 === 0;
  return isOpen && /^[+.,;:)\]}%&|<>/]/.test(value);
}

/** Other links are weaker: the value must look like a secret by itself. */
function isAssignment({ name, before, link }: Site): boolean {
  if (/^["'],/.test(link)) return name.startsWith("-") || (name === name.toUpperCase() && /\( ?["']$/.test(before));
  if (link === "(") return /(?:^|\.)(?:set|with|password$)/i.test(name);
  if (/^`? (?:[a-z ]+ )?$/.test(link) && link !== " or ") {
    return /(?:^|[\s{])(?:ENV |#define |:)$/.test(before) || /^-(?:-(?!no-|ask-)|[A-Z])/.test(name);
  }
  return !(link.includes(":") && IN_A_BRANCH.test(before));
}

function bareValue(site: Site, text: string, dialect: Dialect, path?: string): Value {
  const start = site.valueAt;
  if (site.link === "" || /[!=]=|\|\||\?\?|=>|<-/.test(site.link)) return { start, end: start, isSecret: false };
  // A manual quotes settings, each of which is the rest of its line.
  const maySet = dialect === "prose" ? path && matchAt(ONLY_WORD, text, start) : dialect !== "code" || isInString(site);
  const setting = (maySet && isSetting(site)) || (dialect === "config" && isDirective(site, text, path));
  const written = setting ? settingAt(text, site) : wordAt(text, site);
  // In a shell, what follows one of these is another command.
  const value = dialect === "shell" || (setting && dialect === "code") ? written.split(/[;|]|&&/, 1)[0] : written;
  const end = start + value.length;
  const isSecret = !/^[$*&!|>{[(%=?~/]/.test(value) &&
    (setting ? !isCall(value) : isLiteralWord(site, value, text.charAt(end), dialect)) &&
    isSecretValue(site.name, site.strength, value);
  return { start, end, isSecret };
}

/** It opens a line of configuration, or is a NAME=value or a flag in a command. */
function isSetting(site: Site): boolean {
  const { name, before, link } = site;
  if (!isAssignment(site)) return false;
  if (isDefault(site)) return true;
  if (link === ":-") return false;
  if (link === "=" || name.startsWith("-")) return /(?:^|[\s"':=,])$/.test(before);
  return IN_BRACES.test(before) || /^[\s#;"'-]*(?:\*\*|(?:name:|export|set|ENV|ARG) ["']?)?$/.test(before);
}

/** A program's strings hold settings too: a default, or a variable for a command. */
function isInString(site: Site): boolean {
  const isVariable = site.link === "=" && /^[A-Z_]+$/.test(site.name);
  return isDefault(site) || (isVariable && /["']/.test(site.before.replace(/"[^"]*"|'[^']*'/g, "")));
}

/** As in `${db.password:value}`. */
function isDefault({ before, link }: Site): boolean {
  return link.includes("${") || (/^:[-=]?$/.test(link) && before.endsWith("${"));
}

/** A line of words that ends in the value, as `requirepass value` does, or that gives a user before it. */
function isDirective({ name, before, link, valueAt }: Site, text: string, path = ""): boolean {
  if (link !== " " || name.startsWith("lib") || !(HAS_DIRECTIVES.test(path) ? /^[\w\s.@-]*$/ : /^\s*$/).test(before)) {
    return false;
  }
  return /\buser \S+ $/.test(before) || matchAt(LAST_WORD, text, valueAt) !== null;
}

/** A value in configuration runs to the end of its line, but in a shell's NAME=value to the next space. */
function settingAt(text: string, site: Site): string {
  const { before, link, valueAt } = site;
  if (isDefault(site) || before.endsWith(",") || IN_BRACES.test(before)) return textAt(PROSE_WORD, text, valueAt);
  if (/[:=][ \t]/.test(link)) return textAt(REST_OF_LINE, text, valueAt).split(/[ \t][#;]/)[0].trimEnd();
  return textAt(SHELL_WORD, text, valueAt).replace(/;$/, "");
}

function wordAt(text: string, { before, valueAt }: Site): string {
  return textAt(/[?&]$/.test(before) ? URL_PARAMETER : PROSE_WORD, text, valueAt).replace(/[.:]$/, "");
}

function isCall(value: string): boolean {
  return /^[a-z_.]+[([]/i.test(value);
}

/** Whether a word without quotes is a value rather than code. `following` is the character after it. */
function isLiteralWord({ name, before, link }: Site, value: string, following: string, dialect: Dialect): boolean {
  // In a list of packages, the word after libsecret is just the next one.
  if (link === " " && name.startsWith("lib")) return false;
  // In a sentence, "pass" is a verb, and an exclamation mark makes no password of a word.
  if (!/[:=]/.test(link) && (/^[a-z]+!+$/.test(value) || (/^pass$/i.test(name) && !/^[^:]*\d[^:]*$/.test(value)))) {
    return false;
  }
  const isText = dialect !== "code" || /^\s*(?:\/\/|\/?\*|#|--)|\s(?:\/\/|#) /.test(before);
  // NAME=value in a command, or name=value in a URL, is text even inside a string of a program.
  const isEmbedded = link === "=" && (/[?&]$/.test(before) || /^(?:--[\w-]+|[A-Z\d_]+)$/.test(name));
  return (isText || isEmbedded) && (looksChosen(value) || looksRandom(value)) &&
    !isExpression(value, following, isEmbedded);
}

/** Prose quotes code too: `token = base64Token;` and `secret = config.v2` assign no literal. */
function isExpression(value: string, following: string, isEmbedded: boolean): boolean {
  if (looksRandom(value) && !/[([]/.test(value)) return false;
  if (/[([]|->|::|^[a-z_$][\w$]*\??\.[a-z_$]/i.test(value)) return true;
  if (!/^[a-z_$][\w$]*$/i.test(value) || isEmbedded) return false;
  return following === ";" ||
    /^(?:arg|param|value|input|token|key|password|secret|str)\d$|(?:sha|md|base|utf|v)\d/i.test(value);
}

function textAt(pattern: RegExp, text: string, at: number): string {
  return matchAt(pattern, text, at)?.[0] ?? "";
}
