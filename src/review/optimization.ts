import { MAX_PAGE_TOKENS } from "../base/limits.ts";
import { unlessRefused } from "../base/refusal.ts";
import type { Store } from "../store/store.ts";

export const COMPRESSION_MODES = ["full", "compact", "minimal"] as const;

/** How replies are sized. It is stored, since every call must work the same after a restart. */
export interface Optimization {
  compression: { mode: typeof COMPRESSION_MODES[number]; maxArrayItems?: number; maxStringLength?: number };
  /** With no size, a page fills what its client passes on. */
  context: { maxContextTokens?: number };
  semanticCache: { enabled: boolean };
}

const KEY = "optimization";
const DEFAULTS: Optimization = {
  compression: { mode: "full" },
  context: {},
  semanticCache: { enabled: false },
};

export function readOptimization(store: Store): Optimization {
  // The defaults hide nothing, so damage here need not stop a review. The next change reports it.
  return unlessRefused(() => store.safeguards.read<Optimization>(KEY)) ?? DEFAULTS;
}

export function changeOptimization(
  store: Store,
  change: (current: Optimization) => Optimization,
): Promise<Optimization> {
  return store.safeguards.update<Optimization>(KEY, (current) => change(current ?? DEFAULTS));
}

/** What a change leaves out stays as it is. */
export function withChanges(
  current: Optimization,
  { compression, context, semanticCache }: { [Part in keyof Optimization]?: Partial<Optimization[Part]> },
): Optimization {
  const pageTokens = context?.maxContextTokens ?? current.context.maxContextTokens;
  return {
    compression: { ...current.compression, ...compression },
    context: { maxContextTokens: pageTokens && Math.min(MAX_PAGE_TOKENS, pageTokens) },
    semanticCache: { ...current.semanticCache, ...semanticCache },
  };
}
