// Questions and readers, from one push to the next and at the gate.
import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { writeFiles } from "../support/files.ts";
import { commit, git } from "../support/git.ts";
import { resource } from "../support/resources.ts";
import { APP, COMPARE, coverage, FAST, finding, LOGIN, LOGOUT, startReview } from "../support/review.ts";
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
    await gate(0, PASSED, ...criteria.map((text) => `--criteria=${text}`));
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

  async "a push that keeps none of the reviewed code keeps the criteria, and the unmet one"(server) {
    const { dir, gate } = await withoutDocs(server);
    await command(server, dir, ["prune", "--older-than", "0"]);
    const pushed = commit(dir, { "src/login.js": null, "auth.js": code("auth") });
    await gate(1, /Not met: The docs say/);
    assert.deepEqual(openIn(await startReview(server, dir, RESUMED)), ["Q1", "Q2", "Q3"]);

    git(dir, "switch", "-q", "-c", "unrelated", "main");
    commit(dir, { "other.js": code("other") });
    const unrelated = await startReview(server, dir, RESUMED);
    assert.equal(unrelated.started.questions, undefined);
    await unrelated.finish();
    await gate(0, PASSED);
    await gate(1, /Not met: The docs say/, "--commit", pushed);
    git(dir, "switch", "-q", "feature");
    commit(dir, { "auth.js": null });
    await gate(0, PASSED);
  },

  async "another branch that adds a line at the same place does not answer for it"(server) {
    const exporting = (name) => ({ "index.js": code("first") + code(name), [`${name}.js`]: code(`${name}Itself`) });
    const { dir, gate } = branch(server, { ...exporting("one"), "src/login.js": LOGIN }, { "index.js": code("first") });
    await answered(await startReview(server, dir, { ...RESUMED, criteria: [criteria[1]] }), [unmet("Q1")]);
    git(dir, "switch", "-q", "-c", "sibling", "main");
    commit(dir, exporting("two"));
    const sibling = await startReview(server, dir, RESUMED);
    assert.equal(sibling.started.questions, undefined);
    await sibling.finish();
    await gate(0, PASSED);

    git(dir, "switch", "-q", "feature");
    git(dir, "rm", "-q", "one.js", "src/login.js");
    git(dir, "commit", "-q", "--amend", "-m", "Less");
    await gate(1, /Not met/);
  },

  async "a review of whole files in between neither ends the criteria nor answers them"(server) {
    const { dir, gate } = addsLogin(server);
    await startReview(server, dir, { ...RESUMED, criteria: [criteria[0]] });
    await (await startReview(server, dir, FAST)).finish();
    await gate(2, /left criteria unanswered: Logging out/);
    assert.deepEqual(openIn(await startReview(server, dir, RESUMED)), ["Q1"]);
  },

  async "MET does not outlive its code, though other reading covers what is left"(server) {
    const { dir, gate } = addsLogin(server);
    await (await startReview(server, dir, RESUMED)).finish();
    commit(dir, GUIDE);
    await answered(await startReview(server, dir, { ...RESUMED, criteria: [criteria[1]] }), [met("Q1", DOCS)]);
    await gate(0, PASSED);
    git(dir, "revert", "--no-edit", "HEAD");
    await gate(2, /has changed or gone: The docs say/);
    await answered(await startReview(server, dir, RESUMED), [unmet("Q1")]);
    await gate(1, /Not met/);
  },

  async "it does outlive a change of layout"(server) {
    const { dir, gate } = addsLogin(server);
    await answered(await startReview(server, dir, { ...RESUMED, criteria: [criteria[0]] }), [met("Q1", LOGOUT)]);
    commit(dir, { "src/login.js": LOGIN.replace("  session.user = null;", "\n    session.user =\n      null;") });
    const review = await startReview(server, dir, RESUMED);
    assert.deepEqual(openIn(review), []);
    await review.finish();
    await gate(0, PASSED);
  },

  async "MET does not outlive code that the base loses"(server) {
    const { dir, gate } = addsLogin(server, GUIDE);
    await answered(await startReview(server, dir, { ...RESUMED, criteria: [criteria[1]] }), [met("Q1", DOCS)]);
    await gate(0, PASSED);
    git(dir, "switch", "-q", "main");
    commit(dir, { "guide.md": "Nothing here.\n" });
    git(dir, "rebase", "-q", "main", "feature");
    await gate(2, /has changed or gone: The docs say/);
    await answered(await startReview(server, dir, RESUMED), [met("Q1", LOGOUT)]);
    await gate(0, PASSED);
  },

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

  async "an amend that keeps no reviewed line keeps the criteria"(server) {
    const before = {
      "on the branch": () => {},
      "renamed": (dir) => git(dir, "branch", "-m", "other"),
      "detached": (dir) => git(dir, "switch", "-q", "--detach"),
      "without a reflog": (dir) => {
        git(dir, "config", "core.logAllRefUpdates", "false");
        Deno.removeSync(`${dir}/.git/logs`, { recursive: true });
      },
    };
    for (const [how, prepare] of Object.entries(before)) {
      const { dir, gate } = await withoutDocs(server);
      prepare(dir);
      git(dir, "reset", "-q", "--hard", "main");
      commit(dir, { "auth.js": code("auth") });
      const review = await startReview(server, dir, RESUMED);
      assert.deepEqual(openIn(review), ["Q1", "Q2", "Q3"], how);
      await answered(review, ["Q1", "Q2", "Q3"].map(unmet));
      await gate(1, /Not met: The docs say/);
    }
  },

  async "a branch that is merged, made anew or given another ticket starts without them"(server) {
    const { dir } = await withoutDocs(server);
    git(dir, "branch", "kept");
    git(dir, "reset", "-q", "--hard", "main");
    commit(dir, { "auth.js": code("auth") });
    assert.deepEqual(openIn(await startReview(server, dir, { ...RESUMED, criteria: ["It is quick"] })), ["Q1"]);

    git(dir, "switch", "-q", "-C", "feature", "main");
    commit(dir, { "other.js": code("other") });
    assert.equal((await startReview(server, dir, RESUMED)).started.questions, undefined);

    git(dir, "switch", "-q", "main");
    commit(dir, { "src/login.js": LOGIN + code("squashed") });
    git(dir, "switch", "-q", "kept");
    git(dir, "reset", "-q", "--hard", "main");
    commit(dir, { "next.js": code("next") });
    assert.equal((await startReview(server, dir, RESUMED)).started.questions, undefined);
  },

  async "a branch that lives on does not get them back when the base loses their code"(server) {
    for (const how of ["--no-ff", "--squash"]) {
      const { dir } = await withoutDocs(server);
      const nextTask = async (name) => {
        git(dir, "switch", "-q", "feature");
        git(dir, "reset", "-q", "--hard", "main");
        commit(dir, { [`${name}.js`]: code(name) });
        assert.equal((await startReview(server, dir, RESUMED)).started.questions, undefined, how);
        git(dir, "switch", "-q", "main");
      };
      git(dir, "switch", "-q", "main");
      git(dir, "merge", "-q", "--no-commit", how, "feature");
      commit(dir);
      if (how === "--squash") await nextTask("second");
      commit(dir, { "src/login.js": null });
      await nextTask("third");
    }
  },

  async "a sibling that rewrites the same line, with the same import, does not inherit them"(server) {
    const using = (name) => ({ "index.js": `import { helper } from "./helper.js";\n${code(name)}` });
    const { dir, gate } = branch(server, using("one"), { "index.js": code("first") });
    await answered(await startReview(server, dir, { ...RESUMED, criteria: [criteria[1]] }), [unmet("Q1")]);
    git(dir, "switch", "-q", "-c", "sibling", "main");
    commit(dir, using("two"));
    const sibling = await startReview(server, dir, RESUMED);
    assert.equal(sibling.started.questions, undefined);
    await sibling.finish();
    await gate(0, PASSED);
    await gate(1, /Not met/, "--commit", "feature");
  },

  async "criteria that the gate is given hold it until a review answers them, or a person waives that"(server) {
    const { dir, gate } = addsLogin(server);
    const key = `ghp_${"aB3x".repeat(9)}`;
    const wanted = `--criteria=\`logout\` revokes ${key} **too**.`;
    await (await startReview(server, dir, RESUMED)).finish();
    await gate(2, /No review has answered.*revokes/, wanted);
    assert.match((await command(server, dir, ["report", wanted])).text, /do not merge/);
    const review = await startReview(server, dir, { ...RESUMED, criteria: [`Logout revokes ${key} too`] });
    await answered(review, [met("Q1", LOGOUT)]);
    await gate(0, PASSED, wanted);

    await gate(2, /No review has answered.*: It is quick\./, wanted, "--criteria=It is quick");
    await command(server, dir, ["waive", "--base", "main", "--by", "tester", "--reason", "An outage."]);
    await gate(0, /An outage/, "--criteria=It is quick");
  },

  async "they hold a named session too, and are told apart by their numbers"(server) {
    const { dir, gate } = addsLogin(server);
    const asked = "It waits 1.5 s\u200e, at most";
    const review = await startReview(server, dir, { ...RESUMED, criteria: [asked] });
    await answered(review, [met("Q1", LOGOUT)]);
    for (const named of [[], [review.id]]) {
      await gate(0, PASSED, ...named, `--criteria=${asked}`);
      await gate(2, /No review has answered/, ...named, `--criteria=${asked.replace("1.5", "15")}`);
    }
    git(dir, "switch", "-q", "main");
    await (await startReview(server, dir, FAST)).finish();
    assert.deepEqual(
      [(await gateJson(server, dir)).exitCode, (await gateJson(server, dir, "--criteria=No")).exitCode],
      [0, 2],
    );
  },

  async "in a merge queue, each part's review answers its own"(server) {
    const { dir, gate } = addsLogin(server);
    await answered(await startReview(server, dir, { ...RESUMED, criteria: [criteria[0]] }), [met("Q1", LOGOUT)]);
    git(dir, "switch", "-q", "-c", "other", "main");
    commit(dir, { "more.js": code("more") });
    const more = { location: "more.js:1", evidence: code("more") };
    await answered(await startReview(server, dir, { ...RESUMED, criteria: ["There is more"] }), [met("Q1", more)]);
    await gate(2, /No review has answered/, `--criteria=${criteria[0]}`);
    git(dir, "merge", "-q", "--no-edit", "feature");
    await gate(0, PASSED, `--criteria=${criteria[0]}`, "--criteria=There is more");
  },

  async "a branch does not take the criteria of the one that it left, nor main those of work that left it"(server) {
    const { dir } = await withoutDocs(server);
    git(dir, "switch", "-q", "-c", "stacked");
    commit(dir, { "next.js": code("next") });
    git(dir, "rebase", "-q", "--onto", "main", "feature");
    assert.equal((await startReview(server, dir, RESUMED)).started.questions, undefined);

    for (const [name, inherited] of [["main", undefined], ["draft", [{ id: "Q1", text: "It is quick" }]]]) {
      git(dir, "switch", "-q", ...name === "main" ? [name] : ["-c", name]);
      writeFiles(dir, { "first.js": code(`${name}First`) });
      await startReview(server, dir, { ...RESUMED, criteria: ["It is quick"] });
      git(dir, "clean", "-qf");
      writeFiles(dir, { "second.js": code(`${name}Second`) });
      assert.deepEqual((await startReview(server, dir, RESUMED)).started.questions, inherited, name);
      git(dir, "clean", "-qf");
    }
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
    const review = await startReview(server, dir, RESUMED);
    await review.verifier({ answers: [met("Q1", LOGOUT)] });
    await gate(2, /left criteria unanswered: Logging out/);
    await review.finish();
    await gate(0, PASSED);
  },

  async "merging in a branch with a newer ticket keeps this one's"(server) {
    const { dir, gate } = addsLogin(server);
    await (await startReview(server, dir, RESUMED)).finish();
    await startReview(server, dir, { ...RESUMED, criteria: [criteria[0]] });
    git(dir, "switch", "-q", "-c", "other", "main");
    commit(dir, { "more.js": code("more") });
    const more = { location: "more.js:1", evidence: code("more") };
    await answered(await startReview(server, dir, { ...RESUMED, criteria: ["There is more"] }), [met("Q1", more)]);
    git(dir, "switch", "-q", "feature");
    git(dir, "merge", "-q", "--no-edit", "other");
    await gate(2, /left criteria unanswered: Logging out/);
    const review = await startReview(server, dir, RESUMED);
    assert.deepEqual(openIn(review), ["Q2"]);
    await answered(review, [met("Q2", LOGOUT)]);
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
