import { FirstUses, type PackedUses } from "../shared/symbols/first_uses.ts";
import type { Syntax } from "../shared/syntax/node.ts";
import { isName, plainName, Tokens } from "./tokens.ts";
import { MAX_PATH_SEGMENTS, readUseTree, type UseLeaf } from "./use_trees.ts";

/** Rust keeps these apart, so `mod parse` and `fn parse` can stand side by side. */
export type Namespace = "type" | "value" | "macro";
/** Left out for a private name. "crate" stands for `pub(in path)` too. */
export type Visibility = "pub" | "crate" | "super";

/** By the first word in `pub(…)`. */
const LIMITED_VISIBILITY = new Map<string, Visibility | undefined>([
  ["crate", "crate"],
  ["in", "crate"],
  ["super", "super"],
  ["self", undefined],
]);

export interface RustItem {
  name: string;
  namespace: Namespace;
  visibility?: Visibility;
}

export interface ModuleDeclaration {
  name: string;
  visibility?: Visibility;
  line: number;
  /** From `#[path]`. With `cfg_attr` there may be several, and "" stands for the usual place. */
  paths?: string[];
  /** The index of its scope, if it is inline. */
  body?: number;
}

export interface RustImport extends UseLeaf {
  visibility?: Visibility;
  isExternCrate?: boolean;
}

/** A module or a block. The first scope of a file is the file. */
export interface RustScope {
  /** Of a block, the index of the scope around it. */
  outer?: number;
  items: RustItem[];
  modules: ModuleDeclaration[];
  imports: RustImport[];
  /** "a::b::c", or a lone name that an import may have brought in. A macro's ends in "!". */
  uses: PackedUses;
  /** What `include!` reads. */
  includes: PackedUses;
  /** It calls macros, which may declare anything. */
  callsMacros?: boolean;
}

type OpenScope = Omit<RustScope, "uses" | "includes"> & { index: number; uses: FirstUses; includes: FirstUses };

/** A pair of braces. Items directly in "members" belong to a type, and those in "template" to a macro's caller. */
interface Frame {
  kind: "items" | "members" | "variants" | "template";
  end: number;
  scope: OpenScope;
}

const NAMESPACE_OF_KEYWORD: ReadonlyMap<string, Namespace> = new Map([
  ...["struct", "enum", "union", "trait", "type"].map((keyword) => [keyword, "type"] as const),
  ...["fn", "const", "static"].map((keyword) => [keyword, "value"] as const),
  ["macro", "macro"],
]);
const BODY_OF_KEYWORD: ReadonlyMap<string, Frame["kind"]> = new Map([
  ["fn", "items"],
  ["enum", "variants"],
  ["trait", "members"],
  ["impl", "members"],
]);
const QUALIFIERS = ["async", "unsafe", "extern", "const", "default", "safe", "auto"];
/** What is in their calls is not code of this crate. */
const QUOTING_MACROS = ["quote", "quote_spanned", "parse_quote", "parse_quote_spanned", "stringify"];
const NOT_A_PATH_START = ["as", "dyn", "impl", "for", "in", "mut", "return", "where", "if", "match", "else", "let"];

export function extractRust(syntax: Syntax): RustScope[] {
  return new RustFile(new Tokens(syntax)).read();
}

class RustFile {
  readonly #scopes: OpenScope[] = [];
  readonly #frames: Frame[];
  /** What has been read since the last item, and belongs to the next. */
  #prefix: { visibility?: Visibility; paths?: string[]; isExported?: boolean } = {};
  /** The kind of the next braces, unless a `;` comes first. Brackets of a signature end before `after`. */
  #body?: { kind: Frame["kind"]; after: number };

  constructor(private readonly tokens: Tokens) {
    this.#frames = [{ kind: "items", end: Infinity, scope: this.#openScope() }];
  }

