// Runs the steps of action.yml as GitHub's runner does. The steps that use other actions are played by hand.
import assert from "node:assert/strict";
import { cpSync, existsSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { parse } from "yaml";
import { REPOSITORY, runProgram } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";
import { git } from "../support/git.ts";

export const ACTION = parse(Deno.readTextFileSync(join(REPOSITORY, "action.yml")));

/** The action's expressions use only what JavaScript shares with GitHub's language, and names with hyphens. */
function evaluate(expression, contexts) {
  const code = expression.replace(
    /\b(steps|inputs|github|runner)((?:\.[\w-]+)+)/g,
    (_, context, path) => `(contexts.${context}${path.replace(/\.([\w-]+)/g, '?.["$1"]')} ?? "")`,
  );
  return new Function("contexts", "always", `return ${code};`)(contexts, () => true);
}

function pairsIn(file) {
  return Object.fromEntries(
    [...Deno.readTextFileSync(file).matchAll(/^([\w-]+)=(.*)$/gm)].map((line) => line.slice(1)),
  );
}

/** A runner for the repository `origin`. It installs once, and gives every run a fresh clone at the same path. */
export function actionRunner(origin, apiUrl) {
  const [workspace, temp, actionPath, cache] = [
    join(tempDir(), "shop"),
    tempDir(),
    tempDir(),
    join(tempDir(), "cache"),
  ];
  for (const path of git(REPOSITORY, "ls-files", "-co", "--exclude-standard").split("\n")) {
    if (existsSync(REPOSITORY + path)) cpSync(REPOSITORY + path, join(actionPath, path));
  }
  const pathFile = join(tempDir({ path: "" }), "path");

  const otherActions = {
    "actions/setup-node": () => true,
    "actions/checkout"({ ref }) {
      git(workspace, "clone", "-q", origin, ".");
      git(workspace, "switch", "-q", "--detach", ref);
      return true;
    },
    "actions/cache/restore": ({ path }) => (existsSync(cache) && cpSync(cache, path, { recursive: true }), true),
    "actions/cache/save": ({ path }) => (cpSync(path, cache, { recursive: true }), true),
    "actions/upload-artifact": ({ path }) => existsSync(path),
    // As on a private repository without code scanning.
    "github/codeql-action/upload-sarif": () => false,
  };

  return async function run(eventName, event, given = {}) {
    for (const dir of [workspace, join(temp, "elenchus-data")]) rmSync(dir, { recursive: true, force: true });
    Deno.mkdirSync(workspace);
    const files = tempDir({ env: "", summary: "", event: JSON.stringify(event) });
    const github = { token: "test-token", event_name: eventName, action_path: actionPath, run_id: 1, run_attempt: 1 };
    const contexts = { github, runner: { temp }, steps: {}, inputs: {} };
    const expand = (text) =>
      String(text).replace(/\$\{\{(.*?)\}\}/g, (_, expression) => evaluate(expression, contexts));
    const expandAll = (fields = {}) =>
      Object.fromEntries(Object.entries(fields).map(([key, text]) => [key, expand(text)]));
    for (const [name, input] of Object.entries(ACTION.inputs)) {
      contexts.inputs[name] = given[name] ?? expand(input.default);
    }

    const result = { passed: true, log: "", failures: [] };
    for (const step of ACTION.runs.steps) {
      const isWanted = evaluate(step.if ?? "true", contexts) && (result.passed || step.if?.includes("always()"));
      if (!isWanted || (step.name === "Install" && Deno.readTextFileSync(pathFile) !== "")) continue;
      const output = join(tempDir({ output: "" }), "output");
      let success;
      if (step.uses) success = otherActions[step.uses.split("@")[0]](expandAll(step.with));
      else {
        assert.doesNotMatch(step.run, /\$\{\{/, "an expression in a script would reach the shell as code");
        const env = {
          PATH: Deno.readTextFileSync(pathFile).replaceAll("\n", delimiter) + Deno.env.get("PATH"),
          RUNNER_TEMP: temp,
          GITHUB_ACTION_PATH: actionPath,
          GITHUB_API_URL: apiUrl,
          GITHUB_ENV: join(files, "env"),
          GITHUB_EVENT_NAME: eventName,
          GITHUB_EVENT_PATH: join(files, "event"),
          GITHUB_OUTPUT: output,
          GITHUB_PATH: pathFile,
          GITHUB_REPOSITORY: "team/shop",
          GITHUB_STEP_SUMMARY: join(files, "summary"),
          GITHUB_WORKSPACE: workspace,
          ...pairsIn(join(files, "env")),
          ...expandAll(step.env),
        };
        const cwd = expand(step["working-directory"] ?? workspace);
        const { code, stdout, stderr } = await runProgram(["bash", "-eo", "pipefail", "-c", step.run], { cwd, env });
        result.log += `# ${step.name}\n${stdout}${stderr}`;
        success = code === 0;
      }
      contexts.steps[step.id] = { outcome: success ? "success" : "failure", outputs: pairsIn(output) };
      if (!success) result.failures.push(step.name);
      if (!success && !step["continue-on-error"]) result.passed = false;
    }
    return { ...result, exitCode: expand(ACTION.outputs["exit-code"].value), workspace };
  };
}
