// Secrets that are known by their own shape, whatever they are called.
import { attempt } from "../base/attempt.ts";
import { COMMAND_CUES, COMMAND_PASSWORD } from "./commands.ts";
import type { Cue } from "./cues.ts";
import { isSecretValue } from "./names.ts";
import { isPlaceholder, looksChosen, looksRandom, MASK, type Secret } from "./values.ts";

interface Format {
  kind: string;
  /** Every match lies within a line that holds one of these, in any case. */
  cues: string[];
  /** A character that every line with a match has. It rules out a line sooner than the pattern does. */
  needs?: string;
  /** Global. The secret is the last thing it consumes: the first group, or else the whole match. */
  pattern: RegExp;
  accepts(value: string): boolean;
}

/** "user:password" in base64, and not the JSX attribute in `<Basic FalseIcon={null} />`. */
function isBasicCredentials(value: string): boolean {
  return /^[ -~]*:[ -~]*$/.test(attempt(() => atob(value.slice(0, 400))) ?? "");
}

const PROVIDER_TOKENS = [
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16,}/, // AWS
  /gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{20,}/,
  /gl(?:pat|dt|rt|ptt|cbt)-[\w-]{16,}/, // GitLab
  /(?:xox[abeoprs]|xapp)-[A-Za-z\d-]{10,}/, // Slack
  /[sr]k_(?:live|test)_[A-Za-z\d]{10,}|whsec_[A-Za-z\d+/]{20,}/, // Stripe
  /AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.[\w-]{20,}/, // Google
  /SG\.[\w-]{16,64}\.[\w-]{16,}/, // SendGrid
  /(?:npm|hf|gsk|r8|dop_v1|shp(?:at|ca|pa|ss)|lin_api|sbp|dckr_pat)_[A-Za-z\d]{27,}/,
  /pypi-AgE[\w-]{30,}|hv[sb]\.[\w-]{24,}|AGE-SECRET-KEY-1[A-Z\d]{50,}|dapi[\da-f]{32,}/,
];
const PROVIDER_CUES =
  `AKIA ASIA ABIA CCA ghp_ gho_ ghu_ ghs_ ghr_ b_pat_ glpat glptt gldt glrt glcbt xox xapp k_live k_test whsec
  AIza GOCSPX ya29 SG. npm_ hf_ gsk_ r8_ dop_ shp _api sbp_ dckr pypi hvs hvb Y-1 dapi`;

const isReal = (value: string) => !isPlaceholder(value);
const isRealPassword = (value: string) => isReal(value) && !/^(?:pass(?:word|wd)?|pwd?)$/i.test(value);

