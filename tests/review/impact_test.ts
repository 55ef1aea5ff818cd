import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { tempDir } from "../support/files.ts";
import { APP, blockerCodes, COMPARE, coverage, FAST, finding, startReview } from "../support/review.ts";

const PROJECT = {
  ...APP,
  "src/index.js": 'export { login as signIn, logout } from "./login.js";\n',
  "web/routes.js":
    'import { signIn } from "../src/index.js";\n\nexport function post(form) {\n  return signIn(form.name, form.pass);\n}\n',
  "web/leave.js": 'import { logout } from "../src/login.js";\nexport const leave = (session) => logout(session);\n',
  "test/routes.test.js": 'import { post } from "../web/routes.js";\npost({});\n',
};
const ONE_FILE = { ...FAST, target: "src/login.js" };

serverTests("impact in a review", {
  async "ripple_effect gives dependents only, from the whole workspace"(server) {
    const review = await startReview(server, PROJECT, ONE_FILE);
    const ripple = await review.call("ripple_effect", { changedFile: "src/login.js" });
    assert.deepEqual(ripple.affectedFiles.map(({ path, depth }) => `${depth} ${path}`).sort(), [
      "1 src/index.js",
      "1 web/leave.js",
      "2 web/routes.js",
      "3 test/routes.test.js",
    ]);
    assert.deepEqual([ripple.totalAffected, ripple.maxDepth, ripple.affectedTests], [4, 3, ["test/routes.test.js"]]);
    await review.refused("ripple_effect", { changedFile: "src/logni.js" }, "FILE_NOT_FOUND");
  },

  async "by function it follows a renaming barrel to the call site, with no session"(server) {
    const input = { workingDir: tempDir(PROJECT), changedFile: "src/login.js", changedFunction: "login" };
    const { callSites, affectedFiles } = await server.call("ripple_effect", input);
    assert.ok(callSites.some(({ path, line }) => path === "web/routes.js" && line === 4));
    assert.ok(!affectedFiles.some(({ path }) => path === "web/leave.js"));
    await server.refused("ripple_effect", { changedFile: "src/login.js" }, "INVALID_INPUT");
  },

  async "a hub gets a bounded reply that says what it left out"(server) {
    const users = Array.from(
      { length: 1_000 },
      (_, n) => [`users/of/the/hub/u${n}.js`, 'import "../../../../hub.js";\n'],
    );
    const workingDir = tempDir({ "hub.js": "export const hub = 1;\n", ...Object.fromEntries(users) });
    const { json, bytes } = await server.send("ripple_effect", { workingDir, changedFile: "hub.js" });
    assert.ok(bytes <= 32_000);
    assert.deepEqual([json.totalAffected, json.affectedFiles.length + json.omitted.affectedFiles], [1_000, 1_000]);
  },

  async "a severe finding owes no more reading: its callers go to the Critic"(server) {
    const review = await startReview(server, PROJECT, ONE_FILE);
    await review.read();
    const reply = await review.verifier({ issuesRaised: [finding()], ...coverage() });
    assert.deepEqual([blockerCodes(reply), reply.mediatorInterventions], [["UNRULED_ISSUE", "CRITIC_REQUIRED"], []]);
    assert.equal((await review.issue("SEC-01")).impact.definition, "login");
    assert.match((await review.send("get_role_prompt", { role: "critic" })).text, /4\| {3}return signIn\(/);
  },

  async "a finding about a caller has not drifted"(server) {
    const review = await startReview(server, PROJECT, ONE_FILE);
    const direct = finding({ location: "web/leave.js:2", evidence: "(session) => logout(session)" });
    const far = finding({
      location: "web/routes.js:4",
      evidence: "signIn(form.name, form.pass)",
      via: [COMPARE.location],
    });
    assert.deepEqual((await review.verifier({ issuesRaised: [direct, far] })).mediatorInterventions, []);
  },

  async "the mediator reports cycles, unresolved imports and drift"(server) {
    const files = {
      "src/a.js": 'import "./b.js";\nimport "./gone.js";\n',
      "src/b.js": 'import "./a.js";\n',
      "far.js": "runFarAway(input);\n",
    };
    const review = await startReview(server, files, { target: "src" });
    await review.verifier({ issuesRaised: [finding({ location: "far.js:1", evidence: "runFarAway(input);" })] });
    const { graphStats, coverage, interventions } = await review.call("mediator_summary");
    assert.deepEqual(graphStats.cycles.map((cycle) => [...new Set(cycle)].sort()), [["src/a.js", "src/b.js"]]);
    assert.deepEqual(graphStats.unresolved, [{ path: "src/a.js", specifier: "./gone.js", line: 2 }]);
    assert.deepEqual([coverage.linesRequired, interventions.map(({ type }) => type)], [3, ["SCOPE_DRIFT"]]);
  },
});
