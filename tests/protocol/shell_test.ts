import assert from "node:assert/strict";
import { elenchus, REPOSITORY, runProgram } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";

Deno.test("call makes one tool call a process, and exits by its outcome", async () => {
  const options = { cwd: tempDir({ "a.js": "console.log('\u001b[2J');\n" }), env: { ELENCHUS_DATA_DIR: tempDir() } };
  const started = await elenchus(["call", "elenchus_start_session", '{"target": ".", "workingDir": "."}'], options);
  const { sessionId } = JSON.parse(started.stdout);
  const page = await elenchus(["call", "get_context", JSON.stringify({ sessionId })], options);
  assert.deepEqual([page.code, JSON.parse(page.stdout.split("\n")[0]).coverage.linesRead], [0, 1]);
  assert.ok(page.stdout.includes("1| console.log('\\u001b[2J');"));

  const refused = await elenchus(["call", "end_session", JSON.stringify({ sessionId, verdict: "PASS" })], options);
  assert.deepEqual([refused.code, JSON.parse(refused.stdout).error], [1, "VERDICT_NOT_ALLOWED"]);
  const garbled = await elenchus(["call", "get_issues", "{sessionId"], options);
  assert.deepEqual([garbled.code, /not valid JSON/.test(garbled.stderr)], [2, true]);
});

Deno.test("the demo shows a quote rejected, an alarm dismissed, a flaw confirmed and PASS refused", async () => {
  const { code, stdout } = await runProgram([Deno.execPath(), "task", "demo"], { cwd: REPOSITORY });
  assert.equal(code, 0);
  assert.match(
    stdout,
    /scripted[^]*REJECTED[^]*SEC-01 is CONFIRMED[^]*REL-01 is DISMISSED[^]*REFUSED[^]*Elenchus: FAIL/,
  );
});
