import { remember } from "../base/collections.ts";
import { isTestPath, kindOf } from "../base/file_kinds.ts";
import type { Graph } from "../base/graph.ts";
import { hashOf } from "../base/hash.ts";
import { type Definition, isInTest, type Lead } from "../base/outline.ts";
import { maskSecrets } from "../secrets/mask.ts";
import { costsVerdict } from "../base/skip.ts";
import { once, type Work } from "../base/work.ts";
import { Analyser, forEachFile } from "./parse/analyser.ts";
import { FileTree } from "./graph/file_tree.ts";
import { Linker } from "./graph/linker.ts";
import type { ParserPool } from "./parse/parser_pool.ts";
import type { DiskIndex, FileListing, Files } from "./parse/ports.ts";
import { type Ripple, rippleOfFiles, rippleOfName } from "./names/ripple.ts";
import { SavedAnalyses } from "./parse/saved_analyses.ts";
import { type Overlooking, spellingOf, type Token } from "./shape/token.ts";
import { Codebase } from "./names/codebase.ts";
import { Names } from "./names/names.ts";
import { languageOf } from "../languages/table.ts";
import { type PlainKind, plainKind } from "../languages/plain/kinds.ts";
import { extensionOf } from "../base/relative_paths.ts";
import type { TextChange } from "./parse/job.ts";
import type { FileEdits } from "./syntax/edits.ts";

export type { Ripple };

/** Files that a change removed, with their old text. Imports are resolved as if they were still there. */
interface AsBefore {
  deleted?: Map<string, string>;
}

interface NameScope extends AsBefore {
  /** Files that the questions are about. */
  asked?: readonly string[];
}

/**
 * A view of a workspace's code that remembers what it learns: make a new one when files may have changed.
 * A file that cannot be analysed has no entry in the maps of per-file results.
 */
