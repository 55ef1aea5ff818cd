import assert from "node:assert/strict";
import { join } from "node:path";
import { visible } from "../../src/base/text.ts";
import { validRun } from "../report/sarif_schema.ts";
import { elenchus } from "../support/cli.ts";
import { serverTests, withServer } from "../support/client.ts";
import { readTree, tempDir, writeFiles } from "../support/files.ts";
import { gitRepo } from "../support/git.ts";
import { APP, COMPARE, FAST, finding, startReview } from "../support/review.ts";
import { command, dismiss, gateIn, reviewed } from "./commands.ts";

const LEGACY = JSON.stringify({
  target: "src",
  status: "converged",
  verdict: "PASS",
  createdAt: "2025-01-02T03:04:05.000Z",
  issues: [{ id: "SEC-01", severity: "HIGH", summary: "An old claim", location: "somewhere", evidence: "eval(x)" }],
  rounds: [],
});

const logOf = ({ dataDir }, id) => join(dataDir, "sessions", id, "events.jsonl");
const storedIds = ({ dataDir }) => [...Deno.readDirSync(join(dataDir, "sessions"))].map(({ name }) => name).sort();
const makeOld = (path) => Deno.utimeSync(path, new Date(0), new Date(0));

serverTests("sessions and report", {
  async "sessions are listed newest first, and report takes this folder's latest"(server) {
    const { id, dir } = await reviewed(server, APP, [finding()]);
    const later = await startReview(server, dir, FAST);
    await reviewed(server, APP);
    const { text } = await command(server, dir, ["sessions", "."]);
    assert.match(text, RegExp(`^SESSION.*\n${later.id} .* unfinished .*\n${id} .* CONDITIONAL +1 +fast-track .*\n$`));
    assert.equal(JSON.parse((await command(server, dir, ["sessions", "--json"])).text).sessions.length, 3);
    assert.match((await command(server, dir, ["report"])).text, /^## Elenchus: UNFINISHED/);
    assert.equal(validRun((await command(server, dir, ["report", id, "--format", "sarif"])).text).results.length, 1);
  },

  async "sessions shows the branch"(server) {
    const { dir } = await reviewed(server, gitRepo(APP));
    assert.match((await command(server, dir, ["sessions", "."])).text, /BRANCH[^]* fast-track +main +[0-9a-f]{8} /);
    assert.equal(JSON.parse((await command(server, dir, ["sessions", ".", "--json"])).text).sessions[0].branch, "main");
  },

  async "a reviewer's escapes never reach the terminal, and colour only goes to one"(server) {
    const { dir } = await reviewed(server, APP, [finding({ summary: "Bad \x1b[2J\u202e\n::error::text" })]);
    for (const words of [["gate"], ["sessions"], ["report"]]) {
      const { stdout } = await elenchus([...words, "--data-dir", server.dataDir], { cwd: dir });
      assert.ok(stdout.length > 0 && visible(stdout) === stdout);
      assert.doesNotMatch(stdout, /^\s*::/m);
    }
    assert.ok((await command(server, dir, ["gate"], true)).text.startsWith("\x1b[31mGate failed"));
  },

  async "a usage error is exit 2, and names the way out"(server) {
    const { dir } = await reviewed(server, APP);
    const mistakes = {
      "gate --fail-on hihg": /Did you mean HIGH/,
      "gate --bse main": /Did you mean --base/,
      "gate --base": /needs a value/,
      "gate a b": /--base REF/,
      "gate nothing": /elenchus sessions/,
      "report html": /--format html/,
      "report --open-only": /--format sarif/,
      "prune": /--older-than 30d/,
      "prune --older-than soon": /not an age/,
      "prune --older-than -1d": /not an age/,
    };
    for (const [words, advice] of Object.entries(mistakes)) {
      const { code, text } = await command(server, dir, words.split(" "));
      assert.equal(code, 2, words);
      assert.match(text, advice);
    }
  },
});

Deno.test("a session of Elenchus 1.3 is listed and reported as unchecked, never gated, rewritten or pruned", async () => {
  const store = { dataDir: tempDir({ "sessions/old/session.json": LEGACY }) };
  const run = async (...words) => (await command(store, tempDir(), words)).text;
  assert.match(await run("sessions"), /old +2025-01-02 03:04 +unchecked \(1\.3\)/);
  assert.match(await run("report", "old"), /^## Elenchus: UNCHECKED[^]*An old claim[^]*Nothing here was checked/);
  assert.match(await run("report", "old", "--format", "html"), /<h1>UNCHECKED/);
  assert.equal(validRun(await run("report", "old", "--format", "sarif")).invocations[0].executionSuccessful, false);
  await gateIn(store, tempDir())(2, /Elenchus 1\.3/, "old");
  assert.match(await run("prune", "--older-than", "0", "--force"), /Kept old: saved by Elenchus 1\.3/);
  assert.deepEqual(readTree(store.dataDir), { "sessions/old/session.json": LEGACY });
});

Deno.test("a session that cannot be read closes its folder's gate, and is listed and kept", () =>
  withServer(async (server) => {
    const [{ id, dir }, elsewhere] = [await reviewed(server, APP), await reviewed(server, APP)];
    await reviewed(server, dir);
    writeFiles(server.dataDir, { "sessions/old/session.json": "{" });
    const [header, , ...rest] = Deno.readTextFileSync(logOf(server, id)).split("\n");
    Deno.writeTextFileSync(logOf(server, id), [header, "damage", ...rest].join("\n"));
    await gateIn(server, dir)(2, RegExp(`${id} cannot be read`));
    await gateIn(server, elsewhere.dir)(0, /Gate passed/);
    Deno.writeTextFileSync(logOf(server, id), "damage\n");
    await gateIn(server, elsewhere.dir)(2, RegExp(`${id} cannot be read`));
    assert.match((await command(server, dir, ["sessions"])).text, RegExp(`${id} cannot be read`));
    await command(server, dir, ["prune", "--older-than", "0"]);
    assert.deepEqual(storedIds(server), [id, "old"]);
  }));

Deno.test("prune deletes old sessions, and the gate rules as before unless it is forced", () =>
  withServer(async (server) => {
    const prune = async (...words) =>
      (await command(server, tempDir(), ["prune", "--older-than", "30d", ...words])).text;
    const flawed = await reviewed(server, APP, [finding()]);
    const lazy = await reviewed(server, flawed.dir);
    const recent = await reviewed(server, flawed.dir);
    const overruled = await reviewed(server, APP, [finding()]);
    const overruling = await overruled.reverify();
    await overruling.verifier();
    await dismiss(overruling, "SEC-01", COMPARE);
    for (const { id } of [flawed, lazy, overruling]) makeOld(logOf(server, id));

    assert.match(await prune("--dry-run"), RegExp(`Would delete ${lazy.id}`));
    assert.equal(storedIds(server).length, 5);
    assert.match(await prune(), /Deleted 3 sessions/);
    assert.deepEqual(storedIds(server), [overruled.id, recent.id].sort());
    await gateIn(server, flawed.dir)(1, /SEC-01/);
    await reviewed(server, overruled.dir);
    await gateIn(server, overruled.dir)(0, /Gate passed/);
    assert.match((await command(server, flawed.dir, ["report", flawed.id])).text, /The name reaches SQL/);

    await command(server, tempDir(), ["prune", "--older-than", "0", "--force"]);
    await gateIn(server, flawed.dir)(2, /holds no review/);
  }));
