// SIGKILL while the ledger's files are being written. ELENCHUS_TEST_KILLS is the number of kills in each test.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { playScenario, SCENARIOS } from "../compat/gate_scenarios.ts";
import { releasedStore } from "../compat/released_store.ts";
import { command } from "../gate/commands.ts";
import { Checkout } from "../ledger/checkout.ts";
import { startServer } from "../support/client.ts";
import { readTree, tempDir } from "../support/files.ts";
import { finding } from "../support/review.ts";
import { indexOf, KILLS, untilKilled } from "./support.ts";

const KILLS_PER_STORE = 10;
const DOOMED_COMMAND = join(import.meta.dirname, "doomed_command.ts");
/** Multiples of the golden ratio spread evenly over a run, however many kills there are. */
const SPREAD = 0.618034;

/** Calls `kill` at the `count`th event in the folder, unless the watcher that it gives is closed first. */
function killAtEvent(folder, count, kill) {
  mkdirSync(folder, { recursive: true });
  const watcher = Deno.watchFs(folder);
  (async () => {
    for await (const { kind } of watcher) if (kind !== "access" && --count === 0) kill();
  })();
  return watcher;
}

/** Kills the command again and again, each time at another of its changes to the store. */
async function killRepeatedly(words, { store, dir, before, after }) {
  const runUntil = async (fatal) => {
    before();
    const args = ["run", "-A", "--no-check", DOOMED_COMMAND, String(fatal), store.dataDir, ...words];
    return await new Deno.Command(Deno.execPath(), { args, cwd: dir, stderr: "inherit" }).output();
  };
  const changes = Number(new TextDecoder().decode((await runUntil(Infinity)).stdout));
  assert.ok(changes > 10, `${changes} changes`);
  for (let kill = 0; kill < KILLS; kill++) {
    const { success } = await runUntil(1 + Math.floor((kill + 1) * SPREAD % 1 * changes));
    assert.equal(success, false);
    await after();
  }
  console.log(`${KILLS} kills of ${words[0]}, nothing lost`);
}

/** All the pinned sessions of 2.1.0, which are of one history, with some decisions and with what the gate makes of them. */
async function releasedRecord() {
  const pins = JSON.parse(Deno.readTextFileSync(new URL("../compat/gates/2.1.0.json", import.meta.url)));
  const scenario = "one finding accepted and one dismissed by a person";
  const dir = await playScenario(SCENARIOS[scenario]);
  const store = releasedStore({ ...pins[scenario], logs: Object.values(pins).flatMap(({ logs }) => logs) }, dir);
  const original = tempDir();
  cpSync(store.dataDir, original, { recursive: true });
  const rule = async () => {
    const { text } = await command(store, dir, ["gate", "--json", "--base", "main", "--fail-on", "LOW"]);
    const { exitCode, findings, decisions, sessions } = JSON.parse(text);
    return { exitCode, findings, decisions, sessions };
  };
  const ruling = await rule();
  assert.equal(ruling.decisions.length, 2);
  return { store, dir, original, sameRuling: async () => assert.deepEqual(await rule(), ruling) };
}

const withoutDrafts = (tree) => Object.fromEntries(Object.entries(tree).filter(([path]) => !path.includes(".draft-")));

Deno.test("SIGKILL while a released store is first indexed loses nothing", async () => {
  const { store, dir, original, sameRuling } = await releasedRecord();
  const folder = indexOf(store);
  const index = readTree(folder);
  await killRepeatedly(["gate", "--base", "main"], {
    store,
    dir,
    before: () => rmSync(folder, { recursive: true }),
    async after() {
      await sameRuling();
      assert.deepEqual(withoutDrafts(readTree(folder)), index);
      for (const part of ["sessions", "decisions"]) {
        assert.deepEqual(readTree(store.dataDir, part), readTree(original, part));
      }
    },
  });
});

Deno.test("SIGKILL while prune moves sessions into the ledger loses nothing", async () => {
  const { store, dir, original, sameRuling } = await releasedRecord();
  const folder = join(store.dataDir, "ledger", "kept");
  const prune = ["prune", "--older-than", "0"];
  await killRepeatedly(prune, {
    store,
    dir,
    before() {
      rmSync(folder, { recursive: true, force: true });
      cpSync(original, store.dataDir, { recursive: true });
    },
    async after() {
      await sameRuling();
      assert.equal((await command(store, dir, prune)).code, 0);
      await sameRuling();
      assert.equal(
        [...Deno.readDirSync(folder)].filter(({ name }) => name.endsWith(".json")).length,
        sessionsIn(original),
      );
    },
  });
});

const sessionsIn = (dataDir) => [...Deno.readDirSync(join(dataDir, "sessions"))].length;

/** Adds a flawed file, and has a review confirm it. Every start brings the index up to date with the review before. */
async function confirmFlaw(repo, name, acknowledged) {
  const [path, line] = [`${name}.js`, `return eval(text + RULES.${name});`];
  repo.push({ [path]: `export function ${name}(text) {\n  ${line}\n}\n` });
  const review = await repo.debated([finding({ id: name, summary: `Flaw ${name}`, ...repo.cite(line, path) })]);
  acknowledged.push(`Flaw ${name}`);
  await review.finish();
}

Deno.test("SIGKILL while a server updates the index loses no acknowledged finding", async () => {
  let findings = 0;
  for (let first = 0; first < KILLS; first += KILLS_PER_STORE) {
    const repo = Checkout.of({ dataDir: tempDir() });
    const acknowledged = [];
    for (let kill = first; kill < Math.min(KILLS, first + KILLS_PER_STORE); kill++) {
      const server = repo.server = await startServer({ dataDir: repo.server.dataDir });
      await confirmFlaw(repo, `rule${kill}`, acknowledged);
      const watcher = killAtEvent(indexOf(server), 1 + kill % 8, () => Deno.kill(server.pid, "SIGKILL"));
      await untilKilled((n) => confirmFlaw(repo, `rule${kill}_${n}`, acknowledged));
      watcher.close();
      await server.close();
      const blocking = (await repo.gate(1)).findings.filter(({ blocks }) => blocks).map(({ summary }) => summary);
      assert.deepEqual(acknowledged.filter((summary) => !blocking.includes(summary)), []);
    }
    findings += acknowledged.length;
  }
  console.log(`${KILLS} kills of a server, ${findings} acknowledged findings, none lost`);
});
