import { outwardFrom, remember } from "../../../base/collections.ts";
import type { Link, Project } from "../language.ts";
import { LazyFacts } from "./lazy_facts.ts";
import type { ScopeFacts } from "./scopes.ts";

/** A namespace or a type, as one file declares it. */
export interface SymbolScope {
  path: string;
  facts: ScopeFacts;
  parent?: SymbolScope;
  /** Dotted, with its namespace. */
  fullName: string;
  /** The types declared directly in it. */
  types: Map<string, SymbolScope[]>;
  values: Set<string>;
}

/** What a member's name stands for: nested types, or else values that the scopes in `owners` declare. */
interface Members {
  types: readonly SymbolScope[];
  owners: readonly SymbolScope[];
}

/** What a dotted name leads to. */
export interface NameTrail {
  /** The declarations that it depends on: of each type that it names, and of the member that it ends in. */
  scopes: readonly SymbolScope[];
  /** The type that it starts with. */
  start?: SymbolScope;
  /** The type that the whole of it names. */
  type?: SymbolScope;
  isAmbiguous?: boolean;
}

export const NOWHERE: NameTrail = { scopes: [] };

/** All declarations of one type. */
type Parts = readonly SymbolScope[];

interface TypeRules {
  /** The name under which a member that is written so is among `SymbolScope.values`. */
  valueNamed(written: string): string;
  partsOf(type: SymbolScope): Parts;
  /** The type that a dotted name stands for in `scope`. */
  typeNamed(name: string, scope: SymbolScope): SymbolScope | undefined;
}

const NO_MEMBERS: Members = { types: [], owners: [] };
/** Scopes nested deeper than any real program's are treated as one, so that each look-up stays cheap. */
const MAX_SCOPE_DEPTH = 64;
/** Likewise for the base types of one type. */
const MAX_ANCESTORS = 100;

export function qualify(namespace: string, name: string): string {
  return namespace && name ? `${namespace}.${name}` : namespace || name;
}

/** The types of a project and their members, inherited ones included. Call its methods under `lazy.settle`. */
export class TypeTable {
  readonly lazy: LazyFacts<ScopeFacts[]>;
  readonly #scopes = new Map<string, SymbolScope[]>();
  readonly #lineages: (type: SymbolScope, compute: () => Parts[]) => Parts[];

  constructor(project: Project<ScopeFacts[]>, private readonly rules: TypeRules) {
    this.lazy = new LazyFacts(project);
    this.#lineages = this.lazy.memo<SymbolScope, Parts[]>([]);
  }

  scopesOf(path: string, facts = this.lazy.of(path)): SymbolScope[] {
    return facts ? remember(this.#scopes, path, () => scopesFrom(path, facts)) : [];
  }

  /** The nearest member of that name: in the type itself, else in a base. Values count only `withValues`. */
  member(type: SymbolScope, name: string, withValues: boolean): Members {
    const value = withValues ? this.rules.valueNamed(name) : undefined;
    const own = membersIn(this.rules.partsOf(type), name, value);
    if (isFound(own)) return own;
    const inherited = this.#ancestorsOf(type).map((parts) => {
      const { types, owners } = membersIn(parts, name, value);
      return { types: types.filter(({ facts }) => !facts.modifiers?.includes("private")), owners };
    }).filter(isFound);
    // Which of several overloads is meant takes types to tell, so the heir stands for them all.
    const isOverloaded = inherited.length > 1 && inherited[0].owners.length > 0;
    return isOverloaded ? { types: [], owners: [type] } : inherited[0] ?? NO_MEMBERS;
  }

  /** What a dotted name means in the nearest type around `scope` that has its first segment. A value hides a type. */
  inTypesAround(
    scope: SymbolScope,
    [first, ...rest]: string[],
    withValues: boolean,
    canBeType = true,
  ): NameTrail | undefined {
    for (const type of outwardFrom(scope).filter(({ facts }) => facts.isType)) {
      const { types, owners } = this.member(type, first, withValues);
      if (owners.length > 0) return { scopes: [...owners] };
      if (types.length > 0 && canBeType) return this.follow(types.slice(0, 1), rest, withValues);
    }
  }

  /** From a type through its members. Of a type in several parts, only the parts with the member count, if any do. */
  follow(candidates: readonly SymbolScope[], members: readonly string[], withValues: boolean): NameTrail {
    if (candidates.length !== 1) return { scopes: [], isAmbiguous: candidates.length > 1 };
    const [start] = candidates;
    const scopes: SymbolScope[] = [];
    let type = start;
    for (const name of members) {
      const { types, owners } = this.member(type, name, withValues);
      const parts = this.rules.partsOf(type);
      const holders = new Set([...owners, ...types.map(({ parent }) => parent!)]);
      const isOwnMember = parts.some((part) => holders.has(part));
      if (!isOwnMember) scopes.push(...parts);
      scopes.push(...holders);
      if (types.length === 0) return { scopes, start };
      type = types[0];
    }
    return { scopes: [...scopes, ...this.rules.partsOf(type)], start, type };
  }

  /** The parts of each base type, nearest first. */
  #ancestorsOf(type: SymbolScope): Parts[] {
    return this.#lineages(this.rules.partsOf(type)[0], () => {
      const bases = this.rules.partsOf(type)
        .flatMap((part) => part.facts.bases.flatMap((name) => this.rules.typeNamed(name, part.parent!) ?? []));
      const all = bases.flatMap((base) => [this.rules.partsOf(base), ...this.#ancestorsOf(base)]);
      return [...new Map(all.map((parts) => [parts[0], parts])).values()].slice(0, MAX_ANCESTORS);
    });
  }
}

export function linksAlong({ scopes, isAmbiguous }: NameTrail, name: string, line: number): Link[] {
  return isAmbiguous ? [{ unresolved: name, line }] : scopes.map(({ path }) => ({ target: path, line }));
}

export function isFound({ types, owners }: Members): boolean {
  return types.length > 0 || owners.length > 0;
}

function membersIn(parts: Parts, name: string, value: string | undefined): Members {
  const types = parts.flatMap((part) => part.types.get(name) ?? []);
  return { types, owners: value && types.length === 0 ? parts.filter((part) => part.values.has(value)) : [] };
}

function scopesFrom(path: string, allFacts: ScopeFacts[]): SymbolScope[] {
  const scopes: SymbolScope[] = [];
  const depths: number[] = [];
  for (const facts of allFacts) {
    const parentIndex = facts.parent !== undefined && depths[facts.parent] >= MAX_SCOPE_DEPTH ? 0 : facts.parent;
    const parent = parentIndex === undefined ? undefined : scopes[parentIndex];
    const fullName = qualify(parent?.fullName ?? "", facts.name);
    const scope = { path, facts, parent, fullName, types: new Map(), values: new Set(facts.values) };
    if (facts.isType && !facts.modifiers?.includes("local")) remember(parent!.types, facts.name, () => []).push(scope);
    scopes.push(scope);
    depths.push(parent ? depths[parentIndex!] + 1 : 0);
  }
  return scopes;
}
