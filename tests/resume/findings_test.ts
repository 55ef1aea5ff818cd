import assert from "node:assert/strict";
import { dismiss } from "../gate/commands.ts";
import { serverTests } from "../support/client.ts";
import { writeFiles } from "../support/files.ts";
import { coverage } from "../support/review.ts";
import { FIX, FLAW, INJECTION, pullRequest, SEARCH, statesOf } from "./pull_request.ts";

const FIXED = SEARCH.replace(FLAW, FIX);
const GUARDED = SEARCH.replace(FLAW, `  if (!/^\\w+$/.test(text)) return [];\n${FLAW}`);
const REFORMATTED = SEARCH.replaceAll("text", "term").replace("query(`", "query( // Slow.\n    `").replace(
  "`);",
  "`,\n  )",
);
const STANDS = /CRITICAL SEC-01/;

async function flawedRequest(server) {
  const pr = pullRequest(server, { "search.js": SEARCH });
  const first = await pr.resume();
  await first.finish([INJECTION]);
  return { pr, first };
}

const briefOf = async (review, role) => (await review.send("get_role_prompt", { role })).text;

async function historyOf(server, { dir }) {
  const { findings } = await server.call("get_project_history", { workingDir: dir });
  return Object.keys(findings).filter((state) => findings[state].length > 0);
}

