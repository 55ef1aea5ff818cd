// Ways in which a finding or a file could pass the debate by, with nobody deciding so.
import assert from "node:assert/strict";
import { gateIn } from "../gate/commands.ts";
import { serverTests } from "../support/client.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { APP, blockerCodes, coverage, FAST, finding, LOGIN, SQL, startReview } from "../support/review.ts";

const ON_BRANCH = { ...FAST, differentialConfig: { baseRef: "main" } };
const CRITICAL = finding({ severity: "CRITICAL" });
const MISQUOTED = { ...CRITICAL, evidence: SQL.evidence.replace("users", "people") };

async function readReview(server, options = FAST, project = APP) {
  const review = await startReview(server, project, options);
  await review.read();
  return review;
}

function branch(changes) {
  const dir = gitRepo({ ...APP, "guide.md": "# The guide\n" });
  git(dir, "switch", "-q", "-c", "feature");
  commit(dir, changes);
  return dir;
}

serverTests("code is reviewed only if a round follows its serving", {
  async "a file that is committed after the rounds"(server) {
    const review = await readReview(server, ON_BRANCH, branch({ "src/login.js": `${LOGIN}export const more = 1;\n` }));
    await review.verifier(coverage());
    commit(review.dir, { "src/late.js": "export const run = (q) => eval(q);\n" });
    await review.read();
    const refusal = await review.refused("end_session", { verdict: "PASS" }, "VERDICT_NOT_ALLOWED");
    assert.deepEqual(refusal.blockers.map(({ code }) => code), ["UNDEBATED_CODE"]);
    await review.end("CONDITIONAL");
    await gateIn(server, review.dir, "--base", "main")(2, /late\.js/);
    assert.deepEqual((await (await review.reverify()).read()).paths, ["src/late.js"]);
  },

  async "all the rounds first, and the reading after"(server) {
    const review = await startReview(server);
    await review.verifier(coverage());
    await review.critic();
    await review.verifier();
    await review.read();
    assert.deepEqual(await review.blockers(), ["UNDEBATED_CODE"]);
    assert.equal((await review.verifier()).nextStep, "end");
    await review.call("get_context", { cursor: "start" });
    assert.deepEqual(await review.blockers(), [], "reading the same code again owes nothing");
  },

  async "a round that was rolled back"(server) {
    const review = await startReview(server, APP, FAST);
    await review.verifier(coverage());
    await review.call("checkpoint");
    await review.read();
    await review.verifier();
    await review.call("rollback", { toRound: 1 });
    assert.deepEqual(await review.blockers(), ["UNDEBATED_CODE"]);
  },
});

serverTests("a finding is not lost on its way in", {
  async "under an unknown key, it refuses the round and names the right one"(server) {
    const review = await readReview(server);
    const loose = { title: "Injection", file: "src/login.js", line: 4 };
    const table = [
      [{ issues: [CRITICAL] }, "issuesRaised"],
      [{ findings: JSON.stringify([CRITICAL]) }, "issuesRaised"],
      [{ issues_raised: [CRITICAL] }, "issuesRaised"],
      [{ bug: loose }, "issuesRaised"],
      [{ round: { issuesRaised: [CRITICAL] } }, "issuesRaised"],
      [CRITICAL, "issuesRaised"],
      [{ rulings: [{ issueId: "SEC-01", verdict: "VALID", severity: "LOW", ...SQL }] }, "verdicts"],
    ];
    for (const [fields, key] of table) {
      const round = { role: "verifier", ...coverage(), ...fields };
      assert.match((await review.refused("submit_round", round, "INVALID_INPUT")).message, new RegExp(`in ${key}\\.`));
    }
    const harmless = await review.verifier({ findings: [], summary: "Clean.", notes: { mood: "calm" } });
    assert.deepEqual([harmless.roundNumber, harmless.ignoredOptions], [1, ["findings", "summary", "notes"]]);
  },

  async "rejected and grave, it is asked for again until it is resent or its role speaks once more"(server) {
    const { category: _, ...malformed } = CRITICAL;
    for (const [rejected, then, step] of [[MISQUOTED, [CRITICAL], "critic"], [malformed, [], "end"]]) {
      const review = await readReview(server);
      const reply = await review.verifier({ issuesRaised: [rejected], ...coverage() });
      assert.deepEqual([reply.nextStep, reply.nextRole], ["verifier", "verifier"]);
      assert.match(reply.next, /issuesRaised again for the rejected CRITICAL/);
      assert.equal((await review.call("check_convergence_allowed")).next, reply.next);
      assert.equal((await review.verifier({ issuesRaised: then })).nextStep, step);
    }
  },

  async "so is one with a grade that cannot be read, and one in the wrong list is refused"(server) {
    const review = await readReview(server);
    for (const list of ["verdicts", "edgeCases"]) {
      const round = { role: "verifier", output: "Done.", [list]: [CRITICAL] };
      assert.match((await review.refused("submit_round", round, "INVALID_INPUT")).message, /belongs in issuesRaised/);
    }
    const reply = await review.verifier({ issuesRaised: [finding({ severity: "blocker" })], ...coverage() });
    assert.equal(reply.nextStep, "verifier");
    assert.match(reply.next, /issuesRaised again for the rejected finding /);
    assert.equal((await review.verifier({ issuesRaised: [CRITICAL] })).nextStep, "critic");
  },

  async "but not if it is lesser, on record already, or has failed in the same way before"(server) {
    const review = await readReview(server);
    const stepAfter = async (output, claim) =>
      (await review.verifier({ output, issuesRaised: [claim], ...coverage() })).nextStep;
    assert.equal(await stepAfter("1", { ...MISQUOTED, severity: "LOW", summary: "Small" }), "end");
    assert.deepEqual([await stepAfter("2", MISQUOTED), await stepAfter("3", MISQUOTED)], ["verifier", "end"]);
    assert.deepEqual([await stepAfter("4", CRITICAL), await stepAfter("5", CRITICAL)], ["critic", "critic"]);
  },

  async "with line 0 it is relocated, and it keeps both description and why"(server) {
    const review = await readReview(server);
    const places = ["src/login.js:0", "src/login.js:0-3", "src/login.js#L0", "src/login.js:-1"];
    const issuesRaised = places.map((location) => finding({ location, summary: location, why: "And so." }));
    const { accepted } = await review.verifier({ issuesRaised });
    assert.deepEqual(
      accepted.map(({ location, relocatedFrom }) => [location, relocatedFrom]),
      places.map((sent) => [SQL.location, sent]),
    );
    assert.equal((await review.issue("SEC-01")).description, "Why.\n\nAnd so.");
  },
});

