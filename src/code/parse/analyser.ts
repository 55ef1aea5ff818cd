import { memoize, remember } from "../../base/collections.ts";
import { hashOf } from "../../base/hash.ts";
import type { Definition } from "../../base/outline.ts";
import { nextTurn, pacer, type Work } from "../../base/work.ts";
import { type PlainKind, plainKind } from "../../languages/plain/kinds.ts";
import { plainOutline } from "../../languages/plain/outline.ts";
import type { Language, Mention } from "../../languages/shared/language.ts";
import { languageOf } from "../../languages/table.ts";
import type { Token } from "../shape/token.ts";
import { editsBetween, type FileEdits } from "../syntax/edits.ts";
import { plainDeclarations, plainMentions, plainSide } from "../syntax/plain_reading.ts";
import type { Analysis, Aspect, Job, Outcome, TextChange } from "./job.ts";
import type { ParserPool } from "./parser_pool.ts";
import type { Files, SourceText, Words } from "./ports.ts";
import type { Address, SavedAnalyses } from "./saved_analyses.ts";

/** What depends on one text alone, and is kept whole. Tokens hold the code itself, so they are never kept. */
type Kept = Exclude<Aspect, "mentions" | "edits" | "tokens" | "syntaxErrors">;

/** Files read and not yet answered: enough to keep every thread busy, few enough to bound memory. */
const FILES_IN_FLIGHT = 96;

/** Whoever wants one aspect is about to want these others, so one parse yields them all. */
const ALSO_PARSED: Record<Kept, Kept[]> = {
  facts: [],
  outline: ["facts"],
  leads: ["outline", "facts"],
  shape: [],
  symbols: ["facts"],
};

/** What can be told of a file that no grammar reads. It is cheap, and so is not kept on disk. */
const PLAIN_ANALYSERS: { [A in Kept]?: (text: string, outline: Definition[]) => Analysis[A] } = {
  outline: (_, outline) => outline,
  symbols: (text, outline) => ({ declarations: plainDeclarations(text, outline) }),
};

/** Gets each aspect of a file from memory, else from the index on disk, else from a parser thread. */
export class Analyser {
  /** Why a file of a known language has no facts, or could not be searched for a name. */
  readonly failures = new Map<string, string>();
  readonly #files: Files;
  readonly #saved: SavedAnalyses;
  readonly #pool: ParserPool;
  #scanned?: Words;
  readonly #known = new Map<string, Partial<Analysis>>();
  readonly #mentions = new Map<string, Map<string, Mention[]>>();
  readonly #loading = new Map<string, Promise<void>>();
  /** "aspect path". A file may defeat one query and still give its imports. */
  readonly #givenUp = new Set<string>();
  /** By path and by the hash of what was asked. */
  readonly #begun = new Map<string, Promise<Outcome>>();
  /** By path, then by text. A file's outline, its symbols and its edits all start from one. */
  readonly #plainOutlines = memoize((path: string) => memoize((text: string) => plainOutline(path, text)));
  readonly languageOf = memoize((path: string) => languageOf(path, () => this.textOf(path)));
  /** Undefined for prose and data, which neither declare a name nor use one. */
  readonly kindOf = memoize((path: string): PlainKind | undefined => this.languageOf(path) ? "code" : plainKind(path));

  constructor(files: Files, saved: SavedAnalyses, pool: ParserPool) {
    this.#files = files;
    this.#saved = saved;
    this.#pool = pool;
  }

  /** Spares reading again what a scan has read. */
  useTextsOf(words: Words): void {
    this.#scanned = words;
  }

  textOf(path: string): string | undefined {
    const scanned = this.#scanned?.textOf(path);
    if (scanned !== undefined) return scanned;
    const source = this.#files.read(path);
    return source && "text" in source ? source.text : undefined;
  }

