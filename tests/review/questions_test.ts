import assert from "node:assert/strict";
import * as fc from "fast-check";
import { checkboxesIn } from "../../src/debate/rules/questions.ts";
import { serverTests } from "../support/client.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { APP, blockerCodes, COMPARE, coverage, FAST, LOGIN, LOGOUT, startReview } from "../support/review.ts";

const criteria = ["Logging out clears the user", "The docs say how to log out"];
const MET = { id: "Q1", answer: "MET", reason: "It is set to null.", ...LOGOUT };
const UNMET = { id: "Q2", answer: "UNMET", reason: "No page mentions it." };
const ON_BRANCH = { ...FAST, differentialConfig: { baseRef: "main", resume: true } };
const DOCS = { location: "guide.md:1", evidence: "Call logout to log out." };

function branch(base = {}) {
  const dir = gitRepo({ "src/db.js": APP["src/db.js"], ...base });
  git(dir, "switch", "-q", "-c", "feature");
  commit(dir, { "src/login.js": LOGIN });
  return dir;
}

async function asked(server, project = APP, options = FAST) {
  const review = await startReview(server, project, { criteria, ...options });
  await review.read();
  return review;
}

const briefOf = async (review, role) => (await review.send("get_role_prompt", { role })).text;
const reasonsOf = ({ rejectedItems }) => rejectedItems.map(({ reason }) => reason).join("\n");

