import assert from "node:assert/strict";
import { join } from "node:path";
import { serverTests } from "../support/client.ts";
import { tempDir, writeFiles } from "../support/files.ts";
import { commit, git } from "../support/git.ts";
import { APP, coverage, FAST, finding, LOGIN, SQL, startReview } from "../support/review.ts";
import { against, branch, code, command, gateIn, gateJson, PASSED, reviewed } from "./commands.ts";

const MAIN = against("main");
const EMPTY = { "README.md": "Shop\n" };
const FIXED = LOGIN.replace(SQL.evidence, 'const sql = query("SELECT * FROM users WHERE name = ?", name);');
const price = (body) => `export function priceOf(item) {\n  return ${body};\n}\n`;
const codesOf = (reasons) => reasons.map(({ code }) => code);

function onMain(dir, files) {
  git(dir, "switch", "-q", "main");
  commit(dir, files);
  git(dir, "switch", "-q", "feature");
}

async function reportedId(server, dir) {
  return JSON.parse((await command(server, dir, ["report", "--format", "json"])).text).sessionId;
}

serverTests("gate: a review belongs to the code", {
  async "a finding of a review that ran in a subfolder blocks at the top, until it is settled there"(server) {
    const { dir, gate } = branch(server, { "shop/src/login.js": LOGIN }, EMPTY);
    await reviewed(server, join(dir, "shop"), [finding({ severity: "CRITICAL" })], MAIN);
    await reviewed(server, dir, [], MAIN);
    await gate(1, /CRITICAL SEC-01 at shop\/src\/login.js:4[^]*settle it in shop/);
    assert.match((await command(server, dir, ["report"])).text, /do not merge/);
    await command(server, join(dir, "shop"), ["dismiss", "SEC-01", "--reason", "Escaped upstream.", "--by", "lead"]);
    await gate(0, PASSED);
  },

  async "a report names a subfolder's finding even when another finding blocks too"(server) {
    const { dir } = branch(server, { ...APP, "shop/src/login.js": LOGIN }, EMPTY);
    await reviewed(server, join(dir, "shop"), [finding({ severity: "CRITICAL" })], MAIN);
    await reviewed(server, dir, [finding({ severity: "CRITICAL" })], MAIN);
    const { merge } = JSON.parse((await command(server, dir, ["report", "--format", "json"])).text);
    assert.match(merge.reasons.join("\n"), /CRITICAL SEC-01 at shop\/src\/login.js:4/);
  },

  async "another branch's review changes nothing, be it a FAIL, and report follows the branch"(server) {
    const { dir, gate } = branch(server, { "a.js": code("one") }, EMPTY);
    const first = await reviewed(server, dir, [], MAIN);
    git(dir, "switch", "-q", "-c", "other", "main");
    commit(dir, APP);
    await gate(2, /No review has seen this branch[^]*covered by no review: src\/db.js/);
    const second = await reviewed(server, dir, [finding({ severity: "CRITICAL" })], MAIN);
    await gate(1, /ended with FAIL/);
    assert.equal(await reportedId(server, dir), second.id);
    git(dir, "switch", "-q", "feature");
    await gate(0, RegExp(`Session: ${first.id}`));
    assert.equal(await reportedId(server, dir), first.id);
  },

  async "a later session that is unfinished or weak changes nothing, bar what it finds in this code"(server) {
    const { dir, gate } = branch(server, APP, EMPTY);
    const { id } = await reviewed(server, dir, [], MAIN);
    const later = await startReview(server, dir, { ...FAST, ...MAIN });
    await gate(0, RegExp(`Session: ${id}`));
    assert.equal(await reportedId(server, dir), id);
    await reviewed(server, dir, [], { ...MAIN, verificationMode: { mode: "single-pass" } });
    await gate(0, RegExp(`Session: ${id}`));
    await later.read();
    await later.verifier({ issuesRaised: [finding()], ...coverage() });
    await gate(1, RegExp(`SEC-01 .* Open in ${later.id}`));
  },

  async "a later FAIL of the same content closes the gate, though it never converged"(server) {
    const { dir, gate } = branch(server, { "a.js": code("one") });
    await reviewed(server, dir, [], MAIN);
    const later = await startReview(server, dir, { ...FAST, ...MAIN });
    await later.end("FAIL");
    await gate(1, RegExp(`ended with FAIL[^]*Session: ${later.id}`));
  },

  async "a second worktree, detached or not, has the reviews and the findings of the first"(server) {
    const { dir } = branch(server, { "a.js": code("one") }, EMPTY);
    await reviewed(server, dir, [], MAIN);
    const second = join(tempDir(), "second");
    git(dir, "worktree", "add", "-q", "--detach", second);
    const gate = gateIn(server, second, "--base", "main");
    await gate(0, PASSED);
    const flawed = commit(dir, APP);
    await reviewed(server, dir, [finding()], MAIN);
    await gate(0, PASSED);
    git(second, "switch", "-q", "-c", "copy", flawed);
    await reviewed(server, second, [], MAIN);
    await gate(1, /SEC-01 .* Confirmed in/);
  },

  async "a rebase or a merge of main keeps the review, unless main touched or began to use what changed"(server) {
    const start = {
      "price.js": price("item.price"),
      "cart.js": 'import { priceOf } from "./price.js";\npriceOf(first);\n',
    };
    const { dir, gate } = branch(
      server,
      { "price.js": price("item.price * 2").replace("(item)", "(item, tax)") },
      start,
    );
    await reviewed(server, dir, [], MAIN);
    onMain(dir, { "other.js": code("other"), "README.md": "See priceOf.\n" });
    git(dir, "rebase", "-q", "main");
    await gate(0, PASSED);
    onMain(dir, { "more.js": code("more") });
    git(dir, "merge", "-q", "--no-edit", "main");
    await gate(0, PASSED);
    const harms = [
      { "order.js": 'import { priceOf } from "./price.js";\npriceOf(second);\n' },
      { "cart.js": start["cart.js"].replace("first", "null") },
    ];
    for (const files of harms) {
      onMain(dir, files);
      await gate(0, PASSED);
      git(dir, "merge", "-q", "--no-edit", "main");
      await gate(2, /another merge base[^]*"resume":true/);
      await reviewed(server, dir, [], MAIN);
      await gate(0, PASSED);
    }
  },

  async "a merge undoes the review if main builds a type that gained a member, or takes a dropped import"(server) {
    const cases = [
      ["user.py", "class User:\n    a = 1\n", "class User:\n    a = 1\n    def __init__(self, db): pass\n", "User()\n"],
      ["user.ts", "interface User {\n  a: 1;\n}\n", "interface User {\n  a: 1;\n  b: 2;\n}\n", "let u: User;\n"],
      ["compat.py", "import os\nfrom urllib.parse import quote\n", "import os\n", "from compat import quote\n"],
    ];
    for (const [path, before, after, use] of cases) {
      const { dir, gate } = branch(server, { [path]: after, "other.js": code("other") }, { [path]: before });
      await reviewed(server, dir, [], MAIN);
      onMain(dir, { [`new_${path}`]: use });
      git(dir, "merge", "-q", "--no-edit", "main");
      await gate(2, /another merge base/);
    }
  },

  async "fixed code that nobody has reviewed is exit 2, until a Critic has checked the fix"(server) {
    const { dir, gate } = branch(server, APP, EMPTY);
    await reviewed(server, dir, [finding({ severity: "CRITICAL" })], MAIN);
    commit(dir, { "src/login.js": FIXED });
    await gate(2, /Edited or deleted since the review: src\/login.js/);
    assert.deepEqual(codesOf((await gateJson(server, dir, "--base", "main")).reasons), ["EDITED", "UNCHECKED_FIX"]);
    await reviewed(server, dir, [], MAIN);
    await gate(0, PASSED, "--strict");
  },

  async "a change of mode after the review closes the gate, until a review has seen it"(server) {
    const { dir, gate } = branch(server, { "src/login.js": `${LOGIN}// More.\n` });
    const { id } = await reviewed(server, dir, [], MAIN);
    Deno.chmodSync(join(dir, "src/login.js"), 0o755);
    await gate(2, /covered by no review: src\/login.js/);
    await gateIn(server, dir)(2, /changed since the review: src\/login.js/, id);
    await reviewed(server, dir, [], MAIN);
    await gate(0, PASSED);
  },

  async "from a subfolder it judges the whole change"(server) {
    const { dir } = branch(server, { "a.js": code("one") });
    const gate = gateIn(server, join(dir, "src"), "--base", "main");
    await gate(2, /holds no review[^]*covered by no review: a.js/);
    await reviewed(server, dir, [], MAIN);
    await gate(0, /covers the 1 changed file/);
  },

  async "a change that needs no reading needs no review"(server) {
    const { gate } = branch(server, { "package-lock.json": "{}" });
    await gate(0, /package-lock.json \(lockfile\)/);
  },
});

