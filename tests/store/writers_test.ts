import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Locks, openLockFile } from "../../src/store/locks.ts";
import { Store } from "../../src/store/store.ts";
import { readTree, tempDir } from "../support/files.ts";

const WRITER = ["run", "-A", fileURLToPath(import.meta.resolve("./writer.ts"))];
const POSIX_ONLY = { ignore: Deno.build.os === "windows" };
/** Each round kills six writers. */
const KILL_ROUNDS = Number(Deno.env.get("ELENCHUS_TEST_KILL_ROUNDS") ?? 4);

function newStore() {
  const store = new Store(tempDir());
  store.sessions.create("s", {}, { id: "first", at: 0 });
  return store;
}

/** The lines that a writer printed. With `killAfterMs`, it is killed that long after its first one. */
async function runWriter(command, args, killAfterMs) {
  const child = new Deno.Command(command, { args, stdout: "piped" }).spawn();
  let output = "";
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    if (output === "" && killAfterMs !== undefined) setTimeout(() => child.kill("SIGKILL"), killAfterMs);
    output += text;
  }
  await child.status;
  return output.split("\n").slice(0, -1);
}

function write(store, job, name, count, killAfterMs) {
  return runWriter(Deno.execPath(), [...WRITER, store.dataDir, job, name, `${count}`], killAfterMs);
}

/** Everything that the store holds, after checking that each part can be read. */
function idsIn(store) {
  const { entries } = store.sessions.read("s");
  assert.deepEqual(entries.map(({ at }) => at), [...entries.keys()]);
  for (const id of store.sessions.ids()) store.sessions.read(id);
  return [
    ...[...entries, ...store.decisions.read("k")].map(({ id }) => id),
    ...store.sessions.ids(),
    ...store.baselines.read("k")?.ids ?? [],
  ];
}

Deno.test("several processes lose nothing", async () => {
  const store = newStore();
  const jobs = ["append", "append", "append", "update", "update", "decide", "decide"];
  const acknowledged = (await Promise.all(jobs.map((job, n) => write(store, job, `w${n}`, 20)))).flat();
  assert.equal(acknowledged.length, 140);
  assert.deepEqual(idsIn(store).sort(), ["first", "s", ...acknowledged].sort());
});

Deno.test("killed writers lose nothing that was acknowledged, and leave no lock behind", async () => {
  for (let round = 0; round < KILL_ROUNDS; round++) {
    const store = newStore();
    const jobs = ["append", "append", "create", "update", "decide", "decide"];
    const runs = jobs.map((job, n) => write(store, job, `w${n}`, Infinity, (round * 7 + n * 13) % 60));
    const acknowledged = (await Promise.all(runs)).flat();
    await store.sessions.locked("s", (log) => log.append({ at: store.sessions.read("s").entries.length }));
    await store.baselines.update("k", (current) => current);
    await store.decisions.append("k", {});
    const kept = new Set(idsIn(store));
    assert.ok(acknowledged.length >= jobs.length);
    assert.deepEqual(acknowledged.filter((id) => !kept.has(id)), []);
  }
});

Deno.test(
  "a disk that fills up in the middle of a write is a refusal that leaves nothing behind",
  POSIX_ONLY,
  async () => {
    const store = newStore();
    await store.sessions.locked("s", () => {});
    await store.baselines.update("k", () => ({ ids: [] }));
    await store.decisions.append("k", {});
    const before = readTree(store.dataDir);
    // A limit on file size stops a write part of the way through, as a full disk does.
    const limited = ["-c", `trap '' XFSZ; ulimit -f 8; exec "$@"`, "sh", Deno.execPath(), ...WRITER, store.dataDir];
    for (const job of ["append", "create", "update", "decide", "cache"]) {
      const expected = job === "cache" ? "w-0" : "STORE_UNWRITABLE";
      assert.deepEqual(await runWriter("sh", [...limited, job, "w", "1"]), [expected]);
      assert.deepEqual(readTree(store.dataDir), before);
    }
  },
);

Deno.test("a store that cannot be written is a refusal", async () => {
  const store = newStore();
  const readOnly = ["run", "--allow-read", WRITER.at(-1), store.dataDir];
  for (const job of ["append", "create", "update", "decide"]) {
    assert.deepEqual(await runWriter(Deno.execPath(), [...readOnly, job, "w", "1"]), ["STORE_UNWRITABLE"]);
  }
  const underFile = new Store(join(store.dataDir, "sessions/s/events.jsonl/data"));
  assert.throws(() => underFile.sessions.create("s", {}, 1), { code: "STORE_UNWRITABLE", next: /--data-dir/ });
});

Deno.test("calls in one process take turns in order, past one that fails", async () => {
  const { sessions } = newStore();
  const calls = Array.from({ length: 50 }, (_, n) =>
    sessions.locked("s", async (log) => {
      const at = sessions.read("s").entries.length;
      await new Promise((resolve) => setTimeout(resolve));
      if (n === 0) throw new Error("A bug");
      log.append({ id: n, at });
    }));
  await Promise.allSettled(calls);
  assert.deepEqual(sessions.read("s").entries.slice(1), calls.map((_, n) => ({ id: n, at: n })).slice(1));
});

Deno.test("a cancelled call stops waiting and holds nobody up", async () => {
  const store = newStore();
  const other = new Store(store.dataDir);
  const cancel = new AbortController();
  let later;
  await store.sessions.locked("s", async (log) => {
    const waits = [store, other].map(({ sessions }) => sessions.locked("s", () => assert.fail("ran"), cancel.signal));
    later = [store, other].map(({ sessions }) => sessions.locked("s", (log) => log.append("later")));
    cancel.abort();
    await Promise.all(waits.map((wait) => assert.rejects(wait, { name: "AbortError" })));
    log.append("holder");
  });
  await Promise.all(later);
  assert.deepEqual(store.sessions.read("s").entries.slice(1), ["holder", "later", "later"]);
});

Deno.test("a caller whose lock file was deleted while it waited locks the new one", async () => {
  const store = newStore();
  const lock = join(store.dataDir, "sessions/s/lock");
  let waiting;
  await store.sessions.locked("s", () => {
    waiting = new Store(store.dataDir).sessions.locked("s", () => Deno.statSync(lock).isFile);
    Deno.removeSync(lock);
  });
  assert.equal(await waiting, true);
});

Deno.test("a lock that is held too long is a refusal, and is free once its holder lets go", async () => {
  const path = join(tempDir(), "lock");
  const request = { path, open: () => openLockFile(path) };
  await new Locks().hold(
    request,
    () => assert.rejects(new Locks(20).hold(request, () => assert.fail("ran")), { code: "STORE_BUSY", next: /Repeat/ }),
  );
  assert.equal(await new Locks().hold(request, () => "ran"), "ran");
});
