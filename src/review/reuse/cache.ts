// Remembers which review last read each file beside the same dependencies. The ledger says whether that reading holds.
import { hashOf } from "../../base/hash.ts";
import { isWithin } from "../../base/is_within.ts";
import { contains, overlaps } from "../../base/range.ts";
import { fileIn, type FileReading, type ReviewEntry } from "../../ledger/entries.ts";
import { type Demand, holding } from "../../ledger/reading.ts";
import { siteOf } from "../../plan/hunks.ts";
import { GONE, isRead, isRemoval, type Place, type PlannedFile, type Unit } from "../../plan/plan.ts";
import type { Store } from "../../store/store.ts";
import type { Ledger } from "../ledger/open_ledger.ts";
import { readOptimization } from "../optimization.ts";
import type { SessionCode } from "../session_code.ts";
import { isSparable } from "./take_over.ts";

interface CacheEntry {
  reviewId: string;
  /** Of the file and its direct dependencies. */
  content: string;
  /** The same, of their syntax trees and comments. */
  shape: string;
  hash: string;
  readAt: number;
  ttlSeconds: number;
}

interface ProjectCache {
  /** Counted in units. */
  hits: number;
  misses: number;
  /** By `keyOf`. */
  entries: Record<string, CacheEntry>;
}

const EMPTY: ProjectCache = { hits: 0, misses: 0, entries: {} };

/** A path by itself could be a name that every object has. */
function keyOf(path: string): string {
  return `/${path}`;
}

/** For each file, one hash over it and its direct dependencies. */
async function signatures(
  code: SessionCode,
  files: readonly PlannedFile[],
  by: "content" | "shape",
): Promise<Map<string, string>> {
  const { index, work, session } = code;
  const paths = files.map(({ path }) => path);
  const { edges } = await index.graph(paths, work);
  const related = (path: string) => [path, ...Object.hasOwn(edges, path) ? edges[path] : []];
  const shapes = by === "shape" ? await index.shapes([...new Set(paths.flatMap(related))], work) : undefined;
  const versionOf = (path: string) => shapes?.get(path) || (session.plan.files.get(path) ?? code.source(path))?.hash;
  return new Map(
    paths.map((path) => [path, hashOf(JSON.stringify(related(path).map((one) => [one, versionOf(one)])))]),
  );
}

/** The pending units that an earlier review read, and the reviews that did, newest first. */
export async function workInCache(
  code: SessionCode,
  store: Store,
  ledger: Ledger,
  demandOn: (path: string) => Demand,
): Promise<{ read: Place[]; readers: ReviewEntry[]; misses: number }> {
  const { session } = code;
  const cache = store.reviewCache.read<ProjectCache>(session.workspace) ?? EMPTY;
  const entryOf = ({ path }: PlannedFile): CacheEntry | undefined => cache.entries[keyOf(path)];
  const isFresh = (entry?: CacheEntry) =>
    entry && Date.now() - entry.readAt < 1000 * Math.min(entry.ttlSeconds, session.settings.cache!.ttlSeconds);
  const candidates = [...session.plan.files.values()].filter((file) => file.lines > 0 && isFresh(entryOf(file)));
  const by = readOptimization(store).semanticCache.enabled ? "shape" : "content";
  const signature = await signatures(code, candidates, by);
  const valid = candidates.filter((file) => entryOf(file)![by] === signature.get(file.path));
  const readings = await ledger.readingsOfVersions(
    valid.map((file) => ({ path: file.path, hash: entryOf(file)!.hash })),
  );
  const read: Place[] = [];
  const used = new Set<ReviewEntry>();
  for (const file of valid) {
    const entry = entryOf(file)!;
    const reader = holding(readings, file.path, demandOn(file.path)).find(({ id }) => id === entry.reviewId);
    const then = reader && fileIn(reader, file.path);
    const hits = then ? file.units.filter((unit) => isSparable(unit) && wasRead(unit, file, then)) : [];
    for (const { startLine, endLine } of hits) read.push({ path: file.path, startLine, endLine });
    if (hits.length > 0) used.add(reader!);
  }
  const misses = [...session.plan.files.values()].flatMap(({ units }) => units).filter(isSparable).length - read.length;
  return { read, misses, readers: readings.filter((reading) => used.has(reading)) };
}

function wasRead(unit: Unit, file: PlannedFile, { hash, lines, read, change }: FileReading): boolean {
  if (isRemoval(unit, file)) return false;
  // Reading the file as it is now is not reading what the change took out of it.
  const unseenHunks = change?.baseHash === file.change?.baseHash ? [] : file.change?.hunks ?? [];
  if (unseenHunks.some((hunk) => hunk.oldCount > 0 && overlaps(siteOf(hunk, file.lines), unit))) return false;
  // Line numbers do not survive a reformatting, so only a file that was read whole does.
  const wanted = hash === file.hash ? unit : { startLine: 1, endLine: lines };
  return read.some(([startLine, endLine]) => contains({ startLine, endLine }, wanted));
}

export async function countHits(store: Store, workspace: string, hits: number, misses: number): Promise<void> {
  await store.reviewCache.update<ProjectCache>(workspace, (now = EMPTY) => {
    return { ...now, hits: now.hits + hits, misses: now.misses + misses };
  });
}

/** Stores what a session read, once it has ended converged. */
export async function updateCache(code: SessionCode, store: Store): Promise<void> {
  const { session } = code;
  const { cache: config } = session.settings;
  if (!config || session.ended?.blockers.length !== 0) return;
  const learned = await entriesOf(code, store.reviewCache.read<ProjectCache>(session.workspace));
  await store.reviewCache.update<ProjectCache>(session.workspace, ({ hits, misses, entries: known } = EMPTY) => {
    const entries = Object.entries({ ...known, ...learned })
      .filter(([, entry]) => Date.now() - entry.readAt < 1000 * entry.ttlSeconds)
      .sort(([, a], [, b]) => b.readAt - a.readAt)
      .slice(0, config.maxEntries);
    return { hits, misses, entries: Object.fromEntries(entries) };
  });
}

async function entriesOf(code: SessionCode, earlier = EMPTY): Promise<ProjectCache["entries"]> {
  const { session } = code;
  const read = [...session.plan.files.values()]
    .filter((file) => file.hash !== GONE && isWithin(file.path, session.target) && file.units.some(isRead))
    // What a re-verification inherits was read at another time, and perhaps beside other dependencies.
    .filter((file) => !file.units.some(({ saving }) => saving === "previous"));
  const content = await signatures(code, read, "content");
  const shape = await signatures(code, read, "shape");
  return Object.fromEntries(read.map((file) => {
    const key = keyOf(file.path);
    // Taking a unit from the cache does not make it any younger.
    const recalled = file.units.some(({ state, saving }) => state === "cached" && saving === "cache");
    const entry: CacheEntry = {
      reviewId: session.id,
      content: content.get(file.path)!,
      shape: shape.get(file.path)!,
      hash: file.hash,
      readAt: recalled ? earlier.entries[key]?.readAt ?? 0 : Date.now(),
      ttlSeconds: session.settings.cache!.ttlSeconds,
    };
    return [key, entry];
  }));
}

export function cacheStats(store: Store, workspace?: string): { hits: number; misses: number; entries: number } {
  const stats = { hits: 0, misses: 0, entries: 0 };
  for (const key of workspace ? [workspace] : store.reviewCache.keys()) {
    const { hits, misses, entries } = store.reviewCache.read<ProjectCache>(key) ?? EMPTY;
    stats.hits += hits;
    stats.misses += misses;
    stats.entries += Object.keys(entries).length;
  }
  return stats;
}
