import { importKind, MAX_NAME_SEGMENTS, type ScopeFacts, ScopeRecorder } from "../shared/symbols/scopes.ts";
import { forTypes, visit, type Visitors } from "../shared/syntax/walk.ts";
import { childOfType, lineOf, type Syntax, type SyntaxNode } from "../shared/syntax/node.ts";

/** Starts a name that is looked up from the root namespace. */
export const GLOBAL = "global::";
/** Starts the name of an attribute, whose type may have "Attribute" added. */
export const ATTRIBUTE = "[";
/** Starts the name of an extension method among a type's values, and of a method called on a value among its uses. */
export const EXTENSION = "+";

const TYPES = ["class", "struct", "interface", "enum", "record", "delegate"].map((kind) => `${kind}_declaration`);
const FUNCTIONS = [
  ...["method", "constructor", "destructor", "operator", "conversion_operator"].map((kind) => `${kind}_declaration`),
  ...["property", "indexer", "event", "extension"].map((kind) => `${kind}_declaration`),
  "local_function_statement",
];
/** The nodes to whose end a variable declared in them is in scope. */
const BLOCKS = [
  ...["for", "using", "fixed"].map((kind) => `${kind}_statement`),
  ...["lambda", "anonymous_method", "query"].map((kind) => `${kind}_expression`),
  ...["block", "switch_body", "switch_expression_arm", "catch_clause", "compilation_unit"],
];
/** These may have a `type`, and a `name` that they declare. */
const VARIABLES = [
  ...["parameter", "parameter_list", "bracketed_parameter_list", "receiver_parameter", "catch_declaration"],
  ...["declaration", "recursive", "var", "tuple", "list"].map((kind) => `${kind}_pattern`),
  ...["declaration_expression", "parenthesized_variable_designation", "from_clause", "enum_member_declaration"],
];
/** These have a `type`. */
const TYPED = [
  ...["array", "nullable", "pointer", "ref", "scoped", "primary_constructor_base"].map((kind) => `${kind}_type`),
  ...["cast", "default", "sizeof", "typeof", "refvalue", "object_creation"].map((kind) => `${kind}_expression`),
  ...["type_parameter_constraint", "type_pattern", "function_pointer_parameter", "join_clause"],
];
/** These have a `name` that neither declares nor uses anything. */
const LABELLED = ["argument", "attribute_argument", "tuple_element"];
const DOTTED = ["qualified_name", "member_access_expression"];
const NAMES = [...DOTTED, "identifier", "generic_name", "alias_qualified_name"];

/** A generic type is recorded with its arity, as "List`1", because types that differ in it are unrelated. */
export function extractCSharp({ root }: Syntax): ScopeFacts[] {
  const file = new CSharpFile();
  visit(root, file.visitors());
  return file.scopes.finish();
}

class CSharpFile {
  readonly scopes = new ScopeRecorder();

