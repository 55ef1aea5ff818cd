import { memoize } from "../../base/collections.ts";
import { type JsonObject, objectOf } from "../../base/json.ts";
import type { Project } from "../shared/language.ts";
import { folderOf, foldersUpFrom, joinPath } from "../../base/relative_paths.ts";
import { isWithin } from "../../base/is_within.ts";
import { readJson, stringsOf } from "../shared/manifests.ts";

const CONFIG_NAMES = ["deno.json", "deno.jsonc"];
const MAP_NAMES = ["import_map.json", "importmap.json"];

interface Scope {
  /** The importers that it applies to are in here. */
  within: string;
  /** What its targets are relative to. */
  folder: string;
  imports: JsonObject;
}

/** Deno's import maps. Gives a path in the project, "external", or undefined if no map has the specifier. */
export function importMapper(
  project: Project,
): (specifier: string, importer: string) => { path: string } | "external" | undefined {
  const scopesAt = memoize((folder: string) => scopesOf(project, folder));
  const scopesAbove = memoize((folder: string) => foldersUpFrom(folder).flatMap(scopesAt));
  return (specifier, importer) => {
    for (const { within, folder, imports } of scopesAbove(folderOf(importer))) {
      const target = isWithin(importer, within) ? lookUp(imports, specifier) : undefined;
      if (target !== undefined) return target.startsWith(".") ? { path: joinPath(folder, target) } : "external";
    }
  };
}

/** The narrowest first. */
function scopesOf(project: Project, home: string): Scope[] {
  const config = [...CONFIG_NAMES, ...MAP_NAMES].map((name) => joinPath(home, name)).find(project.has);
  if (!config) return [];
  const inline = readJson(project, config);
  const separate = stringsOf(inline.importMap).map((path) => joinPath(home, path)).find(project.has);
  const map = separate ? readJson(project, separate) : inline;
  const folder = folderOf(separate ?? config);
  const scoped = Object.entries(objectOf(map.scopes))
    .map(([prefix, imports]) => ({ within: joinPath(folder, prefix), folder, imports: objectOf(imports) }));
  return [...scoped.sort((a, b) => b.within.length - a.within.length), {
    within: home,
    folder,
    imports: objectOf(map.imports),
  }];
}

/** The exact key, else the longest that ends in "/". Deno lets a key for a registry's package cover its subpaths. */
function lookUp(imports: JsonObject, specifier: string): string | undefined {
  const targetOf = (key: string) => stringsOf(imports[key]).at(0);
  if (targetOf(specifier) !== undefined) return targetOf(specifier);
  for (let slash = specifier.lastIndexOf("/"); slash > 0; slash = specifier.lastIndexOf("/", slash - 1)) {
    const prefix = targetOf(specifier.slice(0, slash + 1));
    if (prefix !== undefined) return prefix + specifier.slice(slash + 1);
    const whole = targetOf(specifier.slice(0, slash));
    if (whole && /^(?:npm|jsr):/.test(whole)) return whole;
  }
}
