import assert from "node:assert/strict";
import { join } from "node:path";
import { hashOf } from "../../src/base/hash.ts";
import { tempDir, writeFiles } from "../support/files.ts";
import { commit, git, gitRepo, gitWithInput } from "../support/git.ts";
import { checkChanges, textOf, withRepository } from "./oracle.ts";

const SEED = Number(Deno.env.get("ELENCHUS_TEST_SEED") ?? 1);

/** A function that gives seeded whole numbers below its argument. */
function randomOf(seed) {
  let next = 0;
  return (below) => parseInt(hashOf(`${seed} ${next++}`).slice(0, 8), 16) % below;
}

/** Sixty commits that fork and merge at random, each on a branch of its own, with clocks that may be far off. */
async function randomGraph(random, skew) {
  const dir = tempDir();
  git(dir, "init", "-q");
  const commits = Array.from({ length: 60 }, (_, n) => {
    const parents = new Set(Array.from({ length: n && 1 + random(2) + +!random(8) }, () => n - random(Math.min(n, 8))));
    const links = [...parents].map((mark, at) => `${at ? "merge" : "from"} :${mark}\n`).join("");
    const time = 1_700_000_000 + skew(n);
    return `commit refs/heads/c${n}\nmark :${n + 1}\ncommitter A <a> ${time} +0000\ndata <<.\n${n}\n.\n${links}\n`;
  });
  await gitWithInput(dir, ["fast-import", "--quiet"], commits);
  return dir;
}

Deno.test("the merge base is git's on random graphs, with criss-cross merges and wrong clocks", async () => {
  const random = randomOf(SEED);
  let crissCrosses = 0;
  for (const clock of [(n) => n, () => 0, (n) => -n, () => random(1000)]) {
    const dir = await randomGraph(random, clock);
    await withRepository(dir, async (repo) => {
      for (let pair = 0; pair < 40; pair++) {
        const at = 10 + random(47);
        const [head, other] = [`c${at}`, `c${at + 3 - random(7)}`];
        writeFiles(dir, { ".git/HEAD": `ref: refs/heads/${head}\n` });
        const all = git(dir, "merge-base", "--all", other, "HEAD").split("\n");
        if (all.length > 1) crissCrosses++;
        assert.equal(await repo.mergeBase(other), all[0], `${other} and ${head}`);
      }
    });
  }
  assert.ok(crissCrosses > 0);
});

/** Edits, deletes, renames and adds files at random. `files` is kept in step with the disk. */
function mutate(dir, files, random) {
  const pick = (list) => list[random(list.length)];
  const newPath = () =>
    pick(["", "src/", "src/a b/", "lib/é/", "out/"]) + pick(["x", "y", "café", "z(1)"]) + random(4) +
    pick([".py", ".txt", ".log"]);
  const edit = (text) => {
    const chance = pick([3, 10, 30]);
    return text.replace(/^.+$/gm, (line) => random(chance) ? line : `edit ${random(1e6)}`);
  };
  const put = (path, text) => {
    writeFiles(dir, { [path]: text });
    if (text === null) files.delete(path);
    else files.set(path, text);
  };
  const move = (path, text) => {
    put(path, null);
    put(newPath(), text);
  };
  const steps = [
    () => put(newPath(), textOf(`file ${random(1e6)}`)),
    (path, text) => put(path, edit(text)),
    (_, text) => put(newPath(), edit(text)),
    (path, text) => put(path, text.replace(/\r?\n/g, "\r\n")),
    (path) => put(path, null),
    (path, text) => move(path, text),
    (path, text) => move(path, edit(text)),
    (path) => Deno.chmodSync(join(dir, path), pick([0o644, 0o755])),
  ];
  for (let step = 0; step < 12; step++) {
    if (files.size < 10) steps[0]();
    else pick(steps)(...pick([...files]));
  }
}

Deno.test("changes equal git's on random histories", async () => {
  for (let seed = SEED; seed < SEED + 6; seed++) {
    const random = randomOf(seed);
    const dir = gitRepo({ ".gitignore": "*.log\nout/\n", ".gitattributes": "*.py text=auto\n" });
    const files = new Map();
    for (let depth = 1; depth <= 4; depth++) {
      mutate(dir, files, random);
      if (random(2)) git(dir, "add", "-Af");
      commit(dir);
      const chores = [["gc", "-q"], ["update-index", "--split-index"], ["update-index", "--index-version=4"], [
        "status",
      ]];
      git(dir, ...chores[random(chores.length)]);
      mutate(dir, files, random);
      await checkChanges(dir, undefined, `HEAD~${random(depth)}`);
    }
  }
});
