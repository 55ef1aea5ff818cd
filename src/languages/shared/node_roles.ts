import type { SyntaxNode } from "./syntax/node.ts";

/**
 * Which node types of a grammar play which part. With these, the code layer tells a signature from a body and a call
 * from a key in any language. A role that a language lacks is an empty list.
 */
export interface NodeRoles {
  /** Tokens that are names. A leading `$`, `@` or `:` is no part of the name. */
  names: string[];
  /** Statements that only bring names into the file, or pass them on. */
  imports: string[];
  /** What calls or constructs its first child, or its field `method`, where no "(" need follow the name. */
  calls: string[];
  /** The bracketed arguments of a call. */
  arguments: string[];
  /** A last argument that stands after the brackets. */
  trailingArguments?: string[];
  /** The list of a definition's parameters. */
  parameters: string[];
  /** The bodies of definitions, where the grammar has no field `body` for them. */
  bodies: string[];
  /** Functions without a name. What they declare is local. */
  lambdas: string[];
  /**
   * Members that the outline leaves out, with the kind that each gets. A "field" belongs to the definition around it.
   * A "constant" is used without naming that definition, as C's enumerators are.
   */
  members: Record<string, "field" | "constant">;
  /** If only some of those are members, their names. */
  memberName?: RegExp;
  /** What declares or assigns a variable or a parameter, under a field `name`, `pattern`, `left` or `declarator`. */
  variables: string[];
  /** Where the grammar has no such fields: the names that one of those, or a member, declares, and its value. */
  partsOfVariable?(node: SyntaxNode): { names: SyntaxNode[]; value?: SyntaxNode };
  /** What starts with a key or a label: `{ key: 1 }`, `f(label=1)`. */
  keys: string[];
  /** The words for the value that a method is called on. */
  self: string[];
  /** The words with which a module inside a file reaches what lies around it. */
  outerModules?: string[];
  /** Whether a method reaches the members of its type by their bare names. */
  hasImplicitSelf?: boolean;
  /** How near code must be to use a definition, if its name or the text before it says so. */
  reachOf?(name: string, modifiers: string): Reach | undefined;
  /** What else the text before a definition's name says of it. */
  traitsOf?(modifiers: string): Traits;
}

/** For a language that lacks several roles to start from. */
export const NO_ROLES: NodeRoles = {
  names: [],
  imports: [],
  calls: [],
  arguments: [],
  parameters: [],
  bodies: [],
  lambdas: [],
  members: {},
  variables: [],
  keys: [],
  self: [],
};

export interface Traits {
  /** It belongs to no type, and is still called on a value. */
  isExtension?: boolean;
  /** It is one platform's version of a declaration that other files make too. */
  isPlatformVariant?: boolean;
}

export type Reach = "file" | "folder";

/** For languages in which `private` keeps a member to its file. */
export function reachOfPrivate(_name: string, modifiers: string): Reach | undefined {
  return /\bprivate\b/.test(modifiers) ? "file" : undefined;
}
