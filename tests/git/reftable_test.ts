import assert from "node:assert/strict";
import { join } from "node:path";
import { readTree, writeFiles } from "../support/files.ts";
import { changesOf, checkRefusal, withRepository } from "./oracle.ts";
import { reftableRepo } from "./reftable_repo.ts";

for (const hash of ["sha1", "sha256"]) {
  Deno.test(`reftable with ${hash}: every ref is what git says, in each worktree`, async () => {
    const { dir, refs } = await reftableRepo(hash);
    const before = readTree(dir);
    const tables = before[".git/reftable/tables.list"].trim().split("\n");
    assert.ok(tables.length > 1, "a newer table overrides an older one");

    for (const [folder, branch] of [[dir, "feature"], [join(dir, "linked"), "rel(1)"]]) {
      await withRepository(folder, (repo) => {
        for (const [name, id] of Object.entries(refs)) assert.equal(repo.resolve(name), id, name);
        assert.deepEqual(repo.head(), { commit: refs[`refs/heads/${branch}`], branch });
        assert.equal(repo.defaultBase(), "main");
      });
    }
    await checkRefusal(dir, (repo) => repo.resolve("deleted"), "GIT_REF_NOT_FOUND", /git fetch/);
    assert.deepEqual(await changesOf(dir, "rel(1)"), ["modified a.py"]);
    assert.deepEqual(readTree(dir), before);

    writeFiles(dir, { [`.git/reftable/${tables[0]}`]: null });
    await checkRefusal(dir, (repo) => repo.resolve("main"), "GIT_CORRUPT", /git fsck/);
  });
}
