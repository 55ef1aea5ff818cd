// Splits a plan that is too large for one reader into parts of related files.
import { isTestPath } from "../base/file_kinds.ts";
import { BYTES_PER_TOKEN } from "../base/tokens.ts";
import { bytesOf, isPending, type PlannedFile } from "./plan.ts";
import { isContext } from "./order.ts";

/** The paths of each part. Parts are numbered from 1. */
export type Parts = readonly (readonly string[])[];

/** A file, with the tests and the context that are read beside it. */
interface Group {
  path: string;
  members: string[];
  bytes: number;
}

/** What one reader holds well, beside its brief, its searches and its own reasoning. */
const ONE_READER_BYTES = 50_000 * BYTES_PER_TOKEN;
const PART_BYTES = 40_000 * BYTES_PER_TOKEN;
/** Past this, parts grow instead: their list must fit one reply. */
const MAX_PARTS = 40;
/** A part may end this early to end at a higher folder. */
const LEAST_FILL = 0.6;

export function needsParts(files: Iterable<PlannedFile>): boolean {
  return bytesOf(files, isPending) > ONE_READER_BYTES;
}

/** `edges` gives the files that each file imports. Undefined where all would be one part. */
export function splitIntoParts(files: readonly PlannedFile[], edges: Record<string, string[]>): Parts | undefined {
  const pending = files.filter(({ units }) => units.some(isPending));
  const total = bytesOf(pending, isPending);
  const maxBytes = Math.max(PART_BYTES, total / (MAX_PARTS * LEAST_FILL));
  const groups = groupsOf(pending, edges, maxBytes);
  const parts: string[][] = [];
  for (let start = 0; start < groups.length;) {
    const end = endOfPart(groups, start, maxBytes);
    parts.push(groups.slice(start, end).flatMap(({ members }) => members));
    start = end;
  }
  return parts.length > 1 ? parts : undefined;
}

/** With no `part`, all of them. A file that joined the plan after the split belongs to the last part. */
export function filesOfPart(files: readonly PlannedFile[], parts: Parts = [], part?: number): readonly PlannedFile[] {
  if (part === undefined) return files;
  if (part < parts.length) {
    const own = new Set(parts[part - 1]);
    return files.filter(({ path }) => own.has(path));
  }
  const others = new Set(parts.slice(0, -1).flat());
  return files.filter(({ path }) => !others.has(path));
}

/** Sorted by path, so that the files of a folder are neighbours. */
function groupsOf(files: readonly PlannedFile[], edges: Record<string, string[]>, maxBytes: number): Group[] {
  const follows = (file: PlannedFile) => isTestPath(file.path) || isContext(file);
  const groupOf = (file: PlannedFile) => ({ path: file.path, members: [file.path], bytes: bytesOf([file], isPending) });
  const leaders = new Map(files.filter((file) => !follows(file)).map((file) => [file.path, groupOf(file)]));
  const importsOf = (path: string) => Object.hasOwn(edges, path) ? edges[path] : [];
  const importers = new Map<string, string>();
  for (const path of leaders.keys()) for (const target of importsOf(path)) importers.set(target, path);

  const groups = [...leaders.values()];
  for (const file of files.filter(follows)) {
    const own = groupOf(file);
    const linked = [...importsOf(file.path), importers.get(file.path) ?? ""].flatMap((path) => leaders.get(path) ?? []);
    const [nearest] = linked.filter(({ bytes }) => bytes + own.bytes <= maxBytes)
      .sort((a, b) => sharedFolders(b.path, file.path) - sharedFolders(a.path, file.path));
    if (nearest) {
      nearest.members.push(file.path);
      nearest.bytes += own.bytes;
    } else groups.push(own);
  }
  return groups.sort((a, b) => a.path < b.path ? -1 : 1);
}

/** Among the ends that fill the part well enough, the one between the most distant folders. */
function endOfPart(groups: readonly Group[], start: number, maxBytes: number): number {
  let best = { end: start + 1, shared: Infinity };
  let bytes = 0;
  for (let end = start + 1; end <= groups.length; end++) {
    bytes += groups[end - 1].bytes;
    if (bytes > maxBytes) break;
    if (end === groups.length) return end;
    const shared = bytes < maxBytes * LEAST_FILL ? Infinity : sharedFolders(groups[end - 1].path, groups[end].path);
    if (shared <= best.shared) best = { end, shared };
  }
  return best.end;
}

function sharedFolders(one: string, other: string): number {
  const [ones, others] = [one, other].map((path) => path.split("/").slice(0, -1));
  let shared = 0;
  while (shared < ones.length && ones[shared] === others[shared]) shared++;
  return shared;
}
