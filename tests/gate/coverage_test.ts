import { join } from "node:path";
import { serverTests } from "../support/client.ts";
import { tempDir } from "../support/files.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { APP, COMPARE, coverage, FAST, finding, LOGIN, SQL, startReview } from "../support/review.ts";
import { against, branch, code, gateIn, PASSED, reviewed } from "./commands.ts";

serverTests("gate: the review itself", {
  async "no review, an unfinished one and an unconverged one are exit 2"(server) {
    const dir = tempDir(APP);
    const gate = gateIn(server, dir);
    await gate(2, /holds no review of/);
    await reviewed(server, dir);
    await gate(0, PASSED);
    await gateIn(server, join(dir, "src"))(2, /has one: run the command there/);
    const later = await startReview(server, dir, FAST);
    await gate(2, /has not ended/);
    await later.end("CONDITIONAL");
    await gate(2, /Not converged: .* not served yet/);
  },

  async "a weak mode is exit 2, also when it is inherited through a baseline"(server) {
    const review = await reviewed(server, APP, [], { verificationMode: { mode: "single-pass" } });
    const gate = gateIn(server, review.dir);
    await gate(2, /The mode is single-pass, and --min-mode is fast-track/);
    await gate(0, PASSED, "--min-mode", "single-pass");
    await review.call("save_baseline", { workingDir: review.dir });
    review.edit({ "src/new.js": code("fresh") });
    await reviewed(server, review.dir, [], { differentialConfig: {} });
    await gate(2, /relies on what a single-pass review read/);
    await gate(0, PASSED, "--min-mode", "single-pass");
  },

  async "a low tier is exit 2"(server) {
    const { dir } = await reviewed(server, APP, [], { pipelineConfig: { startTier: "focused" } });
    await gateIn(server, dir)(2, /The tier is focused/);
    await gateIn(server, dir)(0, PASSED, "--min-tier", "focused");
  },

  async "source left unread is exit 2"(server) {
    const { dir } = await reviewed(server, { ...APP, "src/huge.js": code("huge").repeat(100_000) });
    await gateIn(server, dir)(2, /left unread: src\/huge.js \(too-large\)/);
  },

  async "an edit, a new file or a deletion ends a review; line ends and files outside its target do not"(server) {
    const review = await reviewed(server, APP, [], { target: "src" });
    const gate = gateIn(server, review.dir);
    review.edit({
      "src/login.js": LOGIN.replaceAll("\n", "\r\n"),
      "notes.md": "Notes",
      "src/logo.png": new Uint8Array(9),
    });
    await gate(0, PASSED);
    for (const content of [`${LOGIN}// More.\n`, `\0${LOGIN}`, `// @generated\n${LOGIN}`, null]) {
      review.edit({ "src/login.js": content });
      await gate(2, /Edited or deleted since the review: src\/login.js/);
    }
    review.edit({ "src/login.js": LOGIN, "src/new.js": code("fresh") });
    await gate(2, /Added or changed since the review: src\/new.js/);
    review.edit({ ".elenchus.json": '{"exclude": ["src/new.js"]}' });
    await gate(2, /src\/new.js/);
  },
});

