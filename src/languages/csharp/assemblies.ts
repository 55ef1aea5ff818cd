import { memoize } from "../../base/collections.ts";
import type { Project } from "../shared/language.ts";
import { extensionOf, folderOf, foldersUpFrom, joinPath } from "../../base/relative_paths.ts";
import { type ImportFacts, importKind } from "../shared/symbols/scopes.ts";

const MANIFEST_EXTENSIONS = [".csproj", ".asmdef"];
const ITEM = /<(Using|ProjectReference)\s([^<>]*)>/g;
const ATTRIBUTE = /\b(\w+)\s*=\s*"([^"]*)"/g;

/** The projects of a solution, each named by its folder. Files under no project file make up one more, ".". */
export class Assemblies {
  constructor(private readonly project: Project) {}

  of(path: string): string {
    return this.#around(folderOf(path));
  }

  /** The assembly itself, and those that it refers to at any remove. */
  readonly visibleFrom = memoize((assembly: string): ReadonlySet<string> => {
    const visible = new Set([assembly]);
    for (const folder of visible) {
      for (const { kind, Include } of this.#itemsOf(folder)) {
        if (kind !== "ProjectReference") continue;
        const path = Include.replaceAll("\\", "/");
        const referred = folderOf(path.startsWith("/") ? joinPath(path) : joinPath(folder, path));
        // A shared file's reference is followed from every project, so one that leads nowhere would never end.
        if (this.#manifestsIn(referred).length > 0) visible.add(referred);
      }
    }
    return visible;
  });

  /** The global usings that MSBuild writes for `<Using Include="…">`. */
  usingsOf(assembly: string): ImportFacts[] {
    return this.#itemsOf(assembly).filter(({ kind }) => kind === "Using").map(({ Include, Alias, Static }) => ({
      name: Include,
      kind: importKind({ isStatic: Static?.toLowerCase() === "true" && !Alias, isWildcard: !Alias }),
      alias: Alias,
      line: 1,
    }));
  }

  readonly #around = memoize((folder: string) =>
    foldersUpFrom(folder).find((above) => this.#manifestsIn(above).length > 0) ?? "."
  );

  readonly #manifestsIn = memoize((folder: string) =>
    this.project.filesIn(folder).filter((path) => MANIFEST_EXTENSIONS.includes(extensionOf(path)))
  );

  readonly #itemsOf = memoize((assembly: string): Record<string, string>[] => {
    const shared = this.project.nearest(assembly, "Directory.Build.props") ?? [];
    return this.#manifestsIn(assembly).concat(shared).flatMap((path) => {
      const xml = this.project.read(path) ?? "";
      return itemsIn(xml.replaceAll("$(MSBuildThisFileDirectory)", () => `/${folderOf(path)}/`));
    });
  });
}

function itemsIn(xml: string): Record<string, string>[] {
  return Array.from(
    xml.replace(/<!--[^]*?(?:-->|$)/g, "").matchAll(ITEM),
    ([, kind, attributes]): Record<string, string> => ({
      ...Object.fromEntries(Array.from(attributes.matchAll(ATTRIBUTE), ([, name, value]) => [name, value])),
      kind,
    }),
  ).filter((item) => "Include" in item);
}
