// Finds some code again after it was formatted, commented, moved, or had its local names changed.
import { digestOf } from "../../base/hash.ts";
import { type LineRange, overlaps } from "../../base/range.ts";
import { isSameUnderMasks } from "../../secrets/same_code.ts";
import { isDigest, spellerFor } from "./textless.ts";
import { SYNTAX_ERROR, type Token, withoutComments } from "./token.ts";

/** What it takes to know some lines of code again. It is plain JSON. */
export interface TokenMark {
  tokens: Token[];
  /** Whether the code was joined to what follows it, and how. */
  linkAfter: string;
  /** For each scope of its local names, every name that the scope binds, once for each time. */
  bound: Record<number, string[]>;
  setting: Setting;
  /** The other places in its file that held the same code. */
  twins: Setting[];
  syntaxErrors: number;
}

/** A place that holds the code, with the tokens around it, nearest first. */
export interface Setting extends LineRange {
  before: string[];
  after: string[];
  /** How the code is nested under what comes before it. */
  nesting: string;
}

/** Tokens kept on each side of a place. */
const SETTING_TOKENS = 24;
/** So many equal tokens around some code make it the same place. */
const SAME_SETTING_TOKENS = 6;
/** Code this long is taken for the same wherever it turns up. Half as much will do if it had no twin. */
const DISTINCTIVE_TOKENS = 8;
/** Pairing places with twins is quadratic, so only the nearest take part. */
const MAX_PLACES = 200;
/** Outside quotes a mask is this token between two brackets, and the value that it hides is any number of tokens. */
const BARE_MASK = "REDACTED";
const MAX_MASKED_TOKENS = 200;
const EXPRESSION = /expression|operator|call|attribute|await|binary|unary/;

/** A changed file is searched for each of dozens of old findings. */
const PREPARED = new WeakMap<
  readonly Token[],
  { code: Token[]; bound: TokenMark["bound"]; spelled(mark: TokenMark): TokenMark }
>();

/** Undefined if the lines hold nothing but comments and layout. */
export function markTokens(file: readonly Token[], lines: LineRange): TokenMark | undefined {
  const code = withoutComments(file);
  const start = code.findIndex((token) => overlaps(token, lines));
  if (start < 0) return undefined;
  const end = code.findLastIndex((token) => overlaps(token, lines)) + 1;
  // A mark is stored and shared, so it keeps no more of the source than is compared.
  const tokens = code.slice(start, end).map(({ gap: _gap, tail: _tail, written: _written, ...token }) => token);
  const everyBound = boundNames(code);
  const bound: TokenMark["bound"] = {};
  for (const { scope } of tokens) if (scope !== undefined) bound[scope] = everyBound[scope];
  const setting = settingOf(code, start, end);
  const mark = {
    tokens,
    linkAfter: code[end]?.link ?? "",
    bound,
    setting,
    twins: [],
    syntaxErrors: syntaxErrorsIn(file),
  };
  return { ...mark, twins: settingsOf(mark, file).filter((other) => !overlaps(other, setting)) };
}

/** Every place in a file that holds the marked code. */
export function settingsOf(mark: TokenMark, file: readonly Token[]): Setting[] {
  if (!PREPARED.has(file)) {
    const code = withoutComments(file);
    PREPARED.set(file, { code, bound: boundNames(code), spelled: spellerFor(code) });
  }
  const { code, bound, spelled } = PREPARED.get(file)!;
  mark = spelled(mark);
  const settings: Setting[] = [];
  for (let start = 0; start < code.length; start++) {
    const end = endOfSameTokens(mark, code, start, bound);
    if (end === undefined || !hasSameEnds(mark, code, start, end)) continue;
    settings.push(settingOf(code, start, end));
    start = end - 1;
  }
  const distance = ({ startLine }: Setting) => Math.abs(startLine - mark.setting.startLine);
  return settings.sort((a, b) => distance(a) - distance(b)).slice(0, MAX_PLACES);
}

/** Where the marked code is in a later version of its own file. */
export function findInOwnFile(mark: TokenMark, file: readonly Token[]): LineRange | undefined {
  const place = placeLeftFor(mark, settingsOf(mark, file), mark.twins);
  if (place) return mark.twins.length === 0 || isRecognisable(mark, place) ? place : undefined;
  if (syntaxErrorsIn(file) === mark.syntaxErrors) return undefined;
  // Where a grammar loses its way depends on layout too, and the tree is then no witness against the same words.
  const words = { ...mark, tokens: mark.tokens.map(unlinked), linkAfter: "", setting: { ...mark.setting, before: [] } };
  const alike = settingsOf(words, file.filter(({ text }) => text !== SYNTAX_ERROR).map(unlinked));
  return alike.length > mark.twins.length ? placeLeftFor(words, alike, mark.twins) : undefined;
}

function syntaxErrorsIn(file: readonly Token[]): number {
  return file.filter(({ text }) => text === SYNTAX_ERROR).length;
}

function unlinked(token: Token): Token {
  return { ...token, link: "", closes: 0 };
}

/** Which of the `places` in another file it moved to. `earlierPlaces` held the same code before. */
export function findMoved(mark: TokenMark, places: Setting[], earlierPlaces: Setting[]): LineRange | undefined {
  if (places.length <= earlierPlaces.length) return undefined;
  const place = placeLeftFor(mark, places, earlierPlaces);
  return place && isRecognisable(mark, place) ? place : undefined;
}

/** Pairs each place with the earlier one that it is most like, so that a twin is not taken for the marked code. */
function placeLeftFor({ setting }: TokenMark, places: Setting[], twins: Setting[]): Setting | undefined {
  const pairs = [setting, ...twins].flatMap((earlier) =>
    places.map((place) => ({ earlier, place, score: similarity(earlier, place) }))
  );
  const paired = new Set<Setting>();
  for (const { earlier, place } of pairs.sort((a, b) => b.score - a.score)) {
    if (paired.has(earlier) || paired.has(place)) continue;
    if (earlier === setting) return isRenested(setting, place) ? undefined : place;
    paired.add(earlier).add(place);
  }
}

