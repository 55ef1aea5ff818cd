import type { CodeIndex } from "../code/code_index.ts";
import { ParserPool, type ParserWorker } from "../code/parse/parser_pool.ts";
import type { Index, ListedRecord } from "../record/signed_index.ts";
import type { KnownSecrets } from "../secrets/known.ts";
import { Store } from "../store/store.ts";
import type { GitEnv } from "../git/config/location.ts";
import type { TextScanner } from "../workspace/text_scan.ts";
import { SessionLog } from "./session_log.ts";
import { LRUCache } from "lru-cache";

export interface SearchedFile {
  /** Masked. */
  lines: readonly string[];
  /** Hits in files of a lower rank come first. */
  rank: number;
}

const SEARCHED_CHARS = 16_000_000;
const CHECKED_REFS = 500;

/** What lives as long as the process, and is handed to every tool and command. */
export interface Services {
  store: Store;
  /** The folders that a workspace must be in. None means any. */
  roots: readonly string[];
  gitEnv: GitEnv;
  parsers: ParserPool;
  sessions: SessionLog;
  /** The code index of the session that last needed one, under a key that changes when its files do. */
  recentIndex: Map<string, CodeIndex>;
  /** Made with the first workspace that is opened, so that start-up does not load it. */
  scanner?: TextScanner;
  /** By workspace. Held only in memory. */
  knownSecrets: Map<string, KnownSecrets>;
  /** By hash and path, the files in which a search last had hits. Masking them takes most of its time. */
  searchedFiles: LRUCache<string, SearchedFile>;
  /** By the name of a ref of the shared record, its index at the commit where its signature was last checked. */
  recordRefs: LRUCache<string, { commit: string; index: Index; rows: ListedRecord[] }>;
}

/** Starts nothing and reads nothing. `parsers.close()` ends the threads that later work started. */
export function createServices(
  options: { dataDir: string; roots: readonly string[]; gitEnv: GitEnv; spawnParser: () => ParserWorker },
): Services {
  const { dataDir, roots, gitEnv, spawnParser } = options;
  const store = new Store(dataDir);
  return {
    store,
    roots,
    gitEnv,
    parsers: new ParserPool(spawnParser),
    sessions: new SessionLog(store),
    recentIndex: new Map(),
    knownSecrets: new Map(),
    searchedFiles: new LRUCache({ maxSize: SEARCHED_CHARS }),
    recordRefs: new LRUCache({ max: CHECKED_REFS }),
  };
}
