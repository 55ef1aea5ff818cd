import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { graph } from "../../src/cli/graph.ts";
import { impact } from "../../src/cli/impact.ts";
import { screen } from "../../src/cli/screen.ts";
import { writeFiles } from "../support/files.ts";
import { project } from "../support/graph.ts";

const FILES = {
  "price.ts": "export function total() {}\n",
  "cart.ts": `import { total } from "./price";\ntotal();\n`,
  "cart.test.ts": `import "./cart";\nimport "./gone";\n`,
};

async function run(command, { dir, services }, positionals, options = {}) {
  const written = { out: "", err: "" };
  const host = { services, cwd: dir, work: {}, out: (text) => written.out += text, err: (text) => written.err += text };
  assert.equal(await command.run({ positionals, options }, host), 0);
  return written;
}

Deno.test("graph prints JSON relative to its folder, and warns of what it could not analyse", async () => {
  const nested = Object.fromEntries(Object.entries(FILES).map(([path, text]) => [`shop/${path}`, text]));
  const { out, err } = await run(graph, project({ ...nested, "shop/data.ts": new Uint8Array(64) }), ["shop"]);
  assert.deepEqual(JSON.parse(out), {
    files: ["cart.test.ts", "cart.ts", "data.ts", "price.ts"],
    edges: { "cart.test.ts": ["cart.ts"], "cart.ts": ["price.ts"], "price.ts": [] },
    unresolved: [{ path: "cart.test.ts", specifier: "./gone", line: 2 }],
    unanalysed: [{ path: "data.ts", reason: "binary" }],
  });
  assert.match(err, /1 file not analysed.*data\.ts/);
});

Deno.test("a file's name stays text in Mermaid", async () => {
  const { out } = await run(graph, project({ "a];%%.js": `import "./b";`, "b.js": "" }), [], { format: "mermaid" });
  assert.equal(out, `flowchart LR\n  n0["a#93;#59;#37;#37;.js"]\n  n1["b.js"]\n  n0 --> n1\n`);
});

Deno.test("a file's name cannot steer the terminal from inside JSON", async () => {
  const name = "a\u202eb\u009b.js";
  const shop = project({ [name]: "eval(code);\n" });
  const runs = [[graph, [], "json"], [impact, [name], "json"], [screen, [], "json"]];
  for (const [command, positionals, format] of runs) {
    const { out } = await run(command, shop, positionals, { format });
    assert.doesNotMatch(out, /[\u202e\u009b]/);
    assert.ok(JSON.stringify(JSON.parse(out)).includes(name));
  }
});

Deno.test("impact lists call sites, dependents and tests, and refuses what is not there", async () => {
  const shop = project(FILES);
  const { out } = await run(impact, shop, ["./price.ts"], { function: "total" });
  assert.match(
    out,
    /^Risk: LOW\n[^]*Call sites \(1\):\n {2}cart\.ts:2\n\nAffected \(1\):\n {2}cart\.ts:2 \(direct\)\n\nTests \(1\):\n {2}cart\.test\.ts\n$/,
  );
  await assert.rejects(run(impact, shop, ["prize.ts"]), { code: "FILE_NOT_FOUND" });
  await assert.rejects(run(impact, shop, [], { function: "total" }), { code: "USAGE" });
  await assert.rejects(run(impact, shop, []), { code: "NO_BASE" });
});

Deno.test("impact --base finds those who still import a file that was renamed", async () => {
  const shop = project(FILES);
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  for (const args of [["init", "-q", "-b", "main"], ["add", "."], ["commit", "-qm", "Start"]]) {
    execFileSync("git", [...identity, ...args], { cwd: shop.dir });
  }
  assert.equal((await run(impact, shop, [])).out, "No files changed.\n");
  writeFiles(shop.dir, { "price.ts": null, "cost.ts": FILES["price.ts"] });
  const { changed, affected, tests } = JSON.parse((await run(impact, shop, [], { base: "main", format: "json" })).out);
  assert.deepEqual([changed, tests], [["cost.ts", "price.ts"], ["cart.test.ts"]]);
  assert.deepEqual(affected[0], { path: "cart.ts", depth: 1, line: 1 });
  assert.deepEqual(JSON.parse((await run(impact, shop, [], { base: "auto", format: "json" })).out).changed, changed);
  await assert.rejects(run(impact, shop, [], { base: "nowhere" }), { name: "Refusal" });
  writeFiles(shop.dir, { "part/a.ts": "" });
  assert.equal((await run(impact, shop, ["cart.ts"])).err, "");
  assert.match((await run(impact, { ...shop, dir: `${shop.dir}/part` }, ["a.ts"])).err, /Only this folder/);
});
