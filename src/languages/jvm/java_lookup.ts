import { outwardFrom } from "../../base/collections.ts";
import type { Link } from "../shared/language.ts";
import { unpackUses } from "../shared/symbols/first_uses.ts";
import type { ImportFacts } from "../shared/symbols/scopes.ts";
import { linksAlong, type NameTrail, NOWHERE, type SymbolScope, type TypeTable } from "../shared/symbols/type_table.ts";
import type { JvmPackages } from "./packages.ts";

const IMPLICIT_IMPORT: ImportFacts = { name: "java.lang", kind: "wildcard", line: 1 };

/** Finds what the names of a Java file stand for, in the compiler's order. */
export class JavaLookup {
  constructor(private readonly table: TypeTable, private readonly packages: JvmPackages) {}

  linksIn(scope: SymbolScope): Link[] {
    const { imports, types, expressions } = scope.facts;
    const linksOf = (isExpression: boolean) => ([name, line]: [string, number]) =>
      linksAlong(this.packages.withCounterparts(this.resolve(name, scope, isExpression), scope), name, line);
    return [
      ...imports.flatMap((spec) => this.#importLinks(spec, scope)),
      ...unpackUses(types).flatMap(linksOf(false)),
      ...unpackUses(expressions).flatMap(linksOf(true)),
    ];
  }

  /** An import is missing, and not a library's, if its package is in the project. */
  #importLinks({ name, kind, line }: ImportFacts, file: SymbolScope): Link[] {
    const segments = name.split(".");
    let trail = this.#qualified(segments, file, kind === "static");
    // The class of several Kotlin files: only the one with the function is meant.
    const isFacade = trail.start !== undefined && trail.start.parent === undefined;
    if (isFacade && kind === "static") trail = this.#qualified(`${name}()`.split("."), file, true);
    const typeAt = segments.findIndex((segment) => /^\p{Lu}/u.test(segment));
    const isMissing = trail === NOWHERE && typeAt > 0 &&
      this.packages.has(segments.slice(0, typeAt).join("."));
    return isMissing ? [{ unresolved: name, line }] : linksAlong(trail, name, line);
  }

  /** In an expression, a variable hides a type of the same name, and a type hides a package. */
  resolve(name: string, scope: SymbolScope, isExpression: boolean): NameTrail {
    const [first, ...rest] = name.split(".");
    const canBeType = !isExpression || rest.length > 0;
    const member = this.table.inTypesAround(scope, [first, ...rest], isExpression, canBeType);
    if (member || !canBeType) return member ?? NOWHERE;
    const file = outwardFrom(scope).pop()!;
    const types = this.#atTopLevel(first, file, isExpression);
    return types ? this.table.follow(types, rest, isExpression) : this.#qualified([first, ...rest], file, isExpression);
  }

  /** An empty list means that the name is taken by something that is not a type of the project. */
  #atTopLevel(name: string, file: SymbolScope, isExpression: boolean): readonly SymbolScope[] | undefined {
    const own = file.types.get(name);
    if (own) return own.slice(0, 1);
    const imports = this.packages.importsOf(file);
    for (const spec of imports.get(name) ?? []) {
      const { type } = this.#qualified(spec.name.split("."), file, false);
      if (type || spec.kind === "single" || isExpression) return type ? [type] : [];
    }
    const inPackage = this.packages.find(file.fullName, name, file);
    if (inPackage.length > 0) return inPackage;
    const onDemand = [...imports.get("*") ?? [], IMPLICIT_IMPORT].flatMap((spec) => this.#onDemand(spec, name, file));
    return onDemand.length > 0 ? [...new Set(onDemand)] : undefined;
  }

  #onDemand(spec: ImportFacts, name: string, file: SymbolScope): readonly SymbolScope[] {
    const { type } = this.#qualified(spec.name.split("."), file, false);
    if (!type) return this.packages.find(spec.name, name, file);
    // Only a static import takes in inherited types.
    const types = spec.kind === "wildcard" ? type.types.get(name) : this.table.member(type, name, false).types;
    return types?.filter(({ facts }) => !facts.modifiers?.includes("private")) ?? [];
  }

  /** A name that starts with its package. */
  #qualified(segments: string[], file: SymbolScope, withValues: boolean): NameTrail {
    for (let i = 1; i < segments.length; i++) {
      const types = this.packages.find(segments.slice(0, i).join("."), segments[i], file);
      if (types.length > 0) return this.table.follow(types, segments.slice(i + 1), withValues);
    }
    return NOWHERE;
  }
}
