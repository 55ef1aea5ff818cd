import { MAX_WALK_ENTRIES } from "../base/limits.ts";
import type { Definition, Lead } from "../base/outline.ts";
import type { Work } from "../base/work.ts";
import { Analyser } from "./analyser.ts";
import { FileTree } from "./file_tree.ts";
import { Linker } from "./linker.ts";
import type { ParserPool } from "./parser_pool.ts";
import type { DiskIndex, Files } from "./ports.ts";

export interface Graph {
  files: string[];
  edges: Record<string, string[]>;
  unresolved: { path: string; specifier: string; line: number }[];
  /** Files whose edges are unknown, which is not the same as having none. */
  unanalysed: { path: string; reason: string }[];
}

/** A view of a workspace's code that remembers what it learns. Make a new one when files may have changed. */
export class CodeIndex {
  readonly #files: Files;
  readonly #analyser: Analyser;
  #linker?: Linker;

  constructor(files: Files, disk: DiskIndex, pool: ParserPool) {
    this.#files = files;
    this.#analyser = new Analyser(files, disk, pool);
  }

  outlines(paths: readonly string[], work: Work = {}): Promise<Map<string, Definition[]>> {
    return this.#analyser.get("outline", paths, work);
  }

  async outlineOfText(path: string, text: string, work: Work = {}): Promise<Definition[]> {
    return await this.#analyser.ofText("outline", path, text, work) ?? [];
  }

  leads(paths: readonly string[], work: Work = {}): Promise<Map<string, Lead[]>> {
    return this.#analyser.get("leads", paths, work);
  }

  shapes(paths: readonly string[], work: Work = {}): Promise<Map<string, string>> {
    return this.#analyser.get("shape", paths, work);
  }

  async graph(paths?: readonly string[], work: Work = {}): Promise<Graph> {
    const linker = await this.#openLinker(work);
    const files = paths?.filter((path) => this.#analyser.languageOf(path)).sort() ?? linker.sources;
    const graph: Graph = { files, edges: {}, unresolved: [], unanalysed: [] };
    for (const [path, links] of await linker.linksFrom(files, work)) {
      graph.edges[path] = [...new Set(links.flatMap((link) => "target" in link ? [link.target] : []))].sort();
      for (const link of links) {
        if ("unresolved" in link) graph.unresolved.push({ path, specifier: link.unresolved, line: link.line });
      }
    }
    graph.unanalysed = [...this.#analyser.failures].map(([path, reason]) => ({ path, reason }));
    return graph;
  }

  async dependents(paths: readonly string[], _options = {}, work: Work = {}) {
    const incoming = await (await this.#openLinker(work)).linksTo(paths, work);
    return new Map([...incoming].map(([target, links]) => [
      target,
      links.filter((link, i) => link.importer !== links[i - 1]?.importer).map((link) => ({
        path: link.importer,
        line: link.line,
      })),
    ]));
  }

  async #openLinker(work: Work): Promise<Linker> {
    if (this.#linker) return this.#linker;
    const { files, skipped } = await this.#files.walk(".", { ...work, maxFiles: MAX_WALK_ENTRIES });
    const generated = skipped.filter(({ path, reason }) => reason === "generated" && !path.endsWith("/"));
    return this.#linker ??= new Linker(
      new FileTree([...files, ...generated.map(({ path }) => path)]),
      this.#files,
      this.#analyser,
    );
  }
}
