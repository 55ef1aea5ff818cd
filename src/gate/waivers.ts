// Which of a change's files a person has let through unreviewed.
import { hashOf } from "../base/hash.ts";
import { inForce } from "../ledger/decisions.ts";
import type { Decision, WaiverDecision } from "../ledger/entries.ts";
import type { Project } from "../review/open_project.ts";
import { contentIdsOf } from "../review/scope/repository.ts";
import type { DueFiles } from "./due_files.ts";

/** By path, a digest of what the change does to each file, those that no review reads included. */
export async function waivedFiles(
  project: Project,
  { due, unreadable, exempt }: DueFiles,
): Promise<WaiverDecision["files"]> {
  const others = [...unreadable, ...exempt].map(({ path }) => path);
  const ids = others.length > 0 ? await contentIdsOf(project, others) : undefined;
  const files: [string, unknown][] = others.map((path) => [path, ids!.get(path) ?? null]);
  for (const { path, hash, from, baseHash, note } of due) files.push([path, { hash, from, baseHash, note }]);
  files.sort(([a], [b]) => a < b ? -1 : 1);
  return Object.fromEntries(files.map(([path, state]) => [path, hashOf(JSON.stringify(state))]));
}

/** Those in force of which the change has every file as it was waived. It may have more, as in a merge queue. */
export async function waiversOn(
  project: Project,
  files: DueFiles,
  decisions: readonly Decision[],
): Promise<WaiverDecision[]> {
  const now = new Date().toISOString();
  const all = decisions.filter((decision) => "waiver" in decision);
  const held = [...Map.groupBy(all, ({ waiver }) => waiver).values()].flatMap((ofOne) => inForce(ofOne, now) ?? []);
  if (held.length === 0) return [];
  const changed = await waivedFiles(project, files);
  return held.filter((waiver) => Object.entries(waiver.files).every(([path, digest]) => changed[path] === digest));
}
