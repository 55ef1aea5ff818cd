import { join } from "node:path";
import { MAX_INDEX_CACHE_BYTES } from "../base/limits.ts";
import { DecisionLogs } from "./decisions.ts";
import { namesIn, removeTree, writing } from "./disk.ts";
import { Documents } from "./documents.ts";
import { IndexCache } from "./index_cache.ts";
import { LedgerFiles } from "./ledger.ts";
import { Locks } from "./locks.ts";
import { Sessions } from "./sessions.ts";

export type { LogPosition } from "./log.ts";

/** Everything that Elenchus keeps on disk. Values are opaque JSON to it, and it touches nothing until used. */
export class Store {
  readonly dataDir: string;
  readonly sessions: Sessions;
  readonly decisions: DecisionLogs;
  readonly ledger: LedgerFiles;
  readonly baselines: Documents;
  readonly safeguards: Documents;
  readonly keys: Documents;
  readonly seenRefs: Documents;
  readonly reviewCache: Documents;
  readonly index: IndexCache;

  constructor(dataDir: string) {
    const locks = new Locks();
    this.dataDir = dataDir;
    this.sessions = new Sessions(join(dataDir, "sessions"), locks);
    this.decisions = new DecisionLogs(join(dataDir, "decisions"), locks);
    this.ledger = new LedgerFiles(join(dataDir, "ledger"));
    this.baselines = new Documents(join(dataDir, "baselines"), locks, { isCache: false });
    this.safeguards = new Documents(join(dataDir, "safeguards"), locks, { isCache: false });
    this.keys = new Documents(join(dataDir, "keys"), locks, { isCache: false });
    this.seenRefs = new Documents(join(dataDir, "seen"), locks, { isCache: false });
    this.reviewCache = new Documents(join(dataDir, "cache", "reviews"), locks, { isCache: true });
    this.index = new IndexCache(join(dataDir, "cache", "index"), MAX_INDEX_CACHE_BYTES);
  }

  clearCache(): void {
    const cache = join(this.dataDir, "cache");
    for (const name of namesIn(cache)) writing(cache, () => removeTree(join(cache, name)));
  }
}
