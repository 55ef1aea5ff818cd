// A literal that looks like a credential is one if its line, its call, the block around it or its file says so.
import { isTestPath, kindOf } from "../base/file_kinds.ts";
import { matchAt } from "../base/sticky.ts";
import { dialectOf } from "./dialect.ts";
import { type Literal, literalsIn } from "./literals.ts";
import { isSecretPath } from "./secret_blocks.ts";
import { type Secret, wordsOf } from "./values.ts";

/** `password` speaks for any good password, and `key` only for what was generated. */
type Tells = "password" | "key" | undefined;

type Place = "samples" | "data" | "settings" | "program";

const oneOf = (words: string) => new RegExp(` (?:${words.trim().split(/\s+/).join("|")}) `);

const OF_PASSWORDS = oneOf(`
  [a-z]*pass(?:word|wd|phrase)s? pwd (?:root|bind)?pw psk [a-z]*secrets? credentials? creds login log.in sign.in authenticate
  basic.?auth digest.auth secure.string identified chpasswd htpasswd (?:ro|rw)?community wi.?fi plain.auth
  psw [bs]crypt.(?:hash|compare|generate) hashpw create.(?:super)?user sudo.s api.?keys jwt.(?:sign|verify|encode|decode|key)`);
const OF_KEYS = oneOf(`
  [a-z]*pass [a-z]*tokens? [a-z]*keys? o?auth(?:orization|entication)? bearer hmac[a-z]* jwt dsn webhooks? licen[cs]e salt
  pepper cookies? setcookie pat t?otp sk`);
