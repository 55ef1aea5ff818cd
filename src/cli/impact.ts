import { resolve } from "node:path";
import { jsonText } from "../base/json.ts";
import { isTestPath } from "../base/file_kinds.ts";
import { oneLine, plural } from "../base/text.ts";
import { changedSince, isBelowRepositoryTop } from "../review/inspect/changed_files.ts";
import { openIndex, openWorkspace, type Ripple } from "../review/open_project.ts";
import { type Command, usageError } from "./command.ts";

export const impact: Command = {
  summary: "Show what a change can break, and which tests reach it",
  usage: "impact [FILE...] [--base REF] [--function NAME] [--format text|json]",
  details:
    "Run it in the project's root. With neither FILE nor --base, the change is this branch against the default one.",
  options: {
    base: { value: "REF", help: "Take the files that differ from the merge base with REF; auto is the default branch" },
    function: { value: "NAME", help: "Trace one definition of one FILE, and list its call sites" },
    format: { choices: ["text", "json"], help: "The default is text" },
  },
  async run({ positionals, options }, host) {
    const { base, function: name } = options as Record<string, string | undefined>;
    if (name !== undefined && (positionals.length !== 1 || base !== undefined)) {
      throw usageError("--function needs exactly one FILE, and no --base.", "Name the file that defines it.");
    }
    const workspace = openWorkspace(host.services, host.cwd);
    const index = openIndex(host.services, workspace);
    const named = positionals.map((path) => workspace.relative(resolve(host.cwd, path)));
    const { paths, deleted } = base !== undefined || named.length === 0
      ? await changedSince({ services: host.services, workspace, work: host.work }, base ?? "auto")
      : { paths: [], deleted: undefined };
    const changed = [...new Set([...named, ...paths])];
    const ripple = name === undefined
      ? await index.impact(changed, { deleted }, host.work)
      : await index.ripple(changed[0], { name }, host.work);
    const result = { changed, ...ripple, tests: ripple.tests.filter((path) => !deleted?.has(path)) };
    host.out(options.format === "json" ? jsonText(result, { compact: true }) : textOf(result));
    if (isBelowRepositoryTop(workspace)) {
      host.err("Only this folder was searched for dependents. Run it at the top of the repository to search all.\n");
    }
    return 0;
  },
};

function textOf({ changed, affected, tests, callSites, riskLevel, reasons }: Ripple & { changed: string[] }): string {
  if (changed.length === 0) return "No files changed.\n";
  const section = (title: string, lines: string[]) =>
    lines.length === 0 ? [] : ["", `${title} (${lines.length}):`, ...lines.map((line) => `  ${oneLine(line)}`)];
  const dependents = affected.filter(({ path }) => !isTestPath(path))
    .map((file) => `${file.path}:${file.line} (${distanceOf(file)})`);
  const sites = callSites.map(({ path, line, foundByName }) =>
    `${path}:${line}${foundByName ? " (found by name)" : ""}`
  );
  return [
    `Risk: ${riskLevel}`,
    ...reasons.map((reason) => `  ${reason}`),
    ...section("Changed", changed),
    ...section("Call sites", sites),
    ...section("Affected", dependents),
    ...section("Tests", tests),
    "",
  ].join("\n");
}

function distanceOf({ depth, foundByName }: Ripple["affected"][number]): string {
  const distance = depth === 1 ? "direct" : `${plural(depth, "step")} away`;
  return foundByName ? `${distance}, found by name` : distance;
}
