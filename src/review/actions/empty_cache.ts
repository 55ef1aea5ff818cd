import { Refusal } from "../../base/refusal.ts";
import type { Store } from "../../store/store.ts";
import { cacheStats } from "../reuse/cache.ts";

/** Returns the number of entries that it removed. */
export function emptyCache(store: Store, confirm: boolean): number {
  if (!confirm) {
    throw new Refusal("NOT_CONFIRMED", {
      problem: "Nothing was cleared, because confirm is false.",
      next: "Call elenchus_clear_cache with confirm true.",
    });
  }
  const { entries } = cacheStats(store);
  store.clearCache();
  return entries;
}
