import type { Definition } from "../../base/outline.ts";
import type { LeadSet } from "./leads/rule.ts";
import type { NodeRoles } from "./node_roles.ts";
import type { Syntax, SyntaxNode } from "./syntax/node.ts";

/**
 * All that Elenchus knows about one language. The work has two halves. `extract` runs on a parser thread, sees one
 * file's text and not its path, and its result is kept on disk under the hash of that text. `resolver` runs where
 * the project is known, and turns those facts into links to other files.
 */
export interface Language<Facts = unknown> {
  id: string;
  grammar: WasmFile;
  /** Languages of one family (C and C++) have the same kind of facts and share one resolver. The default is `id`. */
  family?: string;
  /** In lower case, with the dot. */
  extensions: readonly string[];
  /** Whole names, such as "Rakefile". */
  fileNames?: readonly string[];
  /** For files without an extension: the programs that a `#!` line may name, without a version ("python"). */
  interpreters?: readonly string[];
  /** Rewrites the text before it is parsed, to blank what the grammar cannot read. Every line must keep its number. */
  prepare?(text: string): string;
  /** Whether `prepare` hides nothing, so that its result may stand for the text when two versions are compared. */
  prepareKeepsCode?: boolean;
  /** Syntax errors that the grammar lets through, for the check of a suggested fix. */
  countForgivenErrors?(root: SyntaxNode): number;

  /**
   * A query for definitions: `@definition.KIND` on the whole of one, and `@name` on its name. Of the matches that
   * share a name node, the widest gives the range, so a second pattern can take in a wrapper such as Python's
   * `decorated_definition`. Of their kinds, the one that the query names first wins.
   */
  outline: string;
  /** Types of the nodes that belong to the definition after them, such as Rust's "attribute_item". */
  decorators?: readonly string[];
  nodes: NodeRoles;
  /** Where a file is a component: a query with `@props` on each statement that declares what it takes. */
  props?: string;

  /** Returns plain JSON, and little of it: the facts of every file of a project may be in memory at once. */
  extract(syntax: Syntax): Facts;
  /** Called once for a view of a project, and only if a file of this family matters. Keep memos in its closure. */
  resolver(project: Project<Facts>): Resolver<Facts>;
  /** Imported on demand, since the rules are large and a graph has no use for them. Without any, only secrets are leads. */
  leads?(): Promise<LeadSet>;
  /**
   * How much of the text `extract` needs, where imports can be told cheaply to end early. When only facts are wanted,
   * that much is parsed first, and the whole only if the part has a syntax error.
   */
  extractsUpTo?(text: string): number;
  /** What `extract` gives, where that takes no tree. A graph then parses nothing. */
  extractFromText?(text: string): Facts;
  /** Whether a link to a file exists only while that file defines a name that is used, as in Go or Java. */
  linksByName?: boolean;
  /** Whether other files reach a definition through a header that has it as `@definition.declaration`. */
  declaresInHeaders?: boolean;
  /** Whether its names are global and are written in strings and in other languages, so that only a word search finds them. */
  usesByName?: boolean;
  /** What marks a test inside a source file. */
  inlineTests?: RegExp;
  /** How else this language writes a name, such as C#'s `[Audit]` for `AuditAttribute`. `declaredIn` is an `id`. */
  spellingsOf?(definition: Definition, declaredIn: string): string[];
  /** Pairs of an exported name and the file's own name for it, where a file must list what others may use. */
  exportsOf?(syntax: Syntax): [exported: string, local: string][];
  /** Whether `Get-Item` and `get-item` are one name: always, or only as the name of what is called. */
  ignoresCase?: "always" | "in calls";
  /**
   * Corrects what the text around a name suggests. Undefined if the token cannot be a use: a local variable.
   * `memo` lasts for one file.
   */
  describeMention?(token: SyntaxNode, guess: Mention, memo: Map<string, boolean>): Mention | undefined;
}

/** A wasm file of an npm package. A build finds it here, and embeds it with the package's licence. */
export interface WasmFile {
  name: string;
  /** Write the specifier out: Deno asks no read permission for an import that it can see. */
  wasm(): Promise<{ default: Uint8Array }>;
}

