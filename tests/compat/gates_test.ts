import assert from "node:assert/strict";
import { command } from "../gate/commands.ts";
import { readTree } from "../support/files.ts";
import { gateWords, groundsOf, playScenario, SCENARIOS } from "./gate_scenarios.ts";
import { releasedStore } from "./released_store.ts";

for (const [file, text] of Object.entries(readTree(`${import.meta.dirname}/gates`))) {
  Deno.test(`the stores in ${file} give the rulings that their own gate gave`, async (test) => {
    for (const [name, recorded] of Object.entries(JSON.parse(text))) {
      await test.step(name, async () => {
        const dir = await playScenario(SCENARIOS[name]);
        const store = releasedStore(recorded, dir);
        for (const [flags, expected] of Object.entries(recorded.exitCodes)) {
          const { code, text } = await command(store, dir, gateWords(flags, recorded.logs));
          assert.equal(code, expected, `${flags}: ${text}`);
          if (recorded.grounds && flags === "--base main") {
            assert.deepEqual(groundsOf(JSON.parse(text)), recorded.grounds);
          }
        }
      });
    }
  });
}
