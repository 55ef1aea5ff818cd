// Ways in which a flaw could drop out of a review that goes by the rules.
import assert from "node:assert/strict";
import { elenchus } from "../support/cli.ts";
import { serverTests } from "../support/client.ts";
import { readTree } from "../support/files.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { APP, blockerCodes, COMPARE, coverage, FAST, finding, LOGIN, SQL, startReview } from "../support/review.ts";

const CRITICAL = finding({ severity: "CRITICAL" });
const FIXED = LOGIN.replace(SQL.evidence, "const sql = bind(name);");
const ON_BRANCH = { ...FAST, differentialConfig: { baseRef: "main" } };
const preExisting = (issueId) => ({ issueId, verdict: "VALID", preExisting: true });
const allowed = async (review) => (await review.call("check_convergence_allowed")).allowedVerdict;
const gate = async ({ dataDir }, { dir }, ...flags) =>
  (await elenchus(["gate", "--data-dir", dataDir, ...flags], { cwd: dir })).code;

function branch(project, changes) {
  const dir = gitRepo(project);
  git(dir, "switch", "-q", "-c", "feature");
  commit(dir, changes);
  return dir;
}

async function raised(server, project, options, issuesRaised) {
  const review = await startReview(server, project, options);
  await review.read();
  await review.verifier({ issuesRaised, ...coverage(COMPARE) });
  return review;
}

serverTests("a flaw that must go on counting", {
  async "once the branch rewrites a pre-existing line"(server) {
    const dir = branch(APP, { "src/login.js": LOGIN.replace("return null;", "return false;") });
    const review = await raised(server, dir, ON_BRANCH, [CRITICAL]);
    await review.critic({ verdicts: [preExisting("SEC-01")] });
    assert.equal(await allowed(review), "PASS");
    review.edit({ "src/login.js": LOGIN.replace('+ name + "\'";', "+ name + password;") });
    assert.equal(await allowed(review), "FAIL");
  },

  async "when it is merged or split onto unchanged lines"(server) {
    const dir = branch({ ...APP, "src/login.js": FIXED }, APP);
    const merged = await raised(server, dir, ON_BRANCH, [CRITICAL, finding({ severity: "LOW", ...COMPARE })]);
    await merged.critic({ verdicts: [{ issueId: "SEC-01", duplicateOf: "SEC-02" }, preExisting("SEC-02")] });
    const split = await raised(server, dir, ON_BRANCH, [CRITICAL]);
    const splitInto = [{ summary: "One", ...COMPARE }, { summary: "Two", ...COMPARE }];
    await split.critic({ verdicts: [{ issueId: "SEC-01", splitInto }, preExisting("SEC-02"), preExisting("SEC-03")] });
    assert.deepEqual([await allowed(merged), await allowed(split)], ["FAIL", "FAIL"]);
  },

  async "when a later review calls it older than a base of its own choosing"(server) {
    const first = await startReview(server, gitRepo(APP), FAST);
    await first.finish([CRITICAL]);
    await first.call("save_baseline", { workingDir: first.dir });
    const sinceBaseline = await raised(server, first.dir, { ...FAST, differentialConfig: {} }, []);
    await sinceBaseline.critic({ verdicts: [preExisting("SEC-01")] });
    assert.equal(await allowed(sinceBaseline), "FAIL");

    const sinceHead = await raised(server, first.dir, { ...FAST, differentialConfig: { baseRef: "HEAD" } }, [CRITICAL]);
    await sinceHead.critic({ verdicts: [preExisting("SEC-01")] });
    await sinceHead.end("PASS");
    assert.equal(await gate(server, first), 1);
  },

  async "when its line comes back among other edits"(server) {
    const review = await raised(server, APP, FAST, [CRITICAL]);
    review.edit({ "src/login.js": FIXED });
    await review.critic({ issuesResolved: ["SEC-01"] });
    review.edit({ "src/login.js": `// A comment\n${LOGIN}` });
    const { status, location } = await review.issue("SEC-01");
    assert.deepEqual([status, location], ["RAISED", "src/login.js:5"]);
  },

  async "when its file is renamed"(server) {
    const review = await startReview(server, APP, FAST);
    await review.finish([CRITICAL]);
    review.edit({ "src/login.js": null, "src/auth.js": LOGIN });
    const second = await review.reverify();
    const { location, fixPending } = await second.issue("SEC-01");
    assert.deepEqual([location, fixPending], ["src/auth.js:4", undefined]);
    assert.equal((await second.finish()).json.verdict, "FAIL");
  },

  async "when its fix is a file that was only touched"(server) {
    const review = await raised(server, branch({ ...APP, "src/login.js": FIXED }, APP), ON_BRANCH, [CRITICAL]);
    review.edit({ "src/db.js": APP["src/db.js"] });
    const fix = { issueId: "SEC-01", fixDescription: "In the driver", filesModified: ["src/db.js"] };
    await review.refused("apply_fix", fix, "NOTHING_CHANGED");
  },

  async "when only an evaluation has lowered it"(server) {
    const first = await startReview(server, APP, FAST);
    await first.finish([CRITICAL]);
    const second = await first.reverify();
    const lowered = {
      evaluationType: "severity",
      targetId: "SEC-01",
      llmResponse: { severity: "LOW", reason: "Internal.", ...SQL },
    };
    assert.deepEqual(blockerCodes(await second.call("submit_llm_evaluation", lowered)), [
      "UNRULED_ISSUE",
      "CRITIC_REQUIRED",
    ]);
  },

  async "and a standard review with its rounds cut is not standard"(server) {
    const review = await startReview(server, APP, { verificationMode: { minRounds: 1, stableRoundsRequired: 0 } });
    await review.finish();
    assert.deepEqual([await gate(server, review), await gate(server, review, "--min-mode", "standard")], [0, 2]);
  },
});

