// Remembers what ended, converged sessions have read, so that the next one need not read it again.
import { hashOf } from "../../base/hash.ts";
import { type LineRange, mergeRanges, overlaps } from "../../base/range.ts";
import { isOpen, type Issue } from "../../debate/state/issue.ts";
import { issuesOf, type Mode, rigourOf, type Session } from "../../debate/state/session.ts";
import { siteOf } from "../../plan/hunks.ts";
import { currentUnits, GONE, isRead, isRemoval, type PlannedFile, type Unit } from "../../plan/plan.ts";
import { isWithin } from "../../base/is_within.ts";
import { without } from "../../plan/units.ts";
import type { Store } from "../../store/store.ts";
import type { Review } from "../review.ts";
import { type EarlierWork, isSparable } from "./take_over.ts";

/** What was read of one file, under one set of requirements and one tier. */
interface CacheEntry {
  /** Of the file and its direct dependencies. */
  content: string;
  /** The same, of their syntax trees and comments. */
  shape: string;
  hash: string;
  /** The version whose removed lines were shown with it. */
  baseHash?: string;
  /** Absent when all of the file was read. */
  ranges?: LineRange[];
  readAt: number;
  ttlSeconds: number;
  mode: Mode;
  /** The open findings in the file, and those of its session that lie outside all of its cached files. */
  findings: string[];
}

interface ProjectCache {
  /** Counted in units. */
  hits: number;
  misses: number;
  entries: Record<string, CacheEntry>;
  /** By `sessionId id`. */
  findings: Record<string, Issue>;
}

const EMPTY: ProjectCache = { hits: 0, misses: 0, entries: {}, findings: {} };

function keyOf({ requirements, project, settings }: Session, path: string): string {
  const terms = JSON.stringify([requirements, project.guidance, settings.pipeline?.startTier ?? "exhaustive"]);
  return `${hashOf(terms).slice(0, 12)} ${path}`;
}

/** For each file, one hash over it and its direct dependencies. */
async function signatures(
  review: Review,
  files: readonly PlannedFile[],
  by: "content" | "shape",
): Promise<Map<string, string>> {
  const { index, work, session } = review;
  const paths = files.map(({ path }) => path);
  const { edges } = await index.graph(paths, work);
  const related = (path: string) => [path, ...Object.hasOwn(edges, path) ? edges[path] : []];
  const shapes = by === "shape" ? await index.shapes([...new Set(paths.flatMap(related))], work) : undefined;
  const versionOf = (path: string) => shapes?.get(path) || (session.plan.files.get(path) ?? review.source(path))?.hash;
  return new Map(
    paths.map((path) => [path, hashOf(JSON.stringify(related(path).map((one) => [one, versionOf(one)])))]),
  );
}

/** The pending units that an earlier session read, and the findings that come with them. */
export async function workInCache(review: Review): Promise<EarlierWork> {
  const { session, services: { store } } = review;
  const cache = store.reviewCache.read<ProjectCache>(session.workspace) ?? EMPTY;
  const entryOf = ({ path }: PlannedFile): CacheEntry | undefined => cache.entries[keyOf(session, path)];
  const isFresh = (entry?: CacheEntry) =>
    entry && Date.now() - entry.readAt < 1000 * Math.min(entry.ttlSeconds, session.settings.cache!.ttlSeconds);
  const candidates = [...session.plan.files.values()].filter((file) => file.lines > 0 && isFresh(entryOf(file)));
  const by = review.call.optimization.semanticCache.enabled ? "shape" : "content";
  const signature = await signatures(review, candidates, by);
  const valid = candidates.filter((file) => {
    const entry = entryOf(file)!;
    // Line numbers do not survive a reformatting, so only a file that was read whole does.
    return entry[by] === signature.get(file.path) && (entry.hash === file.hash || !entry.ranges);
  });

  const work: EarlierWork = { saving: "cache", read: [], rigours: [], findings: [] };
  const findingKeys = new Set<string>();
  for (const file of valid) {
    const entry = entryOf(file)!;
    const hits = file.units.filter((unit) => isSparable(unit) && wasRead(unit, file, entry));
    if (hits.length === 0) continue;
    for (const { startLine, endLine } of hits) work.read.push({ path: file.path, startLine, endLine });
    work.rigours.push({ mode: entry.mode, debated: true });
    for (const key of entry.findings) findingKeys.add(key);
  }
  for (const key of findingKeys) work.findings.push({ issue: cache.findings[key], sessionId: key.split(" ")[0] });
  countHits(review, work.read.length);
  return work;
}