// Each unbounded run either ends its pattern or can start only at the edge of a word, which keeps the scan linear.
const FORMATS: readonly Format[] = [
  {
    kind: "provider-token",
    cues: PROVIDER_CUES.split(/\s+/),
    pattern: new RegExp(`(?:\\b|(?<=_|\\\\n))(?:${PROVIDER_TOKENS.map((token) => token.source).join("|")})`, "g"),
    accepts: () => true,
  },
  {
    kind: "provider-token",
    cues: ["sk-"],
    pattern: /\bsk-[\w-]{20,}/g,
    accepts: (value) => /[A-Za-z\d]{16}/.test(value) || looksRandom(value),
  },
  { kind: "jwt", cues: ["eyJ"], pattern: /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{2,}\.[\w.-]*[\w-]/g, accepts: () => true },
  { kind: "private-key", cues: ["elenchus-p"], pattern: /ELENCHUS-PRIVATE-KEY-[\da-f]{16,}/g, accepts: () => true },
  {
    // The opening of a PEM private key in base64, as in a kubeconfig.
    kind: "private-key",
    cues: ["LS0"],
    pattern: /\bLS0tLS1CRUdJTiB(?:SU0EgUFJJVkFURS|QUklWQVRFIEtFWS|FQyBQUklWQVRF|PUEVOU1NIIFBSSVZBVEU)[A-Za-z\d+/=]*/g,
    accepts: () => true,
  },
  {
    kind: "password-hash",
    cues: ["$2a", "$2b", "$2x", "$2y", "$apr1", "$1$", "$5$", "$6$", "$y$", "gon2"],
    pattern: /\$(?:2[abxy]|apr1|[156y]|argon2id?)\$([\w./$=,+]{22,})/g,
    accepts: looksRandom,
  },
  {
    kind: "webhook",
    cues: ["slack", "scord"],
    pattern: /(?:hooks\.slack\.com\/(?:services|workflows)|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{20,})/g,
    accepts: () => true,
  },
  {
    kind: "url-credentials",
    cues: ["://"],
    pattern: /:\/\/[^\s:/"'`]{0,128}:(?!\d{0,5}\/)([^\s"'`]{1,256}?)(?=@(?![^\s/"'`@]{0,64}@))(?=@[\w[$%{])/g,
    accepts: isRealPassword,
  },
  { kind: "url-credentials", cues: ["://"], pattern: /:\/\/([\w-]{20,256})(?=@\w)/g, accepts: looksRandom },
  {
    kind: "auth-header",
    cues: ["bearer", "basic", "authorization"],
    pattern: /\b(?:bearer|basic|authorization\W{1,6}(?:token|apikey|bot)) {1,4}([\w.~+/-]{8,}=*)/gi,
    accepts: (value) =>
      looksRandom(value) || isBasicCredentials(value) || (looksChosen(value) && /\d.*\d/.test(value.slice(0, 200))),
  },
  {
    kind: "connection-string",
    cues: ["password", "pwd", "tkey", "skey"],
    needs: "=",
    pattern:
      /\b(?:server|host|data source|user(?: id|name)?|uid|database|dbname|accountname|endpoint)=[^;\s"'`]{1,200}(?:; ?| )(?:[\w ]{1,30}=[^;\s"'`]{0,200}; ?){0,6}?(?:password|pwd|accountkey|sharedaccesskey)=([^;\s"'`,()]{3,})(?=[;\s"'`]|$)/gi,
    accepts: isRealPassword,
  },
  {
    kind: "password",
    cues: ["password", "fied "],
    pattern:
      /\b(?:identified (?:with \w{1,40} )?by|(?:with|encrypted|login|(?:user|role|-u) \S{1,64}) password) '([^'"\r\n]{3,200})(?=')/gi,
    accepts: isRealPassword,
  },
  {
    kind: "password",
    cues: ["curl"],
    pattern: /\bcurl [^\r\n]{0,200}?(?<= )(?:-u|--user) ["']?[\w.@-]{1,64}:([^\s"'`]{3,})/g,
    accepts: isRealPassword,
  },
  { kind: "password", cues: COMMAND_CUES, needs: "-", pattern: COMMAND_PASSWORD, accepts: isRealPassword },
  {
    kind: "password",
    cues: ["epass", "ypass", "pass:", "o-Sec"],
    needs: "-",
    pattern:
      /(?: -(?:-require|(?:src|dest)?(?:store|key))pass | -pass(?:in|out)? pass:|ConvertTo-SecureString (?:-String )?(?=["']))["']?([^\s"'`]{3,})/g,
    accepts: isRealPassword,
  },
  {
    // What is piped to a program that reads a password.
    kind: "password",
    cues: ["chpasswd", "-stdin", "o -S"],
    needs: "|",
    pattern:
      /\becho (?:-n )?["']?(?:[\w$-]{1,32}:)?([^\s"'`|:]{3,200})(?=["']? ?\| ?(?:sudo -S|(?:sudo )?chpasswd|[^|\n]{1,200}--(?:password-)?stdin\b(?<=password-stdin|passwd --stdin)))/g,
    accepts: isRealPassword,
  },
  {
    // The words from which a wallet derives its keys.
    kind: "password",
    cues: ["mnemonic", "phrase"],
    pattern:
      /(?:mnemonic|(?:seed|recovery)[_ ]?phrase)\w{0,20}["']? ?[:=(] ?["']?((?:[a-z]{3,8} ){11,23}[a-z]{3,8})\b/gi,
    accepts: () => true,
  },
  {
    kind: "connection-string",
    cues: ["jdbc"],
    pattern: /\bjdbc:[^\s"'`]{1,300}?[?&]password=([^\s"'`&]{3,})/gi,
    accepts: isRealPassword,
  },
  {
    kind: "connection-string",
    cues: ["jdbc", "qlplus"],
    pattern: /\b(?:jdbc:oracle:\w{1,8}:|sqlplus (?:-\w )?)\w{1,64}\/([^\s"'`@]{3,128})(?=@)/g,
    accepts: isRealPassword,
  },
  // As Go's MySQL driver writes one.
  {
    kind: "connection-string",
    cues: ["tcp(", "unix("],
    pattern: /\w:([^\s"'`:@]{3,128})(?=@(?:tcp|unix)\()/g,
    accepts: isRealPassword,
  },
  {
    kind: "connection-string",
    cues: ["password", "pwd"],
    pattern: /;[ ]?(?:password|pwd)=([^;\s"'`,()]{3,})(?=[;"'`])/gi,
    accepts: isRealPassword,
  },
  {
    // The last argument of a call that takes a user and a password.
    kind: "password",
    cues: ["login", "auth", "rPass", "credential", "tConnection", "d_s("],
    needs: ",",
    pattern:
      /(?:login|authenticate|\bauth|(?:basic|digest|ntlm)_?auth|(?:network|password|plain|basic)credentials?|PasswordAuthentication|getConnection|UserPass|bind_s)(?: ?= ?)?\([^()\n]{1,200}, ?["']([^"'\s]{4,200})(?=["'](?:\.toCharArray\(\))?\))/gi,
    accepts: (value) =>
      isRealPassword(value) && isSecretValue("password", "password", value) && !/[@/]\w+\.|^\//.test(value),
  },
  {
    // A rule of a Redis ACL.
    kind: "password",
    cues: ["n >"],
    pattern: />(?<=\b(?:set)?user \S{1,64} on (?:>\S{1,200} ){0,4}>)([^\s"'`>&/$]\S{2,200}?)(?=["'`]?(?:\s|$))/gi,
    accepts: isRealPassword,
  },
  { kind: "signed-url", cues: ["sig="], pattern: /[?&]sig=([\w%+/=]{30,})/g, accepts: looksRandom },
];

export const FORMAT_CUES = FORMATS.map(({ cues }) => cues);
export const ALL_FORMATS = (1 << FORMATS.length) - 1;

/** The first groups of `cues` are those of `FORMAT_CUES`. */
export function formattedSecrets(text: string, cues: readonly Cue[]): Secret[] {
  const secrets = text.includes("PRIVATE KEY") || text.includes("Private-Lines") ? privateKeys(text) : [];
  let line = { start: 0, end: -1, tried: 0 };
  for (const cue of cues) {
    if (cue.at >= line.end) {
      const end = text.indexOf("\n", cue.at + 1);
      line = { start: text.lastIndexOf("\n", cue.at) + 1, end: end < 0 ? text.length : end, tried: 0 };
    }
    let untried = cue.groups & ALL_FORMATS & ~line.tried;
    line.tried |= untried;
    while (untried !== 0) {
      const group = 31 - Math.clz32(untried & -untried);
      untried ^= 1 << group;
      addMatches(FORMATS[group], text.slice(line.start, line.end), line.start, secrets);
    }
  }
  return secrets;
}

function addMatches({ kind, needs, pattern, accepts }: Format, text: string, offset: number, secrets: Secret[]): void {
  if (needs && !text.includes(needs)) return;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const value = match[1] ?? match[0];
    const end = offset + pattern.lastIndex;
    if (accepts(value)) secrets.push({ start: end - value.length, end, kind });
  }
}

/** The room for headers such as DEK-Info, or for the code that joins one line of a key to the next. */
const MAX_KEY_GAP = 200;
/** An escaped line break, a plus, the start of a comment or a line number. */
const JOINER = /^(?:\\[rn]|[+/]+|\+?\d{1,6})$/;

/** The body of each PEM or PuTTY key, line by line. Its BEGIN and END lines stay, so that a reviewer sees what is there. */
function privateKeys(text: string): Secret[] {
  const secrets: Secret[] = [];
  const header = /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----|Private-Lines: \d+/g;
  while (header.test(text)) header.lastIndex = readKeyBody(text, header.lastIndex, secrets);
  return secrets;
}

/** Adds the lines of one key to `secrets`, and returns where it stopped. Code that only handles keys has none. */
function readKeyBody(text: string, from: number, secrets: Secret[]): number {
  const pieces = /-----(?:BEGIN|END)|Private-MAC|\[REDACTED\]|\\[rn]|[A-Za-z\d+/=]+/g;
  pieces.lastIndex = from;
  /** Short lines count only if nothing but the key lies on either side of them. Undefined once code has come between. */
  let pending: Secret[] | undefined = [];
  let lastEnd = from;
  for (let match = pieces.exec(text); match; match = pieces.exec(text)) {
    const [piece] = match;
    const line = { start: match.index, end: pieces.lastIndex, kind: "private-key" };
    if (line.start - lastEnd > MAX_KEY_GAP || piece === "-----BEGIN") return line.start;
    if (JOINER.test(piece)) continue;
    const isEnd = piece === "-----END" || piece === "Private-MAC";
    if (isEnd || piece === MASK || isKeyLine(text, line)) {
      for (const short of pending ?? []) secrets.push(short);
      if (isEnd) return line.end;
      if (piece !== MASK) secrets.push(line);
      pending = [];
    } else if (pending && fillsLine(text, line)) {
      pending.push(line);
    } else {
      pending = undefined;
    }
    if (pending) lastEnd = line.end;
  }
  return text.length;
}

function isKeyLine(text: string, line: Secret): boolean {
  const length = line.end - line.start;
  return length >= 60 || (length >= 20 && (looksRandom(text.slice(line.start, line.end)) || fillsLine(text, line)));
}

function fillsLine(text: string, { start, end }: Secret): boolean {
  return /(?:[\n"'|]|\\n)[ \t]*$/.test(text.slice(Math.max(0, start - 40), start)) &&
    /^(?:[\r\n"'`]|\\[rn]|$)/.test(text.slice(end, end + 2));
}
