import { memoize } from "../../base/collections.ts";
import type { Project } from "../shared/language.ts";
import { folderOf, foldersUpFrom, joinPath, nameOf } from "../../base/relative_paths.ts";

const MANIFESTS = ["pyproject.toml", "setup.cfg", "setup.py", "pytest.ini", "tox.ini"];
const USUAL_ROOTS = [".", "src", "lib"];
/** The keys under which setuptools, Poetry, Hatch, maturin, pytest and mypy name folders of packages. */
const ROOT_KEY = /package[-_]dir|where|from|sources|python-source|pythonpath|mypy_path|find_\w{0,10}packages(?=\()/;
const SETTING_VALUE = /\[[^\]]{0,400}\]|\{[^}]{0,400}\}|.{0,200}/;
const ROOT_SETTING = new RegExp(String.raw`\b(?:${ROOT_KEY.source})\s?[=(]\s{0,20}(${SETTING_VALUE.source})`, "g");

/** Guesses what `sys.path` holds, from where packages start and what manifests say. */
export class Roots {
  #declared?: string[];

  constructor(private readonly project: Project) {}

  isPackage(folder: string): boolean {
    return ["__init__.py", "__init__.pyi"].some((name) => this.project.has(joinPath(folder, name)));
  }

  /** Those in reach of a folder, nearest first. A package is no root, unless it is the whole workspace. */
  readonly near = memoize((folder: string): string[] => {
    const bases = foldersUpFrom(folder).filter((above) => above === "." || !this.isPackage(above));
    return [...new Set(bases.flatMap((base) => this.#rootsOf(base)))];
  });

  /** Those of every distribution in the workspace, any of which may be installed beside another. */
  get declared(): string[] {
    const manifests = () => MANIFESTS.flatMap((name) => this.project.named(name));
    return this.#declared ??= [...new Set(manifests().flatMap((path) => this.#rootsOf(folderOf(path))))];
  }

  readonly #rootsOf = memoize((base: string): string[] => {
    const settings = MANIFESTS.map((name) => joinPath(base, name)).filter((path) => this.project.has(path))
      .flatMap((path) => [...(this.project.read(path) ?? "").matchAll(ROOT_SETTING)])
      .flatMap(([, value]) => value.match(/[\w./-]+/g) ?? []);
    return [...USUAL_ROOTS, ...settings].map((folder) => joinPath(base, folder)).filter((root) =>
      root === base || (this.project.hasFolder(root) && (!this.isPackage(root) || nameOf(root) === "src"))
    );
  });
}
