// Standing for a finding whose code or file has moved.
import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { Checkout, FIX, FLAW, FLAWED, GUARD, GUARDED, LIMIT, OTHER, rules, TRIMMED } from "./checkout.ts";
import { assertStillFails, failedOn, resolve, script, SHELL, text } from "./kinds.ts";

/** The branch is merged after its file moved, with no review of the move, and another begins. */
function mergeMoved(repo) {
  repo.git("mv", "rules.js", "engine.js");
  repo.git("commit", "-qm", "Rename");
  repo.git("branch", "-f", "main");
  repo.git("switch", "-qc", "next");
}
const inEngine = (files) => ({ "engine.js": files["rules.js"] });

serverTests("a finding follows its file through a move in the base", {
  async "its line is rewritten"(server) {
    const repo = await Checkout.failed(server);
    mergeMoved(repo);
    repo.push(inEngine(rules(LIMIT, TRIMMED)));
    await repo.gate(2, "UNCHECKED_FIX");
    const review = await repo.debated();
    const [{ id: issueId }] = await review.issues();
    await review.critic({ verdicts: [{ issueId, verdict: "VALID", reason: "It is still run." }] });
    await review.finish();
    await repo.gate(1);
  },
  async "the guard that closed it is removed, and not before"(server) {
    const repo = await Checkout.failed(server);
    repo.push(GUARDED);
    await repo.close("dismissal");
    mergeMoved(repo);
    repo.push(inEngine(rules("if (!text) return null;", LIMIT, GUARD, FLAW)));
    await repo.reviewed();
    await repo.gate(0);
    await assertStillFails(repo, inEngine(FLAWED));
  },
  async "the file of that guard was the one that moved"(server) {
    const api = (...lines) => text("export function handle(text) {", ...lines, "  return run(text);", "}");
    const repo = await failedOn(server, { "api.js": api() }, FLAWED, "rules.js", FLAW);
    await resolve(repo, { "api.js": api(`  ${GUARD}`) });
    repo.push({ "api.js": null, "http.js": api(`  ${GUARD}`) });
    repo.git("branch", "-f", "main");
    await assertStillFails(repo, { "http.js": api() });
  },
});

const job = (run) =>
  text(
    "on: pull_request_target",
    "jobs:",
    "  greet:",
    "    runs-on: ubuntu-latest",
    "    steps:",
    "      - uses: actions/checkout@v4",
    `      - run: ${run}`,
  );

serverTests("a rewritten flaw awaits the Critic wherever it went", {
  async "a workflow that the branch added is renamed"(server) {
    const run = "echo ${{ github.event.pull_request.title }}";
    const repo = await failedOn(server, {}, { "greet.yml": job(run) }, "greet.yml", run);
    repo.git("mv", "greet.yml", "welcome.yml");
    repo.push({ "welcome.yml": job(run.replace("echo", "printf")) });
    await repo.gate(2, "UNCHECKED_FIX");
    await repo.reviewed();
    await repo.gate(0);
  },
  async "a line of a script moves into a function"(server) {
    const repo = await failedOn(server, { "job.py": script() }, { "job.py": script(SHELL), ...OTHER }, "job.py", SHELL);
    repo.push({ "job.py": script() + text("", "", "def report():", '    os.system("report " + name.strip())') });
    await repo.gate(2, "UNCHECKED_FIX");
  },
  async "the one line of a change moves to another function, or another file"(server) {
    const log = (inRun, inCount) => ({
      "rules.js": rules(...inRun, LIMIT, FIX)["rules.js"].replace("  return rules.length;", `${inCount}$&`),
    });
    const [line, rewritten] = ["eval(order.rule);", "eval(order.rule.trim());"];
    const moves = [log([], `  ${rewritten}\n`), { ...log([], ""), "tax.js": `${OTHER["tax.js"]}${rewritten}\n` }];
    for (const files of moves) {
      const repo = await failedOn(server, { ...log([], ""), ...OTHER }, log([line], ""), "rules.js", line);
      repo.push(files);
      await repo.gate(2, "UNCHECKED_FIX");
    }
  },
  async "a new file of one line is renamed"(server) {
    const line = "eval(process.argv[2]);";
    const repo = await failedOn(server, {}, { "cli.js": text(line) }, "cli.js", line);
    repo.push({ "cli.js": null, "main.js": text("eval(String(process.argv[2]));") });
    await repo.gate(2, "UNCHECKED_FIX");
  },
  async "a file with no grammar, saved with CRLF"(server) {
    const crlf = (line) => ({ "deploy.ps1": `param($name)\r\nWrite-Host "Deploying"\r\n${line}\r\nexit 0\r\n` });
    const repo = await failedOn(server, crlf("Deploy"), crlf("iex $name"), "deploy.ps1", "iex $name");
    await repo.run("prune", "--older-than", "0");
    repo.push(crlf("iex (Clean $name)"));
    await repo.gate(2, "UNCHECKED_FIX");
    await repo.gate(1, undefined, ["--base", "main", "--commit", "HEAD~1"]);
  },
});

serverTests("a finding on an unchanged line stays with the change that caused it", {
  async "the new file that calls it is renamed"(server) {
    const route = text('import { run } from "./rules.js";', "", "export const post = (request) => run(request.body);");
    const repo = await failedOn(server, FLAWED, { "route.js": route }, "rules.js", FLAW);
    repo.git("mv", "route.js", "post.js");
    repo.git("commit", "-qm", "Rename");
    await repo.reviewed();
    await repo.gate(1);
  },
  async "the one line that calls it is moved to another file, and rewritten"(server) {
    const repo = await failedOn(server, FLAWED, { "cli.js": text("run(process.argv[2]);") }, "rules.js", FLAW);
    repo.push({ "cli.js": null, "main.js": text("run(String(process.argv[2]));") });
    await repo.reviewed();
    await repo.gate(1);
  },
  async "the change is one short line, and is rebased over another edit of its file"(server) {
    const limits = (size, last) => ({ "limits.py": text(`SIZE = ${size}`, "", "A = 1", "B = 2", "C = 3", last) });
    const pages = text("from limits import SIZE", "", "", "def pages(count):", "    return count / SIZE");
    const start = { ...limits(20, "D = 4"), "pages.py": pages };
    const repo = await failedOn(server, start, limits(0, "D = 4"), "pages.py", "return count / SIZE");
    await repo.onMain(() => repo.push(limits(20, "D = 5")));
    repo.git("rebase", "-q", "main");
    await repo.reviewed();
    await repo.gate(1);
  },
});

serverTests("a finding whose file has had two names", {
  async "awaits the Critic where a change rewrites its definition under the first"(server) {
    const repo = await Checkout.failed(server);
    // Too much is added for git to see a rename.
    const limits = Array.from({ length: 30 }, (_, n) => `export const LIMIT_${n} = ${n};`);
    repo.push({ "rules.js": null, "policy.js": FLAWED["rules.js"] + text(...limits) });
    await repo.reviewed();
    await repo.onMain(() => repo.push(rules(TRIMMED)));
    repo.git("switch", "-qc", "again", "main");
    repo.push(rules(GUARD, TRIMMED));
    assert.ok((await repo.gate(2)).reasons.some(({ code }) => code === "UNCHECKED_FIX"));
  },
});