serverTests("code that must still be read", {
  async "the imports that a move broke, and what comes out of an excluded folder"(server) {
    const vendored = "export const run = (code) => eval(code);\n";
    const project = { ...APP, "vendor/x.js": vendored, ".elenchus.json": '{"exclude": ["vendor/**"]}' };
    const dir = branch(project, {
      "src/login.js": null,
      "lib/login.js": LOGIN,
      "vendor/x.js": null,
      "src/x.js": vendored,
    });
    const { paths, text } = await (await startReview(server, dir, ON_BRANCH)).read();
    assert.deepEqual(paths, ["lib/login.js", "src/x.js"]);
    assert.match(text, /^1\| import \{ db \}/m);
  },

  async "the callers of an export that was dropped beside another edit"(server) {
    const lib = (body, names) => `function a() {\n  return ${body};\n}\n\nfunction b() {}\n\nexport { ${names} };\n`;
    const user = `import { b } from "./lib.js";\n${"\n".repeat(20)}export function use() {\n  return b();\n}\n`;
    const dir = branch({ "lib.js": lib(1, "a, b"), "user.js": user }, { "lib.js": lib(2, "a") });
    assert.match((await (await startReview(server, dir, ON_BRANCH)).read()).text, /^23\| {3}return b\(\);/m);
  },

  async "removed lines, whatever the cache holds"(server) {
    const dir = branch(APP, { "src/login.js": LOGIN.replace("  return null;\n", "") });
    await (await startReview(server, dir, { ...FAST, cacheConfig: {} })).finish();
    const first = await startReview(server, dir, { ...ON_BRANCH, cacheConfig: {} });
    assert.match((await first.read()).text, /^-9\| {3}return null;/m);
    await first.finish();
    assert.deepEqual((await (await startReview(server, dir, { ...ON_BRANCH, cacheConfig: {} })).read()).paths, []);
  },

  async "a guard added beside the cited line, which next asks to have recorded"(server) {
    const first = await startReview(server, APP, FAST);
    await first.finish([CRITICAL]);
    first.edit({ "src/login.js": LOGIN.replace("  const sql", "  name = escapeSql(name);\n  const sql") });
    const second = await first.reverify();
    await second.read();
    assert.match(
      (await second.verifier(coverage(COMPARE))).next,
      /fixed SEC-01, first record that with elenchus_apply_fix/,
    );
  },
});

serverTests("a password in a reviewer's own words", {
  async "is masked before its file is served, and after it has been removed"(server) {
    const secret = "Xk9v" + "Lm27qp";
    const config = `export const password = "${secret}";\n`;
    const review = await startReview(server, { "config.js": config }, { ...FAST, requirements: `Is ${secret} safe?` });
    const claim = finding({ location: "config.js:1", evidence: config });
    await review.verifier({
      output: `It holds ${secret}.`,
      issuesRaised: [claim, { id: secret }, finding({ location: `${secret}:1` })],
    });
    review.edit({ "config.js": "export const password = process.env.PASSWORD;\n" });
    await review.call("apply_fix", {
      issueId: "SEC-01",
      fixDescription: `Moved ${secret}`,
      filesModified: ["config.js"],
    });

    const removed = await startReview(
      server,
      branch({ "config.js": config }, { "config.js": "export {};\n" }),
      ON_BRANCH,
    );
    await removed.verifier({ output: `The branch drops ${secret}.` });
    assert.ok(!JSON.stringify(readTree(server.dataDir)).includes(secret));
  },
});
