// The tokens of a file that no grammar reads.
import { extensionOf, nameOf } from "../../base/relative_paths.ts";
import { commentToken, type Token } from "./token.ts";

interface Dialect {
  /** Extensions, or the names of files that have none. */
  names: string;
  comment?: RegExp;
  /** Line breaks and indentation mean nothing in it. */
  isFreeForm?: boolean;
}

const DIALECTS: readonly Dialect[] = [
  {
    names: ".json .jsonc .json5 .proto .dart .sol .zig .scss .less .m .mm .fs .glsl .cu",
    comment: /(?<!\S)\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))/,
    isFreeForm: true,
  },
  { names: ".swift .scala .groovy .gradle .prisma", comment: /(?<!\S)\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))/ },
  { names: ".sql .lua", comment: /--.*|\/\*[^]*?(?:\*\/|$(?![^]))/, isFreeForm: true },
  { names: ".html .htm .xml .svg .xaml .csproj", comment: /<!--[^]*?(?:-->|$(?![^]))/, isFreeForm: true },
  {
    names: ".yml .yaml .toml .tf .hcl .conf .cfg .ini .mk .cmake .nix .pl .r .ex .exs .graphql dockerfile makefile",
    comment: /(?<!\S)#(?!!).*/,
  },
];

const STRING = /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'/;
const WORD_OR_MARK = /[\p{L}\p{N}_]+|\S/u;
const NEVER = /(?!)/;
/** A space beside one of these separates nothing. */
const SEPARATOR = /^[()[\]{},=]$/;

/** Without a grammar, a line break and a change of indentation count as code, unless the kind of file says otherwise. */
export function plainTokensOf(path: string, text: string): Token[] {
  const name = (extensionOf(path) || nameOf(path)).toLowerCase();
  return tokensIn(text, DIALECTS.find(({ names }) => names.split(" ").includes(name)));
}

/** The words and marks of a text, however it is spaced. */
export function wordTokensOf(text: string): Token[] {
  return tokensIn(text, { isFreeForm: true });
}

function tokensIn(text: string, dialect: Omit<Dialect, "names"> | undefined): Token[] {
  const pattern = new RegExp(`(${(dialect?.comment ?? NEVER).source})|${STRING.source}|${WORD_OR_MARK.source}`, "gu");
  const tokens: Token[] = [];
  const indents: string[] = [];
  let previous: Token | undefined;
  let line = 1;
  let end = 0;
  for (const match of text.matchAll(pattern)) {
    const gap = text.slice(end, match.index).split("\n");
    const startLine = line + gap.length - 1;
    line = startLine + match[0].split("\n").length - 1;
    end = match.index + match[0].length;
    if (match[1]) {
      tokens.push(commentToken(match[1], { startLine, endLine: line }));
      continue;
    }
    const token: Token = { text: withDoubleQuotes(match[0]), link: "", closes: 0, startLine, endLine: line };
    if (!dialect?.isFreeForm) Object.assign(token, linkAcross(gap.at(-1)!, previous, token, indents));
    tokens.push(previous = token);
  }
  return tokens;
}

function withDoubleQuotes(text: string): string {
  return /^'[^"\\$`]*'$/.test(text) ? `"${text.slice(1, -1)}"` : text;
}

/** `indents` holds the open levels of indentation. How wide each is does not matter. */
function linkAcross(
  space: string,
  previous: Token | undefined,
  token: Token,
  indents: string[],
): Pick<Token, "link" | "closes"> {
  if (previous?.endLine === token.startLine) {
    const separates = space !== "" && !SEPARATOR.test(previous.text) && !SEPARATOR.test(token.text);
    return { link: separates ? "space" : "", closes: 0 };
  }
  let closes = 0;
  for (; indents.length > 0 && indents.at(-1)!.length > space.length; closes++) indents.pop();
  if (space === (indents.at(-1) ?? "")) return { link: "line", closes };
  indents.push(space);
  return { link: space.includes("\t") ? "line tab" : "line indent", closes };
}
