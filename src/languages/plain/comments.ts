import { extensionOf } from "../../base/relative_paths.ts";
import type { Dialect } from "../../base/file_kinds.ts";
import { blank } from "../../base/text.ts";

// An opening mark that is never closed takes the rest of the text, so that no search is repeated.
const SLASHES = String.raw`(?<![:\\])//.*|(?<![\w*"'/])/\*[^]*?(?:\*/|$(?![^]))`;
const HASH = String.raw`(?<!\S)#.*`;
const DASHES = String.raw`--\[\[[^]*?(?:\]\]|$(?![^]))|--.*`;
const SEMICOLON = String.raw`(?<!\S);.*`;
const PERCENT = String.raw`(?<!\S)%.*`;
const ANGLES = String.raw`<!--[^]*?(?:-->|$(?![^]))`;
/** A lone apostrophe, as in a Haskell name or a YAML sentence, opens no string. */
const STRING = String.raw`"""[^]*?(?:"""|$(?![^]))|"(?:\\.|[^"\\\n])*"?|(?<!\w)'(?:\\.|[^'\\\n]){0,200}'`;

const COMMENTS: [extensions: string, marks: string[]][] = [
  ["lua luau hs lhs elm purs adb ads vhd vhdl", [DASHES]],
  ["ex exs pl pm r jl nim cr coffee gd tcl cmake bzl star mk txt graphql graphqls gql capnp yaml yml awk fish", [HASH]],
  ["tf tfvars hcl nix thrift", [HASH, SLASHES]],
  ["clj cljs cljc edn lisp el scm rkt asm", [SEMICOLON]],
  ["erl hrl", [PERCENT]],
];
const BY_EXTENSION = new Map<string, string[]>(
  COMMENTS.flatMap(([extensions, marks]) => extensions.split(" ").map((each) => [`.${each}`, marks] as const)),
);
const BY_DIALECT: Record<Dialect, string[]> = {
  code: [SLASHES, String.raw`^[ \t]*#(?![\w\[]).*`],
  schema: [SLASHES],
  keys: [SLASHES],
  sql: [DASHES, SLASHES],
  sections: [HASH, SEMICOLON],
  markup: [ANGLES],
};

/** A text with spaces in place of some of its parts. Every character keeps its offset. Each is made when read. */
interface Blanked {
  withoutComments: string;
  /** Also without the insides of strings, whose brackets and indentation mean nothing. */
  skeleton: string;
}

export function blankComments(path: string, text: string, dialect: Dialect): Blanked {
  const marks = BY_EXTENSION.get(extensionOf(path).toLowerCase()) ?? BY_DIALECT[dialect];
  const token = new RegExp(`(${STRING})|${marks.join("|")}`, "gm");
  return {
    get withoutComments() {
      return text.replace(
        token,
        (found, string?: string) => string?.startsWith('"""') === false ? found : blank(found),
      );
    },
    get skeleton() {
      return text.replace(token, (found, string?: string) => string ? `"${blank(found.slice(1))}` : blank(found));
    },
  };
}
