import { basename } from "node:path";
import { memoize, remember } from "../base/collections.ts";
import { pacer, type Work } from "../base/work.ts";
import type { FileFilter, Link, Project, ResolvedLink, Resolver } from "../languages/language.ts";
import { familyOf, languageOf, LANGUAGES } from "../languages/table.ts";
import { type Analyser, forEachFile } from "./analyser.ts";
import type { FileTree } from "./file_tree.ts";
import type { Files } from "./ports.ts";

/** Each search for importers reads the files not yet linked. After this many, linking them all is the lesser cost. */
const MAX_FILTERED_SEARCHES = 16;

/** A link, seen from its target. */
export interface Incoming extends ResolvedLink {
  importer: string;
}

/** Turns the facts of files into links between them, through each family's resolver. */
export class Linker {
  readonly tree: FileTree;
  readonly analyser: Analyser;
  readonly #files: Files;
  readonly #links = new Map<string, Link[]>();
  readonly #incoming = new Map<string, Incoming[]>();
  /** Targets whose importers are all in `#incoming`. */
  readonly #searched = new Set<string>();
  /** A resolver remembers promises, which a cancellation breaks. So calls share one only if they share a signal. */
  readonly #resolvers = new WeakMap<object, Map<string, Resolver<unknown>>>();
  #searches = 0;

  constructor(tree: FileTree, files: Files, analyser: Analyser) {
    this.tree = tree;
    this.analyser = analyser;
    this.#files = files;
  }

  /** The files of a known language, sorted. */
  sources(): string[] {
    return this.tree.files.filter(this.analyser.languageOf);
  }

  /** Files without an extension are read for their `#!` line only if the family has scripts. */
  readonly membersOf = memoize((family: string): string[] => {
    const hasScripts = LANGUAGES.some((language) => familyOf(language) === family && language.interpreters?.length);
    return this.tree.files.filter((path) => (hasScripts || languageOf(path)) && this.#familyOf(path) === family);
  });

  /** Links from each of these files that could be analysed. */
  async linksFrom(paths: readonly string[], work: Work): Promise<Map<string, Link[]>> {
    const facts = await this.analyser.get("facts", paths.filter((path) => !this.#links.has(path)), work);
    await forEachFile([...facts.keys()], { signal: work.signal }, async (path) => {
      try {
        this.#record(path, await this.#resolverOf(path, work).links(path, facts.get(path)));
      } catch (error) {
        if (work.signal?.aborted) throw error;
        // Such as a chain of names that exhausts the stack. One file must not cost the whole graph.
        this.analyser.failures.set(path, `its imports could not be resolved: ${(error as Error).message}`);
      }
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
    const isFiltering = this.#searches++ < MAX_FILTERED_SEARCHES;
    const targetFamilies = new Set(targets.map((target) => this.#familyOf(target)));
    const importers: string[] = [];
    for (const family of new Set(LANGUAGES.map(familyOf))) {
      const unlinked = this.membersOf(family).filter((path) =>
        !this.#links.has(path) && !this.analyser.failures.has(path)
      );
      if (unlinked.length === 0) continue;
      const isKin = targetFamilies.has(family);
      const filter = isKin && !isFiltering
        ? undefined
        : await this.#resolverOf(unlinked[0], work).mayDependOn?.(targets);
      if (!filter && !isKin && !targetFamilies.has(undefined)) continue;
      for (const path of unlinked) {
        await pace();
        if (!filter || this.#passes(filter, path)) importers.push(path);
      }
    }
    return importers;
  }

  /** A file that cannot be read passes, so that it comes to be reported as not analysed. */
  #passes(filter: FileFilter, path: string): boolean {
    let isUnreadable = false;
    let text: string | undefined;
    const readText = () => {
      text ??= this.analyser.textOf(path);
      isUnreadable = text === undefined;
      return text ?? "";
    };
    return filter(path, readText) || isUnreadable;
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
    const resolvers = this.#resolvers.get(work.signal ?? this) ?? new Map();
    this.#resolvers.set(work.signal ?? this, resolvers);
    return remember(resolvers, familyOf(language), (family) => language.resolver(this.#projectOf(family, work)));
  }

  #projectOf(family: string, { signal }: Work): Project {
    const { membersOf } = this;
    return {
      ...this.tree,
      name: basename(this.#files.root),
      get sources() {
        return membersOf(family);
      },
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
