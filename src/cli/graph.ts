import { basename, resolve } from "node:path";
import { jsonText } from "../base/json.ts";
import { listSome, oneLine, plural } from "../base/text.ts";
import { mermaidGraph } from "../graph_view/mermaid.ts";
import { usersByName } from "../review/inspect/users_by_name.ts";
import { openIndex, openWorkspace } from "../review/open_project.ts";
import { type Command, usageError } from "./command.ts";

export const graph: Command = {
  summary: "Print which files depend on which",
  usage: "graph [DIR] [--format json|mermaid|html]",
  details: "Paths are relative to DIR, the current folder by default. Manifests above DIR are not read, so name the " +
    "project's root. JSON also lists the imports that could not be resolved and the files that could not be analysed.",
  options: { format: { choices: ["json", "mermaid", "html"], help: "The default is json" } },
  async run({ positionals, options }, host) {
    if (positionals.length > 1) throw usageError("graph takes one folder.", "Name a folder that holds them all.");
    const workspace = openWorkspace(host.services, resolve(host.cwd, positionals[0] ?? "."));
    const index = openIndex(host.services, workspace);
    const found = await index.graph(undefined, host.work);
    if (options.format === "html") {
      const { htmlGraph } = await import("../graph_view/page.ts");
      const byName = await usersByName({ services: host.services, workspace, work: host.work }, index, found);
      host.out(htmlGraph(found, byName, basename(workspace.root)));
    } else host.out(options.format === "mermaid" ? mermaidGraph(found) : jsonText(found, { compact: true }));
    if (found.unanalysed.length > 0) {
      const names = found.unanalysed.map(({ path, reason }) => oneLine(`${path} (${reason})`));
      host.err(`${plural(names.length, "file")} not analysed, so edges may be missing: ${listSome(names)}\n`);
    }
    return 0;
  },
};
