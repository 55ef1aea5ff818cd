import { basename } from "node:path";
import { memoize, remember } from "../../base/collections.ts";
import { pacer, type Work } from "../../base/work.ts";
import type { FileFilter, Link, Project, ResolvedLink, Resolver } from "../../languages/shared/language.ts";
import { familyOf, languageOf, LANGUAGES } from "../../languages/table.ts";
import { type Analyser, forEachFile } from "../parse/analyser.ts";
import type { FileTree } from "./file_tree.ts";
import type { Files } from "../parse/ports.ts";

/**
 * What it costs to search a file's text and to link it, where asking a filter about it costs 1. Once searches for
 * importers have cost as much as linking every file would, that is done instead.
 */
const TEXT_COST = 5;
const LINK_COST = 700;

/** A link, seen from its target. */
export interface Incoming extends ResolvedLink {
  importer: string;
}

/** How much source may still be parsed. Searches that share this object share what is left in it. */
export interface Room {
  chars: number;
  /** So much is kept for files that show some sign of what is sought, so that one common name cannot use it all. */
  reserved?: number;
}

interface LinksTo {
  incoming: Map<string, Incoming[]>;
  /** Files that may link to a target, and that there was no room for. */
  unsearched: string[];
}

/** Each family's resolver, and the call that it works for. */
interface Resolvers {
  byFamily: Map<string, Resolver<unknown>>;
  signal?: AbortSignal;
  users: number;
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
  #resolvers: Resolvers = { byFamily: new Map(), users: 0 };
  #searchCost = 0;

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
    const link = async (path: string, resolvers: Resolvers) => {
      try {
        this.#record(path, await this.#resolverOf(path, resolvers).links(path, facts.get(path)));
      } catch (error) {
        if (work.signal?.aborted) throw error;
        // Such as a chain of names that exhausts the stack. One file must not cost the whole graph.
        this.analyser.failures.set(path, `its imports could not be resolved: ${(error as Error).message}`);
      }
    };
    await this.#withResolvers(
      work,
      (resolvers) => forEachFile([...facts.keys()], { signal: work.signal }, (path) => link(path, resolvers)),
    );
    return new Map(paths.filter((path) => this.#links.has(path)).map((path) => [path, this.#links.get(path)!]));
  }

  /** The links that a file would have if it held this text, such as its earlier version. */
  async linksOfText(path: string, text: string, work: Work): Promise<Link[]> {
    const facts = this.analyser.languageOf(path) && await this.analyser.ofText("facts", path, text, work);
    if (facts === undefined) return [];
    return await this.#withResolvers(
      work,
      async (resolvers) => await this.#resolverOf(path, resolvers).links(path, facts),
    );
  }

  /** Links to each of these files from the whole workspace, sorted by importer and line. */
  async linksTo(targets: readonly string[], work: Work, room?: Room): Promise<LinksTo> {
    const sought = targets.filter((target) => !this.#searched.has(target));
    const search = (resolvers: Resolvers) => this.#possibleImporters(sought, resolvers, work);
    const candidates = sought.length > 0 ? await this.#withResolvers(work, search) : [];
    const affordable: string[] = [];
    const unsearched: string[] = [];
    for (const path of candidates) {
      const cost = room ? this.analyser.textOf(path)?.length ?? 0 : 0;
      if (room && cost > room.chars) unsearched.push(path);
      else {
        affordable.push(path);
        if (room) room.chars -= cost;
      }
    }
    await this.linksFrom(affordable, work);
    if (unsearched.length === 0) { for (const target of sought) this.#searched.add(target); }
    const incoming = new Map(targets.map((target) => [target, [...this.#incoming.get(target) ?? []].sort(byImporter)]));
    return { incoming, unsearched };
  }

  async #possibleImporters(targets: string[], resolvers: Resolvers, work: Work): Promise<string[]> {
    const pace = pacer(work);
    const isFiltering = this.#searchCost < LINK_COST * this.tree.files.length;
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
        : await this.#resolverOf(unlinked[0], resolvers).mayDependOn?.(targets);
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
      if (text === undefined) this.#searchCost += TEXT_COST;
      text ??= this.analyser.textOf(path);
      isUnreadable = text === undefined;
      return text ?? "";
    };
    this.#searchCost++;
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

  /**
   * A resolver remembers what it has scanned, so one call hands it on to the next. It also remembers promises, which a
   * cancellation breaks, so it is not taken from a call that is running or was cancelled.
   */
  async #withResolvers<T>({ signal }: Work, use: (resolvers: Resolvers) => Promise<T>): Promise<T> {
    const last = this.#resolvers;
    const isUsable = last.signal === signal || (last.users === 0 && !last.signal?.aborted);
    const resolvers: Resolvers = this.#resolvers = isUsable ? last : { byFamily: new Map(), users: 0 };
    resolvers.signal = signal;
    resolvers.users++;
    try {
      return await use(resolvers);
    } finally {
      resolvers.users--;
    }
  }

  #resolverOf(path: string, resolvers: Resolvers): Resolver<unknown> {
    const language = this.analyser.languageOf(path)!;
    const create = (family: string) => language.resolver(this.#projectOf(family, resolvers));
    return remember(resolvers.byFamily, familyOf(language), create);
  }

  #projectOf(family: string, resolvers: Resolvers): Project {
    const { membersOf } = this;
    return {
      ...this.tree,
      name: basename(this.#files.root),
      get sources() {
        return membersOf(family);
      },
      exists: memoize((path) =>
        this.tree.has(path) || (!isOutside(path) && this.tree.mayHide(path) && this.#files.stat(path)?.kind === "file")
      ),
      read: (path) => isOutside(path) ? undefined : this.analyser.textOf(path),
      facts: (paths) =>
        this.analyser.get("facts", paths.filter((path) => !isOutside(path) && this.#familyOf(path) === family), {
          signal: resolvers.signal,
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
