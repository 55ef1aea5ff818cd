import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { generatedFiles } from "../../scripts/manual/generated.ts";
import { parseSettings } from "../../src/workspace/settings.ts";
import { REPOSITORY } from "../support/cli.ts";
import { readTree } from "../support/files.ts";
import { blocksOf, PAGES, textOf } from "./manual.ts";

function anchorsOf(path) {
  const titles = [...textOf(path).replace(/^```.*?^```/gms, "").matchAll(/^#+ (.*)/gm)].map(([, title]) => title);
  return titles.map((title) => title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
}

function sourceIn(...folders) {
  return folders.flatMap((folder) => Object.values(readTree(join(REPOSITORY, folder)))).join("\n");
}

Deno.test("the manual has at most 16 pages and 20,000 words", () => {
  assert.ok(PAGES.length <= 16, `${PAGES.length} pages`);
  const words = PAGES.map(textOf).join("\n").match(/\S+/g).length;
  assert.ok(words <= 20_000, `${words} words`);
});

Deno.test("every link and anchor leads somewhere, and the README links every page", () => {
  const broken = [];
  for (const page of ["README.md", "CHANGELOG.md", ...PAGES]) {
    for (const [link, file, anchor] of textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      const isThere = existsSync(join(REPOSITORY, target)) && (!anchor || anchorsOf(target).includes(anchor));
      if (!isThere) broken.push(`${page}: ${link}`);
    }
  }
  assert.deepEqual(broken, []);
  assert.deepEqual(PAGES.filter((page) => !textOf("README.md").includes(`(${page})`)), []);
});

Deno.test("the source names no page that is gone, and the architecture no file", () => {
  const named = (sourceIn("src", "scripts", "plugins") + textOf("action.yml")).match(/\bdocs\/[\w-]+\.md/g);
  assert.deepEqual(named.filter((page) => !PAGES.includes(page)), []);

  const paths = [...textOf("docs/architecture.md").matchAll(/`(\w+\/[\w/]+\.ts)`/g)].map(([, path]) => path);
  const exists = (path) => existsSync(join(REPOSITORY, "src", path)) || existsSync(join(REPOSITORY, path));
  assert.deepEqual(paths.filter((path) => !exists(path)), []);
});

Deno.test("the generated parts are current (deno task docs)", async () => {
  for (const [path, text] of await generatedFiles()) assert.equal(textOf(path), text, path);
});

Deno.test("the gate's page explains every reason, and no page names a code that the program lacks", () => {
  const reasons = sourceIn("src/gate", "src/ledger").matchAll(/(?:code: (?:\w+ \? )?|listing\(\s*)"([A-Z_]+)"/g);
  // The gate takes a review for any requirements, so only a resumed review meets that reason.
  const codes = [...reasons].map(([, code]) => code).filter((code) => code !== "REQUIREMENTS");
  assert.ok(codes.length > 20);
  assert.deepEqual(codes.filter((code) => !textOf("docs/gate.md").includes(`\`${code}\``)), []);

  const source = sourceIn("src", "scripts", "tests/support", "tests/ledger") + textOf("docs/ci-workflow.yml");
  const mentioned = [...PAGES.map(textOf).join("").matchAll(/`([A-Z]+_[A-Z_]+)`/g)].map(([, code]) => code);
  const notRead = ["GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_CEILING_DIRECTORIES"];
  assert.deepEqual(mentioned.filter((code) => !source.includes(code) && !notRead.includes(code)), []);
});

Deno.test("the example of the settings is valid, and has every key", () => {
  const [{ text }] = blocksOf("docs/settings.md");
  assert.throws(() => parseSettings('{"other": 1}'), ({ message }) => {
    const keys = /its keys \((.*)\)/.exec(message)[1].split(", ");
    assert.deepEqual(Object.keys(parseSettings(text)).sort(), keys.sort());
    return true;
  });
});
