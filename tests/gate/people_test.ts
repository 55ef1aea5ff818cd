import assert from "node:assert/strict";
import { join } from "node:path";
import { visible } from "../../src/base/text.ts";
import { elenchus } from "../support/cli.ts";
import { atTime } from "../support/clock.ts";
import { serverTests } from "../support/client.ts";
import { readTree, tempDir, writeFiles } from "../support/files.ts";
import { commit, git } from "../support/git.ts";
import { APP, COMPARE, coverage, FAST, finding, LOGIN, startReview } from "../support/review.ts";
import { against, branch, command, gateIn, gateJson, PASSED, reviewed } from "./commands.ts";

const MAIN = against("main");
const RESUME = { differentialConfig: { baseRef: "main", resume: true } };
const WHY = ["--reason", "Only staff reach it", "--by", "tester"];
const CRITICAL = finding({ severity: "CRITICAL" });

/** A branch whose review has confirmed `findings`. `run` is a command that must end with `code`. */
async function flawed(server, findings = [CRITICAL], changes = APP) {
  const { dir, gate } = branch(server, changes, { "README.md": "Shop\n" });
  const review = await reviewed(server, dir, findings, MAIN);
  const run = async (code, ...words) => {
    const result = await command(server, dir, words);
    assert.equal(result.code, code, result.text);
    return result.text;
  };
  return { dir, gate, review, run };
}

