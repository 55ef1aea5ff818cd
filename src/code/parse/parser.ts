import type { Language as Grammar, Parser, Query, Tree } from "web-tree-sitter";
import { loadWasm } from "../../../grammars/wasm.ts";
import { remember } from "../../base/collections.ts";
import type { Language } from "../../languages/shared/language.ts";
import type { Match, Syntax } from "../../languages/shared/syntax.ts";

type TreeSitter = typeof import("web-tree-sitter");

interface Loaded {
  parser: Parser;
  grammar: Grammar;
  queries: Map<string, Query>;
}

export interface Parsed extends Syntax {
  readonly tree: Tree;
}

/** web-tree-sitter on the calling thread. It and each grammar are loaded on first use. */
export class SyntaxReader {
  #treeSitter?: Promise<TreeSitter>;
  readonly #grammars = new Map<string, Promise<Loaded>>();

  /** Parses `source`, hands the tree to `use`, and frees it. */
  async read<T>(language: Language, source: string, use: (parsed: Parsed) => T): Promise<T> {
    const treeSitter = await (this.#treeSitter ??= startTreeSitter());
    const { parser, grammar, queries } = await remember(
      this.#grammars,
      language.grammar ?? language.id,
      (name) => loadGrammar(treeSitter, name),
    );
    const text = language.prepare?.(source) ?? source;
    const tree = parser.parse(text);
    if (!tree) throw new Error("the parser gave no tree");
    const matches = (query: string, maxDepth?: number) =>
      matchesOf(remember(queries, query, () => new treeSitter.Query(grammar, query)), tree, maxDepth);
    try {
      return use({ text, tree, root: tree.rootNode, matches });
    } finally {
      tree.delete();
    }
  }
}

async function startTreeSitter(): Promise<TreeSitter> {
  const [treeSitter, wasm] = await Promise.all([import("web-tree-sitter"), compile("web-tree-sitter")]);
  // Seeing `process`, it would load Node's file modules, which takes longer than all the rest and is of no use here.
  const process = Object.getOwnPropertyDescriptor(globalThis, "process");
  Reflect.deleteProperty(globalThis, "process");
  const started = treeSitter.Parser.init({
    instantiateWasm: (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance, from: unknown) => void) =>
      done(new WebAssembly.Instance(wasm, imports), wasm),
  });
  if (process) Object.defineProperty(globalThis, "process", process);
  await started;
  return treeSitter;
}

async function loadGrammar(treeSitter: TreeSitter, name: string): Promise<Loaded> {
  const grammar = treeSitter.Language.loadSync(await compile(name));
  return { parser: new treeSitter.Parser().setLanguage(grammar), grammar, queries: new Map() };
}

async function compile(name: string): Promise<WebAssembly.Module> {
  return new WebAssembly.Module(await loadWasm(name) as Uint8Array<ArrayBuffer>);
}

function matchesOf(query: Query, tree: Tree, maxStartDepth?: number): Match[] {
  return query.matches(tree.rootNode, { maxStartDepth }).map(({ captures }) => {
    const match: Match = {};
    for (const { name, node } of captures) match[name] ??= node;
    return match;
  });
}
