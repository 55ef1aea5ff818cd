import assert from "node:assert/strict";
import { Store } from "../../src/store/store.ts";
import { withServer } from "../support/client.ts";
import { readTree, tempDir } from "../support/files.ts";
import { resource } from "../support/resources.ts";
import { factsOf } from "./store_facts.ts";

const textOf = (path) => Deno.readTextFileSync(new URL(path, import.meta.url));
const STORES = [...Deno.readDirSync(new URL("stores", import.meta.url))]
  .map(({ name }) => ({ name, ...JSON.parse(textOf(`stores/${name}`)) }));

for (const { name, facts, files } of STORES) {
  Deno.test(`the store ${name} is read whole, and its open sessions go on`, () =>
    withServer(async (server) => {
      const before = readTree(server.dataDir);
      assert.deepEqual(await factsOf(server), facts);
      for (const { sessionId } of facts.sessions) {
        assert.match(await resource(server, `${sessionId}/report`), /Elenchus/);
        assert.ok((await resource(server, `${sessionId}/audit`)).totalCount > 0);
      }
      const store = new Store(server.dataDir);
      for (const [, id, hash] of Object.keys(files).join("\n").matchAll(/^sessions\/(.+)\/snapshots\/(.+)$/gm)) {
        assert.ok(store.sessions.readSnapshot(id, hash), hash);
      }
      assert.deepEqual(readTree(server.dataDir), before);

      for (const { sessionId } of facts.sessions.filter(({ verdict }) => !verdict)) {
        await server.call("end_session", { sessionId, verdict: "FAIL" });
        assert.equal((await resource(server, sessionId)).verdict, "FAIL");
      }
    }, { dataDir: tempDir(files) }));
}

Deno.test("the kept stores use every type of event", () => {
  const logs = STORES.flatMap(({ files }) => Object.values(files)).join("");
  const types = [...textOf("../../src/debate/state/events.ts").matchAll(/\btype: "(\w+)"/g)].map(([, type]) => type);
  assert.ok(types.length > 20);
  assert.deepEqual(types.filter((type) => !logs.includes(`{"type":"${type}"`)), [], "Add them in write_store.ts.");
});
