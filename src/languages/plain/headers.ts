// What the first line of a block, or a line by itself, defines.
import type { Dialect } from "../../base/file_kinds.ts";
import { memoize } from "../../base/collections.ts";

export interface Header {
  name: string;
  /** A "function" takes parameters, a "field" holds a value, and a "block" holds other definitions. */
  kind: "function" | "block" | "field";
}

/** Each pattern's first group is the name. The first pattern that matches wins. */
interface Rule {
  kind: Header["kind"];
  source: string;
  flags: string;
}

const NAME = String.raw`([\p{L}_][\p{L}\p{N}_]*)`;
/** Of `Shop.Cart` or `M:add`, the last word. */
const QUALIFIED = String.raw`(?:[\p{L}_][\p{L}\p{N}_]*(?:\.|::?))*${NAME}`;
/** Modifiers and annotations, such as `@objc private(set) static`. */
const MODIFIERS = String.raw`(?:@?\w+(?:\([^()]*\)|\[\w+\])?\s+){0,6}?`;
const FUNCTION_WORDS =
  "func|fun|fn|function|def|defp|defmacrop?|defguardp?|defdelegate|sub|proc|procedure|subroutine|macro";
const TYPE_WORDS = "class|struct|enum|protocol|interface|trait|object|extension|mixin|actor|record|union|contract|" +
  "library|module|defmodule|defprotocol|namespace|type|typealias|newtype|data";
const SCHEMA_WORDS = "model|view|enum|type|input|interface|union|scalar|message|service|oneof|struct|table|exception|" +
  "fragment|query|mutation|subscription";
const SQL_NAME = String.raw`(?:["\x60\[]?\w+["\x60\]]?\.)*["\x60\[]?${NAME}`;
const SQL_CREATE = String.raw`(?:create|alter|drop)\s+(?:\w+\s+){0,3}?`;
const SQL_IF = String.raw`\s+(?:concurrently\s+)?(?:if\s+(?:not\s+)?exists\s+)?(?:only\s+)?`;
const SQL_CLAUSES =
  "constraint|primary|foreign|unique|check|key|index|select|from|where|and|or|on|join|left|inner|set|" +
  "values|insert|update|delete|order|group|returns|language|as|begin|declare|add|alter|drop|rename|references|with";

/** A line that starts with one of these is a statement, whatever it goes on to say. */
const STATEMENT = /^(?:if|for|while|switch|when|match|guard|return|throw|await|yield|import|require|use|new|assert)\b/;

function rule(kind: Header["kind"], source: string, flags = ""): Rule {
  return { kind, source, flags };
}

const RULES: Record<Dialect, Rule[]> = {
  code: [
    // Terraform
    rule("block", String.raw`(?:resource|data)\s+"[\w-]+"\s+"([\w-]+)"`),
    rule("block", String.raw`(?:variable|output|module|provider)\s+"([\w-]+)"`),
    // Lisps, Sass, Objective-C and CMake
    rule("function", String.raw`\(def\w*-?\s+\(?([\w*?!<>-]+)`),
    rule("function", String.raw`@(?:mixin|function)\s+([\w-]+)`),
    rule("function", String.raw`[-+]\s*\([^()]*\)\s*${NAME}`),
    rule("function", String.raw`(?:function|macro)\s*\(\s*${NAME}`),
    rule("function", String.raw`${MODIFIERS}(?:${FUNCTION_WORDS})\s+${QUALIFIED}`, "i"),
    rule("function", String.raw`${MODIFIERS}${QUALIFIED}\s*(?:=|<-)\s*function\b`),
    rule("function", String.raw`${MODIFIERS}(init|constructor|subscript)\??\s*[(<]`),
    rule("field", String.raw`${MODIFIERS}(?:let|var|val|const|local|our|my)\s+(?:rec\s+)?[$@%]?${NAME}\s*(?:[:=;{]|$)`),
    rule("block", String.raw`${MODIFIERS}@?(?:${TYPE_WORDS}|implementation)\s+(?:class\s+)?${QUALIFIED}`),
    // ML, Haskell and Erlang
    rule("function", String.raw`let\s+(?:rec\s+)?${NAME}\s+[\w(~][^=]*=`),
    rule("function", String.raw`${NAME}(?:\s+::\s|\([^=]*\)\s*(?:when\s.*)?->)`),
    // A type, a name and parameters, as in Dart and the C family
    rule("function", String.raw`(?:[\w<>?,.*\[\]]+\s+){1,8}\*?${QUALIFIED}(?:<[\w, ]*>)?\((?:[^;]*$|.*=>)`),
    rule("function", String.raw`(?:[\w<>?,.]+\s+){0,4}get\s+${NAME}\s*(?:\{|=>)`),
    rule("field", String.raw`(?:[\w<>?,.]+\s+){0,6}?[$@]?(?:\w+\.)?([\p{L}_][\w-]*)\s*[:?]?=(?![=>])`),
    rule("field", String.raw`(?:[\w<>?,.]+\s+){1,6}${NAME};`),
    rule("field", String.raw`case\s+${NAME}\s*(?:[(,]|$)`),
    rule("field", String.raw`[$@]([\p{L}_][\w-]*)\s*:`),
  ],
  schema: [
    rule(
      "block",
      String.raw`(?:extend\s+)?(?:${SCHEMA_WORDS})\s+${NAME}(?:\s*[{(=@]|\s+(?:implements|extends|on)\b|\s*$)`,
    ),
    rule("function", String.raw`(?:rpc\s+)?${NAME}\s*\(`),
    // Protobuf and Thrift put the name last, and Prisma and GraphQL first.
    rule("field", String.raw`(?:\d+:\s*)?(?:[\w.<>,]+\s+){0,4}${NAME}\s*=\s*-?\d`),
    rule("field", String.raw`\d+:\s*(?:[\w.<>,]+\s+){1,4}${NAME}`),
    rule("field", String.raw`${NAME}(?![^:]*[{;]$)`),
  ],
  sql: [
    rule("function", String.raw`${SQL_CREATE}(?:function|procedure|trigger)${SQL_IF}${SQL_NAME}`, "i"),
    rule("block", String.raw`${SQL_CREATE}(?:table|view|index|type|sequence|domain|policy)${SQL_IF}${SQL_NAME}`, "i"),
    rule("field", String.raw`(?:add|alter|drop|rename)\s+column${SQL_IF}${SQL_NAME}`, "i"),
    rule("field", String.raw`(?!(?:${SQL_CLAUSES})\b)${SQL_NAME}["\x60\]]?\s+["\p{L}]`, "i"),
  ],
  keys: [rule("field", String.raw`(?:- +)?["']?([\w$@./-]+)["']?\s*:(?:\s|$|["\d\[{tfn])`)],
  sections: [
    rule("block", String.raw`\[+\s*([\w.-]+)`),
    rule("field", String.raw`(?:export\s+)?["']?([\w.-]+)["']?\s*[=:]`),
  ],
  markup: [],
};

/** Made on first use, because classes of Unicode letters are slow to build. */
const patternsOf = memoize((dialect: Dialect) =>
  RULES[dialect].map(({ kind, source, flags }) => ({ kind, pattern: new RegExp(`^${source}`, `u${flags}`) }))
);

/** `line` has neither indentation nor comments. */
export function headerOf(line: string, dialect: Dialect): Header | undefined {
  if (dialect === "code" && STATEMENT.test(line)) return undefined;
  for (const { kind, pattern } of patternsOf(dialect)) {
    const name = pattern.exec(line)?.[1];
    if (name) return { name, kind };
  }
}
