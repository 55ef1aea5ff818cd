import assert from "node:assert/strict";
import { Repository } from "../../src/git/repository.ts";
import { git, gitChanges } from "../support/git.ts";

export async function withRepository(dir, action, env = {}) {
  const repository = Repository.open(dir, env);
  try {
    return await action(repository);
  } finally {
    repository.close();
  }
}

/** Our changes since the merge base with `ref`, as lines such as "renamed a -> b". */
export async function changesOf(dir, ref = "main", env = {}) {
  return linesOf(await withRepository(dir, async (repo) => repo.changesSince(await repo.mergeBase(ref)), env));
}

/** Holds our changes to git's, and both to `expected` if it is given. */
export async function checkChanges(dir, expected, ref = "main") {
  const ours = await changesOf(dir, ref);
  assert.deepEqual(ours, linesOf(gitChanges(dir, git(dir, "merge-base", ref, "HEAD"))));
  if (expected) assert.deepEqual(ours, expected);
}

export async function checkRefusal(dir, action, code, cure) {
  await assert.rejects(() => withRepository(dir, action), { name: "Refusal", code, next: cure });
}

/** Forty lines that no other name shares. */
export function textOf(name) {
  return Array.from({ length: 40 }, (_, line) => `${name} line ${line}\n`).join("");
}

function linesOf(changes) {
  return changes.map(({ status, from, path }) => `${status} ${from ? `${from} -> ` : ""}${path}`);
}
