import { groupBy } from "../base/collections.ts";
import type { Language, Link, Project, Resolver } from "./language.ts";
import { nearestTo } from "./nearest.ts";
import { folderOf, foldersUpFrom, joinPath, nameOf } from "./paths.ts";
import { ALL_NAMES, anchored, globbed, OWN_FILE, UNKNOWN } from "./scripts.ts";
import { type Loaded, loadedBy } from "./shell/powershell_loads.ts";

export const powershell: Language<Loaded[]> = {
  id: "powershell",
  extensions: [".ps1", ".psm1", ".psd1"],
  interpreters: ["pwsh", "powershell"],
  outline: `
    (function_statement (function_name) @name) @definition.function
    (class_statement . (simple_name) @name) @definition.class
    (class_method_definition (simple_name) @name) @definition.method
    (enum_statement . (simple_name) @name) @definition.enum`,
  extract: (_matches, syntax) => loadedBy(syntax),
  resolver: powershellResolver,
  ignoresCase: true,
};

/** Paths and module names are compared without regard to case, as on Windows. */
function powershellResolver(project: Project): Resolver<Loaded[]> {
  const byPath = new Map(project.sources.map((path) => [path.toLowerCase(), path]));
  const byName = groupBy(project.sources, (path) => nameOf(path).toLowerCase());

  function targetsAt(place: string): string[] {
    const lower = place.toLowerCase();
    if (place.includes("*")) {
      const lowered = { ...project, sources: [...byPath.keys()] };
      return globbed(lowered, lower, lower.endsWith(".psm1") ? ".psm1" : ".ps1").map((path) => byPath.get(path)!);
    }
    const files = [lower, ...moduleFiles(joinPath(lower, nameOf(lower))), ...moduleFiles(lower)];
    return files.flatMap((file) => byPath.get(file) ?? []).slice(0, 1);
  }

  function linksOf({ path, written, line, isModule }: Loaded, importer: string): Link[] {
    const linkTo = (target: string) => ({ target, line, bindings: ALL_NAMES });
    if (/^(?:[A-Za-z]:|\/|~)|\.(?:dll|cdxml|exe)$/i.test(path)) return [];
    const exact = anchored(path, importer);
    const ending = path.startsWith(`${UNKNOWN}/`) ? path.slice(2) : path;
    const isKnown = !ending.includes(UNKNOWN) && !ending.includes(OWN_FILE);
    const isModuleName = isModule && !/\/|\.ps[dm]?1$/i.test(path);
    const folders = isKnown && !isModuleName ? foldersUpFrom(folderOf(importer)) : [];
    const places = exact ? [exact] : folders.map((folder) => joinPath(folder, ending));
    const targets = places.map(targetsAt).find((found) => found.length > 0);
    if (targets) return targets.map(linkTo);
    if (places.some((place) => project.exists(place))) return [];

    const names = exact || !isKnown
      ? []
      : isModuleName
      ? moduleFiles(path.toLowerCase())
      : [nameOf(ending).toLowerCase()];
    const candidates =
      (names.map((name) => byName.get(name)?.filter((file) => file !== importer)).find((files) => files?.length) ?? [])
        .filter((file) => isModuleName || `/${file}`.toLowerCase().endsWith(`/${joinPath(ending).toLowerCase()}`));
    const target = nearestTo(importer, candidates.map((file) => ({ path: file, base: folderOf(file) })));
    if (target) return [linkTo(target)];
    return isModuleName && candidates.length === 0 ? [] : [{ unresolved: written, line }];
  }

  return { links: (path, loaded) => loaded.flatMap((each) => linksOf(each, path)) };
}

function moduleFiles(stem: string): string[] {
  return [`${stem}.psd1`, `${stem}.psm1`];
}
