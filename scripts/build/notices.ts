import { join } from "node:path";
import { run } from "./process.ts";

interface NpmPackage {
  name: string;
  version: string;
  dependencies: string[];
  localPath: string;
}

interface ModuleGraph {
  modules: { npmPackage?: string }[];
  npmPackages: Record<string, NpmPackage>;
}

/** The licence of every npm package that these modules import, and of what those depend on. */
export async function thirdPartyNotices(entries: readonly string[]): Promise<string> {
  const packages = new Map<string, NpmPackage>();
  for (const entry of entries) {
    const graph: ModuleGraph = JSON.parse(await run(Deno.execPath(), ["info", "--json", entry]));
    const ids = new Set(graph.modules.flatMap(({ npmPackage }) => npmPackage ?? []));
    for (const id of ids) for (const dependency of graph.npmPackages[id].dependencies) ids.add(dependency);
    for (const id of ids) packages.set(id, graph.npmPackages[id]);
  }
  const notices = [...packages.keys()].sort().map((id) => {
    const { name, version, localPath } = packages.get(id)!;
    return `===== ${name} ${version} =====\n\n${licenceIn(localPath).trim()}\n`;
  });
  return ["Elenchus is built from these packages. Only the parts that it uses are included.\n", ...notices].join("\n");
}

function licenceIn(packageDir: string): string {
  const file = [...Deno.readDirSync(packageDir)].find(({ name, isFile }) => isFile && /^licen[cs]e/i.test(name));
  if (file) return Deno.readTextFileSync(join(packageDir, file.name));
  return `Licence: ${JSON.parse(Deno.readTextFileSync(join(packageDir, "package.json"))).license}`;
}
