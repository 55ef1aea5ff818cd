import assert from "node:assert/strict";
import { elenchus } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";

Deno.test("prompt prints a prompt with this folder, the base and the arguments in it", async () => {
  const cwd = tempDir();
  const [branch, target, tooMany] = await Promise.all([
    elenchus(["prompt", "verify", "--base", "origin/release"], { cwd }),
    elenchus(["prompt", "verify", "src/my app", "Look for races"], { cwd }),
    elenchus(["prompt", "verify", "src", "Look", "for", "races"], { cwd }),
  ]);
  assert.match(branch.stdout, /serve true.*"baseRef": "origin\/release", "resume": true/);
  assert.ok(branch.stdout.includes(JSON.stringify(cwd)));
  assert.match(target.stdout, /requirements "Look for races", and target "src\/my app"/);
  assert.deepEqual([tooMany.code, tooMany.stdout], [2, ""]);
  assert.match(tooMany.stderr, /takes only target and requirements/);
});
