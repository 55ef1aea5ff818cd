// Places where every value is a secret, however ordinary it looks: a Kubernetes Secret, a file of one value, JAAS.
import { nameOf } from "../base/relative_paths.ts";
import { kindOf } from "../base/file_kinds.ts";
import { isSecretValue, strengthOf } from "./names.ts";
import { isDoubtful } from "./not_secret.ts";
import { isPlaceholder, looksChosen, looksRandom, type Secret, wordsOf } from "./values.ts";

const SECRET_FOLDER = /(?:^|\/)[._]?(?:secrets?|credentials|creds|passwords)\//i;
const SETTINGS = /\.(?:ya?ml|json|toml|ini|cfg|conf|tf|tfvars|hcl)$/i;
const IS_SECRET_OBJECT = /\bkind["']?: ?["']?Secret["']?(?![\w-])|"kubernetes_secret(?:_v1)?"/;
const DATA = /^([ \t-]*)(?:data|stringData):[ \t]*(?:#.*)?$/;
const BRACED_DATA = /\b(?:data|stringData)["']?[ \t]*[:=][ \t]*\{((?:[^{}]|\$\{[^{}]{0,200}\}){0,20000})\}/g;
const BRACED_VALUE = /[:=][ \t]*(?:"([^"\n]+)(?=")|'([^'\n]+)(?=')|([\w+/]+=*)(?=[ \t]*(?:,|$)))/g;
/** A user with that user's password, as a JAAS login module and PgBouncer list them. */
const LISTED_USER = /(?:\buser_[\w.-]{1,64}=\\?|^"[\w.@-]{1,64}" )"([^"\\\r\n]{1,200})/gm;
const ENTRY = /^\s*["']?[\w.-]+["']?:[ \t]+/;
/** A section, a map or a YAML block that is named for several secrets, with its own entries. */
const SEVERAL =
  /(?:passwords|secrets|api_?keys|auth_users)["']?(?:\]((?:\r?\n[^\r\n[]+){1,99})|\s?[:=]\s?\{([^{}]{1,4000})\}|:(\r?\n( {1,40})\w.*(?:\r?\n\4\w.*){0,99}))/dgi;
const NAMED_WORD = /(?<![\w.@-])([\w.@-]{1,64})["']? {0,40}[:=] {0,4}["']?([^\s"',]{4,200})(?=["']|\r?$)/gm;
/** Such an entry says how the secrets are kept. */
const DESCRIBES =
  /(?:name|type|kind|mode|id|ref|key|path|file|dir|prefix|provider|backend|engine|driver|source|target|store|space|region|version|user|host|format)s?$/i;

/** A file of settings or data that is named for secrets, or lies in a folder that is. Not a program that handles them. */
export function isSecretPath(path: string): boolean {
  const kind = kindOf(path);
  if (kind === "code" || kind === "schema" || (kind === "prose" && !/\.txt$/i.test(path))) return false;
  const name = nameOf(path);
  const stem = name.replace(/(?<=.)\.\w{1,10}$/, "");
  return SECRET_FOLDER.test(path) || strengthOf(stem) !== undefined || strengthOf(name) !== undefined ||
    wordsOf(name).some((word) => /^(?:(?:secret|credential|password|token)s?|userlist|passwd|shadow)$/.test(word));
}

export function secretsOfBlocks(text: string, path: string | undefined): Secret[] {
  const secrets: Secret[] = [];
  const add = (start: number, value: string) => {
    if (value !== "" && !isPlaceholder(value)) secrets.push({ start, end: start + value.length, kind: "password" });
  };
  const isSecretFile = text.length <= 4_096 && path !== undefined && isSecretPath(path);
  if (isSecretFile && isOneValue(text.trim())) add(text.search(/\S/), text.trim());
  else if (isSecretFile || text.includes("LoginModule")) {
    for (const user of text.matchAll(LISTED_USER)) add(user.index + user[0].length - user[1].length, user[1]);
  }
  const isSettings = path !== undefined && SETTINGS.test(path) && !isDoubtful("", path);
  for (const block of isSettings ? text.matchAll(SEVERAL) : []) {
    const [start, end] = block.indices!.slice(1).find(Boolean)!;
    for (const { 0: entry, 1: name, 2: value, index } of text.slice(start, end).matchAll(NAMED_WORD)) {
      const isSecret = !DESCRIBES.test(name) && /^[a-z]/i.test(value) && isSecretValue(name, "password", value);
      if (isSecret) add(start + index + entry.length - value.length, value);
    }
  }
  if (!text.includes(path?.endsWith(".tf") ? "kubernetes_secret" : "Secret") || !IS_SECRET_OBJECT.test(text)) {
    return secrets;
  }

  let start = 0;
  for (const document of text.split(/^(?=---|resource )/m)) {
    if (isSecretObject(document)) eachDataValue(document, (at, value) => add(start + at, value));
    start += document.length;
  }
  return secrets;
}

function isOneValue(text: string): boolean {
  if (!/^[^\s#{[<*!][^\r\n]{3,}$/.test(text) || /^[\w.-]+(?:: | = |=[^=])/.test(text)) return false;
  return !text.includes(" ") || looksRandom(text) || text.split(" ").some(looksChosen) || /^[a-z ]+$/.test(text);
}

/** A reference such as `secretRef: {kind: Secret}` lies deeper than the data beside it. */
function isSecretObject(document: string): boolean {
  return IS_SECRET_OBJECT.test(document) && !/^kind: ?(?!["']?(?:Secret|List)\b)\S/m.test(document);
}

function eachDataValue(document: string, visit: (at: number, value: string) => void): void {
  for (const data of document.matchAll(BRACED_DATA)) {
    const start = data.index + data[0].length - 1 - data[1].length;
    for (const entry of data[1].matchAll(BRACED_VALUE)) {
      const value = entry[1] ?? entry[2] ?? entry[3];
      visit(start + entry.index + entry[0].length - value.length, value);
    }
  }
  let dataIndent: number | undefined;
  let entryIndent: number | undefined;
  let lineStart = 0;
  for (const line of document.split("\n")) {
    const indent = line.search(/\S/);
    if (indent >= 0 && !/^\s*(?:#|\{\{)/.test(line)) {
      if (dataIndent === undefined || indent <= dataIndent) {
        dataIndent = DATA.exec(line.trimEnd())?.[1].length;
        entryIndent = undefined;
      } else {
        entryIndent ??= indent;
        const key = ENTRY.exec(line)?.[0];
        // What is deeper than the entries is a whole file, whose own keys tell what in it is secret.
        const isSetting = indent > entryIndent && /[ :]|=[^=]|^-/.test(line.trim());
        const [, quote, value] = /^(["']?)([^]*)$/.exec(line.slice(key?.length ?? indent).split(" #")[0].trimEnd())!;
        const isHeader = /^[|>][+-]?$|^#|:$/.test(value);
        if (!isSetting && !isHeader) {
          visit(
            lineStart + (key?.length ?? indent) + quote.length,
            quote && value.endsWith(quote) ? value.slice(0, -1) : value,
          );
        }
      }
    }
    lineStart += line.length + 1;
  }
}
