import { memoize, remember } from "../../base/collections.ts";
import { type Binding, type Link, type Project, type Resolver, WHOLE } from "../shared/language.ts";
import { folderOf } from "../../base/relative_paths.ts";
import { unpackUses } from "../shared/symbols/first_uses.ts";
import { withoutRepeats } from "../shared/symbols/links.ts";
import { capturesOf } from "../shared/symbols/text_scan.ts";
import { type Exports, type GoSource, sourceOf } from "./exports.ts";
import { type GoFacts, type GoImport, isExported } from "./facts.ts";
import { type PackageLocation, packageLocator } from "./modules.ts";
import { type GoFolder, GoPackages, isTest } from "./packages.ts";

/** An import of a package in the workspace. */
type Imported = GoImport & PackageLocation & Exports & { parsed?: GoFolder };

const QUOTED_PATH = /["`]([\w.~+/-]+)(?=["`])/g;

export function goResolver(project: Project<GoFacts>): Resolver<GoFacts> {
  const packages = new GoPackages(project);
  const locator = packageLocator(project);
  const locatorIn = memoize((from: string) => memoize((importPath: string) => locator(from, importPath)));
  /** A walk over importers asks about each file again at every step. */
  const mayImport = new Map<string, string[]>();

  return {
    async links(path, facts) {
      const imports: Imported[] = [];
      const missing: Link[] = [];
      for (const spec of facts.imports) {
        const place = locatorIn(folderOf(path))(spec.path);
        if (!place) continue;
        if (packages.filesIn(place.folder).length === 0) missing.push({ unresolved: spec.path, line: spec.line });
        else imports.push({ ...spec, ...place, ...packages.exportsOf(place.folder) });
      }
      const plausible = imports.filter((spec) => !spec.guessed || spec.path.includes(spec.package));
      const uses = unpackUses(facts.uses);
      for (const spec of toBeParsed(plausible, uses, folderOf(path))) spec.parsed = await packages.folder(spec.folder);
      const file = new GoLinker(packages, await packages.folder(folderOf(path)), sourceOf(path, facts), plausible);
      return [...missing, ...file.links(uses)];
    },

    mayDependOn(targets) {
      const folders = new Set(targets.filter((target) => target.endsWith(".go")).map(folderOf));
      return (path, text) => {
        if (folders.size === 0) return false;
        const from = folderOf(path);
        const scan = () =>
          capturesOf(importsPart(text()), QUOTED_PATH).flatMap((quoted) => locatorIn(from)(quoted)?.folder ?? []);
        return folders.has(from) || remember(mayImport, path, scan).some((folder) => folders.has(folder));
      };
    },
  };
}

/** Imports come before all functions. A comment above them may hold a line that looks like one. */
function importsPart(text: string): string {
  const end = text.indexOf("\nfunc ", text.lastIndexOf("import"));
  return end < 0 ? text : text.slice(0, end);
}

/**
 * The imports that a scan does not settle. A name that it missed may be laid out in another way than gofmt's, and an
 * external test also sees what the package's own tests export.
 */
function toBeParsed(imports: Imported[], uses: [string, number][], ownFolder: string): Imported[] {
  const selections = Map.groupBy(uses.map(([use]) => use.split(".")), ([qualifier]) => qualifier);
  return imports.filter((spec) =>
    spec.folder === ownFolder ||
    selections.get(qualifierOf(spec))?.some(([, name]) => name && !spec.declarers.has(name))
  );
}

function qualifierOf(spec: Imported): string {
  return spec.alias ?? spec.package;
}

/** Finds the declarations behind the names that one file uses. */
class GoLinker {
  /** A package that is imported under many names is here once. */
  readonly #imports: Imported[];
  readonly #byQualifier: Map<string, Imported>;

  constructor(
    private readonly packages: GoPackages,
    private readonly folder: GoFolder,
    private readonly file: GoSource,
    imports: Imported[],
  ) {
    const keyOf = ({ alias, folder }: Imported) => alias === "." || alias === "_" ? `${alias} ${folder}` : folder;
    this.#imports = [...new Map(imports.map((spec) => [keyOf(spec), spec])).values()];
    this.#byQualifier = new Map(imports.map((spec) => [qualifierOf(spec), spec]));
  }

  links(uses: [string, number][]): Link[] {
    const links: Link[] = [];
    const linked = new Set<string>();
    const link = (sources: GoSource[], line: number, ...bindings: Binding[]) => {
      for (const { path } of sources) {
        links.push({ target: path, line, bindings });
        linked.add(path);
      }
    };
    const members = new Map<string, number>();
    for (const spec of this.#imports.filter(({ alias }) => alias === "_")) link(this.#allOf(spec), spec.line);
    for (const [use, line] of uses) {
      const [name, member] = use.split(".");
      const spec = member ? this.#byQualifier.get(name) : undefined;
      if (spec) {
        const sources = this.#exported(spec, member);
        link(sources, spec.line, { name: WHOLE, local: name });
        if (sources.length === 0 && !spec.guessed) links.push({ unresolved: use, line });
      } else {
        const bare = name.replace(/:$/, "");
        if (name) link(this.#unqualified(bare, bare !== name), line, { name: bare, local: bare });
        if (member && !members.has(member)) members.set(member, line);
      }
    }
    const named = new Set(uses.map(([use]) => use));
    for (const [member, line] of members) {
      link(this.#ownMethod(member, named) ?? this.#importedMethod(member, named, linked), line);
    }
    return withoutRepeats(links);
  }

  /** A key counts only if no struct of the package has such a field. */
  #unqualified(name: string, isKey: boolean): GoSource[] {
    if (isKey && this.folder.members.get(name)?.some(({ type }) => type === "")) return [];
    const declared = this.folder.names.get(name)?.filter((source) => this.#isSibling(source)) ?? [];
    if (declared.some(({ path }) => path === this.file.path)) return [];
    if (declared.length > 0 || !isExported(name)) return declared;
    return this.#imports.flatMap((spec) => spec.alias === "." ? this.#exported(spec, name) : []);
  }

  #isSibling(source: GoSource): boolean {
    const file = this.file;
    return source.package === file.package && (isTest(file.path) || !isTest(source.path)) &&
      this.packages.canUse(file, source);
  }

  /** `name` may be "Type.Method". */
  #exported(spec: Imported, name: string): GoSource[] {
    const seesTests = spec.folder === folderOf(this.file.path);
    const declared = spec.parsed?.names.get(name)?.filter(({ path }) => seesTests || !isTest(path)) ??
      spec.declarers.get(name)?.map((path) => spec.sources.get(path)!) ?? [];
    return declared.filter((source) => this.#isPartOf(spec, source));
  }

  #isPartOf(spec: Imported, source: GoSource): boolean {
    return source.package === spec.package && this.packages.canUse(this.file, source);
  }

  /** An import for its side effects depends on the whole package. */
  #allOf(spec: Imported): GoSource[] {
    return [...spec.sources.values()].filter((source) => this.#isPartOf(spec, source));
  }

  /**
   * The types of values are not known. So a method counts if it is the package's only member of that name, and either
   * no other package could have it or this file names its type. Nothing is returned if there is no such member.
   */
  #ownMethod(name: string, named: ReadonlySet<string>): GoSource[] | undefined {
    const members = this.folder.members.get(name)?.filter(({ source }) => this.#isSibling(source)) ?? [];
    if (members.length === 0) return undefined;
    const { type } = members[0];
    const isClear = type !== "" && members.every((member) => member.type === type) &&
      (!isExported(name) || named.has(type));
    const sources = members.map(({ source }) => source);
    return isClear && !sources.some(({ path }) => path === this.file.path) ? sources : [];
  }

  /** A value may also come from a constructor, which usually shares a file with its type. */
  #importedMethod(name: string, named: ReadonlySet<string>, linked: ReadonlySet<string>): GoSource[] {
    return this.#imports.flatMap((spec) => {
      const methods = spec.methods.get(name) ?? [];
      return methods.filter((method) => {
        const [type] = method.split(".");
        return named.has(`${qualifierOf(spec)}.${type}`) ||
          (methods.length === 1 && spec.declarers.get(type)?.some((path) => linked.has(path)));
      }).flatMap((method) => this.#exported(spec, method));
    });
  }
}
