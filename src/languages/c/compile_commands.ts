import { attempt } from "../../base/attempt.ts";
import { remember } from "../../base/collections.ts";
import type { Project } from "../shared/language.ts";
import { folderOf, joinPath } from "../../base/relative_paths.ts";

const NAME = "compile_commands.json";
/** The database is usually ignored by git, so it is sought where build tools leave it. */
const USUAL_FOLDERS = [".", "build", "out", "builddir", "_build", "cmake-build-debug", "cmake-build-release"];
const INCLUDE_FLAG = /^(?:-I|\/I|-iquote|-isystem|-idirafter|--include-directory=?)(.*)$/;

interface Entry {
  directory: string;
  file: string;
  command?: unknown;
  arguments?: unknown;
}

/** The include folders that a compilation database gives each source file, in search order. */
export function includeFoldersOf(project: Project): Map<string, string[]> {
  const folders = new Map<string, string[]>();
  for (const path of new Set([...USUAL_FOLDERS.map((folder) => joinPath(folder, NAME)), ...project.named(NAME)])) {
    const entries = project.exists(path) ? entriesOf(project.read(path)) : [];
    const place = (entry: Entry, written: string) => placeOf(written, placeOf(entry.directory, folderOf(path)));
    const root = rootOf(entries.map((entry) => place(entry, entry.file)), project);
    const relative = (full: string) => {
      if (!full.startsWith("/")) return full;
      return `${full}/`.startsWith(root) ? joinPath(full.slice(root.length)) : undefined;
    };
    for (const entry of entries) {
      const file = relative(place(entry, entry.file));
      const named = flagsOf(entry).flatMap((folder) => relative(place(entry, folder)) ?? []);
      if (file) remember(folders, file, () => named);
    }
  }
  return folders;
}

/** Without a valid database, includes are still matched by their endings. */
function entriesOf(text = ""): Entry[] {
  const isEntry = (entry?: Entry) => typeof entry?.directory === "string" && typeof entry.file === "string";
  return attempt(() => JSON.parse(text).filter(isEntry)) ?? [];
}

/** Absolute paths start with "/", on Windows too. */
function placeOf(written: string, base: string): string {
  const path = written.replaceAll("\\", "/").replace(/^[A-Za-z]:/, "");
  if (path.startsWith("/")) return `/${joinPath(path)}`;
  return (base.startsWith("/") ? "/" : "") + joinPath(base, path);
}

/** Where the workspace was when the database was written, with a final "/": what most files have before their paths. */
function rootOf(files: string[], project: Project): string {
  const votes = new Map<string, number>();
  for (const file of files) {
    const slash = [...file.matchAll(/\//g)].find(({ index }) => project.has(file.slice(index + 1)));
    const root = slash && file.slice(0, slash.index + 1);
    if (root) votes.set(root, (votes.get(root) ?? 0) + 1);
  }
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "/";
}

function flagsOf(entry: Entry): string[] {
  const words = Array.isArray(entry.arguments)
    ? entry.arguments.map(String)
    : (String(entry.command).match(/(?:"[^"]*"|[^\s"])+/g) ?? []).map((word) => word.replaceAll('"', ""));
  return words.flatMap((word, i) => {
    const folder = INCLUDE_FLAG.exec(word)?.[1];
    return folder === undefined ? [] : folder || words[i + 1] || [];
  });
}
