/** Handed to anything slow, so that it can be watched and cancelled. */
export interface Work {
  signal?: AbortSignal;
  progress?(done: number, total: number, message: string): void;
  /** Told early of files that will probably turn out to have changed. */
  foresee?(paths: readonly string[]): void;
}

const SLICE_MS = 20;
const NO_BYTES = new Uint8Array();

/**
 * Resolves once all that is ready to run has run. This is the cheapest call that waits for the runtime's events: a timer
 * sleeps 2 ms, and after `setImmediate` a parser's answers stay unread for a dozen turns, while it has nothing to do.
 */
export function nextTurn(): Promise<unknown> {
  return crypto.subtle.digest("SHA-1", NO_BYTES);
}

/**
 * Returns a function to await inside a long loop. It gives the thread back every few milliseconds, so that
 * `ping` and cancellations are heard, and throws once the work is cancelled.
 */
export function pacer(work: Work = {}): () => Promise<void> {
  let sliceStart = performance.now();
  return async () => {
    if (performance.now() - sliceStart > SLICE_MS) {
      await nextTurn();
      sliceStart = performance.now();
    }
    work.signal?.throwIfAborted();
  };
}

/** `compute`, whose first result is kept. A run that fails may have been cancelled, so the next caller tries again. */
export function once<T>(compute: (work: Work) => Promise<T>): (work: Work) => Promise<T> {
  let latest: Promise<T> | undefined;
  return (work) => latest = latest?.catch(() => compute(work)) ?? compute(work);
}