serverTests("gate: commits and the index", {
  async "a flaw that is staged or committed, with its fix only on disk, is a warning and exit 2 for that content"(
    server,
  ) {
    const { dir, gate } = branch(server, { "a.js": code("one") }, EMPTY);
    await reviewed(server, dir, [], MAIN);
    writeFiles(dir, APP);
    git(dir, "add", "-A");
    writeFiles(dir, { "src/login.js": FIXED });
    await reviewed(server, dir, [], MAIN);
    await gate(0, /Warning: The index holds .*: src\/login.js\./);
    await gate(2, /src\/login.js[^]*Stage or commit what was reviewed/, "--staged");
    await gate(0, /as committed in HEAD/, "--commit", "HEAD");

    git(dir, "commit", "-q", "-m", "Flawed");
    assert.deepEqual(codesOf((await gateJson(server, dir, "--base", "main")).warnings), ["HEAD_NOT_REVIEWED"]);
    await gateIn(server, dir)(0, /Warning: HEAD holds/);
    await gate(2, /src\/login.js/, "--commit", "HEAD");
    await gateIn(server, dir)(2, /src\/login.js/, "--commit", "HEAD");
    git(dir, "add", "-A");
    await gate(0, /as staged/, "--staged");
    commit(dir);
    assert.deepEqual((await gateJson(server, dir, "--base", "main")).warnings, []);
  },

  async "a confirmed flaw whose checked fix is only on disk is exit 2"(server) {
    const { dir, gate } = branch(server, APP, EMPTY);
    const warnings = async () => codesOf((await gateJson(server, dir, "--base", "main")).warnings);
    await reviewed(server, dir, [finding({ severity: "CRITICAL" })], MAIN);
    writeFiles(dir, { "src/login.js": FIXED });
    await reviewed(server, dir, [], { differentialConfig: { baseRef: "main", resume: true } });
    await gate(2, /only the disk has its fix: src\/login.js\./);
    git(dir, "reset", "-q", "--soft", "main");
    assert.deepEqual(await warnings(), ["INDEX_FLAWED"]);
    commit(dir);
    assert.deepEqual(await warnings(), []);
  },

  async "--commit judges a branch that is not checked out, whatever is on the disk"(server) {
    const { dir, gate } = branch(server, { "a.js": code("one") }, EMPTY);
    await reviewed(server, dir, [], MAIN);
    git(dir, "switch", "-q", "-c", "flawed", "main");
    commit(dir, APP);
    await reviewed(server, dir, [finding()], MAIN);
    await gate(0, PASSED, "--commit", "feature");
    git(dir, "switch", "-q", "main");
    writeFiles(dir, { "draft.js": code("draft") });
    await gate(1, /SEC-01 at src\/login.js:4/, "--commit", "flawed");
    await gate(2, /nowhere/, "--commit", "nowhere");
    await gate(2, /Give one of them/, "--commit", "HEAD", "--staged");
  },
});

