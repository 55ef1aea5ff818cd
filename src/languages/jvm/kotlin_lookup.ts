import { outwardFrom } from "../../base/collections.ts";
import type { Link } from "../shared/language.ts";
import { unpackUses } from "../shared/symbols/first_uses.ts";
import type { ImportFacts } from "../shared/symbols/scopes.ts";
import { linksAlong, type NameTrail, NOWHERE, type SymbolScope, type TypeTable } from "../shared/symbols/type_table.ts";
import { EXTENSION_MARK } from "./kotlin_declarers.ts";
import type { JvmPackages } from "./packages.ts";

const ANDROID_GENERATED = ["R", "BuildConfig"];

/** Finds what the names of a Kotlin file stand for, in the compiler's order. */
export class KotlinLookup {
  constructor(private readonly table: TypeTable, private readonly packages: JvmPackages) {}

  linksIn(scope: SymbolScope): Link[] {
    const { imports, types, expressions, actuals = [] } = scope.facts;
    const links = imports.flatMap((spec) => this.#importLinks(spec, scope));
    for (const [name, line] of unpackUses(types)) {
      links.push(...this.#linksOf(this.resolve(name, scope), name, line, scope));
    }
    for (const [name, line] of unpackUses(expressions)) {
      for (const trail of this.#expression(name, scope)) links.push(...this.#linksOf(trail, name, line, scope));
    }
    // An `actual` must keep to its `expect`.
    for (const name of actuals) {
      for (const { path } of this.packages.expecting(scope, name)) links.push({ target: path, line: 1 });
    }
    return links;
  }

  /** A dotted name. In an expression it may start with a value, and a value hides a type. */
  resolve(name: string, scope: SymbolScope, isExpression = false): NameTrail {
    const [first, ...rest] = name.split(".");
    const member = this.table.inTypesAround(scope, [first, ...rest], isExpression);
    if (member) return member;
    const file = outwardFrom(scope).pop()!;
    const imported = this.packages.importsOf(file).get(withoutCall(first));
    if (imported) return joined(imported.map((spec) => this.#throughImport(spec, first, rest, file, isExpression)));
    const own = file.types.get(first)?.filter(({ facts }) => facts.modifiers?.includes("private")) ?? [];
    if (own.length > 0) return this.table.follow(own.slice(0, 1), rest, isExpression);
    const inPackage = this.#inPackage(file.fullName, [first, ...rest], file, isExpression);
    if (inPackage !== NOWHERE || file.values.has(first) || file.types.has(first)) return inPackage;
    const onDemand = this.#wildcardsOf(file).map((spec) => this.#onDemand(spec, [first, ...rest], file, isExpression));
    return onDemand.find((trail) => trail !== NOWHERE) ?? this.#qualified([first, ...rest], file, isExpression);
  }

  #expression(name: string, scope: SymbolScope): NameTrail[] {
    if (name.startsWith(EXTENSION_MARK)) return [this.#extension(name, outwardFrom(scope).pop()!)];
    const trails = [this.resolve(name, scope, true)];
    // `Name()` may construct a class as well as call a function.
    if (/(?:^|\.)\p{Lu}[^.]*\(\)$/u.test(name)) trails.push(this.resolve(withoutCall(name), scope, true));
    return trails;
  }

  /** The type of the receiver is not known, so every extension of that name in reach counts. */
  #extension(name: string, file: SymbolScope): NameTrail {
    const packages = [file.fullName, ...this.#wildcardsOf(file).map((spec) => spec.name)];
    return { scopes: packages.flatMap((packageName) => this.packages.declaring(packageName, name, file)) };
  }

  #wildcardsOf(file: SymbolScope): ImportFacts[] {
    return this.packages.importsOf(file).get("*") ?? [];
  }

  #throughImport(spec: ImportFacts, first: string, rest: string[], file: SymbolScope, withValues: boolean): NameTrail {
    const imported = first.endsWith("()") ? `${spec.name}()` : spec.name;
    return this.#qualified([...imported.split("."), ...rest], file, withValues);
  }

  #onDemand(spec: ImportFacts, segments: string[], file: SymbolScope, withValues: boolean): NameTrail {
    const { type } = this.#qualified(spec.name.split("."), file, false);
    if (!type) return this.#inPackage(spec.name, segments, file, withValues);
    const { types, owners } = this.table.member(type, segments[0], withValues);
    return types.length + owners.length > 0 ? this.table.follow([type], segments, withValues) : NOWHERE;
  }

  /** A name that starts with its package. */
  #qualified(segments: string[], file: SymbolScope, withValues: boolean): NameTrail {
    for (let i = 1; i < segments.length; i++) {
      const trail = this.#inPackage(segments.slice(0, i).join("."), segments.slice(i), file, withValues);
      if (trail !== NOWHERE) return trail;
    }
    return NOWHERE;
  }

  #inPackage(packageName: string, [first, ...rest]: string[], file: SymbolScope, withValues: boolean): NameTrail {
    const types = first.endsWith("()") ? [] : this.packages.find(packageName, first, file);
    if (types.length > 0) return this.table.follow(types, rest, withValues);
    const declarers = withValues ? this.packages.declaring(packageName, first, file) : [];
    return declarers.length > 0 ? { scopes: declarers } : NOWHERE;
  }

  /** One import brings in the type, the functions and the property of its name. */
  #importLinks({ name, kind, alias, line }: ImportFacts, file: SymbolScope): Link[] {
    const spellings = kind === "single" ? [name, `${name}()`] : [name];
    const trail = joined(spellings.map((spelling) => this.#qualified(spelling.split("."), file, kind === "single")));
    if (trail === NOWHERE) return kind === "single" && this.#isMissing(name) ? [{ unresolved: name, line }] : [];
    const links = this.#linksOf(trail, name, line, file);
    if (alias === undefined) return links;
    const bindings = [{ name: name.split(".").pop()!, local: alias }];
    return links.flatMap((link): Link[] => "target" in link ? [link, { ...link, bindings }] : [link]);
  }

  /** An import is missing, and not a library's, if its package is in the project. */
  #isMissing(name: string): boolean {
    const segments = name.split(".");
    const typeAt = segments.findIndex((segment) => /^\p{Lu}/u.test(segment));
    if (ANDROID_GENERATED.includes(segments[typeAt])) return false;
    return typeAt !== 0 && segments.length > 1 && this.packages.has(segments.slice(0, typeAt).join("."));
  }

  #linksOf(trail: NameTrail, name: string, line: number, from: SymbolScope): Link[] {
    return linksAlong(this.packages.withCounterparts(trail, from), withoutCall(name), line);
  }
}

function withoutCall(name: string): string {
  return name.replace(/\(\)$/, "");
}

function joined(trails: NameTrail[]): NameTrail {
  const found = trails.filter((trail) => trail !== NOWHERE);
  return found.length > 0 ? { ...found[0], scopes: found.flatMap(({ scopes }) => scopes) } : NOWHERE;
}
