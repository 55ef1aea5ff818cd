import { join } from "node:path";
import { run } from "./process.ts";

interface ModuleGraph {
  modules: { npmPackage?: string }[];
  npmPackages: Record<string, { name: string; version: string; dependencies: string[]; localPath: string }>;
}

/** The licence of every npm package that the program imports, and of what those depend on. */
export async function thirdPartyNotices(): Promise<string> {
  const graph: ModuleGraph = JSON.parse(await run(Deno.execPath(), ["info", "--json", "src/main.ts"]));
  const ids = new Set(graph.modules.flatMap(({ npmPackage }) => npmPackage ?? []));
  for (const id of ids) for (const dependency of graph.npmPackages[id].dependencies) ids.add(dependency);
  const notices = [...ids].sort().map((id) => {
    const { name, version, localPath } = graph.npmPackages[id];
    return `===== ${name} ${version} =====\n\n${licenceIn(localPath).trim()}\n`;
  });
  return ["Elenchus is built from these packages. Only the parts that it uses are included.\n", ...notices].join("\n");
}

function licenceIn(packageDir: string): string {
  const file = [...Deno.readDirSync(packageDir)].find(({ name, isFile }) => isFile && /^licen[cs]e/i.test(name));
  if (file) return Deno.readTextFileSync(join(packageDir, file.name));
  return `Licence: ${JSON.parse(Deno.readTextFileSync(join(packageDir, "package.json"))).license}`;
}
