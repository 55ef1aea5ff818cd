// The action with a team's shared record, over git's HTTP.
import assert from "node:assert/strict";
import { elenchus } from "../support/cli.ts";
import { withServer } from "../support/client.ts";
import { readTree, tempDir } from "../support/files.ts";
import { commit, git, gitWithInput } from "../support/git.ts";
import { FAST, LOGIN, startReview } from "../support/review.ts";
import { jobTest } from "./steps.ts";
import { HALF_MENDED, INSTALLED, MENDED, newKeyPair } from "./support.ts";

const CI = await newKeyPair();
const AUTHOR = await newKeyPair();
const trust = [{ name: "CI", key: CI.publicKey, may: ["review", "decide"] }, { name: "Author", key: AUTHOR.publicKey }];
const TEAM = { ".elenchus.json": JSON.stringify({ trust }) };
const WITH_KEY = { ELENCHUS_KEY: CI.privateKey, TEAM_KEY: CI.privateKey };
const sharedRefs = (origin) => git(origin, "for-each-ref", "refs/elenchus/");

/** Reviews the branch in a clone, and resolves to what pushes that review. */
async function reviewElsewhere(origin, pair) {
  const [cwd, dataDir] = [tempDir(), tempDir()];
  git(cwd, "clone", "-q", origin, ".");
  git(cwd, "fetch", "-q", "origin", "+refs/elenchus/*:refs/elenchus-remote/*");
  await withServer(async (server) => {
    await (await startReview(server, cwd, {
      ...FAST,
      requirements: undefined,
      differentialConfig: { baseRef: "origin/main" },
    })).finish();
  }, { command: INSTALLED, dataDir });
  const keyFile = `${tempDir({ key: pair.privateKey })}/key`;
  const { stdout, stderr } = await elenchus(["share", "--key", keyFile, "--data-dir", dataDir], {
    command: INSTALLED,
    cwd,
  });
  assert.ok(stdout, stderr);
  await gitWithInput(cwd, ["fast-import", "--quiet"], [stdout]);
  return () => git(cwd, "push", "-q", "origin", "refs/elenchus/*:refs/elenchus/*");
}

jobTest("an author's shared review passes the job and the queue, with no model and no write", async (world) => {
  const { origin, github, state, reviewer, check, queue } = world;
  commit(origin, { "src/login.js": MENDED });
  state.refusesPush = true;
  await check(2, { ELENCHUS_REVIEWER: "" });
  assert.match(github.summary(), /do not merge[^]*has no reviewer/);
  (await reviewElsewhere(origin, AUTHOR))();
  await check(0);
  assert.match(github.summary(), /may merge[^]*It called no model/);
  assert.doesNotMatch(github.summary(), /not shared/);
  await queue(0);
  assert.equal(reviewer.runs(), 0);
}, TEAM);

jobTest("with a key, findings and decisions outlive the cache, and the key goes nowhere", async (world) => {
  const { origin, github, state, reviewer, cache, check, queue, loseCache } = world;
  commit(origin, { "src/login.js": HALF_MENDED });
  state.refusesPush = true;
  await check(1, WITH_KEY);
  assert.match(github.summary(), /were not shared/);
  assert.equal(sharedRefs(origin), "");

  // Another job with the same key pushes first.
  git(origin, "switch", "-qc", "other", "main");
  commit(origin, { "src/other.js": "export const otherThing = compute(1);\n" });
  const pushOther = await reviewElsewhere(origin, CI);
  git(origin, "switch", "-q", "change");
  let otherTip;
  state.refusesPush = false;
  state.beforePush = () => {
    if (otherTip) return;
    pushOther();
    otherTip = git(origin, "rev-parse", "--glob=refs/elenchus/*");
  };
  const { log, workspace } = await check(1, WITH_KEY);
  assert.doesNotMatch(github.summary(), /not shared/);
  assert.ok(git(origin, "rev-list", "--glob=refs/elenchus/*").split("\n").indexOf(otherTip) > 0);
  const seen = JSON.stringify([reviewer.given(), log, readTree(cache), readTree(workspace)]);
  assert.equal(seen.includes(CI.privateKey), false);

  loseCache();
  await check(1);
  assert.match(github.summary(), /do not merge[^]*compared loosely/);
  github.commentEvent("maintainer", `/elenchus dismiss ${github.fingerprintAt(6)} Both are hashes.`);
  await check(0, WITH_KEY);
  state.conversation.pop();
  await queue(0);
  assert.deepEqual([reviewer.runs(), state.inline.length], [1, 1]);
}, TEAM);

jobTest("a maintainer's waiver is for one commit of a fork, in the queue too", async (world) => {
  const { origin, github, state, check, say, queue, loseCache } = world;
  const noModel = { ELENCHUS_REVIEWER: "" };
  state.headRepository = "visitor/shop";
  commit(origin, { "src/login.js": MENDED });
  const first = github.pushEvent();
  await say("outsider", "/elenchus waive It is fine.");
  await check(2, noModel, first);
  await say("maintainer", "/elenchus waive The model is down.");
  const { jobSummary } = await check(0, noModel, first);
  assert.match(jobSummary, /## Elenchus: review waived, so may merge/);
  assert.doesNotMatch(jobSummary, /PASS|has been reviewed|no code to review/);
  assert.match(jobSummary, /maintainer[^]*The model is down/);
  await queue(0, noModel);

  const head = commit(origin, { "src/login.js": LOGIN });
  loseCache();
  assert.match((await check(2, noModel)).jobSummary, new RegExp(`It is for commit.*waive ${head.slice(0, 12)}`));
  await say("maintainer", `/elenchus waive ${head.slice(0, 7)} Still down.`);
  await check(0, noModel);
});
