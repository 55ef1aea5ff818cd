import { type Binding, EVERY, type Link, type Project, type Resolver, WHOLE } from "../shared/language.ts";
import { folderOf, joinPath, nameOf } from "../../base/relative_paths.ts";
import { isWithin } from "../../base/is_within.ts";
import { ALL_NAMES } from "../shared/script_paths.ts";
import type { PythonImport } from "./facts.ts";
import { Roots } from "./roots.ts";
import { STANDARD_LIBRARY } from "./standard_library.ts";
import { memoize, remember } from "../../base/collections.ts";

/** A package hides a module of its name, and source says more than a stub. */
const ENDINGS = ["/__init__.py", ".py", ".pyw", "/__init__.pyi", ".pyi", ".pyx"];

export function pythonResolver(project: Project<PythonImport[]>): Resolver<PythonImport[]> {
  const modules = new Modules(project);
  return {
    links: (path, imports) => imports.flatMap((statement) => modules.linksOf(statement, path)),
    mayDependOn(targets) {
      const sought = targets.filter((target) => /\.py[iwx]?$/.test(target)).map((target) => {
        const isPackage = nameOf(target).startsWith("__init__.");
        const name = isPackage ? nameOf(joinPath(project.name, folderOf(target))) : nameOf(target).split(".")[0];
        return { name, folder: isPackage ? folderOf(target) : undefined };
      });
      // `from .. import x` reaches a package without naming it.
      return (path, text) =>
        sought.some(({ name, folder }) => (folder && isWithin(path, folder)) || text().includes(name));
    },
  };
}

interface Place {
  /** A module's path without an ending: `a/b` for `a/b.py`, `a/b/__init__.py` or the bare folder. */
  place: string;
  isOurs: boolean;
}

/** Where a module could be: under the importer's own roots, in order, and under those of other distributions. */
interface Places {
  near: Place[];
  far: Place[];
}

class Modules {
  readonly #roots: Roots;
  /** By folder and module: neighbours look in the same places. */
  readonly #places = new Map<string, Places>();

  constructor(private readonly project: Project) {
    this.#roots = new Roots(project);
  }

  linksOf(statement: PythonImport, importer: string): Link[] {
    const { module } = statement;
    const places = remember(this.#places, `${folderOf(importer)}\n${module}`, () => this.#placesOf(module, importer));
    const parts = statement.names?.map((name) => ({ ...statement, names: [name] })) ?? [statement];
    const links = parts.flatMap((part) => this.#linkOf(part, places) ?? []);
    return links.filter((link, i) => !isRepeatedMiss(link, links[i - 1]));
  }

  /** For a statement that takes one name at most. */
  #linkOf(part: PythonImport, { near, far }: Places): Link | undefined {
    const linksAt = (places: Place[]) => places.flatMap(({ place }) => this.#linkAt(place, part) ?? []);
    const [nearest] = linksAt(near);
    if (nearest) return nearest;
    const others = linksAt(far);
    if (others.length === 1) return others[0];
    const isMissing = [...near, ...far].some(({ isOurs }) => isOurs) &&
      !near.some(({ place }) => this.#isBuiltOrBare(place, part));
    const unresolved = part.names && /^\.+$/.test(part.module) ? part.module + part.names[0][0] : part.module;
    return others.length > 1 || isMissing ? { unresolved, line: part.line } : undefined;
  }

  #placesOf(module: string, importer: string): Places {
    const folder = folderOf(importer);
    const dots = module.search(/[^.]|$/);
    const segments = module.slice(dots).split(".");
    if (dots > 0) {
      return { near: [{ place: joinPath(folder, "../".repeat(dots - 1), ...segments), isOurs: true }], far: [] };
    }
    const [top, ...rest] = segments;
    const isStandard = STANDARD_LIBRARY.has(top);
    const under = (root: string) => ({
      place: joinPath(root, ...segments),
      isOurs: this.#isOurs(root, segments, importer),
    });
    const roots = this.#roots.near(folder).filter((root) => !isStandard || this.#shadows(root, top, importer));
    const near = roots.map(under);
    // The workspace may be the package itself, and then its root is out of sight.
    if (top === this.project.name && this.#roots.isPackage(".")) near.push({ place: joinPath(...rest), isOurs: true });
    return { near, far: isStandard ? [] : this.#roots.declared.map(under) };
  }

  /** Whether a module that is missing under this name is missing from the project, and not from a dependency. */
  #isOurs(root: string, [top, ...rest]: string[], importer: string): boolean {
    const folder = joinPath(root, top);
    return this.#roots.isPackage(folder) || (rest.length > 0 && isWithin(importer, folder));
  }

  /** A standard name means a project's module only inside the package of that name, or beside a top-level script. */
  #shadows(root: string, top: string, importer: string): boolean {
    const folder = joinPath(root, top);
    if (this.#roots.isPackage(folder) && isWithin(importer, folder)) return true;
    return root === "." && folderOf(importer) === "." && !this.#roots.isPackage(".");
  }

  #linkAt(place: string, { names, local, line }: PythonImport): Link | undefined {
    const target = this.#fileAt(place);
    if (!names) return target ? { target, line, bindings: local ? [binding(WHOLE, local)] : undefined } : undefined;
    const [[name, alias]] = names;
    const submodule = name === EVERY ? undefined : this.#fileAt(joinPath(place, name));
    // A package often replaces the submodule `x` by the function `x` from it.
    if (submodule) return { target: submodule, line, bindings: [binding(WHOLE, alias), binding(name, alias)] };
    return target ? { target, line, bindings: name === EVERY ? ALL_NAMES : [binding(name, alias)] } : undefined;
  }

  readonly #fileAt = memoize((place: string): string | undefined =>
    ENDINGS.map((ending) => place === "." ? ending.slice(1) : place + ending).find((path) => this.project.has(path))
  );

  /** A namespace package, a compiled module, a file that is ignored, or an attribute of a module (`six.moves`). */
  #isBuiltOrBare(place: string, { names }: PythonImport): boolean {
    const { project } = this;
    if (place.startsWith("..")) return true;
    if (project.hasFolder(place)) return !names || project.exists(`${joinPath(place, names[0][0])}.py`);
    return project.exists(`${place}.py`) || project.exists(`${place}/__init__.py`) ||
      project.has(`${folderOf(place)}.py`) ||
      project.filesIn(folderOf(place)).some((path) => path.startsWith(`${place}.`) && /\.(?:so|pyd|c|cpp)$/.test(path));
  }
}

function binding(name: string, local: string): Binding {
  return { name, local, exported: local };
}

function isRepeatedMiss(link: Link, previous: Link | undefined): boolean {
  return previous !== undefined && "unresolved" in link && "unresolved" in previous &&
    link.unresolved === previous.unresolved;
}
