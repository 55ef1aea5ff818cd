import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { seededFaults, TOKEN } from "../ci/mock_host.ts";
import { tempDir } from "../support/files.ts";
import { commit, git, gitBytes } from "../support/git.ts";
import { LOGIN } from "../support/review.ts";
import { jobTest } from "./steps.ts";
import { HALF_MENDED, MENDED } from "./support.ts";

jobTest("maintainers decide, and a failing GitHub changes no answer", async (world) => {
  const { origin, github, state, reviewer, check, say } = world;
  commit(origin, { "src/login.js": HALF_MENDED });
  state.fault = seededFaults(1);
  await check(1, { GH_TOKEN: TOKEN, TEAM_TOKEN: `Bearer ${TOKEN}` });
  assert.match(github.summary(), /do not merge[^]*Its review took \d+ calls and [\d,]{5,} bytes/);
  assert.ok(!reviewer.given().includes(TOKEN));

  const fingerprint = github.fingerprintAt(6);
  await say("outsider", `/elenchus accept ${fingerprint} It is fine.`);
  await say("stranger", `/elenchus dismiss ${fingerprint} It is fine.`);
  await say("maintainer", `Do not write\n/elenchus accept ${fingerprint} without thinking.`);
  assert.equal(state.reruns, 0);
  await say("maintainer", `/elenchus accept ${fingerprint}`);
  await check(1);
  assert.match(github.summary(), /was not applied[^]*then your reason[^]*It called no model/);
  state.conversation.pop();

  const planted = join(tempDir(), "planted");
  await say("maintainer", `/elenchus dismiss ${fingerprint} --help "; touch ${planted}; $(touch ${planted})`);
  assert.match((await check(0)).log, /maintainer.*\$\(touch /);
  assert.doesNotMatch(github.summary(), /do not merge|was not applied/);
  assert.equal(existsSync(planted), false);

  // The pass rests on a decision, which an unread comment may have taken back.
  github.commentEvent("maintainer", `/elenchus reopen ${fingerprint} Look again.`);
  state.fault = (route) => route.endsWith("/permission") ? "502" : undefined;
  await check(2);
  assert.match(github.summary(), /do not merge[^]*comments could not be read/);

  state.fault = seededFaults(2);
  github.commentEvent("maintainer", `/elenchus reopen ${fingerprint} I agree.`);
  await check(1);
  github.commentEvent("maintainer", `/elenchus accept ${fingerprint} We can live with it.`);
  await check(0);
  assert.deepEqual([reviewer.runs(), state.inline.length, state.faults > 20], [1, 1, true]);
});

jobTest("a command that cannot run the review again is answered, once", async ({ origin, github, state, say }) => {
  commit(origin, { "src/login.js": LOGIN });
  await say("maintainer", "/elenchus waive The model is down.", 1);
  github.pushEvent();
  state.isTooOld = true;
  state.fault = (route) => route.startsWith("POST") && route.endsWith("comments") ? "502 after the work" : undefined;
  await say("maintainer", "/elenchus waive The model is down.", 1);
  const [noRun, tooOld, ...others] = github.ours().map(({ body }) => body);
  assert.match(noRun, /has not been applied[^]*no run for this commit/);
  assert.match(tooOld, /has not been applied[^]*over a month ago[^]*edit the pull request/);
  assert.deepEqual(others, []);

  state.isTooOld = false;
  state.runs[0].status = "in_progress";
  let polls = 0;
  state.fault = (route) => void (route.endsWith("/runs") && ++polls === 3 && (state.runs[0].status = "completed"));
  await say("maintainer", "/elenchus waive The model is down.");
  assert.equal(state.reruns, 1);
});

jobTest("what was not reviewed never passes, and the summary says why", async (world) => {
  const { origin, github, state, reviewer, check } = world;
  commit(origin, { "src/login.js": MENDED });
  state.pull.draft = true;
  await check(2, { ELENCHUS_SKIP_DRAFTS: "true", ELENCHUS_ADVISORY: "true" });
  assert.match(github.summary(), /advisory[^]*do not merge[^]*This is a draft/);

  const older = github.pushEvent();
  commit(origin, { "src/login.js": `// Signs people in.\n${MENDED}` });
  const { log } = await check(2, { ELENCHUS_REVIEWER: "echo ::error::Planted; exit 3" });
  assert.match(log, /::stop-commands::(\S+)\n::error::Planted\s+::\1::/);
  const newest = github.summary();
  assert.match(newest, /do not merge[^]*The reviewer failed \(exit 3\)[^]*\/elenchus waive \w{12} reason/);

  await check(2, {}, older);
  assert.deepEqual([github.summary(), reviewer.runs()], [newest, 0]);
});

jobTest("an outage of the whole API stops no gate, and one of git opens none", async (world) => {
  const { origin, github, state, check, queue } = world;
  commit(origin, { "src/login.js": MENDED });
  state.fault = () => "502";
  const { log, jobSummary } = await check(0);
  assert.match(log, /::error::The summary comment could not be written/);
  assert.match(jobSummary, /may merge/);

  state.fault = () => undefined;
  state.refusesFetch = true;
  await check(2);
  assert.match(github.summary(), /do not merge[^]*shared record could not be fetched/);

  state.refusesFetch = false;
  const { writes } = state;
  await queue(0);
  assert.equal(state.writes, writes);
});

jobTest("a fork's author is told what happens next", async ({ origin, state, check }) => {
  commit(origin, { "src/login.js": LOGIN });
  Object.assign(state, { headRepository: "visitor/shop", isReadOnly: true });
  const { log, jobSummary } = await check(2, { ELENCHUS_REVIEWER: "exit 1" });
  for (const text of [log, jobSummary]) assert.match(text, /from a fork.*author need do nothing.*\/elenchus waive/);
});

jobTest("the criteria of the description and of its issues are asked, also when they come late", async (world) => {
  const { origin, github, state, reviewer, check } = world;
  commit(origin, { "src/login.js": MENDED });
  state.pull.body =
    `Fixes #3, and closes ${github.url}/team/shop/issues/4.\r\n\r\n## Acceptance criteria\r\n- [ ] --Logs \`$(out)\``;
  state.issues[3] = "**Done when**\n1. Signs people in";
  await check(0);
  assert.match(reviewer.given(), /"criteria":\["--Logs `\$\(out\)`","Signs people in"\],"description":"Add a login/);
  assert.match(github.summary(), /may merge[^]*Signs people in[^]*team\/shop#4` could not be read/);

  state.fault = (route) => route.endsWith("issues/{issue_number}") ? "502" : undefined;
  await check(2);
  state.fault = () => undefined;
  assert.equal(reviewer.runs(), 1);

  state.issues[3] += "\n2. The docs say how";
  await check(2, { ELENCHUS_REVIEWER: "" });
  assert.match(github.summary(), /do not merge[^]*No review has answered.*The docs say how[^]*\/elenchus waive/);
  state.headRepository = "visitor/shop";
  await check(2, { ELENCHUS_REVIEWER: "exit 1" });
  state.headRepository = "team/shop";
  github.commentEvent("maintainer", "/elenchus waive The model is down.");
  await check(0, { ELENCHUS_REVIEWER: "exit 1" });
  state.conversation.pop();
  commit(origin, { "src/login.js": `${MENDED}export const tries = 3;\n` });
  await check(1);
  assert.match(github.summary(), /do not merge[^]*The docs say how/);
});

jobTest("only the base that the pull request has now is compared with", async ({ origin, github, state, check }) => {
  const none = { ELENCHUS_REVIEWER: "" };
  commit(origin, { "src/login.js": LOGIN });
  git(origin, "tag", "origin/main");
  await check(2, none);

  git(origin, "branch", "stacked");
  state.pull.base = { ref: "stacked" };
  const older = github.pushEvent();
  await check(0, none, older);
  state.pull.base = { ref: "main" };
  await check(2, none);
  const { jobSummary } = await check(2, none, older);
  assert.match(jobSummary, /do not merge[^]*base has changed to main/);
  assert.match(github.summary(), /not reviewed, so do not merge/);
});

jobTest("a waiver's short name fits no later push, and a mended reason revives nothing", async (world) => {
  const { origin, github, check } = world;
  const none = { ELENCHUS_REVIEWER: "" };
  commit(origin, { "src/login.js": MENDED });
  github.pushEvent();
  commit(origin, { "src/login.js": LOGIN });
  // Written before the push whose name it fits.
  const command = `/elenchus waive ${git(origin, "rev-parse", "HEAD").slice(0, 7)} An outgae.`;
  github.commentEvent("maintainer", command);
  await check(2, none);

  const { comment } = github.commentEvent("maintainer", command);
  await check(0, none);
  const [, waiver] = /waiver `?(\w{16})/.exec(github.summary());
  github.commentEvent("maintainer", `/elenchus reopen ${waiver} The model is back.`);
  await check(2, none);
  comment.body = command.replace("outgae", "outage");
  await check(2, none);
});

jobTest("a waiver that is read again after a lost cache covers only what it was given for", async (world) => {
  const { origin, github, check, queue, loseCache } = world;
  const none = { ELENCHUS_REVIEWER: "" };
  const first = commit(origin, { "src/login.js": LOGIN });
  git(origin, "branch", "stacked");
  commit(origin, { "src/login.js": MENDED });
  github.retarget("stacked");
  github.pushEvent();
  github.commentEvent("maintainer", "/elenchus waive The model is down.");
  await check(0, none);
  loseCache();
  github.retarget("main");
  await check(2, none);
  assert.match(github.summary(), /base has been changed.*\/elenchus waive \w{12}/);
  await queue(2, none);

  // The base takes in the first commit after the comment, which leaves another change to merge.
  github.commentEvent("maintainer", "/elenchus waive For main too.");
  await check(0, none);
  loseCache();
  const merge = ["commit-tree", `${first}^{tree}`, "-p", "main", "-p", first, "-m", "Merge"];
  const later = gitBytes(origin, merge, { GIT_COMMITTER_DATE: new Date(Date.now() + 86_400_000).toISOString() });
  git(origin, "branch", "-f", "main", new TextDecoder().decode(later).trim());
  await check(2, none);
});
