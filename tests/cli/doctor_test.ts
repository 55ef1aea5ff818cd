import assert from "node:assert/strict";
import { join } from "node:path";
import { GRAMMARS } from "../../src/languages/table.ts";
import { probePermissions } from "../../src/cli/permission_probes.ts";
import { elenchus } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";

Deno.test("under a root, every probe is denied and every grammar parses", async () => {
  // With this set, Deno words its refusal of a subprocess differently.
  const env = { LD_LIBRARY_PATH: tempDir() };
  const { code, stdout } = await elenchus(["--root", tempDir(), "doctor", "--json"], { env });
  const { permissions, grammars, problems } = JSON.parse(stdout);
  assert.deepEqual(permissions, {
    network: "denied",
    subprocess: "denied",
    writeOutsideDataDir: "denied",
    readOutsideRoots: "denied",
  });
  assert.deepEqual(grammars.sort(), GRAMMARS.map(({ name }) => name).sort());
  assert.deepEqual([code, problems], [0, []]);
});

Deno.test("outside the sandbox the same probes are allowed, and leave nothing behind", () => {
  const home = tempDir();
  const permissions = probePermissions(join(home, "data"), Deno.execPath());
  assert.deepEqual(Object.values(permissions), ["allowed", "allowed", "allowed", "allowed"]);
  assert.deepEqual([...Deno.readDirSync(home)], []);
});

Deno.test("open reading is shown, an unusable data directory fails, and a pipe gets no colour", async () => {
  const { code, stdout } = await elenchus(["doctor", "--data-dir", join(tempDir({ file: "" }), "file", "data")]);
  assert.equal(code, 1);
  assert.match(stdout, /Read outside the roots +allowed/);
  assert.match(stdout, /\n\nData directory: it cannot be written to.*\n$/);
  assert.ok(!stdout.includes("\x1b"));
});
