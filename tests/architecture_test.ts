import assert from "node:assert/strict";
import { posix } from "node:path";
import { REPOSITORY } from "./support/cli.ts";
import { readTree } from "./support/files.ts";

const filesIn = (...folders) => folders.flatMap((folder) => Object.entries(readTree(REPOSITORY, folder)));
const SOURCE = filesIn("src").filter(([path]) => path.endsWith(".ts"));
const layerOf = (path) => path === "src/main.ts" ? "launch" : path.split("/")[1];
const importsOf = (text) =>
  [...text.matchAll(/(?:^(?:import|export|\}).* from |^import |\bimport\()"([^"]+)"/gm)].map(([, name]) => name);

Deno.test("imports keep to the table in docs/architecture.md", () => {
  const doc = Deno.readTextFileSync(`${REPOSITORY}docs/architecture.md`);
  const table = doc.slice(doc.indexOf("## Layers"), doc.indexOf("## One call"));
  const allowed = Object.fromEntries(
    [...table.matchAll(/^\| `(\w+)` .*\| ([\w, ]+?) +\|\r?$/gm)].map(([, layer, list]) => [layer, list.split(", ")]),
  );
  const upward = SOURCE.flatMap(([path, text]) => {
    const may = [layerOf(path), ...allowed[layerOf(path)]];
    return importsOf(text).filter((name) => name.startsWith("."))
      .map((name) => posix.join(posix.dirname(path), name))
      .filter((target) => target.startsWith("src/") && !may.includes("anything") && !may.includes(layerOf(target)))
      .map((target) => `${path} -> ${target}`);
  });
  assert.deepEqual(upward, []);
});

Deno.test("the SDK, the parser and the disk each stay in their layer", () => {
  const layersWith = (
    pattern,
  ) => [...new Set(SOURCE.filter(([, text]) => pattern.test(text)).map(([path]) => layerOf(path)))];
  assert.deepEqual(layersWith(/from "@modelcontextprotocol/), ["mcp"]);
  assert.deepEqual(layersWith(/(from |import\()"web-tree-sitter"/), ["code"]);
  const pure = ["plan", "debate", "briefs", "report", "languages"];
  assert.deepEqual(layersWith(/\bDeno\.\w+\(|"node:fs/).filter((layer) => pure.includes(layer)), []);
});

Deno.test("every exported value is used by another file", () => {
  const users = filesIn("src", "scripts", "tests", "grammars").map((
    [path, text],
  ) => [path, new Set(text.match(/\w+/g))]);
  const unused = SOURCE.flatMap(([path, text]) =>
    [...text.matchAll(/^export (?:async )?(?:const|class|function\*?) (\w+)/gm)]
      .filter(([, name]) => !users.some(([other, words]) => other !== path && words.has(name)))
      .map(([, name]) => `${path}: ${name}`)
  );
  assert.deepEqual(unused, []);
});