function wasRead(unit: Unit, file: PlannedFile, { ranges, baseHash }: CacheEntry): boolean {
  if (isRemoval(unit, file)) return false;
  // Reading the file as it is now is not reading what the change took out of it.
  const unseenHunks = baseHash === file.change?.baseHash ? [] : file.change?.hunks ?? [];
  if (unseenHunks.some((hunk) => hunk.oldCount > 0 && overlaps(siteOf(hunk, file.lines), unit))) return false;
  return !ranges || without([unit], ranges).length === 0;
}

function countHits(review: Review, hits: number): void {
  const { session, services: { store } } = review;
  const wanted = [...session.plan.files.values()].flatMap(({ units }) => units).filter(isSparable).length;
  review.afterwards(() =>
    store.reviewCache.update<ProjectCache>(session.workspace, (now = EMPTY) => ({
      ...now,
      hits: now.hits + hits,
      misses: now.misses + wanted - hits,
    }))
  );
}

/** Stores what a session read, once it has ended. One that did not converge only takes entries away. */
export async function updateCache(review: Review): Promise<void> {
  const { session, services: { store } } = review;
  const { cache: config } = session.settings;
  const open = issuesOf(session).filter(isOpen);
  const earlier = store.reviewCache.read<ProjectCache>(session.workspace);
  const learned = config && session.ended?.blockers.length === 0 ? await entriesOf(review, open, earlier) : {};
  if (!earlier && Object.keys(learned).length === 0) return;

  // What an entry says of a file is out of date once a finding there is raised or closed, or its reading is doubted.
  const news = issuesOf(session).filter((issue) => !issue.carriedFrom || !isOpen(issue));
  const doubted = new Set([
    ...news.map(({ citation }) => citation.path),
    ...[...session.plan.files.values()].filter(({ doubt }) => doubt).map(({ path }) => path),
  ]);
  const closed = new Set(news.filter((issue) => !isOpen(issue)).map(({ fingerprint }) => fingerprint));
  await store.reviewCache.update<ProjectCache>(session.workspace, (now = EMPTY) => {
    const standing = Object.entries(now.entries).filter(([key, { findings }]) =>
      !doubted.has(key.slice(key.indexOf(" ") + 1)) && !findings.some((id) => closed.has(now.findings[id].fingerprint))
    );
    const entries = Object.entries({ ...Object.fromEntries(standing), ...learned })
      .filter(([, entry]) => Date.now() - entry.readAt < 1000 * entry.ttlSeconds)
      .sort(([, a], [, b]) => b.readAt - a.readAt)
      .slice(0, config?.maxEntries);
    const known = { ...now.findings, ...Object.fromEntries(open.map((issue) => [`${session.id} ${issue.id}`, issue])) };
    const findings = entries.flatMap(([, entry]) => entry.findings).map((key) => [key, known[key]]);
    return { ...now, entries: Object.fromEntries(entries), findings: Object.fromEntries(findings) };
  });
}

async function entriesOf(review: Review, open: readonly Issue[], earlier = EMPTY): Promise<ProjectCache["entries"]> {
  const { session } = review;
  const read = [...session.plan.files.values()]
    .filter((file) => file.hash !== GONE && isWithin(file.path, session.target) && file.units.some(isRead))
    // What a re-verification inherits was read at another time, and perhaps beside other dependencies.
    .filter((file) => !file.units.some(({ saving }) => saving === "previous"));
  const content = await signatures(review, read, "content");
  const shape = await signatures(review, read, "shape");
  const findingsIn = Map.groupBy(open, ({ citation }) => content.has(citation.path) ? citation.path : "");
  return Object.fromEntries(read.map((file) => {
    const key = keyOf(session, file.path);
    const ranges = mergeRanges(currentUnits(file).filter(isRead));
    const isWhole = ranges.length === 1 && ranges[0].startLine === 1 && ranges[0].endLine === file.lines;
    // Taking a unit from the cache does not make it any younger.
    const recalled = file.units.some(({ state, saving }) => state === "cached" && saving === "cache");
    const entry: CacheEntry = {
      content: content.get(file.path)!,
      shape: shape.get(file.path)!,
      hash: file.hash,
      baseHash: file.change?.baseHash,
      ranges: isWhole ? undefined : ranges,
      readAt: recalled ? earlier.entries[key]?.readAt ?? 0 : Date.now(),
      ttlSeconds: session.settings.cache!.ttlSeconds,
      mode: rigourOf(session),
      findings: [...findingsIn.get(file.path) ?? [], ...findingsIn.get("") ?? []].map(({ id }) =>
        `${session.id} ${id}`
      ),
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
