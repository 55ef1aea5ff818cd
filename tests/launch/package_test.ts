import assert from "node:assert/strict";
import { join } from "node:path";
import { VERSION } from "../../src/base/version.ts";
import { REPOSITORY } from "../support/cli.ts";

const read = (path) => Deno.readTextFileSync(join(REPOSITORY, path));
const manifest = JSON.parse(read("package.json"));

Deno.test("the npm package has this version, and runs nothing when it is installed", () => {
  assert.equal(manifest.version, VERSION);
  assert.deepEqual(Object.keys(manifest.scripts), ["prepare"]);
  assert.equal(manifest.dependencies, undefined);
});

Deno.test("the package, its build and the workflows agree on one Deno", () => {
  const versions = [
    ...Object.values(manifest.optionalDependencies),
    ...["package.json", ".ci/run", ".github/workflows/ci.yml", ".github/workflows/release.yml"].flatMap((path) =>
      [...read(path).matchAll(/deno(?:@|[-_]version: )(\d[\d.]+)/gi)].map((match) => match[1])
    ),
  ];
  assert.ok(versions.length >= 10);
  assert.equal(new Set(versions).size, 1, versions.join());
});

Deno.test("no page tells anyone to fetch the package by its name, which is not published", () => {
  const pages = [...Deno.readDirSync(join(REPOSITORY, "docs"))].filter(({ isFile }) => isFile);
  for (const path of ["README.md", ...pages.map(({ name }) => `docs/${name}`)]) {
    assert.doesNotMatch(read(path), /(npx|npm (i|install|exec))( -+[\w-]+)* elenchus(?![\w.-])|npm:elenchus/, path);
  }
});
