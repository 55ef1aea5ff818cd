import assert from "node:assert/strict";
import { Store } from "../../src/store/store.ts";
import { command } from "../gate/commands.ts";
import { tempDir } from "../support/files.ts";
import { playScenario, SCENARIOS } from "./gate_scenarios.ts";

/** The logs as they were written, but for the folder that they name. */
async function storeOf(logs, workspace) {
  const store = new Store(tempDir());
  for (const { header, entries } of logs) {
    const [first, ...rest] = entries.map((entry) => JSON.parse(entry));
    store.sessions.create(header.id, { ...header, workspace }, first);
    await store.sessions.locked(header.id, (log) => rest.forEach(log.append));
  }
  return store;
}

for (const version of ["2.0.0"]) {
  Deno.test(`sessions of ${version} give the exit codes that its own gate gave`, async () => {
    const recorded = JSON.parse(Deno.readTextFileSync(new URL(`gates/${version}.json`, import.meta.url)));
    for (const [name, { logs, exitCodes }] of Object.entries(recorded)) {
      const dir = await playScenario(SCENARIOS[name]);
      const store = await storeOf(logs, dir);
      for (const [flags, expected] of Object.entries(exitCodes)) {
        const { code, text } = await command(store, dir, ["gate", ...flags.split(" ").filter(Boolean)]);
        assert.equal(code, expected, `${name}, ${flags}: ${text}`);
      }
    }
  });
}
