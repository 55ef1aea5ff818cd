import { folderOf, nameOf } from "../../languages/shared/paths.ts";
import { type Codebase, nearestFirst, stemOf } from "./codebase.ts";

export interface Importers {
  /** With the first line that links to the file. */
  importers: { path: string; line: number }[];
  /** How many more files hold its name, and were not looked at. */
  unsearched: number;
}

/** The files that link to one, among those that name it or lie beside it. It resolves the imports of no others. */
export async function findImporters(code: Codebase, target: string, maxFiles: number): Promise<Importers> {
  const folder = folderOf(target);
  const isLinkedByName = code.languageOf(target)?.linksByName;
  const names = isLinkedByName && folder !== "." ? [stemOf(target), nameOf(folder)] : [stemOf(target)];
  const beside = isLinkedByName || stemOf(target) === nameOf(folder) ? code.linker.tree.filesIn(folder) : [];
  const candidates = new Set([...names.flatMap((name) => code.holders(name)), ...beside]);
  const ranked = nearestFirst(target, candidates).filter((path) => path !== target && code.languageOf(path));
  const importers: Importers["importers"] = [];
  for (const [path, links] of await code.linker.linksFrom(ranked.slice(0, maxFiles), code.work)) {
    const lines = links.filter((link) => "target" in link && link.target === target).map(({ line }) => line);
    if (lines.length > 0) importers.push({ path, line: Math.min(...lines) });
  }
  return { importers, unsearched: Math.max(0, ranked.length - maxFiles) };
}
