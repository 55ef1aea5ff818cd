import { memoize } from "../../base/collections.ts";
import type { Project } from "../shared/language.ts";
import type { ImportFacts, ScopeFacts } from "../shared/symbols/scopes.ts";
import type { Declarers } from "../shared/symbols/text_scan.ts";
import {
  isFound,
  type NameTrail,
  NOWHERE,
  qualify,
  type SymbolScope,
  TypeTable,
} from "../shared/symbols/type_table.ts";
import { GLOBAL } from "./facts.ts";
import { Namespaces, withoutArity } from "./namespaces.ts";

/** One step of the way out through the namespaces. `namespace A.B` makes two, and its usings belong to the inner. */
interface Level {
  namespace: string;
  usings: readonly ImportFacts[];
}

/** Where a name is written. */
interface Site {
  path: string;
  levels: readonly Level[];
  isExpression: boolean;
}

const ROOT: Level = { namespace: "", usings: [] };

/** C#'s rules for what a name means. Call its methods under `table.lazy.settle`. */
export class Lookup {
  readonly table: TypeTable;
  readonly namespaces: Namespaces;
  readonly #levels: (scope: SymbolScope, compute: () => Level[]) => Level[];

  constructor(project: Project<ScopeFacts[]>, declarers: Declarers) {
    this.table = new TypeTable(project, {
      partsOf: (type) => this.namespaces.partsOf(type),
      typeNamed: (name, scope) => this.resolve(name, scope, false).type,
      valueNamed: withoutArity,
    });
    this.namespaces = new Namespaces(project, this.table, declarers);
    this.#levels = this.table.lazy.memo<SymbolScope, Level[]>([]);
  }

  /** In an expression, a member hides a type of the same name, and a lone name is no type at all. */
  resolve(name: string, scope: SymbolScope, isExpression: boolean): NameTrail {
    const [first, ...rest] = name.split(".");
    const canBeType = !isExpression || rest.length > 0;
    const member = this.table.inTypesAround(scope, [first, ...rest], isExpression, canBeType);
    if (member) return member;
    const site = { path: scope.path, levels: this.#levelsAround(scope), isExpression };
    return canBeType ? this.#inNamespaces([first, ...rest], site) : this.#staticMember(first, site);
  }

  /** What a using directive in `scope` names. The usings beside it play no part. */
  resolveUsing({ name }: ImportFacts, scope: SymbolScope): NameTrail {
    const site = { path: scope.path, levels: withoutFirstUsings(this.#levelsAround(scope)), isExpression: false };
    return this.#inNamespaces(name.split("."), site);
  }

  /** The classes with this extension method in the nearest namespaces that have any. */
  extensionsFor(method: string, scope: SymbolScope): SymbolScope[] {
    const classes = this.namespaces.extending(method);
    if (classes.size === 0) return [];
    const levels = this.#levelsAround(scope);
    for (const [i, { namespace, usings }] of levels.entries()) {
      const imported = usings.filter(({ kind }) => kind === "wildcard")
        .flatMap(({ name }) => meaningsOf(name, levels.slice(i)));
      const found = [namespace, ...imported].flatMap((name) => classes.get(name) ?? []);
      if (found.length > 0) return [...new Set(found)];
    }
    return [];
  }

  #levelsAround(scope: SymbolScope): Level[] {
    const { facts, parent, fullName, path } = scope;
    if (facts.isType) return this.#levelsAround(parent!);
    return this.#levels(scope, () => {
      const own = facts.imports.filter(({ global }) => !global);
      if (!parent) return [{ namespace: "", usings: [...own, ...this.namespaces.globalUsingsFor(path)] }];
      const outer = facts.name.split(".").map((_, i, all) => qualify(parent.fullName, all.slice(0, i).join(".")));
      const between = outer.slice(1).reverse().map((namespace) => ({ namespace, usings: [] }));
      return [{ namespace: fullName, usings: own }, ...between, ...this.#levelsAround(parent)];
    });
  }

  #inNamespaces([first, ...rest]: string[], site: Site): NameTrail {
    if (first.startsWith(GLOBAL)) return this.#below("", [first.slice(GLOBAL.length), ...rest], site) ?? NOWHERE;
    for (const [i, { namespace, usings }] of site.levels.entries()) {
      const own = this.#below(namespace, [first, ...rest], site);
      if (own) return own;
      if (usings.length === 0) continue;
      const outside = { ...site, levels: withoutFirstUsings(site.levels.slice(i)) };
      const alias = usings.find(({ alias }) => alias === first);
      if (alias) return this.#inNamespaces([...alias.name.split("."), ...rest], outside);
      const types = new Set(usings.flatMap((using) => this.#imported(using, first, outside)));
      if (types.size > 0) return this.table.follow([...types], rest, site.isExpression);
    }
    return NOWHERE;
  }

  /** The first segment that names a type, with those before it taken as namespaces. */
  #below(namespace: string, segments: string[], { path, isExpression }: Site): NameTrail | undefined {
    // An expression cannot end in a type.
    const count = isExpression ? segments.length - 1 : segments.length;
    for (let i = 0; i < count; namespace = qualify(namespace, segments[i++])) {
      const types = this.namespaces.find(namespace, segments[i], path);
      if (types.length > 0) return this.table.follow(types, segments.slice(i + 1), isExpression);
    }
  }

  #imported(using: ImportFacts, name: string, site: Site): readonly SymbolScope[] {
    if (using.kind === "single") return [];
    if (using.kind !== "wildcard") return this.#membersThrough(using, name, site)?.types.slice(0, 1) ?? [];
    if (!this.namespaces.hasType(name)) return [];
    for (const namespace of meaningsOf(using.name, site.levels)) {
      const types = this.namespaces.find(namespace, name, site.path);
      if (types.length > 0) return types;
    }
    return [];
  }

  #staticMember(name: string, site: Site): NameTrail {
    for (const [i, level] of site.levels.entries()) {
      for (const using of this.#staticUsings(level)) {
        const members = this.#membersThrough(using, name, {
          ...site,
          levels: withoutFirstUsings(site.levels.slice(i)),
        });
        if (members && isFound(members)) return { scopes: [...members.owners] };
      }
    }
    return NOWHERE;
  }

  readonly #staticUsings = memoize(({ usings }: Level) => usings.filter(({ kind }) => kind === "static-wildcard"));

  #membersThrough(using: ImportFacts, name: string, site: Site) {
    const { type } = this.#inNamespaces(using.name.split("."), { ...site, isExpression: false });
    return type && this.table.member(type, name, site.isExpression);
  }
}

function withoutFirstUsings([first = ROOT, ...outer]: readonly Level[]): Level[] {
  return [{ namespace: first.namespace, usings: [] }, ...outer];
}

/** The namespaces that a using directive may mean: inside `namespace A`, `using B` is `A.B` if there is one. */
function meaningsOf(name: string, levels: readonly Level[]): string[] {
  if (name.startsWith(GLOBAL)) return [name.slice(GLOBAL.length)];
  return levels.map(({ namespace }) => qualify(namespace, name));
}
