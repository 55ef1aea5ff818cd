import type { Syntax, SyntaxNode } from "../shared/syntax/node.ts";
import { DEFAULT, EXPORTS } from "./bindings.ts";

type Export = [exported: string, local: string];

/** What the outline calls a function that is all that its file exports. */
const WHOLE_EXPORT = "module.exports";

/** What the top of a file exports, in either module system. */
export function exportsOf({ root }: Syntax): Export[] {
  return root.namedChildren.flatMap((statement) => {
    if (statement.type === "export_statement") return exportedBy(statement);
    const assignment = statement.type === "expression_statement" ? statement.firstNamedChild : null;
    return assignment?.type === "assignment_expression" ? assignedBy(assignment) : [];
  });
}

function exportedBy(statement: SyntaxNode): Export[] {
  const declaration = statement.childForFieldName("declaration");
  if (statement.children.some(({ type }) => type === DEFAULT || type === "=")) {
    return [[DEFAULT, localNameOf(statement.lastNamedChild!) ?? DEFAULT]];
  }
  if (declaration) return namesDeclaredBy(declaration).map((name) => [name, name]);
  return statement.descendantsOfType("export_specifier").map((specifier) => {
    const name = specifier.childForFieldName("name")!.text;
    return [specifier.childForFieldName("alias")?.text ?? name, name];
  });
}

function namesDeclaredBy(declaration: SyntaxNode): string[] {
  const name = declaration.childForFieldName("name");
  if (!name) {
    return declaration.namedChildren.filter(({ type }) => /decl|signature/.test(type)).flatMap(namesDeclaredBy);
  }
  if (!name.type.endsWith("pattern")) return [name.text];
  return name.descendantsOfType(["identifier", "shorthand_property_identifier_pattern"]).map(({ text }) => text);
}

function assignedBy(assignment: SyntaxNode): Export[] {
  const target = EXPORTS.exec(assignment.childForFieldName("left")!.text);
  const value = assignment.childForFieldName("right");
  if (!target || !value) return [];
  if (target[1]) return [[target[1], value.type === "identifier" ? value.text : target[1]]];
  if (value.type !== "object") return [[DEFAULT, localNameOf(value) ?? WHOLE_EXPORT]];
  return value.namedChildren.flatMap((member): Export[] => {
    const key = member.childForFieldName("key") ?? member.childForFieldName("name") ?? member;
    if (!key.type.endsWith("identifier")) return [];
    const held = member.childForFieldName("value");
    return [[key.text, held?.type === "identifier" ? held.text : key.text]];
  });
}

/** A wrapper such as `memo(Button)` is used as what it wraps. */
function localNameOf(value: SyntaxNode): string | undefined {
  if (value.type === "identifier") return value.text;
  const wrapped = value.type === "call_expression" ? value.childForFieldName("arguments")?.firstNamedChild : null;
  return wrapped ? localNameOf(wrapped) : value.childForFieldName("name")?.text;
}