export class CodeIndex {
  readonly #files: Files;
  readonly #saved: SavedAnalyses;
  readonly #pool: ParserPool;
  readonly #analyser: Analyser;
  /** By the deleted files that they restore, then by the unlisted files that they add. */
  readonly #linkers = new Map<Map<string, string> | undefined, Map<string, Linker>>();
  readonly #listing = once(async (work: Work) => listingOf(this.given ?? await this.#files.listingToScan(work)));
  readonly #words = once(async (work: Work) => {
    const words = await this.#files.words((await this.#listing(work)).walked.filter(mayHoldNames), work);
    this.#analyser.useTextsOf(words);
    return words;
  });

  constructor(files: Files, disk: DiskIndex, pool: ParserPool, private readonly given?: FileListing) {
    this.#files = files;
    this.#saved = new SavedAnalyses(disk, files.root);
    this.#pool = pool;
    this.#analyser = new Analyser(files, this.#saved, pool);
  }

  outlines(paths: readonly string[], work: Work = {}): Promise<Map<string, Definition[]>> {
    return this.#saving(this.#analyser.get("outline", paths, work));
  }

  /** For text that is not on disk, such as the base version of a file. */
  async outlineOfText(path: string, text: string, work: Work = {}): Promise<Definition[]> {
    return await this.#saving(this.#analyser.ofText("outline", path, text, work)) ?? [];
  }

  /** A test has none: it does on purpose what is risky elsewhere. */
  async leads(paths: readonly string[], work: Work = {}): Promise<Map<string, Lead[]>> {
    const leads = await this.#saving(this.#analyser.get("leads", paths.filter((path) => !isTestPath(path)), work));
    for (const [path, outline] of await this.outlines([...leads.keys()], work)) {
      leads.set(path, leads.get(path)!.filter(({ line }) => !isInTest(outline, line)));
    }
    return leads;
  }

  /** Hashes of the syntax tree and comments, which a mere reformat leaves the same. */
  shapes(paths: readonly string[], work: Work = {}): Promise<Map<string, string>> {
    return this.#saving(this.#analyser.get("shape", paths, work));
  }

  /** A text of any kind without its layout. It is parsed on each call. */
  tokensOfText(path: string, text: string, work: Work = {}): Promise<Token[]> {
    return this.#analyser.tokensOfText(path, text, work);
  }

  /** What `compute` gives, or gave for the same `inputs` before. It is kept on disk, so it must hold no code. */
  kept<T>(topic: string, path: string, inputs: readonly string[], compute: () => Promise<T>): Promise<T> {
    return this.#saving(this.#saved.findOrKeep(topic, path, inputs, compute));
  }

  /** How many there are in this text. Undefined if no grammar reads it, or it defeats the parser. */
  syntaxErrors(path: string, text: string, work: Work = {}): Promise<number | undefined> {
    return this.#analyser.syntaxErrors(path, text, work);
  }

  /** Whether two versions of a file differ only in layout, and in what else is to be overlooked. */
  async isSameCode(
    path: string,
    versions: { before: string; after: string },
    overlooking: Overlooking = {},
    work: Work = {},
  ): Promise<boolean> {
    const before = await this.tokensOfText(path, versions.before, work);
    const after = await this.tokensOfText(path, versions.after, work);
    return spellingOf(before, overlooking) === spellingOf(after, overlooking);
  }

  /** The edges from these files, or from all. Parses only what that takes. */
  async graph(paths?: readonly string[], work: Work = {}): Promise<Graph> {
    const linker = await this.#linker(paths ?? [], undefined, work);
    const files = paths ? [...new Set(paths)].filter(this.#analyser.languageOf).sort() : linker.sources();
    const links = await this.#saving(linker.linksFrom(files, work));
    const edges: [string, string[]][] = [];
    const unresolved: Graph["unresolved"] = [];
    for (const [path, outward] of links) {
      const targets = new Set<string>();
      for (const link of outward) {
        if ("target" in link) targets.add(link.target);
        else unresolved.push({ path, specifier: maskSecrets(link.unresolved), line: link.line });
      }
      edges.push([path, [...targets].sort()]);
    }
    const unanalysed = files.filter((path) => !links.has(path))
      .map((path) => ({ path, reason: this.#analyser.failures.get(path) ?? "missing" }));
    return {
      files,
      edges: Object.fromEntries(edges),
      unresolved,
      unanalysed: [...unanalysed, ...paths ? [] : (await this.#listing(work)).unlisted],
    };
  }

  /** For each file that any of these import, how many of them do. */
  async importCounts(importers: readonly string[], work: Work = {}): Promise<Map<string, number>> {
    const { edges } = await this.graph(importers, work);
    const counts = new Map<string, number>();
    for (const path of Object.values(edges).flat()) counts.set(path, (counts.get(path) ?? 0) + 1);
    return counts;
  }

  /** For each of these files that has any, the users that `impact` finds by a word alone, and that no edge shows. */
  usersByName(paths: readonly string[], work: Work = {}): Promise<Map<string, string[]>> {
    return this.names({}, work, async (names) => {
      const users = new Map<string, string[]>();
      await forEachFile(paths, work, async (path) => {
        const found = await names.usersByName(path);
        if (found.size > 0) users.set(path, [...found.keys()].sort());
      });
      return users;
    });
  }

  /** Begins to read the words of every file, which questions about names need, while other work waits for a parser. */
  readWordsAhead({ signal }: Work): void {
    // It reports no progress, since it may outlast the call. Whoever needs the words meets any failure.
    this.#words({ signal }).catch(() => {});
  }

  /** Begins what planning asks of these files, in the same way. */
  parseAhead(paths: readonly string[], { signal }: Work): void {
    Promise.all([this.leads(paths, { signal }), this.outlines(paths.filter(isTestPath), { signal })]).catch(() => {});
  }

  /** Begins `editsOf`, in the same way. */
  editsAhead(path: string, text: string, change: TextChange, { signal }: Work): void {
    this.#analyser.beginEdits(path, text, change, { signal }).catch(() => {});
  }

  /** For each of these texts, the files that may hold it, bar pictures, sorted. */
  async holdersOf(texts: readonly string[], work: Work): Promise<string[][]> {
    const ofCode = await this.#words(work);
    const others = (await this.#listing(work)).walked.filter((path) =>
      !mayHoldNames(path) && kindOf(path) !== "picture"
    );
    const ofOthers = await this.#files.words(others, work);
    return texts.map((text) => [...ofCode.holders(text), ...ofOthers.holders(text)].sort());
  }

  /** What each edit to a file is. */
  editsOf(path: string, text: string, change: TextChange, work: Work): Promise<FileEdits> {
    return this.#analyser.editsOf(path, text, change, work);
  }

  /** Undefined for prose and data, which neither declare a name nor use one. */
  kindOf(path: string): PlainKind | undefined {
    return this.#analyser.kindOf(path);
  }

  /** Questions about names: their uses and their definitions. */
  async names<T>({ asked = [], deleted }: NameScope, work: Work, ask: (names: Names) => Promise<T>): Promise<T> {
    return await this.#saving(ask(new Names(await this.#codebase(asked, deleted, work), deleted)));
  }

  /** What a change to a file, or to one definition in it, can break. Refuses a file or a name that is not there. */
  async ripple(path: string, { name }: { name?: string } = {}, work: Work = {}): Promise<Ripple> {
    if (!name) return await this.impact([path], {}, work);
    const code = await this.#codebase([path], undefined, work);
    return await this.#saving(rippleOfName(code, path, name));
  }

  /** As `ripple`, for a change to several whole files. */
  async impact(paths: readonly string[], { deleted }: AsBefore = {}, work: Work = {}): Promise<Ripple> {
    const code = await this.#codebase(paths, deleted, work);
    return await this.#saving(rippleOfFiles(code, paths));
  }

  /** What was parsed is saved even if the call is cancelled, so that the next one starts further on. */
  #saving<T>(result: Promise<T>): Promise<T> {
    return result.finally(() => this.#saved.save());
  }

  async #codebase(asked: readonly string[], deleted: Map<string, string> | undefined, work: Work): Promise<Codebase> {
    const words = await this.#words(work);
    const linker = await this.#linker(asked, deleted, work);
    linker.analyser.useTextsOf(words);
    return new Codebase(linker, words, asked, work);
  }

  /** A file that was asked about by name is part of the project, even if the walk ignores it. */
  async #linker(asked: readonly string[], deleted: Map<string, string> | undefined, work: Work): Promise<Linker> {
    const { tree } = await this.#listing(work);
    const added = asked.filter((path) => !tree.has(path) && this.#files.stat(path)?.kind === "file");
    const restored = deleted?.size ? deleted : undefined;
    return remember(remember(this.#linkers, restored, () => new Map()), added.join("\n"), () => {
      const others = [...added, ...restored?.keys() ?? []];
      const whole = others.length === 0 ? tree : new FileTree([...tree.files, ...others], tree.unlisted);
      const view = restored ? withRestored(this.#files, restored) : this.#files;
      return new Linker(whole, view, restored ? new Analyser(view, this.#saved, this.#pool) : this.#analyser);
    });
  }
}

/** Prose, data and assets neither declare a name nor use one. A file with no extension may be a script. */
function mayHoldNames(path: string): boolean {
  return languageOf(path) !== undefined || plainKind(path) !== undefined || extensionOf(path) === "";
}

interface Listing {
  walked: string[];
  tree: FileTree;
  /** Folders that could not be entered. */
  unlisted: Graph["unanalysed"];
}

/** Images, lockfiles and the like need no review, but code imports them, so they are listed. */
function listingOf({ files, skipped }: FileListing): Listing {
  const assets = skipped.filter(({ reason }) => ["binary", "lockfile", "generated"].includes(reason));
  return {
    walked: files,
    tree: new FileTree(files.concat(assets.map(({ path }) => path)), new Set(skipped.map(({ path }) => path))),
    unlisted: skipped.filter(costsVerdict),
  };
}

function withRestored(files: Files, restored: Map<string, string>): Files {
  return {
    root: files.root,
    stat: (path) => restored.has(path) ? undefined : files.stat(path),
    listingToScan: (work) => files.listingToScan(work),
    words: (paths, work) => files.words(paths, work),
    read(path) {
      const text = restored.get(path);
      return text === undefined ? files.read(path) : { text, hash: hashOf(text) };
    },
  };
}