serverTests("gate: --base", {
  async "additions, edits, renames and deletions are covered, until one more edit"(server) {
    const start = { ...APP, "old.js": code("old"), "gone.js": code("gone"), "same.js": code("same") };
    const changes = { "src/login.js": `${LOGIN}// More.\n`, "old.js": null, "moved.js": code("old"), "gone.js": null };
    const { dir, gate } = branch(server, { ...changes, "empty.js": "", "package-lock.json": "{}" }, start);
    await reviewed(server, dir, [], against("main"));
    await gate(0, /covers the 3 changed files[^]*exempt from review: package-lock.json \(lockfile\)/);
    commit(dir);
    await gate(0, PASSED);
    for (const edit of [{ "same.js": code("other") }, { "same.js": null }, { "src/login.js": `${LOGIN}// Less.\n` }]) {
      commit(dir, edit);
      await gate(2, RegExp(Object.keys(edit)[0]));
      await gateIn(server, dir)(2, RegExp(Object.keys(edit)[0]));
      git(dir, "reset", "-q", "--hard", "HEAD~1");
    }
    await gate(0, PASSED);
    commit(dir, { "src/login.js": LOGIN, "gone.js": code("gone") });
    await gate(0, PASSED);
  },

  async "a review of the whole folder covers a change, a deletion included"(server) {
    const { dir, gate } = branch(server, { "src/db.js": null, "src/new.js": code("fresh") });
    await reviewed(server, dir);
    await gate(0, PASSED);
  },

  async "sessions cover a change together, if each is good enough"(server) {
    const { dir, gate } = branch(server, { "a/one.js": code("one"), "b/two.js": code("two") });
    await reviewed(server, dir, [], { ...against("main", "a"), verificationMode: { mode: "single-pass" } });
    const { id } = await reviewed(server, dir, [], against("main", "b"));
    await gate(2, /The mode is single-pass/);
    await gateIn(server, dir)(2, /The mode is single-pass/);
    await gateIn(server, dir)(0, PASSED, id);
    await reviewed(server, dir, [], { target: "a" });
    await gate(0, /Together with: \S+_b_/);
  },

  async "a session that helps to cover it brings its unchallenged findings along"(server) {
    const { dir, gate } = branch(server, { ...APP, "b/two.js": code("two") }, { "README.md": "Shop" });
    await reviewed(server, dir, [finding()], { target: "src", verificationMode: { mode: "single-pass" } });
    await reviewed(server, dir, [], { target: "b" });
    await gate(1, /SEC-01 .* Open in/, "--min-mode", "single-pass");
  },

  async "a review against a later base does not cover the branch"(server) {
    const { dir, gate } = branch(server, { "src/login.js": `// First.\n${LOGIN}` });
    commit(dir, { "src/login.js": `// First.\n${LOGIN}// Second.\n` });
    await reviewed(server, dir, [], against("HEAD~1"));
    await gate(2, /src\/login.js[^]*another merge base/);
  },

  async "a file that was read only as a user of another is not covered"(server) {
    const { dir, gate } = branch(server, {
      "src/db.js": APP["src/db.js"].replace("first", "only"),
      "src/login.js": `${LOGIN}\n\n\n${code("backdoor")}`,
    });
    await reviewed(server, dir, [], against("main", "src/db.js"));
    await gate(2, /covered by no review: src\/login.js/);
  },

  async "a branch cannot exclude its own code, call it generated or accept its own risk"(server) {
    const hidden = branch(server, { "src/new.js": code("fresh"), ".elenchus.json": '{"exclude": ["src/new.js"]}' });
    await reviewed(server, hidden.dir);
    await hidden.gate(2, /covered by no review: src\/new.js/);

    const marked = branch(server, { "src/login.js": `// @generated\n${LOGIN}` });
    await reviewed(server, marked.dir);
    await marked.gate(2, /covered by no review: src\/login.js/);

    const { dir, gate } = branch(server, APP, { "README.md": "Shop" });
    const { fingerprint } = await (await reviewed(server, dir, [finding()])).issue("SEC-01");
    const settings = {
      ".elenchus.json": JSON.stringify({ accepted: [{ fingerprint, severity: "HIGH", reason: "Mine." }] }),
    };
    commit(dir, settings);
    await reviewed(server, dir, [finding()]);
    await gate(1, /do not accept it/);
    git(dir, "switch", "-q", "main");
    commit(dir, settings);
    git(dir, "switch", "-q", "feature");
    git(dir, "merge", "-q", "--no-edit", "main");
    await gate(0, PASSED);
  },

  async "pre-existing holds only for code that is in the merge base"(server) {
    const { dir, gate } = branch(server, APP, { "README.md": "Shop" });
    commit(dir, { "src/login.js": `${LOGIN}// More.\n` });
    const review = await startReview(server, dir, { ...FAST, ...against("HEAD~1") });
    await review.read();
    await review.verifier({ issuesRaised: [finding()], ...coverage() });
    await review.critic({ verdicts: [{ issueId: "SEC-01", verdict: "VALID", reason: "Old.", preExisting: true }] });
    await review.finish();
    await gateIn(server, dir)(0, PASSED, "--base", "HEAD~1");
    await reviewed(server, dir, [], against("main"));
    await gate(1, /SEC-01/);
  },

  async "a finding about removed code stands until that code is back"(server) {
    const without = LOGIN.replace(`  ${COMPARE.evidence}\n`, "  {\n");
    const { dir, gate } = branch(server, { "src/login.js": without });
    await reviewed(server, dir, [finding({ ...COMPARE, location: `base:${COMPARE.location}` })], against("main"));
    await reviewed(server, dir, [], against("main"));
    await gate(1, /base:src\/login.js:6/);
    commit(dir, { "src/login.js": LOGIN.replace(SQL.evidence, "const sql = safeQuery(name);") });
    await reviewed(server, dir, [], against("main"));
    await gate(0, PASSED);
  },

  async "a wrong ref, or another folder's session, is exit 2"(server) {
    const { dir } = branch(server, { "src/new.js": code("fresh") });
    const { id } = await reviewed(server, dir);
    await gateIn(server, dir)(2, /nowhere/, "--base", "nowhere");
    await gateIn(server, dir)(2, /not a git ref/, "--base", "last-verified");
    await gateIn(server, gitRepo(APP))(2, /says nothing of the changes in/, id, "--base", "main");
  },
});
