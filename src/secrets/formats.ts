// Secrets that are known by their own shape, whatever they are called.
import { attempt } from "../base/attempt.ts";
import { isSecretValue } from "./names.ts";
import { isPlaceholder, looksChosen, looksRandom, MASK, type Secret } from "./values.ts";

interface Format {
  kind: string;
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

const isReal = (value: string) => !isPlaceholder(value);
const isRealPassword = (value: string) => isReal(value) && !/^(?:pass(?:word|wd)?|pwd?)$/i.test(value);

// Each unbounded run either ends its pattern or can start only at the edge of a word, which keeps the scan linear.
const TOKENS: readonly Format[] = [
  {
    kind: "provider-token",
    pattern: new RegExp(`(?:\\b|(?<=_|\\\\n))(?:${PROVIDER_TOKENS.map((token) => token.source).join("|")})`, "g"),
    accepts: () => true,
  },
  {
    kind: "provider-token",
    pattern: /\bsk-[\w-]{20,}/g,
    accepts: (value) => /[A-Za-z\d]{16}/.test(value) || looksRandom(value),
  },
  { kind: "jwt", pattern: /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{2,}\.[\w.-]*[\w-]/g, accepts: () => true },
  {
    // The opening of a PEM private key in base64, as in a kubeconfig.
    kind: "private-key",
    pattern: /\bLS0tLS1CRUdJTiB(?:SU0EgUFJJVkFURS|QUklWQVRFIEtFWS|FQyBQUklWQVRF|PUEVOU1NIIFBSSVZBVEU)[A-Za-z\d+/=]*/g,
    accepts: () => true,
  },
  { kind: "password-hash", pattern: /\$(?:2[abxy]|apr1|[156y]|argon2id?)\$([\w./$=,+]{22,})/g, accepts: looksRandom },
];

/** Every match of `PHRASES` has one of these on its line. One search for them costs less than a search for each. */
const PHRASE_WORD =
  /:\/\/|pass|pwd|auth|login|bearer|basic|curl |mysql|jdbc:|identified|accountkey|accesskey|credential|getconn|bind_s|@tcp\(|@unix\(|hooks|[?&]sig=/gi;

const PHRASES: readonly Format[] = [
  {
    kind: "webhook",
    pattern: /(?:hooks\.slack\.com\/(?:services|workflows)|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{20,})/g,
    accepts: () => true,
  },
  {
    kind: "url-credentials",
    pattern: /:\/\/[^\s:/"'`]{0,128}:(?!\d{0,5}\/)([^\s"'`]{1,256}?)(?=@(?![^\s/"'`@]{0,64}@))(?=@[\w[$%{])/g,
    accepts: isRealPassword,
  },
  { kind: "url-credentials", pattern: /:\/\/([\w-]{20,256})(?=@\w)/g, accepts: looksRandom },
  {
    kind: "auth-header",
    pattern: /\b(?:bearer|basic|authorization\W{1,6}(?:token|apikey|bot)) {1,4}([\w.~+/-]{8,}=*)/gi,
    accepts: (value) =>
      looksRandom(value) || isBasicCredentials(value) || (looksChosen(value) && /\d.*\d/.test(value.slice(0, 200))),
  },
  {
    kind: "connection-string",
    pattern:
      /\b(?:server|host|data source|user(?: id|name)?|uid|database|dbname|accountname|endpoint)=[^;\s"'`]{1,200}(?:; ?| )(?:[\w ]{1,30}=[^;\s"'`]{0,200}; ?){0,6}?(?:password|pwd|accountkey|sharedaccesskey)=([^;\s"'`,()]{3,})(?=[;\s"'`]|$)/gi,
    accepts: isRealPassword,
  },
  {
    kind: "password",
    pattern: /\b(?:identified by|(?:with|encrypted|login) password) '([^'"\r\n]{3,200})(?=')/gi,
    accepts: isRealPassword,
  },
  {
    kind: "password",
    pattern: /\bcurl [^\r\n]{0,200}?(?<= )(?:-u|--user) ["']?[\w.@-]{1,64}:([^\s"'`]{3,})/g,
    accepts: isRealPassword,
  },
  {
    kind: "password",
    pattern:
      /(?:\bmysql(?!_config)\w{0,8} [^\r\n]{0,200}?(?<= )-p|\b(?:sshpass|docker login[^\r\n]{0,200}?) -p |--requirepass )["']?([^\s"'`]{3,})/g,
    accepts: isRealPassword,
  },
  {
    kind: "connection-string",
    pattern: /\bjdbc:[^\s"'`]{1,300}?[?&]password=([^\s"'`&]{3,})/gi,
    accepts: isRealPassword,
  },
  {
    kind: "connection-string",
    pattern: /\bjdbc:oracle:\w{1,8}:\w{1,64}\/([^\s"'`@]{3,128})(?=@)/g,
    accepts: isRealPassword,
  },
  // As Go's MySQL driver writes one.
  { kind: "connection-string", pattern: /\w:([^\s"'`:@]{3,128})(?=@(?:tcp|unix)\()/g, accepts: isRealPassword },
  {
    kind: "connection-string",
    pattern: /;[ ]?(?:password|pwd)=([^;\s"'`,()]{3,})(?=[;"'`])/gi,
    accepts: isRealPassword,
  },
  {
    // The last argument of a call that takes a user and a password.
    kind: "password",
    pattern:
      /(?:login|authenticate|\bauth|(?:basic|digest|ntlm)_?auth|(?:network|password|plain|basic)credentials?|PasswordAuthentication|getConnection|UserPass|bind_s)(?: ?= ?)?\([^()\n]{1,200}, ?["']([^"'\s]{4,200})(?=["'](?:\.toCharArray\(\))?\))/gi,
    accepts: (value) =>
      isRealPassword(value) && isSecretValue("password", "password", value) && !/[@/]\w+\.|^\//.test(value),
  },
  { kind: "signed-url", pattern: /[?&]sig=([\w%+/=]{30,})/g, accepts: looksRandom },
];

export function formattedSecrets(text: string): Secret[] {
  const secrets = text.includes("PRIVATE KEY") || text.includes("Private-Lines") ? privateKeys(text) : [];
  addMatches(TOKENS, text, 0, secrets);
  PHRASE_WORD.lastIndex = 0;
  for (let word = PHRASE_WORD.exec(text); word; word = PHRASE_WORD.exec(text)) {
    const start = text.lastIndexOf("\n", word.index) + 1;
    const lineEnd = text.indexOf("\n", word.index);
    PHRASE_WORD.lastIndex = lineEnd < 0 ? text.length : lineEnd;
    addMatches(PHRASES, text.slice(start, PHRASE_WORD.lastIndex), start, secrets);
  }
  return secrets;
}

function addMatches(formats: readonly Format[], text: string, offset: number, secrets: Secret[]): void {
  for (const { kind, pattern, accepts } of formats) {
    pattern.lastIndex = 0;
    for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
      const value = match[1] ?? match[0];
      const end = offset + pattern.lastIndex;
      if (accepts(value)) secrets.push({ start: end - value.length, end, kind });
    }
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
