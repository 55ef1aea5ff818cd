// Tells the hunks that change a file's code from those that only lay it out anew.
import { linesOf } from "../../base/range.ts";
import type { Work } from "../../base/work.ts";
import type { CodeIndex } from "../../code/code_index.ts";
import { SYNTAX_ERROR, type Token } from "../../code/shape/token.ts";
import { layoutKeysOf } from "../../code/shape/layout_keys.ts";
import { languageOf } from "../../languages/table.ts";
import { addedBy, type Hunk, hunksBetween, linesIn, removedBy } from "../../plan/hunks.ts";

/** Both are unmasked, so that a changed secret is no layout. */
interface Versions {
  before: string;
  after: string;
}

/** One version, with what is compared of each token. */
interface Side {
  lines: string[];
  tokens: Token[];
  keys: string[];
}

/** Whole lines of both versions, with the tokens on them. Above and below it, the two agree. */
interface Segment {
  hunk: Hunk;
  hasSameTokens: boolean;
  /** The tree also holds them in the same place, and the grammar understood them. */
  isProven: boolean;
}

/** What a formatter adds and takes away. */
const LAYOUT_MARKS = /[\s"';,()|\\]/g;
/** Compilers disagree on which of these end a line or a comment. */
const ODD_SPACE = /[^\S \t\n]/;
/** With fewer such lines, and no hunk made of them alone, a parse would spare nothing. */
const LEAST_RESPACED_LINES = 3;
/** Macros defeat any grammar for a few words, in most files. Elsewhere an error leaves the whole tree in doubt. */
const HAS_LOCAL_ERRORS = new Set(["c", "cpp"]);

/** The hunks that are left of these when layout is overlooked. Undefined if none is proven to be layout. */
export async function withoutLayout(
  { index, work }: { index: CodeIndex; work: Work },
  path: string,
  versions: Versions,
  hunks: readonly Hunk[],
): Promise<Hunk[] | undefined> {
  const { before, after } = versions;
  const language = languageOf(path, () => after);
  if (!language || ODD_SPACE.test(before) || ODD_SPACE.test(after)) return undefined;
  const [oldLines, newLines] = [before, after].map((text) => text.replace(/\n$/, "").split("\n"));
  if (!before || !after || !mayHoldLayout(oldLines, newLines, hunks)) return undefined;
  // A line that names an interpreter, or opens PHP, means what it does only at the very start.
  if (oldLines[0] !== newLines[0] && [before, after].some((text) => /^\s*(?:#!|<\?)/.test(text))) return undefined;

  const { left } = await index.kept("layout", path, [before, after], async () => {
    const [oldTokens, newTokens] = await Promise.all(
      [before, after].map((text) => index.tokensOfText(path, text, work)),
    );
    const [old, now] = [sideOf(language.id, oldLines, oldTokens), sideOf(language.id, newLines, newTokens)];
    return { left: unprovenHunks(old, now, HAS_LOCAL_ERRORS.has(language.id)) };
  });
  return left && linesIn(left) < linesIn(hunks) ? left : undefined;
}

function unprovenHunks(old: Side, now: Side, hasLocalErrors: boolean): Hunk[] | undefined {
  const hasErrors = [old, now].some(({ tokens }) => tokens.some(({ text }) => text === SYNTAX_ERROR));
  if (hasErrors && !hasLocalErrors) return undefined;

  const left: Hunk[] = [];
  for (const { hunk, hasSameTokens, isProven } of segmentsOf(old, now)) {
    if (isProven) continue;
    const inner = hunksWithin(hunk, old.lines, now.lines);
    // Lines that stayed as they were now mean something else, and it is not known which edit did that.
    if (inner.length === 0 && !hasSameTokens) return undefined;
    left.push(...inner);
  }
  return left;
}

function mayHoldLayout(before: readonly string[], after: readonly string[], hunks: readonly Hunk[]): boolean {
  const bare = (line: string) => line.replace(LAYOUT_MARKS, "");
  const removed = hunks.map((hunk) => linesOf(before, removedBy(hunk)).map(bare));
  const added = hunks.map((hunk) => linesOf(after, addedBy(hunk)).map(bare));
  if (removed.flat().join("") === added.flat().join("")) return true;
  let respaced = 0;
  for (const [at, oldLines] of removed.entries()) {
    if (oldLines.join("") === added[at].join("")) return true;
    const known = new Set(oldLines);
    respaced += added[at].filter((line) => /\w/.test(line) && known.has(line)).length;
  }
  return respaced >= LEAST_RESPACED_LINES;
}

function sideOf(languageId: string, lines: string[], tokens: Token[]): Side {
  return { lines, tokens, keys: layoutKeysOf(languageId, tokens) };
}

/** Cuts both versions above each token that they share and that starts a line in both. */
function segmentsOf(old: Side, now: Side): Segment[] {
  const partners = partnersOf(old.keys, now.keys);
  const segments: Segment[] = [];
  let from = { oldToken: 0, newToken: 0, oldLine: 1, newLine: 1 };
  const cutAt = (to: typeof from) => {
    const [oldTokens, newTokens] = [
      old.tokens.slice(from.oldToken, to.oldToken),
      now.tokens.slice(from.newToken, to.newToken),
    ];
    const hasSameTokens = oldTokens.length === newTokens.length &&
      oldTokens.every((_, at) => old.keys[from.oldToken + at] === now.keys[from.newToken + at]);
    const isProven = hasSameTokens && oldTokens.every((token, at) => isInSamePlace(token, newTokens[at]));
    const hunk = {
      oldStart: from.oldLine,
      oldCount: to.oldLine - from.oldLine,
      newStart: from.newLine,
      newCount: to.newLine - from.newLine,
    };
    segments.push({ hunk, hasSameTokens, isProven });
    from = to;
  };
  for (const [oldToken, newToken] of partners) {
    if (!startsLine(old, oldToken) || !startsLine(now, newToken)) continue;
    cutAt({ oldToken, newToken, oldLine: old.tokens[oldToken].startLine, newLine: now.tokens[newToken].startLine });
  }
  const [oldToken, newToken] = [old.tokens.length, now.tokens.length];
  cutAt({ oldToken, newToken, oldLine: old.lines.length + 1, newLine: now.lines.length + 1 });
  return segments;
}

/** For each old token that is still there, its index among the new ones. */
function partnersOf(before: readonly string[], after: readonly string[]): Map<number, number> {
  const partners = new Map<number, number>();
  const end: Hunk = { oldStart: before.length + 1, oldCount: 0, newStart: after.length + 1, newCount: 0 };
  let [oldAt, newAt] = [0, 0];
  for (const { oldStart, oldCount, newCount } of [...hunksBetween(before, after), end]) {
    while (oldAt < oldStart - 1) partners.set(oldAt++, newAt++);
    oldAt += oldCount;
    newAt += newCount;
  }
  return partners;
}

function startsLine({ tokens }: Side, at: number): boolean {
  return at > 0 && tokens[at - 1].endLine < tokens[at].startLine;
}

/** Code that was indented into a new block has the same tokens, and is not the same code. */
function isInSamePlace(old: Token, now: Token): boolean {
  return old.depth !== undefined && old.depth === now.depth;
}

function hunksWithin(outer: Hunk, before: readonly string[], after: readonly string[]): Hunk[] {
  return hunksBetween(linesOf(before, removedBy(outer)), linesOf(after, addedBy(outer))).map((hunk) => ({
    ...hunk,
    oldStart: hunk.oldStart + outer.oldStart - 1,
    newStart: hunk.newStart + outer.newStart - 1,
  }));
}
