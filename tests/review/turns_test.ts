import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { APP, blockerCodes, COMPARE, coverage, finding, startReview } from "../support/review.ts";

const valid = { verdicts: [{ issueId: "SEC-01", verdict: "VALID", reason: "It holds." }] };

async function readReview(server, verificationMode, options = {}) {
  const review = await startReview(server, APP, { verificationMode, ...options });
  await review.read();
  return review;
}

serverTests("turns, modes and compliance", {
  async "the Verifier starts, and further calls add to a round"(server) {
    const review = await startReview(server);
    await review.refused("submit_round", { role: "critic", output: "First!" }, "VERIFIER_FIRST");
    const rounds = [await review.verifier(), await review.verifier({ output: "More." }), await review.critic()];
    assert.deepEqual(rounds.map(({ roundNumber }) => roundNumber), [1, 1, 2]);
  },

  async "without alternation each call is a round"(server) {
    const review = await startReview(server);
    const { config } = await review.call("update_role_config", { requireAlternation: false });
    assert.deepEqual(config, { strictMode: false, minComplianceScore: 60, requireAlternation: false });
    await review.verifier();
    assert.equal((await review.verifier({ output: "More." })).roundNumber, 2);
  },

  async "standard takes three rounds, a Critic, and two rounds with nothing new"(server) {
    const review = await readReview(server);
    assert.deepEqual(blockerCodes(await review.verifier(coverage())), ["MIN_ROUNDS", "UNSTABLE", "CRITIC_REQUIRED"]);
    assert.deepEqual(blockerCodes(await review.critic()), ["MIN_ROUNDS"]);
    assert.deepEqual(blockerCodes(await review.verifier({ issuesRaised: [finding()] })), ["UNRULED_ISSUE", "UNSTABLE"]);
    assert.deepEqual(blockerCodes(await review.critic(valid)), ["UNSTABLE"]);
    assert.equal((await review.verifier()).nextRole, "complete");
  },

  async "fast-track needs a Critic only for a finding, unless told otherwise"(server) {
    const opening = async (rules, issuesRaised) =>
      blockerCodes(
        await (await readReview(server, { mode: "fast-track", ...rules })).verifier({ issuesRaised, ...coverage() }),
      );
    assert.deepEqual(await opening({}, []), []);
    assert.deepEqual(await opening({}, [finding()]), ["UNRULED_ISSUE", "CRITIC_REQUIRED"]);
    assert.deepEqual(await opening({ skipCriticForCleanCode: false }, []), ["CRITIC_REQUIRED"]);
    assert.deepEqual(await opening({ minRounds: 2 }, []), ["MIN_ROUNDS"]);
    assert.deepEqual(await opening({ stableRoundsRequired: 2 }, []), ["UNSTABLE"]);
  },

  async "single-pass has no Critic, and reports its findings as unchallenged"(server) {
    const review = await readReview(server, { mode: "single-pass" });
    assert.deepEqual(blockerCodes(await review.verifier({ issuesRaised: [finding()], ...coverage() })), []);
    await review.refused("submit_round", { role: "critic", ...valid }, "NO_CRITIC");
    assert.match((await review.end("CONDITIONAL")).text, /unchallenged/i);
  },

  async "further passes in the same words are rounds, and raise nothing twice"(server) {
    const review = await readReview(server, { mode: "single-pass", minRounds: 3 });
    const pass = { output: "No new flaw.", issuesRaised: [finding()], ...coverage() };
    const rounds = [];
    for (let calls = 0; calls < 4; calls++) rounds.push(await review.verifier(pass));
    assert.deepEqual(rounds.map(({ roundNumber }) => roundNumber), [1, 2, 3, 3]);
    assert.equal(rounds[2].nextStep, "end");
    assert.equal((await review.issues()).length, 1);
  },

  async "maxRounds stops the debate unconverged"(server) {
    const review = await readReview(server, {}, { maxRounds: 2 });
    assert.match(review.started.warning, /cannot converge/);
    await review.verifier(coverage());
    assert.match((await review.critic()).next, /elenchus_end_session with verdict CONDITIONAL/);
    await review.refused("submit_round", { role: "verifier" }, "MAX_ROUNDS");
    await review.refused("end_session", { verdict: "PASS" }, "VERDICT_NOT_ALLOWED");
    assert.equal((await review.end("CONDITIONAL")).json.converged, false);
  },

  async "compliance is counted from citations and duties"(server) {
    const review = await startReview(server);
    const invented = finding({ evidence: "eval(request.body);" });
    await review.verifier({ issuesRaised: [finding(), finding(COMPARE), finding({ summary: "Third" }), invented] });
    await review.critic({ ...valid, independent: true });
    const { rounds } = await review.call("role_summary");
    assert.deepEqual(rounds, [
      { round: 1, role: "verifier", score: 75, violations: ["1 of 4 citations did not hold."] },
      {
        round: 2,
        role: "critic",
        score: 33,
        violations: ["No ruling or answer on SEC-02, SEC-03."],
        independentAsReported: true,
      },
    ]);
  },

  async "strict mode refuses a round under the minimum, and keeps none of it"(server) {
    const review = await startReview(server);
    const round = { role: "verifier", issuesRaised: [finding(), finding({ evidence: "eval(request.body);" })] };
    await review.call("update_role_config", { strictMode: true });
    assert.equal((await review.refused("submit_round", round, "LOW_COMPLIANCE")).roleCompliance.score, 50);
    assert.deepEqual(await review.issues(), []);
    await review.call("update_role_config", { minComplianceScore: 50 });
    assert.equal((await review.call("submit_round", round)).issuesRaised, 1);
  },
});
