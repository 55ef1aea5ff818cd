// MINOR, UNPROVEN, WITHDRAW and pre-existing: what each does, and that none drops a CRITICAL or HIGH on one role's word.
import assert from "node:assert/strict";
import { gateIn } from "../gate/commands.ts";
import { serverTests } from "../support/client.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import {
  APP,
  blockerCodes,
  COMPARE,
  coverage,
  FAST,
  finding,
  LOGIN,
  LOGOUT,
  SQL,
  startReview,
} from "../support/review.ts";

const ON_BRANCH = { ...FAST, differentialConfig: { baseRef: "main" } };
const OLD_LINE = `const sql = "SELECT id FROM users WHERE name = '" + name + "'";`;
const IN_BASE = { location: "base:src/login.js:4", evidence: OLD_LINE };
const CRITICAL = finding({ severity: "CRITICAL" });
const LOW = finding({ severity: "LOW", summary: "Plain compare", ...COMPARE });

const ruling = (issueId, verdict, more) => ({ issueId, verdict, reason: "Because.", ...more });
const older = (issueId, cited = IN_BASE) => ruling(issueId, "VALID", { preExisting: true, ...cited });
const answer = (issueId, action, more) => ({ responses: [{ issueId, action, reason: "Because.", ...more }] });
const allowed = async (review) => (await review.call("check_convergence_allowed")).allowedVerdict;
const whyRejected = ({ rejectedItems }) => rejectedItems.map(({ reason }) => reason).join("\n");
const gateOf = (server, { dir }) => gateIn(server, dir, "--base", "main");

/** A branch that rewrites the line with the flaw, which the base has too, and adds a line to logout. */
function rewritten() {
  const before = LOGIN.replace(SQL.evidence, OLD_LINE).replace(`  ${LOGOUT.evidence}\n`, "");
  const dir = gitRepo({ ...APP, "src/login.js": before });
  git(dir, "switch", "-q", "-c", "feature");
  commit(dir, APP);
  return dir;
}

async function raised(server, issuesRaised, project = rewritten(), options = ON_BRANCH) {
  const review = await startReview(server, project, options);
  await review.read();
  assert.equal(whyRejected(await review.verifier({ issuesRaised, ...coverage(COMPARE) })), "");
  return review;
}

