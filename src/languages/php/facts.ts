import { FirstUses, type PackedUses } from "../shared/symbols/first_uses.ts";
import { forTypes, visit, type Visitors } from "../shared/syntax/walk.ts";
import { lineOf, type Syntax, type SyntaxNode } from "../shared/syntax/node.ts";
import { includeOf, type PhpInclude } from "./includes.ts";

/** Each kind has names of its own. "class" takes in interfaces, traits and enums. */
type Kind = "class" | "function" | "const";

interface PhpImport {
  /** As "class:App\Cart". It may be a namespace too. */
  symbol: string;
  alias?: string;
  line: number;
}

/** PHP settles every name within its file, so symbols are kept in full, as "kind:Name\Space\Name". */
export interface PhpFacts {
  declares: string[];
  imports: PhpImport[];
  /** An unqualified function or constant is "own|global", because PHP falls back to the global one. */
  uses: PackedUses;
  includes: PhpInclude[];
}

const CLASSES = ["class", "interface", "trait", "enum"].map((kind) => `${kind}_declaration`);
const INCLUDES = ["include", "include_once", "require", "require_once"].map((kind) => `${kind}_expression`);
const NAMES = ["name", "qualified_name", "relative_name"];
/** Their first child may name a class. */
const STARTS_WITH_CLASS = [
  ...["scoped_call", "scoped_property_access", "class_constant_access", "object_creation"].map((s) =>
    `${s}_expression`
  ),
  "named_type",
  "attribute",
];
const CLASS_LISTS = ["base_clause", "class_interface_clause", "use_declaration", "use_instead_of_clause"];
const NOT_CLASSES = /^(?:self|static|parent|object|mixed|never|void|null|false|true|iterable|callable)$/i;
const CONSTANT = /^[A-Z][A-Z\d_]*$/;

export function extractPhp({ root, text }: Syntax): PhpFacts {
  const file = new PhpFile(text);
  visit(root, file.visitors());
  return { declares: file.declares, imports: file.imports, uses: file.uses.pack(), includes: file.includes };
}

/** "Cart" of "class:App\Cart". */
export function shortNameOf(symbol: string): string {
  return symbol.slice(Math.max(symbol.lastIndexOf("\\"), symbol.indexOf(":")) + 1);
}

class PhpFile {
  readonly declares: string[] = [];
  readonly imports: PhpImport[] = [];
  readonly includes: PhpInclude[] = [];
  readonly uses = new FirstUses();
  /** With its closing backslash, unless it is the global one. */
  #namespace = "";
  /** By "kind:alias", in lower case. */
  #aliases = new Map<string, string>();
  /** Names before this offset have been accounted for. */
  #claimedUpTo = 0;
  #classEnd = 0;
  readonly #claimed = new Set<number>();

  constructor(private readonly text: string) {}

