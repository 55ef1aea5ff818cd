// What this layer needs from those beside it, which it may not import.
import type { Skipped, SkipReason } from "../../base/skip.ts";
import type { Work } from "../../base/work.ts";

export interface SourceText {
  text: string;
  hash: string;
}

/** A `Workspace`. */
export interface Files {
  readonly root: string;
  stat(path: string): { kind: string; stamp: string; isSettled?: boolean } | undefined;
  read(path: string): SourceText | { skipped: SkipReason } | undefined;
  listingToScan(work: Work): Promise<FileListing>;
  words(paths: readonly string[], work: Work): Promise<Words>;
}

export interface FileListing {
  files: string[];
  skipped: Skipped[];
}

/** A `WordIndex`. */
export interface Words {
  /** The files, sorted, that hold every word of the name, in any case. */
  holders(name: string): string[];
  textOf(path: string): string | undefined;
}

/** The store's index. Damage and failure are misses. */
export interface DiskIndex {
  read(key: string): Uint8Array | undefined;
  write(key: string, bytes: Uint8Array): void;
}
