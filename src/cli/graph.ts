import { basename, resolve } from "node:path";
import { listSome, oneLine, plural } from "../base/text.ts";
import { type Graph, openIndex, openWorkspace } from "../review/open_project.ts";
import { type Command, usageError } from "./command.ts";

export const graph: Command = {
  name: "graph",
  summary: "Print which files depend on which",
  usage: "graph [DIR] [--format json|mermaid|html]",
  details: "Paths are relative to DIR, the current folder by default. Manifests above DIR are not read, so name the " +
    "project's root. JSON also lists the imports that could not be resolved and the files that could not be analysed.",
  options: { format: { choices: ["json", "mermaid", "html"], help: "The default is json" } },
  async run({ positionals, options }, host) {
    if (positionals.length > 1) throw usageError("graph takes one folder.", "Name a folder that holds them all.");
    const workspace = openWorkspace(host.services, resolve(host.cwd, positionals[0] ?? "."));
    const found = await openIndex(host.services, workspace).graph(undefined, host.work);
    if (options.format === "html") {
      const { htmlGraph } = await import("../graph_view/page.ts");
      host.out(htmlGraph(found, basename(workspace.root)));
    } else host.out(options.format === "mermaid" ? mermaidOf(found) : `${JSON.stringify(found)}\n`);
    if (found.unanalysed.length > 0) {
      const names = found.unanalysed.map(({ path, reason }) => oneLine(`${path} (${reason})`));
      host.err(`${plural(names.length, "file")} not analysed, so edges may be missing: ${listSome(names)}\n`);
    }
    return 0;
  },
};

function mermaidOf({ files, edges }: Graph): string {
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