  visitors(): Visitors {
    return {
      namespace_definition: (node) => this.#enterNamespace(node.childForFieldName("name")),
      namespace_use_declaration: (node) => this.#import(node),
      ...forTypes([...CLASSES, "anonymous_class"], (node) => this.#class(node)),
      function_definition: (node) => this.#declare("function", node.childForFieldName("name")),
      const_element: (node) => this.#constant(node),
      ...forTypes(
        ["enum_case", "method_declaration", "argument"],
        (node) => this.#claim(node.childForFieldName("name")),
      ),
      ...forTypes(STARTS_WITH_CLASS, (node) => this.#use("class", node.firstNamedChild)),
      ...forTypes(CLASS_LISTS, (node) => node.namedChildren.forEach((child) => this.#use("class", child))),
      binary_expression: (node) => this.#comparison(node),
      function_call_expression: (node) => this.#call(node),
      ...forTypes(INCLUDES, (node) => this.includes.push(includeOf(node))),
      ...forTypes(NAMES, (node) => this.#otherName(node)),
    };
  }

  #claim(name: SyntaxNode | null): void {
    if (name) this.#claimed.add(name.startIndex);
  }

  #enterNamespace(name: SyntaxNode | null): void {
    this.#namespace = name ? `${name.text.replace(/\s/g, "")}\\` : "";
    this.#aliases = new Map();
    this.#claimedUpTo = name?.endIndex ?? 0;
  }

  #import(node: SyntaxNode): void {
    const group = node.childForFieldName("body");
    const prefix = group ? `${node.firstNamedChild!.text}\\` : "";
    const clauses = (group ?? node).namedChildren.filter(({ type }) => type === "namespace_use_clause");
    for (const clause of clauses) {
      // In `use function a, b`, the grammar gives the keyword to the first clause.
      const keyword = node.childForFieldName("type") ?? (group ? clause : clauses[0]).childForFieldName("type");
      const kind = keyword?.text.toLowerCase() ?? "class";
      const name = (prefix + clause.firstNamedChild!.text).replace(/^\\|\s/g, "");
      const alias = clause.childForFieldName("alias")?.text;
      this.#aliases.set(`${kind}:${(alias ?? shortNameOf(name)).toLowerCase()}`, name);
      this.imports.push({ symbol: `${kind}:${name}`, alias, line: lineOf(clause) });
    }
    this.#claimedUpTo = node.endIndex;
  }

  #class(node: SyntaxNode): void {
    this.#declare("class", node.childForFieldName("name"));
    this.#classEnd = Math.max(this.#classEnd, node.endIndex);
  }

  #constant(node: SyntaxNode): void {
    if (node.startIndex < this.#classEnd) this.#claim(node.firstNamedChild);
    else this.#declare("const", node.firstNamedChild);
  }

  #declare(kind: Kind, name: SyntaxNode | null): void {
    this.#claim(name);
    if (name) this.declares.push(`${kind}:${this.#namespace}${name.text}`);
  }

  #comparison(node: SyntaxNode): void {
    if (node.childForFieldName("operator")?.type === "instanceof") this.#use("class", node.lastNamedChild);
  }

  #call(node: SyntaxNode): void {
    const callee = node.firstNamedChild!;
    this.#use("function", callee);
    if (!NAMES.includes(callee.type) || !/^\\?define$/i.test(callee.text)) return;
    const name = /^["']([\w\\]+)["']$/.exec(node.lastNamedChild?.firstNamedChild?.text ?? "")?.[1];
    if (name) this.declares.push(`const:${name.replace(/\\+/g, "\\")}`);
  }

  /** A name that is nothing else is a constant. Only the usual spelling is recorded, which keeps the facts small. */
  #otherName(node: SyntaxNode): void {
    const start = node.startIndex;
    if (start < this.#claimedUpTo || /(?:\$|->|::)$/.test(this.text.slice(Math.max(0, start - 2), start))) return;
    this.#claimedUpTo = node.endIndex;
    if (!this.#claimed.has(start) && CONSTANT.test(shortNameOf(node.text))) this.#use("const", node);
  }

  #use(kind: Kind, node: SyntaxNode | null): void {
    if (!node || !NAMES.includes(node.type)) return;
    this.#claim(node);
    const name = node.text.replace(/\s/g, "");
    if (kind === "class" && NOT_CLASSES.test(name)) return;
    this.uses.add(this.#meaningsOf(kind, name).map((full) => `${kind}:${full}`).join("|"), lineOf(node));
  }

  #meaningsOf(kind: Kind, name: string): string[] {
    const [first, ...rest] = name.split("\\");
    if (first === "") return [rest.join("\\")];
    if (first.toLowerCase() === "namespace") return [this.#namespace + rest.join("\\")];
    const imported = this.#aliases.get(`${rest.length > 0 ? "class" : kind}:${first.toLowerCase()}`);
    if (imported) return [[imported, ...rest].join("\\")];
    const fallsBack = kind !== "class" && rest.length === 0 && this.#namespace !== "";
    return fallsBack ? [this.#namespace + name, name] : [this.#namespace + name];
  }
}
