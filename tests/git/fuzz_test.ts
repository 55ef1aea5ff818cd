// Real files from git, damaged at random. A parser gives the right answer or a refusal, and never another error.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import * as fc from "fast-check";
import { Refusal } from "../../src/base/refusal.ts";
import { applyDelta, resultSizeOf } from "../../src/git/objects/delta.ts";
import { parseIndex } from "../../src/git/worktree/index_file.ts";
import { parseCommit, parseTag, parseTree } from "../../src/git/objects/object_format.ts";
import { Objects } from "../../src/git/objects/objects.ts";
import { parseReftable } from "../../src/git/refs/reftable.ts";
import { readTree, writeFiles } from "../support/files.ts";
import { commit, git, gitBytes, gitRepo, gitWithInput } from "../support/git.ts";
import { checkRefusal, textOf } from "./oracle.ts";
import { reftableRepo } from "./reftable_repo.ts";

const seed = Number(Deno.env.get("ELENCHUS_TEST_SEED") ?? 1);

function damaged(original) {
  const position = fc.noBias(fc.nat(original.length - 1));
  const edits = fc.array(fc.tuple(position, fc.oneof(fc.constantFrom(0, 0x7f, 0x80, 0xff), fc.nat(255))), {
    maxLength: 4,
  });
  return fc.tuple(edits, fc.option(position)).chain(([changes, cut]) => {
    const bytes = Uint8Array.from(original);
    for (const [at, byte] of changes) bytes[at] = byte;
    return fc.constantFrom(bytes, bytes, bytes, bytes.subarray(0, cut ?? 0));
  });
}

async function fuzz(original, parse, numRuns = 1000) {
  parse(original);
  let refusals = 0;
  const property = fc.property(damaged(original), (bytes) => {
    try {
      parse(bytes);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals++;
    }
  });
  await fc.assert(property, { seed, numRuns });
  assert.ok(refusals > 0);
}

function withHistory() {
  const dir = gitRepo({ "a/b.txt": textOf("b"), "é.txt": textOf("e") });
  for (let n = 0; n < 4; n++) commit(dir, { "a/b.txt": `${textOf("b")}${textOf(n).slice(0, 30 * n)}` });
  git(dir, "tag", "-am", "Annotated", "v1");
  return dir;
}

function idsOf(dir) {
  return git(dir, "cat-file", "--batch-all-objects", "--batch-check=%(objectname)").split("\n");
}

function readAll(dir, ids) {
  const objects = new Objects(join(dir, ".git"), "sha1");
  try {
    return ids.map((id) => Buffer.from(objects.read(id).content).toString("latin1"));
  } finally {
    objects.close();
  }
}

Deno.test("fuzz: commits, trees and tags", async () => {
  const dir = withHistory();
  for (const [type, parse] of Object.entries({ commit: parseCommit, tree: parseTree, tag: parseTag })) {
    await fuzz(gitBytes(dir, ["cat-file", type, "v1"]), (bytes) => parse("id", bytes, "sha1"));
  }
});

Deno.test("fuzz: a damaged loose object, pack or pack index never gives wrong content", async () => {
  const dir = withHistory();
  const ids = idsOf(dir);
  const truth = readAll(dir, ids);
  const fuzzFile = async (path, numRuns, encode = (bytes) => bytes, original = Deno.readFileSync(join(dir, path))) => {
    const intact = Deno.readFileSync(join(dir, path));
    Deno.chmodSync(join(dir, path), 0o644);
    await fuzz(original, (bytes) => {
      writeFiles(dir, { [path]: encode(bytes) });
      assert.deepEqual(readAll(dir, ids), truth);
    }, numRuns);
    writeFiles(dir, { [path]: intact });
  };
  const loose = `.git/objects/${ids[0].slice(0, 2)}/${ids[0].slice(2)}`;
  const inflated = `${git(dir, "cat-file", "-t", ids[0])} ${truth[0].length}\0${truth[0]}`;
  await fuzzFile(loose, 100);
  await fuzzFile(loose, 100, deflateSync, Buffer.from(inflated, "latin1"));
  for (const byOffset of [true, false]) {
    git(dir, "-c", `repack.useDeltaBaseOffset=${byOffset}`, "repack", "-qadf");
    const names = Object.keys(readTree(join(dir, ".git/objects/pack"))).filter((name) => /\.(pack|idx)$/.test(name));
    for (const name of names) await fuzzFile(`.git/objects/pack/${name}`, 150);
  }
});

