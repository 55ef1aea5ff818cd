/** Those candidates that share the most leading folders with `from`. More than one means that it is a tie. */
export function closestTo<T>(from: string, candidates: readonly T[], pathOf: (candidate: T) => string): readonly T[] {
  if (candidates.length < 2) return candidates;
  const closeness = candidates.map((candidate) => closenessOf(from, pathOf(candidate)));
  const best = closeness.reduce((a, b) => Math.max(a, b));
  return candidates.filter((_, i) => closeness[i] === best);
}

/** The file itself beats one beside it, which beats one in a folder below. */
function closenessOf(from: string, path: string): number {
  if (from === path) return Infinity;
  let shared = 0;
  for (let i = 0; i < from.length && from[i] === path[i]; i++) {
    if (from[i] === "/") shared = i + 1;
  }
  return path.includes("/", shared) || from.includes("/", shared) ? shared : shared + 0.5;
}
