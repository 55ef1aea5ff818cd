import { type Binding, EVERY, WHOLE } from "../shared/language.ts";
import type { SyntaxNode } from "../shared/syntax/node.ts";

export const DEFAULT = "default";

export const EXPORTS = /^(?:module\.exports|(?:module\.)?exports\.([\w$]+))$/;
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
  const { type } = holder;
  if (!STATEMENTS.includes(type)) return holder.hasError ? undefined : assigned(holder, WHOLE);
  if (type === "import_require_clause") return [{ name: WHOLE, local: holder.firstNamedChild!.text }];
  return holder.hasError ? undefined : bindingsIn(holder.text, type === "import_statement" ? "local" : "exported");
}

/** Reads a well-formed statement as text, which is several times as fast as a walk over its nodes. */
function bindingsIn(statement: string, side: "local" | "exported"): Binding[] {
  const code = statement.replace(/\/\/.*|\/\*[^]*?\*\//g, " ");
  // Without `from`, only the file's effects are imported.
  const clause = /^\w+\b\s*["']/.test(code) ? "" : /^\w+\b([^]*?)\bfrom\s*["']/.exec(code)?.[1] ?? "";
  const [outside, listed = ""] = clause.split(/[{}]/);
  const bindings: Binding[] = [];
  for (const entry of outside.split(",")) {
    const last = entry.match(/[^\s"'*]+/g)?.at(-1);
    if (entry.includes("*")) {
      bindings.push(/\bas\b/.test(entry) ? { name: WHOLE, [side]: last } : { name: EVERY, [side]: EVERY });
    } else if (last && last !== "type") bindings.push({ name: DEFAULT, [side]: last });
  }
  for (const entry of listed.split(",")) {
    const words = entry.match(/[^\s"']+/g);
    // Without the modifier `type`, an entry has one word or three: `a`, `a as b`.
    if (words) bindings.push({ name: words[words.length % 2 === 0 ? 1 : 0], [side]: words.at(-1) });
  }
  return bindings;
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
  const exports = EXPORTS.exec(target.text);
  return exports ? exports[1] ?? DEFAULT : undefined;
}

function isExportedObject(node: SyntaxNode | null): boolean {
  return node?.type === "object" && node.parent?.type !== "pair" && exportedNameOf(node) === DEFAULT;
}
