import assert from "node:assert/strict";
import { posix } from "node:path";
import { REPOSITORY } from "./support/cli.ts";
import { readTree } from "./support/files.ts";

const filesIn = (...folders) => folders.flatMap((folder) => Object.entries(readTree(REPOSITORY, folder)));
const SOURCE = filesIn("src").filter(([path]) => path.endsWith(".ts"));
const layerOf = (path) => path === "src/main.ts" ? "launch" : path.split("/")[1];

/** Every import of one source file by another, of types and lazy ones too. */
const IMPORTS = SOURCE.flatMap(([from, text]) =>
  [...codeOf(text).matchAll(/(?:^(?:import|export|\}).* from |^import |\bimport\()"(\.[^"]+)"/gm)]
    .map(([, name]) => ({ from, to: posix.join(posix.dirname(from), name) }))
    .filter(({ to }) => to.startsWith("src/"))
);

function codeOf(text) {
  return text.replace(/^\s*\/\*[^]*?\*\//gm, "").replace(/(^|\s)\/\/ .*/gm, "");
}

/** The imports that lead from a folder back to itself, if there are any. Each subfolder counts by itself. */
function ringIn(imports) {
  const across = imports.filter(({ from, to }) => posix.dirname(from) !== posix.dirname(to));
  const leaving = Map.groupBy(across, ({ from }) => posix.dirname(from));
  const cleared = new Set();
  function search(folder, trail) {
    const start = trail.findIndex(({ from }) => posix.dirname(from) === folder);
    if (start >= 0) return trail.slice(start).map(({ from, to }) => `${from} -> ${to}`);
    if (cleared.has(folder)) return undefined;
    for (const step of leaving.get(folder) ?? []) {
      const ring = search(posix.dirname(step.to), [...trail, step]);
      if (ring) return ring;
    }
    cleared.add(folder);
  }
  return [...leaving.keys()].map((folder) => search(folder, [])).find(Boolean);
}

function unusedExports(source, users) {
  const words = users.map(([path, text]) => [path, new Set(codeOf(text).match(/\w+/g))]);
  return source.flatMap(([path, text]) =>
    [...text.matchAll(/^export (?:async )?(?:const|class|function\*?) (\w+)/gm)]
      .filter(([, name]) => !words.some(([other, used]) => other !== path && used.has(name)))
      .map(([, name]) => `${path}: ${name}`)
  );
}

const WRITES = new RegExp(
  "\\bDeno\\.(write\\w*File|mkdir|makeTemp|remove|rename|copyFile|create|truncate|symlink|link|chmod|chown|utime)\\w*\\(" +
    "|\\b(write|append|create|createNew|truncate): true\\b|\\b(writeFile|appendFile|mkdir|rm|unlink)Sync\\(",
);

function layersWith(pattern) {
  return [...new Set(SOURCE.filter(([, text]) => pattern.test(codeOf(text))).map(([path]) => layerOf(path)))];
}

Deno.test("imports keep to the table in docs/architecture.md", () => {
  const doc = Deno.readTextFileSync(`${REPOSITORY}docs/architecture.md`);
  const table = doc.slice(doc.indexOf("## Layers")).split("\n## ")[0];
  const allowed = Object.fromEntries(
    [...table.matchAll(/^\| `(\w+)` .*\| ([\w, ]+?) +\|\r?$/gm)].map(([, layer, list]) => [layer, list.split(", ")]),
  );
  const upward = IMPORTS.filter(({ from, to }) => {
    const may = [layerOf(from), ...allowed[layerOf(from)]];
    return !may.includes("anything") && !may.includes(layerOf(to));
  });
  assert.deepEqual(upward, []);
});

Deno.test("no folders import each other in a ring", () => {
  assert.equal(ringIn(IMPORTS)?.join("\n"), undefined);
});

Deno.test("the SDK, the parser and the disk each stay in their layer", () => {
  assert.deepEqual(layersWith(/from "@modelcontextprotocol/), ["mcp"]);
  assert.deepEqual(layersWith(/(from |import\()"web-tree-sitter"/), ["code"]);
  const pure = ["secrets", "plan", "quotes", "debate", "briefs", "report", "graph_view", "languages"];
  assert.deepEqual(layersWith(/\bDeno\.\w+\(|"node:fs/).filter((layer) => pure.includes(layer)), []);
});

Deno.test("only the store writes, bar the doctor's probe, which shows that the runtime forbids it", () => {
  const writers = SOURCE.filter(([, text]) => WRITES.test(codeOf(text))).map(([path]) => path);
  assert.deepEqual(writers.filter((path) => layerOf(path) !== "store"), ["src/cli/permission_probes.ts"]);
});

Deno.test("every exported value is used by another file", () => {
  assert.deepEqual(unusedExports(SOURCE, filesIn("src", "scripts", "tests")), []);
});

Deno.test("these checks see a ring of subfolders, an export that only a comment names, and a write", () => {
  const chain = [{ from: "src/a/x/1.ts", to: "src/a/y/2.ts" }, { from: "src/a/y/3.ts", to: "src/a/4.ts" }];
  assert.equal(ringIn(chain), undefined);
  assert.equal(ringIn([...chain, { from: "src/a/5.ts", to: "src/a/x/1.ts" }]).length, 3);

  const source = [["a.ts", "export const lonely = 1;"]];
  assert.deepEqual(unusedExports(source, [["b.ts", "/** See `lonely`. */\nrun(); // lonely"]]), ["a.ts: lonely"]);
  assert.deepEqual(unusedExports(source, [["b.ts", "run(lonely);"]]), []);

  assert.match("Deno.writeTextFileSync(path, text)", WRITES);
  assert.match("Deno.openSync(path, { append: true })", WRITES);
  assert.doesNotMatch("Deno.openSync(path, { read: true })", WRITES);
});
