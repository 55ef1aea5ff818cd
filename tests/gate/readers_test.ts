// Several readers, at the gate.
import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { commit, git } from "../support/git.ts";
import { resource } from "../support/resources.ts";
import { coverage, FAST, finding, LOGOUT, startReview } from "../support/review.ts";
import { addsLogin, answered, criteria, met, openIn, RESUMED, unmet } from "./asked.ts";
import { branch, code, command, PASSED } from "./commands.ts";

async function readByBoth(review) {
  for (const reader of [1, 2]) {
    await review.read({ reader });
    await review.verifier({ reader, ...coverage() });
  }
  await review.end("PASS");
}

serverTests("readers, at the gate", {
  async "a reader that starts a session of its own is as blind, and the sealed finding holds the gate"(server) {
    const { dir, gate } = addsLogin(server);
    const first = await startReview(server, dir, { ...RESUMED, readers: 2, criteria: criteria.slice(0, 2) });
    await first.read({ reader: 1 });
    await first.verifier({
      reader: 1,
      issuesRaised: [finding({ summary: "SEALED", severity: "CRITICAL" })],
      answers: [{ ...met("Q1", LOGOUT), reason: "SEALED" }, { ...unmet("Q2"), reason: "SEALED" }],
    });
    const seen = [];
    let review;
    for (const options of [{ ...RESUMED, differentialConfig: { baseRef: "main" } }, RESUMED, RESUMED]) {
      const started = await server.send("start_session", { target: ".", workingDir: dir, serve: true, ...options });
      review = first.continuedBy(started.json);
      assert.deepEqual([started.json.readers, openIn(review)], [2, ["Q1", "Q2"]]);
      seen.push(started.result, await review.issues(), await server.call("get_project_history", { workingDir: dir }));
      for (const role of ["verifier", "critic"]) seen.push((await review.send("get_role_prompt", { role })).result);
      for (const part of ["", "/issues", "/convergence", "/audit", "/report"]) {
        seen.push(await resource(server, review.id + part));
      }
    }
    const answers = [met("Q1", LOGOUT), met("Q2", LOGOUT)];
    seen.push(await review.verifier({ reader: 1, answers, ...coverage() }), await review.read({ reader: 2 }));
    for (const reply of seen) assert.doesNotMatch(JSON.stringify(reply), /SEALED|SEC-01|COR-01|Not met|carriedOver/);
    await gate(1, /sealed until every reader/);
    await gate(1, /: SEALED/, "--unseal");
    assert.match((await review.verifier({ reader: 2, answers })).next, /as critic with verdicts on SEC-01, COR-01/);
    assert.equal((await review.finish()).json.verdict, "FAIL");
    await gate(1, /SEALED/);
  },

  async "ending the session, or asking the shell, shows the second reader no more"(server) {
    const { dir, gate } = addsLogin(server);
    const first = await startReview(server, dir, { ...RESUMED, readers: 2, criteria: [criteria[0]] });
    await first.read({ reader: 1 });
    await first.verifier({
      reader: 1,
      output: "HIDDEN",
      issuesRaised: [finding({ summary: "HIDDEN", severity: "CRITICAL" })],
      answers: [{ ...unmet("Q1"), reason: "HIDDEN" }],
    });
    const seen = [];
    const askShell = async () => {
      const commands = [["findings"], ["gate", "--json"], ["gate", first.id], ["report", first.id, "--format=json"]];
      commands.push(["accept", "no-such-name", "--reason", "Why not.", "--by", "Kim"]);
      for (const words of commands) seen.push((await command(server, dir, words)).text);
    };
    await askShell();
    seen.push((await first.send("end_session", { verdict: "FAIL" })).result, await first.issues());
    seen.push((await first.send("get_context", { reader: 2 })).result);
    seen.push((await first.send("apply_fix", { issueId: "SEC-02", fixDescription: "?", filesModified: [] })).result);
    seen.push(await server.send("start_reverification", { previousSessionId: first.id, workingDir: dir }));
    for (const part of ["", "/rounds", "/audit", "/report"]) seen.push(await resource(server, first.id + part));
    await askShell();
    await command(server, dir, ["prune", "--older-than", "0"]);
    await askShell();
    assert.match((await command(server, dir, ["report", "--unseal"])).text, /HIDDEN/);

    const second = await startReview(server, dir, RESUMED);
    seen.push(second.started, await second.issues());
    for (const reply of seen) assert.doesNotMatch(JSON.stringify(reply), /HIDDEN|SEC-01|COR-01|Not met|UNMET/);
    for (const reader of [1, 2]) {
      await second.read({ reader });
      await second.verifier({ reader, answers: [met("Q1", LOGOUT)], ...coverage() });
    }
    await second.finish();
    await gate(1, /HIDDEN/);
  },

  async "a sealed finding is never said to be absent, even if it does not block"(server) {
    for (const severity of ["MEDIUM", "HIGH"]) {
      const { dir, gate } = addsLogin(server);
      await (await startReview(server, dir, RESUMED)).finish();
      const first = await startReview(server, dir, { ...FAST, differentialConfig: { baseRef: "main" }, readers: 2 });
      await first.read({ reader: 1 });
      await first.verifier({ reader: 1, issuesRaised: [finding({ severity })] });
      await gate(Number(severity === "HIGH"), /is sealed/);
      for (const words of [["findings"], ["report"]]) {
        const { text } = await command(server, dir, words);
        assert.match(text, /is sealed/);
        assert.doesNotMatch(text, /No (open )?finding/);
      }
    }
  },

  async "each reader answers a criterion that comes after the code was read"(server) {
    const { dir, gate } = addsLogin(server, { ".elenchus.json": '{"readers": 2}' });
    await readByBoth(await startReview(server, dir, RESUMED));
    const review = await startReview(server, dir, { ...RESUMED, criteria: [criteria[0]] });
    const { next } = await review.verifier({ reader: 1, answers: [met("Q1", LOGOUT)] });
    assert.match(next, /fresh context.* reader 2/);
    await review.refused("end_session", { verdict: "PASS" }, "VERDICT_NOT_ALLOWED");
    assert.match((await review.send("get_context", { reader: 2 })).json.next, /reader 2.* answers to Q1/);
    assert.match((await review.verifier({ reader: 2 })).next, /reader 2.* answers to Q1/);
    await review.verifier({ reader: 2, answers: [unmet("Q1")] });
    await review.finish();
    await gate(1, /Not met: Logging out/);
  },

  async "one reader's answer is asked again once the policy wants two"(server) {
    const { dir, gate } = addsLogin(server);
    await readByBoth(await startReview(server, dir, { ...RESUMED, readers: 2 }));
    await answered(await startReview(server, dir, { ...RESUMED, criteria: [criteria[0]] }), [met("Q1", LOGOUT)]);
    await gate(0, PASSED);
    git(dir, "switch", "-q", "main");
    commit(dir, { ".elenchus.json": '{"readers": 2}' });
    git(dir, "switch", "-q", "feature");
    await gate(2, /left criteria unanswered/);
    const review = await startReview(server, dir, RESUMED);
    assert.deepEqual(openIn(review), ["Q1"]);
    for (const reader of [1, 2]) await review.verifier({ reader, answers: [met("Q1", LOGOUT)] });
    await review.end("PASS");
    await gate(0, PASSED);
    assert.equal((await startReview(server, dir, RESUMED)).started.nextStep, "end");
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
});
