import { remember } from "../../base/collections.ts";
import { literalPattern } from "../../base/literal_pattern.ts";
import type { Link, Project, Resolver } from "../shared/language.ts";
import { filesEndingIn, nearestTo, type SearchPathMatch } from "../shared/nearest.ts";
import { folderOf, joinPath, nameOf } from "../../base/relative_paths.ts";
import { isWithin } from "../../base/is_within.ts";
import { loadOf } from "../shared/script_paths.ts";
import { includeFoldersOf } from "./compile_commands.ts";
import type { Directives, IncludeDirective } from "./facts.ts";
import { isExternalHeader, isSystemHeader } from "./system_headers.ts";

const INCLUDE_FOLDERS = ["include", "inc", "includes"];
const COMPUTED_INCLUDE = /#[ \t]*include[ \t]+\w/;

export function includeResolver(project: Project<Directives>): Resolver<Directives> {
  const search = new HeaderSearch(project);
  return {
    async links(path, { includes }) {
      const macros = includes.some(isComputed) ? await search.macrosSeenBy(path) : undefined;
      return includes.flatMap((include) => {
        if (!isComputed(include)) return search.linksOf(include, path);
        const headers = macros?.get(include.header);
        if (!headers) return [{ unresolved: include.header, line: include.line }];
        return headers.flatMap((header) => search.linksOf({ ...include, header }, path));
      });
    },
    mayDependOn(targets) {
      const names = literalPattern([...new Set(targets.map(nameOf))], false);
      return (_path, text) => names.test(text()) || COMPUTED_INCLUDE.test(text());
    },
  };
}

function isComputed({ header }: IncludeDirective): boolean {
  return !/^["<]/.test(header);
}

class HeaderSearch {
  readonly #foldersByFile: Map<string, string[]>;
  /** A header has no entry in the database, and may be compiled with any file's folders. */
  readonly #allFolders: string[];

  constructor(private readonly project: Project<Directives>) {
    this.#foldersByFile = includeFoldersOf(project);
    this.#allFolders = [...new Set([...this.#foldersByFile.values()].flat())];
  }

  linksOf({ header, line, isNext }: IncludeDirective, importer: string): Link[] {
    const name = header.slice(1, -1).replaceAll("\\", "/");
    if (name.startsWith("/")) return [];
    const isQuoted = header.startsWith('"');
    const own = isQuoted && !isNext ? [folderOf(importer)] : [];
    const exact = [...own, ...this.#foldersByFile.get(importer) ?? []].map((folder) => joinPath(folder, name))
      .find((path) => !(isNext && path === importer) && this.project.exists(path));
    if (exact) return this.project.has(exact) ? [loadOf(exact, line)] : [];

    const candidates = this.#candidatesFor(name, isQuoted, importer).filter(({ path }) => path !== importer);
    const target = nearestTo(importer, candidates, INCLUDE_FOLDERS);
    if (target) return [loadOf(target, line)];
    return candidates.length > 0 || (isQuoted && !isExternalHeader(name)) ? [{ unresolved: name, line }] : [];
  }

  /** The headers that each macro may stand for, in a file and all that it includes. */
  async macrosSeenBy(path: string): Promise<Map<string, string[]>> {
    const macros = new Map<string, string[]>();
    const reached = new Set([path]);
    for (const file of reached) {
      const facts = (await this.project.facts([file])).get(file);
      for (const [name, header] of facts?.macros ?? []) remember(macros, name, () => []).push(header);
      for (const include of facts?.includes ?? []) {
        const headers = isComputed(include) ? macros.get(include.header) ?? [] : [include.header];
        const links = headers.flatMap((header) => this.linksOf({ ...include, header }, file));
        for (const link of links) if ("target" in link) reached.add(link.target);
      }
    }
    return macros;
  }

  #candidatesFor(name: string, isQuoted: boolean, importer: string): SearchPathMatch[] {
    const all = filesEndingIn(this.project, joinPath(name).replace(/^(?:\.\.\/)+/, ""));
    const configured = all.filter(({ base }) => this.#allFolders.includes(base));
    if (configured.length > 0 && !this.#foldersByFile.has(importer)) return configured;
    // The database has spoken for this file, so what it did not find in angle brackets is the system's.
    if (!isQuoted && this.#foldersByFile.has(importer)) return [];
    if (isSystemHeader(name)) return all.filter((candidate) => mayReplaceSystem(candidate, isQuoted, importer));
    // `include/lib/zlib.h` is there to be included as <lib/zlib.h>, and is not what <zlib.h> means.
    return isQuoted || name.includes("/")
      ? all
      : all.filter(({ base }) => !/(?:^|\/)include\/[^/]+$/.test(base) || isWithin(importer, base));
  }
}

/** Only a file on the project's main include path stands in for a system header; the rest are ports or namesakes. */
function mayReplaceSystem({ base }: SearchPathMatch, isQuoted: boolean, importer: string): boolean {
  if (INCLUDE_FOLDERS.includes(nameOf(base))) return isWithin(importer, folderOf(base));
  return isQuoted && (isWithin(importer, base) || (nameOf(base) === "src" && isWithin(importer, folderOf(base))));
}
