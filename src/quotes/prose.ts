// Takes the code out of evidence that wraps it in fences, backticks and words.

export interface Excerpt {
  /** What is quoted, in order, with a line of "..." wherever prose or a fence came between. */
  code: string;
  /** Names and snippets that the prose refers to. They must be in the file, but in no order. */
  mentions: string[];
}

/** The code in sentences: inside backticks, and outside them. */
interface Found {
  spans: string[];
  snippets: string[];
}

/** Stands for a backtick span while the text around it is judged. Evidence has no NUL once it is made visible. */
const SPAN = "\0";
const GAP = "...";
const FENCE_OPENER = /(?<![`~])(`{3,}|~{3,})(?:[\w+#.:/-]{1,200}(?: \w{1,20}=\S{1,200})?)?$/;
const LANGUAGE_TAG = /^(?:[jt]sx?|javascript|typescript|py(?:thon)?|ruby|go|rust|java|php|sql|(?:ba)?sh|c|cpp|csharp) /;
/** A file, with or without a line: it says where the quote is, and is not part of it. */
export const FILE_NAME = /^[\w./\\-]+\.(?:\w{1,5}[:#]L?\d[\dL:-]*|[cm]?[jt]sx?|py|rb|go|rs|java|php|cs|cpp|sh|ya?ml)$/;
const NAME_OR_OPERATOR = /^(?:[\w$.#@-]+(?:\(\))?|[^\w\s]{1,3})$/;

const SENTENCE_PUNCTUATION = /^[("'*[]{1,4}|[)"'*\].,:;!?]{1,6}$/g;
const CODE_SIGN = /[=+{}<>|&$[\]^~%*;()]|^--?[a-z]|\w\0|\0\.\w/;
/** Signs that sentences use as well. */
const SENTENCE_SIGN = /^(?:<?[-=]{1,2}>|<[-=]{1,2}|[&>]|\d+%|\d+\||~\d+|\w+\(s\)?|O\(.*|C\+\+|https?:\/\/[^\0]*)$/;
/** A span as an operand, an item of an array, the last argument but one, or the value of a property. */
const SPAN_IN_EXPRESSION = /\0 ?[+%] |[+%] ?\0|\0 \? |\[\0,|, ?\0\]|^[^(]{0,200}\0, ?[\w.]+\)|^[a-z]\w*: ?\0,$/;
const STATEMENT_START =
  /^(?:return|throw|raise|yield|await|import|from \S+ import|require|export|echo|eval|exec|sudo|rm|source|print|puts|system|assert|del|delete|new|const|let|var|def|class|case|if|elif|else|unless|while|pass|break|continue|goto|defer)\b/;
/** Whole lines that have no sign of code in them, and that no sentence looks like. */
const BARE_CODE =
  /^(?:(?:return|throw|raise|yield) .*[^.]|for \w+ in \S+:|[a-z_]\w*: (?:true|false|null|\d+),?|(?:chmod|chown|curl|wget|cp|mv) .*\/.*)$/;
const SQL_STATEMENT = /^(?:SELECT|INSERT|UPDATE|DELETE|DROP|ALTER|GRANT|TRUNCATE) (?!is )/;

/** The ways to read evidence that has backticks or a fence; none if it has neither. */
export function excerptsOf(evidence: string): Excerpt[] {
  if (!/`|~~~/.test(evidence)) return [];
  const blocks = splitAtFences(evidence);
  return [pairedSpans, outermostSpan].flatMap((findSpans) => {
    const found: Found = { spans: [], snippets: [] };
    const parts = blocks.flatMap(({ text, fenced }) => fenced ? [GAP, text, GAP] : readProse(findSpans(text), found));
    // Backticks that are all part of the code do not turn the lines around them into prose.
    return blocks.length === 1 && found.spans.length === 0 ? [] : withNamesAsMentions(parts, found);
  });
}

function splitAtFences(evidence: string): { text: string; fenced: boolean }[] {
  const blocks = [{ text: "", fenced: false }];
  let fence: string | undefined;
  for (const whole of evidence.split("\n")) {
    const line = whole.trimEnd();
    const block = blocks[blocks.length - 1];
    if (fence === undefined) {
      const opener = FENCE_OPENER.exec(line);
      if (opener && line.indexOf(opener[1]) === opener.index) fence = opener[1];
      block.text += `${fence ? line.slice(0, opener?.index) : line}\n`;
      if (fence) blocks.push({ text: "", fenced: true });
    } else if (line.endsWith(fence) || line.trimStart().startsWith(`${fence} `)) {
      const at = line.indexOf(fence);
      block.text += line.slice(0, at);
      blocks.push({ text: `${line.slice(at).replace(/^[`~]+/, "")}\n`, fenced: false });
      fence = undefined;
    } else {
      block.text += `${line}\n`;
    }
  }
  return blocks;
}

/** Text with SPAN in place of each span, and the spans with their backticks. */
interface Marked {
  text: string;
  spans: string[];
}

/** As in Markdown, a span ends at the next run of as many backticks as it began with. */
function pairedSpans(text: string): Marked {
  const parts = text.split(/(`+)/);
  const lastAt = new Map(parts.map((part, index) => [part, index]));
  const marked: Marked = { text: "", spans: [] };
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index];
    const close = part.startsWith("`") && lastAt.get(part) !== index ? parts.indexOf(part, index + 1) : index;
    if (close > index) marked.spans.push(parts.slice(index, close + 1).join(""));
    marked.text += close > index ? SPAN : part;
    index = close;
  }
  return marked;
}

/** Models wrap code in single backticks even when it has backticks of its own, escaped or not. */
function outermostSpan(text: string): Marked {
  const first = text.indexOf("`");
  const last = text.lastIndexOf("`");
  if (first === last) return { text, spans: [] };
  const span = text.slice(first, last + 1).replaceAll("\\`", "`");
  return { text: text.slice(0, first) + SPAN + text.slice(last + 1), spans: [span] };
}

/** The quoted lines of text outside fences. A span in a sentence stays as SPAN, with its content added to `found`. */
function readProse({ text, spans }: Marked, found: Found): string[] {
  let next = 0;
  return text.split("\n").flatMap((line) => {
    const own = spans.slice(next, next += line.split(SPAN).length - 1);
    const snippets = snippetsInSentence(line.trim());
    if (!snippets) return line.split(SPAN).map((part, index) => part + (own[index] ?? "")).join("");
    found.snippets.push(...snippets);
    found.spans.push(...own.map(contentOf));
    return [GAP, ...own.flatMap(() => [SPAN, GAP])];
  });
}

function contentOf(span: string): string {
  const ticks = Math.min(/^`*/.exec(span)?.[0].length ?? 0, /`{0,3}$/.exec(span.slice(-3))?.[0].length ?? 0);
  const content = span.slice(ticks, -ticks);
  return (ticks === 3 ? content.replace(LANGUAGE_TAG, "") : content).trim();
}

/** The bits of code among the words of a sentence, or undefined if the line is code rather than a sentence. */
function snippetsInSentence(line: string): string[] | undefined {
  const chunks = line.replace(/(?<=\S) = (?=\S)/g, "=").split(/\s+/).map((chunk) => {
    const bare = chunk.replace(SENTENCE_PUNCTUATION, "");
    return { bare, isCode: CODE_SIGN.test(bare) && !SENTENCE_SIGN.test(bare) };
  });
  const code = chunks.filter((chunk) => chunk.isCode).map((chunk) => chunk.bare);
  const worded = chunks.filter((chunk) => !chunk.isCode && /\p{L}/u.test(chunk.bare)).map((chunk) => chunk.bare);
  const words = worded.length;
  if (words > 0 && worded.every((word) => /^\w{2,}\.\w{2,}/.test(word) && !FILE_NAME.test(word))) return undefined;
  if (isStatement(line, words) || code.some((chunk) => chunk.includes(SPAN)) || SPAN_IN_EXPRESSION.test(line)) {
    return undefined;
  }
  if (words < 2 * code.length) return undefined;
  return code.filter((chunk) => /\w/.test(chunk)).map((chunk) => chunk.replace(/\($/, ""));
}

/** Code can be all words: `return user`, `DROP TABLE users`. */
function isStatement(line: string, words: number): boolean {
  if (!line.includes(SPAN) && BARE_CODE.test(line)) return true;
  if (SQL_STATEMENT.test(line) || (STATEMENT_START.test(line) && words <= 4)) return true;
  return /[;{}]$/.test(line) && words > 0 && words <= 4;
}

/** Beside a real quote, a span such as `login` or `==` only points at something, so its place does not matter. */
function withNamesAsMentions(parts: string[], { spans, snippets }: Found): Excerpt {
  const mentions = [...snippets];
  const isName = (span: string) => NAME_OR_OPERATOR.test(span);
  const code = spans.filter((span) => !FILE_NAME.test(span));
  const hasQuote = parts.some((part) => part !== GAP && part !== SPAN) || !code.every(isName);
  const longest = code.reduce((best, span) => span.length > best.length ? span : best, "");
  let next = 0;
  const lines = parts.map((part) => {
    if (part !== SPAN) return part;
    const span = spans[next++];
    if (FILE_NAME.test(span) && (hasQuote || code.length > 0)) return GAP;
    if (!isName(span) || (!hasQuote && (span === longest || code.length === 0))) return span;
    if (span !== GAP) mentions.push(span.replace(/(?<=.)\(\)$/, ""));
    return GAP;
  });
  return { code: lines.join("\n"), mentions };
}
