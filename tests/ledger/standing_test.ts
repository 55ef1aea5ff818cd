// When a finding stands, awaits the Critic, or is only listed.
import assert from "node:assert/strict";
import { join } from "node:path";
import { serverTests } from "../support/client.ts";
import { tempDir } from "../support/files.ts";
import { Checkout, FIX, FIXED, FLAW, FLAWED, GUARD, GUARDED, LIMIT, OTHER, rules, SAFE, TRIMMED } from "./checkout.ts";

const CLOSURES = ["dismissal", "lower grade", "resolution"];
const OTHER_LIMIT = LIMIT.replace("100", "200");
const REWRITTEN = rules(LIMIT, TRIMMED);

/** One step for each of `cases`, named by `title`. */
const each = (cases, title, step) =>
  Object.fromEntries(cases.map((one) => [title(one), (server) => step(server, one)]));

async function closedOnGuard(server, how) {
  const repo = await Checkout.failed(server);
  repo.push(GUARDED);
  await repo.close(how);
  await repo.gate(0);
  return repo;
}

serverTests("a finding whose code is in the content stands, unless a closure holds there", {
  async "a review that misses it changes nothing, with or without resume"(server) {
    const repo = await Checkout.failed(server);
    for (const resume of [false, true]) {
      repo.push(rules(`// Resumed: ${resume}`, LIMIT, FLAW));
      await repo.reviewed([], { resume });
      await repo.assertBlocked();
    }
  },

  async "a guard that no Critic has ruled on closes nothing"(server) {
    const repo = await Checkout.failed(server);
    repo.push(GUARDED);
    await repo.reviewed();
    await repo.assertBlocked();
  },

  ...each(
    CLOSURES,
    (how) => `a ${how} lapses when its guard is reverted, and holds when it is back`,
    async (server, how) => {
      const repo = await closedOnGuard(server, how);
      repo.git("revert", "--no-edit", "HEAD");
      await repo.assertBlocked();
      await repo.reviewed();
      await repo.assertBlocked();
      repo.git("revert", "--no-edit", "HEAD");
      await repo.gate(0);
    },
  ),

  ...each(
    CLOSURES,
    (how) => `a ${how} lapses when its guard goes with an edit to the line above`,
    async (server, how) => {
      const repo = await closedOnGuard(server, how);
      repo.push(rules(OTHER_LIMIT, FLAW));
      await repo.reviewed();
      await repo.assertBlocked();
    },
  ),

  ...each(CLOSURES, (how) => `a ${how} lapses when its guard is commented out`, async (server, how) => {
    const repo = await closedOnGuard(server, how);
    repo.push(rules(LIMIT, `// ${GUARD}`, FLAW));
    await repo.reviewed();
    await repo.assertBlocked();
  }),

  ...each(
    CLOSURES,
    (how) => `a ${how} holds through edits beside its guard, and through prune`,
    async (server, how) => {
      const repo = await closedOnGuard(server, how);
      repo.push(rules(OTHER_LIMIT, "// Only sums.", `  ${GUARD}`, FLAW));
      await repo.reviewed([], { resume: false });
      await repo.gate(0);
      await repo.run("prune", "--older-than", "0");
      await repo.gate(0);
    },
  ),

  ...each(
    CLOSURES,
    (how) => `a ${how} that was merged lapses when another branch drops its guard`,
    async (server, how) => {
      const repo = await closedOnGuard(server, how);
      repo.git("branch", "-f", "main");
      repo.git("switch", "-qc", "tidy");
      repo.push(FLAWED);
      await repo.reviewed();
      await repo.assertBlocked();
    },
  ),

  async "a dismissal in the review that raised it lapses with its guard too"(server) {
    const repo = Checkout.of(server, GUARDED);
    const review = await repo.debated([repo.flaw()]);
    await review.critic({
      verdicts: [{ issueId: "SEC-01", verdict: "INVALID", reason: "Guarded.", ...repo.cite(GUARD) }],
    });
    await review.verifier({ responses: [{ issueId: "SEC-01", action: "CONCEDE", reason: "True." }] });
    await review.finish();
    await repo.gate(0);
    repo.push(FLAWED);
    await repo.reviewed();
    await repo.assertBlocked();
  },

  async "a closure holds again with its guard, though the flaw was raised anew beside a carried finding"(server) {
    const tax = (line) => ({ "tax.js": `export function taxOf(text) {\n  ${line}\n}\n` });
    const repo = await closedOnGuard(server, "lower grade");
    repo.push(tax("return eval(text + RATE);"));
    await repo.reviewed([repo.flaw(repo.cite("return eval(text + RATE);", "tax.js"))]);
    repo.push({ ...FLAWED, ...tax("return Number(text) * RATE;") });
    await repo.reviewed([repo.flaw()], { resume: false });
    repo.push(GUARDED);
    await repo.reviewed();
    await repo.gate(0);
  },

  async "a fix closes nothing on a branch that lacks it"(server) {
    const repo = await Checkout.failed(server);
    repo.git("branch", "copy");
    repo.push(FIXED);
    await repo.reviewed();
    await repo.gate(0);
    repo.git("switch", "-q", "copy");
    await repo.assertBlocked();
  },
});