/** A sought name in code: not in a comment or a string. */
export interface Mention {
  name: string;
  line: number;
  role: Role;
  /** In `a.name`, `a::name` and `a->name`, the word before it; "" if that is not a plain word. */
  owner?: string;
  /** The first word of a longer chain: `a`, in `a.b.name`. */
  root?: string;
  /** The names beside the place that declares the owner, or that opens the literal of a key. One may be its type. */
  ownerTypes?: string[];
  /** Of a call: the line of its closing bracket, and how many arguments it passes if that can be told. */
  endLine?: number;
  argumentCount?: number;
}

/** What code does with a name. An "import" only moves it into or out of the file. */
export type Role = "call" | "read" | "write" | "key" | "declaration" | "import";

export interface Resolver<Facts> {
  /** What one file depends on. It is called for many files at once. Repeats and links to itself are harmless. */
  links(path: string, facts: Facts): Link[] | Promise<Link[]>;
  /**
   * A test that spares parsing when dependents are sought. It may pass too many files of this family, but never fail
   * one that links to a target. Targets may be of any language. Without it, the whole family is parsed.
   */
  mayDependOn?(targets: readonly string[]): FileFilter | Promise<FileFilter>;
}

/** `text` reads the file, so ask for it only when the path does not settle the matter. */
export type FileFilter = (path: string, text: () => string) => boolean;

/** External packages and standard libraries give no link at all. */
export type Link = ResolvedLink | UnresolvedLink;

export interface ResolvedLink {
  target: string;
  /** The import or, where names need none, the first use. */
  line: number;
  /** How names cross this link. Without it, every mention in the file of a name that `target` defines is a use. */
  bindings?: Binding[];
}

/** Something that should be in the project, and is missing or ambiguous. */
export interface UnresolvedLink {
  unresolved: string;
  line: number;
}

/**
 * | Code                                  | name  | local | exported |
 * | ------------------------------------- | ----- | ----- | -------- |
 * | `import { a as b }`, `use m::a as b`  | "a"   | "b"   |          |
 * | `export { a as b } from`              | "a"   |       | "b"      |
 * | Python's `from m import a as b`       | "a"   | "b"   | "b"      |
 * | `import * as m`, Python's `import m`  | WHOLE | "m"   |          |
 * | `export * as m from`                  | WHOLE |       | "m"      |
 * | `export * from`                       | EVERY |       | EVERY    |
 * | Python's `from m import *`            | EVERY | EVERY | EVERY    |
 */
export interface Binding {
  /** What is taken from the target. */
  name: string;
  /** What this file calls it. */
  local?: string;
  /** The name under which this file passes it on to its own importers. */
  exported?: string;
}

/** The module as one value, whose members are its names. */
export const WHOLE = "<module>";
/** Each name of the module, as itself. */
export const EVERY = "*";

/** The workspace as a resolver sees it. Paths are relative, with "/"; the root folder is ".". */
export interface Project<Facts = unknown> {
  /** That of the root folder. */
  readonly name: string;
  /** Every file that is not ignored, of any kind, sorted. */
  readonly files: readonly string[];
  /** Those of them that are of the resolver's family. */
  readonly sources: readonly string[];
  has(path: string): boolean;
  /** Whether any of `files` is somewhere under this folder. */
  hasFolder(folder: string): boolean;
  /** The files directly in a folder. */
  filesIn(folder: string): readonly string[];
  /** The files with this base name, such as "go.mod". */
  named(name: string): readonly string[];
  /** The closest file with this base name in `folder` or above it. */
  nearest(folder: string, name: string): string | undefined;
  /** Whether a file is on disk, even if it is ignored or vendored. An import of such a file is not unresolved. */
  exists(path: string): boolean;
  /** The text of a manifest or any other file. Each call reads it again. */
  read(path: string): string | undefined;
  /** The facts of these files, parsed only now if need be. Files of other families and unreadable ones are left out. */
  facts(paths: readonly string[]): Promise<Map<string, Facts>>;
}
