import { remember } from "../../base/collections.ts";
import { objectOf } from "../../base/json.ts";
import { readJson, stringsOf } from "../shared/manifests.ts";
import type { Project } from "../shared/language.ts";
import { folderOf, joinPath } from "../../base/relative_paths.ts";

const MAX_CLASS_NAME_CHARS = 500;

/** A file in which an autoloader would look for a class. */
interface Autoloaded {
  path: string;
  /** The prefix is the project's own, and not a catch-all, so the class must be there. */
  isExpected: boolean;
}

/** Returns a function that applies the PSR-4 and PSR-0 maps of every composer.json, longest prefix first. */
export function autoloader(project: Project): (className: string) => Autoloaded[] {
  const rules = new Map<string, { folder: string; standard: string }[]>();
  for (const manifest of project.named("composer.json")) {
    const json = readJson(project, manifest);
    for (const section of [json.autoload, json["autoload-dev"]]) {
      for (const standard of ["psr-4", "psr-0"]) {
        for (const [prefix, folders] of Object.entries(objectOf(objectOf(section)[standard]))) {
          const found = stringsOf(folders).map((folder) => ({
            folder: joinPath(folderOf(manifest), folder),
            standard,
          }));
          remember(rules, prefix.replace(/[\\_]$/, ""), () => []).push(...found);
        }
      }
    }
  }
  return (className) => {
    if (rules.size === 0 || className.length > MAX_CLASS_NAME_CHARS) return [];
    const ends = [...Array.from(className.matchAll(/[\\_]/g), ({ index }) => index).reverse(), 0];
    return ends.flatMap((end) =>
      (rules.get(className.slice(0, end)) ?? []).map(({ folder, standard }) => {
        const below = standard === "psr-4" ? className.slice(end) : className.replace(/_(?!.*\\)/g, "/");
        return { path: joinPath(folder, `${below.replaceAll("\\", "/")}.php`), isExpected: end > 0 };
      })
    );
  };
}
