import { memoize } from "../../base/collections.ts";
import type { Link, Project, Resolver } from "../shared/language.ts";
import { filesEndingIn, nearestTo } from "../shared/nearest.ts";
import { folderOf, foldersUpFrom, joinPath, nameOf } from "../../base/relative_paths.ts";
import { isWithin } from "../../base/is_within.ts";
import { anchoredPath, filesMatching, type Load, loadOf, OWN_FILE, UNKNOWN } from "../shared/script_paths.ts";
import { Autoloader, conventionalName } from "./autoload.ts";
import type { RubyFacts } from "./facts.ts";

/** What Bundler, RSpec and Rake put on the load path. */
const USUAL_LOAD_PATHS = ["lib", "spec", "test"];
/** The parts of Ruby's library whose names a project may well give to a file of its own. */
const STANDARD_LIBRARY = new Set(
  `base64 benchmark cgi csv date delegate digest English erb etc fileutils find forwardable io ipaddr json logger
  monitor net observer open3 openssl optparse ostruct pathname pp psych random securerandom set shellwords singleton
  socket stringio strscan tempfile thread time timeout tmpdir uri yaml zlib`.split(/\s+/),
);

export function rubyResolver(project: Project<RubyFacts>): Resolver<RubyFacts> {
  const loadPath = new LoadPath(project);
  const autoloader = new Autoloader(project);
  return {
    async links(path, facts) {
      const added = facts.loadPaths.flatMap((folder) => anchoredPath(folder, path) ?? foldersFor(folder, path));
      const loaded = facts.loads.flatMap((load) => loadPath.linksOf(load, path, added));
      const targets = new Set(loaded.map((link) => "target" in link && link.target));
      const used = await autoloader.linksOf(facts);
      return [...loaded, ...used.filter((link) => "target" in link && !targets.has(link.target))];
    },
    mayDependOn(targets) {
      const names = targets.map(conventionalName);
      return (_path, text) => {
        const letters = text().replaceAll("_", "").toLowerCase();
        return names.some((name) => letters.includes(name)) || /\bDir(?:\[|\.glob)/.test(text());
      };
    },
  };
}

/** A path from the working directory, which is most often the script's folder or one above it. */
function foldersFor(path: string, importer: string): string[] {
  return path.includes(UNKNOWN) ? [] : foldersUpFrom(folderOf(importer)).map((folder) => joinPath(folder, path));
}

class LoadPath {
  constructor(private readonly project: Project) {}

  linksOf({ path, written, line }: Load, importer: string, added: string[]): Link[] {
    const linkTo = (target: string) => loadOf(target, line);
    const unresolved = [{ unresolved: written, line }];
    if (path.includes(UNKNOWN)) return path.startsWith(OWN_FILE) ? unresolved : [];
    const exact = anchoredPath(path, importer);
    const isLocal = exact !== undefined || /^\.\.?\//.test(path);
    let places: string[];
    if (exact) places = [exact];
    else if (isLocal) places = foldersFor(path, importer);
    else places = this.#placesOf(path, importer, added);
    if (path.includes("*")) {
      return places.flatMap((place) => filesMatching(this.project.sources, place, ".rb")).map(linkTo);
    }

    const files = places.flatMap((place) => /\.\w+$/.test(nameOf(place)) ? [`${place}.rb`, place] : [`${place}.rb`]);
    const target = files.find((file) => this.project.has(file));
    if (target) return [linkTo(target)];
    if (files.some((file) => this.project.exists(file)) || /\.(?:so|bundle)$/.test(path)) return [];
    if (isLocal) return unresolved;

    const inGems = filesEndingIn(this.project, path.replace(/(?:\.rb)?$/, ".rb")).filter(({ base }) =>
      this.#isGemPath(base)
    );
    const nearest = nearestTo(importer, inGems);
    if (nearest) return [linkTo(nearest)];
    return inGems.length > 0 || this.#isOwnNamespace(path, places) ? unresolved : [];
  }

  #placesOf(feature: string, importer: string, added: string[]): string[] {
    const top = feature.split("/")[0];
    const bases = foldersUpFrom(folderOf(importer)).flatMap((folder) => {
      const namespace = joinPath(folder, top);
      // `shop/cart.rb` asking for "shop/price" shows that the folder above `shop` is on the path.
      const isImplied = feature.includes("/") && (isWithin(importer, namespace) || importer === `${namespace}.rb`);
      const isTop = folder === "." && !this.project.hasFolder("lib");
      const isOnPath = (isImplied && !folder.includes("lib/")) || (isTop && !STANDARD_LIBRARY.has(top));
      return [...this.#loadPathsOf(folder), ...isOnPath ? [folder] : []];
    });
    return [...added, ...bases].map((base) => joinPath(base, feature));
  }

  readonly #loadPathsOf = memoize((folder: string): string[] => {
    const declared = this.#gemspecsIn(folder).flatMap((path) =>
      /\.require_paths?\s*(?:=|<<)(.*)/.exec(this.project.read(path) ?? "")?.[1].match(/[\w./-]+/g) ?? []
    );
    return [...declared, ...USUAL_LOAD_PATHS].map((name) => joinPath(folder, name)).filter(this.project.hasFolder);
  });

  #gemspecsIn(folder: string): string[] {
    return this.project.filesIn(folder).filter((path) => path.endsWith(".gemspec"));
  }

  /** Whether another gem of the workspace puts this folder on the path. */
  #isGemPath(base: string): boolean {
    return !/(?:^|\/)(?:spec|test)$/.test(base) &&
      foldersUpFrom(base).some((gem) => this.#gemspecsIn(gem).length > 0 && this.#loadPathsOf(gem).includes(base));
  }

  #isOwnNamespace(feature: string, places: string[]): boolean {
    const [top, ...rest] = feature.split("/");
    return rest.length > 0 && !STANDARD_LIBRARY.has(top) &&
      places.some((place) => this.project.hasFolder(joinPath(place, "../".repeat(rest.length))));
  }
}
