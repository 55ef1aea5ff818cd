// ELENCHUS_TEST_ACTIONLINT names an actionlint that is not on the PATH.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { TARGETS } from "../../scripts/build/targets.ts";
import { REPOSITORY } from "../support/cli.ts";
import { readTree, tempDir } from "../support/files.ts";
import { succeed } from "./tools.ts";

const ACTIONLINT = Deno.env.get("ELENCHUS_TEST_ACTIONLINT") ?? "actionlint";

/** Workflows under docs/, whether they are files or YAML blocks in a page. */
function documentedWorkflows() {
  const texts = Object.entries(readTree(join(REPOSITORY, "docs"))).flatMap(([path, text]) => {
    if (/\.ya?ml$/.test(path)) return [text];
    return path.endsWith(".md") ? [...text.matchAll(/^```ya?ml\n(.*?)^```/gms)].map((block) => block[1]) : [];
  });
  return texts.filter((text) => /^jobs:/m.test(text)).map((text) => join(tempDir({ "docs.yml": text }), "docs.yml"));
}

Deno.test("actionlint accepts every workflow, those in the docs too", async () => {
  const ours = readdirSync(join(REPOSITORY, ".github/workflows")).map((name) => `.github/workflows/${name}`);
  assert.equal(await succeed([ACTIONLINT, ...ours, ...documentedWorkflows()]), "");
});

Deno.test("actionlint accepts the action as the documented workflows use it", async () => {
  const files = { "action.yml": Deno.readTextFileSync(join(REPOSITORY, "action.yml")), ".git/HEAD": "" };
  for (const [at, path] of documentedWorkflows().entries()) {
    files[`.github/workflows/${at}.yml`] = Deno.readTextFileSync(path).replace("OWNER/elenchus@COMMIT", "./");
  }
  assert.equal(await succeed([ACTIONLINT], { cwd: tempDir(files) }), "");
});

Deno.test("the release builds every target", () => {
  const workflow = Deno.readTextFileSync(join(REPOSITORY, ".github/workflows/release.yml"));
  assert.deepEqual([...workflow.matchAll(/\{ target: ([\w-]+)/g)].map((match) => match[1]), Object.keys(TARGETS));
});