serverTests("gate: policy and JSON", {
  async "the merge base's policy applies, the stricter of flag and file wins, and a branch cannot loosen it"(server) {
    const settings = (policy) => ({ ".elenchus.json": JSON.stringify(policy) });
    const { dir, gate } = branch(
      server,
      { ...APP, ...settings({ failOn: "CRITICAL" }) },
      settings({ failOn: "MEDIUM" }),
    );
    await reviewed(server, dir, [finding({ severity: "MEDIUM" })], MAIN);
    await gate(1, /MEDIUM SEC-01/);
    await gate(1, /MEDIUM SEC-01/, "--fail-on", "CRITICAL");

    const loose = branch(server, APP, settings({ failOn: "CRITICAL" }));
    await reviewed(server, loose.dir, [finding()], MAIN);
    await loose.gate(0, PASSED);
    await loose.gate(1, /HIGH SEC-01/, "--fail-on", "HIGH");
  },

  async "a session's mode is raised to minMode, and an earlier review that falls short of it no longer does"(server) {
    const { dir, gate } = branch(server, { "a.js": code("one") });
    await reviewed(server, dir, [], MAIN);
    onMain(dir, { ".elenchus.json": '{"minMode": "standard"}' });
    git(dir, "rebase", "-q", "main");
    await gate(2, /The mode is fast-track[^]*in mode standard/, "--min-mode", "single-pass");
    await reviewed(server, dir, [], { differentialConfig: { baseRef: "main", resume: true } });
    await gate(0, /\(PASS, standard/);
  },

  async "among many pictures an exempt script is listed first, and JSON cuts no list"(server) {
    const pictures = Array.from({ length: 25 }, (_, n) => [`art/${n}.png`, new Uint8Array([0x89, 0x50, 0, n, 0, 0])]);
    const changes = {
      ...Object.fromEntries(pictures),
      "zz/run.sh": "run it\n",
      "src/db.js": null,
      "src/data.js": APP["src/db.js"],
    };
    const { dir, gate } = branch(server, changes, { ...APP, ".elenchus.json": '{"exclude": ["zz/**"]}' });
    const { id } = await reviewed(server, dir, [], MAIN);
    await gate(0, /exempt from review: zz\/run.sh \(excluded\)/);
    const { exempt, sessions, reasons, findings, decisions } = await gateJson(server, dir, "--base", "main");
    assert.equal(exempt.length, 26);
    assert.deepEqual(exempt[0], { path: "zz/run.sh", reason: "excluded" });
    assert.deepEqual([sessions[0].sessionId, sessions[0].branch, reasons, findings, decisions], [
      id,
      "feature",
      [],
      [],
      [],
    ]);
    const strict = await gateJson(server, dir, "--base", "main", "--strict");
    assert.deepEqual(strict.reasons.map(({ code, paths }) => [code, paths]), [["EXEMPT", ["zz/run.sh"]]]);
  },

  async "a refusal is JSON too"(server) {
    const { code, text } = await command(server, tempDir(APP), ["gate", "--json"]);
    const ruling = JSON.parse(text.slice(0, text.indexOf("\nelenchus: ")));
    assert.deepEqual([code, ruling.exitCode, codesOf(ruling.reasons), ruling.findings], [2, 2, ["NO_REVIEW"], []]);
  },

  async "a minor finding never counts, an unproven one does, and each pre-existing ruling is listed"(server) {
    const { dir, gate } = branch(server, {
      "src/login.js": LOGIN.replace("session.user = null", "session.user = undefined"),
    });
    const logout = { location: "src/login.js:13", evidence: "session.user = undefined;" };
    const review = await startReview(server, dir, { ...FAST, ...MAIN });
    await review.read();
    const issuesRaised = [
      finding({ preExisting: true }),
      finding({ ...logout, category: "MAINTAINABILITY", severity: "LOW" }),
      finding({ ...logout, category: "CORRECTNESS", severity: "MEDIUM" }),
    ];
    await review.verifier({ issuesRaised, ...coverage(logout) });
    await review.critic({
      verdicts: [
        { issueId: "SEC-01", verdict: "VALID", reason: "It is old.", preExisting: true },
        { issueId: "MNT-01", verdict: "MINOR", reason: "A matter of taste." },
        { issueId: "COR-01", verdict: "UNPROVEN", reason: "It depends on the session store." },
      ],
    });
    await review.finish();
    await gate(0, /Pre-existing: HIGH SEC-01 at src\/login.js:4/);
    const { findings } = await gateJson(server, dir, "--base", "main", "--fail-on", "LOW");
    assert.deepEqual(findings.map(({ id, blocks, excuse }) => [id, blocks, excuse]), [
      ["SEC-01", false, "pre-existing"],
      ["COR-01", true, undefined],
      ["MNT-01", false, "minor"],
    ]);
  },
});
