import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { hashOf } from "../../src/base/hash.ts";
import { Store } from "../../src/store/store.ts";
import { readTree, tempDir, writeFiles } from "../support/files.ts";

const LOG = "sessions/s/events.jsonl";

async function storeWith(...entries) {
  const dir = tempDir();
  const { sessions } = new Store(dir);
  const append = (entry) => sessions.locked("s", (log) => Promise.resolve(log.append(entry)));
  sessions.create("s", { title: "header" }, entries[0]);
  for (const entry of entries.slice(1)) await append(entry);
  return { dir, sessions, append, log: join(dir, LOG) };
}

async function everyWriteIsRefused(sessions, id, code) {
  await assert.rejects(sessions.locked(id, () => assert.fail("must not run")), { code });
  await assert.rejects(sessions.remove(id), { code });
  assert.throws(() => sessions.saveSnapshot(id, hashOf("x"), "x"), { code });
}

Deno.test("an unused store touches nothing", () => {
  const dir = tempDir();
  const store = new Store(join(dir, "data"));
  assert.deepEqual([store.sessions.ids(), store.baselines.keys(), store.index.read("k")], [[], [], undefined]);
  store.clearCache();
  assert.deepEqual([...Deno.readDirSync(dir)], []);
});

Deno.test("entries come back as written, one line each", async () => {
  const entries = [{ text: "line\nbreaks\u2028 and a lone \ud800" }, null, "x".repeat(100_000), [1]];
  const { dir, log } = await storeWith(...entries);
  const { sessions } = new Store(dir);
  assert.deepEqual(sessions.read("s").entries, entries);
  assert.deepEqual([sessions.ids(), sessions.header("s"), sessions.legacy("s")], [
    ["s"],
    { title: "header" },
    undefined,
  ]);
  assert.deepEqual(Deno.readTextFileSync(log).trimEnd().split("\n").map((line) => JSON.parse(line).v), [2, 2, 2, 2, 2]);
  assert.throws(() => sessions.create("s", {}, {}), { code: "SESSION_EXISTS" });
  sessions.create("long", "h".repeat(100_000), 1);
  assert.equal(sessions.header("long").length, 100_000);
});

Deno.test("a reader resumes where it stopped, unless the log was replaced", async () => {
  const { sessions, append, log } = await storeWith("a", "b");
  const after = ({ position }) => {
    const { entries, fromStart } = sessions.read("s", position);
    return { entries, fromStart };
  };
  const first = sessions.read("s");
  assert.deepEqual(after(first), { entries: [], fromStart: false });
  await append("c");
  assert.deepEqual(after(first), { entries: ["c"], fromStart: false });
  Deno.copyFileSync((await storeWith("z", "b", "c")).log, log);
  assert.deepEqual(after(first), { entries: ["z", "b", "c"], fromStart: true });
});

Deno.test("a line torn at any byte is ignored by readers and cut by the next writer", async () => {
  const { sessions, append, log } = await storeWith("a");
  const whole = Deno.readFileSync(log).length;
  await append("a longer entry, é");
  const bytes = Deno.readFileSync(log);
  for (let length = whole + 1; length < bytes.length; length++) {
    Deno.writeFileSync(log, bytes.subarray(0, length));
    assert.deepEqual(sessions.read("s").entries, ["a"]);
    assert.equal(Deno.statSync(log).size, length);
    await append("b");
    assert.deepEqual(sessions.read("s").entries, ["a", "b"]);
    assert.ok(Deno.readTextFileSync(log).endsWith("}\n"));
  }
});

