// When earlier reading holds, and what the gate judges under which policy.
import assert from "node:assert/strict";
import { command } from "../gate/commands.ts";
import { FROM_SOURCE } from "../support/cli.ts";
import { serverTests, withServer } from "../support/client.ts";
import { writeFiles } from "../support/files.ts";
import { Checkout, FIXED, FLAW, FLAWED, OTHER, rules, SAFE, settings } from "./checkout.ts";

const RULE = "Prices are whole cents.\n";
const SECOND_RULE = "Never log an address.\n";

/** Whether a review that starts now is served the branch's edit. It is finished either way. */
async function readsAgain(repo, options = {}) {
  const review = await repo.start(options);
  const { text } = await review.read();
  await review.finish();
  return text.includes("JSON.parse");
}

async function reviewedBranch(server, options = {}, start = SAFE) {
  const repo = Checkout.of(server, FIXED, start);
  await repo.reviewed([], options);
  await repo.gate(0);
  return repo;
}

serverTests("one rule says whether earlier reading holds", {
  async "it holds for the same or omitted requirements, and for no others"(server) {
    const repo = await reviewedBranch(server, { requirements: "Spelling only" });
    assert.equal(await readsAgain(repo, { requirements: "Spelling only" }), false);
    assert.equal(await readsAgain(repo), false);
    assert.equal(await readsAgain(repo, { requirements: "SQL injection" }), true);
    assert.equal(await readsAgain(repo, { requirements: "SQL injection" }), false);
  },

  async "the cache goes by the requirements too"(server) {
    const cached = (requirements) => ({
      resume: false,
      cacheConfig: {},
      requirements,
      safeguardsConfig: { enabled: false },
    });
    const repo = await reviewedBranch(server, cached("Spelling only"));
    assert.equal(await readsAgain(repo, cached("Spelling only")), false);
    assert.equal(await readsAgain(repo, cached("SQL injection")), true);
  },

  async "it lapses when REVIEW.md gains a rule on the base, and holds when one is dropped"(server) {
    const repo = await reviewedBranch(server, {}, { ...SAFE, "REVIEW.md": RULE });
    await repo.onMain(() => repo.push({ "REVIEW.md": RULE + SECOND_RULE }));
    await repo.gate(2);
    const review = await repo.start();
    assert.ok((await review.send("get_role_prompt", { role: "verifier" })).text.includes(SECOND_RULE.trim()));
    assert.equal(await readsAgain(repo), true);
    await repo.gate(0);
    await repo.onMain(() => repo.push({ "REVIEW.md": SECOND_RULE }));
    await repo.gate(0);
    assert.equal(await readsAgain(repo), false);
  },

  async "a FAIL that no finding explains is reused by neither resume nor the cache"(server) {
    for (const options of [{}, { resume: false, cacheConfig: {} }]) {
      const long = (name) => `export function ${name}(cents) {\n${"  cents = Math.round(cents);\n".repeat(8)}}\n`;
      const files = Object.fromEntries(["net", "tax", "fee", "tip"].map((name) => [`${name}.js`, long(name)]));
      const repo = Checkout.of(server, files);
      await (await repo.debated([], options)).call("end_session", { verdict: "FAIL" });
      await repo.gate(1, "FAILED");
      await repo.run("prune", "--older-than", "0");
      await repo.gate(1, "FAILED");
      assert.deepEqual((await (await repo.start(options)).read()).paths, Object.keys(files).sort());
    }
  },

  async "it lapses when main gains a caller, in a template or a script, and is merged in"(server) {
    const callers = {
      "order.html.erb": "<p><%= total_of(order) %></p>\n",
      "bin/report": "#!/usr/bin/env ruby\nputs total_of(order)\n",
    };
    const total = (parameters) => ({ "total.rb": `def total_of(${parameters})\n  order.cents * order.count\nend\n` });
    for (const [path, text] of Object.entries(callers)) {
      const repo = Checkout.of(server, total("order, currency"), total("order"));
      await repo.reviewed();
      await repo.onMain(() => repo.push({ [path]: text }));
      repo.git("merge", "-q", "--no-edit", "main");
      await repo.gate(2);
      const review = await repo.start();
      assert.ok((await review.read()).paths.includes(path), `${path} is served`);
      await review.finish();
      await repo.gate(0);
    }
  },

  async "it outlives prune, a renamed branch and a moved checkout"(server) {
    const repo = await reviewedBranch(server);
    await repo.run("prune", "--older-than", "0");
    repo.git("branch", "-m", "renamed");
    repo.move();
    await repo.gate(0);
    assert.equal(await readsAgain(repo), false);
  },

  async "it holds for a stacked branch whose parent was squashed into main"(server) {
    for (const update of [[], ["rebase", "--onto", "main", "feature"], ["merge", "--no-edit", "main"]]) {
      const repo = await reviewedBranch(server);
      repo.git("switch", "-qc", "child");
      repo.push(OTHER);
      await repo.reviewed([], { baseRef: "feature" });
      await repo.onMain(() => {
        repo.git("merge", "-q", "--squash", "feature");
        repo.git("commit", "-qm", "Squashed");
      });
      if (update.length > 0) repo.git(...update);
      await repo.gate(0);
    }
  },
});