serverTests("resume: findings", {
  async "formatting, a comment and a renamed local are no fix, with or without resuming"(server) {
    const { pr, first } = await flawedRequest(server);
    pr.push({ "search.js": REFORMATTED });
    const lazy = await pr.restart();
    assert.match(lazy.started.notice, /carry in 1 open finding/);
    await lazy.finish();
    await pr.gate(1, /SEC-01 at search.js:4-6/);
    assert.deepEqual(await historyOf(server, pr), ["notReexamined"]);
    assert.deepEqual(await statesOf(await first.reverify()), ["SEC-01 CONFIRMED"]);
    const resumed = await pr.resume();
    assert.deepEqual(await statesOf(resumed), ["SEC-01 CONFIRMED"]);
    assert.equal((await resumed.finish()).json.verdict, "FAIL");
  },

  async "raised again after formatting, it is the same finding"(server) {
    const { pr, first } = await flawedRequest(server);
    pr.push({ "search.js": REFORMATTED });
    const second = await pr.restart();
    const evidence = REFORMATTED.split("\n").slice(3, 6).join("\n");
    await second.verifier({ issuesRaised: [{ ...INJECTION, location: "search.js:4-6", evidence }] });
    assert.equal((await second.issue("SEC-01")).fingerprint, (await first.issue("SEC-01")).fingerprint);
  },

  async "it follows its code into another file, between sessions and within one"(server) {
    const { pr } = await flawedRequest(server);
    const helper = `export async function rowsLike(db, text) {\n${FLAW}\n  return rows;\n}\n`;
    pr.push({ "search.js": SEARCH.replace(FLAW, "  const rows = await rowsLike(db, text);"), "rows.js": helper });
    await (await pr.restart()).finish();
    await pr.gate(1, /SEC-01 at rows.js:2/);
    assert.deepEqual(await historyOf(server, pr), ["notReexamined"]);
    const resumed = await pr.resume();
    resumed.edit({ "rows.js": "export const none = 0;\n", "queries.js": `// Queries.\n${helper}` });
    await resumed.read();
    await resumed.read();
    assert.deepEqual(await statesOf(resumed), ["SEC-01 CONFIRMED"]);
    assert.equal((await resumed.issue("SEC-01")).location, "queries.js:3");
  },

  async "changed code is carried without resuming too, and is not fixed until the Critic says so"(server) {
    const { pr } = await flawedRequest(server);
    pr.push({ "search.js": FIXED });
    assert.deepEqual(await statesOf(await pr.restart()), ["SEC-01 CONFIRMED fix"]);
    await pr.gate(2, /SEC-01 .* no Critic has checked/);

    const resumed = await pr.resume();
    const { rejectedItems } = await resumed.verifier({ issuesResolved: ["SEC-01"] });
    assert.match(rejectedItems[0].reason, /Only the critic/);
    await resumed.finish();
    await pr.gate(0, /Gate passed/, "--strict");
    assert.deepEqual(await historyOf(server, pr), ["fixed"]);
    assert.match(
      await briefOf(await pr.restart(), "verifier"),
      /resolved findings[^]*search.js:4 [^]*text reaches SQL/,
    );
  },

  async "uncommitted work is followed onto its new branch, and is nothing to another one"(server) {
    const pr = pullRequest(server, {});
    pr.git("switch", "-q", "main");
    writeFiles(pr.dir, { "search.js": SEARCH });
    await (await pr.resume()).finish([INJECTION]);
    pr.git("switch", "-qc", "search");
    pr.push({ "search.js": FIXED });
    assert.deepEqual(await statesOf(await pr.resume()), ["SEC-01 CONFIRMED fix"]);
    pr.git("switch", "-q", "feature");
    pr.push({ "other.js": "export const other = 1;\n" });
    assert.deepEqual(await statesOf(await pr.resume()), []);
  },

  async "history calls it fixed once its definition is gone"(server) {
    const { pr } = await flawedRequest(server);
    pr.push({ "search.js": SEARCH.slice(SEARCH.indexOf("export function")) });
    await (await pr.restart()).finish();
    assert.deepEqual(await historyOf(server, pr), ["fixed"]);
  },

  async "a fix beside the cited code clears only content that has it"(server) {
    const { pr } = await flawedRequest(server);
    pr.git("branch", "unfixed");
    pr.push({ "search.js": GUARDED });
    const second = await pr.resume();
    assert.match(await briefOf(second, "verifier"), /elenchus_apply_fix[^]*SEC-01 at search.js:5/);
    await second.call("apply_fix", { issueId: "SEC-01", fixDescription: "Only words.", filesModified: ["search.js"] });
    await second.finish();
    await pr.gate(0, /Gate passed/);
    pr.push({ "search.js": GUARDED.replaceAll("text", "term").replaceAll(";", "") });
    await (await pr.resume()).finish();
    await pr.gate(0, /Gate passed/);

    pr.push({ "search.js": `// Orders.\n${SEARCH}` });
    await pr.gate(1, STANDS);
    pr.git("switch", "-q", "unfixed");
    await pr.gate(1, STANDS);
    assert.deepEqual(await statesOf(await pr.resume()), ["SEC-01 CONFIRMED"]);
  },

  async "a fix that deletes the line, or a dismissal of the fixed code, clears no content that has the flaw"(server) {
    for (const close of [(review) => review.finish(), (review) => dismiss(review, "SEC-01", review.quotable)]) {
      const { pr } = await flawedRequest(server);
      pr.push({ "search.js": SEARCH.replace(`${FLAW}\n`, "") });
      const second = await pr.resume();
      await second.read();
      await second.verifier(coverage(second.quotable));
      await close(second);
      assert.match((await statesOf(second))[0], /RESOLVED|DISMISSED/);
      pr.git("reset", "-q", "--hard", "HEAD~");
      await pr.gate(1, STANDS);
    }
  },

  async "an unruled CRITICAL is carried from an unfinished session, until it is withdrawn"(server) {
    const pr = pullRequest(server);
    await (await pr.resume()).verifier({ issuesRaised: [INJECTION] });
    await (await pr.restart()).finish();
    await pr.gate(1, STANDS);
    const resumed = await pr.resume();
    assert.deepEqual(await statesOf(resumed), ["SEC-01 RAISED"]);
    await resumed.verifier({ responses: [{ issueId: "SEC-01", action: "WITHDRAW", reason: "I misread it." }] });
    await resumed.finish();
    await pr.gate(0, /Gate passed/);
  },

  async "after a rollback the verdict and the gate agree"(server) {
    async function rolledBack(verdicts) {
      const pr = pullRequest(server);
      const review = await pr.resume();
      await review.read();
      await review.verifier(coverage(review.quotable));
      await review.call("checkpoint");
      await review.verifier({ issuesRaised: [INJECTION] });
      await review.critic({ verdicts });
      await review.call("rollback", { toRound: 1 });
      return { pr, review };
    }
    for (const verdicts of [[{ issueId: "SEC-01", verdict: "VALID", reason: "It holds." }], []]) {
      const { pr, review } = await rolledBack(verdicts);
      assert.match((await review.refused("end_session", { verdict: "PASS" }, "VERDICT_NOT_ALLOWED")).message, STANDS);
      await pr.gate(1, STANDS);
      assert.equal((await pr.resume()).started.resumed.carried, 1);
      assert.equal((await review.reverify()).started.carriedOver, 1);
    }

    const refuted = await rolledBack([]);
    await refuted.review.verifier({ issuesRaised: [INJECTION] });
    await dismiss(refuted.review, "SEC-02", refuted.review.quotable);
    const fixed = await rolledBack([]);
    fixed.pr.push({ "search.js": FIXED });
    for (const { review } of [refuted, fixed]) assert.equal((await review.finish()).json.verdict, "PASS");
    await refuted.pr.gate(0, /Gate passed/);
    await fixed.pr.gate(2, /no Critic has checked the fix/);
    await (await fixed.pr.resume()).finish();
    await fixed.pr.gate(0, /Gate passed/);
  },

  async "a finding on removed code stands through a rebase, and is gone once the code is back"(server) {
    const pr = pullRequest(server, { "search.js": SEARCH }, { "search.js": GUARDED });
    const removal = { ...INJECTION, location: "base:search.js:4", evidence: GUARDED.split("\n")[3] };
    await (await pr.resume()).finish([removal]);
    pr.advanceMain({ "search.js": `// One.\n// Two.\n${GUARDED}` });
    pr.git("rebase", "-q", "main");
    assert.deepEqual(await statesOf(await pr.resume()), ["SEC-01 CONFIRMED"]);
    pr.push({ "search.js": `// One.\n// Two.\n// Three.\n${GUARDED}` });
    const restored = await pr.resume();
    assert.deepEqual(await statesOf(restored), []);
    await restored.finish();
    await pr.gate(0, /Gate passed/, "--strict");
    pr.git("reset", "-q", "--hard", "HEAD~");
    await pr.gate(1, STANDS);
  },
});