function isRecognisable({ tokens, twins, setting }: TokenMark, place: Setting): boolean {
  const enough = twins.length > 0 ? DISTINCTIVE_TOKENS : DISTINCTIVE_TOKENS / 2;
  return tokens.length >= enough || similarity(setting, place) >= SAME_SETTING_TOKENS;
}

/** Code that stayed between its neighbours and changed its nesting, as by indentation in Python, is other code. */
function isRenested(earlier: Setting, now: Setting): boolean {
  const isAllEqual = (a: string[], b: string[]) => equalRun(a, b) >= Math.min(SAME_SETTING_TOKENS, a.length);
  return earlier.nesting !== now.nesting && earlier.before.length > 0 &&
    isAllEqual(earlier.before, now.before) && isAllEqual(earlier.after, now.after);
}

function similarity(one: Setting, other: Setting): number {
  return equalRun(one.before, other.before) + equalRun(one.after, other.after);
}

function equalRun(one: readonly string[], other: readonly string[]): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

function settingOf(code: readonly Token[], start: number, end: number): Setting {
  const { startLine, link, closes } = code[start];
  return {
    startLine,
    endLine: code[end - 1].endLine,
    before: code.slice(Math.max(0, start - SETTING_TOKENS), start).map(asNeighbour).reverse(),
    after: code.slice(end, end + SETTING_TOKENS).map(asNeighbour),
    nesting: `${closes} ${link}`,
  };
}

/** What a setting holds of a token. All local names are alike. */
export function asNeighbour({ text, scope }: Token): string {
  return blinded(scope === undefined ? text : "local name");
}

/** A digest in place of a word, so that a mark is no copy of the source. Punctuation is kept, since it is looked at. */
export function blinded(text: string): string {
  return text.length <= 2 ? text : digestOf(text).toString(36);
}

/** Where the marked code ends, if it starts at `start`. */
function endOfSameTokens(
  { tokens, bound: boundThen }: TokenMark,
  code: readonly Token[],
  start: number,
  bound: TokenMark["bound"],
): number | undefined {
  let newNames: Map<string, string> | undefined;
  let at = start;
  for (let offset = 0; offset < tokens.length; offset++, at++) {
    const earlier = tokens[offset];
    const now = code[at];
    if (!now) return undefined;
    const isLinkedAlike = offset === 0 || (earlier.link === now.link && earlier.closes === now.closes);
    if (!isLinkedAlike || !(isSameText(earlier.text, now.text) || isRenamed(earlier, now, boundThen, bound))) {
      if (!opensBareMask(tokens, offset) && !opensBareMask(code, at)) return undefined;
      const [restThen, restNow] = [restOfLine(tokens, offset), restOfLine(code, at)];
      if (!isSameUnderMasks(restThen.join(""), restNow.join(""))) return undefined;
      offset += restThen.length - 1;
      at += restNow.length - 1;
    } else if (earlier.scope !== undefined) {
      const variable = `${earlier.scope} ${earlier.text}`;
      newNames ??= new Map();
      if ((newNames.get(variable) ?? now.text) !== now.text) return undefined;
      newNames.set(variable, now.text);
    }
  }
  return at;
}

/** With its bracket, or with the start of a word that the mask cuts short. */
function opensBareMask(tokens: readonly Token[], at: number): boolean {
  return tokens[at + 1]?.text === BARE_MASK || tokens[at + 2]?.text === BARE_MASK;
}

/** What is known only by its digest may be what a mask hides now. */
function isSameText(earlier: string, now: string): boolean {
  return isSameUnderMasks(earlier, now) || (isDigest(earlier) && now !== BARE_MASK && now.includes(BARE_MASK));
}

function restOfLine(tokens: readonly Token[], from: number): string[] {
  const texts: string[] = [];
  for (let at = from; tokens[at]?.startLine === tokens[from].startLine && texts.length < MAX_MASKED_TOKENS; at++) {
    texts.push(tokens[at].text);
  }
  return texts;
}

/** Using another variable is no renaming: the old name has to go, and the new one to come. */
function isRenamed(earlier: Token, now: Token, boundThen: TokenMark["bound"], boundNow: TokenMark["bound"]): boolean {
  if (earlier.scope === undefined || now.scope === undefined) return false;
  const count = (names: string[], name: string) => names.filter((bound) => bound === name).length;
  const gain = (name: string) => count(boundNow[now.scope!], name) - count(boundThen[earlier.scope!], name);
  return gain(earlier.text) < 0 && gain(now.text) > 0;
}

/** `run(a)` is not found in `await run(a)` or in `run(a).catch(b)`. */
function hasSameEnds({ tokens, linkAfter }: TokenMark, code: readonly Token[], start: number, end: number): boolean {
  return isSameEdge(tokens[0].link, code[start - 1], code[start]) && isSameEdge(linkAfter, code[end - 1], code[end]);
}

function isSameEdge(earlierLink: string, left: Token | undefined, right: Token | undefined): boolean {
  if (!left || !right || right.link === earlierLink) return true;
  if (EXPRESSION.test(right.link) && !EXPRESSION.test(earlierLink)) return false;
  return left.endLine < right.startLine || /^[{}]$/.test(left.text) || right.text === "}";
}

function boundNames(code: readonly Token[]): TokenMark["bound"] {
  const bound: TokenMark["bound"] = {};
  for (const { scope, declares, text } of code) if (declares) (bound[scope!] ??= []).push(text);
  return bound;
}
