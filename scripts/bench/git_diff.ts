// The list of changed files, beside isomorphic-git's statusMatrix: by the number of files, then by the size of the
// pack. Each figure is the median of fresh processes, timed from after their imports, and the runs are interleaved.

import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { tempDir, writeFiles } from "../../tests/support/files.ts";
import { git, gitWithInput } from "../../tests/support/git.ts";
import { run } from "../build/process.ts";
import { median, sizes } from "./support/measure.ts";
import { printHeadings, printRow } from "./support/table.ts";

const PEER = "isomorphic-git@1.45.12";
const RUNS = 3;
const CHANGED = 100;
const FILES_PER_FOLDER = 20;
/** `history` is the number of further objects in the pack, of 1 KB each. */
const REPOSITORIES = sizes(
  [{ files: 10_000, history: 0 }, { files: 10_000, history: 100_000 }],
  [{ files: 100_000, history: 0 }, { files: 10_000, history: 1_000_000 }],
);

interface Figures {
  wallMs: number;
  cpuMs: number;
  peakMb: number;
}

/** A script that runs `countChanges` on the repository at `dir` and prints its figures. */
function probe(imports: string, countChanges: string): string {
  return `
    import fs from "node:fs";
    import process from "node:process";
    ${imports}
    const dir = process.argv[2];
    const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
    ${countChanges}
    const [wallMs, cpu] = [performance.now() - start, process.cpuUsage()];
    if (count !== ${CHANGED}) throw new Error(count + " changes");
    // On Linux, maxRSS starts from that of the parent process.
    const status = process.platform === "linux" && fs.readFileSync("/proc/self/status", "utf8");
    const peakKb = status ? /VmHWM:\\s*(\\d+)/.exec(status)[1] : process.resourceUsage().maxRSS;
    const cpuMs = (cpu.user + cpu.system - cpuBefore.user - cpuBefore.system) / 1000;
    console.log(JSON.stringify({ wallMs, cpuMs, peakMb: peakKb / 1024 }));`;
}

async function contenders(): Promise<Map<string, string[]>> {
  const dir = tempDir({
    "package.json": "{}",
    "ours.mjs": probe(
      `import { Repository } from "${import.meta.resolve("../../src/git/repository.ts")}";`,
      `const repository = Repository.open(dir, {});
       const count = (await repository.changesSince(await repository.mergeBase("main"))).length;`,
    ),
    "peer.mjs": probe(
      'import git from "isomorphic-git";',
      `const rows = await git.statusMatrix({ fs, dir, ref: "main", refresh: false });
       const count = rows.filter(([, base, workTree]) => base !== workTree).length;`,
    ),
  });
  await run("npm", ["install", "--silent", "--ignore-scripts", "--prefix", dir, PEER]);
  const config = join(import.meta.dirname!, "../../deno.json");
  return new Map([
    ["Elenchus", [Deno.execPath(), "run", "-A", "--config", config, join(dir, "ours.mjs")]],
    [`${PEER} on Node`, ["node", join(dir, "peer.mjs")]],
  ]);
}

function pathOf(file: number): string {
  const folder = Math.floor(file / FILES_PER_FOLDER);
  return `src/p${Math.floor(folder / FILES_PER_FOLDER)}/m${folder}/f${file}.ts`;
}

function sourceOf(file: number): string {
  return Array.from({ length: 40 }, (_, line) => `export const v${file}_${line} = ${file * line};\n`).join("");
}

function* importStream(files: number, history: number): Generator<string> {
  const data = (text: string) => `data ${text.length}\n${text}\n`;
  for (let made = 0; made < history; made += 100) {
    yield Array.from({ length: 100 }, () => `blob\n${data(randomBytes(750).toString("base64"))}`).join("");
  }
  yield `commit refs/heads/main\ncommitter A <a@example.com> 1700000000 +0000\n${data("Start")}`;
  for (let file = 0; file < files; file++) yield `M 100644 inline ${pathOf(file)}\n${data(sourceOf(file))}`;
}

/** One pack, and a branch on which half of the changes are committed. */
async function makeRepository(files: number, history: number): Promise<string> {
  const dir = tempDir();
  git(dir, "init", "-q");
  await gitWithInput(dir, ["-c", "pack.compression=1", "fast-import", "--quiet"], importStream(files, history));
  git(dir, "reset", "-q", "--hard");
  git(dir, "switch", "-qc", "feature");
  // Git trusts no file time from the second in which it wrote the index, and a checkout in use is older than that.
  await new Promise((resolve) => setTimeout(resolve, 1100));
  for (let change = 0; change < CHANGED; change++) {
    if (change === CHANGED / 2) git(dir, "commit", "-qam", "Edit");
    const file = change * files / CHANGED;
    writeFiles(dir, { [pathOf(file)]: `${sourceOf(file)}// Edited.\n` });
  }
  return dir;
}

function measure([command, ...args]: string[], dir: string): Figures {
  const { stdout, success } = new Deno.Command(command, { args: [...args, dir], stderr: "inherit" }).outputSync();
  if (!success) throw new Error(`${command} failed.`);
  return JSON.parse(new TextDecoder().decode(stdout));
}

const commands = [...await contenders()];
printHeadings("Files", "Pack (MB)", "Packed objects", "Reader", "Time (ms)", "CPU (ms)", "Peak memory (MB)");
for (const { files, history } of REPOSITORIES) {
  const dir = await makeRepository(files, history);
  const [, objects, packKb] = /in-pack: (\d+)[^]*size-pack: (\d+)/.exec(git(dir, "count-objects", "-v"))!.map(Number);
  const rounds = Array.from({ length: RUNS }, () => commands.map(([, command]) => measure(command, dir)));
  commands.forEach(([name], at) => {
    const medianOf = (key: keyof Figures) => median(rounds.map((round) => round[at][key]));
    printRow(files, packKb / 1024, objects, name, medianOf("wallMs"), medianOf("cpuMs"), medianOf("peakMb"));
  });
  Deno.removeSync(dir, { recursive: true });
}
