// ELENCHUS_TEST_ACTIONLINT names an actionlint that is not on the PATH.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { TARGETS } from "../../scripts/build/targets.ts";
import { VERSION } from "../../src/base/version.ts";
import { REPOSITORY } from "../support/cli.ts";
import { readTree, tempDir } from "../support/files.ts";
import { succeed } from "./tools.ts";

/** actionlint 1.7.12 is older than `concurrency.queue`. */
const ACTIONLINT = [Deno.env.get("ELENCHUS_TEST_ACTIONLINT") ?? "actionlint", "-ignore", 'unexpected key "queue"'];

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
  assert.equal(await succeed([...ACTIONLINT, ...ours, ...documentedWorkflows()]), "");
});

Deno.test("actionlint accepts the action as the documented workflows use it", async () => {
  const files = { "action.yml": Deno.readTextFileSync(join(REPOSITORY, "action.yml")), ".git/HEAD": "" };
  for (const [at, path] of documentedWorkflows().entries()) {
    files[`.github/workflows/${at}.yml`] = Deno.readTextFileSync(path).replace(`OWNER/elenchus@v${VERSION}`, "./");
  }
  assert.equal(await succeed(ACTIONLINT, { cwd: tempDir(files) }), "");
});

Deno.test("the release builds every target", () => {
  const workflow = Deno.readTextFileSync(join(REPOSITORY, ".github/workflows/release.yml"));
  assert.deepEqual([...workflow.matchAll(/\{ target: ([\w-]+)/g)].map((match) => match[1]), Object.keys(TARGETS));
});

Deno.test("the workflow and the reusable one have the same job, at this version, and the caller the same events", () => {
  const [own, reusable, caller] = ["workflow", "reusable", "caller"].map((name) =>
    parse(Deno.readTextFileSync(join(REPOSITORY, `docs/ci-${name}.yml`)))
  );
  const { permissions, ...job } = own.jobs.review;
  for (const input of Object.keys(reusable.on.workflow_call.inputs)) {
    job.steps[0].with[input] = `\${{ inputs.${input} }}`;
  }
  assert.deepEqual(reusable.jobs.review, job);
  assert.deepEqual([caller.on, caller.jobs.elenchus.permissions], [own.on, permissions]);
  assert.deepEqual([job.steps[0].uses, job.concurrency.queue], [`OWNER/elenchus@v${VERSION}`, "max"]);
  assert.equal(permissions.contents, "read");
});

Deno.test("no expression of the action reaches a shell, and its reviewer's step has no secret", () => {
  const { steps } = parse(Deno.readTextFileSync(join(REPOSITORY, "action.yml"))).runs;
  assert.deepEqual(steps.filter(({ run }) => run?.includes("${{")), []);
  const having = (input) => steps.filter((step) => JSON.stringify(step).includes(input)).map(({ run }) => run);
  // The first needs it to tell which of the workflow's own variables the reviewer must lose.
  assert.deepEqual(having("inputs.key"), ["elenchus-ci github prepare", "elenchus-ci github conclude"]);
  assert.ok(!having("inputs.github-token").includes(having("inputs.reviewer")[0]));
});