/** A call that is given a key, though no word of it says so. */
const TAKES_A_KEY =
  /(?:client|api|connect(?:ion)?|bind|unlock|sign(?:er)?|cipher(?:iv)?|crypt|fernet|aes\w{0,6}|init(?:ialize)?|configure)(?:\.new)?\([^()]*$/i;
/** What makes an object is given its keys, as in `new Mailer("…")`, `Github("…")` and `require("stripe")("…")`. */
const MAKES_AN_OBJECT =
  /(?<=(?:\bnew (?:\w{1,30}[.\\]){0,4}(\w{1,40})|[=:] (?:[a-z]{1,30}\.)?([A-Z]\w{1,40})(?:::[A-Z]\w{1,40}){0,3}(?:(?:\.|::)new)?|["']\))\([^()]{0,160}["'`])/y;
/** Its argument is the value itself, and no key to anything. */
const HOLDS_DATA = /big|int|buffer|bytes|array|string|error|exception|regex|pattern|date|color|set$|map$|id$|hash/i;
const FOLLOWS_A_STRING = /= [\w.]+\(["'][\w.@-]+["'], ?["']$/;
const SERVICE_URL = /:\/\/(?:\S*\b(?:api|rpc)\b\S*(?:[:=]|\/v\d\/)|\S*\/v\d\/)$/;
/** Keys and tokens that are for anyone to see. */
const PUBLIC =
  / (?:pub(?:lic|lishable)?|cache|primary|foreign|site|host|gpg|ssh|idempotency|node|machine|disco|page|next) ?(?:keys?|tokens?)(?= )/g;
/** The last word of a name under which a generated value is an identifier. */
const IDENTIFIES = oneOf(`
  ids? uu?id guid oid sid sha hash(?:es)? digest [a-z]*sum md commit rev(?:ision)? ref etag integrity version tag
  fingerprint thumbprint nonce iv name username user email path image uses arn kid pub public pubkey cert certificate
  crt ca signature sig serial challenge state type class model region bucket host hostname domain tenant realm response`);
const SAMPLES = /(?:^|\/)(?:[\w.-]*lock\.ya?ml|known_hosts|authorized_keys|[A-Z\d_-]+)$/;
const SETTINGS = /\.(?:toml|xcconfig|tfvars|hcl)$|(?:config|settings)[\w.-]*\.json$/i;
const NAMES_A_DIGEST = /md5|sha\d|sum\b|hash|\bssh-|\bpub|[_-]ids?\b/i;
/** A commit, a SHA-256, a UUID or an address. Thirty-two digits are as often a key. */
const SURE_DIGEST = /^(?![\da-f]{32}$)(?:0x)?[\da-f-]+$/i;
const PASSWORD_FLAG = /(?<!\b(?:mkdir|cp|cargo|tsc|git|tar)\b.{0,60})(?: |, ?["']|`)[-/][pPwa] ?["']?$/;
/** What follows a user's name among arguments is that user's password, and so is a literal in a command about a user. */
const AFTER_A_USER = /(?:["'](?:root|admin|sa|postgres)["']|\b(?:db_?)?[uU]ser(?:_?[nN]ame)?), ?["']$/;
const OF_A_USER = /(?:^|[\s/_-])(?:add|create)?user(?:name|add)?[\s:]/i;
const MARKED_SENSITIVE = /(?:sensitive|noecho|secured?|masked|secret)["']?\s*[:=]\s*["']?true|SecureString|"secret"/i;
/** The key of a wallet is written as a SHA-256 is, and longer than an address. */
const WALLET_KEY = /^(?:0x)?[\da-f]{64}$/i;
const OF_A_WALLET = /(?:account|wallet|signer)s?["']?\s*[:=(](?![^]*(?:hash|sha|digest|root|id\b))/i;
const COMMENT_AFTER = /\s(?:\/[/*]|#|--).*/;
const COMMENT = /^\s*(?:\/\/|\/?\*|#|--|;|<!--)/;
/** In a program, only a literal or a call that is still open is a block. A function's name says little of its body. */
const OPENS_EXPRESSION = /(?:[([=,+\\]|VALUES|(?:[=:(]|=>\s*new.*)\s*\{|\w\{|^\s*\w+(?: "[\w-]+")+ \{)\s*$/;
/** Unlike a sentence, under which an item or an example may be indented. */
const OPENS_BLOCK = /(?:[:>{([\]=,|\\-]|VALUES|^\s*\S+(?: \S+)?)\s*(?:#.*)?$/;
const OPENS_FUNCTION = /\b(?:function|def|func|fn|class|describe|it|test)\b/;
const OWN_NAME = /(?<=([\w.-]{1,60})["'`\]]{0,2}[ \t]{0,30}(?:[:=][:=>]?|(?<! )>)[ \t]{0,8}\W{0,3})/y;
const NAME_BEFORE_CALL = /(?<=(\w{1,60}): {1,30}[\w.]{1,40}\(["'])/y;
const TABLE_HEADING = /^(?=\S)[\w "]*(?:[,\t|][\w "]*)+(?=\n)/;
const NEAR_CHARS = 160;
const MAX_KEY_CHARS = 128;
const MAX_LIST_CHARS = 1_500;
const AFTER_CHARS = 48;

export function secretsBySurroundings(text: string, path: string | undefined): Secret[] {
  const literals = literalsIn(text);
  if (literals.length === 0) return [];
  const isProgram = path !== undefined && kindOf(path) === "code" && dialectOf(text, path) === "code";
  const lines = new Lines(text, isProgram, path !== undefined && isSecretPath(path) ? "password" : undefined);
  const place = placeOf(text, path);
  const secrets: Secret[] = [];
  for (const literal of literals) {
    if (isToldSecret(text, literal, lines, place)) {
      secrets.push({ start: literal.start, end: literal.end, kind: "token" });
    }
  }
  return secrets;
}

/** Tests, data and prose are full of generated samples. What is run or deployed has few but its keys. */
function placeOf(text: string, path: string | undefined): Place {
  if (path === undefined || isTestPath(path) || SAMPLES.test(path)) return "samples";
  const dialect = dialectOf(text, path);
  if (dialect === "config" || dialect === "shell" || SETTINGS.test(path)) return "settings";
  if (kindOf(path) === "code") return "program";
  return dialect === "prose" ? "samples" : "data";
}

/** Whether the place alone speaks for a value that is no digest. */
function isPlaceForKeys(place: Place, before: string, after: string): boolean {
  if (place === "samples" || place === "data") return false;
  const made = matchAt(MAKES_AN_OBJECT, before, before.length);
  if (made) return !HOLDS_DATA.test(made[1] ?? made[2] ?? "");
  if (place === "program") return FOLLOWS_A_STRING.test(before);
  // A line that holds nothing else is part of an encoded block.
  return /\S/.test(before) && !NAMES_A_DIGEST.test(`${before} ${after}`);
}

function isToldSecret(text: string, { start, end, looks }: Literal, lines: Lines, place: Place): boolean {
  const above = text.slice(Math.max(0, start - NEAR_CHARS), start);
  const before = above.slice(above.lastIndexOf("\n") + 1);
  const [after] = text.slice(end, end + AFTER_CHARS).split("\n", 1);
  const value = text.slice(start, end);
  // A symbol sets a good password apart from a name, so less has to speak for it.
  const hasSymbol = /[!#$%^&*]/.test(value);
  if (looks !== "generated" && !standsAsValue(before, after, hasSymbol, lines.isProgram)) return false;
  lines.moveTo(start);
  if (lines.isInPublicKey) return false;

  const name = wordsOf(matchAt(OWN_NAME, before, before.length)?.[1] ?? "").filter((word) => word !== "hex");
  const convertedFor = wordsOf(matchAt(NAME_BEFORE_CALL, before, before.length)?.[1] ?? "");
  const isIdentifier = IDENTIFIES.test(` ${name.at(-1) ?? convertedFor.at(-1)} `) &&
    !/(?:secret id|password hash)$/.test(name.join(" "));
  if (isIdentifier || before.endsWith("base64,")) return false;
  if (WALLET_KEY.test(value) && OF_A_WALLET.test(lines.leadingUpTo(start))) return true;
  const mayBeKey = !SURE_DIGEST.test(value) && value.length <= MAX_KEY_CHARS;
  if (/:\/\/\S*$/.test(before) || value.startsWith("//")) {
    if (looks === "generated" && mayBeKey && place !== "samples" && place !== "data" && SERVICE_URL.test(before)) {
      return true;
    }
    return looks === "generated" && /hooks?\b|dsn/i.test(before + value) && !/\/(?:commit|blob|tree)\//.test(value);
  }

  const isDigest = /^[\da-f-]+$/i.test(value);
  const followsUser = mayBeKey &&
    (AFTER_A_USER.test(before) || (!lines.isProgram && name.length === 0 && OF_A_USER.test(before + after)));
  const isAlone = /^\W*$/.test(before);
  const near = [
    followsUser || PASSWORD_FLAG.test(before) ? "password" : tellsOf(before),
    after.startsWith('".toCharArray()') ? "password" : undefined,
    mayBeKey && !/^[[({]/.test(value) && isPlaceForKeys(place, before, after) ? "key" : undefined,
    lines.ofBlock(),
    lines.ofColumn(before),
    lines.ofLineAbove(isAlone),
    /^\s*return \W*$/.test(before) ? lines.ofFunction() : undefined,
    /^(?:default|value)$/.test(name.join()) && isMarkedSensitive(text, start) ? "password" : undefined,
  ];
  // Users and hosts are named so too, and tests and prose name many.
  if (looks === "weak") return near.includes("password") && place !== "samples" && !/^\W*@/.test(after);
  if (looks === "chosen") {
    if (hasSymbol) near.push(tellsOf(after), TAKES_A_KEY.test(before) ? "key" : undefined);
    return near.includes("password") || (hasSymbol && near.includes("key"));
  }
  if (lines.isInEnvironment()) return true;
  // Digests and ids are everywhere, so one with a name of its own needs that name to end by saying that it is a key.
  if (isDigest && name.length > 0 && near[0] !== "password") {
    near[0] = tellsOf(`${name.slice(-2).join(" ")} ${COMMENT_AFTER.exec(after)?.[0] ?? ""}`);
    return near.some(Boolean);
  }
  return near.some(Boolean) || TAKES_A_KEY.test(before) || tellsOf(after) !== undefined;
}

/** Not as a name in the code, nor as the key of a map. */
function standsAsValue(before: string, after: string, hasSymbol: boolean, isProgram: boolean): boolean {
  if (/["'`>]$/.test(before) && /^["'`<]/.test(after)) return !/^["']\s*(?::|=>)/.test(after);
  if (hasSymbol && before.split('"').length % 2 === 0) return true;
  const isWord = !isProgram || (hasSymbol && /\s-\w+ $/.test(before));
  return isWord && /^(?:$|[\s,;"'\]}@])/.test(after);
}

/** As Terraform, CloudFormation and the APIs of CI servers mark a value, in the record that holds it. */
function isMarkedSensitive(text: string, at: number): boolean {
  const above = text.slice(Math.max(0, at - NEAR_CHARS), at).split(/[{}]|\n\n/).at(-1);
  const below = text.slice(at, at + NEAR_CHARS).split(/[{}]|\n\n/, 1)[0];
  return MARKED_SENSITIVE.test(above + below);
}

function spaced(text: string): string {
  return ` ${wordsOf(text).join(" ")} `;
}

function tellsOf(text: string): Tells {
  const words = spaced(text.replace(/[\w+/-]{16,}/g, (word) => /\d/.test(word) && !/[_-]/.test(word) ? "" : word))
    .replace(PUBLIC, "");
  if (OF_PASSWORDS.test(words)) return "password";
  return OF_KEYS.test(words) ? "key" : undefined;
}

interface Line {
  start: number;
  end: number;
  indent: number;
  parent?: Line;
  /** Of it and the blocks around it. Null until it is asked for. */
  tells: Tells | null;
}

/** One pass over a text that knows, by indentation and by `[section]`, which blocks are open. */
class Lines {
  isInPublicKey = false;
  #line: Line = { start: 0, end: -1, indent: -2, tells: undefined };
  #above?: Line;
  #next = 0;
  /** Where the lines start that no blank one parts from this. */
  #paragraph = 0;
  #columns?: Tells[];

  constructor(private readonly text: string, readonly isProgram: boolean, ofFile: Tells) {
    this.#line.tells = ofFile;
  }

  moveTo(offset: number): void {
    const { text } = this;
    while (this.#next <= offset) {
      const start = this.#next;
      const lineEnd = text.indexOf("\n", start);
      const end = lineEnd < 0 ? text.length : lineEnd;
      this.#next = end + 1;
      let first = start;
      while (text[first] === " " || text[first] === "\t") first++;
      if (first >= end) {
        [this.#paragraph, this.#columns] = [this.#next, undefined];
        continue;
      }
      let indent = first - start;
      // An item of a YAML list may stand at the indentation of its key.
      if (text[first] === "-") indent += 0.5;
      if (text.startsWith("-----", first)) {
        this.isInPublicKey = /^-----BEGIN (?!.*PRIVATE).*(?:CERT|PUBLIC|SIGN)/.test(text.slice(first, first + 60));
      }
      if (!this.isProgram && text[start] === "[" && text[end - 1] === "]") indent = -1;
      let parent = this.#line;
      while (parent.indent >= indent) parent = parent.parent!;
      this.#above = this.#line;
      this.#line = { start, end, indent, parent, tells: null };
    }
  }

  ofBlock(): Tells {
    const unasked: Line[] = [];
    let outer = this.#line.parent!;
    for (; outer.tells === null; outer = outer.parent!) unasked.push(outer);
    let tells: Tells = outer.tells;
    for (const line of unasked.reverse()) {
      const opening = this.#ending(line);
      const isBlock = this.isProgram
        ? OPENS_EXPRESSION.test(opening) && !OPENS_FUNCTION.test(opening)
        : OPENS_BLOCK.test(opening);
      const own = tellsOf(opening) ?? (TAKES_A_KEY.test(opening) ? "key" : undefined);
      line.tells = tells = !isBlock ? undefined : own === "password" ? own : tells ?? own;
    }
    return tells;
  }

  /** Variables that are set for a service are where its keys go, under any name. */
  isInEnvironment(): boolean {
    return !this.isProgram && /\b(?:env|environment|variables)\W*$/i.test(this.#ending(this.#line.parent!));
  }

  /** The line that opens the block, and this line up to `offset`. */
  leadingUpTo(offset: number): string {
    const from = Math.max(this.#line.start, offset - MAX_LIST_CHARS);
    return `${this.#ending(this.#line.parent!)} ${this.text.slice(from, offset)}`;
  }

  /** What a function is named for is what it returns. */
  ofFunction(): Tells {
    return tellsOf(this.#ending(this.#line.parent!).split("(", 1)[0]);
  }

  /** A comment or a caption on the value, or for one that `isAlone` on its line, a short line such as a flag. */
  ofLineAbove(isAlone: boolean): Tells {
    const above = this.#above ? this.#ending(this.#above) : "";
    const isCaption = /[>\\]$/.test(above) || (!this.isProgram && above.endsWith(":"));
    const leadsUp = isAlone && /^\W*[\w.-]+\W*$/.test(above);
    return COMMENT.test(above) || isCaption || leadsUp ? tellsOf(above) : undefined;
  }

  /** In a table whose first line names its columns. */
  ofColumn(before: string): Tells {
    if (!this.#columns) {
      const heading = this.text.slice(this.#paragraph, this.#paragraph + 1_000);
      this.#columns = (TABLE_HEADING.exec(heading)?.[0].split(/[,\t|]/) ?? []).map(tellsOf);
    }
    return this.#columns.length > 0 ? this.#columns[before.split(/[,\t|]/).length - 1] : undefined;
  }

  #ending({ start, end }: Line): string {
    return this.text.slice(Math.max(start, end - NEAR_CHARS), Math.max(start, end));
  }
}
