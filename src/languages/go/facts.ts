import { FirstUses, type PackedUses } from "../shared/symbols/first_uses.ts";
import { forTypes, Locals, Nesting, visit, type Visitors } from "../shared/syntax/walk.ts";
import { lineOf, type Syntax, type SyntaxNode } from "../shared/syntax/node.ts";
import { constraintIn } from "./constraints.ts";

export interface GoImport {
  path: string;
  /** A name, "." or "_". */
  alias?: string;
  line: number;
}

export interface GoFacts {
  package: string;
  /** The expression of its `//go:build` line. */
  constraint?: string;
  imports: GoImport[];
  /** With spaces between: "name" at package level, "Type.name" for a method, ".name" for a field or in an interface. */
  declares: string;
  /** "name" and "name.member" where `name` is not local, ".member" on any other value, and "key:" in `T{key: …}`. */
  uses: PackedUses;
}

const BLOCKS = [
  "block",
  "if_statement",
  "for_statement",
  "expression_switch_statement",
  "expression_case",
  "type_case",
  "default_case",
  "communication_case",
];
const PARAMETERS = ["parameter_declaration", "variadic_parameter_declaration"];
const COLLECTIONS = ["map_type", "slice_type", "array_type", "implicit_length_array_type"];
const TOP_LEVEL = Infinity;

