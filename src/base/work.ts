/** Handed to anything slow, so that it can be watched and cancelled. */
export interface Work {
  signal?: AbortSignal;
  progress?(done: number, total: number, message: string): void;
  /** Told early of files that will probably turn out to have changed. */
  foresee?(paths: readonly string[]): void;
}

const SLICE_MS = 20;
/** Deno 2 sleeps 2 ms for a timer of none, which would add a tenth to every long call. Deno 1 has only that. */
const soon = (globalThis as { setImmediate?(resume: (_?: unknown) => void): unknown }).setImmediate ?? setTimeout;

/** Resolves once all that is ready to run has run. */
export function nextTurn(): Promise<unknown> {
  return new Promise((resolve) => soon(resolve));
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