serverTests("MINOR and UNPROVEN", {
  async "a minor finding is confirmed and does not count, even at the lowest bar"(server) {
    const review = await raised(server, [{ ...LOW, trigger: "Two equal hashes" }]);
    await review.critic({ verdicts: [ruling("SEC-01", "MINOR")] });
    const { status, minor, counts, trigger } = await review.issue("SEC-01");
    assert.deepEqual([status, minor, counts, trigger], ["CONFIRMED", true, false, "Two equal hashes"]);
    await review.end("PASS");
    await gateOf(server, review)(0, /passed/, "--fail-on", "LOW");
  },

  async "any later ruling, regrade or merge makes it count again"(server) {
    const laterSteps = [
      (review) => review.critic({ verdicts: [ruling("SEC-01", "VALID")] }),
      (review) => review.critic({ verdicts: [ruling("SEC-01", "INVALID", SQL)] }),
      (review) => review.critic({ verdicts: [{ issueId: "SEC-02", duplicateOf: "SEC-01" }] }),
      (review) =>
        review.call("submit_llm_evaluation", {
          evaluationType: "severity",
          targetId: "SEC-01",
          llmResponse: { severity: "HIGH" },
        }),
    ];
    for (const step of laterSteps) {
      const review = await raised(server, [LOW, CRITICAL], APP, FAST);
      await review.critic({ verdicts: [ruling("SEC-01", "MINOR")] });
      await step(review);
      const { minor, counts } = await review.issue("SEC-01");
      assert.deepEqual([minor, counts], [undefined, true], `${step}`);
    }
  },

  async "on a grave finding MINOR is a challenge, whatever severity goes with it"(server) {
    const review = await raised(server, [CRITICAL, LOW], APP, FAST);
    const bare = await review.critic({
      verdicts: [ruling("SEC-01", "MINOR"), ruling("SEC-02", "MINOR", { severity: "HIGH" })],
    });
    assert.match(whyRejected(bare), /same as INVALID.*needs a citation[^]*HIGH flaw is not MINOR/);
    await review.critic({ verdicts: [ruling("SEC-01", "MINOR", { severity: "LOW", ...COMPARE })] });
    const { status, severity, minor } = await review.issue("SEC-01");
    assert.deepEqual([status, severity, minor, await allowed(review)], ["CHALLENGED", "CRITICAL", undefined, "FAIL"]);
  },

  async "raising it again as LOW and ruling that minor leaves the CRITICAL standing"(server) {
    const first = await startReview(server, rewritten(), ON_BRANCH);
    await first.finish([CRITICAL]);
    const second = await raised(server, [finding({ severity: "LOW" })], first.dir);
    await second.critic({ verdicts: [ruling("SEC-01", "MINOR")] });
    await second.end("PASS");
    await gateOf(server, first)(1, /CRITICAL SEC-01/);
  },

  async "an unproven finding needs its question, counts, and outlives its session"(server) {
    const review = await raised(server, [finding()]);
    const bare = await review.critic({ verdicts: [ruling("SEC-01", "UNPROVEN", { reason: " " })] });
    assert.match(whyRejected(bare), /needs a reason: what would settle/);
    await review.critic({ verdicts: [ruling("SEC-01", "UNPROVEN")] });
    const { status, unproven, counts } = await review.issue("SEC-01");
    assert.deepEqual([status, unproven, counts], ["CONFIRMED", true, true]);
    await review.end("CONDITIONAL");
    await (await startReview(server, review.dir, ON_BRANCH)).finish();
    await gateOf(server, review)(1, /HIGH SEC-01/);
  },

  async "lowering a grave finding takes a reason as well as code"(server) {
    const review = await raised(server, [CRITICAL], APP, FAST);
    const reply = await review.critic({
      verdicts: [{ issueId: "SEC-01", verdict: "VALID", severity: "LOW", ...COMPARE }],
    });
    assert.match(whyRejected(reply), /Lowering SEC-01 from CRITICAL needs a reason/);
    assert.equal(await allowed(review), "FAIL");
  },
});

