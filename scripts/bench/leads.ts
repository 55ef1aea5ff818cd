// How often a lead lands on a known vulnerability, how many leads ordinary code gets, and what finding them costs.
// A checkout that --clone names is measured in place of the usual projects. Packages are read, never run.

import { appendFileSync, cpSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { openWorkspace } from "../../src/review/open_project.ts";
import { screenTarget } from "../../src/review/inspect/screen.ts";
import { createServices } from "../../src/review/services.ts";
import { spawnParser } from "../../tests/support/graph.ts";
import { BENCH_FLAGS } from "./support/flags.ts";
import { npmPackage } from "./support/measure.ts";

const NEAR_LINES = 3;

/** Weak lines as labelled by the OpenSSF CVE Benchmark and SecBench.js. */
const VULNERABILITIES: [cve: string, spec: string, file: string, line: number][] = [
  ["CVE-2018-3772", "whereis@0.4.0", "index.js", 4],
  ["CVE-2018-16460", "ps@0.0.2", "lib/index.js", 8],
  ["CVE-2019-10746", "mixin-deep@2.0.0", "index.js", 21],
  ["CVE-2018-16472", "cached-path-relative@1.0.1", "lib/index.js", 39],
  ["CVE-2018-3752", "merge-options@1.0.0", "index.js", 73],
  ["CVE-2017-18077", "brace-expansion@1.1.6", "index.js", 109],
  ["CVE-2017-16118", "forwarded@0.1.1", "index.js", 14],
  ["CVE-2019-5413", "morgan@1.9.0", "index.js", 391],
  ["CVE-2019-16769", "serialize-javascript@2.1.0", "index.js", 191],
  ["CVE-2018-3732", "resolve-path@1.3.3", "index.js", 89],
  ["CVE-2018-1000620", "cryptiles@4.1.1", "lib/index.js", 32],
  ["CVE-2019-20149", "kind-of@6.0.2", "index.js", 69],
];

/** With an empty index, and with parser threads that have yet to start. */
async function screenCold(folder: string, target = ".") {
  const dataDir = Deno.makeTempDirSync();
  const services = createServices({ dataDir, roots: [], gitEnv: {}, spawnParser });
  const start = performance.now();
  try {
    const { files } = await screenTarget(services, openWorkspace(services, folder), target, {});
    const lines = files.reduce((sum, file) => sum + file.lines, 0);
    return { leads: files.flatMap((file) => file.leads), lines, seconds: (performance.now() - start) / 1000 };
  } finally {
    services.parsers.close();
    rmSync(dataDir, { recursive: true });
  }
}

async function printVulnerabilities(): Promise<void> {
  console.log("| Vulnerability | Package | Lead within three lines | Leads | Lines |\n| --- | --- | --- | --: | --: |");
  for (const [cve, spec, file, line] of VULNERABILITIES) {
    const { leads, lines } = await screenCold(await npmPackage(spec), file);
    const near = leads.find((lead) => Math.abs(lead.line - line) <= NEAR_LINES);
    console.log(`| ${cve} | ${spec} | ${near?.rule ?? "none"} | ${leads.length} | ${lines} |`);
  }
}

async function printDensities(folders: [name: string, folder: string][]): Promise<void> {
  console.log("\n| Project | Lines | Leads | Per 100 lines | Seconds |\n| --- | --: | --: | --: | --: |");
  for (const [name, folder] of folders) {
    const { leads, lines, seconds } = await screenCold(folder);
    const density = (100 * leads.length / lines).toFixed(2);
    console.log(`| ${name} | ${lines} | ${leads.length} | ${density} | ${seconds.toFixed(1)} |`);
  }
}

const { clone } = parseArgs({ args: Deno.args, options: BENCH_FLAGS }).values;
if (clone) {
  await printDensities([[basename(clone), clone]]);
} else {
  await printVulnerabilities();
  const eslint = join(await npmPackage("eslint@8.57.1"), "lib");
  const copies = Deno.makeTempDirSync();
  // Each copy ends in its own comment, or the index would know it by its content.
  for (let copy = 0; copy < 10; copy++) {
    cpSync(eslint, join(copies, `${copy}`), { recursive: true });
    for (const file of readdirSync(join(copies, `${copy}`), { recursive: true, encoding: "utf8" })) {
      if (file.endsWith(".js")) appendFileSync(join(copies, `${copy}`, file), `// ${copy}`);
    }
  }
  await printDensities([["eslint", eslint], ["eslint, ten times", copies]]);
  rmSync(copies, { recursive: true });
}
