// Ways in which a finding or a file could pass the debate by, with nobody deciding so.
import assert from "node:assert/strict";
import { gateIn } from "../gate/commands.ts";
import { serverTests } from "../support/client.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { APP, blockerCodes, COMPARE, coverage, FAST, finding, LOGIN, SQL, startReview } from "../support/review.ts";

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

  async "rejected and grave, it rules out PASS until it is resent or withdrawn with a reason"(server) {
    const { category: _, ...malformed } = CRITICAL;
    const withdrawal = (reason) => ({ responses: [{ issueId: "rej-01", action: "WITHDRAW", reason }] });
    const table = [
      [MISQUOTED, { issuesRaised: [CRITICAL] }, "critic"],
      [MISQUOTED, { issuesRaised: [{ ...CRITICAL, summary: "In other words" }] }, "critic"],
      [
        { ...MISQUOTED, location: "nowhere" },
        { issuesRaised: [{ ...CRITICAL, id: "REJ-01", summary: "So" }] },
        "critic",
      ],
      [malformed, withdrawal("I misread it."), "end"],
    ];
    for (const [rejected, mending, step] of table) {
      const review = await readReview(server);
      await review.call("checkpoint");
      const reply = await review.verifier({ issuesRaised: [rejected], ...coverage() });
      assert.deepEqual([reply.nextStep, reply.rejectedItems[0].id], ["verifier", "REJ-01"]);
      assert.match(reply.next, /issuesRaised again for the rejected CRITICAL REJ-01/);
      for (const evasion of [{}, { issuesRaised: [rejected] }, withdrawal("")]) {
        assert.deepEqual((await review.verifier(evasion)).convergence.blockers, reply.convergence.blockers);
      }
      await review.refused("end_session", { verdict: "PASS" }, "VERDICT_NOT_ALLOWED");
      await review.call("rollback", { toRound: 0 });
      assert.ok((await review.blockers()).includes("REJECTED_FINDING"));
      assert.equal((await review.verifier({ ...mending, ...coverage() })).nextStep, step);
    }
  },

  async "another finding does not stand in for it, nor does the same one with a harmless grade"(server) {
    const review = await readReview(server);
    await review.verifier({ issuesRaised: [MISQUOTED], ...coverage() });
    for (const claim of [finding({ summary: "Another", ...COMPARE }), finding({ severity: "LOW" })]) {
      assert.ok(blockerCodes(await review.verifier({ issuesRaised: [claim] })).includes("REJECTED_FINDING"));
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

  async "but not one that is on record already, or too slight to stop the change"(server) {
    const stepAfter = async (review, claim) =>
      (await review.verifier({ issuesRaised: [claim], ...coverage() })).nextStep;
    const review = await readReview(server);
    const medium = { ...MISQUOTED, severity: "MEDIUM", summary: "Small" };
    assert.equal(await stepAfter(review, medium), "end");
    assert.deepEqual([await stepAfter(review, CRITICAL), await stepAfter(review, MISQUOTED)], ["critic", "critic"]);
    const demanding = await readReview(server, FAST, { ...APP, ".elenchus.json": '{"failOn": "MEDIUM"}' });
    assert.equal(await stepAfter(demanding, medium), "verifier");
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
  async "an edit of layout or comments is no fix, and gives the Critic nothing to resolve"(server) {
    const review = await readReview(server, FAST, { ...APP, "run.py": "if ok:\n    a()\n    b()\n" });
    await review.verifier({ issuesRaised: [CRITICAL], ...coverage() });
    const fix = { issueId: "SEC-01", fixDescription: "Done", filesModified: ["src/login.js"] };
    const layouts = [
      LOGIN.replace("  const sql", "\n  const sql"),
      LOGIN.replaceAll("  ", "\t"),
      LOGIN.replace("  const sql", "  // TODO: sanitise\n  const sql"),
      LOGIN.replace(SQL.evidence, `${SQL.evidence} /* safe */`),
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

  async "a fix that shrinks to a comment is gone, and a finding about a comment is fixed by one"(server) {
    const note = "// Returns the user's password.";
    const review = await readReview(server, FAST, { ...APP, "who.js": `${note}\nexport const who = (u) => u.name;\n` });
    const misleading = finding({ severity: "LOW", location: "who.js:1", evidence: note });
    await review.verifier({ issuesRaised: [CRITICAL, misleading], ...coverage() });
    const guarded = (line) => ({ "src/login.js": LOGIN.replace("  const sql", `  ${line}\n  const sql`) });
    review.edit({ ...guarded("check(name);"), "who.js": "// Returns the name.\nexport const who = (u) => u.name;\n" });
    await review.call("apply_fix", { issueId: "SEC-01", fixDescription: "Done", filesModified: ["src/login.js"] });
    await review.call("apply_fix", { issueId: "SEC-02", fixDescription: "Done", filesModified: ["who.js"] });
    review.edit(guarded("// check(name);"));
    const { moved, rejectedItems } = await review.critic({ issuesResolved: ["SEC-01", "SEC-02"] });
    assert.deepEqual(moved, [{ id: "SEC-02", status: "RESOLVED" }]);
    assert.match(rejectedItems[0].reason, /SEC-01 has no fix pending/);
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
    const issuesRaised = [CRITICAL, finding({ summary: "Too" }), lesser];
    const handover = await review.verifier({ issuesRaised, ...coverage() });
    assert.deepEqual([handover.nextStep, handover.nextRole], ["critic", "critic"]);
    assert.match(handover.next, /^Hand over to a fresh context.*as critic with verdicts on SEC-01.*get_role_prompt/);
    assert.doesNotMatch(handover.hint, /elenchus_|verifier/);
    const partWay = await review.critic({ verdicts: [{ issueId: "SEC-01", verdict: "VALID" }] });
    assert.match(partWay.next, /^Call elenchus_submit_round as critic with verdicts on SEC-02;/);
    assert.deepEqual(blockerCodes(partWay), ["UNRULED_ISSUE"]);
  },
});