export function isExported(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

export function extractGo({ root, text }: Syntax): GoFacts {
  const file = new GoFile();
  visit(root, file.visitors());
  return {
    package: file.package?.text ?? "",
    constraint: constraintIn(text.slice(0, file.package?.startIndex ?? 0)),
    imports: file.imports,
    declares: [...file.declares].join(" "),
    uses: file.uses.pack(),
  };
}

class GoFile {
  package?: SyntaxNode | null;
  readonly imports: GoImport[] = [];
  readonly declares = new Set<string>();
  readonly uses = new FirstUses();
  readonly #locals = new Locals();
  /** Where the enclosing block ends. */
  readonly #blocks = new Nesting(TOP_LEVEL);
  /** The offsets of identifiers that an enclosing node has accounted for. */
  readonly #claimed = new Set<number>();
  /** The type of each `{…}` that is still to be visited, by its offset, if the code spells that type out. */
  readonly #literalTypes = new Map<number, SyntaxNode | null>();

  visitors(): Visitors {
    return {
      package_clause: (node) => this.package ??= node.firstNamedChild,
      import_spec: (node) => this.#import(node),
      ...forTypes(BLOCKS, (node) => this.#blocks.enter(node, node.endIndex)),
      ...forTypes(["function_declaration", "method_declaration", "func_literal"], (node) => this.#function(node)),
      ...forTypes(PARAMETERS, (node) => namesOf(node).forEach((name) => this.#claimed.add(name.startIndex))),
      ...forTypes(["var_spec", "const_spec"], (node) => this.#declare(namesOf(node), node, node.endIndex)),
      ...forTypes(["type_spec", "type_alias"], (node) => this.#type(node)),
      ...forTypes(["short_var_declaration", "range_clause", "receive_statement"], (node) => this.#shortForm(node)),
      type_switch_statement: (node) => this.#typeSwitch(node),
      type_parameter_list: (node) => this.#typeParameters(node),
      ...forTypes(["field_declaration", "method_elem"], (node) => this.#member(node)),
      composite_literal: (node) => this.#expect(node.lastNamedChild, node.firstNamedChild),
      literal_value: (node) => this.#literal(node),
      ...forTypes(["selector_expression", "qualified_type"], (node) => this.#selection(node)),
      ...forTypes(["identifier", "type_identifier"], (node) => this.#identifier(node)),
    };
  }

  #import(node: SyntaxNode): void {
    const path = node.childForFieldName("path")?.text.slice(1, -1);
    if (path) this.imports.push({ path, alias: node.childForFieldName("name")?.text, line: lineOf(node) });
  }

  /** A local name is in scope from `from` to the end of its block. */
  #declare(names: SyntaxNode[], declaration: SyntaxNode, from: number): void {
    const end = this.#blocks.around(declaration);
    for (const name of names) {
      this.#claimed.add(name.startIndex);
      if (end !== TOP_LEVEL) this.#locals.declare(name, from, end);
      else if (name.text !== "_") this.declares.add(name.text);
    }
  }

  #function(node: SyntaxNode): void {
    const name = node.childForFieldName("name");
    const receiver = node.childForFieldName("receiver");
    const [owner, ...typeParameters] = receiver?.descendantsOfType("type_identifier") ?? [];
    if (name) {
      this.#claimed.add(name.startIndex);
      this.declares.add(owner ? `${owner.text}.${name.text}` : name.text);
    }
    this.#blocks.enter(node, node.endIndex);
    this.#declare(typeParameters, node, node.startIndex);
    // Parameters are in scope in the body alone: `func f(url *url.URL)` names the package.
    const bodyStart = node.childForFieldName("body")?.startIndex ?? node.endIndex;
    const lists = [receiver, node.childForFieldName("parameters"), node.childForFieldName("result")];
    const parameters = lists.flatMap((list) => list?.type === "parameter_list" ? list.namedChildren : []);
    this.#declare(parameters.flatMap(namesOf), node, bodyStart);
  }

  #type(node: SyntaxNode): void {
    this.#declare(namesOf(node), node, node.startIndex);
    this.#blocks.enter(node, node.endIndex);
  }

  #typeParameters(list: SyntaxNode): void {
    if (this.#blocks.around(list) === TOP_LEVEL) return;
    this.#declare(list.namedChildren.flatMap(namesOf), list, list.startIndex);
  }

  #shortForm(node: SyntaxNode): void {
    const left = node.childForFieldName("left");
    if (!left || (node.type !== "short_var_declaration" && !node.children.some(({ type }) => type === ":="))) return;
    if (this.#blocks.around(node) !== TOP_LEVEL) this.#declare(left.namedChildren, node, node.endIndex);
  }

  #typeSwitch(node: SyntaxNode): void {
    this.#blocks.enter(node, node.endIndex);
    const from = node.childForFieldName("value")?.endIndex ?? node.startIndex;
    this.#declare(node.childForFieldName("alias")?.namedChildren ?? [], node, from);
  }

  /** An embedded field goes by the name of its type. */
  #member(node: SyntaxNode): void {
    const names = namesOf(node);
    for (const name of names.length > 0 ? names : node.descendantsOfType("type_identifier").slice(0, 1)) {
      this.declares.add(`.${name.text}`);
    }
  }

  #expect(literal: SyntaxNode | null, type: SyntaxNode | null): void {
    if (literal?.type !== "literal_value") return;
    this.#literalTypes.set(literal.startIndex, type?.type === "pointer_type" ? type.firstNamedChild : type);
  }

  #literal(node: SyntaxNode): void {
    const type = this.#literalTypes.get(node.startIndex);
    this.#literalTypes.delete(node.startIndex);
    const isCollection = COLLECTIONS.includes(type?.type ?? "");
    const elementType = isCollection ? type!.lastNamedChild : null;
    for (const element of node.namedChildren) {
      const isKeyed = element.type === "keyed_element";
      if (elementType) this.#expect((isKeyed ? element.lastNamedChild! : element).firstNamedChild, elementType);
      const key = isKeyed && !isCollection ? element.firstNamedChild?.firstNamedChild : undefined;
      if (key?.type === "identifier") this.#key(key, type?.type);
    }
  }

  /** A key is a field if the literal is a struct and a value if it is a map, and a type's name does not tell which. */
  #key(key: SyntaxNode, typeKind: string | undefined): void {
    this.#claimed.add(key.startIndex);
    const isField = typeKind === "struct_type" || (typeKind === "qualified_type" && isExported(key.text));
    if (!isField && !this.#locals.hides(key.text, key.startIndex)) this.uses.add(`${key.text}:`, lineOf(key));
  }

  #selection(node: SyntaxNode): void {
    const operand = node.firstNamedChild!;
    const member = node.lastNamedChild!;
    const name = operand.type.endsWith("identifier") ? operand.text : "";
    if (node.type === "qualified_type") this.#claimed.add(member.startIndex);
    else if (name) this.#claimed.add(operand.startIndex);
    this.uses.add(`${this.#locals.hides(name, operand.startIndex) ? "" : name}.${member.text}`, lineOf(member));
  }

  #identifier(node: SyntaxNode): void {
    if (this.#claimed.delete(node.startIndex)) return;
    const name = node.text;
    if (!this.#locals.hides(name, node.startIndex)) this.uses.add(name, lineOf(node));
  }
}

function namesOf(node: SyntaxNode): SyntaxNode[] {
  return node.childrenForFieldName("name").filter((name) => name.isNamed);
}
