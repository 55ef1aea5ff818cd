import assert from "node:assert/strict";
import { MAX_FILE_BYTES } from "../../src/base/limits.ts";
import { screen } from "../../src/cli/screen.ts";
import { project } from "../support/graph.ts";

const FILES = {
  ".elenchus.json": `{ "exclude": ["old/**"] }`,
  "a plain.js": "export const id = () => Math.random();\n",
  "calm.js": "export const one = 1;\n",
  "run #1.js": `import "./calm.js";\nexecSync("ls " + folder);\n`,
  "old/run.js": "eval(code);\n",
  "bundle.min.js": `${"eval(code);".repeat(200)}\n`,
  "notes.md": "eval(code);\n",
};

async function run(files, positionals, format) {
  const { dir, services } = project(files);
  let output = "";
  const host = { services, cwd: dir, work: {}, out: (text) => output += text };
  assert.equal(await screen.run({ positionals, options: { format } }, host), 0);
  return output;
}

Deno.test("screen ranks files by risk, and passes over what a review would", async () => {
  const { files, leads } = JSON.parse(await run(FILES, [], "json"));
  assert.deepEqual(files.map(({ path, lines, dependents, leads }) => [path, lines, dependents, leads]), [
    ["run #1.js", 2, 0, 1],
    ["a plain.js", 1, 0, 1],
    ["calm.js", 1, 1, 0],
  ]);
  assert.deepEqual(leads.map(({ path, line, rule }) => `${path}:${line} ${rule}`), [
    "run #1.js:2 shell-command",
    "a plain.js:1 weak-random",
  ]);
});

Deno.test("screen reads source that is only named as minified", async () => {
  const { leads } = JSON.parse(await run({ "hook.min.js": "eval(code);\n" }, [], "json"));
  assert.deepEqual(leads.map(({ path, rule }) => [path, rule]), [["hook.min.js", "dynamic-code"]]);
});

Deno.test("screen takes one file, and writes text by default", async () => {
  assert.match(
    await run(FILES, ["run #1.js"]),
    /^run #1\.js \(risk [\d.]+\)\n +2 +shell-command .*\n\n1 lead in 1 of 1 file\./,
  );
});

Deno.test("screen writes SARIF whose results point at their rules and at encoded paths", async () => {
  const { version, runs: [{ tool, results }] } = JSON.parse(await run(FILES, ["."], "sarif"));
  assert.equal(version, "2.1.0");
  assert.deepEqual(results.map(({ ruleIndex }) => tool.driver.rules[ruleIndex].id), ["shell-command", "weak-random"]);
  const { artifactLocation, region } = results[0].locations[0].physicalLocation;
  assert.deepEqual([artifactLocation.uri, region.startLine], ["run%20%231.js", 2]);
});

Deno.test("source that could not be screened is named in every format", async () => {
  const files = { "huge.js": "x;\n".repeat(MAX_FILE_BYTES / 2) };
  assert.match(await run(files, [], "text"), /Not screened: huge\.js \(too-large\)\nNothing was screened/);
  assert.match(await run(files, [], "sarif"), /Not screened: huge\.js/);
  assert.deepEqual(JSON.parse(await run(files, [], "json")).unscreened, [{ path: "huge.js", reason: "too-large" }]);
});

Deno.test("screen refuses a missing path, and several paths", async () => {
  await assert.rejects(run(FILES, ["gone"]), { name: "Refusal" });
  await assert.rejects(run(FILES, ["calm.js", "old"]), { code: "USAGE" });
});
