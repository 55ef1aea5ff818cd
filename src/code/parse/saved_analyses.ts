import { remember } from "../../base/collections.ts";
import { hashOf } from "../../base/hash.ts";
import { VERSION } from "../../base/version.ts";
import type { Language } from "../../languages/shared/language.ts";
import { folderOf, nameOf } from "../../base/relative_paths.ts";
import type { Analysis, Aspect } from "./job.ts";
import type { DiskIndex } from "./ports.ts";

/** A long run saves as it goes, so that a killed process has not worked in vain. */
const SAVE_EVERY_MS = 5_000;

/** A parse that ran out of time is tried again after this long, since the machine may only have been busy. */
const TIMEOUT_KEPT_MS = 3_600_000;

/** One aspect of one content. The path only says where to look. */
export interface Address {
  language: Language;
  aspect: Aspect;
  path: string;
  hash: string | undefined;
}

interface Timeout {
  failure: string;
  at: number;
}

interface Pack {
  /** The key of what each file last held. A value that no file holds any more is dropped. */
  keys: Map<string, string>;
  values: Map<string, unknown>;
}

/**
 * The index on disk. A value is found only by its key, which is made from the content that it describes. The values of
 * one folder share a file, since a file for each costs more to write than most sources take to parse.
 */
export class SavedAnalyses {
  readonly #disk: DiskIndex;
  readonly #root: string;
  readonly #versions = new Map<string, Promise<string>>();
  readonly #packs = new Map<string, Pack>();
  readonly #changed = new Set<string>();
  #savedAt = performance.now();

  constructor(disk: DiskIndex, root: string) {
    this.#disk = disk;
    this.#root = root;
  }

  async find(address: Address): Promise<Partial<Analysis> | undefined> {
    const { aspect, path, hash } = address;
    const value = hash === undefined ? undefined : this.#get(aspect, path, await this.#versionOf(address) + hash);
    return value === undefined ? undefined : { [aspect]: value };
  }

  async keep(address: Address, value: unknown): Promise<void> {
    this.#set(address.aspect, address.path, await this.#versionOf(address) + address.hash, value);
  }

  /** For what no parser thread gives. `inputs` is all that it depends on, beside the path. */
  async findOrKeep<T>(
    topic: string,
    path: string,
    inputs: readonly string[],
    compute: () => T | Promise<T>,
  ): Promise<T> {
    const key = hashOf([VERSION, path, ...inputs.map(hashOf)].join("\0"));
    if (this.#get(topic, path, key) === undefined) this.#set(topic, path, key, await compute());
    return this.#get(topic, path, key) as T;
  }

  /** The failure of a recent parse of this content that ran out of time. */
  async findTimeout(address: Address): Promise<string | undefined> {
    const timeout = this.#get(address.aspect, address.path, await this.#timeoutKey(address)) as Timeout | undefined;
    return timeout && Math.abs(Date.now() - timeout.at) < TIMEOUT_KEPT_MS ? timeout.failure : undefined;
  }

  async keepTimeout(address: Address, failure: string): Promise<void> {
    const timeout: Timeout = { failure, at: Date.now() };
    this.#set(address.aspect, address.path, await this.#timeoutKey(address), timeout);
  }

  async #timeoutKey(address: Address): Promise<string> {
    return `timeout ${await this.#versionOf(address)}${address.hash}`;
  }

  hashAt(aspect: string, path: string, stamp: string | undefined): string | undefined {
    return stamp && this.#get(aspect, path, `${stamp} ${nameOf(path)}`) as string | undefined;
  }

  noteStamp(aspect: string, path: string, stamp: string, hash: string): void {
    this.#set(aspect, `${path}\0stamp`, `${stamp} ${nameOf(path)}`, hash);
  }

  /** Queries are data, and so are part of the key. For the code that reads a tree, only `VERSION` stands. */
  #versionOf({ language, aspect }: Address): Promise<string> {
    return remember(this.#versions, `${aspect} ${language.id}`, async () => {
      // The rules for leads are large, and a graph has no use for them.
      const rules = aspect === "leads" ? await (await import("./leads.ts")).leadsVersion(language) : "";
      const { id, outline, decorators, nodes } = language;
      return hashOf([VERSION, id, outline, decorators, JSON.stringify(nodes), rules].join("\0")).slice(0, 12);
    });
  }

  #get(aspect: string, path: string, key: string): unknown {
    return this.#pack(this.#packName(aspect, path)).values.get(key);
  }

  #set(aspect: string, path: string, key: string, value: unknown): void {
    const name = this.#packName(aspect, path);
    const { keys, values } = this.#pack(name);
    keys.set(nameOf(path), key);
    values.set(key, value);
    this.#changed.add(name);
    if (performance.now() - this.#savedAt > SAVE_EVERY_MS) this.save();
  }

  /** When two processes save one folder at once, the loser's files are parsed again; nothing worse. */
  save(): void {
    for (const name of this.#changed) {
      const { keys, values } = this.#pack(name);
      const entries = [...keys].map(([file, key]) => [file, key, values.get(key)]);
      this.#disk.write(name, new TextEncoder().encode(JSON.stringify(entries)));
    }
    this.#changed.clear();
    this.#savedAt = performance.now();
  }

  #packName(aspect: string, path: string): string {
    return `${aspect} ${this.#root}/${folderOf(path)}`;
  }

  #pack(name: string): Pack {
    return remember(this.#packs, name, () => {
      const bytes = this.#disk.read(name);
      const entries: [string, string, unknown][] = bytes ? JSON.parse(new TextDecoder().decode(bytes)) : [];
      return {
        keys: new Map(entries.map(([file, key]) => [file, key])),
        values: new Map(entries.map(([, key, value]) => [key, value])),
      };
    });
  }
}
