// Runs the manual's workflows and the real action under act. The actions that it uses have stand-ins.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { VERSION } from "../../src/base/version.ts";
import { TOKEN } from "../ci/mock_host.ts";
import { REPOSITORY, runProgram } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";
import { gitRepo } from "../support/git.ts";
import { manual, scratchEnvironment, SUPPLIES } from "./support.ts";

const ACT = Deno.env.get("ELENCHUS_TEST_ACT") ?? "act";
const RELEASE = `v${VERSION}`;

/** `script` sees each input as a variable of that name. */
function standIn(inputs, script) {
  const env = Object.fromEntries(inputs.map((name) => [name.replaceAll("-", "_"), `\${{ inputs.${name} }}`]));
  const runs = { using: "composite", steps: [{ shell: "bash", env, run: script }] };
  const declared = Object.fromEntries(inputs.map((name) => [name, { description: name }]));
  return stringify({ name: "Stand-in", description: "A stand-in", inputs: declared, runs });
}

function copyOfAction() {
  const copy = tempDir();
  for (const name of ["action.yml", "package.json", "deno.json", "deno.lock", "src", "scripts"]) {
    cpSync(join(REPOSITORY, name), join(copy, name), { recursive: true });
  }
  return copy;
}

/** A workflow of the manual, with the action at `ref` and given `inputs`. */
export function workflowOf(name, inputs, ref = RELEASE) {
  const workflow = parse(manual(name));
  const { concurrency, steps: [step] } = workflow.jobs.review;
  // act 0.2.87 refuses `queue`, and leaves `github.workflow_ref` empty.
  delete concurrency.queue;
  step.with.workflow = "team/shop/.github/workflows/elenchus.yml@refs/heads/release/1.yml";
  step.uses = step.uses.replace(`@${RELEASE}`, `@${ref}`);
  Object.assign(step.with, inputs);
  return stringify(workflow);
}

/** Each run has a runner of its own, with another workspace and temporary folder. Only the cache is common. */
export function actRunner(github) {
  const [cache, artifacts, action] = [tempDir(), tempDir(), copyOfAction()];
  // As in GitHub's cache, an entry is found only under the very path that saved it.
  const folder = `folder="${cache}/$(echo "$path" | md5sum | cut -c1-8)"`;
  const actions = {
    "actions/setup-node@v6": tempDir({
      "action.yml": standIn(["node-version", "package-manager-cache"], "node --version"),
    }),
    "actions/checkout@v6": tempDir({
      "action.yml": standIn(
        ["ref", "fetch-depth", "persist-credentials"],
        `git clone -q "${github.state.origin}" . && git switch -q --detach "$ref"`,
      ),
    }),
    "actions/cache@v5": tempDir({
      "restore/action.yml": standIn(
        ["path", "key", "restore-keys"],
        `${folder}; newest="$(ls -d "$folder/$restore_keys"* 2>/dev/null | sort -V | tail -n 1 || true)"
         if [ -n "$newest" ]; then cp -r "$newest" "$path"; fi`,
      ),
      "save/action.yml": standIn(["path", "key"], `${folder}; mkdir -p "$folder"; cp -r "$path" "$folder/$key"`),
    }),
    "actions/upload-artifact@v7": tempDir({
      "action.yml": standIn(["name", "path", "overwrite"], `cp "$path" "${artifacts}"`),
    }),
    // It fails, as on a private repository without code scanning.
    "github/codeql-action@v4": tempDir({
      "upload-sarif/action.yml": standIn(
        ["sarif_file", "category", "ref", "sha"],
        `cp "$sarif_file" "${artifacts}"; exit 1`,
      ),
    }),
    [`OWNER/elenchus@${RELEASE}`]: action,
    "OWNER/elenchus@main": action,
  };
  github.state.files[`/OWNER/elenchus/releases/download/${RELEASE}/elenchus-${VERSION}.tgz`] = SUPPLIES.tarball;
  let runId = 0;

  async function run(eventName, event, workflows, { secrets = {}, repositories = {} } = {}) {
    const files = Object.entries(workflows).map(([name, text]) => [`.github/workflows/${name}`, text]);
    const variables = {
      GITHUB_SERVER_URL: github.url,
      GITHUB_API_URL: github.url,
      GITHUB_REPOSITORY: "team/shop",
      GITHUB_RUN_ID: ++runId,
    };
    const flags = (flag, values) => Object.entries(values).flatMap(([name, value]) => [flag, `${name}=${value}`]);
    const { code, stdout, stderr } = await runProgram([
      ACT,
      eventName,
      ...["--workflows", ".github/workflows/elenchus.yml", "--platform", "ubuntu-latest=-self-hosted"],
      ...["--eventpath", join(tempDir({ "event.json": JSON.stringify(event) }), "event.json")],
      ...["--action-offline-mode", "--no-skip-checkout", "--no-cache-server", "--container-daemon-socket", "-"],
      ...flags("--local-repository", { ...actions, ...repositories }),
      ...flags("--env", variables),
      ...flags("--secret", { GITHUB_TOKEN: TOKEN, ...secrets }),
    ], {
      cwd: gitRepo(Object.fromEntries(files)),
      clearEnv: true,
      env: { ...scratchEnvironment(), ACT_DISABLE_VERSION_CHECK: "1" },
      stdin: "null",
    });
    const log = stdout + stderr;
    return { passed: code === 0, exitCode: Number(/exit-code=(\d)/.exec(log)?.[1]), log };
  }
  return { run, cache, artifacts };
}
