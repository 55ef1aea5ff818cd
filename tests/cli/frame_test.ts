import assert from "node:assert/strict";
import { VERSION } from "../../src/base/version.ts";
import { elenchus, FROM_SOURCE } from "../support/cli.ts";
import { readTree, tempDir } from "../support/files.ts";

Deno.test("--version prints the version, and writes nothing", async () => {
  const home = tempDir();
  const { code, stdout } = await elenchus(["--version", "--data-dir", `${home}/data`]);
  assert.deepEqual([code, stdout], [0, `elenchus ${VERSION}\n`]);
  assert.deepEqual([...Deno.readDirSync(home)], []);
});

Deno.test("the help needs no usable folder", async () => {
  for (const args of [["--help"], ["help", "graph"], ["graph", "-h"]]) {
    const { code, stdout } = await elenchus([...args, "--root", `${tempDir()}/gone`]);
    assert.equal(code, 0);
    assert.match(stdout, /Usage:/);
  }
});

Deno.test("a usage error exits 2, on stderr, with no trace and no escape sequence", async () => {
  const root = tempDir({ "a.ts": "" });
  for (const args of [["\x1b[2Jnonsense"], ["doctor", "--jsn"], ["--root", root, "--data-dir", root]]) {
    const { code, stdout, stderr } = await elenchus(args);
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, /^elenchus: .+\n.+\n$/m);
    assert.ok(!stderr.includes("\x1b") && !stderr.includes("    at "), stderr);
  }
  assert.deepEqual(readTree(root), { "a.ts": "" });
});

Deno.test("a closed pipe is no crash, and does not change the exit code", async () => {
  for (const [args, expected] of [[["--help"], 0], [["config"], 2]]) {
    const child = new Deno.Command(FROM_SOURCE[0], {
      args: [...FROM_SOURCE.slice(1), ...args, "--data-dir", tempDir()],
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    await Promise.all([child.stdout.cancel(), child.stderr.cancel()]);
    assert.equal((await child.status).code, expected);
  }
});
