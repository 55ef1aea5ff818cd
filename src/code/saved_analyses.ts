import { remember } from "../base/collections.ts";
import { folderOf, nameOf } from "../languages/paths.ts";
import type { DiskIndex } from "./ports.ts";

/** A long run saves as it goes, so that a killed process has not worked in vain. */
const SAVE_EVERY_MS = 5_000;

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
  readonly #packs = new Map<string, Pack>();
  readonly #changed = new Set<string>();
  #savedAt = performance.now();

  constructor(disk: DiskIndex, root: string) {
    this.#disk = disk;
    this.#root = root;
  }

  get(aspect: string, path: string, key: string): unknown {
    return this.#pack(this.#packName(aspect, path)).values.get(key);
  }

  set(aspect: string, path: string, key: string, value: unknown): void {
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
