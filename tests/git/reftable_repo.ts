// A repository whose refs are in reftable, and git's own reading of them. Git before 2.45 cannot make one, so
// there the tests unpack a recording. `deno run -A tests/git/reftable_repo.ts` records it again with a newer git.
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { tempDir, writeFiles } from "../support/files.ts";
import { commit, git, gitRepo, gitWithInput } from "../support/git.ts";

const RECORDING = new URL("reftable_repos.json.gz", import.meta.url);
const HASHES = ["sha1", "sha256"];

/** `refs` maps each full name to the commit that git resolves it to. */
export async function reftableRepo(hash) {
  const [major, minor] = git(".", "version").match(/\d+/g).map(Number);
  if (major > 2 || minor >= 45) return await build(hash);
  const { files, refs } = JSON.parse(gunzipSync(Deno.readFileSync(RECORDING)).toString())[hash];
  const dir = tempDir(Object.fromEntries(files.map(([path, bytes]) => [path, Buffer.from(bytes, "latin1")])));
  return { dir, refs };
}

async function build(hash) {
  const dir = gitRepo({ "a.py": "a\n", "b.py": "b\n" }, "--ref-format=reftable", `--object-format=${hash}`);
  // Small blocks, so that a few refs need several of them and an index.
  git(dir, "config", "reftable.blockSize", "256");
  const many = Array.from({ length: 40 }, (_, n) => `many/${n}`);
  const names = ["rel(1)", "café", "cafè", "deleted", "moved", ...many];
  await gitWithInput(dir, ["update-ref", "--stdin"], names.map((name) => `create refs/heads/${name} HEAD\n`));
  git(dir, "tag", "-am", "Annotated", "v1");
  git(dir, "pack-refs");
  git(dir, "switch", "-qc", "feature");
  commit(dir, { "a.py": "edited\n" });
  git(dir, "branch", "-f", "moved");
  git(dir, "branch", "-qD", "deleted");
  git(dir, "symbolic-ref", "refs/remotes/origin/HEAD", "refs/heads/main");
  git(dir, "worktree", "add", "-q", "linked", "rel(1)");
  writeFiles(dir, { "linked/.git": "gitdir: ../.git/worktrees/linked\n", ".git/info/exclude": "/linked\n" });

  const all = git(dir, "for-each-ref", "--format=%(refname)").split("\n");
  const ids = git(dir, "rev-parse", ...all.map((name) => `${name}^{commit}`)).split("\n");
  return { dir, refs: Object.fromEntries(all.map((name, at) => [name, ids[at]])) };
}

function filesOf(dir, folder = ".") {
  return [...Deno.readDirSync(join(dir, folder))].flatMap(({ name, isDirectory }) => {
    const path = `${folder}/${name}`;
    return isDirectory
      ? filesOf(dir, path)
      : [[path, Buffer.from(Deno.readFileSync(join(dir, path))).toString("latin1")]];
  });
}

if (import.meta.main) {
  const recording = {};
  for (const hash of HASHES) {
    const { dir, refs } = await build(hash);
    recording[hash] = { files: filesOf(dir), refs };
  }
  Deno.writeFileSync(RECORDING, gzipSync(JSON.stringify(recording)));
}
