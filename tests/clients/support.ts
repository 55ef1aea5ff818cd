// Runs real clients from a scratch HOME, with an empty environment and no credentials.
// ELENCHUS_TEST_CLIENTS names a folder to keep their installations in.
import assert from "node:assert/strict";
import { delimiter, dirname, join } from "node:path";
import { installedBin, runProgram } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { APP, LOGIN } from "../support/review.ts";
import { startModel } from "./scripted_model.ts";

const TIME_LIMIT_MS = 300_000;
const NODE = Deno.env.get("ELENCHUS_TEST_NODE") ?? (await runProgram(["node", "-p", "process.execPath"])).stdout.trim();

export function folderFor(npmPackage) {
  const folder = join(Deno.env.get("ELENCHUS_TEST_CLIENTS") ?? tempDir(), npmPackage.replace(/\W+/g, "-"));
  Deno.mkdirSync(folder, { recursive: true });
  return folder;
}

export async function install(npmPackage) {
  const prefix = folderFor(npmPackage);
  const npm = await runProgram([
    "npm",
    "install",
    "--no-audit",
    "--no-fund",
    "--prefer-offline",
    "--prefix",
    prefix,
    npmPackage,
  ]);
  assert.equal(npm.code, 0, npm.stderr);
  return join(prefix, "node_modules/.bin");
}

/** A branch that adds a flawed login, and a file of several pages. */
export function flawedBranch() {
  const dir = gitRepo({ "src/db.js": APP["src/db.js"] });
  git(dir, "switch", "-qc", "change");
  const rows = Array.from(
    { length: 2_000 },
    (_, at) => `  { code: "item-${at}", price: ${at}, label: "Item number ${at}" },`,
  );
  commit(dir, { "src/login.js": LOGIN, "src/prices.js": `export const prices = [\n${rows.join("\n")}\n];\n` });
  return dir;
}

/** Installs a client, and gives `use` a way to run it in `project` against a model that follows `script`. */
export async function withClient({ npmPackage, project, script, homeFiles = () => ({}), env = () => ({}) }, use) {
  const bin = await install(npmPackage);
  const model = startModel(script);
  const home = tempDir(homeFiles(model.url));
  const environment = {
    HOME: home,
    PATH: [installedBin(), bin, dirname(NODE), "/usr/bin", "/bin"].join(delimiter),
    HTTPS_PROXY: model.url,
    NO_PROXY: "127.0.0.1",
    DO_NOT_TRACK: "1",
    ...env(model.url),
  };
  async function run(...words) {
    const options = {
      cwd: project,
      clearEnv: true,
      env: environment,
      stdin: "null",
      signal: AbortSignal.timeout(TIME_LIMIT_MS),
    };
    const result = await runProgram(words, options);
    if (model.failures.length > 0) throw model.failures.splice(0)[0];
    assert.equal(result.code, 0, `${words.join(" ")}\n${result.stdout}\n${result.stderr}`);
    return result.stdout + result.stderr;
  }
  try {
    await use({ run, turns: model.turns, home });
  } finally {
    await model.close();
  }
}

/** The JSON with which a tool's reply begins. A client may put words of its own before it. */
export function jsonOf(result) {
  return JSON.parse(/^\{".*\}$/m.exec(result)?.[0] ?? assert.fail(result.slice(0, 2_000)));
}

export function startCall(workingDir) {
  const differentialConfig = { enabled: true, baseRef: "auto", resume: true };
  const input = { target: ".", workingDir, differentialConfig, verificationMode: { mode: "fast-track" } };
  return { tool: "elenchus_start_session", input };
}

/** A script that asks for the largest page that there is, and stops. */
export function readOnePage(project) {
  return ({ results }) => {
    if (results.length === 0) return startCall(project);
    if (results.length > 1) return { text: "Read." };
    const input = { sessionId: jsonOf(results[0]).sessionId, file: "src/prices.js" };
    return { tool: "elenchus_get_context", input };
  };
}

/** Every line that the page says it served reached the model. Returns how many those are. */
export function assertWholePage(result) {
  const lines = jsonOf(result).files.flatMap(({ ranges }) => ranges).reduce(
    (sum, [first, last]) => sum + last - first + 1,
    0,
  );
  assert.ok(lines > 200, `only ${lines} lines`);
  assert.equal(result.match(/^\+\d+\| /gm).length, lines);
  return lines;
}
