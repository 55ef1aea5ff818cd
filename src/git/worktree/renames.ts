// Pairs deleted files with added ones in git's three passes: same content, same name, then most alike.
import { nameOf } from "../../base/relative_paths.ts";
import { remember } from "../../base/collections.ts";
import { MAX_RENAME_BYTES, MAX_RENAME_PAIRS } from "../../base/limits.ts";
import { pacer, type Work } from "../../base/work.ts";
import { LikenessIndex, piecesOf } from "./similarity.ts";
import { isRegular } from "../objects/object_format.ts";

/** One version of a file. Its id and content cost a read, so they are asked for only when needed. */
export interface Version {
  path: string;
  mode: number;
  /** It is the index's version, taken at its word whatever is on the disk. */
  isStaged?: boolean;
  id(): Promise<string | undefined>;
  content(): Uint8Array | undefined;
}

interface Pair {
  from: Version;
  to: Version;
  score: number;
}

const MIN_SCORE = 0.5;
const MIN_SCORE_BY_NAME = 0.75;
/** Git's own bounds on the candidates that it weighs for one added file. */
const IDENTICAL_CANDIDATES = 100;
const ALIKE_CANDIDATES = 4;

/** The old path of each added file that is a renamed one. Both lists are sorted by path. */
export async function findRenames(deleted: Version[], added: Version[], work: Work): Promise<Map<string, string>> {
  const renames = new Map<string, string>();
  if (deleted.length === 0 || added.length === 0) return renames;
  const pause = pacer(work);
  const used = new Set<Version>();
  const accept = (pairs: Pair[]) => {
    for (const { from, to } of pairs) {
      if (used.has(from) || used.has(to)) continue;
      used.add(from).add(to);
      renames.set(to.path, from.path);
    }
  };
  accept(await identicalPairs(deleted, added, pause));

  const [sources, targets] = [deleted, added].map((side) => side.filter((v) => !used.has(v) && isRegular(v.mode)));
  const count = sources.length * targets.length;
  if (count === 0 || count > MAX_RENAME_PAIRS) return renames;
  const { byName, best } = await alikePairs(sources, targets, pause);
  accept(byName);
  accept(best);
  return renames;
}

async function identicalPairs(deleted: Version[], added: Version[], pause: () => Promise<void>): Promise<Pair[]> {
  const keyOf = async (version: Version) => `${isRegular(version.mode) || version.mode} ${await version.id()}`;
  const unused = new Map<string, Version[]>();
  for (const from of deleted) remember(unused, await keyOf(from), () => []).push(from);
  const pairs: Pair[] = [];
  for (const to of added) {
    await pause();
    const candidates = unused.get(await keyOf(to)) ?? [];
    const namesake = candidates.slice(0, IDENTICAL_CANDIDATES).findIndex((from) =>
      nameOf(from.path) === nameOf(to.path)
    );
    const [from] = candidates.splice(Math.max(namesake, 0), 1);
    if (from) pairs.push({ from, to, score: 1 });
  }
  return pairs;
}

async function alikePairs(
  sources: Version[],
  targets: Version[],
  pause: () => Promise<void>,
): Promise<{ byName: Pair[]; best: Pair[] }> {
  const [sourceByName, targetByName] = [sources, targets].map(byUniqueName);
  const byName: Pair[] = [];
  const best = new Map(targets.map((to): [Version, Pair[]] => [to, []]));
  for await (const pairs of scoredPairs(sources, targets, pause)) {
    for (const pair of pairs) {
      const { from, to, score } = pair;
      const namesake = targetByName.get(nameOf(to.path)) && sourceByName.get(nameOf(to.path));
      if (from === namesake && score >= MIN_SCORE_BY_NAME) byName.push(pair);
      const known = best.get(to)!;
      if (known.length === ALIKE_CANDIDATES && likeliestFirst(pair, known.at(-1)!) > 0) continue;
      best.set(to, [...known, pair].sort(likeliestFirst).slice(0, ALIKE_CANDIDATES));
    }
  }
  return { byName, best: [...best.values()].flat().sort(likeliestFirst) };
}

/** Those that are alike enough, a file at a time. An index takes much memory, so the shorter list gets it. */
async function* scoredPairs(
  sources: Version[],
  targets: Version[],
  pause: () => Promise<void>,
): AsyncGenerator<Pair[]> {
  const [indexed, others] = sources.length <= targets.length ? [sources, targets] : [targets, sources];
  const index = new LikenessIndex<Version>();
  let bytesLeft = MAX_RENAME_BYTES;
  for (const version of indexed) {
    await pause();
    const content = bytesLeft > 0 ? version.content() : undefined;
    if (content) index.add(version, piecesOf(content));
    bytesLeft -= content?.length ?? 0;
  }

  for (const other of others) {
    await pause();
    const content = other.content();
    if (!content) continue;
    const alike = [...index.scores(piecesOf(content))].filter(([, score]) => score >= MIN_SCORE);
    yield alike.map(([version, score]) =>
      indexed === sources ? { from: version, to: other, score } : { from: other, to: version, score }
    );
  }
}

/** A name that several files have maps to undefined. */
function byUniqueName(versions: Version[]): Map<string, Version | undefined> {
  const byName = new Map<string, Version | undefined>();
  for (const version of versions) {
    byName.set(nameOf(version.path), byName.has(nameOf(version.path)) ? undefined : version);
  }
  return byName;
}

function likeliestFirst(a: Pair, b: Pair): number {
  const keepsName = ({ from, to }: Pair) => Number(nameOf(from.path) === nameOf(to.path));
  const firstSource = a.to === b.to ? byPath(a.from, b.from) : 0;
  return b.score - a.score || keepsName(b) - keepsName(a) || firstSource;
}

export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : Number(a.path > b.path);
}
