import assert from "node:assert/strict";
import { join } from "node:path";
import { hashOf } from "../../src/base/hash.ts";
import { IndexCache } from "../../src/store/index_cache.ts";
import { Store } from "../../src/store/store.ts";
import { readTree, tempDir, writeFiles } from "../support/files.ts";

const FILE = `${hashOf("k")}.json`;

Deno.test("documents take any key, and parallel updates all count", async () => {
  const { baselines } = new Store(tempDir());
  const keys = ["../x", "/a/b", "C:\\a", "K", "k", "x".repeat(1000)];
  await Promise.all([...keys, ...keys, ...keys].map((key) => baselines.update(key, (count = 0) => count + 1)));
  assert.deepEqual(baselines.keys(), keys);
  assert.deepEqual(keys.map((key) => baselines.read(key)), keys.map(() => 3));
  await assert.rejects(baselines.update("k", () => assert.fail("A bug")), /A bug/);
  assert.equal(baselines.read("k"), 3);
});

Deno.test("a damaged baseline or safeguard is refused by name, and a damaged cache is a miss", async () => {
  for (const damage of [() => "", (text) => text.replace("FAIL", "PASS"), (text) => text.slice(0, -9)]) {
    const store = new Store(tempDir());
    for (const documents of [store.baselines, store.safeguards, store.reviewCache]) {
      await documents.update("k", () => "FAIL");
    }
    store.index.write("k", new TextEncoder().encode("FAIL"));
    for (const [path, text] of Object.entries(readTree(store.dataDir))) {
      writeFiles(store.dataDir, { [path]: damage(text) });
    }

    for (const name of ["baselines", "safeguards"]) {
      const refusal = { code: "STORE_DAMAGED", message: new RegExp(FILE), next: /Delete/ };
      assert.throws(() => store[name].read("k"), refusal);
      await assert.rejects(store[name].update("k", () => "new"), refusal);
      Deno.removeSync(join(store.dataDir, name, FILE));
      assert.equal(await store[name].update("k", (current) => current ?? "new"), "new");
    }
    assert.deepEqual([store.reviewCache.read("k"), store.reviewCache.keys()], [undefined, []]);
    assert.equal(await store.reviewCache.update("k", (current) => current ?? "new"), "new");
    assert.equal(store.index.read("k"), undefined);
  }
});

Deno.test("a document from a newer version is refused untouched", async () => {
  const files = { [`baselines/${FILE}`]: '{"v":3}' };
  const { baselines, dataDir } = new Store(tempDir(files));
  assert.throws(() => baselines.read("k"), { code: "STORE_TOO_NEW" });
  await assert.rejects(baselines.update("k", () => 1), { code: "STORE_TOO_NEW" });
  assert.deepEqual(readTree(dataDir), files);
});

Deno.test("the cache may be deleted at any moment, and takes nothing else with it", async () => {
  const store = new Store(tempDir());
  store.sessions.create("s", {}, 1);
  store.index.write("k", Uint8Array.of(1));
  await store.baselines.update("k", () => 1);
  await store.reviewCache.update("k", () => {
    store.clearCache();
    return "after";
  });
  assert.deepEqual([store.reviewCache.read("k"), store.index.read("k")], ["after", undefined]);
  store.index.write("k", Uint8Array.of(2));
  assert.deepEqual([store.index.read("k"), store.sessions.ids(), store.baselines.read("k")], [
    Uint8Array.of(2),
    ["s"],
    1,
  ]);
});

Deno.test("the index cache stays under its limit across restarts, and keeps what is used", () => {
  const dir = tempDir();
  const [maxBytes, bytes] = [200_000, new Uint8Array(10_000)];
  let cache = new IndexCache(dir, maxBytes);
  cache.write("used", bytes);
  for (let n = 0; n < 100; n++) {
    if (n > 50) cache = new IndexCache(dir, maxBytes);
    for (const { name } of Deno.readDirSync(dir)) Deno.utimeSync(join(dir, name), 1, 1);
    assert.deepEqual(cache.read("used"), bytes);
    cache.write(`${n}`, bytes);
    assert.ok(Object.values(readTree(dir)).join("").length <= maxBytes);
  }
  cache.write("huge", new Uint8Array(maxBytes));
  assert.deepEqual([cache.read("99"), cache.read("huge")], [bytes, undefined]);
});
