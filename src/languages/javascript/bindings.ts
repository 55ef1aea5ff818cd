import { type Binding, EVERY, WHOLE } from "../language.ts";
import type { SyntaxNode } from "../syntax.ts";

export const DEFAULT = "default";

const STATEMENTS = ["import_statement", "export_statement", "import_require_clause"];
/** Wrappers through which a value passes unchanged. */
const TRANSPARENT = ["await_expression", "parenthesized_expression", "as_expression", "satisfies_expression"];

/** The import statement, or the call of `require` or `import`, that a string literal is the source of. */
export function statementOf(literal: SyntaxNode): SyntaxNode | undefined {
  const parent = literal.parent;
  if (parent?.type === "arguments") return parent.parent ?? undefined;
  return parent && STATEMENTS.includes(parent.type) ? parent : undefined;
}

/** Undefined when the module goes where it cannot be followed, as in `import("./a").then(...)`. */
export function bindingsOf(holder: SyntaxNode): Binding[] | undefined {
  if (holder.hasError) return undefined;
  switch (holder.type) {
    case "import_statement":
      return holder.namedChildren.find((child) => child.type === "import_clause")?.namedChildren.flatMap(imported) ??
        [];
    case "import_require_clause":
      return [{ name: WHOLE, local: holder.firstNamedChild!.text }];
    case "export_statement":
      return reExported(holder);
    default:
      return assigned(holder, WHOLE);
  }
}

function imported(clause: SyntaxNode): Binding[] {
  if (clause.type === "identifier") return [{ name: DEFAULT, local: clause.text }];
  if (clause.type === "namespace_import") return [{ name: WHOLE, local: clause.lastNamedChild!.text }];
  return namesIn(clause).map(([name, local]) => ({ name, local }));
}

function reExported(statement: SyntaxNode): Binding[] {
  const clause = statement.namedChildren.find(({ type }) => type === "export_clause" || type === "namespace_export");
  if (!clause) return [{ name: EVERY, exported: EVERY }];
  if (clause.type === "namespace_export") return [{ name: WHOLE, exported: clause.text.split(/\s/).at(-1)! }];
  return namesIn(clause).map(([name, exported]) => ({ name, exported }));
}

/** `{ a, type b as c }` gives a, a and b, c. Read as text, because a barrel can list thousands. */
function namesIn(clause: SyntaxNode): [string, string][] {
  const list = clause.text.replace(/\/\/.*|\/\*[^]*?\*\//g, " ").slice(1, -1);
  return list.split(",").flatMap((entry): [string, string][] => {
    const words: string[] = entry.match(/[^\s"']+/g) ?? [];
    // Without the modifier `type`, an entry has one word or three.
    return words.length === 0 ? [] : [[words[words.length % 2 === 0 ? 1 : 0], words.at(-1)!]];
  });
}

/** Follows the value of `require(...)` or `await import(...)`, or its member `name`, to where it is kept. */
function assigned(value: SyntaxNode, name: string): Binding[] | undefined {
  const parent = value.parent;
  if (!parent) return undefined;
  if (TRANSPARENT.includes(parent.type)) return assigned(parent, name);
  if (parent.type === "expression_statement") return [];
  if (parent.type === "member_expression" && name === WHOLE) {
    return assigned(parent, parent.childForFieldName("property")!.text);
  }
  if (parent.type === "variable_declarator") return declared(parent.childForFieldName("name")!, name);
  const exported = exportedNameOf(value);
  if (
    name === WHOLE && (exported === DEFAULT || (parent.type === "spread_element" && isExportedObject(parent.parent)))
  ) {
    return [{ name: EVERY, exported: EVERY }];
  }
  return exported ? [{ name, exported }] : undefined;
}

function declared(pattern: SyntaxNode, name: string): Binding[] | undefined {
  if (pattern.type === "identifier") return [{ name, local: pattern.text }];
  if (pattern.type !== "object_pattern" || name !== WHOLE) return undefined;
  const bindings: Binding[] = [];
  for (const part of pattern.namedChildren) {
    if (part.type === "comment") continue;
    const plain = /^([\w$]+)\s*(?::\s*([\w$]+)\s*)?(?:=|$)/.exec(part.text);
    if (!plain) return undefined;
    bindings.push({ name: plain[1], local: plain[2] ?? plain[1] });
  }
  return bindings;
}

/** The name that importers get, if this expression is exported as it stands, in either module system. */
export function exportedNameOf(value: SyntaxNode): string | undefined {
  const parent = value.parent;
  if (parent?.type === "export_statement") return DEFAULT;
  if (parent?.type === "object") return isExportedObject(parent) ? value.text : undefined;
  if (parent?.lastNamedChild?.id !== value.id) return undefined;
  const target = parent.firstNamedChild!;
  if (parent.type === "pair") return isExportedObject(parent.parent) ? target.text.replace(/["']/g, "") : undefined;
  if (parent.type !== "assignment_expression") return undefined;
  const exports = /^(?:module\.exports|(?:module\.)?exports\.([\w$]+))$/.exec(target.text);
  return exports ? exports[1] ?? DEFAULT : undefined;
}

function isExportedObject(node: SyntaxNode | null): boolean {
  return node?.type === "object" && node.parent?.type !== "pair" && exportedNameOf(node) === DEFAULT;
}