/** Each is done after the flaw was rewritten, and may give the options of the next review. */
const DISGUISES = {
  "nothing else": () => {},
  "a renamed branch and an amend": (repo) => {
    repo.git("branch", "-m", "renamed");
    repo.git("reset", "-q", "--soft", "main");
    repo.git("commit", "-qm", "Amended");
  },
  "a merge ref without the other changed file": (repo) => {
    repo.git("reset", "-q", "--soft", "main");
    repo.push({ "tax.js": null });
    repo.mergeRef();
  },
  "prune": (repo) => repo.run("prune", "--older-than", "0").then(() => {}),
  "a start without resume": () => ({ resume: false }),
  "a moved checkout": (repo) => repo.move(),
};

serverTests("a finding whose code is gone from a rewritten definition awaits the Critic", {
  ...each(Object.keys(DISGUISES), (disguise) => `after ${disguise}`, async (server, disguise) => {
    const repo = await Checkout.failed(server, { ...FLAWED, ...OTHER });
    repo.push(REWRITTEN);
    await repo.assertAwaitsCritic(await DISGUISES[disguise](repo));
  }),

  async "even if that content was reviewed before the finding was raised"(server) {
    const repo = Checkout.of(server, REWRITTEN);
    await repo.reviewed();
    repo.push(FLAWED);
    await repo.reviewed([repo.flaw()]);
    repo.push(REWRITTEN);
    await repo.assertAwaitsCritic();
  },

  async "even if it was ruled pre-existing"(server) {
    const repo = Checkout.of(server, rules(OTHER_LIMIT, FLAW), FLAWED);
    const review = await repo.debated([repo.flaw()]);
    await review.critic({ verdicts: [{ issueId: "SEC-01", verdict: "VALID", reason: "Old.", preExisting: true }] });
    await review.finish();
    await repo.gate(0);
    const worse = "return eval(text + order.query);";
    repo.push(rules(OTHER_LIMIT, worse));
    await repo.assertAwaitsCritic({}, worse);
  },

  async "even if a person accepted its old code"(server) {
    const repo = await Checkout.failed(server);
    await repo.decide("accept", "SEC-01");
    await repo.gate(0);
    repo.push(REWRITTEN);
    await repo.assertAwaitsCritic();
  },

  async "again, when the fix that resolved it is rewritten"(server) {
    const repo = await Checkout.failed(server);
    repo.push(FIXED);
    await repo.reviewed();
    repo.push(REWRITTEN);
    await repo.assertAwaitsCritic();
  },

  async "and once upheld there it stands, though two reviews had raised it"(server) {
    const repo = await Checkout.failed(server);
    await repo.reviewed([repo.flaw()], { resume: false });
    repo.push(REWRITTEN);
    await repo.assertAwaitsCritic();
    await repo.start({ resume: false });
    await repo.assertBlocked(TRIMMED);
  },

  ...each(
    ["with", "without"],
    (cites) => `and once upheld ${cites} a citation it quotes its new line, and no neighbour`,
    async (server, cites) => {
      const repo = await Checkout.failed(server);
      repo.push(rules(LIMIT, "console.log(order.id);", TRIMMED));
      const review = await repo.debated();
      const citation = cites === "with" && repo.cite(TRIMMED);
      await review.critic({ verdicts: [{ issueId: "SEC-01", verdict: "VALID", reason: "Still run.", ...citation }] });
      const [{ location, evidence }] = await review.call("get_issues", { status: "unresolved" });
      assert.deepEqual([location, evidence.trim()], ["rules.js:4", TRIMMED]);
      await review.finish();
      repo.push(REWRITTEN);
      await repo.assertBlocked(TRIMMED);
    },
  ),

  async "but not again while that fix is there"(server) {
    const repo = await Checkout.failed(server);
    repo.push(FIXED);
    await repo.reviewed();
    repo.push(rules(OTHER_LIMIT, FIX));
    const review = await repo.start({ resume: false });
    assert.deepEqual(await review.call("get_issues", { status: "unresolved" }), []);
    await review.finish();
    await repo.gate(0);
  },

  async "nor on a change that leaves the definition as the base has it"(server) {
    const repo = await Checkout.failed(server, { ...FLAWED, ...OTHER });
    repo.push({ "rules.js": SAFE["rules.js"].replace("rules.length", "rules.size") });
    const review = await repo.start();
    assert.deepEqual(await review.call("get_issues", { status: "unresolved" }), []);
    await review.finish();
    await repo.gate(0);
  },
});