serverTests("the gate's policy comes from the tip of the base", {
  async "failOn, set after the branch forked"(server) {
    const repo = await Checkout.failed(server, FLAWED, { severity: "MEDIUM" });
    await repo.gate(0);
    await repo.onMain(() => repo.push(settings({ failOn: "MEDIUM" })));
    await repo.assertBlocked(FLAW, "MEDIUM");
  },

  async "exclude, taken away after the branch forked"(server) {
    const repo = Checkout.of(server, { ...FIXED, ...OTHER }, { ...SAFE, ...settings({ exclude: ["tax.js"] }) });
    await repo.reviewed();
    await repo.gate(0);
    await repo.onMain(() => repo.push(settings({})));
    assert.ok((await repo.gate(2)).due.includes("tax.js"));
    await repo.reviewed();
    await repo.gate(0);
  },

  async "an accepted entry covers up to its severity, by default MEDIUM, and the gate prints the one needed"(server) {
    const repo = await Checkout.failed(server);
    const [{ fingerprint }] = (await repo.gate(1)).findings;
    const accept = (fields) => settings({ accepted: [{ fingerprint, reason: "Only staff write rules", ...fields }] });
    for (const fields of [{}, { severity: "HIGH" }]) {
      await repo.onMain(() => repo.push(accept(fields)));
      await repo.assertBlocked();
      const { text } = await command(server, repo.dir, ["gate", "--base", "main"]);
      assert.match(text, new RegExp(`"fingerprint": ?"${fingerprint}".*"severity": ?"CRITICAL"`));
    }
    await repo.onMain(() => repo.push(accept({ severity: "CRITICAL" })));
    await repo.gate(0);
  },

  async "an entry for a LOW does not cover the CRITICAL that a later change makes of the line"(server) {
    const repo = await Checkout.failed(server, FLAWED, { severity: "LOW", summary: "Slow" });
    const [{ fingerprint }] = (await repo.gate(0)).findings;
    repo.push(settings({ failOn: "LOW", accepted: [{ fingerprint, reason: "Rarely run" }] }));
    repo.git("branch", "-f", "main");
    repo.push(rules("text = order.query;", FLAW));
    const review = await repo.start();
    assert.equal((await review.finish([repo.flaw()])).json.verdict, "FAIL");
    await repo.assertBlocked();
  },

  async "a branch cannot accept its own finding"(server) {
    const repo = await Checkout.failed(server);
    const [{ fingerprint }] = (await repo.gate(1)).findings;
    repo.push(settings({ accepted: [{ fingerprint, reason: "Fine", severity: "CRITICAL" }] }));
    await repo.reviewed();
    await repo.assertBlocked();
  },

  async "a change that makes the settings invalid does not pass"(server) {
    for (const text of ['{"failon": "MEDIUM"}\n', '{"failOn": "MEDIUM"\n']) {
      const repo = Checkout.of(server, { ".elenchus.json": text });
      await repo.reviewed();
      assert.match(JSON.stringify((await repo.gate(2)).reasons), /\.elenchus\.json/);
    }
  },

  async "invalid settings on the base hold up every change but one that mends them"(server) {
    const repo = Checkout.of(server, OTHER, { ...SAFE, ...settings({ failon: "MEDIUM" }) });
    assert.match(JSON.stringify((await repo.gate(2)).reasons), /failon/);
    repo.git("switch", "-qc", "mend", "main");
    repo.push(settings({ failOn: "MEDIUM" }));
    await repo.gate(2);
    await repo.reviewed();
    await repo.gate(0);
  },
});

serverTests("what the gate judges", {
  async "with no ID and no base, the branch's change; with an ID, that review"(server) {
    const repo = Checkout.of(server, { ...FIXED, "lib/tax.js": OTHER["tax.js"] });
    const folder = await repo.reviewed([], { target: "lib", differentialConfig: undefined });
    await repo.gate(0, undefined, [folder.id]);
    assert.ok((await repo.gate(2, undefined, [])).due.includes("rules.js"));
    await repo.reviewed();
    assert.equal((await repo.gate(0, undefined, [])).base.commit, repo.git("rev-parse", "main"));
  },

  async "a fix that is only on disk is not one that would merge"(server) {
    const repo = await Checkout.failed(server);
    writeFiles(repo.dir, FIXED);
    await repo.reviewed();
    await repo.gate(2, "UNCOMMITTED_FIX");
    repo.git("add", "-A");
    await repo.gate(2, "UNCOMMITTED_FIX");
    repo.push({});
    await repo.gate(0);
  },

  async "nothing needs reading, and no session, for no change, a commit of the base, or a lockfile"(server) {
    const repo = Checkout.of(server);
    await repo.gate(0);
    await repo.onMain(() => repo.push(OTHER));
    await repo.gate(0);
    await repo.gate(0, undefined, ["--base", "main", "--commit", "main"]);
    repo.push({ "go.sum": "example.com/tax v1.0.0 h1:abc=\n" });
    const { exempt, sessions } = await repo.gate(0);
    assert.deepEqual([exempt.map(({ path }) => path), sessions], [["go.sum"], []]);
  },
});

Deno.test("the stop hook goes by the disk", () =>
  withServer(async (server) => {
    const repo = await Checkout.failed(server);
    const stop = async () => {
      const input = JSON.stringify({ cwd: repo.dir, hook_event_name: "Stop" });
      const args = [...FROM_SOURCE.slice(1), "hook", "claude-code", "--base", "main", "--data-dir", server.dataDir];
      const hook = new Deno.Command(FROM_SOURCE[0], { args, cwd: repo.dir, stdin: "piped", stdout: "piped" }).spawn();
      await new Response(input).body.pipeTo(hook.stdin);
      const { code, stdout } = await hook.output();
      assert.equal(code, 0);
      return new TextDecoder().decode(stdout);
    };
    assert.match(await stop(), /"block"/);
    writeFiles(repo.dir, FIXED);
    await repo.reviewed();
    assert.doesNotMatch(await stop(), /"block"/);
  }));
