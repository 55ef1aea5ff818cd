// Questions and readers, from one push to the next and at the gate.
import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { commit, git } from "../support/git.ts";
import { APP, COMPARE, coverage, FAST, LOGIN, LOGOUT, startReview } from "../support/review.ts";
import { branch, code, command, dismiss, gateJson, PASSED } from "./commands.ts";

const criteria = ["Logging out clears the user", "The docs say how to log out", "Passwords are compared"];
const RESUMED = { ...FAST, differentialConfig: { baseRef: "main", resume: true } };
const GUIDE = { "guide.md": "Call logout to log out.\n" };
const DOCS = { location: "guide.md:1", evidence: "Call logout to log out." };
const met = (id, citation) => ({ id, answer: "MET", reason: "There.", ...citation });
const unmet = (id) => ({ id, answer: "UNMET", reason: "Nothing does that." });
const openIn = ({ started }) => started.questions.filter(({ answer }) => !answer).map(({ id }) => id);
const addsLogin = (server, base) =>
  branch(server, { "src/login.js": LOGIN }, { "src/db.js": APP["src/db.js"], ...base });

async function answered(review, answers) {
  await review.read();
  assert.deepEqual(
    (await review.verifier({ answers, ...review.quotable && coverage(review.quotable) })).rejectedItems,
    [],
  );
  return await review.finish();
}

/** A branch whose review found the second criterion unmet. */
async function withoutDocs(server) {
  const { dir, gate } = addsLogin(server);
  await answered(await startReview(server, dir, { ...RESUMED, criteria }), [
    met("Q1", LOGOUT),
    unmet("Q2"),
    met("Q3", COMPARE),
  ]);
  await gate(1, /HIGH COR-01 at the whole change: Not met: The docs say/);
  return { dir, gate };
}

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
    assert.deepEqual((await gateJson(server, dir, "--base", "main")).sessions[0].criteria, criteria);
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
    await answered(await startReview(server, dir, RESUMED), [met("Q1", LOGOUT)]);
    await gate(0, PASSED);
  },

  async "a folder that asks for two readers is not passed on one's reading"(server) {
    const { dir, gate } = branch(server, { "pay/fee.js": code("fee") });
    const alone = await startReview(server, dir, RESUMED);
    await alone.finish();
    git(dir, "switch", "-q", "main");
    commit(dir, { "pay/.elenchus.json": '{"readers": 2}' });
    git(dir, "switch", "-q", "feature");
    await gate(2, /had 1 reader, and the policy asks for 2/);
    assert.equal((await alone.reverify()).started.context.linesToRead, 1);
    const review = await startReview(server, dir, RESUMED);
    for (const reader of [1, 2]) {
      assert.deepEqual((await review.read({ reader })).paths, ["pay/fee.js"]);
      await review.verifier({ reader, ...coverage(review.quotable) });
    }
    await review.end("PASS");
    await gate(0, PASSED);
    assert.equal((await startReview(server, dir, RESUMED)).started.nextStep, "end");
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
