import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { APP, blockerCodes, COMPARE, coverage, FAST, finding, startReview } from "../support/review.ts";

const SUBMIT = "submit_llm_evaluation";
const answer = (evaluationType, llmResponse, targetId) => ({ evaluationType, llmResponse, targetId });

async function confirmed(server, options = FAST) {
  const review = await startReview(server, APP, options);
  await review.read();
  await review.verifier({ issuesRaised: [finding()], ...coverage() });
  review.last = await review.critic({ verdicts: [{ issueId: "SEC-01", verdict: "VALID" }] });
  return review;
}

serverTests("asking the client's model", {
  async "a prompt holds the session's facts and the shape of the answer"(server) {
    const review = await confirmed(server);
    assert.match((await review.send("evaluate_convergence")).text, /SEC-01[^]*"missing"/);
    assert.match((await review.send("evaluate_edge_cases")).text, /No input \(handled, src\/login\.js:13\)/);
    const { text } = await review.send("evaluate_severity", { issueId: "SEC-01", codeContext: "Behind a VPN." });
    assert.match(text, /now graded HIGH[^]*SELECT[^]*Behind a VPN\./);
    await review.refused("evaluate_severity", { issueId: "SEC-07" }, "ISSUE_NOT_FOUND");
  },

  async "a gap blocks until an evaluation of the same type finds none"(server) {
    const review = await confirmed(server);
    const wrapped = 'Sure {thing}!\n```json\n{"missing": ["Two logins at once"]}\n```\nDone.';
    const gap = await review.call(SUBMIT, answer("edgeCases", wrapped));
    assert.match(gap.convergence.blockers[0].message, /Two logins at once/);
    assert.match(gap.next, /elenchus_evaluate_edge_cases/);
    assert.deepEqual(blockerCodes(await review.call(SUBMIT, answer("convergence", { converged: true }))), [
      "EVALUATION",
    ]);
    assert.deepEqual(blockerCodes(await review.call(SUBMIT, answer("edgeCases", { missing: [] }))), []);
    assert.deepEqual(blockerCodes(await review.call(SUBMIT, answer("convergence", { converged: "false" }))), [
      "EVALUATION",
    ]);
  },

  async "a malformed answer is refused with the shape expected"(server) {
    const review = await confirmed(server);
    for (const response of ["Looks complete to me.", '{"converged": "maybe"}', '{"converged": tru']) {
      assert.match(
        (await review.refused(SUBMIT, answer("convergence", response), "MALFORMED_ANSWER")).message,
        /"missing"/,
      );
    }
  },

  async "convergence waives the count of rounds, nothing else, and only until the next finding"(server) {
    const review = await startReview(server);
    await review.verifier();
    assert.deepEqual(blockerCodes(await review.call(SUBMIT, answer("convergence", { converged: true }))), [
      "UNREAD_CODE",
      "CATEGORY_MISSING",
      "NO_EDGE_CASES",
      "CRITIC_REQUIRED",
    ]);
    assert.ok(blockerCodes(await review.verifier({ issuesRaised: [finding()] })).includes("MIN_ROUNDS"));
  },

  async "a severity goes up freely, and down from HIGH only by a reasoned proposal that the judge takes up"(server) {
    const review = await confirmed(server);
    const grade = (response) => answer("severity", response, "SEC-01");
    assert.equal((await review.call(SUBMIT, grade({ severity: "critical" }))).issue.severity, "CRITICAL");
    await review.refused(SUBMIT, grade({ severity: "LOW" }), "EVALUATION_REJECTED");
    await review.refused(SUBMIT, grade({ severity: "LOW", ...COMPARE }), "EVALUATION_REJECTED");
    const argued = grade({ severity: "LOW", reason: "Only an admin gets here.", ...COMPARE });
    const ruling = { issueId: "SEC-01", verdict: "VALID" };
    for (const [agreement, severity] of [[{}, "CRITICAL"], [{ severity: "LOW", reason: "Yes.", ...COMPARE }, "LOW"]]) {
      const { issue, nextStep } = await review.call(SUBMIT, argued);
      assert.deepEqual([issue.severity, issue.proposedSeverity, nextStep], ["CRITICAL", "LOW", "critic"]);
      await review.refused("end_session", { verdict: "PASS" }, "VERDICT_NOT_ALLOWED");
      assert.match((await review.send("get_role_prompt", { role: "critic" })).text, /grade low[^]*Only an admin/);
      assert.equal((await review.critic({ verdicts: [{ ...ruling, ...agreement }] })).nextStep, "end");
      assert.equal((await review.issue("SEC-01")).severity, severity);
    }
  },

  async "a false positive is a challenge, which needs code and an answer"(server) {
    const review = await confirmed(server);
    const doubt = (fields) => answer("falsePositive", { verdict: "INVALID", reason: "Guarded.", ...fields }, "SEC-01");
    await review.refused(SUBMIT, doubt(), "EVALUATION_REJECTED");
    assert.deepEqual(blockerCodes(await review.call(SUBMIT, doubt(COMPARE))), ["UNANSWERED_CHALLENGE"]);
    const concede = () => review.verifier({ responses: [{ issueId: "SEC-01", action: "CONCEDE" }] });
    assert.deepEqual(blockerCodes(await concede()), ["UNRULED_ISSUE"], "only the judge's own challenge closes it");
    await review.critic({ verdicts: [{ issueId: "SEC-01", verdict: "INVALID", reason: "Guarded.", ...COMPARE }] });
    assert.equal((await concede()).moved[0].status, "DISMISSED");

    const lone = await startReview(server, APP, { verificationMode: { mode: "single-pass" } });
    await lone.verifier({ issuesRaised: [finding()] });
    await lone.refused(SUBMIT, doubt(COMPARE), "EVALUATION_REJECTED");
  },

  async "llmEvalConfig puts each evaluation that it names into next"(server) {
    const nextWith = async (llmEvalConfig) => (await confirmed(server, { ...FAST, llmEvalConfig })).last.next;
    assert.match(await nextWith({ enabled: false, severityEval: true }), /elenchus_end_session/);
    assert.match(await nextWith({ enabled: true, convergenceEval: true }), /elenchus_evaluate_convergence/);
    assert.match(await nextWith({ enabled: true, edgeCaseEval: true }), /elenchus_evaluate_edge_cases/);
    assert.match(
      await nextWith({ enabled: true, severityEval: true }),
      /elenchus_evaluate_severity with issueId SEC-01/,
    );
    assert.match(await nextWith({ enabled: true, falsePositiveEval: true }), /elenchus_get_role_prompt .* SEC-01/);
  },
});
