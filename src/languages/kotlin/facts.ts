import { EXTENSION_MARK } from "../jvm/kotlin_declarers.ts";
import { MAX_NAME_SEGMENTS, type ScopeFacts, ScopeRecorder } from "../shared/symbols/scopes.ts";
import { childOfType, lineOf, type Syntax, type SyntaxNode } from "../shared/syntax/node.ts";
import { forTypes, Locals, visit, type Visitors } from "../shared/syntax/walk.ts";

/** The nodes to whose end a variable declared in them is in scope. */
const BLOCKS = [
  "block",
  "lambda_literal",
  "anonymous_function",
  "for_statement",
  "when_expression",
  "secondary_constructor",
  "getter",
];
const RECEIVERS = ["user_type", "nullable_type", "parenthesized_type"];
const FACADE = /\bJvmName\(\s*(?:name\s*=\s*)?"(\w+)"/;

/** As in Java, a function is recorded as "name()". The members of a companion object count as its class's. */
export function extractKotlin({ root }: Syntax): ScopeFacts[] {
  const file = new KotlinFile();
  visit(root, file.visitors());
  return file.finish();
}

class KotlinFile {
  readonly scopes = new ScopeRecorder();
  readonly #localFunctions = new Locals();
  /** The ids of the nodes that are called. */
  readonly #callees = new Set<number>();
  /** Top-level names. Of a function with overloads, one may be private and another not. */
  readonly #privates = new Set<string>();
  readonly #shared = new Set<string>();
  readonly #actuals = new Set<string>();

  finish(): ScopeFacts[] {
    const privates = [...this.#privates].filter((name) => !this.#shared.has(name));
    if (privates.length > 0) this.scopes.file.privates = privates;
    if (this.#actuals.size > 0) this.scopes.file.actuals = [...this.#actuals];
    return this.scopes.finish();
  }

  visitors(): Visitors {
    return {
      file_annotation: (node) => this.scopes.file.facade ??= FACADE.exec(node.text)?.[1],
      package_header: (node) => this.scopes.file.name = this.#claimWords(node.firstNamedChild).join("."),
      import: (node) => this.#import(node),
      ...forTypes(["class_declaration", "object_declaration", "type_alias"], (node) => this.#type(node)),
      object_literal: (node) => this.#objectLiteral(node),
      ...forTypes(["companion_object", "this_expression", "super_expression"], (node) => this.#claimWords(node)),
      ...forTypes(BLOCKS, (node) => this.scopes.enterBlock(node)),
      function_declaration: (node) => this.#function(node),
      property_declaration: (node) => this.#property(node),
      ...forTypes(["variable_declaration", "parameter", "class_parameter", "enum_entry"], (node) => this.#value(node)),
      ...forTypes(["catch_block", "setter"], (node) => {
        this.scopes.enterBlock(node);
        this.#value(node);
      }),
      value_argument: (node) => this.#argument(node),
      return_expression: (node) => this.scopes.claim(node.childForFieldName("label")),
      call_expression: (node) => this.#callees.add(node.firstNamedChild!.id),
      callable_reference: (node) => this.#callees.add(node.lastNamedChild?.id ?? node.id),
      infix_expression: (node) => this.#infix(node),
      user_type: (node) => this.scopes.use("types", node, this.#claimWords(node)),
      ...forTypes(["identifier", "navigation_expression"], (node) => this.#expression(node)),
    };
  }

  /** The names directly in a node. */
  #claimWords(node: SyntaxNode | null | undefined): string[] {
    const words = node?.namedChildren.filter(({ type }) => type === "identifier") ?? [];
    for (const word of words) this.scopes.claim(word);
    return words.slice(0, MAX_NAME_SEGMENTS).map(wordOf);
  }

  #import(node: SyntaxNode): void {
    const name = this.#claimWords(childOfType(node, "qualified_identifier")).join(".");
    const [alias] = this.#claimWords(node);
    const kind = node.children.some(({ type }) => type === "*") ? "wildcard" : "single";
    if (name) this.scopes.file.imports.push({ name, kind, alias, line: lineOf(node) });
  }

  #type(node: SyntaxNode): void {
    const name = childOfType(node, "identifier");
    if (!name) return;
    this.scopes.claim(name);
    const modifiers = this.scopes.declareType(node, name, hasModifier(node, "private"));
    this.#noteTopLevel(node, [wordOf(name)]);
    this.scopes.declareTypeParameters(node);
    const aliased = node.type === "type_alias" ? childOfType(node, "user_type") : undefined;
    const bases = aliased ? [dottedNameOf(aliased)] : basesOf(node);
    this.scopes.open(node, { name: wordOf(name), isType: true, modifiers, bases }, name.endIndex);
  }

  #objectLiteral(node: SyntaxNode): void {
    const facts = { name: "", isType: true, bases: basesOf(node) };
    this.scopes.open(node, { ...facts, modifiers: ["local"] }, node.lastNamedChild!.startIndex);
  }

  #function(node: SyntaxNode): void {
    const name = node.childForFieldName("name");
    this.scopes.claim(name);
    const blockEnd = this.scopes.endOfBlockAround(node);
    if (name && blockEnd !== undefined) this.#localFunctions.declare(name, node.startIndex, blockEnd);
    else if (name) this.#declareMember(node, name, `${wordOf(name)}()`);
    this.scopes.declareTypeParameters(node);
    this.scopes.enterBlock(node);
  }

  #property(node: SyntaxNode): void {
    this.scopes.declareTypeParameters(node);
    const variable = childOfType(node, "variable_declaration");
    const name = variable && childOfType(variable, "identifier");
    if (!name || this.scopes.endOfBlockAround(node) !== undefined) return;
    this.scopes.claim(name);
    this.#declareMember(node, name, wordOf(name));
  }

  #declareMember(declaration: SyntaxNode, name: SyntaxNode, spelling: string): void {
    const isExtension = declaration.namedChildren.some((child) =>
      child.startIndex < name.startIndex && RECEIVERS.includes(child.type)
    );
    const spellings = isExtension ? [spelling, EXTENSION_MARK + spelling] : [spelling];
    this.scopes.around(declaration).values.push(...spellings);
    this.#noteTopLevel(declaration, spellings);
  }

  #noteTopLevel(declaration: SyntaxNode, spellings: string[]): void {
    if (this.scopes.around(declaration) !== this.scopes.file) return;
    const sets = [hasModifier(declaration, "private") ? this.#privates : this.#shared];
    if (hasModifier(declaration, "actual")) sets.push(this.#actuals);
    for (const set of sets) for (const spelling of spellings) set.add(spelling);
  }

  #value(declaration: SyntaxNode): void {
    const name = childOfType(declaration, "identifier");
    if (!name || this.scopes.isClaimed(name)) return;
    this.scopes.claim(name);
    // The parameter of a function type, as in `val onDone: (code: Int) -> Unit`, is only a label.
    if (declaration.type === "parameter" && declaration.parent?.type === "function_type_parameters") return;
    this.scopes.declareValue(name);
  }

  /** In `f(label = 1)`, the label is no use of a name. */
  #argument(node: SyntaxNode): void {
    if (node.namedChildCount > 1 && node.children[1].type === "=") this.scopes.claim(node.firstNamedChild);
  }

  #infix(node: SyntaxNode): void {
    const name = node.namedChildren[1];
    this.scopes.claim(name);
    this.scopes.use("expressions", node, [`${EXTENSION_MARK}${wordOf(name)}()`]);
  }

  /** `a.b.c()` is recorded whole, and each member by itself too, since any of them may be an extension. */
  #expression(outermost: SyntaxNode): void {
    if (this.scopes.isClaimed(outermost)) return;
    const members: string[] = [];
    let node = outermost;
    for (; node.type === "navigation_expression"; node = node.firstNamedChild!) {
      const name = node.lastNamedChild!;
      this.scopes.claim(node);
      this.scopes.claim(name);
      const isCalled = this.#callees.has(node.id) || node.children[1].type === "::";
      const member = isCalled ? `${wordOf(name)}()` : wordOf(name);
      this.scopes.around(node).expressions.add(EXTENSION_MARK + member, lineOf(name));
      members.push(member);
    }
    if (node.type !== "identifier") return;
    this.scopes.claim(node);
    const word = wordOf(node);
    if (!this.#callees.has(node.id)) this.scopes.use("expressions", node, [word, ...members.reverse()]);
    else if (!this.#isLocalCallee(word, node)) this.scopes.use("expressions", node, [`${word}()`]);
  }

  #isLocalCallee(word: string, { startIndex }: SyntaxNode): boolean {
    return this.#localFunctions.hides(word, startIndex) || this.scopes.localTypes.hides(word, startIndex);
  }
}

/** Between backticks a name may hold spaces, which packed uses cannot. */
function wordOf(name: SyntaxNode): string {
  return name.text.replaceAll("`", "").replace(/[^\p{L}\p{N}_]/gu, "_");
}

function dottedNameOf(userType: SyntaxNode): string {
  const words = userType.namedChildren.filter(({ type }) => type === "identifier");
  return words.slice(0, MAX_NAME_SEGMENTS).map(wordOf).join(".");
}

function basesOf(declaration: SyntaxNode): string[] {
  const bases: string[] = [];
  for (const specifier of childOfType(declaration, "delegation_specifiers")?.namedChildren ?? []) {
    // A base may be wrapped in a constructor call or a delegation.
    const last = specifier.lastNamedChild;
    const type = last?.type === "user_type" ? last : last && childOfType(last, "user_type");
    if (type) bases.push(dottedNameOf(type));
  }
  return bases;
}

function hasModifier(declaration: SyntaxNode, word: string): boolean {
  const modifiers = childOfType(declaration, "modifiers")?.namedChildren ?? [];
  return modifiers.some((modifier) => modifier.type !== "annotation" && modifier.text === word);
}