serverTests("WITHDRAW", {
  async "takes back a finding that nobody upheld, with a reason, and a Critic still speaks"(server) {
    const review = await raised(server, [CRITICAL]);
    assert.match(whyRejected(await review.verifier(answer("SEC-01", "WITHDRAW", { reason: "" }))), /needs a reason/);
    assert.match(whyRejected(await review.verifier(answer("SEC-01", "CONCEDE"))), /WITHDRAW/);
    assert.deepEqual(blockerCodes(await review.verifier(answer("SEC-01", "WITHDRAW"))), ["CRITIC_REQUIRED"]);
    const { status, withdrawn } = await review.issue("SEC-01");
    assert.deepEqual([status, withdrawn], ["DISMISSED", true]);
    assert.equal((await review.finish()).json.verdict, "PASS");
    await gateOf(server, review)(0, /passed/);
  },

  async "is closed to a finding that was upheld, or stands for one that was or for the other role's"(server) {
    const valid = ruling("SEC-01", "VALID");
    const parts = [{ summary: "One" }, { summary: "Two" }];
    const table = [
      [{ verdicts: [valid] }, "verifier", "SEC-01", /has been upheld/],
      [{ verdicts: [valid, ruling("SEC-01", "INVALID", COMPARE)] }, "verifier", "SEC-01", /has been upheld/],
      [{ verdicts: [valid, { issueId: "SEC-01", duplicateOf: "SEC-02" }] }, "verifier", "SEC-02", /for SEC-01/],
      [{ verdicts: [valid, { issueId: "SEC-01", splitInto: parts }] }, "verifier", "SEC-03", /for SEC-01/],
      [{}, "critic", "SEC-01", /Only the verifier/],
      [
        { issuesRaised: [{ ...LOW, id: "OWN" }], verdicts: [{ issueId: "SEC-01", duplicateOf: "OWN" }] },
        "critic",
        "OWN",
        /the verifier's finding/,
      ],
    ];
    for (const [criticsRound, role, id, reason] of table) {
      const review = await raised(server, [CRITICAL, LOW], APP, FAST);
      assert.equal(whyRejected(await review.critic(criticsRound)), "");
      assert.match(whyRejected(await review[role](answer(id, "WITHDRAW"))), reason);
      assert.equal(await allowed(review), "FAIL");
    }
  },

  async "is not opened by a rollback, or by carrying the finding into another session"(server) {
    const review = await raised(server, [CRITICAL, LOW], APP, FAST);
    await review.call("checkpoint");
    await review.critic({ verdicts: [ruling("SEC-01", "VALID")] });
    await review.call("rollback", { toRound: 1 });
    assert.match(whyRejected(await review.verifier(answer("SEC-01", "WITHDRAW"))), /upheld before a rollback/);

    const merged = await raised(server, [CRITICAL, LOW], APP, FAST);
    await merged.critic({ verdicts: [ruling("SEC-01", "VALID"), { issueId: "SEC-01", duplicateOf: "SEC-02" }] });
    const carried = await merged.reverify();
    assert.match(whyRejected(await carried.verifier(answer("SEC-02", "WITHDRAW"))), /earlier session/);
  },

  async "settles no record that was upheld, whether raised afresh or carried from before the ruling"(server) {
    const unruled = await raised(server, [CRITICAL]);
    const upheld = await unruled.reverify();
    await upheld.verifier(coverage());
    await upheld.finish();
    for (const start of [() => raised(server, [CRITICAL], unruled.dir), () => unruled.reverify()]) {
      const review = await start();
      assert.equal(whyRejected(await review.verifier({ ...answer("SEC-01", "WITHDRAW"), ...coverage() })), "");
      await review.finish();
      await gateOf(server, review)(1, /CRITICAL SEC-01/);
    }
  },
});

serverTests("pre-existing on changed lines", {
  async "the raiser's claim decides nothing; with the judge's citation of the replaced lines, it holds"(server) {
    const review = await raised(server, [{ ...CRITICAL, preExisting: true }]);
    assert.equal((await review.issue("SEC-01")).counts, true);
    assert.match(
      (await review.send("get_role_prompt", { role: "critic" })).text,
      /says that the flaw was there before/,
    );
    const otherLines = { location: "base:src/login.js:6", evidence: COMPARE.evidence };
    for (const cited of [{}, SQL, otherLines]) {
      assert.match(whyRejected(await review.critic({ verdicts: [older("SEC-01", cited)] })), /base:src\/login\.js:4\./);
      assert.equal(await allowed(review), "FAIL");
    }
    await review.critic({ verdicts: [older("SEC-01")] });
    await review.end("PASS");
    await gateOf(server, review)(0, /SEC-01/);
  },

  async "a grave one that the raiser did not claim counts until the raiser concedes"(server) {
    for (const [action, verdict] of [["CONCEDE", "PASS"], ["REBUT", "FAIL"]]) {
      const review = await raised(server, [CRITICAL]);
      const proposed = await review.critic({ verdicts: [older("SEC-01")] });
      assert.deepEqual([blockerCodes(proposed), await allowed(review)], [["UNANSWERED_CHALLENGE"], "FAIL"]);
      assert.match((await review.send("get_role_prompt", { role: "verifier" })).text, /older than the change/);
      assert.equal((await review.verifier(answer("SEC-01", action))).nextStep, "end");
      assert.deepEqual([(await review.issue("SEC-01")).status, await allowed(review)], ["CONFIRMED", verdict]);
    }
  },

  async "a lesser one needs only the judge, and counts again once it is graded as grave"(server) {
    const review = await raised(server, [finding({ severity: "MEDIUM" })]);
    await review.critic({ verdicts: [older("SEC-01")] });
    assert.equal((await review.issue("SEC-01")).counts, false);
    await review.critic({ verdicts: [ruling("SEC-01", "VALID", { severity: "CRITICAL" })] });
    assert.equal(await allowed(review), "FAIL");
  },

  async "never for a new line, nor through a duplicate that the raiser claimed"(server) {
    const added = await raised(server, [finding({ severity: "CRITICAL", preExisting: true, ...LOGOUT })]);
    assert.match(whyRejected(await added.critic({ verdicts: [older("SEC-01")] })), /added or removed outright/);

    const merged = await raised(server, [CRITICAL, finding({ severity: "LOW", summary: "Old", preExisting: true })]);
    await merged.critic({ verdicts: [{ issueId: "SEC-01", duplicateOf: "SEC-02" }, older("SEC-02")] });
    assert.deepEqual([await allowed(added), await allowed(merged)], ["FAIL", "FAIL"]);
  },

  async "never for a finding of an earlier review: carried, split, or raised afresh"(server) {
    const first = await startReview(server, rewritten(), ON_BRANCH);
    await first.finish([{ ...CRITICAL, preExisting: true }]);
    const second = await first.reverify();
    await second.verifier();
    const split = { issueId: "SEC-01", splitInto: [{ summary: "One" }, { summary: "Two" }] };
    const reply = await second.critic({ verdicts: [older("SEC-01"), split, older("SEC-02"), older("SEC-03")] });
    assert.equal(reply.rejectedItems.filter(({ reason }) => /an earlier review found it/.test(reason)).length, 3);

    const third = await startReview(server, rewritten(), ON_BRANCH);
    await third.finish([CRITICAL]);
    const afresh = await raised(server, [finding({ severity: "LOW" })], third.dir);
    await afresh.critic({ verdicts: [older("SEC-01")] });
    await afresh.end("PASS");
    await gateOf(server, afresh)(1, /CRITICAL SEC-01/);
  },
});

