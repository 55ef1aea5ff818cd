import assert from "node:assert/strict";
import { join } from "node:path";
import { command } from "../gate/commands.ts";
import { readTree, tempDir } from "../support/files.ts";
import { gitWithInput } from "../support/git.ts";
import { gateWords, groundsOf, playScenario, SCENARIOS } from "./gate_scenarios.ts";
import { releasedStore } from "./released_store.ts";

async function assertRuling(store, dir, { logs, exitCodes, grounds }, flags) {
  const { code, text } = await command(store, dir, gateWords(flags, logs));
  assert.equal(code, exitCodes[flags], `${flags}: ${text}`);
  if (grounds && flags === "--base main") assert.deepEqual(groundsOf(JSON.parse(text)), grounds);
}

for (const [file, text] of Object.entries(readTree(`${import.meta.dirname}/gates`))) {
  Deno.test(`the stores in ${file} give the rulings that their own gate gave, also for a moved checkout`, async (test) => {
    for (const [name, recorded] of Object.entries(JSON.parse(text))) {
      await test.step(name, async () => {
        const dir = await playScenario(SCENARIOS[name]);
        const store = releasedStore(recorded, dir);
        for (const flags of Object.keys(recorded.exitCodes)) await assertRuling(store, dir, recorded, flags);
        await assertRuling(releasedStore(recorded, join(tempDir(), "gone")), dir, recorded, "--base main");
      });
    }
  });
}

Deno.test("what 2.1.0 stored gives the same rulings from the shared record alone", async (test) => {
  const histories = JSON.parse(Deno.readTextFileSync(`${import.meta.dirname}/gates/2.1.0.json`));
  for (const [name, recorded] of Object.entries(histories)) {
    await test.step(name, async () => {
      const dir = await playScenario(SCENARIOS[name]);
      const store = releasedStore(recorded, dir);
      const { stdout, text } = await command(store, dir, ["share"]);
      assert.doesNotMatch(text, /Warning/);
      await gitWithInput(dir, ["fast-import", "--quiet"], [stdout]);
      const dataDir = tempDir();
      Deno.renameSync(join(store.dataDir, "keys"), join(dataDir, "keys"));
      const ruling = await command({ dataDir }, dir, ["gate", "--base", "main"]);
      assert.equal(ruling.code, recorded.exitCodes["--base main"], ruling.text);
    });
  }
});
