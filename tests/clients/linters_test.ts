// Triages what the real ESLint and Ruff write. ELENCHUS_TEST_RUFF names a ruff that is not on the PATH.
import assert from "node:assert/strict";
import { join } from "node:path";
import { runProgram } from "../support/cli.ts";
import { serverTests } from "../support/client.ts";
import { tempDir } from "../support/files.ts";
import { conceded, refuted, startTriage, upheld } from "../triage/support.ts";
import { install } from "./support.ts";

const JAVASCRIPT = {
  ".eslintrc.json": JSON.stringify({
    root: true,
    env: { es2022: true },
    rules: { "no-eval": "error", eqeqeq: "warn" },
  }),
  "src/my café.js": `function total(cart, formula) {
  if (cart == null) return 0;
  return eval(formula);
}

// eslint-disable-next-line no-eval
eval("1 + 1");
`,
};

const PYTHON = {
  "shop/orders.py": `import subprocess


def archive(name):
    subprocess.run("tar cf " + name, shell=True)


def is_open(order):
    return order.closed_at == None
`,
};

/** The Critic upholds the first result and refutes the second. */
async function ruleOn(triage) {
  const [real, noise] = await triage.issues();
  await triage.critic({
    verdicts: [upheld(real.id), refuted(noise.id, { location: noise.location, evidence: noise.evidence })],
  });
  assert.equal((await triage.verifier({ responses: [conceded(noise.id)] })).nextStep, "end");
}

const found = async (triage) =>
  (await triage.issues()).map(({ source, location }) => `${source.rule} ${location}`).sort();

serverTests("real linters", {
  async "ESLint's SARIF, written in another folder, is triaged and then remembered"(server) {
    const bin = await install("@microsoft/eslint-formatter-sarif@3.1.0");
    const formatter = join(bin, "../@microsoft/eslint-formatter-sarif/sarif.js");
    const { stdout, stderr } = await runProgram([join(bin, "eslint"), "--format", formatter, "src"], {
      cwd: tempDir(JAVASCRIPT),
    });
    assert.ok(stdout, stderr);
    const triage = await startTriage(server, stdout, JAVASCRIPT);
    assert.deepEqual(triage.started.imported.skipped, [{ reason: "suppressed", count: 1 }]);
    assert.deepEqual(await found(triage), ["eqeqeq src/my café.js:2", "no-eval src/my café.js:3"]);
    assert.deepEqual((await triage.issues()).map(({ severity }) => severity), ["HIGH", "MEDIUM"]);
    await ruleOn(triage);
    assert.equal((await startTriage(server, stdout, triage.dir)).started.nextStep, "end");
  },

  async "Ruff's SARIF, rdjson and Code Quality give the same results"(server) {
    for (const format of ["sarif", "rdjson", "gitlab"]) {
      const cwd = tempDir(PYTHON);
      const ruff = [Deno.env.get("ELENCHUS_TEST_RUFF") ?? "ruff", "check", "--no-cache", "--select", "S602,E711"];
      const { stdout } = await runProgram([...ruff, "--output-format", format], { cwd });
      const triage = await startTriage(server, stdout, cwd);
      assert.deepEqual(await found(triage), ["E711 shop/orders.py:9", "S602 shop/orders.py:5"], format);
      await ruleOn(triage);
    }
  },
});