  read(): RustScope[] {
    for (let index = 0; index < this.tokens.length;) {
      while (this.#frame.end < index) this.#frames.pop();
      index = this.#step(index);
    }
    return this.#scopes.map(({ index: _, uses, includes, ...scope }) => ({
      ...scope,
      uses: uses.pack(),
      includes: includes.pack(),
    }));
  }

  get #frame(): Frame {
    return this.#frames.at(-1)!;
  }

  #openScope(outer?: number): OpenScope {
    const [uses, includes] = [new FirstUses(), new FirstUses()];
    const scope = { index: this.#scopes.length, outer, items: [], modules: [], imports: [], uses, includes };
    this.#scopes.push(scope);
    return scope;
  }

  /** Reads what starts at `index`, and returns the index after it. */
  #step(index: number): number {
    const [token, next] = [this.tokens.at(index), this.tokens.at(index + 1)];
    if (token === "#" && next === "[") return this.#attribute(index + 1);
    if (token === "pub") return this.#visibility(index + 1);
    if (token === "extern" && next === "crate") return this.#imports(index + 2, true);
    const isQualifier = QUALIFIERS.includes(token) && next !== "::" && next !== "(" && !this.#declaresItem(index);
    if (isQualifier || token.startsWith('"')) return index + 1;
    const after = this.#declaration(index) ?? this.#bracket(index) ?? this.#path(index);
    this.#prefix = {};
    return after;
  }

  /** Derives and attribute macros are paths too, but are nearly always those of other crates. */
  #attribute(open: number): number {
    const tokens = this.tokens;
    const end = tokens.endOf(open);
    if (tokens.at(open + 1) === "macro_export") this.#prefix.isExported = true;
    if (tokens.at(open + 1) === "proc_macro_derive") this.#addItem(open + 3, "macro", "pub");
    for (let index = open + 1; index < end && ["path", "cfg_attr"].includes(tokens.at(open + 1)); index++) {
      if (tokens.at(index) !== "path" || tokens.at(index + 1) !== "=") continue;
      const isConditional = index > open + 1;
      this.#prefix.paths ??= isConditional ? [""] : [];
      this.#prefix.paths.push(tokens.at(index + 2).slice(1));
    }
    return end + 1;
  }

  #visibility(index: number): number {
    const limit = this.tokens.at(index) === "(" ? this.tokens.at(index + 1) : "";
    const isLimited = LIMITED_VISIBILITY.has(limit) && this.tokens.at(index + 2) !== "::";
    this.#prefix.visibility = isLimited ? LIMITED_VISIBILITY.get(limit) : "pub";
    return isLimited ? this.tokens.endOf(index) + 1 : index;
  }

  /** Not in `*const T`, `const fn` or `<const N: usize>`. */
  #declaresItem(index: number): boolean {
    const [before, token, name, after] = [-1, 0, 1, 2].map((step) => this.tokens.at(index + step));
    if (!NAMESPACE_OF_KEYWORD.has(token) || !isName(name)) return false;
    if (token === "union") return ["{", "<", "where"].includes(after);
    return token !== "const" || (after === ":" && !["*", "<", ","].includes(before));
  }

  #declaration(index: number): number | undefined {
    const [token, next] = [this.tokens.at(index), this.tokens.at(index + 1)];
    if (token === "use" && next !== "<") return this.#imports(index + 1, false);
    if (token === "mod" && isName(next)) return this.#module(index + 1);
    if (token === "macro_rules" && next === "!") return this.#macroDefinition(index + 2);
    const declaresItem = this.#declaresItem(index);
    const kind = BODY_OF_KEYWORD.get(token);
    const startsImpl = token === "impl" && ["", ";", "{", "}", "]", "unsafe"].includes(this.tokens.at(index - 1));
    if (kind && (declaresItem || startsImpl)) this.#body = { kind, after: index };
    if (!declaresItem) return undefined;
    const nameAt = ["mut", "ref"].includes(next) ? index + 2 : index + 1;
    this.#addItem(nameAt, NAMESPACE_OF_KEYWORD.get(token)!, this.#prefix.visibility);
    return nameAt + 1;
  }

  #addItem(nameAt: number, namespace: Namespace, visibility: Visibility | undefined): void {
    const { kind, scope } = this.#frame;
    if (kind !== "items" && namespace !== "macro") return;
    scope.items.push({ name: plainName(this.tokens.at(nameAt)), namespace, visibility });
  }

  #imports(start: number, isExternCrate: boolean): number {
    const { leaves, end } = readUseTree(this.tokens, start);
    const { kind, scope } = this.#frame;
    for (const leaf of leaves) {
      if (kind !== "template") {
        scope.imports.push({ ...leaf, visibility: this.#prefix.visibility, isExternCrate: isExternCrate || undefined });
      } else if (leaf.path[0] === "crate") scope.uses.add(leaf.path.join("::"), leaf.line);
    }
    this.#prefix = {};
    return end;
  }

  #module(nameAt: number): number {
    const tokens = this.tokens;
    const { visibility, paths } = this.#prefix;
    const isInline = tokens.at(nameAt + 1) === "{";
    if (isInline ? this.#frame.kind === "template" : tokens.at(nameAt + 1) !== ";") return nameAt + 1;
    const body = isInline ? this.#openScope() : undefined;
    const name = plainName(tokens.at(nameAt));
    this.#frame.scope.modules.push({ name, visibility, paths, line: tokens.lineAt(nameAt), body: body?.index });
    if (body) this.#frames.push({ kind: "items", end: tokens.endOf(nameAt + 1), scope: body });
    return nameAt + 2;
  }

  #macroDefinition(nameAt: number): number {
    this.#addItem(nameAt, "macro", this.#prefix.isExported ? "pub" : "crate");
    this.#frames.push({ kind: "template", end: this.tokens.endOf(nameAt + 1), scope: this.#frame.scope });
    return nameAt + 2;
  }

  /** Braces that no keyword announced, a macro call's among them, leave what is in them to the frame around. */
  #bracket(index: number): number | undefined {
    const token = this.tokens.at(index);
    const body = this.#body && this.#body.after < index ? this.#body : undefined;
    if (token === ";" && body) this.#body = undefined;
    if ((token === "(" || token === "[") && body) body.after = this.tokens.endOf(index);
    if (token !== "{") return undefined;
    const { kind, scope } = this.#frame;
    if (body && kind !== "template") {
      const inner = body.kind === "items" ? this.#openScope(scope.index) : scope;
      this.#frames.push({ kind: body.kind, end: this.tokens.endOf(index), scope: inner });
    }
    if (body) this.#body = undefined;
    return index + 1;
  }

  #path(start: number): number {
    const tokens = this.tokens;
    const isAbsolute = tokens.at(start) === "::";
    let last = isAbsolute ? start + 1 : start;
    if (!isName(tokens.at(last)) || NOT_A_PATH_START.includes(tokens.at(last))) return start + 1;
    const path = isAbsolute ? ["", plainName(tokens.at(last))] : [plainName(tokens.at(last))];
    for (; tokens.at(last + 1) === "::" && isName(tokens.at(last + 2)); last += 2) {
      if (path.length < MAX_PATH_SEGMENTS) path.push(plainName(tokens.at(last + 2)));
    }
    const isMacro = tokens.at(last + 1) === "!" && tokens.endOf(last + 2) > last + 2;
    if (isMacro && QUOTING_MACROS.includes(path.at(-1)!)) return tokens.endOf(last + 2) + 1;
    if (isMacro) this.#macroCall(path.at(-1)!, last + 3);
    if (this.#mayBeItem(start, last, isMacro)) {
      this.#frame.scope.uses.add(path.join("::") + (isMacro ? "!" : ""), tokens.lineAt(start));
    }
    return last + 1;
  }

  #macroCall(name: string, argumentAt: number): void {
    const { kind, scope } = this.#frame;
    if (kind === "items") scope.callsMacros = true;
    const argument = this.tokens.at(argumentAt);
    if (name === "include" && /^"\S+$/.test(argument)) {
      scope.includes.add(argument.slice(1), this.tokens.lineAt(argumentAt));
    }
  }

  /** Locals are not tracked, so a lone name counts only if it is called, or is spelled as types and constants are. */
  #mayBeItem(start: number, last: number, isMacro: boolean): boolean {
    const [before, first, after] = [start - 1, start, last + 1].map((index) => this.tokens.at(index));
    const { kind } = this.#frame;
    if (kind === "template") return first === "$crate" || (isMacro && start === last);
    if (first === "::") return before !== ">" && !before.startsWith("$");
    if (start < last) return true;
    if (before === "." || (kind === "variants" && ["{", ",", "]"].includes(before))) return false;
    return isMacro || after === "(" || after === "::" || (/^\p{Lu}./u.test(first) && after !== "=");
  }
}
