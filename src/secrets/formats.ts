// Secrets that are known by their own shape, whatever they are called.
import { attempt } from "../base/attempt.ts";
import { matchAt } from "../base/sticky.ts";
import { SLOTS } from "./slots.ts";
import { looksChosen, looksRandom, MASK, type Secret } from "./values.ts";

interface Format {
  kind: string;
  /** Every match starts in a line that holds one of these, in any case. */
  cues: string[];
  /** A character that every line with a match has. It rules out a line sooner than the pattern does. */
  needs?: string;
  /** Global, and with indices. The secret is the first group that matched, or else the whole match. */
  pattern: RegExp;
  accepts?(value: string): boolean;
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
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{2,}\.[\w.-]*[\w-]|ELENCHUS-PRIVATE-KEY-[\da-f]{16,}/, // a JWT, and our own key
  // The opening of a PEM private key in base64, as in a kubeconfig.
  /LS0tLS1CRUdJTiB(?:SU0EgUFJJVkFURS|QUklWQVRFIEtFWS|FQyBQUklWQVRF|PUEVOU1NIIFBSSVZBVEU)[A-Za-z\d+/=]*/,
];
const PROVIDER_CUES =
  `AKIA ASIA ABIA CCA ghp_ gho_ ghu_ ghs_ ghr_ b_pat_ glpat glptt gldt glrt glcbt xox xapp k_live k_test whsec
  AIza GOCSPX ya29 SG. npm_ hf_ gsk_ r8_ dop_ shp _api sbp_ dckr pypi hvs hvb Y-1 dapi eyJ elenchus-p LS0`;

// Each unbounded run either ends its pattern or can start only at the edge of a word, which keeps the scan linear.
const FORMATS: readonly Format[] = [
  {
    kind: "provider-token",
    cues: PROVIDER_CUES.split(/\s+/),
    pattern: new RegExp(`(?:\\b|(?<=_|\\\\n))(?:${PROVIDER_TOKENS.map((token) => token.source).join("|")})`, "dg"),
  },
  {
    kind: "provider-token",
    cues: ["sk-"],
    pattern: /\bsk-[\w-]{20,}/dg,
    accepts: (value) => /[A-Za-z\d]{16}/.test(value) || looksRandom(value),
  },
  {
    kind: "password-hash",
    cues: ["$2a", "$2b", "$2x", "$2y", "$apr1", "$1$", "$5$", "$6$", "$y$", "gon2"],
    pattern: /\$(?:2[abxy]|apr1|[156y]|argon2id?)\$([\w./$=,+]{22,})/dg,
    accepts: looksRandom,
  },
  { kind: "url-credentials", cues: ["://"], pattern: /:\/\/([\w-]{20,256})(?=@\w)/dg, accepts: looksRandom },
  {
    kind: "auth-header",
    cues: ["arer ", "asic ", "oken ", "ikey ", "bot "],
    pattern: /\b(?:bearer|basic|authorization\W{1,6}(?:token|apikey|bot)) {1,4}([\w.~+/-]{8,}=*)/dgi,
    accepts: (value) =>
      looksRandom(value) || isBasicCredentials(value) || (looksChosen(value) && /\d.*\d/.test(value.slice(0, 200))),
  },
  { kind: "signed-url", cues: ["sig="], pattern: /[?&]sig=([\w%+/=]{30,})/dg, accepts: looksRandom },
  ...SLOTS,
];
const REST_OF_LINE = /[^\n]*/y;
/** The lines on which a command or a call goes on. */
const WRAPPED = /(?:(?<=[(,\\]\r?)\n[^\n]{0,200}){0,6}/y;

export const FORMAT_CUES = FORMATS.map(({ cues }) => cues);
/** `Cues` looks only at the start of a word. */
const WHOLE_CUES = FORMAT_CUES.map((cues) => new RegExp(cues.join("|").replace(/[$.()]/g, "\\$&"), "iy"));

/** `starts` are where the words of each of `FORMAT_CUES` may be. */
export function formattedSecrets(text: string, starts: readonly number[][]): Secret[] {
  const secrets = text.includes("PRIVATE KEY") || text.includes("Private-Lines") ? privateKeys(text) : [];
  for (const [group, { kind, needs, pattern, accepts }] of FORMATS.entries()) {
    let triedTo = 0;
    for (const at of starts[group]) {
      if (at < triedTo || !matchAt(WHOLE_CUES[group], text, at)) continue;
      triedTo = at + matchAt(REST_OF_LINE, text, at)![0].length;
      const offset = text.lastIndexOf("\n", at) + 1;
      const lines = text.slice(offset, triedTo + matchAt(WRAPPED, text, triedTo)![0].length);
      if (needs && !lines.includes(needs)) continue;
      pattern.lastIndex = 0;
      for (let match = pattern.exec(lines); match; match = pattern.exec(lines)) {
        const [start, end] = match.indices!.slice(1).find(Boolean) ?? match.indices![0]!;
        if (accepts?.(lines.slice(start, end)) ?? true) {
          secrets.push({ start: offset + start, end: offset + end, kind });
        }
      }
    }
  }
  return secrets;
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