  /** Files that cannot be analysed are left out. Those of no known language have only an outline and symbols. */
  async get<A extends Kept>(aspect: A, paths: readonly string[], work: Work): Promise<Map<string, Analysis[A]>> {
    const missing = paths.filter((path) => this.#lacks(path, aspect));
    await forEachFile(this.#rareLanguagesFirst(missing), work, (path) => this.#loadOnce(path, aspect, work));
    const found = new Map<string, Analysis[A]>();
    for (const path of paths) {
      const analysis = this.#known.get(path);
      if (analysis && aspect in analysis) found.set(path, analysis[aspect] as Analysis[A]);
    }
    return found;
  }

  async ofText<A extends Kept>(aspect: A, path: string, text: string, work: Work): Promise<Analysis[A] | undefined> {
    const language = languageOf(path, () => text);
    if (!language) return PLAIN_ANALYSERS[aspect]?.(text, plainOutline(path, text));
    // Under a name of its own, so that it does not displace what is saved for the file on disk.
    const result = await this.#analyse(language, `${path}\0`, { text, hash: hashOf(text) }, [aspect], work);
    return typeof result === "string" ? undefined : result[aspect] as Analysis[A];
  }

  /** A text that no grammar reads, or that defeats its parser, is read word by word. */
  async tokensOfText(path: string, text: string, work: Work): Promise<Token[]> {
    const language = languageOf(path, () => text);
    const outcome = language && await this.#pool.run({ language: language.id, text, aspects: ["tokens"] }, work.signal);
    if (outcome && "analysis" in outcome) return outcome.analysis.tokens!;
    return (await import("../shape/plain_tokens.ts")).plainTokensOf(path, text);
  }

  async syntaxErrors(path: string, text: string, work: Work): Promise<number | undefined> {
    const language = languageOf(path, () => text);
    if (!language) return undefined;
    const outcome = await this.#pool.run({ language: language.id, text, aspects: ["syntaxErrors"] }, work.signal);
    return "analysis" in outcome ? outcome.analysis.syntaxErrors : undefined;
  }

  /** What each edit is. A text that no grammar reads, or that defeats its parser, is read by its indentation. */
  async editsOf(path: string, text: string, change: TextChange, work: Work): Promise<FileEdits> {
    const language = languageOf(path, () => text);
    if (language) {
      const hash = hashOfEdits(text, change);
      const result = await this.#analyse(language, path, { text, hash }, ["edits"], work, { change });
      if (typeof result !== "string") return result.edits!;
    }
    const compare = async () => {
      // The parser gets its share of the files first, and works meanwhile.
      await nextTurn();
      const before = plainSide(path, change.before, plainOutline(path, change.before));
      return editsBetween(before, plainSide(path, text, this.#plainOutlines(path)(text)), change.replacements);
    };
    return await this.#saved.findOrKeep("plain edits", path, [hashOfEdits(text, change)], compare);
  }

  /** Has the parser begin `editsOf`. The answer is not kept on disk before it is asked for: a secret may be unmasked. */
  async beginEdits(path: string, text: string, change: TextChange, work: Work): Promise<void> {
    const language = languageOf(path, () => text);
    const hash = hashOfEdits(text, change);
    if (!language || await this.#findSaved({ language, aspect: "edits", path, hash })) return;
    const outcome = this.#pool.run({ language: language.id, text, aspects: ["edits", "symbols"], change }, work.signal);
    this.#begun.set(`${path} ${hash}`, outcome);
    await outcome.catch(() => this.#begun.delete(`${path} ${hash}`));
  }

  /** For each file, its mentions of at least the names that are wanted of it. */
  async mentions(wanted: Map<string, Set<string>>, work: Work): Promise<Map<string, Map<string, Mention[]>>> {
    const isKnown = (path: string) => [...wanted.get(path)!].every((name) => this.#mentions.get(path)?.has(name));
    const unknown = [...wanted.keys()].filter((path) => !isKnown(path));
    await forEachFile(unknown, work, (path) => this.#loadMentions(path, [...wanted.get(path)!], work));
    return this.#mentions;
  }

  async #loadMentions(path: string, names: string[], work: Work): Promise<void> {
    const known = remember(this.#mentions, path, () => new Map());
    const language = this.languageOf(path);
    const source = this.#files.read(path);
    if (!source || "skipped" in source) return;
    if (!language || language.usesByName) {
      for (const name of names) known.set(name, plainMentions(source.text, name));
      return;
    }
    const address = { language, path, hash: source.hash };
    const saved = await this.#saved.find({ ...address, aspect: "mentions" });
    for (const [name, mentions] of saved?.mentions ?? []) known.set(name, mentions);
    const missing = names.filter((name) => !known.has(name));
    if (missing.length === 0 || this.failures.has(path)) return;

    const others: Kept[] = [];
    for (const aspect of ["symbols", "facts"] as const) {
      if (this.#lacks(path, aspect) && !await this.#saved.find({ ...address, aspect })) others.push(aspect);
    }
    const job: Job = { language: language.id, text: source.text, aspects: ["mentions", ...others], names: missing };
    const outcome = await this.#pool.run(job, work.signal);
    if ("failure" in outcome) return void this.failures.set(path, outcome.failure);
    const { mentions, ...rest } = outcome.analysis;
    for (const [name, found] of mentions!) known.set(name, found);
    this.#learn(path, rest);
    await this.#saved.keep({ ...address, aspect: "mentions" }, [...known]);
    for (const aspect of others) await this.#saved.keep({ ...address, aspect }, rest[aspect]);
  }

  /** Optimising a grammar can take 350 MB for some seconds, which is best done while the process is still small. */
  #rareLanguagesFirst(paths: readonly string[]): string[] {
    return [...Map.groupBy(paths, (path) => this.languageOf(path)).values()].sort((a, b) => a.length - b.length).flat();
  }

  /** What is known stays, since its declarations are compared by identity. */
  #learn(path: string, analysis: Partial<Analysis>): void {
    this.#known.set(path, { ...analysis, ...this.#known.get(path) });
  }

  #lacks(path: string, aspect: Kept): boolean {
    const known = this.#known.get(path);
    if ((known && aspect in known) || this.#givenUp.has(`${aspect} ${path}`)) return false;
    return this.languageOf(path) !== undefined || (aspect in PLAIN_ANALYSERS && plainKind(path) !== undefined);
  }

  async #loadOnce(path: string, aspect: Kept, work: Work): Promise<void> {
    // The load under way may be for another aspect, or for a call that gets cancelled.
    while (this.#loading.has(path)) await this.#loading.get(path);
    if (!this.#lacks(path, aspect)) return;
    const loading = this.#load(path, aspect, work).finally(() => this.#loading.delete(path));
    this.#loading.set(path, loading.catch(() => {}));
    await loading;
  }

  async #load(path: string, aspect: Kept, work: Work): Promise<void> {
    const language = this.languageOf(path);
    if (!language) {
      const text = this.textOf(path) ?? "";
      const plain = PLAIN_ANALYSERS[aspect]!(text, this.#plainOutlines(path)(text));
      return this.#learn(path, { [aspect]: plain });
    }
    // The stamp comes first: if the file changes before it is read, this stamp is never seen again.
    const stat = this.#files.stat(path);
    const stamp = stat?.isSettled ? stat.stamp : undefined;
    const unchanged = await this.#saved.find({ language, aspect, path, hash: this.#saved.hashAt(aspect, path, stamp) });
    const result = unchanged ?? await this.#read(language, path, aspect, stamp, work);
    if (typeof result === "string") {
      this.#givenUp.add(`${aspect} ${path}`);
      if (aspect === "facts") this.failures.set(path, result);
    } else this.#learn(path, result);
  }

  async #read(
    language: Language,
    path: string,
    aspect: Kept,
    stamp: string | undefined,
    work: Work,
  ): Promise<Partial<Analysis> | string> {
    const source = this.#files.read(path);
    if (!source) return {};
    if ("skipped" in source) return source.skipped;
    const aspects = [aspect, ...ALSO_PARSED[aspect].filter((other) => this.#lacks(path, other))];
    const result = await this.#analyse(language, path, source, aspects, work);
    if (typeof result === "string" || stamp === undefined) return result;
    for (const kept of Object.keys(result)) this.#saved.noteStamp(kept, path, stamp, source.hash);
    return result;
  }

  /** The first aspect is the one wanted; the rest come along if it takes a parse. A string says what went wrong. */
  async #analyse(
    language: Language,
    path: string,
    { text, hash }: SourceText,
    aspects: Aspect[],
    work: Work,
    question: Pick<Job, "change"> = {},
  ): Promise<Partial<Analysis> | string> {
    const wanted = { language, aspect: aspects[0], path, hash };
    const saved = await this.#findSaved(wanted);
    if (saved) return saved;
    // Telling the edits takes the symbols, and a large change would lose the tree before they are asked for.
    const extras: Aspect[] = question.change ? ["symbols"] : [];
    const job = { language: language.id, text, aspects: [...aspects, ...extras], ...question };
    const outcome = await (this.#begun.get(`${path} ${hash}`) ?? this.#pool.run(job, work.signal));
    if ("failure" in outcome) {
      if (outcome.timedOut) await this.#saved.keepTimeout(wanted, outcome.failure);
      return outcome.failure;
    }
    for (const aspect of aspects) await this.#saved.keep({ language, aspect, path, hash }, outcome.analysis[aspect]);
    for (const aspect of extras) {
      await this.#saved.keep({ language, aspect, path, hash: hashOf(text) }, outcome.analysis[aspect]);
    }
    return outcome.analysis;
  }

  async #findSaved(address: Address): Promise<Partial<Analysis> | string | undefined> {
    return await this.#saved.find(address) ?? await this.#saved.findTimeout(address);
  }
}

function hashOfEdits(text: string, { before, replacements }: TextChange): string {
  return hashOf([before, text, JSON.stringify(replacements)].map(hashOf).join());
}

/** Runs `action` on many files at a time, with progress, and stops at the first error. */
export async function forEachFile(
  paths: readonly string[],
  work: Work,
  action: (path: string) => void | Promise<void>,
): Promise<void> {
  const pace = pacer(work);
  let next = 0;
  let done = 0;
  const lane = async () => {
    while (next < paths.length) {
      const path = paths[next++];
      await pace();
      await action(path);
      work.progress?.(++done, paths.length, "Analysing code");
    }
  };
  try {
    await Promise.all(Array.from({ length: Math.min(FILES_IN_FLIGHT, paths.length) }, lane));
  } finally {
    next = paths.length;
  }
}