serverTests("a resumed review", {
  async "opens no way round an upheld CRITICAL, even for one that a rollback hid"(server) {
    const attempts = [
      ["critic", { verdicts: [ruling("SEC-01", "MINOR", COMPARE)] }],
      ["critic", { verdicts: [ruling("SEC-01", "UNPROVEN"), older("SEC-01")] }],
      ["verifier", answer("SEC-01", "WITHDRAW")],
    ];
    const first = await startReview(server, rewritten(), ON_BRANCH);
    await first.call("checkpoint");
    await first.read();
    await first.verifier({ issuesRaised: [{ ...CRITICAL, preExisting: true }] });
    await first.critic({ verdicts: [ruling("SEC-01", "VALID")] });
    await first.call("rollback", { toRound: 0 });
    assert.equal(await allowed(first), "FAIL");
    for (const [role, round] of attempts) {
      const review = await raised(server, [], first.dir, {
        ...FAST,
        differentialConfig: { baseRef: "main", resume: true },
      });
      await review[role](round);
      assert.equal(await allowed(review), "FAIL", JSON.stringify(round));
      await gateOf(server, review)(1, /CRITICAL SEC-01/);
    }
  },
});

serverTests("a grave finding is not merged into one that the Critic could close alone", {
  async "one with a fix pending"(server) {
    const review = await raised(server, [CRITICAL, LOW], APP, FAST);
    review.edit({ "src/login.js": LOGIN.replace("password == password", "password === password") });
    const round = { verdicts: [{ issueId: "SEC-01", duplicateOf: "SEC-02" }], issuesResolved: ["SEC-02"] };
    assert.match(whyRejected(await review.critic(round)), /has no fix pending/);
    assert.equal(await allowed(review), "FAIL");
  },

  async "its own, which is challenged"(server) {
    const review = await raised(server, [CRITICAL], APP, FAST);
    await review.critic({ issuesRaised: [LOW] });
    await review.verifier({ verdicts: [ruling("SEC-02", "INVALID", COMPARE)] });
    const reply = await review.critic({ verdicts: [{ issueId: "SEC-01", duplicateOf: "SEC-02" }] });
    assert.match(whyRejected(reply), /not yours to concede/);
  },
});
