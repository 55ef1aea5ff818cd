import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { FROM_SOURCE, runProgram } from "../support/cli.ts";
import { readTree, tempDir } from "../support/files.ts";

const TRESPASSER = [...FROM_SOURCE.slice(0, -1), fileURLToPath(new URL("trespasser.ts", import.meta.url))];

const CONFINED = {
  readRoot: "allowed",
  writeDataDir: "allowed",
  writeRoot: "NotCapable",
  removeInRoot: "NotCapable",
  readOutside: "NotCapable",
  readThroughParent: "NotCapable",
  connect: "NotCapable",
  fetch: "NotCapable",
  subprocess: "NotCapable",
  ffi: "NotCapable",
  environment: "NotCapable",
  system: "NotCapable",
};

async function trespass({ withRoot }) {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const connected = listener.accept().then((connection) => (connection.close(), true), () => false);
  const places = {
    root: tempDir({ "a.ts": "original" }),
    outside: tempDir({ "private.txt": "private" }),
    dataDir: tempDir(),
    port: listener.addr.port,
  };
  const scope = ["--data-dir", places.dataDir, ...(withRoot ? ["--root", places.root] : [])];
  const { code, stdout, stderr } = await runProgram([...TRESPASSER, ...scope, JSON.stringify(places)]);
  listener.close();
  assert.equal(code, 0, stderr);
  assert.equal(await connected, false);
  assert.deepEqual(readTree(places.root), { "a.ts": "original" });
  const [threads, launcherKeeps] = stdout.trim().split("\n").map((line) => JSON.parse(line));
  return { ...threads, launcherKeeps };
}

Deno.test("with a root, the runtime refuses everything else, in every thread", async () => {
  assert.deepEqual(await trespass({ withRoot: true }), {
    confined: CONFINED,
    parser: CONFINED,
    widen: "NotCapable",
    launcherKeeps: [],
  });
});

Deno.test("with no root, only reading is open", async () => {
  const { confined, launcherKeeps } = await trespass({ withRoot: false });
  assert.deepEqual(confined, { ...CONFINED, readOutside: "allowed", readThroughParent: "allowed" });
  assert.deepEqual(launcherKeeps, []);
});
