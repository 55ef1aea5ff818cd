// Where the files of another change's finding are now, told without parsing any file that this change leaves alone.
import { dueUnder } from "../../ledger/change.ts";
import { type FindingEntry, marksOf } from "../../ledger/entries.ts";
import type { Judged } from "./judged.ts";

/** A file may have been renamed in the base since. It is then the changed file that holds the same code there. */
export async function underNamesOfBase(judged: Judged, finding: FindingEntry): Promise<FindingEntry> {
  const { change, atBase, finder, dueAt } = judged;
  const changedInBase = { ...atBase, changedPaths: change.files.map(({ path }) => path) };
  const names = new Map<string, string>();
  for (const mark of marksOf(finding)) {
    const { path, base, note } = mark.citation;
    const isLost = path && !base && !note && !names.has(path) && !dueAt(path) && !atBase.read(path);
    const place = isLost && await finder.find(mark, undefined, changedInBase);
    if (place) names.set(path, place.path);
  }
  if (names.size === 0) return finding;
  const renamed = structuredClone(finding);
  for (const { citation } of marksOf(renamed)) citation.path = names.get(citation.path) ?? citation.path;
  return renamed;
}

/** If not, the content has the finding exactly where the base does. */
export async function isTouched({ change, finder }: Judged, finding: FindingEntry): Promise<boolean> {
  if (marksOf(finding).some(({ citation }) => dueUnder(change, citation.path))) return true;
  const own = finding.code.citation.path;
  // Its definition may have come here, rewritten, from a file that is no more.
  if (!finder.content.read(own)) return true;
  const read = (path: string) => path === own ? undefined : finder.content.read(path);
  return await finder.find(finding.code, undefined, { ...finder.content, read }) !== undefined;
}