Deno.test("fuzz: a changed byte is refused and harms no other session", async () => {
  const { sessions, log } = await storeWith({ n: 1 }, { n: 2 }, { n: 3 });
  sessions.create("other", {}, "fine");
  const original = Deno.readFileSync(log);
  const property = fc.property(fc.noBias(fc.nat(original.length - 2)), fc.integer({ min: 1, max: 255 }), (at, flip) => {
    Deno.writeFileSync(log, original.with(at, original[at] ^ flip));
    assert.throws(() => sessions.read("s"), { code: /^(SESSION_DAMAGED|STORE_TOO_NEW)$/ });
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
  assert.deepEqual([sessions.ids(), sessions.read("other").entries], [["other", "s"], ["fine"]]);
});

Deno.test("lost, repeated and swapped lines are damage, even to a reader that had passed them", async () => {
  const { sessions, log } = await storeWith(1, 2, 3, 4);
  const { position } = sessions.read("s");
  const lines = Deno.readTextFileSync(log).split(/(?<=\n)/);
  for (const order of [[0, 1, 3, 4], [0, 1, 2, 2, 3, 4], [0, 1, 3, 2, 4], [0], []]) {
    Deno.writeTextFileSync(log, order.map((n) => lines[n]).join(""));
    Deno.utimeSync(log, 1, 1);
    assert.throws(() => sessions.read("s", position), { code: "SESSION_DAMAGED", message: /line \d/, next: /delete/ });
  }
  await sessions.remove("s");
  assert.deepEqual(sessions.ids(), []);
});

Deno.test("a log that a newer version began or continued is refused untouched", async () => {
  const ours = Deno.readTextFileSync((await storeWith(1)).log);
  for (const text of ['{"v":3,"x":1}\n{"v":3,"to', `${ours}{"v":12,"x":1}\ntorn`, `${ours}{"v":3,"torn`]) {
    const dir = tempDir({ [LOG]: text });
    const { sessions } = new Store(dir);
    assert.throws(() => sessions.read("s"), { code: "STORE_TOO_NEW", next: /Upgrade/ });
    await everyWriteIsRefused(sessions, "s", "STORE_TOO_NEW");
    assert.deepEqual(readTree(dir), { [LOG]: text });
  }
});

Deno.test("a session of Elenchus 1.3 is listed and read, and never written to", async () => {
  const files = { "sessions/old/session.json": '{"id":"old"}', "sessions/torn/session.json": '{"id":' };
  const dir = tempDir({ ...files, "sessions/stray.txt": "", "sessions/empty/lock": "" });
  const before = readTree(dir);
  const { sessions } = new Store(dir);
  assert.deepEqual(sessions.ids(), ["old", "torn"]);
  assert.deepEqual([sessions.header("old"), sessions.legacy("old")], [undefined, { id: "old" }]);
  assert.ok(sessions.modifiedAt("old") > 0);
  assert.throws(() => sessions.legacy("torn"), { code: "SESSION_DAMAGED" });
  await everyWriteIsRefused(sessions, "old", "SESSION_READ_ONLY");
  assert.deepEqual(readTree(dir), before);
});

Deno.test("an id is never a path", async () => {
  const { dir, sessions } = await storeWith(1);
  const before = readTree(dir);
  const code = "SESSION_NOT_FOUND";
  const ids = ["", ".", "..", "../sessions/s", "s/", "s/.", "s\\", join(dir, "sessions/s"), "s\0", "s\n", "C:s", "s."];
  for (const id of [...ids, "unknown", "語".repeat(100)]) {
    for (const call of ["read", "header", "modifiedAt"]) assert.throws(() => sessions[call](id), { code });
    await everyWriteIsRefused(sessions, id, code);
  }
  assert.deepEqual(readTree(dir), before);
});

// Not every file system of Windows can delete a folder that has an open file.
Deno.test(
  "a session deleted in the middle of a call stays deleted",
  { ignore: Deno.build.os === "windows" },
  async () => {
    const { dir, sessions } = await storeWith(1);
    const code = "SESSION_NOT_FOUND";
    const first = sessions.locked("s", (log) => {
      Deno.removeSync(join(dir, "sessions/s"), { recursive: true });
      assert.throws(() => sessions.saveSnapshot("s", hashOf("x"), "x"), { code });
      log.append(2);
    });
    const queued = sessions.locked("s", () => assert.fail("must not run"));
    await Promise.all([assert.rejects(first, { code }), assert.rejects(queued, { code })]);
    assert.deepEqual([...Deno.readDirSync(join(dir, "sessions"))], []);
  },
);

Deno.test("a damaged snapshot is missing until it is saved again", () => {
  const dir = tempDir();
  const { sessions } = new Store(dir);
  const hash = hashOf("unmasked");
  sessions.create("s", {}, 1, new Map([[hash, "\ufeffmasked é"], ["../../escape", ""]]));
  assert.deepEqual([sessions.readSnapshot("s", hash), sessions.readSnapshot("s", "../../escape")], [
    "\ufeffmasked é",
    "",
  ]);
  assert.ok(Object.keys(readTree(dir)).every((path) => path.startsWith("sessions/s/")));
  Deno.writeTextFileSync(join(dir, "sessions/s/snapshots", hash), "!", { append: true });
  assert.equal(sessions.readSnapshot("s", hash), undefined);
  sessions.saveSnapshot("s", hash, "masked");
  assert.equal(sessions.readSnapshot("s", hash), "masked");
});

Deno.test("what a killed process left half made is swept away, once it is old", () => {
  const dir = tempDir();
  writeFiles(dir, { "sessions/.draft-old/events.jsonl": "", "sessions/.draft-new/events.jsonl": "" });
  Deno.utimeSync(join(dir, "sessions/.draft-old"), 1, 1);
  const { sessions } = new Store(dir);
  sessions.create("s", {}, 1);
  assert.deepEqual(sessions.ids(), ["s"]);
  assert.deepEqual(Object.keys(readTree(dir)).sort(), ["sessions/.draft-new/events.jsonl", LOG]);
});

Deno.test("everything is private to the user", { ignore: Deno.build.os === "windows" }, async () => {
  const dir = join(tempDir(), "data");
  const store = new Store(dir);
  store.sessions.create("s", {}, 1, new Map([[hashOf("x"), "x"]]));
  await store.sessions.locked("s", (log) => Promise.resolve(log.append(2)));
  for (const documents of [store.baselines, store.safeguards, store.reviewCache]) await documents.update("k", () => 1);
  store.index.write("k", new Uint8Array(1));
  const check = (path) => {
    const { mode, isDirectory } = Deno.statSync(path);
    assert.equal(mode & 0o777, isDirectory ? 0o700 : 0o600, path);
    if (isDirectory) { for (const { name } of Deno.readDirSync(path)) check(join(path, name)); }
  };
  check(dir);
});
