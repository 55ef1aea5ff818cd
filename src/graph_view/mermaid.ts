import type { Graph } from "../base/graph.ts";
import { oneLine } from "../base/text.ts";

/** The dependency graph as a Mermaid flowchart. */
export function mermaidGraph({ files, edges }: Graph): string {
  const ids = new Map([...new Set([...files, ...Object.values(edges).flat()])].map((path, i) => [path, `n${i}`]));
  const nodes = [...ids].map(([path, id]) => `  ${id}["${mermaidText(path)}"]`);
  const arrows = Object.entries(edges).flatMap(([from, to]) =>
    to.map((target) => `  ${ids.get(from)} --> ${ids.get(target)}`)
  );
  return ["flowchart LR", ...nodes, ...arrows, ""].join("\n");
}

/** Mermaid reads HTML, Markdown and its own directives in a label, so all punctuation of theirs becomes an entity. */
function mermaidText(text: string): string {
  return oneLine(text).replace(/[^\p{L}\p{N} ./_@+-]/gu, (character) => `#${character.codePointAt(0)};`);
}