Deno.test("every object of a pack with long delta chains and crowded fan-out is read", async () => {
  const dir = gitRepo();
  const blob = (text) => `blob\ndata ${text.length}\n${text}\n`;
  const large = "0123456789abcdef".repeat(10_000);
  const chain = Array.from({ length: 120 }, (_, n) => `${large}${"x".repeat(n)}`);
  const small = Array.from({ length: 20_000 }, (_, n) => `${n}`);
  await gitWithInput(dir, ["fast-import", "--quiet", "--depth=200"], [[...chain, ...small].map(blob).join("")]);
  const contents = new Set(readAll(dir, idsOf(dir)));
  assert.ok([...chain, ...small].every((text) => contents.has(text)));
});

Deno.test("fuzz: deltas", async () => {
  const base = Uint8Array.from({ length: 70_000 }, (_, n) => n % 251);
  // Sizes 70,000 and 65,543; copy 65,536 from 0; insert "abc"; copy 4 from 258.
  const delta = Uint8Array.of(0xf0, 0xa2, 0x04, 0x87, 0x80, 0x04, 0x80, 3, 97, 98, 99, 0x93, 2, 1, 4);
  assert.deepEqual([...applyDelta(base, delta, "d")], [...base.subarray(0, 65_536), 97, 98, 99, 7, 8, 9, 10]);
  await fuzz(delta, (bytes) => {
    const size = resultSizeOf(bytes, "d");
    if (size < 1e6) assert.equal(applyDelta(base, bytes, "d").length, size);
  });
});

Deno.test("fuzz: the index in each version, and split", async () => {
  const dir = withHistory();
  writeFiles(dir, { "a/c.txt": "c" });
  const steps = [["status"], ["add", "-N", "."], ["update-index", "--index-version=4"], [
    "update-index",
    "--split-index",
  ]];
  for (const step of steps) {
    git(dir, ...step);
    const index = Deno.readFileSync(join(dir, ".git/index"));
    const shared = new Map(
      Object.keys(readTree(join(dir, ".git"))).filter((name) => name.startsWith("sharedindex."))
        .map((name) => [name.split(".")[1], Deno.readFileSync(join(dir, ".git", name))]),
    );
    // A checksum of zeros is not checked, which lets the damage through to the parser.
    await fuzz(index.subarray(0, -20), (body) => {
      const entries = parseIndex(Buffer.concat([body, new Uint8Array(20)]), "index", "sha1", (id) => shared.get(id));
      for (const { path } of entries) assert.ok(!path.startsWith("/") && !path.split("/").includes(".."));
    });
  }
});

Deno.test("fuzz: reftables", async () => {
  const folder = join((await reftableRepo("sha1")).dir, ".git/reftable");
  for (const name of Deno.readTextFileSync(join(folder, "tables.list")).trim().split("\n")) {
    await fuzz(Deno.readFileSync(join(folder, name)), (bytes) => parseReftable(bytes, name, 20), 500);
  }
});

Deno.test("a damaged index or a lost tree is a refusal, not an empty list", async () => {
  const dir = withHistory();
  const changes = (repo) => repo.changesSince(repo.resolve("HEAD"));
  const index = Deno.readFileSync(join(dir, ".git/index"));
  index[40] ^= 1;
  writeFiles(dir, { ".git/index": index });
  await checkRefusal(dir, changes, "GIT_CORRUPT", /git reset/);
  writeFiles(dir, { ".git/index": null });
  const tree = git(dir, "rev-parse", "HEAD:a");
  writeFiles(dir, { [`.git/objects/${tree.slice(0, 2)}/${tree.slice(2)}`]: null });
  await checkRefusal(dir, changes, "GIT_OBJECT_MISSING", /git fsck/);
});