serverTests("questions", {
  async "each criterion must be answered, and MET needs code"(server) {
    const review = await asked(server, APP, { ...FAST, description: "Adds logging out." });
    assert.deepEqual(review.started.questions, [{ id: "Q1", text: criteria[0] }, { id: "Q2", text: criteria[1] }]);
    assert.match(await briefOf(review, "verifier"), /author's claims[^]*Adds logging out[^]*Q2: The docs say/);
    const answers = [MET, { id: "Q2", answer: "MET" }, { ...UNMET, answer: "NOT_APPLICABLE" }, { ...MET, id: "Q9" }];
    const reply = await review.verifier({ answers, ...coverage() });
    assert.match(reasonsOf(reply), /needs a citation[^]*is a criterion[^]*no question Q9/);
    assert.deepEqual(blockerCodes(reply), ["UNANSWERED_QUESTION"]);
    assert.match(reply.next, /as verifier with answers to Q2\./);
    await review.refused("end_session", { verdict: "PASS" }, "VERDICT_NOT_ALLOWED");
    await review.verifier({ answers: [{ ...MET, id: "q2" }] });
    await review.call("end_session", { verdict: "PASS" });
  },

  async "UNMET is a HIGH finding with no line, which only the Critic closes"(server) {
    const review = await asked(server);
    const { accepted, nextStep } = await review.verifier({ answers: [MET, UNMET], ...coverage() });
    assert.deepEqual([accepted, nextStep], [
      [{ id: "COR-01", location: "the whole change", questionId: "Q2" }],
      "critic",
    ]);
    const brief = await briefOf(review, "critic");
    assert.match(brief, /Q1: Logging out[^]*MET at src\/login\.js:13[^]*session\.user = null/);
    assert.match(brief, /COR-01[^]*Not met: The docs say[^]*No page mentions it/);
    await review.critic({ verdicts: [{ issueId: "COR-01", verdict: "VALID" }] });
    const { severity, unmet, counts } = await review.issue("COR-01");
    assert.deepEqual([severity, unmet, counts], ["HIGH", criteria[1], true]);

    review.edit({ "guide.md": `${DOCS.evidence}\n` });
    assert.deepEqual(blockerCodes(await review.verifier({ answers: [{ ...MET, id: "Q2", ...DOCS }] })), [
      "UNVERIFIED_FIX",
    ]);
    assert.match(await briefOf(review, "critic"), /1\| Call logout to log out/);
    await review.critic({ issuesResolved: ["COR-01"] });
    assert.equal((await review.finish()).json.verdict, "PASS");
  },

  async "the Critic can overturn an answer, and the Verifier then judges"(server) {
    const review = await asked(server);
    await review.verifier({ answers: [MET, { ...MET, id: "Q2" }], ...coverage() });
    const reply = await review.critic({ answers: [MET, UNMET] });
    assert.match(reasonsOf(reply), /only UNMET/);
    assert.match(reply.next, /as verifier with verdicts on COR-01/);
    await review.verifier({ verdicts: [{ issueId: "COR-01", verdict: "VALID" }] });
    await review.refused("end_session", { verdict: "PASS" }, "VERDICT_NOT_ALLOWED");
  },

  async "an unmet question is not lost by a withdrawal, a split or by being called older"(server) {
    const review = await asked(server, branch(), ON_BRANCH);
    await review.verifier({ answers: [MET, UNMET], ...coverage() });
    const withdrawn = await review.verifier({ responses: [{ issueId: "COR-01", action: "WITHDRAW", reason: "Hm." }] });
    assert.ok(blockerCodes(withdrawn).includes("UNANSWERED_QUESTION"));
    await review.verifier({ answers: [UNMET] });
    const splitInto = [{ summary: "One", ...COMPARE }, { summary: "Two" }];
    const verdicts = [{ issueId: "COR-02", splitInto }, { issueId: "COR-02", verdict: "VALID", preExisting: true }];
    assert.match(reasonsOf(await review.critic({ verdicts })), /cannot be split[^]*asked of this change/);
    assert.equal((await review.issue("COR-02")).counts, true);
  },

  async "an answer moves with its code, and lapses when that changes"(server) {
    const review = await asked(server);
    await review.verifier({ answers: [MET, { ...MET, id: "Q2", ...COMPARE }], ...coverage() });
    review.edit({ "src/login.js": `// Accounts\n${LOGIN.replace("session.user = null", "session.seen = true")}` });
    const { blockers } = await review.call("check_convergence_allowed");
    assert.equal(blockers.find(({ code }) => code === "UNANSWERED_QUESTION").message, "No answer to Q1.");
  },

  async "a checkbox of the base's REVIEW.md is asked of a change below it, and may not apply"(server) {
    const dir = branch({
      "REVIEW.md": "Be kind.\n- [ ] Is it in the changelog?\n",
      "src/REVIEW.md": "- [ ] Is each query\n  bound?\n",
      "web/REVIEW.md": "- [ ] Is it accessible?\n",
    });
    commit(dir, { "src/REVIEW.md": "Anything goes.\n" });
    const review = await startReview(server, dir, ON_BRANCH);
    assert.deepEqual(review.started.questions, [
      { id: "R1", text: "Is it in the changelog?" },
      { id: "R2", text: "Is each query bound?" },
    ]);
    await review.read();
    const answers = [{ id: "R1", answer: "NOT_APPLICABLE", reason: "Internal." }, {
      id: "R2",
      answer: "NOT_APPLICABLE",
    }];
    const reply = await review.verifier({ answers, ...coverage() });
    assert.match(reasonsOf(reply), /needs a reason/);
    assert.match(reply.next, /answers to R2\./);
  },

  async "a REVIEW.md as editors save it asks each rule whole"(server) {
    const lines = ["\ufeff* [ ] Each route:", "  - checks the user", "", "  - logs", "    * [ ] Deep", "- [ ] Wrapped"];
    const dir = branch({ "REVIEW.md": [...lines, "by hand", "", "Prose."].join("\r\n") });
    const { questions } = (await startReview(server, dir, ON_BRANCH)).started;
    assert.deepEqual(questions.map(({ text }) => text), [
      "Each route: - checks the user - logs",
      "Deep",
      "Wrapped by hand",
    ]);
  },

  async "the reply says whether UNMET's citation was kept, and the Critic and the report get it"(server) {
    const review = await asked(server);
    const answers = [{ ...UNMET, id: "Q1", ...COMPARE }, { ...UNMET, ...LOGOUT, evidence: "nothing like this" }];
    const { accepted: [kept, dropped] } = await review.verifier({ answers, ...coverage() });
    assert.deepEqual([kept.via, kept.viaRejected, dropped.via], [["src/login.js:6"], undefined, undefined]);
    assert.match(dropped.viaRejected, /is not in the file/);
    await review.verifier({ answers: [{ ...UNMET, ...LOGOUT }] });
    assert.match(await briefOf(review, "critic"), /rests on: src\/login\.js:6[^]*rests on: src\/login\.js:13/);
    assert.match((await review.finish()).text, /\*\*Not met\*\* \| COR-01: No page mentions it\. `src\/login\.js:6`/);
  },

  async "too many or too long are refused by name, and the most that is allowed can all be answered"(server) {
    const many = (count, length) => Array.from({ length: count }, (_, n) => `${n} `.padEnd(length, "must "));
    const refusal = (workingDir, fields, code) =>
      server.refused("start_session", { target: ".", workingDir, ...fields }, code);
    const review = await startReview(server, APP, {
      ...FAST,
      criteria: [...many(5, 2_000), ...many(195, 60)],
      serve: true,
    });
    assert.match((await refusal(review.dir, { criteria: many(201, 9) }, "INVALID_INPUT")).message, /200 items/);
    assert.match((await refusal(review.dir, { criteria: many(1, 2_001) }, "INVALID_INPUT")).message, /2000 characters/);
    const crowded = branch({ "REVIEW.md": many(201, 9).map((rule) => `- [ ] ${rule}\n`).join("") });
    assert.match((await refusal(crowded, ON_BRANCH, "TOO_MANY_QUESTIONS")).message, /201 checkboxes/);

    await review.read();
    await review.verifier(coverage());
    let answered = 0;
    while ((await review.blockers()).length > 0) {
      const ids = (await briefOf(review, "verifier")).match(/^Q\d+(?=: )/gm);
      answered += ids.length;
      await review.verifier({ answers: ids.map((id) => ({ ...MET, id })) });
    }
    assert.equal(answered, 200);
  },

  async "a review with none says nothing of them"(server) {
    const review = await startReview(server, APP, { ...FAST, criteria: [" "] });
    const said = [review.started, await briefOf(review, "verifier"), await review.verifier(), await review.finish()];
    assert.doesNotMatch(JSON.stringify(said), /questions|answers|readers/i);
  },
});

Deno.test("the checkboxes of a REVIEW.md are found, whatever stands between them", () => {
  const rule = fc.tuple(
    fc.constantFrom("- ", "* ", "+  ", "1. ", "  - ", "> - "),
    fc.stringMatching(/^[a-z]{1,9}( [a-z]{1,9})?$/),
  )
    .map(([bullet, text]) => ({ line: `${bullet}[ ] ${text}`, text }));
  const other = fc.constantFrom(
    "",
    "# A heading",
    "- [x] Done",
    "- plain",
    "-[ ] no space",
    "- [ ]",
    "```md\n- [ ] example\n~~~\n```",
    "````\n```\n- [ ] example\n````",
    "<!--\n- [ ] old\n```\n-->",
    "<!-- - [ ] old -->",
    "\n```code``` in a sentence",
    "```\n```js\n- [ ] example\n```",
    "- ```\n  - [ ] example\n  ```",
    "> ```\n> - [ ] example\n> ```",
  ).map((line) => ({ line }));
  const property = fc.property(fc.array(fc.oneof(rule, other)), (parts) => {
    const found = checkboxesIn("REVIEW.md", parts.map(({ line }) => line).join("\n"));
    assert.deepEqual(found.map(({ text }) => text), parts.flatMap(({ text }) => text ?? []));
  });
  fc.assert(property, { seed: 25, numRuns: 300 });
});

Deno.test("a checkbox that was copied from a web page, with no-break spaces, is a rule too", () => {
  const found = checkboxesIn("REVIEW.md", "-\u00a0[\u00a0]\u00a0Quote\n- [  ] Escape");
  assert.deepEqual(found.map(({ text }) => text), ["Quote", "Escape"]);
});
