import { MAX_SYNTAX_DEPTH } from "../../base/limits.ts";
import type { Definition } from "../../base/outline.ts";
import { maskTitle } from "../../secrets/published.ts";
import { clip, oneLine } from "../../base/text.ts";
import type { Language } from "../../languages/shared/language.ts";
import { lineOf, type Syntax, type SyntaxNode } from "../../languages/shared/syntax/node.ts";

const KIND_PREFIX = "definition.";
const MAX_NAME_CHARS = 120;
const PLAIN_NAME = /^[\w$#]{1,19}$/;

/** A definition with its place in the tree. */
export interface DefinitionNode {
  definition: Definition;
  node: SyntaxNode;
  name: SyntaxNode;
}

/** The query walks the whole tree, and both the outline and the declarations need it. */
const DEFINITIONS = new WeakMap<Syntax, DefinitionNode[]>();

/** Sorted by first line, and then outermost first. */
export function outlineOf(language: Language, syntax: Syntax): Definition[] {
  return definitionNodes(language, syntax).map(({ definition }) => definition)
    .sort((a, b) => a.startLine - b.startLine || b.endLine - a.endLine);
}

export function definitionNodes(language: Language, syntax: Syntax): DefinitionNode[] {
  if (!DEFINITIONS.has(syntax)) DEFINITIONS.set(syntax, queryDefinitions(language, syntax));
  return DEFINITIONS.get(syntax)!;
}

function queryDefinitions(language: Language, syntax: Syntax): DefinitionNode[] {
  const rankOf = (kind: string) => language.outline.indexOf(KIND_PREFIX + kind);
  const byNameNode = new Map<number, DefinitionNode>();
  for (const match of syntax.matches(language.outline, MAX_SYNTAX_DEPTH)) {
    const capture = Object.keys(match).find((key) => key.startsWith(KIND_PREFIX));
    if (!capture || !match.name) continue;
    const node = match[capture]!;
    const startLine = firstLineOf(node, language.decorators);
    const endLine = lastLineOf(node);
    const { definition: known, node: knownNode = node } = byNameNode.get(match.name.id) ?? {};
    const kind = capture.slice(KIND_PREFIX.length);
    const definition = {
      name: known?.name ?? nameFrom(match.name.text),
      kind: known && rankOf(known.kind) < rankOf(kind) ? known.kind : kind,
      startLine: Math.min(startLine, known?.startLine ?? startLine),
      endLine: Math.max(endLine, known?.endLine ?? endLine),
    };
    const widest = knownNode.startIndex < node.startIndex ? knownNode : node;
    byNameNode.set(match.name.id, { definition, node: widest, name: match.name });
  }
  return [...byNameNode.values()];
}

function firstLineOf(node: SyntaxNode, decorators: readonly string[] | undefined): number {
  let first = node;
  while (decorators) {
    const before = first.previousNamedSibling;
    if (!before || !decorators.includes(before.type)) break;
    first = before;
  }
  return lineOf(first);
}

/** Some nodes, such as C's `#define`, take in the line break that ends them. */
export function lastLineOf(node: SyntaxNode): number {
  const { row, column } = node.endPosition;
  return column === 0 && row > node.startPosition.row ? row : row + 1;
}

/** A test's title or a selector is free text, which may hold anything. */
function nameFrom(text: string): string {
  if (PLAIN_NAME.test(text)) return text;
  return clip(oneLine(maskTitle(text.replace(/^(["'`])(.*)\1$/s, "$2"))), MAX_NAME_CHARS);
}