  visitors(): Visitors {
    const field = (node: SyntaxNode, name: string) => node.childForFieldName(name);
    return {
      ...forTypes(["namespace_declaration", "file_scoped_namespace_declaration"], (node) => this.#namespace(node)),
      using_directive: (node) => this.#using(node),
      ...forTypes(TYPES, (node) => this.#type(node)),
      ...forTypes(FUNCTIONS, (node) => this.#function(node)),
      ...forTypes(BLOCKS, (node) => this.scopes.enterBlock(node)),
      foreach_statement: (node) => {
        this.scopes.enterBlock(node);
        this.#declare([field(node, "left")], field(node, "type"));
      },
      ...forTypes(VARIABLES, (node) => this.#declare(node.childrenForFieldName("name"), field(node, "type"))),
      variable_declaration: (node) => this.#declare(node.namedChildren.map(declaredName), field(node, "type")),
      implicit_parameter: (node) => this.#declare([node], null),
      let_clause: (node) => this.#declare([node.firstNamedChild], null),
      ...forTypes(TYPED, (node) => this.#typeUse(field(node, "type"))),
      ...forTypes(LABELLED, (node) => {
        this.scopes.claim(field(node, "name"));
        this.#typeUse(field(node, "type"));
      }),
      ...forTypes(["as_expression", "is_expression"], (node) => this.#typeUse(node.lastNamedChild)),
      ...forTypes(["type_argument_list", "explicit_interface_specifier"], (node) => this.#typeUses(node)),
      attribute: (node) => this.#typeUse(node.firstNamedChild, ATTRIBUTE),
      constant_pattern: (node) => this.#typeOrValue(node.firstNamedChild),
      ...forTypes(["initializer_expression", "subpattern", "with_initializer"], (node) => this.#initializer(node)),
      member_binding_expression: (node) => this.#claimName(node.lastNamedChild),
      invocation_expression: (node) => this.#call(node),
      ...forTypes(NAMES, (node) => this.#expression(node)),
    };
  }

  /** The segments of a dotted name. None if it starts with something else, as `f().a.b` does. */
  #claimName(name: SyntaxNode | null | undefined): string[] {
    const segments: string[] = [];
    let node = name;
    for (; node && DOTTED.includes(node.type); node = node.firstChild) {
      this.scopes.claim(node);
      segments.push(this.#claimSegment(node.lastNamedChild!));
    }
    if (node?.type === "this" || node?.type === "base") return segments.slice(-1);
    if (!node || !NAMES.includes(node.type)) return [];
    if (node.type !== "alias_qualified_name") return [this.#claimSegment(node), ...segments.reverse()];
    this.scopes.claim(node);
    const [alias, first] = [node.firstNamedChild!, node.lastNamedChild!].map((part) => this.#claimSegment(part));
    return [...alias === "global" ? [GLOBAL + first] : [alias, first], ...segments.reverse()];
  }

  #claimSegment(node: SyntaxNode): string {
    this.scopes.claim(node);
    if (node.type !== "generic_name") return plainName(node);
    this.scopes.claim(node.firstNamedChild);
    return withArity(node.firstNamedChild!, node.lastNamedChild);
  }

  #namespace(node: SyntaxNode): void {
    const name = this.#claimName(node.childForFieldName("name")).slice(0, MAX_NAME_SEGMENTS).join(".");
    this.scopes.open(node, { name }, 0, node.type === "namespace_declaration" ? undefined : Infinity);
  }

  #using(node: SyntaxNode): void {
    const alias = node.childForFieldName("name");
    const keywords = node.children.map(({ type }) => type);
    this.scopes.claim(alias);
    this.scopes.around(node).imports.push({
      name: this.#claimName(node.lastNamedChild).slice(0, MAX_NAME_SEGMENTS).join("."),
      kind: importKind({ isStatic: keywords.includes("static") && !alias, isWildcard: !alias }),
      alias: alias?.text,
      global: keywords.includes("global") || undefined,
      line: lineOf(node),
    });
  }

  #type(node: SyntaxNode): void {
    const name = node.childForFieldName("name");
    if (!name) return;
    this.scopes.claim(name);
    this.scopes.declareTypeParameters(node);
    this.#typeUse(node.childForFieldName("type"));
    const bases = childOfType(node, "base_list")?.namedChildren
      .map((base) => this.#typeUse(base.type === "primary_constructor_base_type" ? base.firstNamedChild : base));
    const written = node.namedChildren.filter(({ type }) => type === "modifier").map(({ text }) => text);
    const isInherited = written.some((modifier) => ["public", "protected", "internal"].includes(modifier));
    const modifiers: ScopeFacts["modifiers"] = written.includes("partial") ? ["partial"] : [];
    if (!isInherited && this.scopes.around(node).isType) modifiers.push("private");
    const facts = {
      name: withArity(name, childOfType(node, "type_parameter_list")),
      isType: true,
      modifiers,
      bases: bases?.filter(Boolean) ?? [],
    };
    this.scopes.open(node, facts, name.startIndex);
  }

  #function(node: SyntaxNode): void {
    const name = node.childForFieldName("name");
    this.scopes.declareTypeParameters(node);
    const type = node.childForFieldName("returns") ?? node.childForFieldName("type");
    const isMember = !node.type.endsWith("structor_declaration") && !childOfType(node, "explicit_interface_specifier");
    this.scopes.claim(name);
    this.#declare(isMember ? [name] : [], type);
    if (name && isExtensionMethod(node)) this.scopes.around(node).values.push(EXTENSION + plainName(name));
    this.scopes.enterBlock(node);
  }

  /** In `Color Color`, the variable does not hide the type. */
  #declare(names: (SyntaxNode | null)[], type: SyntaxNode | null): void {
    const typeName = this.#typeUse(type).split(".").pop();
    for (const name of names) {
      if (name?.type !== "identifier" && name?.type !== "implicit_parameter") continue;
      this.scopes.claim(name);
      if (name.text !== typeName) this.scopes.declareValue(name, plainName(name));
    }
  }

  /** In `new T { Name = … }` and `{ Name: … }`, the name is a member of another type. */
  #initializer(node: SyntaxNode): void {
    const entries = node.type === "initializer_expression"
      ? node.namedChildren.filter(({ type }) => type === "assignment_expression")
      : [node].filter(({ namedChildCount }) => namedChildCount > 1);
    for (const entry of entries) this.#claimName(entry.firstNamedChild);
  }

  #call(node: SyntaxNode): void {
    const callee = node.firstNamedChild!;
    if (callee.type === "identifier" && callee.text === "nameof") {
      return this.#typeOrValue(node.lastNamedChild?.firstNamedChild?.lastNamedChild);
    }
    const access = callee.type === "conditional_access_expression" ? callee.lastNamedChild! : callee;
    const name = access.type.startsWith("member_") ? access.lastNamedChild : undefined;
    const method = name?.type === "generic_name" ? name.firstNamedChild : name;
    if (method) this.scopes.use("expressions", method, [EXTENSION + plainName(method)]);
  }

  #typeUses(list: SyntaxNode): void {
    for (const type of list.namedChildren) this.#typeUse(type);
  }

  /** Returns the name as it was recorded, or "". */
  #typeUse(node: SyntaxNode | null, mark = ""): string {
    if (!node || this.scopes.isClaimed(node)) return "";
    const [first, ...rest] = this.#claimName(node);
    return first ? this.scopes.use("types", node, [mark + first, ...rest]) : "";
  }

  /** A lone name in an expression is a value. An empty last segment lets it be a type too. */
  #typeOrValue(node: SyntaxNode | null | undefined): void {
    if (node && NAMES.includes(node.type)) this.#expression(node, "");
  }

  #expression(node: SyntaxNode, ...ending: string[]): void {
    if (this.scopes.isClaimed(node)) return;
    const segments = this.#claimName(node);
    if (segments.length > 0) this.scopes.use("expressions", node, [...segments, ...ending]);
  }
}

function plainName(identifier: SyntaxNode): string {
  return identifier.text.replace("@", "");
}

/** `Dictionary<,>` has two parameters and no node for either. */
function withArity(name: SyntaxNode, list: SyntaxNode | null | undefined): string {
  return list ? `${plainName(name)}\`${list.children.filter(({ type }) => type === ",").length + 1}` : plainName(name);
}

function declaredName(node: SyntaxNode): SyntaxNode | null {
  return node.type === "variable_declarator" ? node.childForFieldName("name") : null;
}

function isExtensionMethod(method: SyntaxNode): boolean {
  const first = method.childForFieldName("parameters")?.firstNamedChild;
  return first?.namedChildren.some((child) => child.type === "modifier" && child.text === "this") ?? false;
}
