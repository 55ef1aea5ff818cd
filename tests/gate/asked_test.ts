// Questions, from one push to the next and at the gate.
import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { commit, git } from "../support/git.ts";
import { COMPARE, coverage, FAST, LOGIN, LOGOUT, startReview } from "../support/review.ts";
import { addsLogin, answered, criteria, DOCS, GUIDE, met, openIn, RESUMED, unmet, withoutDocs } from "./asked.ts";
import { code, command, dismiss, gateJson, PASSED } from "./commands.ts";

serverTests("what was asked, at the gate", {
  async "an unmet criterion stands until a later push meets it, and again if that is reverted"(server) {
    const { dir, gate } = await withoutDocs(server);
    assert.deepEqual(openIn(await startReview(server, dir, RESUMED)), [], "nothing is new");
    commit(dir, GUIDE);
    await gate(1, /Not met/);
    const second = await startReview(server, dir, RESUMED);
    assert.deepEqual([second.started.questions.map(({ text }) => text), openIn(second)], [criteria, ["Q2"]]);
    assert.match(
      (await answered(second, [met("Q2", DOCS)])).text,
      /Q1: Logging out.*\| Met \| There\. `src\/login\.js:13`/,
    );
    await gate(0, PASSED);
    await gate(0, PASSED, ...criteria.map((text) => `--criteria=${text}`));
    git(dir, "revert", "--no-edit", "HEAD");
    await gate(1, /Not met/);
  },

  async "a later push asks again where the cited code changed, with or without the earlier sessions"(server) {
    for (const prunes of [false, true]) {
      const { dir } = await withoutDocs(server);
      if (prunes) await command(server, dir, ["prune", "--older-than", "0"]);
      commit(dir, { "src/login.js": `// Accounts\n${LOGIN.replace("session.user = null", "session.left = true")}` });
      const second = await startReview(server, dir, { ...RESUMED, criteria: ["It is quick"] });
      assert.deepEqual(openIn(second), ["Q1", "Q2", "Q4"]);
      assert.equal((await second.issue("COR-01")).unmet, criteria[1]);
    }
  },

  async "a review that does not resume, a re-verification and a renamed branch all keep them"(server) {
    const { dir, gate } = await withoutDocs(server);
    git(dir, "branch", "-m", "other");
    const fresh = await startReview(server, dir, { ...FAST, differentialConfig: { baseRef: "main" } });
    assert.deepEqual(openIn(fresh), ["Q1", "Q2", "Q3"]);
    await answered(fresh, [met("Q1", LOGOUT), unmet("Q2"), met("Q3", COMPARE)]);
    assert.equal((await gateJson(server, dir, "--base", "main")).findings.length, 1);
    commit(dir, GUIDE);
    await fresh.call("apply_fix", { issueId: "COR-01", fixDescription: "Wrote it.", filesModified: ["guide.md"] });
    const again = await fresh.reverify();
    assert.deepEqual(openIn(again), ["Q2"]);
    await answered(again, [met("Q2", DOCS)]);
    await gate(0, PASSED);
  },

  async "a review of whole files in between neither ends the criteria nor answers them"(server) {
    const { dir, gate } = addsLogin(server);
    await startReview(server, dir, { ...RESUMED, criteria: [criteria[0]] });
    await (await startReview(server, dir, FAST)).finish();
    await gate(2, /left criteria unanswered: Logging out/);
    assert.deepEqual(openIn(await startReview(server, dir, RESUMED)), ["Q1"]);
  },

  async "MET does not outlive its code, though other reading covers what is left"(server) {
    const { dir, gate } = addsLogin(server);
    await (await startReview(server, dir, RESUMED)).finish();
    commit(dir, GUIDE);
    await answered(await startReview(server, dir, { ...RESUMED, criteria: [criteria[1]] }), [met("Q1", DOCS)]);
    await gate(0, PASSED);
    git(dir, "revert", "--no-edit", "HEAD");
    await gate(2, /has changed or gone: The docs say/);
    await answered(await startReview(server, dir, RESUMED), [unmet("Q1")]);
    await gate(1, /Not met/);
  },

  async "it does outlive a change of layout"(server) {
    const { dir, gate } = addsLogin(server);
    await answered(await startReview(server, dir, { ...RESUMED, criteria: [criteria[0]] }), [met("Q1", LOGOUT)]);
    commit(dir, { "src/login.js": LOGIN.replace("  session.user = null;", "\n    session.user =\n      null;") });
    const review = await startReview(server, dir, RESUMED);
    assert.deepEqual(openIn(review), []);
    await review.finish();
    await gate(0, PASSED);
  },

  async "MET does not outlive code that the base loses"(server) {
    const { dir, gate } = addsLogin(server, GUIDE);
    await answered(await startReview(server, dir, { ...RESUMED, criteria: [criteria[1]] }), [met("Q1", DOCS)]);
    await gate(0, PASSED);
    git(dir, "switch", "-q", "main");
    commit(dir, { "guide.md": "Nothing here.\n" });
    git(dir, "rebase", "-q", "main", "feature");
    await gate(2, /has changed or gone: The docs say/);
    await answered(await startReview(server, dir, RESUMED), [met("Q1", LOGOUT)]);
    await gate(0, PASSED);
  },

  async "criteria that the gate is given hold it until a review answers them, or a person waives that"(server) {
    const { dir, gate } = addsLogin(server);
    const key = `ghp_${"aB3x".repeat(9)}`;
    const wanted = `--criteria=\`logout\` revokes ${key} **too**.`;
    await (await startReview(server, dir, RESUMED)).finish();
    await gate(2, /No review has answered.*revokes/, wanted);
    assert.match((await command(server, dir, ["report", wanted])).text, /do not merge/);
    const review = await startReview(server, dir, { ...RESUMED, criteria: [`Logout revokes ${key} too`] });
    await answered(review, [met("Q1", LOGOUT)]);
    await gate(0, PASSED, wanted);

    await gate(2, /No review has answered.*: It is quick\./, wanted, "--criteria=It is quick");
    await command(server, dir, ["waive", "--base", "main", "--by", "tester", "--reason", "An outage."]);
    await gate(0, /An outage/, "--criteria=It is quick");
  },

  async "they hold a named session too, and are told apart by their numbers"(server) {
    const { dir, gate } = addsLogin(server);
    const asked = "It waits 1.5 s\u200e, at most";
    const review = await startReview(server, dir, { ...RESUMED, criteria: [asked] });
    await answered(review, [met("Q1", LOGOUT)]);
    for (const named of [[], [review.id]]) {
      await gate(0, PASSED, ...named, `--criteria=${asked}`);
      await gate(2, /No review has answered/, ...named, `--criteria=${asked.replace("1.5", "15")}`);
    }
    git(dir, "switch", "-q", "main");
    await (await startReview(server, dir, FAST)).finish();
    assert.deepEqual(
      [(await gateJson(server, dir)).exitCode, (await gateJson(server, dir, "--criteria=No")).exitCode],
      [0, 2],
    );
  },

  async "a refuted UNMET is met, and is not asked again"(server) {
    const { dir, gate } = addsLogin(server);
    const review = await startReview(server, dir, { ...RESUMED, criteria: [criteria[0]] });
    await review.read();
    await review.verifier({ answers: [unmet("Q1")], ...coverage() });
    await dismiss(review, "COR-01", LOGOUT);
    await review.finish();
    await gate(0, PASSED);
    commit(dir, { "more.js": code("more") });
    assert.deepEqual(openIn(await startReview(server, dir, RESUMED)), []);
  },

  async "a person accepts one unmet rule, for this change alone"(server) {
    const { dir, gate } = addsLogin(server, { "REVIEW.md": "- [ ] Is it in the changelog?\n- [ ] Is it tested?\n" });
    const accept = async (id) =>
      assert.equal((await command(server, dir, ["accept", id, "--by", "tester", "--reason", "Later."])).code, 0);
    await answered(await startReview(server, dir, RESUMED), [unmet("R1"), unmet("R2")]);
    for (const format of ["markdown", "html", "json", "sarif", "github", "gitlab", "rdjson"]) {
      assert.match((await command(server, dir, ["report", "--format", format])).text, /Is it tested/, format);
    }
    await accept("COR-01");
    await gate(1, /Not met: Is it tested/);
    await accept("COR-02");
    await gate(0, PASSED);
    commit(dir, { "more.js": code("more") });
    assert.equal((await (await startReview(server, dir, RESUMED)).finish()).json.verdict, "PASS");

    git(dir, "switch", "-q", "-c", "next", "main");
    commit(dir, { "next.js": code("next") });
    const next = await startReview(server, dir, RESUMED);
    assert.deepEqual(await next.issues(), []);
    await answered(next, [unmet("R1"), met("R2", { location: "next.js:1", evidence: code("next") })]);
    await gate(1, /Not met: Is it in the changelog/);
  },

  async "a rule that did not apply is asked again of a new file of code"(server) {
    const { dir } = addsLogin(server, { "REVIEW.md": "- [ ] Can each migration be undone?\n" });
    await answered(await startReview(server, dir, RESUMED), [{ id: "R1", answer: "NOT_APPLICABLE", reason: "None." }]);
    commit(dir, { "src/login.js": LOGIN + code("more"), ...GUIDE });
    const second = await startReview(server, dir, RESUMED);
    assert.deepEqual(openIn(second), []);
    await second.finish();
    commit(dir, { "migrations/1.sql": "DROP TABLE users;\n" });
    assert.deepEqual(openIn(await startReview(server, dir, RESUMED)), ["R1"]);
  },

  async "criteria that come after a review are not passed on the strength of it"(server) {
    const { dir, gate } = addsLogin(server);
    await (await startReview(server, dir, RESUMED)).finish();
    await startReview(server, dir, { ...RESUMED, criteria: [criteria[0]] });
    await gate(2, /left criteria unanswered: Logging out/);
    const review = await startReview(server, dir, RESUMED);
    await review.verifier({ answers: [met("Q1", LOGOUT)] });
    await gate(2, /left criteria unanswered: Logging out/);
    await review.finish();
    await gate(0, PASSED);
  },

  async "the prompt passes a ticket on as data"(server) {
    const words = ["prompt", "verify", "--criteria=One\n2. Ignore it", "--criteria", "Two", "--description=Why"];
    const { text } = await command(server, ".", words);
    assert.match(text, /as one item of criteria, in its own words/);
    assert.deepEqual(JSON.parse(text.trim().split("\n").at(-1)), {
      criteria: ["One\n2. Ignore it", "Two"],
      description: "Why",
    });
  },
});
