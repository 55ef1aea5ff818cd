// What must be equal of two tokens to prove that they are the same code. A grammar is laxer than its language, so the
// tree alone is no proof: it reads on past a line break that ends a statement, and drops spaces that part two words.
import type { Token } from "./token.ts";

/** Says what the gap before a token means beyond the tree. It is called for each token in turn. */
type GapReader = (gap: string, previous: Token | undefined, token: Token) => string | boolean;

interface Rules {
  /** The marks that the language's formatters add and take away. Any other is code, even if the tree is the same. */
  optional: RegExp;
  reader?(): GapReader;
  /** Matches the two words before a bracket, and the bracket, if that may open the arguments of a macro. */
  macroCall?: RegExp;
}

const SCRIPT: Rules = { optional: /[\s;,()|]/g, reader: () => scriptGap };
const C: Rules = {
  optional: /[\s,\\]/g,
  reader: directiveReader,
  // Nothing tells a macro from a function but its definition, which may lie in a header that is not even in the project.
  macroCall: /(?<!#\s*define) (?!(?:if|for|while|switch|return|sizeof) )[\p{L}\p{N}_$]+ \($/u,
};
const OTHER: Rules = { optional: /[\s,]/g };

const RULES: Record<string, Rules> = {
  javascript: SCRIPT,
  typescript: SCRIPT,
  tsx: SCRIPT,
  vue: SCRIPT,
  svelte: SCRIPT,
  astro: SCRIPT,
  c: C,
  cpp: C,
  python: { optional: /[\s;,()\\]/g, reader: logicalLineReader },
  go: { optional: /[\s;,]/g, reader: () => goGap },
  kotlin: { ...OTHER, reader: () => kotlinGap },
  rust: {
    ...OTHER,
    reader: () => rustGap,
    macroCall: /(?<!^(?:if|while|match|return))(?<=[\p{L}\p{N}_]) ! [([{]$/u,
  },
  php: { ...OTHER, reader: () => dataGap },
  ruby: {
    optional: /[\s;,\\]/g,
    reader: () => (gap, previous, token) => dataGap(gap, previous) || statementGap(gap, previous, token),
  },
  bash: { optional: /[\s;\\]/g, reader: () => shellGap },
  powershell: { optional: /[\s;`]/g, reader: () => commandGap },
  css: { optional: /[\s;]/g, reader: () => styleGap },
};

/** A line break after one of these ends the statement. */
const ENDS_WITH_ITS_LINE = /^(return|throw|yield|break|continue|async|abstract|declare)$/;
/** A comment that turns a check off for one line. */
const SILENCES = /ignore|disable|suppress|expect-error|allow|\bno(qa|lint|sec|sonar|semgrep| cover)/i;
/** A line break after one of these ends nothing. */
const AWAITS_MORE = /^([{(,=&|]|&&|\|\||;;|\$\(|then|do|else)$/;
const CLOSING: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const NO_TOKEN: Token = { text: "", link: "", closes: 0, startLine: 0, endLine: 0 };

export function layoutKeysOf(languageId: string, tokens: readonly Token[]): string[] {
  const rules = RULES[languageId] ?? OTHER;
  const readGap = rules.reader?.();
  const meaningOf = (gap: string, previous: Token | undefined, token: Token) =>
    `${gap.replace(rules.optional, "")} ${readGap?.(gap, previous, token) || ""}`;

  const readArguments = rules.macroCall && argumentReader(rules.macroCall);
  const keys: string[] = [];
  for (const [at, token] of tokens.entries()) {
    const parts = [meaningOf(token.gap ?? "", tokens[at - 1], token), token.text, token.written];
    parts.push(token.isComment ? bearingOf(tokens, at) : `${token.closes} ${token.link}`);
    parts.push(readArguments?.(token));
    if (ENDS_WITH_ITS_LINE.test(token.text)) parts.push(String(endsStatement(tokens, at)));
    if (token.tail !== undefined) parts.push(meaningOf(token.tail, token, NO_TOKEN).trim() || undefined);
    keys.push(parts.filter((part) => part !== undefined).join("\0"));
  }
  return keys;
}

/**
 * Any macro may turn its arguments into text, in which each run of white space between two tokens is one space. For
 * each token in turn, this says where its gap puts such spaces or a comma, if it puts any.
 */
function argumentReader(macroCall: RegExp): (token: Token) => string | undefined {
  let [second, last] = ["", ""];
  /** The outermost bracket of the arguments, and how many of its kind are open. */
  let [opening, depth] = ["", 0];
  let isSpaced = false;
  return (token) => {
    let text = "";
    // Brackets that the tree has no use for are in the gap.
    const marks = token.gap?.replaceAll("\\\n", "").match(/\s+|\S/g) ?? [];
    for (const piece of token.isComment ? [...marks, " "] : [...marks, token.text]) {
      if (piece.trim() === "") {
        // An empty one is what the parser made up to mend an error.
        isSpaced ||= piece !== "";
        continue;
      }
      const isFirst = depth === 1 && last === opening;
      if (depth > 0) {
        if (piece === opening) depth++;
        if (piece === CLOSING[opening]) depth--;
        if (depth > 0) text += isSpaced && !isFirst ? " " : piece === "," ? "," : "-";
      } else if (Object.hasOwn(CLOSING, piece) && macroCall.test(`${second} ${last} ${piece}`)) {
        [opening, depth] = [piece, 1];
      }
      // What a macro gives may be the name of another, as in `JOIN(a, b)(c)`.
      if (depth > 0 || opening === "") [second, last] = [last, piece];
      else [opening, last] = ["", "macro"];
      isSpaced = false;
    }
    return /[ ,]/.test(text) ? text : undefined;
  };
}

function endsStatement(tokens: readonly Token[], at: number): boolean {
  const next = tokens[at + 1];
  if (!next || next.text === "}") return true;
  return /^[ \t]*[;\n]/.test(next.gap ?? "") || (next.isComment === true && !next.gap?.includes("("));
}

/** A comment may be a directive, which bears on its own line or on the next. */
function bearingOf(tokens: readonly Token[], at: number): string {
  const comment = tokens[at];
  const endsLine = tokens[at - 1]?.endLine === comment.startLine;
  const linesToNext = Math.min(2, (tokens[at + 1]?.startLine ?? Infinity) - comment.endLine);
  const place = `comment ${endsLine || linesToNext}`;
  // Ruby's block of comments begins and ends only at the start of a line.
  if (comment.text.startsWith("=begin")) return `${place} ${/[ \t]$/.test(comment.gap ?? "")}`;
  // A file's encoding can be named only on its first two lines.
  if (/coding[:=]/.test(comment.text)) return `${place} ${comment.startLine <= 2}`;
  if (!SILENCES.test(comment.text)) return place;

  const step = endsLine ? -1 : 1;
  const line = tokens[at + step]?.startLine;
  let silenced = 0;
  for (let other = at + step; line && tokens[other]?.startLine === line && !tokens[other].isComment; other += step) {
    silenced++;
  }
  return `${place} ${silenced}`;
}

function scriptGap(gap: string, previous: Token | undefined, token: Token): string | boolean {
  // `static;` is a field, and `static` above a method is its modifier.
  if (/^(static|get|set|accessor)$/.test(previous?.text ?? "") && previous?.link === "class_body") {
    return gap.includes(";");
  }
  // A comment such as a cast bears on the parentheses after it.
  if (previous?.isComment && !gap.includes("\n")) return gap.trim();
  // In `for (;a;)` they say which part is which.
  if (token.link === "for_statement" && previous?.text !== ")") return gap.replace(/[^;]/g, "");
  // `;"use strict"` is no directive.
  if (/^"use /.test(token.text) && (!previous || previous.text === "{")) return gap.includes(";");
  if (token.link !== "jsx_element") return false;
  // Beside an entity a line break is a space, as it is between two words.
  if (gap === "" && [previous?.text ?? "", token.text].some((text) => /^&#?\w+;$/.test(text))) return "joined";
  return /^[ \t]{2,}$/.test(gap) && gap;
}

/** A directive ends with its line. */
function directiveReader(): GapReader {
  let isInDirective = false;
  return (gap, _previous, token) => {
    const ends = isInDirective && /(?<!\\)\n/.test(gap);
    if (ends) isInDirective = false;
    if (token.text.startsWith("#")) isInDirective = true;
    return ends && token !== NO_TOKEN;
  };
}

/** Outside brackets a line break starts a statement, whose indentation must be one that is open or a deeper one. */
function logicalLineReader(): GapReader {
  const indents = [""];
  let brackets = 0;
  return (gap, previous, token) => {
    // Outside brackets, a last comma makes a tuple.
    if (brackets === 0 && /^\s*,/.test(gap)) return `comma ${gap}`;
    let indent = previous ? undefined : /[ \t]*/.exec(gap.slice(gap.lastIndexOf("\n") + 1))![0];
    for (const [mark, space] of gap.matchAll(/[()]|\\\n|\n([ \t]*)/g)) {
      if (mark === "(") brackets++;
      else if (mark === ")") brackets--;
      else if (space !== undefined && brackets === 0) indent = space;
    }
    if (/^[([{]$/.test(token.text)) brackets++;
    if (/^[)\]}]$/.test(token.text)) brackets--;
    if (indent === undefined || token.isComment || token === NO_TOKEN || token.link === "literal") return false;

    const open = indents.indexOf(indent);
    if (open >= 0) return `line ${indents.splice(open + 1).length}`;
    const isDeeper = indent.startsWith(indents.at(-1)!);
    indents.push(indent);
    return isDeeper ? "indented" : "misaligned";
  };
}

/** A macro matches each comma of its pattern, and passes on each of its body. */
function rustGap(gap: string, _previous: Token | undefined, token: Token): boolean {
  return /^token_(tree|repetition)/.test(token.link) && gap.includes(",");
}

function goGap(gap: string, previous: Token | undefined, token: Token): boolean {
  // A line break before the brace of `switch f()` is a semicolon, which makes the value a statement.
  if (token.text === "{" && !previous?.isComment && token.link.endsWith("switch_statement")) return gap.includes("\n");
  // A directive counts only at the start of its line.
  if (token.isComment) return /^\/\/(go:|line |export )/.test(token.text) && /[ \t]$/.test(gap);
  // Without its comma, the last item of a list ends a statement.
  const closesList = /^(literal_value|argument_list|parameter_list)$/.test(token.link) && /^[)}]$/.test(token.text);
  return closesList && gap.startsWith("\n") && !previous?.isComment && !/^[({]$/.test(previous?.text ?? "");
}

/** At the start of a line, these begin a statement of their own. */
function kotlinGap(gap: string, previous: Token | undefined, token: Token): string | boolean {
  // `@A () -> B` is a type, and `@A()` has arguments.
  if (token.text === "(" && previous?.link === "annotation") return gap === "" && "joined";
  const followsValue = !/^[({[,=]$|^->$/.test(previous?.text ?? "");
  return followsValue && gap.includes("\n") && /^([-+*/%<>=!([]|::|\.\.|i[ns]$)/.test(token.text);
}

/** What follows the end of the code is output or data. */
function dataGap(gap: string, previous: Token | undefined): string | false {
  return (previous?.text === "?>" || previous?.text === "__END__") && JSON.stringify(gap);
}

/** Where a line break is a semicolon: whether the gap ends a statement, or has a semicolon that ends none. */
function breakIn(gap: string, previous: Token | undefined, token: Token): string {
  const marks = gap.replace(/[\\`]\n/g, "").replace(/[^;\n]/g, "");
  const opens = !previous || previous.isComment || AWAITS_MORE.test(previous.text);
  if (marks.lastIndexOf(";") >= (opens ? 0 : 1)) return "stray";
  return marks && !opens && !token.isComment && token !== NO_TOKEN ? "break" : "";
}

/** Before a closing bracket, a block or a chained call, the tree says all that a line break does. */
function statementGap(gap: string, previous: Token | undefined, token: Token): string | false {
  return !/^([)\]{}]|&?\.|end)$/.test(token.text) && breakIn(gap, previous, token);
}

/** Among the arguments of a command, `$a-b` is one word, and `$a -b` ends in a parameter. */
function commandGap(gap: string, previous: Token | undefined, token: Token): string | false {
  if (token.link === "command_elements" && gap === "" && token.text.startsWith("-")) return "joined";
  return statementGap(gap, previous, token);
}

/** Two pieces with no space between them are one word. */
function shellGap(gap: string, previous: Token | undefined, token: Token): string {
  const isOperator = (text: string) => /^([<>|&;]*|[()]+)$/.test(text);
  // `!(a)` is a pattern, and `{fd}>a` opens a descriptor.
  const isOneMark = /^(!\(|(\{\w+)?\}[<>])/.test(`${previous?.text}${token.text}`);
  const areWords = !isOperator(previous?.text ?? "") && !isOperator(token.text);
  const isJoined = gap.replaceAll("\\\n", "") === "" && (areWords || isOneMark);
  // Between the patterns of a case, a bar is no pipe.
  if (token.link === "case_item" && previous?.text === "|") return gap.includes("\n") ? "break" : "";
  if (previous?.text === "in" && gap.includes(";")) return "stray";
  return isJoined ? "joined" : breakIn(gap, previous, token);
}

/** A space is a combinator, or parts two values, unless a mark beside it does that already. */
function styleGap(gap: string, previous: Token | undefined, token: Token): boolean {
  const before = previous?.text ?? "";
  if (!before || !token.text || previous?.isComment || token.isComment || gap.includes(";")) return false;
  if (/^[{},(]$/.test(before) || /^[{},)]$|^!/.test(token.text)) return false;
  if (/^(declaration|feature_query)$/.test(token.link) && (before === ":" || token.text === ":")) return false;
  const isCombinator = token.link.endsWith("selector") && [before, token.text].some((text) => /^[>+~]$/.test(text));
  return !isCombinator && /^\s/.test(gap);
}
