import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { APP, blockerCodes, COMPARE, coverage, FAST, finding, LOGOUT, SQL, startReview } from "../support/review.ts";

const invalid = (issueId) => ({ issueId, verdict: "INVALID", reason: "It is guarded.", ...COMPARE });
const path = (issue) => issue.transitions.map(({ action, to }) => `${action}>${to}`);

async function withFindings(server, findings, options = FAST) {
  const review = await startReview(server, APP, options);
  await review.read();
  await review.verifier({ issuesRaised: findings, ...coverage() });
  return review;
}

serverTests("the life of a finding", {
  async "good items are kept beside bad ones, and a wrong line is corrected"(server) {
    const review = await startReview(server);
    const reply = await review.verifier({
      issuesRaised: [
        finding({ location: "src/login.js:13", repro: 'login("\' OR 1")' }),
        finding({ id: "X-1", evidence: "const sql = `SELECT * FROM users WHERE name = ${name}`;" }),
        finding({ id: "X-2", severity: "URGENT" }),
        finding({ id: "X-3", location: "../outside.js:1" }),
        finding({ id: "X-4", location: "login.js:4" }),
        finding({ category: "CORRECTNESS", description: undefined, why: "Loose equality.", ...COMPARE }),
      ],
    });
    assert.deepEqual(reply.accepted, [
      { id: "SEC-01", location: "src/login.js:4", relocatedFrom: "src/login.js:13" },
      { id: "COR-01", location: "src/login.js:6" },
    ]);
    const [invented, malformed, outside, misplaced] = reply.rejectedItems;
    assert.ok(invented.linesAtLocation.includes(SQL.evidence));
    assert.match(malformed.reason, /severity must be one of CRITICAL, HIGH, MEDIUM, LOW/);
    assert.match(outside.reason, /outside the workspace/);
    assert.match(misplaced.reason, /such as src\/login\.js/);
    const [first, second] = await review.issues();
    assert.deepEqual([first.raisedBy, first.raisedInRound, first.repro], ["verifier", 1, 'login("\' OR 1")']);
    assert.equal(second.description, "Loose equality.");
  },

  async "a challenge waits for an answer, and conceding dismisses"(server) {
    const review = await withFindings(server, [finding({ severity: "CRITICAL" })]);
    assert.deepEqual(blockerCodes(await review.critic({ verdicts: [invalid("SEC-01")] })), ["UNANSWERED_CHALLENGE"]);
    assert.deepEqual(blockerCodes(await review.verifier({ output: "Silence." })), ["UNANSWERED_CHALLENGE"]);
    await review.verifier({ responses: [{ issueId: "sec-01", action: "CONCEDE" }] });
    assert.deepEqual(path(await review.issue("SEC-01")), ["RAISE>RAISED", "INVALID>CHALLENGED", "CONCEDE>DISMISSED"]);
    assert.deepEqual(await review.call("get_issues", { status: "unresolved" }), []);
    assert.equal((await review.end("PASS")).json.summary.unresolvedIssues, 0);
  },

  async "one rebuttal; a second INVALID leaves a dispute that blocks nothing and still counts"(server) {
    const review = await withFindings(server, [finding()]);
    const rebut = { responses: [{ issueId: "SEC-01", action: "REBUT", reason: "The guard comes later." }] };
    await review.critic({ verdicts: [invalid("SEC-01")] });
    assert.deepEqual(blockerCodes(await review.verifier(rebut)), ["UNRULED_ISSUE"]);
    const reply = await review.critic({ verdicts: [invalid("SEC-01")] });
    assert.equal(reply.convergence.isConverged, true);
    assert.deepEqual(reply.mediatorInterventions.map(({ type }) => type), ["CIRCULAR_DEBATE"]);
    assert.equal((await review.verifier(rebut)).rejectedItems.length, 1);
    const { status, disputed } = await review.issue("SEC-01");
    assert.deepEqual([status, disputed], ["CHALLENGED", true]);
    await review.refused("end_session", { verdict: "PASS" }, "VERDICT_NOT_ALLOWED");
  },

  async "PARTIAL confirms, a cited lower grade holds, and a confirmed finding can be challenged"(server) {
    const review = await withFindings(server, [finding()]);
    const { moved } = await review.critic({
      verdicts: [{ issueId: "SEC-01", verdict: "PARTIAL", severity: "LOW", reason: "Internal.", ...COMPARE }],
    });
    assert.deepEqual(moved, [{ id: "SEC-01", status: "CONFIRMED", severity: { from: "HIGH", to: "LOW" } }]);
    const report = await server.client.readResource({ uri: `elenchus://sessions/${review.id}/report` });
    assert.match(
      report.contents[0].text,
      /confirmed in part · raised as HIGH[^]*handled, `src[^]*Asked:\*\* Find flaws/,
    );
    const issue = await review.issue("SEC-01");
    assert.deepEqual([issue.status, issue.severity, issue.criticVerdict], ["CONFIRMED", "LOW", "PARTIAL"]);
    assert.deepEqual(issue.transitions[1].severity, { from: "HIGH", to: "LOW" });
    await review.critic({ verdicts: [invalid("SEC-01")] });
    assert.equal((await review.issue("SEC-01")).status, "CHALLENGED");
  },

  async "a duplicate is merged into an issue that takes the higher severity"(server) {
    const review = await withFindings(server, [finding({ severity: "LOW" }), finding({ severity: "CRITICAL" })]);
    const reply = await review.critic({
      verdicts: [{ issueId: "SEC-02", duplicateOf: "SEC-01" }, { issueId: "SEC-01", duplicateOf: "SEC-02" }],
    });
    assert.equal(reply.rejectedItems.length, 1);
    const issues = (await review.issues()).map(({ status, severity }) => [status, severity]);
    assert.deepEqual(issues, [["RAISED", "CRITICAL"], ["MERGED", "CRITICAL"]]);
  },

  async "a split needs two parts, one as severe"(server) {
    const review = await withFindings(server, [finding()]);
    const mild = { summary: "Mild", severity: "LOW", category: "CORRECTNESS", ...COMPARE };
    const split = (splitInto) => review.critic({ verdicts: [{ issueId: "SEC-01", verdict: "PARTIAL", splitInto }] });
    assert.match((await split([{ summary: "Alone" }])).rejectedItems[0].reason, /two or more/);
    assert.match((await split([mild, mild])).rejectedItems[0].reason, /as severe/);
    assert.deepEqual(blockerCodes(await split([{ summary: "Grave" }, mild])), ["UNRULED_ISSUE"]);
    assert.deepEqual((await review.issues()).map(({ id, status, location }) => [id, status, location]), [
      ["SEC-01", "SPLIT", "src/login.js:4"],
      ["SEC-02", "RAISED", "src/login.js:4"],
      ["COR-01", "RAISED", "src/login.js:6"],
    ]);
  },

  async "the Verifier judges what the Critic raises"(server) {
    const review = await withFindings(server, []);
    const reply = await review.critic({
      issuesRaised: [finding()],
      verdicts: [{ issueId: "SEC-01", verdict: "VALID" }],
    });
    assert.deepEqual([reply.rejectedItems.length, reply.nextRole], [1, "verifier"]);
    await review.verifier({ verdicts: [{ issueId: "SEC-01", verdict: "VALID" }] });
    assert.equal((await review.issue("SEC-01")).status, "CONFIRMED");
  },

  async "a rollback restores the debate, and what it undid stays on record"(server) {
    const review = await withFindings(server, [finding({ severity: "LOW" })]);
    await review.refused("rollback", { toRound: 1 }, "NO_CHECKPOINT");
    assert.equal((await review.call("checkpoint")).roundNumber, 1);
    await review.critic({
      verdicts: [{ issueId: "SEC-01", verdict: "VALID" }],
      issuesRaised: [
        finding({ summary: "Later undone", ...LOGOUT }),
        finding({ summary: "Made up", evidence: "eval(all.input);" }),
      ],
    });
    assert.equal((await review.call("rollback", { toRound: 1 })).restoredToRound, 1);
    assert.deepEqual((await review.issues()).map(({ id, status }) => [id, status]), [["SEC-01", "RAISED"]]);
    const reply = await review.critic({ issuesRaised: [finding({ summary: "Another", ...COMPARE })] });
    assert.deepEqual([reply.roundNumber, reply.accepted[0].id], [2, "SEC-03"]);

    const audit = await server.client.readResource({ uri: `elenchus://sessions/${review.id}/audit` });
    const { text: report } = await review.end("FAIL");
    for (const record of [audit.contents[0].text, report]) {
      assert.match(record, /Later undone[^]*Made up|Made up[^]*Later undone/);
    }
  },
});
