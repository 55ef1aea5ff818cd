import assert from "node:assert/strict";
import { rootlessFlags } from "../../src/launch/rootless_flags.ts";
import { REPOSITORY, runProgram } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";

Deno.test("with no root, the wrapper works out by itself the flags that Deno would have given it", async () => {
  const dir = tempDir({ "real/keep": "" });
  Deno.symlinkSync(`${dir}/real`, `${dir}/link`, { type: "junction" });
  const env = { ELENCHUS_DATA_DIR: `${dir}/link/data` };
  const printed = await runProgram([Deno.execPath(), "run", "-A", `${REPOSITORY}src/launch/print_flags.ts`, "graph"], {
    env,
  });
  assert.deepEqual(rootlessFlags(["graph"], env), JSON.parse(printed.stdout));
  assert.deepEqual(
    [rootlessFlags(["--root", dir], env), rootlessFlags(["--root"], env), rootlessFlags([], {})],
    Array(3).fill(undefined),
  );
});
