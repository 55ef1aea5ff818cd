import { memoize, remember } from "../../base/collections.ts";
import type { Project } from "../shared/language.ts";
import { closestTo } from "../shared/symbols/closest.ts";
import type { ImportFacts } from "../shared/symbols/scopes.ts";
import { capturesOf, type Declarers } from "../shared/symbols/text_scan.ts";
import type { SymbolScope, TypeTable } from "../shared/symbols/type_table.ts";
import { Assemblies } from "./assemblies.ts";
import { EXTENSION } from "./facts.ts";
import { canBothHold, guardOf } from "./guards.ts";

const NO_TYPES: ReadonlyMap<string, SymbolScope[]> = new Map();
const GLOBAL_USING = "global using";
const INSTANCE = "instance ";
const TYPE = /\b(?:class|struct|interface|enum|record)\s+(?=@?([\p{L}\p{N}_]+))/gu;
/** Up to its parameters, or those of a tuple that it returns. Any word in there may be the name. */
const DELEGATE = /\bdelegate\s([^;{}]{1,300})/g;
const BEFORE_BRACKET = /(?<![\p{L}\p{N}_])([\p{L}\p{N}_]+)\s*[<(]/gu;
const EXTENSION_METHOD = /\b(\w+)\s*(?:<[^<>()]*>\s*)?\(\s*(?:\[[^[\]]*\]\s*)?(?:(?:ref|in)\s+)?this\s+[\w(@]/g;
/** Up to its parameters. */
const VISIBLE_METHOD = /\b(?:public|internal|protected) ([^(=;{\n]{1,200}\()/g;

/** What a file seems to declare. C# ties no type to a file's name. */
export function* declaredIn(text: string): Iterable<string> {
  yield* capturesOf(text, TYPE);
  yield* capturesOf(text, DELEGATE).flatMap((header) => capturesOf(header, BEFORE_BRACKET));
  yield* capturesOf(text, EXTENSION_METHOD).map((name) => EXTENSION + name);
  for (const header of capturesOf(text, VISIBLE_METHOD).filter((header) => !/\bstatic\b/.test(header))) {
    yield INSTANCE + EXTENSION + capturesOf(header, BEFORE_BRACKET).at(-1);
  }
  if (/\bglobal\s+using\b/.test(text)) yield GLOBAL_USING;
}

/** "List" of "List`1". */
export function withoutArity(name: string): string {
  return name.split("`", 1)[0];
}

/** Finds what namespaces hold. Call its methods under `lazy.settle`. */
export class Namespaces {
  readonly #assemblies: Assemblies;
  readonly #guardOf = memoize((path: string) => guardOf(this.project.read(path) ?? ""));
  readonly #parts: (key: string, compute: () => SymbolScope[]) => SymbolScope[];
  readonly #byNamespace: (name: string, compute: () => Map<string, SymbolScope[]>) => Map<string, SymbolScope[]>;

  constructor(
    private readonly project: Project,
    private readonly table: TypeTable,
    private readonly declarers: Declarers,
  ) {
    this.#parts = table.lazy.memo<string, SymbolScope[]>([]);
    this.#assemblies = new Assemblies(project);
    this.#byNamespace = table.lazy.memo(new Map());
  }

  /** One declaration of each type that could be meant. More than one is ambiguous. */
  find(namespace: string, name: string, from: string): readonly SymbolScope[] {
    const declared = (this.#named(name).get(namespace) ?? []).filter(({ path }) => this.#isBuiltWith(from, path));
    if (declared.length < 2) return declared;
    const own = this.#assemblies.of(from);
    const visible = this.#assemblies.visibleFrom(own);
    const within = (isWanted: (assembly: string) => boolean | undefined) =>
      declared.filter(({ path }) => isWanted(this.#assemblies.of(path)));
    const choices = [within((assembly) => assembly === own), within((assembly) => visible.has(assembly)), declared];
    const nearest = closestTo(from, choices.find(({ length }) => length > 0)!, ({ path }) => path);
    // One file may declare a type once for each configuration.
    const identityOf = (type: SymbolScope) => isPartial(type) ? `partial ${this.#assemblies.of(type.path)}` : type.path;
    return [...Map.groupBy(nearest, identityOf).values()].map(([first]) => first);
  }

  partsOf(type: SymbolScope): readonly SymbolScope[] {
    if (!isPartial(type)) return [type];
    const { parent, fullName, facts: { name } } = type;
    const assembly = this.#assemblies.of(type.path);
    const parts = this.#parts(`${fullName} ${assembly}`, () => {
      const namesakes = parent!.facts.isType
        ? this.partsOf(parent!).flatMap((part) => part.types.get(name) ?? [])
        : this.#named(name).get(parent!.fullName) ?? [];
      return namesakes.filter((other) => isPartial(other) && this.#assemblies.of(other.path) === assembly);
    });
    return parts.length > 0 ? parts : [type];
  }

  /** The classes that declare an extension method, whose name comes with its mark. An instance method would win. */
  extending(method: string): ReadonlyMap<string, SymbolScope[]> {
    return this.declarers.has(INSTANCE + method) ? NO_TYPES : this.#named(method);
  }

  hasType(name: string): boolean {
    return this.#named(name).size > 0;
  }

  /** The global usings that hold in a file. */
  globalUsingsFor(path: string): ImportFacts[] {
    return this.#globalUsingsOf(this.#assemblies.of(path));
  }

  allGlobalUsings(): ImportFacts[] {
    const assemblies = new Set(this.project.sources.map((path) => this.#assemblies.of(path)));
    return [...assemblies].flatMap((assembly) => this.#globalUsingsOf(assembly));
  }

  /** Each assembly has symbols of its own, so only files of the same one can rule each other out. */
  #isBuiltWith(user: string, path: string): boolean {
    const own = this.#guardOf(user);
    const other = own && path !== user && this.#guardOf(path);
    return !other || this.#assemblies.of(user) !== this.#assemblies.of(path) || this.#canBothHold(own)(other);
  }

  readonly #canBothHold = memoize((a: string) => memoize((b: string) => canBothHold(a, b)));

  #globalUsingsOf(assembly: string): ImportFacts[] {
    const written = (this.#globalUsingFiles().get(assembly) ?? [])
      .flatMap((file) => this.table.scopesOf(file)[0]?.facts.imports.filter(({ global }) => global) ?? []);
    return [...written, ...this.#assemblies.usingsOf(assembly)];
  }

  readonly #globalUsingFiles = memoize<void, Map<string, string[]>>(() =>
    Map.groupBy(this.declarers.get(GLOBAL_USING) ?? [], (path) => this.#assemblies.of(path))
  );

  /** The top-level types that have this name, or declare this extension method, by their namespace. */
  #named(name: string): ReadonlyMap<string, SymbolScope[]> {
    const paths = this.declarers.get(withoutArity(name));
    if (!paths) return NO_TYPES;
    return this.#byNamespace(name, () => {
      const types = paths.flatMap((path) => this.#topLevelIn(path).get(name) ?? []);
      return Map.groupBy(types, (type) => type.parent!.fullName);
    });
  }

  #topLevelIn(path: string): ReadonlyMap<string, SymbolScope[]> {
    const scopes = this.table.scopesOf(path);
    return scopes.length > 0 ? this.#indexOf(scopes) : NO_TYPES;
  }

  readonly #indexOf = memoize((scopes: SymbolScope[]) => {
    const index = new Map<string, SymbolScope[]>();
    for (const type of scopes.filter(({ facts, parent }) => facts.isType && !parent!.facts.isType)) {
      const methods = type.facts.values.filter((value) => value.startsWith(EXTENSION));
      for (const name of [type.facts.name, ...methods]) remember(index, name, () => []).push(type);
    }
    return index;
  });
}

function isPartial(type: SymbolScope): boolean {
  return type.facts.modifiers?.includes("partial") ?? false;
}
