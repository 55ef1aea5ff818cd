import { isTestPath } from "../base/file_kinds.ts";
import type { PlannedFile } from "./plan.ts";

export function riskiestFirst(files: Iterable<PlannedFile>): PlannedFile[] {
  return [...files].sort((a, b) => Number(isContext(a)) - Number(isContext(b)) || byRisk(a, b));
}

/** A change is read in its own order, with its tests last and its context after it. Other code goes by risk. */
export function inServingOrder(files: Iterable<PlannedFile>): PlannedFile[] {
  const ranked = Array.from(
    files,
    (file) => ({ file, group: groupOf(file), order: file.order ?? Number.MAX_SAFE_INTEGER }),
  );
  return ranked.sort((a, b) => a.group - b.group || a.order - b.order || byRisk(a.file, b.file)).map(({ file }) =>
    file
  );
}

/** Each reader meets the files in another order, so that they do not all tire on the same ones. */
export function inOrderOfReader(files: Iterable<PlannedFile>, reader = 1): PlannedFile[] {
  const ordered = inServingOrder(files);
  if (reader === 1) return ordered;
  if (reader === 2) return ordered.reverse();
  const middle = Math.floor(ordered.length / 2);
  return [...ordered.slice(middle), ...ordered.slice(0, middle)];
}

function groupOf(file: PlannedFile): number {
  const isTest = isTestPath(file.path);
  if (file.change) return isTest ? 2 : Number(file.change.status === "deleted");
  if (!isContext(file)) return 3;
  return isTest ? 5 : 4;
}

export function isContext({ units }: PlannedFile): boolean {
  return units.every(({ reason }) => reason === "affected");
}

function byRisk(a: PlannedFile, b: PlannedFile): number {
  return b.risk - a.risk || (a.path < b.path ? -1 : 1);
}

/** Numbers the files from the riskiest on, and each after those of them that it imports. */
export function readingOrder(
  files: readonly PlannedFile[],
  importsOf: (path: string) => readonly string[],
): Map<string, number> {
  const unvisited = new Set(files.map(({ path }) => path));
  const order = new Map<string, number>();
  for (const { path: start } of riskiestFirst(files)) {
    const trail = unvisited.delete(start) ? [start] : [];
    while (trail.length > 0) {
      const next = importsOf(trail.at(-1)!).find((path) => unvisited.delete(path));
      if (next === undefined) order.set(trail.pop()!, order.size);
      else trail.push(next);
    }
  }
  return order;
}
