import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { tempDir } from "../support/files.ts";
import { APP, blockerCodes, COMPARE, coverage, FAST, finding, LOGIN, SQL, startReview } from "../support/review.ts";

const FIXED = LOGIN.replace(SQL.evidence, '// Bound, not joined.\n  const sql = "SELECT * FROM users WHERE name = ?";');
const FIX = { issueId: "SEC-01", fixDescription: "Bind the name", filesModified: ["src/login.js"] };
const PROJECT = {
  ...APP,
  "src/routes.js":
    `import { login } from "./login.js";\n\nexport function signIn(form) {\n  return login(form.name, form.pass);\n}\n`,
  "src/other.js": "export const unrelated = () => 'nothing to do with it';\n",
};
const TWO = [finding({ severity: "CRITICAL" }), finding({ severity: "LOW", summary: "Plain compare", ...COMPARE })];

async function confirmed(server, options = FAST) {
  const review = await startReview(server, PROJECT, options);
  await review.read();
  await review.verifier({ issuesRaised: TWO, ...coverage() });
  await review.critic({ verdicts: ["SEC-01", "SEC-02"].map((issueId) => ({ issueId, verdict: "VALID" })) });
  return review;
}

serverTests("fixing", {
  async "a fix that changed nothing is refused"(server) {
    const review = await confirmed(server, { ...FAST, target: "src/login.js" });
    await review.refused("apply_fix", FIX, "NOTHING_CHANGED");
    review.edit({ "src/login.js": LOGIN.replaceAll("\n", "\r\n") });
    await review.refused("apply_fix", FIX, "NOTHING_CHANGED");
    await review.refused("apply_fix", { ...FIX, filesModified: ["src/other.js"] }, "NOTHING_CHANGED");
    await review.refused("apply_fix", { ...FIX, filesModified: ["src/none.js"] }, "FILE_NOT_FOUND");
    await review.refused("apply_fix", { ...FIX, issueId: "SEC-09" }, "ISSUE_NOT_FOUND");
  },

  async "after the end, the same call is a retry only while the fix is still there"(server) {
    for (const path of ["src/login.js", "src/db.js"]) {
      const review = await confirmed(server);
      await review.finish();
      const fix = { ...FIX, filesModified: [path] };
      review.edit({ [path]: FIXED });
      const first = await review.call("apply_fix", fix);
      assert.equal(first.nextStep, "reverify");
      assert.deepEqual(await review.call("apply_fix", fix), first);
      review.edit({ [path]: PROJECT[path] });
      await review.refused("apply_fix", fix, "NOTHING_CHANGED");
    }
  },

  async "a real fix shows its diff, moves other findings, and waits for the Critic"(server) {
    const review = await confirmed(server);
    review.edit({ "src/login.js": FIXED });
    const { json, text } = await review.send("apply_fix", FIX);
    assert.deepEqual([json.success, json.status, json.reVerifyRequired], [true, "CONFIRMED", true]);
    assert.match(text, /^-4\| .*name \+ "'";\n\+4\| .*Bound, not joined\.\n\+5\| /m);
    const moved = await review.issue("SEC-02");
    assert.deepEqual([moved.location, moved.fixPending], ["src/login.js:7", undefined]);
    assert.deepEqual(await review.blockers(), ["STALE_CODE", "UNVERIFIED_FIX"]);
    await review.refused("apply_fix", { ...FIX, fixDescription: "Again" }, "NOTHING_CHANGED");

    assert.deepEqual((await review.read()).paths, ["src/login.js"]);
    assert.match(
      (await review.send("get_role_prompt", { role: "critic" })).text,
      /Bind the name[^]*Before the change[^]*name = \?/,
    );
    assert.equal((await review.verifier({ issuesResolved: ["SEC-01"] })).issuesResolved, 0);
    await review.refused("end_session", { verdict: "CONDITIONAL" }, "VERDICT_NOT_ALLOWED");
    assert.equal((await review.critic({ issuesResolved: ["SEC-01"] })).issuesResolved, 1);
    assert.equal((await review.end("PASS")).json.summary.resolvedIssues, 1);
  },

  async "a fix hands the Critic a new round, unless triggerReVerify is false"(server) {
    for (const [triggerReVerify, round] of [[true, 3], [false, 2]]) {
      const review = await confirmed(server);
      review.edit({ "src/login.js": FIXED });
      assert.equal((await review.call("apply_fix", { ...FIX, triggerReVerify })).reVerifyRequired, triggerReVerify);
      assert.equal((await review.critic({ issuesResolved: ["SEC-01"] })).roundNumber, round);
    }
  },

  async "VALID says that the flaw remains, and cannot go with resolving"(server) {
    const review = await confirmed(server);
    review.edit({ "src/login.js": FIXED });
    const verdicts = [{ issueId: "SEC-01", verdict: "VALID", reason: "The value is never passed." }];
    const torn = await review.critic({ verdicts, issuesResolved: ["SEC-01"] });
    assert.deepEqual([torn.rejectedItems.length, (await review.issue("SEC-01")).fixPending], [2, true]);
    assert.deepEqual(blockerCodes(await review.critic({ verdicts })), ["STALE_CODE"]);
    assert.equal((await review.critic({ issuesResolved: ["SEC-01"] })).issuesResolved, 0);
    await review.refused("apply_fix", FIX, "NOTHING_CHANGED");
  },

  async "an edit makes only its units pending, and findings follow moved or re-indented lines"(server) {
    const review = await confirmed(server, { ...FAST, chunkingConfig: { maxChunkSize: 10 } });
    review.edit({ "src/login.js": LOGIN.replace("session.user = null;", "session.user = undefined;") });
    assert.deepEqual((await review.read()).files.flatMap(({ ranges }) => ranges), [[11, 14]]);
    review.edit({ "src/login.js": `// One\n// Two\n${LOGIN.replace(SQL.evidence, `    ${SQL.evidence}`)}` });
    assert.deepEqual((await review.issues()).map(({ location, fixPending }) => [location, fixPending]), [
      ["src/login.js:6", undefined],
      ["src/login.js:8", undefined],
    ]);
    review.edit({ "src/login.js": null });
    assert.deepEqual((await review.issues()).map(({ fixPending }) => fixPending), [true, true]);
  },

  async "a fix that is undone brings its finding back, even once resolved"(server) {
    const review = await confirmed(server);
    review.edit({ "src/login.js": FIXED });
    await review.read();
    await review.critic({ issuesResolved: ["SEC-01"] });
    review.edit({ "src/login.js": LOGIN });
    await review.read();
    const { status, location, fixPending } = await review.issue("SEC-01");
    assert.deepEqual([status, location, fixPending], ["CONFIRMED", SQL.location, undefined]);
    await review.refused("end_session", { verdict: "PASS" }, "VERDICT_NOT_ALLOWED");
  },

  async "a session whose workspace is gone can be read and ended, and not as PASS"(server) {
    const review = await startReview(server, PROJECT, FAST);
    Deno.removeSync(review.dir, { recursive: true });
    await review.refused("get_context", {}, "WORKSPACE_GONE");
    assert.match(
      (await review.call("check_convergence_allowed")).next,
      /elenchus_end_session with verdict CONDITIONAL/,
    );
    assert.equal((await review.end("CONDITIONAL")).json.verdict, "CONDITIONAL");
  },

  async "a fix in a file outside the target has to be read"(server) {
    const review = await confirmed(server, { ...FAST, target: "src/login.js" });
    await review.read();
    review.edit({ "lib/escape.js": 'export const escape = (text) => text.replaceAll("\'", "\'\'");\n' });
    assert.match(
      (await review.send("apply_fix", { ...FIX, filesModified: ["lib/escape.js"] })).text,
      /\+1\| export const escape/,
    );
    assert.deepEqual((await review.read()).paths, ["lib/escape.js"]);
    assert.match((await review.send("get_role_prompt", { role: "critic" })).text, /\+1\| export const escape/);
  },

  async "after the end, a re-verification carries the open issues and reads what changed and what uses it"(server) {
    const review = await confirmed(server);
    await review.end("FAIL");
    review.edit({ "src/login.js": FIXED });
    assert.match((await review.call("apply_fix", FIX)).next, /elenchus_start_reverification/);
    await server.refused(
      "start_reverification",
      { previousSessionId: review.id, workingDir: tempDir() },
      "WRONG_WORKSPACE",
    );

    const second = await review.reverify({ targetIssueIds: ["SEC-02"] });
    assert.deepEqual(second.started.reVerificationInfo.targetIssues.map(({ id, fixPending }) => [id, fixPending]), [
      ["SEC-02", false],
      ["SEC-01", true],
    ]);
    const { files } = await second.read();
    assert.deepEqual(files.map(({ path, reason }) => [path, reason]), [["src/login.js", "changed"], [
      "src/routes.js",
      "affected",
    ]]);
    await second.refused("end_session", { verdict: "PASS" }, "VERDICT_NOT_ALLOWED");
    assert.equal((await second.finish()).json.verdict, "PASS");
    assert.equal((await second.issue("SEC-02")).location, "src/login.js:7");
  },

  async "a re-verification with no fix is still a FAIL, and honours its maxRounds"(server) {
    const review = await confirmed(server);
    await review.end("FAIL");
    const second = await review.reverify({ maxRounds: 1 });
    assert.match(second.started.next, /elenchus_end_session with verdict FAIL/);
    await second.verifier();
    await second.refused("submit_round", { role: "critic" }, "MAX_ROUNDS");
  },

  async "a re-verification does not launder code that was served and never debated"(server) {
    const silent = await startReview(server, PROJECT, FAST);
    await silent.read();
    assert.ok((await (await silent.reverify()).blockers()).includes("UNREAD_CODE"));
    await silent.verifier({ output: "Looks good." });
    assert.ok((await (await silent.reverify()).blockers()).includes("CATEGORY_MISSING"));
  },

  async "a single pass sends its fixes to a re-verification, which has a Critic"(server) {
    const review = await startReview(server, PROJECT, { verificationMode: { mode: "single-pass" } });
    await review.read();
    await review.verifier({ issuesRaised: [TWO[0]], ...coverage() });
    review.edit({ "src/login.js": FIXED });
    assert.match((await review.call("apply_fix", FIX)).next, /elenchus_start_reverification/);
    assert.equal((await (await review.reverify()).finish()).json.summary.resolvedIssues, 1);
  },
});
