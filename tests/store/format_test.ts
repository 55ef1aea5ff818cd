import assert from "node:assert/strict";
import { Store } from "../../src/store/store.ts";
import { tempDir } from "../support/files.ts";

// Users have these bytes on their disks. A change of format adds a version, and leaves this test as it is.
const VERSION_1 = {
  "sessions/s/events.jsonl": '{"v":1,"data":{"title":"t"},"sum":"fd32f01954a82d8192431bf0c8d2fe22"}\n' +
    '{"v":1,"data":[1],"sum":"77fbd68118ef3dbd1e4bba8ef89ac3fd"}\n',
  "sessions/s/snapshots/8254c329a92850f6d539dd376f4816ee": "elenchus 1 982d9e3eb996f559e633f4d194def376\ntext",
  "baselines/8254c329a92850f6d539dd376f4816ee.json":
    '{"v":1,"data":{"key":"k","value":7},"sum":"c58a033b8f6e664210ac114a5312ec91"}\n',
};

Deno.test("version 1 of the format is read", () => {
  const { sessions, baselines } = new Store(tempDir(VERSION_1));
  assert.deepEqual([sessions.header("s"), sessions.read("s").entries], [{ title: "t" }, [[1]]]);
  assert.equal(sessions.readSnapshot("s", "8254c329a92850f6d539dd376f4816ee"), "text");
  assert.equal(baselines.read("k"), 7);
});
