import type { Language as Grammar, Parser, Query, Tree } from "web-tree-sitter";
import { remember } from "../../base/collections.ts";
import type { Language, WasmFile } from "../../languages/shared/language.ts";
import type { Match, Syntax } from "../../languages/shared/syntax/node.ts";
import { loadWasm } from "./wasm.ts";

type TreeSitter = typeof import("web-tree-sitter");

export const PARSER_RUNTIME: WasmFile = {
  name: "web-tree-sitter",
  wasm: () => import("web-tree-sitter/web-tree-sitter.wasm", { with: { type: "bytes" } }),
};

/** A changed file is asked about several times, so the latest trees are kept. Each takes about 30 times its text. */
const MAX_KEPT_CHARS = 800_000;

interface LoadedGrammar {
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
  readonly #grammars = new Map<string, Promise<LoadedGrammar>>();
  /** By language and text, least recently used first. */
  readonly #recent = new Map<string, Parsed>();
  #recentChars = 0;

  /** The tree is good until `freeOldTrees` is called. */
  async parse(language: Language, source: string): Promise<Parsed> {
    const key = `${language.id}\n${source}`;
    const parsed = this.#recent.get(key) ?? await this.#parseAnew(language, source);
    if (!this.#recent.delete(key)) this.#recentChars += key.length;
    this.#recent.set(key, parsed);
    return parsed;
  }

  freeOldTrees(): void {
    for (const [key, { tree }] of this.#recent) {
      if (this.#recentChars <= MAX_KEPT_CHARS) break;
      tree.delete();
      this.#recent.delete(key);
      this.#recentChars -= key.length;
    }
  }

  async #parseAnew(language: Language, source: string): Promise<Parsed> {
    const treeSitter = await (this.#treeSitter ??= startTreeSitter());
    const { parser, grammar, queries } = await remember(
      this.#grammars,
      language.grammar.name,
      () => loadGrammar(treeSitter, language.grammar),
    );
    const text = language.prepare?.(source) ?? source;
    const tree = parser.parse(text);
    if (!tree) throw new Error("the parser gave no tree");
    const matches = (query: string, maxDepth?: number) =>
      matchesOf(remember(queries, query, () => new treeSitter.Query(grammar, query)), tree, maxDepth);
    return { text, tree, root: tree.rootNode, matches };
  }
}

async function startTreeSitter(): Promise<TreeSitter> {
  const [treeSitter, wasm] = await Promise.all([import("web-tree-sitter"), compile(PARSER_RUNTIME)]);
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

async function loadGrammar(treeSitter: TreeSitter, file: WasmFile): Promise<LoadedGrammar> {
  const grammar = treeSitter.Language.loadSync(await compile(file));
  return { parser: new treeSitter.Parser().setLanguage(grammar), grammar, queries: new Map() };
}

async function compile(file: WasmFile): Promise<WebAssembly.Module> {
  return new WebAssembly.Module(await loadWasm(file) as Uint8Array<ArrayBuffer>);
}

function matchesOf(query: Query, tree: Tree, maxStartDepth?: number): Match[] {
  return query.matches(tree.rootNode, { maxStartDepth }).map(({ captures }) => {
    const match: Match = {};
    for (const { name, node } of captures) match[name] ??= node;
    return match;
  });
}