serverTests("a finding in the merge base that was raised about other content is listed", {
  ...each(
    ["README.md", "rules.js"],
    (path) => `an audit of main does not block an edit to ${path}`,
    async (server, path) => {
      const repo = Checkout.of(server, undefined, FLAWED);
      await repo.audit({ severity: "HIGH" });
      repo.push({ [path]: path === "rules.js" ? rules(OTHER_LIMIT, FLAW)[path] : "A shop for rules.\n" });
      const review = await repo.start();
      assert.equal((await review.finish()).json.verdict, "PASS");
      const { findings } = await repo.gate(0);
      assert.deepEqual(findings.map(({ location, blocks }) => [location, blocks]), [["rules.js:3", false]]);
      assert.match(await repo.run("findings", "--base", "main"), /HIGH .* rules\.js:3/);
    },
  ),

  async "nor does the flaw of a branch that was merged past the gate"(server) {
    const repo = await Checkout.failed(server);
    repo.git("branch", "-f", "main");
    repo.push(OTHER);
    await repo.reviewed();
    assert.deepEqual((await repo.gate(0)).findings.map(({ blocks }) => blocks), [false]);
  },

  async "rewriting its lines brings it before the Critic"(server) {
    const repo = Checkout.of(server, undefined, FLAWED);
    await repo.audit();
    repo.push(REWRITTEN);
    await repo.assertAwaitsCritic();
  },

  async "a fix of it that is taken back leaves it listed, whether or not the Critic saw that fix"(server) {
    for (const isChecked of [false, true]) {
      const repo = Checkout.of(server, undefined, FLAWED);
      await repo.audit();
      repo.push(rules(OTHER_LIMIT, FIX));
      await (isChecked ? repo.reviewed() : repo.start());
      repo.push(rules(OTHER_LIMIT, FLAW));
      await repo.reviewed();
      assert.deepEqual((await repo.gate(0)).findings.map(({ blocks }) => blocks), [false]);
    }
  },

  async "one that was raised about this change blocks it, through later pushes"(server) {
    const repo = Checkout.of(server, FLAWED, GUARDED);
    await repo.reviewed([repo.flaw()]);
    await repo.assertBlocked();
    repo.push(OTHER);
    repo.git("branch", "-m", "renamed");
    await repo.reviewed([], { resume: false });
    await repo.assertBlocked();
  },
});

/** Each gives another checkout of the same history, with the branch's content. */
const CHECKOUTS = {
  "a moved folder": (repo) => (repo.move(), repo),
  "a clone": (repo) => repo.clone(),
  "a shallow clone": (repo) => repo.clone("--depth=2"),
  "a worktree": (repo) => {
    const dir = join(tempDir(), "worktree");
    repo.git("worktree", "add", "-q", "-b", "other", dir);
    return new Checkout(repo.server, dir);
  },
  "a shallow merge ref of an amended branch, after main has moved on": async (repo) => {
    repo.git("commit", "-q", "--amend", "-m", "Reworded");
    for (const n of [1, 2, 3]) await repo.onMain(() => repo.push({ "NEWS.md": `News ${n}\n` }));
    repo.mergeRef();
    repo.git("switch", "-qc", "merge");
    const clone = new Checkout(repo.server, tempDir());
    clone.git("clone", "-q", "--depth=2", "--branch=merge", `file://${repo.dir}`, ".");
    clone.git("branch", "main", "HEAD^1");
    clone.git("switch", "-q", "--detach");
    return clone;
  },
};

/** Its first commit is out of a shallow clone's reach. */
async function longHistory(server) {
  const repo = Checkout.of(server);
  for (const n of [1, 2, 3]) await repo.onMain(() => repo.push({ "HISTORY.md": `Version ${n}\n` }));
  repo.git("reset", "-q", "--hard", "main");
  repo.push(FLAWED);
  return repo;
}

serverTests("clones, worktrees and moved folders of one history are one repository", {
  ...each(Object.keys(CHECKOUTS), (name) => `findings and decisions reach ${name}`, async (server, name) => {
    const first = await longHistory(server);
    await first.reviewed([first.flaw()]);
    await first.decide("accept", "SEC-01");
    const repo = await CHECKOUTS[name](first);
    const { decisions } = await repo.gate(0);
    assert.deepEqual(decisions.map(({ kind, by }) => [kind, by]), [["accept", "Kim"]]);
    await repo.decide("reopen", decisions[0].fingerprint);
    await repo.reviewed([], { resume: false });
    await repo.assertBlocked();
  }),

  async "a finding from a shallow clone reaches a full one"(server) {
    const repo = await longHistory(server);
    const shallow = repo.clone("--depth=2");
    await shallow.reviewed([shallow.flaw()]);
    Deno.removeSync(shallow.dir, { recursive: true });
    await repo.assertBlocked();
  },

  async "another history with the same files shares nothing, even at the same path"(server) {
    const first = await Checkout.failed(server);
    await first.decide("accept", "SEC-01");
    const second = Checkout.of(server, FLAWED);
    Deno.removeSync(first.dir, { recursive: true });
    Deno.renameSync(second.dir, first.dir);
    assert.deepEqual((await first.gate(2)).findings, []);
    await first.reviewed([first.flaw()]);
    await first.assertBlocked();
  },
});
