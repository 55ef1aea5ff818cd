import { displayedPath, type Load, strayStatements } from "../shared/script_paths.ts";
import { lineOf, type Syntax, type SyntaxNode } from "../shared/syntax/node.ts";
import { type Constants, constantsOf } from "./constants.ts";
import { RubyPathReader } from "./paths.ts";

export interface RubyFacts extends Constants {
  loads: Load[];
  /** What the file adds to `$LOAD_PATH`. */
  loadPaths: string[];
}

const LOADERS = ["require", "require_relative", "require_dependency", "load", "autoload"];
const LOAD_PATH = /^\$(?::|LOAD_PATH)$/;
const LOADING_BLOCK = /^(?:&|\{\s*\|\w+\||do\s*\|\w+\|)[\s:(]{0,80}(?:method\(:)?(?:require|load)(?:_relative)?\b/;
const STATEMENT = /^[ \t]*require(?:_relative)?[ (]["'][\w./-]+["']/gm;
const METHODS = new Set([...LOADERS, "each", "unshift", "push", "prepend", "<<"]);

export function extractRuby(syntax: Syntax): RubyFacts {
  const reader = new RubyPathReader(syntax);
  const facts: RubyFacts = { loads: [], loadPaths: [], ...constantsOf(syntax) };
  // One walk from the top: looking a node up by its place costs its depth, which a chain of calls makes large.
  for (const node of syntax.root.descendantsOfType(["call", "binary"])) {
    const word = node.childForFieldName(node.type === "call" ? "method" : "operator")?.text ?? "";
    if (!METHODS.has(word)) continue;
    const receiver = node.childForFieldName("receiver") ?? node.childForFieldName("left");
    if (receiver?.type === "global_variable" && LOAD_PATH.test(receiver.text)) {
      facts.loadPaths.push(...operandsOf(node).map((operand) => reader.pathOf(operand)));
    }
    const operand = loadedBy(node, word, receiver);
    if (!operand) continue;
    const path = word === "require_relative" ? reader.besideFile(reader.pathOf(operand)) : reader.pathOf(operand);
    facts.loads.push({ path, written: displayedPath(operand.text), line: lineOf(node) });
  }
  return { ...facts, loads: [...facts.loads, ...strayLoads(syntax, reader, facts.loads)] };
}

function operandsOf(node: SyntaxNode): SyntaxNode[] {
  return node.childForFieldName("arguments")?.namedChildren ?? node.childrenForFieldName("right");
}

/** The expression that names what a call loads. For `Dir[…].each { |file| require file }` that is the receiver. */
function loadedBy(call: SyntaxNode, method: string, receiver: SyntaxNode | null): SyntaxNode | undefined {
  if (method === "each") {
    const block = call.childForFieldName("block") ?? operandsOf(call)[0];
    return receiver && block && LOADING_BLOCK.test(block.text) ? receiver : undefined;
  }
  if (!LOADERS.includes(method) || call.type !== "call") return undefined;
  if (method === "autoload") return operandsOf(call)[1];
  return !receiver || /^(?:::)?Kernel$/.test(receiver.text) ? operandsOf(call)[0] : undefined;
}

function strayLoads(syntax: Syntax, reader: RubyPathReader, parsed: Load[]): Load[] {
  return strayStatements(syntax, STATEMENT, parsed).map(({ text, line }) => {
    const written = text.split(/["']/)[1];
    return { path: text.startsWith("require_relative") ? reader.besideFile(written) : written, written, line };
  });
}
