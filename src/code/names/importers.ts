import { folderOf, nameOf } from "../../languages/shared/paths.ts";
import { plainMentions } from "../syntax/plain_reading.ts";
import { type Codebase, nearestFirst, stemOf } from "./codebase.ts";

export interface Importers {
  /** With the first line that links to the file. */
  importers: { path: string; line: number }[];
  /** How many more files hold its name, and were not looked at. */
  unsearched: number;
}

/**
 * The files that link to one, among those that name it or lie beside it. It resolves the imports of no others, and
 * takes the size of each file that it looks at from `room`.
 */
export async function findImporters(code: Codebase, target: string, room: { chars: number }): Promise<Importers> {
  const importers: Importers["importers"] = [];
  const candidates = candidatesFor(code, target);
  const searched = candidates.filter((path) => {
    const { length } = code.textOf(path);
    if (length > room.chars) return false;
    room.chars -= length;
    return true;
  });
  for (const [path, links] of await code.linker.linksFrom(searched, code.work)) {
    const lines = links.filter((link) => "target" in link && link.target === target).map(({ line }) => line);
    if (lines.length > 0) importers.push({ path, line: Math.min(...lines) });
  }
  return { importers, unsearched: candidates.length - searched.length };
}

function candidatesFor(code: Codebase, target: string): string[] {
  const folder = folderOf(target);
  const stem = stemOf(target);
  const isLinkedByName = code.languageOf(target)?.linksByName;
  const isImported = (text: string) =>
    namesModule(text, stem) || plainMentions(text, stem).some(({ role }) => role === "import");
  const naming = isLinkedByName
    ? [...code.holders(stem), ...folder === "." ? [] : code.holders(nameOf(folder))]
    : code.holders(stem).filter((path) => isImported(code.textOf(path)));
  const beside = isLinkedByName || stem === nameOf(folder) ? code.linker.tree.filesIn(folder) : [];
  return nearestFirst(target, new Set([...naming, ...beside]))
    .filter((path) => path !== target && code.languageOf(path) && code.words.textOf(path) !== undefined);
}

/** Whether the word ends a path, with or without an extension. */
export function namesModule(text: string, stem: string): boolean {
  for (let at = text.indexOf(stem); at >= 0; at = text.indexOf(stem, at + 1)) {
    const after = text.slice(at + stem.length, at + stem.length + 24);
    if (/^(?:(?:\/index)?(?:\.\w+){0,2}\/?["'`>?]|\.(?:sh|bash|psm?1)\b)/.test(after)) return true;
  }
  return false;
}