serverTests("less ceremony, and no short cut", {
  async "an edit of layout is no fix, and gives the Critic nothing to resolve"(server) {
    const review = await readReview(server, FAST, { ...APP, "run.py": "if ok:\n    a()\n    b()\n" });
    await review.verifier({ issuesRaised: [CRITICAL], ...coverage() });
    const fix = { issueId: "SEC-01", fixDescription: "Done", filesModified: ["src/login.js"] };
    const layouts = [
      LOGIN.replace("  const sql", "\n  const sql"),
      LOGIN.replaceAll("  ", "\t"),
      LOGIN.replaceAll(";\n", "\n"),
      LOGIN.replace('" + name + "', '" +\n    (name) + "'),
    ];
    for (const text of layouts) {
      review.edit({ "src/login.js": text });
      assert.match((await review.refused("apply_fix", fix, "NOTHING_CHANGED")).message, /Only the layout/);
      assert.equal((await review.issue("SEC-01")).fixPending, undefined);
    }
    review.edit({ "run.py": "if ok:\n    a()\nb()\n" });
    assert.equal((await review.call("apply_fix", { ...fix, filesModified: ["run.py"] })).fixPending, true);
  },

  async "rounds that an evaluation waived were not held"(server) {
    const review = await readReview(server, {});
    await review.verifier(coverage());
    await review.critic();
    await review.call("submit_llm_evaluation", { evaluationType: "convergence", llmResponse: { converged: true } });
    await review.end("PASS");
    const gate = gateIn(server, review.dir);
    await gate(0, /passed/);
    await gate(2, /fewer rounds/, "--min-mode", "standard");
  },

  async "a change to prose alone owes a round, and no categories or edge case"(server) {
    const owed = ["CATEGORY_MISSING", "NO_EDGE_CASES"];
    const table = [
      [{ "guide.md": "# A better guide\n", "docs/notes.txt": "Remember this.\n", "LICENSE": "Free.\n" }, []],
      [{ "guide.md": null }, []],
      [{ "guide.md": "# Better\n", "src/new.js": "export const a = 1;\n" }, owed],
      [{ "requirements.txt": "requests==2.0\n" }, owed],
      [{ "page.mdx": "export const a = eval(q);\n" }, owed],
    ];
    for (const [changes, codes] of table) {
      const review = await readReview(server, ON_BRANCH, branch(changes));
      assert.deepEqual(await review.blockers(), [...codes, "MIN_ROUNDS"], Object.keys(changes).join());
    }
  },

  async "next hands over where the Critic's turn begins, and nextRole and hint go along with it"(server) {
    const caller = 'import { login } from "./src/login.js";\nexport const post = (form) => login(form);\n';
    const review = await readReview(server, { ...FAST, target: "src" }, { ...APP, "web.js": caller });
    assert.match(review.started.next, /^First read your brief.*elenchus_get_context.*get_role_prompt/);
    const lesser = { ...MISQUOTED, severity: "LOW" };
    const opening = await review.verifier({ issuesRaised: [CRITICAL, finding({ summary: "Too" })], ...coverage() });
    assert.deepEqual([opening.nextStep, opening.nextRole, opening.hint], ["read", "verifier", undefined]);
    await review.read();
    const handover = await review.verifier({ issuesRaised: [lesser] });
    assert.deepEqual([handover.nextStep, handover.nextRole], ["critic", "critic"]);
    assert.match(handover.next, /^Hand over to a fresh context.*as critic with verdicts on SEC-01.*get_role_prompt/);
    assert.doesNotMatch(handover.hint, /elenchus_|verifier/);
    const partWay = await review.critic({ verdicts: [{ issueId: "SEC-01", verdict: "VALID" }] });
    assert.match(partWay.next, /^Call elenchus_submit_round as critic with verdicts on SEC-02;/);
    assert.deepEqual(blockerCodes(partWay), ["UNRULED_ISSUE"]);
  },
});
