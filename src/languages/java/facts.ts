import { importKind, MAX_NAME_SEGMENTS, type ScopeFacts, ScopeRecorder } from "../shared/symbols/scopes.ts";
import { forTypes, visit, type Visitors } from "../shared/syntax/walk.ts";
import { lineOf, type Syntax, type SyntaxNode } from "../shared/syntax/node.ts";

const TYPES = [
  "class_declaration",
  "interface_declaration",
  "enum_declaration",
  "record_declaration",
  "annotation_type_declaration",
];
const BASE_LISTS = ["superclass", "super_interfaces", "extends_interfaces"];
/** The nodes to whose end a variable declared in them is in scope. */
const BLOCKS = [
  "block",
  "constructor_body",
  "switch_block",
  "for_statement",
  "catch_clause",
  "try_with_resources_statement",
];
const VARIABLES = ["variable_declarator", "formal_parameter", "catch_formal_parameter", "resource", "enum_constant"];
const DOTTED = ["scoped_identifier", "scoped_type_identifier", "field_access"];

/** Methods are recorded as "name()", because they neither hide nor are hidden by fields and types. */
export function extractJava({ root }: Syntax): ScopeFacts[] {
  const file = new JavaFile();
  visit(root, file.visitors());
  return file.scopes.finish();
}

class JavaFile {
  readonly scopes = new ScopeRecorder();
  /** The type after `new`, by the id of the anonymous class's body. */
  readonly #anonymousBases = new Map<number, string>();

