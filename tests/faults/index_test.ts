import assert from "node:assert/strict";
import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Checkout, FLAW, FLAWED, LIMIT, OTHER, rules } from "../ledger/checkout.ts";
import { withServer } from "../support/client.ts";
import { readTree, tempDir } from "../support/files.ts";
import { indexOf, logOf } from "./support.ts";

const rewrite = (change) => (path) => Deno.writeTextFileSync(path, change(Deno.readTextFileSync(path)));

const DAMAGE = {
  "missing": (path) => Deno.removeSync(path),
  "empty": rewrite(() => ""),
  "cut short": rewrite((text) => text.slice(0, text.length / 2)),
  "zeroed": rewrite((text) => "\0".repeat(text.length)),
  "edited": rewrite((text) => text.replaceAll("CRITICAL", "LOW").replaceAll("rules.js", "other.js")),
  "of a newer version": rewrite((text) => text.replace('"v":1', '"v":99')),
};

/** `feature` has a flaw that its last review missed, so it would pass if the first review were lost. `clean` passes. */
async function twoBranches(server, afterStart = () => {}) {
  const repo = Checkout.of(server, OTHER);
  await repo.reviewed();
  repo.git("branch", "clean");
  repo.push(FLAWED);
  const first = await repo.start();
  await repo.gate(2);
  afterStart();
  await first.finish([repo.flaw()]);
  repo.push(rules(LIMIT, "// Rules come from staff.", FLAW));
  await repo.reviewed([], { resume: false });
  const check = async () => {
    await repo.assertBlocked();
    await repo.gate(0, undefined, ["--base", "main", "--commit", "clean"]);
  };
  await check();
  return { repo, first, check };
}

Deno.test("a damaged or missing index is rebuilt, and changes no ruling", (test) =>
  withServer(async (server) => {
    const [index, stale] = [indexOf(server), tempDir()];
    const { repo, check } = await twoBranches(server, () => cpSync(index, stale, { recursive: true }));
    const whole = readTree(index);
    const names = Object.keys(whole);
    assert.ok(names.length > 1);

    for (const [name, damage] of Object.entries(DAMAGE)) {
      await test.step(`each file is ${name}, and then all are`, async () => {
        for (const damaged of [...names.map((name) => [name]), names]) {
          for (const name of damaged) damage(join(index, name));
          await check();
          assert.deepEqual(readTree(index), whole);
        }
      });
    }
    await test.step("a file holds what another should", async () => {
      for (const [n, name] of names.entries()) {
        Deno.copyFileSync(join(index, names.at(n - 1)), join(index, name));
        await check();
      }
    });
    await test.step("a file is from before the finding, and then all are", async () => {
      const older = Object.keys(readTree(stale));
      for (const restored of [...older.map((name) => [name]), older]) {
        for (const name of restored) Deno.copyFileSync(join(stale, name), join(index, name));
        await check();
      }
    });
    await test.step("it is deleted under a running server", async () => {
      rmSync(index, { recursive: true });
      assert.equal((await (await repo.start()).finish()).json.verdict, "FAIL");
      await check();
      assert.ok(existsSync(index));
    });
    await test.step("it cannot be written", async () => {
      rmSync(index, { recursive: true });
      Deno.writeTextFileSync(index, "Not a folder");
      await check();
    });
  }));

Deno.test("a damaged record of a finding does not open the gate, in a log or after prune", () =>
  withServer(async (server) => {
    const { repo, first, check } = await twoBranches(server);
    const isShutWhileDamaged = async (path, alsoDo = () => {}) => {
      const text = Deno.readTextFileSync(path);
      DAMAGE.edited(path);
      alsoDo();
      assert.ok(JSON.stringify((await repo.gate(2)).reasons).includes(first.id));
      Deno.writeTextFileSync(path, text);
      await check();
    };
    const dropIndex = () => rmSync(indexOf(server), { recursive: true });
    await isShutWhileDamaged(logOf(server, first.id));
    await isShutWhileDamaged(logOf(server, first.id), dropIndex);
    await repo.run("prune", "--older-than", "0");
    await check();
    await isShutWhileDamaged(join(server.dataDir, "ledger", "kept", `${first.id}.json`), dropIndex);
  }));