serverTests("people: findings", {
  async "a decision opens the gate of a FAIL, is named, and can be taken back"(server) {
    const { dir, gate, review, run } = await flawed(server);
    const { fingerprint } = await review.issue("SEC-01");
    await gate(1, /ended with FAIL/);
    assert.match(await run(0, "dismiss", "sec-01", ...WHY), /CRITICAL The name reaches SQL.*\nDismissed by tester on/);
    await gate(0, /Decided: CRITICAL SEC-01 .* Dismissed by tester on [\d-]+: Only staff reach it/);
    await gateIn(server, dir)(0, PASSED, review.id);
    const { decisions: [{ at, ...decision }] } = await gateJson(server, dir, "--base", "main");
    assert.ok(Date.now() - Date.parse(at) < 600_000);
    const expected = { kind: "dismiss", reason: WHY[1], by: "tester", severity: "CRITICAL", summary: CRITICAL.summary };
    assert.deepEqual(decision, { ...expected, fingerprint });
    assert.match(await run(0, "report"), /Dismissed by tester/);
    assert.equal((await review.issue("SEC-01")).counts, false);

    await run(0, "reopen", fingerprint, ...WHY);
    await gate(1, /ended with FAIL[^]*SEC-01/);
    assert.doesNotMatch(await run(0, "report"), /Dismissed by/);
    assert.match(await run(2, "reopen", fingerprint, ...WHY), /none to take back/);
    await run(0, "accept", fingerprint, ...WHY);
    await gate(0, /Accepted by tester/);
  },

  async "a FAIL stays while one of its grounds is undecided, even another claim about the same lines"(server) {
    const { gate, run } = await flawed(server, [CRITICAL, { ...CRITICAL, summary: "Another claim" }]);
    await run(0, "dismiss", "SEC-01", ...WHY);
    await gate(1, /ended with FAIL.*\n.*SEC-02 at [^]*Decided: CRITICAL SEC-01/);
    await run(0, "dismiss", "SEC-02", ...WHY);
    await gate(0, PASSED);
  },

  async "a reason that repeats a secret of the finding's file is stored and shown masked"(server) {
    const secret = "Zq8vN3pLx7Tw2RkY9bHd";
    const { run } = await flawed(server, [CRITICAL], {
      ...APP,
      "src/login.js": `${LOGIN}let password = "${secret}";\n`,
    });
    const said = await run(0, "accept", "SEC-01", "--by", "tester", "--reason", `${secret} opens only the demo`);
    for (const text of [said, await run(0, "report")]) assert.match(text, /REDACTED.{1,2} opens only the demo/);
    assert.ok(!JSON.stringify(readTree(server.dataDir)).includes(secret));
  },

  async "a finding that was rolled back can be decided on too"(server) {
    const { dir, gate } = branch(server, APP, { "README.md": "Shop\n" });
    const review = await startReview(server, dir, { ...FAST, ...MAIN });
    await review.read();
    await review.verifier(coverage());
    await review.call("checkpoint");
    await review.verifier({ issuesRaised: [CRITICAL] });
    await review.call("rollback", { toRound: 1 });
    await review.finish();
    await gate(1, /SEC-01 .* and rolled back/);
    await command(server, dir, ["dismiss", "SEC-01", ...WHY]);
    await gate(0, /Decided: CRITICAL SEC-01/);
  },

  async "a decision follows its code through formatting, a move and a worktree, and lapses when it changes"(server) {
    const { dir, gate, run } = await flawed(server);
    await run(0, "accept", "SEC-01", ...WHY);
    const reformatted = `// Moved.\n${LOGIN.replaceAll("  ", "\t").replace(/\bsql\b/g, "statement")}`;
    commit(dir, { "src/login.js": null, "src/signin.js": reformatted });
    const resumed = await startReview(server, dir, { ...FAST, ...RESUME });
    assert.equal((await resumed.issue("SEC-01")).decision.by, "tester");
    assert.equal((await resumed.finish()).json.verdict, "PASS");
    await gate(0, /Decided: CRITICAL SEC-01 at src\/signin.js:5/);
    const second = join(tempDir(), "second");
    git(dir, "worktree", "add", "-q", "--detach", second);
    await gateIn(server, second, "--base", "main")(0, /Decided: CRITICAL SEC-01/);

    commit(dir, { "src/signin.js": reformatted.replace("FROM users", "FROM admins") });
    const again = await startReview(server, dir, { ...FAST, ...RESUME });
    await again.read();
    await again.verifier(coverage({ location: "src/signin.js:14", evidence: "session.user = null;" }));
    await again.critic({ verdicts: [{ issueId: "SEC-01", verdict: "VALID", reason: "The name still reaches SQL." }] });
    assert.equal((await again.finish()).json.verdict, "FAIL");
    await gate(1, /CRITICAL SEC-01 at src\/signin.js:5/);
  },

  async "it covers the finding when it is raised again, but no higher severity and no other lines"(server) {
    const { dir, gate, run } = await flawed(server, [finding()]);
    await run(0, "dismiss", "SEC-01", ...WHY);
    const again = await startReview(server, dir, { ...FAST, ...MAIN });
    assert.equal((await again.finish([finding({ summary: "In other words" })])).json.verdict, "PASS");
    await gate(0, PASSED);
    await reviewed(server, dir, [finding(COMPARE)], MAIN);
    await gate(1, /SEC-01 at src\/login.js:6/);
    await run(0, "dismiss", "SEC-01", ...WHY);
    await reviewed(server, dir, [CRITICAL], MAIN);
    await gate(1, /CRITICAL SEC-01 at src\/login.js:4/);
  },

  async "a session under way sees a decision, and its reversal, and never hears of the commands"(server) {
    const { dir } = branch(server, APP, { "README.md": "Shop\n" });
    const review = await startReview(server, dir, { ...FAST, ...MAIN });
    await review.read();
    await review.verifier({ issuesRaised: [CRITICAL], ...coverage() });
    const ruled = await review.critic({ verdicts: [{ issueId: "SEC-01", verdict: "VALID", reason: "It holds." }] });
    const allowed = async () => (await review.call("check_convergence_allowed")).allowedVerdict;
    await command(server, dir, ["dismiss", "SEC-01", ...WHY]);
    assert.notEqual(await allowed(), "FAIL");
    await command(server, dir, ["reopen", "SEC-01", ...WHY]);
    assert.equal(await allowed(), "FAIL");
    const ended = await review.finish();
    const { tools } = await server.client.listTools();
    const forModels = [ruled, ended.json, tools, (await command(server, dir, ["gate", "--base", "main"])).text];
    assert.doesNotMatch(JSON.stringify(forModels), /elenchus (accept|dismiss|reopen)/);
    assert.match((await command(server, dir, ["gate", "--base", "main"], true)).text, /elenchus dismiss/);
  },

  async "a decision on code that has changed since its review is on the code as it is now"(server) {
    const { dir, gate, run } = await flawed(server);
    assert.doesNotMatch(await run(0, "accept", "SEC-01", ...WHY), /as it is now/);
    commit(dir, { "src/login.js": LOGIN.replace("FROM users", "FROM admins") });
    await gate(2, /no Critic has checked the fix/);
    assert.match(await run(0, "accept", "SEC-01", ...WHY), /on the code as it is now/);
    assert.deepEqual((await gateJson(server, dir, "--base", "main")).reasons.map(({ code }) => code), ["EDITED"]);
  },

  async "a decision lapses at --until"(server) {
    const { gate, run } = await flawed(server);
    assert.match(await run(0, "accept", "SEC-01", ...WHY, "--until", "2999-01-31"), /until 2999-01-31: /);
    await gate(0, /until 2999-01-31/);
    await atTime("2999-01-30T23:59:59Z", () => gate(0, /until 2999-01-31/));
    await atTime("2999-01-31T00:00:00Z", () => gate(1, /SEC-01/));
  },

  async "findings lists what stands, as text that cannot steer a terminal and as JSON"(server) {
    const low = finding({ ...COMPARE, severity: "LOW", summary: "Loose \x1b[2J\u202e\ncomparison" });
    const { dir, run } = await flawed(server, [low, CRITICAL]);
    await reviewed(server, dir, [], MAIN);
    const listing = await run(0, "findings");
    assert.match(
      listing,
      /^CRITICAL +SEC-02 +src\/login.js:4 +blocks\n +The name reaches SQL\n +[0-9a-f]{16}, confirmed in /,
    );
    assert.match(listing, /\nLOW +SEC-01 [^]*\n2 findings, of which 1 blocks the gate\.\n$/);
    assert.equal(visible(listing), listing);
    await run(0, "accept", "SEC-02", ...WHY);
    const { findings } = JSON.parse(await run(0, "findings", "--json"));
    assert.deepEqual(findings.map(({ id, blocks, decision }) => [id, blocks, decision?.kind]), [
      ["SEC-02", false, "accept"],
      ["SEC-01", false, undefined],
    ]);
    git(dir, "switch", "-q", "main");
    assert.match(await run(0, "findings"), /^No finding stands/);
    assert.match((await command(server, tempDir(), ["findings"])).text, /^No finding stands.*\n.*holds no review/);
  },

  async "outside git a decision belongs to the folder"(server) {
    const [{ dir }, elsewhere] = [await reviewed(server, APP, [finding()]), await reviewed(server, APP, [finding()])];
    await command(server, dir, ["dismiss", "SEC-01", ...WHY]);
    await gateIn(server, dir)(0, PASSED);
    await gateIn(server, elsewhere.dir)(1, /SEC-01/);
  },

  async "a mistake is refused with its way out, and stores nothing"(server) {
    const { dir, run } = await flawed(server);
    const before = readTree(server.dataDir);
    const mistakes = [
      [["dismiss", ...WHY], /takes one finding/],
      [["dismiss", "SEC-01", "--by", "tester"], /needs --reason/],
      [["dismiss", "SEC-01", "--reason", " ", "--by", "tester"], /needs --reason/],
      [["dismiss", "SEC-01", "--reason", "No"], /needs --by/],
      [["dismiss", "SEC-01", "--reason", "x".repeat(2_001), "--by", "tester"], /takes 2000/],
      [["dismiss", "SEC-09", ...WHY], /These stand: SEC-01/],
      [["accept", "src/login.js", ...WHY], /no path that the gate holds up/],
      [["reopen", "SEC-01", ...WHY], /none to take back/],
      [["accept", "SEC-01", ...WHY, "--until", "soon"], /not a date/],
      [["accept", "SEC-01", ...WHY, "--until", "2999-02-30"], /not a date/],
      [["accept", "SEC-01", ...WHY, "--until", "2001-01-01"], /has passed/],
    ];
    for (const [words, advice] of mistakes) assert.match(await run(2, ...words), advice);
    assert.deepEqual(
      Object.keys(readTree(server.dataDir)).filter((path) =>
        !(path in before || /^(cache|ledger\/index)\//.test(path))
      ),
      [],
    );
    git(dir, "config", "user.name", "From Git");
    assert.match((await command(server, dir, ["dismiss", "SEC-01", "--reason", "No"], true)).text, /by From Git/);
  },
});

serverTests("people: paths and storage", {
  async "--strict holds up an exempt path and a masked line, until each is accepted as it is"(server) {
    const token = `export const token = "ghp_${"a1B2c3D4e5".repeat(3)}a1B2c3";\n`;
    const start = { ...APP, ".elenchus.json": '{"strict": true}' };
    const { dir, gate } = branch(server, { "bin/tool": new Uint8Array(64), "src/token.js": token }, start);
    const run = async (...words) => (await command(server, join(dir, "src"), [...words, ...WHY])).text;
    await reviewed(server, dir, [], MAIN);
    await gate(2, /does not allow: bin\/tool\.\n.*masked .*: src\/token.js/);
    assert.match(await run("dismiss", "token.js"), /only a finding can be dismissed/);
    await run("accept", "token.js");
    await run("accept", "bin/tool");
    await gate(0, /Decided: bin\/tool\. Accepted by tester[^]*Decided: src\/token.js/);
    await gate(0, PASSED, "--commit", "HEAD");
    writeFiles(dir, { "bin/tool": new Uint8Array(65) });
    await gate(2, /does not allow: bin\/tool/);
    git(dir, "checkout", "-q", ".");
    await run("reopen", "bin/tool");
    await gate(2, /does not allow: bin\/tool/);
  },

  async "prune keeps decisions, and the findings of a branch that is not checked out"(server) {
    const { dir, gate, review, run } = await flawed(server);
    const { fingerprint } = await review.issue("SEC-01");
    await run(0, "dismiss", "SEC-01", "--by", "tester", "--reason", `It is ghp_${"z9Y8x7W6v5".repeat(3)}z9Y8x7`);
    assert.doesNotMatch(JSON.stringify(readTree(join(server.dataDir, "decisions"))), /z9Y8x7W6v5/);
    git(dir, "switch", "-q", "main");
    assert.match(await run(0, "prune", "--older-than", "0"), RegExp(`Deleted ${review.id}`));
    await gate(0, /Dismissed by tester/, "--commit", "feature");
    await run(0, "prune", "--older-than", "0", "--force");
    git(dir, "switch", "-q", "feature");
    await reviewed(server, dir, [CRITICAL], MAIN);
    await gate(0, /Dismissed by tester/);
    await run(0, "prune", "--older-than", "0", "--force");
    await run(0, "reopen", fingerprint, ...WHY);
    await reviewed(server, dir, [CRITICAL], MAIN);
    await gate(1, /SEC-01/);
  },

  async "two commands at once lose nothing, a torn line is ignored, and damage closes the gate"(server) {
    const { dir, gate, review, run } = await flawed(server, [CRITICAL, finding(COMPARE)]);
    const logs = () => Object.keys(readTree(server.dataDir)).filter((path) => /^decisions\/.*jsonl$/.test(path));
    const others = logs();
    const dismissals = ["SEC-01", "SEC-02"].map((id) =>
      elenchus(["dismiss", id, ...WHY, "--data-dir", server.dataDir], { cwd: dir })
    );
    assert.deepEqual((await Promise.all(dismissals)).map(({ code }) => code), [0, 0]);
    const log = join(server.dataDir, logs().find((path) => !others.includes(path)));
    Deno.writeTextFileSync(log, '{"v":1,"data":{"kind":"reop', { append: true });
    await gate(0, PASSED);
    await run(0, "reopen", "SEC-02", ...WHY);
    await gate(1, /SEC-02 at/);
    Deno.writeTextFileSync(log, Deno.readTextFileSync(log).replace("reopen", "accept"));
    await gate(2, /log of decisions, .* is damaged at line 4/);
    assert.match(await run(2, "accept", "SEC-02", ...WHY), /is damaged/);
    assert.equal((await review.issue("SEC-01")).counts, true);
  },
});
