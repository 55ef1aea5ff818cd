import { type Definition, isFunction } from "../../base/outline.ts";
import { contains } from "../../base/range.ts";
import type { Reach, Traits } from "../../languages/shared/node_roles.ts";

/** A definition or a member of one, with what it takes to find its uses. It holds names and lines, and no code. */
export interface Declaration extends Definition, Traits {
  nameLine: number;
  /** The last line of its signature. */
  headEndLine: number;
  /** The type or object that it is a member of. */
  owner?: string;
  /** It lies inside a function. */
  isLocal?: boolean;
  reach?: Reach;
  arity?: Arity;
  /** The names that say what it is or gives: supertypes, a declared type, a return type, what made its value. */
  types: string[];
}

/** How many arguments a call may pass. */
export interface Arity {
  least: number;
  /** Absent if there is no limit. */
  most?: number;
}

/** What a file declares. */
export interface Symbols {
  /** By first line, and then outermost first. */
  declarations: Declaration[];
  /** Pairs of an exported name and the file's own name for it, in a language that lists its exports. */
  exports?: [exported: string, local: string][];
}

const TYPE = /^(?:class|interface|struct|union|enum|record|trait|impl|type|object|module)$/;
const CONSTRUCTOR = /^(?:constructor|__init__|__new__|initialize|__construct)$/;

export function isCallable(definition: Definition): boolean {
  return isFunction(definition) || isPrototype(definition);
}

export function isType({ kind }: Definition): boolean {
  return TYPE.test(kind);
}

/** A value, such as a constant or a field, is neither a function nor a type. */
export function isValue(definition: Definition): boolean {
  return !isCallable(definition) && !isType(definition);
}

/** It is called by the name of its owner. */
export function isConstructor({ kind, name, owner }: Declaration): boolean {
  return owner !== undefined && (kind === "constructor" || name === owner || CONSTRUCTOR.test(name));
}

/** A prototype: the code is elsewhere. */
export function isPrototype({ kind }: Definition): boolean {
  return kind === "declaration";
}

export function accepts({ least, most = Infinity }: Arity, argumentCount: number): boolean {
  return least <= argumentCount && argumentCount <= most;
}

/** The innermost declaration around a line that other code can refer to: a local function is part of its host. */
export function declarationAround(declarations: readonly Declaration[], line: number): Declaration | undefined {
  const around = declarations.filter((declaration) => contains(declaration, { startLine: line, endLine: line }));
  return around.findLast(({ isLocal, kind }) => !isLocal || kind === "method") ?? around[0];
}
