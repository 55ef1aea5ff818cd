const MOST_SUGGESTIONS = 3;
const LEAST_SIMILARITY = 0.4;
const MAX_COMPARED_CHARS = 300;

/** The paths or names that share the most pairs of letters with `wanted`, which forgives a wrong folder too. */
export function similarTo(wanted: string, candidates: Iterable<string>): string[] {
  const pairs = pairsOf(wanted);
  const scored = [...new Set(candidates)].map((candidate) => {
    const others = pairsOf(candidate);
    const shared = [...others].filter((pair) => pairs.has(pair)).length;
    const isSameName = `/${candidate}`.endsWith(`/${wanted.split("/").at(-1)}`);
    return { candidate, score: 2 * shared / (pairs.size + others.size) + (isSameName ? 1 : 0) };
  });
  return scored.filter(({ score }) => score >= LEAST_SIMILARITY).sort((a, b) => b.score - a.score)
    .slice(0, MOST_SUGGESTIONS).map(({ candidate }) => candidate);
}

function pairsOf(text: string): Set<string> {
  const padded = `/${text.slice(-MAX_COMPARED_CHARS).toLowerCase()} `;
  return new Set(Array.from({ length: padded.length - 1 }, (_, start) => padded.slice(start, start + 2)));
}
