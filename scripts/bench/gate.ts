// Times the commands that read the store, on copies of the demo's session. Each copy holds the same confirmed finding.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { inTempDir, REPOSITORY, run } from "../build/process.ts";
import { median } from "./support/measure.ts";

const COMMANDS = [["gate"], ["report", "--format", "html"], ["sessions"], ["prune", "--older-than", "0", "--dry-run"]];
const RUNS = 3;

function medianMs(words: string[], dataDir: string): number {
  const args = ["run", "-A", join(REPOSITORY, "src/main.ts"), ...words, "--data-dir", dataDir];
  const times = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    const { code, stderr } = new Deno.Command(Deno.execPath(), { args, cwd: join(REPOSITORY, "scripts/demo/shop") })
      .outputSync();
    if (code > 1) throw new Error(new TextDecoder().decode(stderr));
    return performance.now() - start;
  });
  return Math.round(median(times));
}

await inTempDir(async (dataDir) => {
  await run(Deno.execPath(), ["run", "-A", "scripts/demo.ts", dataDir]);
  const sessions = join(dataDir, "sessions");
  const [{ name: id }] = Deno.readDirSync(sessions);
  console.log(
    `| Sessions | ${COMMANDS.map(([name]) => `\`${name}\``).join(" | ")} |\n|${" --- |".repeat(COMMANDS.length + 1)}`,
  );
  let stored = 1;
  for (const count of [1, 100, 1000]) {
    for (; stored < count; stored++) cpSync(join(sessions, id), join(sessions, `${id}-${stored}`), { recursive: true });
    console.log(`| ${count} | ${COMMANDS.map((words) => `${medianMs(words, dataDir)} ms`).join(" | ")} |`);
  }
});
