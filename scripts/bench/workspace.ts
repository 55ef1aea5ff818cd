// The cost of walking, checking and reading a project of 5 KB files, twenty to a folder, under 100 ignore rules.
import { join } from "node:path";
import { Workspace } from "../../src/workspace/workspace.ts";

function makeProject(files: number): string {
  const dir = Deno.makeTempDirSync({ prefix: "elenchus-bench-" });
  const rules = Array.from({ length: 50 }, (_, index) => `*.tmp${index}\n/cache${index}/\n`);
  Deno.writeTextFileSync(join(dir, ".gitignore"), rules.join(""));
  for (let index = 0; index < files; index++) {
    const folder = join(dir, `package${Math.floor(index / 400)}`, `part${Math.floor(index / 20)}`);
    Deno.mkdirSync(folder, { recursive: true });
    Deno.writeTextFileSync(join(folder, `file${index}.ts`), `export const total = sum(items, ${index});\n`.repeat(125));
  }
  return dir;
}

async function timed(job: () => unknown): Promise<string> {
  const start = performance.now();
  await job();
  return `${Math.round(performance.now() - start)} ms`;
}

console.log("| Files | Walk | Stat each | Read each |\n| --- | --- | --- | --- |");
for (const size of [1_000, 10_000]) {
  const dir = makeProject(size);
  const workspace = Workspace.open(dir, { roots: [] });
  let files: string[] = [];
  const walk = await timed(async () => ({ files } = await workspace.walk(".")));
  const stat = await timed(() => files.forEach((path) => workspace.stat(path)));
  const read = await timed(() => files.forEach((path) => workspace.read(path)));
  console.log(`| ${size} | ${walk} | ${stat} | ${read} |`);
  Deno.removeSync(dir, { recursive: true });
}
