// Java, Kotlin and C# all find a name by going outward through types, their base types and namespaces.
import { lineOf, type SyntaxNode } from "../syntax/node.ts";
import { FirstUses, type PackedUses } from "./first_uses.ts";
import { Locals, Nesting } from "../syntax/walk.ts";

export interface ImportFacts {
  /** Dotted. */
  name: string;
  /** One type (under `alias`, if given), all types in a package or namespace, or a type's static members. */
  kind: "single" | "wildcard" | "static" | "static-wildcard";
  alias?: string;
  /** C#: for every file of the project. */
  global?: boolean;
  line: number;
}

/** A namespace or a type. The first scope of a file is the file itself, and is a namespace. */
export interface ScopeFacts {
  name: string;
  /** The index of the enclosing scope, which comes earlier. */
  parent?: number;
  isType?: boolean;
  /** "private" types are not inherited; "local" ones, declared in a method, are no members at all. */
  modifiers?: ("private" | "partial" | "local")[];
  imports: ImportFacts[];
  bases: string[];
  /** The members that are not types. */
  values: string[];
  /** Dotted names where only a type can stand. */
  types: PackedUses;
  /** Dotted names in expressions, whose start may be a value, a type or a namespace. */
  expressions: PackedUses;
  /** Of a Kotlin file: the class that `@file:JvmName` gives it, and its top-level names with each of two modifiers. */
  facade?: string;
  privates?: string[];
  actuals?: string[];
}

/** A longer chain of dots has left namespaces and types behind. */
export const MAX_NAME_SEGMENTS = 16;
/** Each name is tried against each wildcard import, so their number is bounded, far above any real file's. */
const MAX_WILDCARD_IMPORTS = 200;

export function importKind(form: { isStatic: boolean; isWildcard: boolean }): ImportFacts["kind"] {
  if (form.isStatic) return form.isWildcard ? "static-wildcard" : "static";
  return form.isWildcard ? "wildcard" : "single";
}

export function isWildcard({ kind }: ImportFacts): boolean {
  return kind.endsWith("wildcard");
}

/** Stands for a block's end directly in a type, where a variable is a member. */
const IN_TYPE = -1;

interface OpenScope extends Omit<ScopeFacts, "types" | "expressions"> {
  index: number;
  types: FirstUses;
  expressions: FirstUses;
}

/** Collects scopes during a walk in source order. */
export class ScopeRecorder {
  readonly file = openScope(0, { name: "" });
  readonly #all = [this.file];
  readonly #nesting = new Nesting(this.file);
  /** Where the body of each scope starts. What comes before it, such as a base type, is looked up outside. */
  readonly #bodyStarts = [0];
  /** Where the enclosing block ends. */
  readonly #blocks = new Nesting(IN_TYPE);
  readonly #variables = new Locals();
  /** Type parameters, and types declared in a block. */
  readonly localTypes = new Locals();
  /** The ids of nodes that an enclosing node has accounted for. */
  readonly #claimed = new Set<number>();

  claim(node: SyntaxNode | null | undefined): void {
    if (node) this.#claimed.add(node.id);
  }

  isClaimed(node: SyntaxNode): boolean {
    return this.#claimed.has(node.id);
  }

  open(node: SyntaxNode, facts: Partial<ScopeFacts> & { name: string }, bodyStart: number, end?: number): OpenScope {
    const scope = openScope(this.#all.length, { ...facts, parent: this.around(node).index });
    this.#all.push(scope);
    this.#bodyStarts.push(bodyStart);
    this.#nesting.enter(node, scope, end);
    if (facts.isType) this.#blocks.enter(node, IN_TYPE);
    return scope;
  }

  enterBlock(node: SyntaxNode): void {
    this.#blocks.enter(node, node.endIndex);
  }

  /** Undefined directly in a type. */
  endOfBlockAround(node: SyntaxNode): number | undefined {
    const end = this.#blocks.around(node);
    return end === IN_TYPE ? undefined : end;
  }

  /** They are known in all of the type or function that has them. */
  declareTypeParameters(owner: SyntaxNode): void {
    const list = owner.namedChildren.find(({ type }) => type === "type_parameters" || type === "type_parameter_list");
    for (const parameter of list?.namedChildren ?? []) {
      const name = parameter.namedChildren.find(({ type }) => type === "identifier" || type === "type_identifier");
      this.claim(name);
      if (name) this.localTypes.declare(name, owner.startIndex, owner.endIndex);
    }
  }

  /** A local to the end of its block, or else a member of its type. */
  declareValue(name: SyntaxNode, spelling = name.text): void {
    const end = this.endOfBlockAround(name);
    if (end === undefined) this.around(name).values.push(spelling);
    else this.#variables.declare(name, name.startIndex, end);
  }

  /** Returns the type's modifiers. One that is declared in a block is known to the end of that block. */
  declareType(node: SyntaxNode, name: SyntaxNode, isPrivate: boolean): ScopeFacts["modifiers"] {
    const end = this.endOfBlockAround(node);
    const modifiers: ScopeFacts["modifiers"] = [];
    if (end !== undefined) {
      modifiers.push("local");
      this.localTypes.declare(name, node.startIndex, end);
    }
    return isPrivate ? [...modifiers, "private"] : modifiers;
  }

  around(node: SyntaxNode): OpenScope {
    const scope = this.#nesting.around(node);
    return node.startIndex < this.#bodyStarts[scope.index] ? this.#all[scope.parent!] : scope;
  }

  /** Records a dotted name unless it starts with a local one. Returns it as it was recorded, or "". */
  use(role: "types" | "expressions", node: SyntaxNode, segments: readonly string[]): string {
    const hiding = role === "types" ? [this.localTypes] : [this.localTypes, this.#variables];
    if (segments.length === 0 || hiding.some((locals) => locals.hides(segments[0], node.startIndex))) return "";
    const name = segments.slice(0, MAX_NAME_SEGMENTS).join(".");
    this.around(node)[role].add(name, lineOf(node));
    return name;
  }

  finish(): ScopeFacts[] {
    return this.#all.map(({ index: _index, imports, values, types, expressions, ...scope }) => ({
      ...scope,
      imports: [
        ...imports.filter((spec) => !isWildcard(spec)),
        ...imports.filter(isWildcard).slice(0, MAX_WILDCARD_IMPORTS),
      ],
      values: [...new Set(values)],
      types: types.pack(),
      expressions: expressions.pack(),
    }));
  }
}

function openScope(index: number, facts: Partial<ScopeFacts> & { name: string }): OpenScope {
  return { imports: [], bases: [], values: [], ...facts, index, types: new FirstUses(), expressions: new FirstUses() };
}
