import { memoize, remember } from "../base/collections.ts";
import { hashOf } from "../base/hash.ts";
import { VERSION } from "../base/version.ts";
import { pacer, type Work } from "../base/work.ts";
import type { Language, Mention } from "../languages/language.ts";
import { languageOf } from "../languages/table.ts";
import type { Analysis, Aspect, Job } from "./job.ts";
import { leadsVersion } from "./leads.ts";
import { comparable } from "./mentions.ts";
import type { ParserPool } from "./parser_pool.ts";
import type { DiskIndex, Files, SourceText } from "./ports.ts";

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
  /** Why a file of a known language has no analysis. */
  readonly failures = new Map<string, string>();
  readonly #files: Files;
  readonly #disk: DiskIndex;
  readonly #pool: ParserPool;
  readonly #known = new Map<string, Partial<Analysis>>();
  readonly #loading = new Map<string, Promise<void>>();
  readonly #versionOf = memoize(versionOf);
  readonly languageOf = memoize((path: string) => languageOf(path, () => this.textOf(path)));

  constructor(files: Files, disk: DiskIndex, pool: ParserPool) {
    this.#files = files;
    this.#disk = disk;
    this.#pool = pool;
  }

  textOf(path: string): string | undefined {
    const source = this.#files.read(path);
    return source && "text" in source ? source.text : undefined;
  }

  /** Files of no known language and those in `failures` are left out. */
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
    const result = await this.#analyse(language, { text, hash: hashOf(text) }, [aspect], work);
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
    return !(known && aspect in known) && !this.failures.has(path) && this.languageOf(path) !== undefined;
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
      : await this.#analyse(this.languageOf(path)!, source, aspects, work);
    if (typeof result === "string") this.failures.set(path, result);
    else Object.assign(remember(this.#known, path, () => ({})), result);
  }

  /** The first aspect is the one wanted; the rest come along if it takes a parse. A string says what went wrong. */
  async #analyse(language: Language, source: SourceText, aspects: Kept[], work: Work) {
    const keyOf = (aspect: Kept) => hashOf(`${this.#versionOf(language)} ${aspect} ${source.hash}`);
    const saved = this.#disk.read(keyOf(aspects[0]));
    if (saved) return { [aspects[0]]: JSON.parse(new TextDecoder().decode(saved)) } as Partial<Analysis>;
    const job: Job = { language: language.id, text: source.text, aspects };
    const outcome = await this.#pool.run(job, work.signal);
    if ("failure" in outcome) return outcome.failure;
    for (const aspect of aspects) {
      this.#disk.write(keyOf(aspect), new TextEncoder().encode(JSON.stringify(outcome.analysis[aspect])));
    }
    return outcome.analysis;
  }
}

function versionOf(language: Language): string {
  const { id, query, outline, decorators, prepare, extract } = language;
  return hashOf([VERSION, id, query, outline, decorators, prepare, extract, leadsVersion(language)].join("\0"));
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
