import { basename } from "node:path";
import { groupBy, remember } from "../base/collections.ts";
import { pacer, type Work } from "../base/work.ts";
import type { Link, Project, ResolvedLink, Resolver } from "../languages/language.ts";
import { familyOf } from "../languages/table.ts";
import { type Analyser, forEachFile } from "./analyser.ts";
import type { FileTree } from "./file_tree.ts";
import type { Files } from "./ports.ts";

/** A link, seen from its target. */
export interface Incoming extends ResolvedLink {
  importer: string;
}

/** Turns the facts of files into links between them, through each family's resolver. */
export class Linker {
  readonly tree: FileTree;
  readonly analyser: Analyser;
  /** The files of a known language, sorted. */
  readonly sources: string[];
  readonly #files: Files;
  readonly #families: Map<string | undefined, string[]>;
  readonly #links = new Map<string, Link[]>();
  readonly #incoming = new Map<string, Incoming[]>();
  /** Targets whose importers are all in `#incoming`. */
  readonly #searched = new Set<string>();
  /** A resolver remembers promises, which a cancellation breaks. So calls share one only if they share a signal. */
  readonly #resolvers = new Map<AbortSignal | undefined, Map<string, Resolver<unknown>>>();

  constructor(tree: FileTree, files: Files, analyser: Analyser) {
    this.tree = tree;
    this.analyser = analyser;
    this.#files = files;
    this.sources = tree.files.filter((path) => analyser.languageOf(path));
    this.#families = groupBy(this.sources, (path) => this.#familyOf(path));
  }

  /** Links from each of these files that could be analysed. */
  async linksFrom(paths: readonly string[], work: Work): Promise<Map<string, Link[]>> {
    const facts = await this.analyser.get("facts", paths.filter((path) => !this.#links.has(path)), work);
    await forEachFile([...facts.keys()], { signal: work.signal }, async (path) => {
      this.#record(path, await this.#resolverOf(path, work).links(path, facts.get(path)));
    });
    return new Map(paths.filter((path) => this.#links.has(path)).map((path) => [path, this.#links.get(path)!]));
  }

  /** Links to each of these files from the whole workspace, sorted by importer and line. */
  async linksTo(targets: readonly string[], work: Work): Promise<Map<string, Incoming[]>> {
    const sought = targets.filter((target) => !this.#searched.has(target));
    if (sought.length > 0) await this.linksFrom(await this.#possibleImporters(sought, work), work);
    for (const target of sought) this.#searched.add(target);
    return new Map(targets.map((target) => [target, [...this.#incoming.get(target) ?? []].sort(byImporter)]));
  }

  async #possibleImporters(targets: string[], work: Work): Promise<string[]> {
    const pace = pacer(work);
    const importers: string[] = [];
    for (const [family, members] of this.#families) {
      const unlinked = members.filter((path) => !this.#links.has(path) && !this.analyser.failures.has(path));
      if (unlinked.length === 0) continue;
      const mayDepend = await this.#resolverOf(members[0], work).mayDependOn?.(targets);
      if (!mayDepend && !targets.some((target) => (this.#familyOf(target) ?? family) === family)) continue;
      for (const path of unlinked) {
        await pace();
        let text: string | undefined;
        let asked = false;
        const readText = () => (asked = true, text ??= this.analyser.textOf(path)) ?? "";
        // A file that cannot be read goes on too, so that it is reported as not analysed.
        if (!mayDepend || mayDepend(path, readText) || (asked && text === undefined)) importers.push(path);
      }
    }
    return importers;
  }

  #record(importer: string, links: Link[]): void {
    if (this.#links.has(importer)) return;
    const outward = links.filter((link) => !("target" in link) || link.target !== importer);
    this.#links.set(importer, outward);
    for (const link of outward) {
      if ("target" in link) remember(this.#incoming, link.target, () => []).push({ importer, ...link });
    }
  }

  #familyOf(path: string): string | undefined {
    const language = this.analyser.languageOf(path);
    return language && familyOf(language);
  }

  #resolverOf(path: string, work: Work): Resolver<unknown> {
    const language = this.analyser.languageOf(path)!;
    const resolvers = remember(this.#resolvers, work.signal, () => new Map());
    return remember(resolvers, familyOf(language), (family) => language.resolver(this.#projectOf(family, work)));
  }

  #projectOf(family: string, { signal }: Work): Project {
    return {
      ...this.tree,
      name: basename(this.#files.root),
      sources: this.#families.get(family) ?? [],
      exists: (path) => this.tree.has(path) || (!isOutside(path) && this.#files.stat(path)?.kind === "file"),
      read: (path) => isOutside(path) ? undefined : this.analyser.textOf(path),
      facts: (paths) =>
        this.analyser.get("facts", paths.filter((path) => !isOutside(path) && this.#familyOf(path) === family), {
          signal,
        }),
    };
  }
}

function isOutside(path: string): boolean {
  return path === ".." || path.startsWith("../") || path.startsWith("/");
}

function byImporter(a: Incoming, b: Incoming): number {
  return a.importer === b.importer ? a.line - b.line : a.importer < b.importer ? -1 : 1;
}
