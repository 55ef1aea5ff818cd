// @ts-nocheck: test code has no annotations, and the benchmarks, which are checked, import this.
// Real git, cut off from the configuration of the user and the system. ELENCHUS_TEST_GIT names another executable.
import { join } from "node:path";
import { tempDir, writeFiles } from "./files.ts";

const GIT = Deno.env.get("ELENCHUS_TEST_GIT") || "git";
const SETTINGS = `
[init] defaultBranch = main
[protocol "file"] allow = always
[core] safecrlf = false
[core] fsync = none
[gc] auto = 0
[maintenance] auto = false
`;
const ENV = {
  PATH: Deno.env.get("PATH") ?? "",
  SYSTEMROOT: Deno.env.get("SYSTEMROOT") ?? "",
  HOME: tempDir({ ".gitconfig": SETTINGS }),
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_ATTR_NOSYSTEM: "1",
  GIT_TEMPLATE_DIR: tempDir(),
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

/** Gives the commits from now on this date, in seconds since 1970, so that their ids do not depend on the clock. */
export function setCommitDate(seconds) {
  ENV.GIT_AUTHOR_DATE = ENV.GIT_COMMITTER_DATE = `${seconds} +0000`;
}

/** Runs git in `dir` and returns its output as bytes. Throws if it fails. */
export function gitBytes(dir, args, env = {}) {
  const output = new Deno.Command(GIT, { args, cwd: dir, clearEnv: true, env: { ...ENV, ...env } }).outputSync();
  if (!output.success) throw new Error(`git ${args.join(" ")}: ${new TextDecoder().decode(output.stderr)}`);
  return output.stdout;
}

/** `git(dir, "switch", "-c", "feature")`: the output as text, without its last line feed. */
export function git(dir, ...args) {
  return new TextDecoder().decode(gitBytes(dir, args)).trimEnd();
}

/** Runs git with `input`, an iterable of texts, on its standard input. */
export async function gitWithInput(dir, args, input) {
  const options = { args, cwd: dir, clearEnv: true, env: ENV, stdin: "piped", stdout: "piped", stderr: "piped" };
  const child = new Deno.Command(GIT, options).spawn();
  const sent = ReadableStream.from(input).pipeThrough(new TextEncoderStream()).pipeTo(child.stdin);
  const [output] = await Promise.all([child.output(), sent]);
  if (!output.success) throw new Error(`git ${args.join(" ")}: ${new TextDecoder().decode(output.stderr)}`);
  return new TextDecoder().decode(output.stdout).trimEnd();
}

/** Writes `files` (null deletes one), commits everything, and returns the commit's id. */
export function commit(dir, files = {}, message = "Change") {
  writeFiles(dir, files);
  git(dir, "add", "-A");
  git(dir, "commit", "-q", "--allow-empty", "-m", message);
  return git(dir, "rev-parse", "HEAD");
}

/** A temporary repository with `files` committed on main. `initArgs` go to `git init`. */
export function gitRepo(files = {}, ...initArgs) {
  const dir = tempDir();
  git(dir, "init", "-q", ...initArgs);
  // Two repositories that began with the same commit would be one history.
  commit(dir, files, `Start ${crypto.randomUUID()}`);
  return dir;
}

/** What git says has changed under `dir` since `base`, untracked files included. The real index is left alone. */
export function gitChanges(dir, base) {
  const index = git(dir, "rev-parse", "--path-format=absolute", "--git-path", "index");
  const env = { GIT_INDEX_FILE: join(tempDir(), "index") };
  Deno.copyFileSync(index, env.GIT_INDEX_FILE);
  // Git compares the index's own time with those of the files.
  const { mtime } = Deno.statSync(index);
  Deno.utimeSync(env.GIT_INDEX_FILE, mtime, mtime);
  gitBytes(dir, ["add", "-A", "--sparse"], env);
  const output = gitBytes(dir, ["diff", "--cached", "--name-status", "--relative", "-M", "-z", base, "--"], env);

  const fields = new TextDecoder().decode(output).split("\0");
  const statuses = { A: "added", M: "modified", T: "modified", D: "deleted", R: "renamed" };
  const changes = [];
  while (fields.length > 1) {
    const status = statuses[fields.shift()[0]];
    changes.push({ status, ...(status === "renamed" && { from: fields.shift() }), path: fields.shift() });
  }
  return changes.sort((a, b) => a.path < b.path ? -1 : 1);
}

/** For each path of `git diff base...HEAD`, its hunks: the numbers of the removed lines, and of all the others. */
export function gitDiffLines(dir, base) {
  const files = new Map();
  const diff = new TextDecoder().decode(gitBytes(dir, ["diff", "-M", `${base}...HEAD`]));
  for (const text of diff.split(/^diff --git .*\n/m).slice(1)) {
    const [head, ...hunks] = text.split(/^(?=@@ )/m);
    const path = (/^\+\+\+ b\/(.*)/m.exec(head) ?? /^--- a\/(.*)/m.exec(head))?.[1];
    files.set(path, hunks.map(numbersOfHunk));
  }
  return files;
}

function numbersOfHunk(text) {
  const [header, ...lines] = text.split("\n");
  let [oldLine, newLine] = /-(\d+)\S* \+(\d+)/.exec(header).slice(1).map(Number);
  const hunk = { LEFT: [], RIGHT: [] };
  for (const [sign] of lines) {
    if (sign === "-") hunk.LEFT.push(oldLine);
    if (sign === "+" || sign === " ") hunk.RIGHT.push(newLine++);
    if (sign === "-" || sign === " ") oldLine++;
  }
  return hunk;
}
