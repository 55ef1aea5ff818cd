import type { Link, Project, Resolver } from "../shared/language.ts";
import { filesEndingIn, nearestTo } from "../shared/nearest.ts";
import { folderOf, foldersUpFrom, joinPath, nameOf } from "../../base/relative_paths.ts";
import { anchoredPath, knownEndOf, loadOf, UNKNOWN } from "../shared/script_paths.ts";
import { HOME, type SourcedFile } from "./facts.ts";

export function bashResolver(project: Project): Resolver<SourcedFile[]> {
  return {
    links: (path, sourced) => sourced.flatMap((each) => linksOf(each, path, project)),
    mayDependOn(targets) {
      const stems = targets.map((target) => nameOf(target).replace(/\.\w+$/, ""));
      return (_path, text) => stems.some((stem) => text().includes(stem));
    },
  };
}

function linksOf({ path, tail, written, line }: SourcedFile, importer: string, project: Project): Link[] {
  const exact = anchoredPath(path, importer);
  const isOutside = path.startsWith("/") || path.startsWith(HOME);
  // A script is installed beside what it sources, or is run from its own folder or one above it.
  const folders = isOutside || exact ? [folderOf(importer)] : foldersUpFrom(folderOf(importer));
  const endings = [isOutside ? undefined : knownEndOf(path), tail].filter((ending) => ending !== undefined);
  const guesses = endings.flatMap((ending) => folders.map((folder) => joinPath(folder, ending)));
  const found = (exact ? [exact, ...guesses] : guesses).find((candidate) => project.exists(candidate));
  if (found) return project.has(found) ? [loadOf(found, line)] : [];
  if (isOutside) return [];
  const target = exact ? undefined : guessFromEnding(path, importer, project);
  return [target ? loadOf(target, line) : { unresolved: written, line }];
}

/** Where a folder in the middle is unknown, nearness says nothing, and only a single match will do. */
function guessFromEnding(path: string, importer: string, project: Project): string | undefined {
  const whole = knownEndOf(path);
  const ending = whole ?? knownEndOf(path.slice(path.lastIndexOf(UNKNOWN)));
  const candidates = ending ? filesEndingIn(project, joinPath(ending)) : [];
  return whole || candidates.length === 1 ? nearestTo(importer, candidates) : undefined;
}