  visitors(): Visitors {
    return {
      package_declaration: (node) => this.scopes.file.name = this.#claimName(nameIn(node)).join("."),
      import_declaration: (node) => this.#import(node),
      ...forTypes(TYPES, (node) => this.#type(node)),
      object_creation_expression: (node) => this.#creation(node),
      class_body: (node) => this.#anonymousClass(node),
      ...forTypes(BLOCKS, (node) => this.scopes.enterBlock(node)),
      ...forTypes(["method_declaration", "annotation_type_element_declaration"], (node) => this.#method(node)),
      ...forTypes(["constructor_declaration", "compact_constructor_declaration"], (node) => this.#method(node)),
      lambda_expression: (node) => this.#lambda(node),
      enhanced_for_statement: (node) => {
        this.scopes.enterBlock(node);
        this.#variable(node.childForFieldName("name"));
      },
      ...forTypes([...VARIABLES, "instanceof_expression"], (node) => this.#variable(node.childForFieldName("name"))),
      ...forTypes(["type_pattern", "record_pattern_component"], (node) => this.#variable(node.lastNamedChild)),
      ...forTypes(["annotation", "marker_annotation", "record_pattern"], (node) => this.#typeUse(node.firstNamedChild)),
      element_value_pair: (node) => this.scopes.claim(node.firstNamedChild),
      method_invocation: (node) => this.#call(node),
      method_reference: (node) => this.#methodReference(node),
      ...forTypes(["type_identifier", "scoped_type_identifier", "scoped_identifier"], (node) => this.#typeUse(node)),
      ...forTypes(["identifier", "field_access"], (node) => this.#expression(node)),
    };
  }

  /** The segments of a dotted name. None if it starts with something else, as `this.a.b` does. */
  #claimName(name: SyntaxNode | null | undefined): string[] {
    const segments: string[] = [];
    let node = name;
    while (node && (DOTTED.includes(node.type) || node.type === "generic_type")) {
      this.scopes.claim(node);
      if (node.type !== "generic_type") {
        this.scopes.claim(node.lastNamedChild);
        segments.push(node.lastNamedChild!.text);
      }
      node = node.firstNamedChild;
    }
    if (!node?.type.endsWith("identifier")) return [];
    this.scopes.claim(node);
    return [node.text, ...segments.reverse()];
  }

  #import(node: SyntaxNode): void {
    const name = this.#claimName(nameIn(node)).slice(0, MAX_NAME_SEGMENTS).join(".");
    const parts = node.children.map((child) => child.type);
    const kind = importKind({ isStatic: parts.includes("static"), isWildcard: parts.includes("asterisk") });
    if (name) this.scopes.file.imports.push({ name, kind, line: lineOf(node) });
  }

  #type(node: SyntaxNode): void {
    const name = node.childForFieldName("name");
    if (!name) return;
    this.scopes.claim(name);
    const modifiers = this.scopes.declareType(node, name, isPrivate(node));
    const bases = node.namedChildren.filter(({ type }) => BASE_LISTS.includes(type))
      .flatMap((list) => list.type === "superclass" ? list.namedChildren : list.lastNamedChild?.namedChildren ?? []);
    const baseNames = bases.map((base) => this.#typeUse(base)).filter(Boolean);
    // A record's components see its members, as its body does.
    const body = node.childForFieldName("parameters") ?? node.childForFieldName("body") ?? name;
    this.scopes.declareTypeParameters(node);
    this.scopes.open(node, { name: name.text, isType: true, modifiers, bases: baseNames }, body.startIndex);
  }

  /** In `outer.new Inner()`, the name is a member of a type that is not known here. */
  #creation(node: SyntaxNode): void {
    const type = node.childForFieldName("type");
    if (node.firstChild?.type !== "new") {
      this.#claimName(type);
      return;
    }
    const body = node.lastNamedChild;
    if (body?.type === "class_body") this.#anonymousBases.set(body.id, this.#typeUse(type));
  }

  #anonymousClass(body: SyntaxNode): void {
    const base = this.#anonymousBases.get(body.id);
    if (base === undefined) return;
    this.scopes.open(body, { name: "", isType: true, modifiers: ["local"], bases: base ? [base] : [] }, 0);
  }

  #method(node: SyntaxNode): void {
    const name = node.childForFieldName("name");
    this.scopes.claim(name);
    if (name) this.scopes.around(node).values.push(`${name.text}()`);
    this.scopes.declareTypeParameters(node);
    this.scopes.enterBlock(node);
  }

  #lambda(node: SyntaxNode): void {
    this.scopes.enterBlock(node);
    const parameters = node.firstNamedChild!;
    for (const name of parameters.type === "inferred_parameters" ? parameters.namedChildren : [parameters]) {
      this.#variable(name);
    }
  }

  #variable(name: SyntaxNode | null): void {
    if (name?.type !== "identifier") return;
    this.scopes.claim(name);
    this.scopes.declareValue(name);
  }

  #call(node: SyntaxNode): void {
    const name = node.childForFieldName("name");
    this.scopes.claim(name);
    if (name?.startIndex === node.startIndex) this.scopes.use("expressions", name, [`${name.text}()`]);
    else if (name) this.#expression(node.firstNamedChild!, `${name.text}()`);
  }

  #methodReference(node: SyntaxNode): void {
    const [receiver, ...rest] = node.namedChildren;
    const name = rest.find(({ type }) => type === "identifier");
    this.scopes.claim(name);
    this.#expression(receiver, `${name?.text ?? "new"}()`);
  }

  /** Returns the name as it was recorded, or "". */
  #typeUse(node: SyntaxNode | null): string {
    return !node || this.scopes.isClaimed(node) ? "" : this.scopes.use("types", node, this.#claimName(node));
  }

  #expression(node: SyntaxNode, ...method: string[]): void {
    if (this.scopes.isClaimed(node) || !["identifier", "field_access"].includes(node.type)) return;
    const segments = this.#claimName(node);
    if (segments.length > 0) this.scopes.use("expressions", node, [...segments, ...method]);
  }
}

function nameIn(declaration: SyntaxNode): SyntaxNode | undefined {
  return declaration.namedChildren.find(({ type }) => type.endsWith("identifier"));
}

function isPrivate(declaration: SyntaxNode): boolean {
  const modifiers = declaration.firstNamedChild;
  return modifiers?.type === "modifiers" && modifiers.children.some(({ type }) => type === "private");
}
