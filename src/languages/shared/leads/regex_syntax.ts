// Reads the syntax that backtracking engines share (JavaScript, PCRE, Python, Java, .NET, Ruby), keeping only what
// decides how many ways there are to match a text.
import { matchAt } from "../../../base/sticky.ts";

/** One bit for each ASCII character, and one for all the others. */
export type CharSet = bigint;

export type Pattern =
  | { kind: "chars"; set: CharSet }
  /** Consumes nothing and may fail: a lookahead or a backreference. */
  | { kind: "condition" }
  | { kind: "sequence" | "choice"; parts: Pattern[] }
  | { kind: "repeat"; body: Pattern; min: number; max: number }
  | { kind: "atomic"; body: Pattern };

const MAX_NESTING = 50;
const OTHER = 1n << 128n;
export const ANY_CHAR: CharSet = (OTHER << 1n) - 1n;

const DIGIT = span("0", "9");
const LETTER = span("a", "z") | span("A", "Z");
const WORD = DIGIT | LETTER | span("_");
const SPACE = span("\t", "\r") | span(" ");
const NEWLINE = span("\n");
const CLASSES: Record<string, CharSet> = { d: DIGIT, w: WORD, s: SPACE, p: LETTER | OTHER };
const POSIX_CLASSES: Record<string, CharSet> = { digit: DIGIT, space: SPACE, blank: SPACE, alnum: DIGIT | LETTER };
const CONTROLS: Record<string, string> = { n: "\n", r: "\r", t: "\t", f: "\f", v: "\v", b: "\b", 0: "\0" };

/** No text passes an anchor by repeating itself, so an anchor acts as a character that never comes. */
const ANCHOR: Pattern = { kind: "chars", set: 0n };

function span(from: string, to = from): CharSet {
  const [low, high] = [from, to].map((character) => BigInt(Math.min(character.charCodeAt(0), 128)));
  return high < low ? 0n : (2n << high) - (1n << low);
}

function complement(set: CharSet): CharSet {
  return (ANY_CHAR ^ set) | OTHER;
}

/** `flags` are those of JavaScript, and `x`. Gives undefined for a pattern that is malformed or nested too deeply. */
export function parseRegex(source: string, flags: string): Pattern | undefined {
  const reader = new RegexReader(source, flags);
  try {
    return reader.whole();
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

class RegexReader {
  private at = 0;

  constructor(private readonly source: string, private flags: string) {}

  whole(): Pattern {
    const pattern = this.choice(0);
    if (this.at < this.source.length) throw new SyntaxError("Unopened group");
    return pattern;
  }

  /** Consumes a match of a sticky expression. */
  private take(token: RegExp): RegExpExecArray | null {
    const match = matchAt(token, this.source, this.at);
    if (match) this.at = token.lastIndex;
    return match;
  }

  private next(): string {
    if (this.at >= this.source.length) throw new SyntaxError("Unexpected end");
    return this.source[this.at++];
  }

  private choice(depth: number): Pattern {
    if (depth > MAX_NESTING) throw new SyntaxError("Nested too deeply");
    const parts = [this.sequence(depth)];
    while (this.take(/\|/y)) parts.push(this.sequence(depth));
    return { kind: "choice", parts };
  }

  private sequence(depth: number): Pattern {
    const parts: Pattern[] = [];
    while (!this.atBranchEnd()) parts.push(this.quantified(this.atom(depth)));
    return { kind: "sequence", parts };
  }

  private atBranchEnd(): boolean {
    this.skipLayout();
    return this.at >= this.source.length || "|)".includes(this.source[this.at]);
  }

  private skipLayout(): void {
    if (this.flags.includes("x")) this.take(/(?:\s|#.*)*/y);
  }

  private quantified(body: Pattern): Pattern {
    this.skipLayout();
    const match = this.take(/(?:([*+?])|\{(\d{1,9})(,(\d{0,9}))?\})([?+]?)/y);
    if (!match) return body;
    const [, sign, least, comma, most, mode] = match;
    const min = sign ? Number(sign === "+") : Number(least);
    const isEndless = sign ? sign !== "?" : comma && !most;
    const max = isEndless ? Infinity : Number(most ?? least ?? 1);
    const repeat: Pattern = { kind: "repeat", body, min, max };
    return mode === "+" ? { kind: "atomic", body: repeat } : repeat;
  }

  private atom(depth: number): Pattern {
    if (this.take(/\(/y)) return this.group(depth);
    if (this.take(/[$^]/y)) return this.flags.includes("m") ? { kind: "chars", set: NEWLINE } : ANCHOR;
    if (this.take(/\\[AbBGzZ]/y)) return ANCHOR;
    if (this.take(/\\(?:[1-9]|[kg]<\w{1,40}>)/y)) return { kind: "condition" };
    if (this.take(/\./y)) return { kind: "chars", set: this.flags.includes("s") ? ANY_CHAR : complement(NEWLINE) };
    if (this.take(/\[/y)) return { kind: "chars", set: this.bracket() };
    return { kind: "chars", set: this.namedClass() ?? this.folded(span(this.character())) };
  }

  private group(depth: number): Pattern {
    const [, kind, flags] = this.take(/\?(?:(<?[=!]|>|P=)|P?[<']\w{1,40}[>']|([a-z]{0,8})(?:-[a-z]{1,8})?:?)/y) ?? [];
    if (flags) this.flags = [...new Set(this.flags + flags)].join("");
    const body = this.choice(depth + 1);
    if (this.next() !== ")") throw new SyntaxError("Unclosed group");
    if (!kind) return body;
    if (kind === ">") return { kind: "atomic", body };
    return kind.startsWith("<") ? ANCHOR : { kind: "condition" };
  }

  private bracket(): CharSet {
    const isNegated = this.take(/\^/y);
    let set = 0n;
    while (!this.take(/\]/y)) set |= this.posixClass() ?? this.namedClass() ?? this.range();
    return isNegated ? complement(set) : set;
  }

  private range(): CharSet {
    const from = this.character();
    return this.folded(this.take(/-(?!\]|\\[dws])/iy) ? span(from, this.character()) : span(from));
  }

  private posixClass(): CharSet | undefined {
    const name = this.take(/\[:([a-z]{1,8}):\]/y)?.[1];
    if (name === undefined) return undefined;
    return Object.hasOwn(POSIX_CLASSES, name) ? POSIX_CLASSES[name] : LETTER;
  }

  private namedClass(): CharSet | undefined {
    const letter = this.take(/\\(?:[dws]|p\{[\w=]{1,40}\})/iy)?.[0][1];
    if (letter === undefined) return undefined;
    return CLASSES[letter] ?? ANY_CHAR ^ CLASSES[letter.toLowerCase()];
  }

  private character(): string {
    const code = this.take(/\\(?:x([\da-f]{2})|u([\da-f]{4})|[ux]\{([\da-f]{1,6})\})/iy);
    if (code) return String.fromCharCode(Math.min(parseInt(code[1] ?? code[2] ?? code[3], 16), 128));
    const character = this.next();
    if (character !== "\\") return character;
    const escaped = this.next();
    return CONTROLS[escaped] ?? escaped;
  }

  private folded(set: CharSet): CharSet {
    if (!this.flags.includes("i")) return set;
    return set | (set & span("a", "z")) >> 32n | (set & span("A", "Z")) << 32n;
  }
}
