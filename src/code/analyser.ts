import { memoize, remember } from "../base/collections.ts";
import { hashOf } from "../base/hash.ts";
import { VERSION } from "../base/version.ts";
import { pacer, type Work } from "../base/work.ts";
import type { Language, Mention } from "../languages/language.ts";
import { languageOf } from "../languages/table.ts";
import type { Analysis, Aspect } from "./job.ts";
import { comparable } from "./mentions.ts";
import type { ParserPool } from "./parser_pool.ts";
import type { Files, SourceText } from "./ports.ts";
import type { SavedAnalyses } from "./saved_analyses.ts";

/** Mentions depend on the question, so they are not kept. */
type Kept = Exclude<Aspect, "mentions">;

/** Files read and not yet answered: enough to keep every thread busy, few enough to bound memory. */
const FILES_IN_FLIGHT = 96;

/** Whoever wants the first aspect is about to want the others, so one parse yields them all. */
const PARSED_TOGETHER: Record<Kept, Kept[]> = {
  facts: ["facts"],
  outline: ["outline", "facts"],
  leads: ["leads", "outline", "facts"],
  shape: ["shape"],
};

/** Gets each aspect of a file from memory, else from the index on disk, else from a parser thread. */
export class Analyser {
  /** Why a file of a known language has no facts, or could not be searched for a name. */
  readonly failures = new Map<string, string>();
  readonly #files: Files;
  readonly #saved: SavedAnalyses;
  readonly #pool: ParserPool;
  readonly #known = new Map<string, Partial<Analysis>>();
  readonly #loading = new Map<string, Promise<void>>();
  /** "aspect path". A file may defeat one query and still give its imports. */
  readonly #givenUp = new Set<string>();
  readonly #versions = new Map<string, string>();
  readonly languageOf = memoize((path: string) => languageOf(path, () => this.textOf(path)));

  constructor(files: Files, saved: SavedAnalyses, pool: ParserPool) {
    this.#files = files;
    this.#saved = saved;
    this.#pool = pool;
  }

  textOf(path: string): string | undefined {
    const source = this.#files.read(path);
    return source && "text" in source ? source.text : undefined;
  }

  /** Files of no known language and those that cannot be analysed are left out. */
  async get<A extends Kept>(aspect: A, paths: readonly string[], work: Work): Promise<Map<string, Analysis[A]>> {
    const missing = paths.filter((path) => this.#lacks(path, aspect));
    await forEachFile(missing, work, (path) => this.#loadOnce(path, aspect, work));
    const found = new Map<string, Analysis[A]>();
    for (const path of paths) {
      const analysis = this.#known.get(path);
      if (analysis && aspect in analysis) found.set(path, analysis[aspect] as Analysis[A]);
    }
    return found;
  }

  async ofText<A extends Kept>(aspect: A, path: string, text: string, work: Work): Promise<Analysis[A] | undefined> {
    const language = languageOf(path, () => text);
    if (!language) return undefined;
    // Under a name of its own, so that it does not displace what is saved for the file on disk.
    const result = await this.#analyse(language, `${path}\0`, { text, hash: hashOf(text) }, [aspect], work);
    return typeof result === "string" ? undefined : result[aspect] as Analysis[A];
  }

  /** Where each file mentions the names wanted of it. Only files whose text holds one of them are parsed. */
  async mentions(wanted: Map<string, string[]>, work: Work): Promise<Map<string, Mention[]>> {
    const found = new Map<string, Mention[]>();
    await forEachFile([...wanted.keys()].filter((path) => wanted.get(path)!.length > 0), work, async (path) => {
      const language = this.languageOf(path);
      if (!language || this.failures.has(path)) return;
      const text = this.textOf(path) ?? "";
      const searched = comparable(language, text);
      const names = [...new Set(wanted.get(path))].filter((name) => searched.includes(comparable(language, name)));
      if (names.length === 0) return;
      const outcome = await this.#pool.run({ language: language.id, text, aspects: ["mentions"], names }, work.signal);
      if ("failure" in outcome) this.failures.set(path, outcome.failure);
      else found.set(path, outcome.analysis.mentions!);
    });
    return found;
  }

  #lacks(path: string, aspect: Kept): boolean {
    const known = this.#known.get(path);
    return !(known && aspect in known) && !this.#givenUp.has(`${aspect} ${path}`) &&
      this.languageOf(path) !== undefined;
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
    const source = this.#files.read(path);
    if (!source) return;
    const aspects = PARSED_TOGETHER[aspect].filter((other) => this.#lacks(path, other));
    const result = "skipped" in source
      ? source.skipped
      : await this.#analyse(this.languageOf(path)!, path, source, aspects, work);
    if (typeof result !== "string") return void Object.assign(remember(this.#known, path, () => ({})), result);
    this.#givenUp.add(`${aspect} ${path}`);
    if (aspect === "facts") this.failures.set(path, result);
  }

  /** The first aspect is the one wanted; the rest come along if it takes a parse. A string says what went wrong. */
  async #analyse(language: Language, path: string, source: SourceText, aspects: Kept[], work: Work) {
    // The rules for leads are large, and a graph has no use for them.
    const rules = aspects.includes("leads") ? await import("./leads.ts") : undefined;
    const keyOf = (aspect: Kept) => {
      const make = () => versionOf(language, aspect === "leads" ? rules!.leadsVersion(language) : "");
      return remember(this.#versions, `${aspect} ${language.id}`, make) + source.hash;
    };
    const saved = this.#saved.get(aspects[0], path, keyOf(aspects[0]));
    if (saved !== undefined) return { [aspects[0]]: saved } as Partial<Analysis>;
    const outcome = await this.#pool.run({ language: language.id, text: source.text, aspects }, work.signal);
    if ("failure" in outcome) return outcome.failure;
    for (const aspect of aspects) this.#saved.set(aspect, path, keyOf(aspect), outcome.analysis[aspect]);
    return outcome.analysis;
  }
}

function versionOf(language: Language, rules: string): string {
  const { id, query, outline, decorators, prepare, extract } = language;
  return hashOf([VERSION, id, query, outline, decorators, prepare, extract, rules].join("\0")).slice(0, 12);
}

/** Runs `action` on many files at a time, with progress, and stops at the first error. */
export async function forEachFile(
  paths: readonly string[],
  work: Work,
  action: (path: string) => void | Promise<void>,
) {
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
