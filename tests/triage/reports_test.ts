import assert from "node:assert/strict";
import { command, reviewed } from "../gate/commands.ts";
import { validRun } from "../report/sarif_schema.ts";
import { serverTests } from "../support/client.ts";
import { LOGOUT } from "../support/review.ts";
import { conceded, refuted, result, startTriage, upheld } from "./support.ts";

const RESULTS = JSON.stringify({
  version: "2.1.0",
  runs: [{
    tool: { driver: { name: "Scanner" } },
    results: [
      result("js/sql", "src/login.js", 4),
      result("js/sql", "src/login.js", 5),
      result("js/sql", "src/missing.js", 1),
      result("js/open", "src/login.js", 7),
    ],
  }, {
    tool: { driver: { name: "Linter" } },
    results: [result("eq|eqeq", "src/login.js", 6, { level: "warning" })],
  }],
});

/** One result held, one dismissed, one minor, and one that nobody has ruled on. */
async function triaged(server) {
  const triage = await startTriage(server, RESULTS);
  const issues = await triage.issues();
  const [held, dismissed, minor] = [4, 5, 6].map((line) =>
    issues.find(({ location }) => location.endsWith(`:${line}`)).id
  );
  await triage.critic({
    verdicts: [upheld(held), refuted(dismissed, LOGOUT), { issueId: minor, verdict: "MINOR", reason: "Style." }],
  });
  await triage.verifier({ responses: [conceded(dismissed)] });
  const report = async (...words) => (await command(server, triage.dir, ["report", ...words])).text;
  return { triage, report };
}

serverTests("the reports of a triage", {
  async "Markdown and HTML show how many of each rule held, and make no claim about the code"(server) {
    const { report } = await triaged(server);
    const [markdown, html] = [await report(), await report("--format", "html")];
    assert.ok(
      markdown.includes(`| Rule | Tool | Results | Held | Minor | Dismissed | Undecided |
| --- | --- | --- | --- | --- | --- | --- |
| \`js/sql\` | \`Scanner\` | 2 | 1 | 0 | 1 | 0 |
| \`eq\\|eqeq\` | \`Linter\` | 1 | 0 | 1 | 0 | 0 |
| \`js/open\` | \`Scanner\` | 1 | 0 | 0 | 0 | 1 |`),
      markdown,
    );
    assert.match(
      html.replaceAll("<wbr>", "").replace(/<[^>]*>/g, " "),
      /By rule[^]*js\/sql\s+Scanner\s+2\s+1\s+0\s+1\s+0/,
    );
    for (const text of [markdown, html]) {
      assert.match(text, /a triage, not a review of the code/);
      assert.match(text, /4 results: 1 held, 1 minor, 1 dismissed, 1 undecided\./);
      assert.match(text, /Skipped 1 of 5 results: 1 file-not-found\./);
      assert.doesNotMatch(text, /may merge|Lines read|What was read|Not read/);
    }
    const { findings } = JSON.parse(await report("--format", "json"));
    assert.deepEqual(findings.filter(({ blocks }) => blocks).map(({ location }) => location), ["src/login.js:4"]);
  },

  async "SARIF has a run for each tool, with its rules, and a dismissal is a suppression with its reason"(server) {
    const { report } = await triaged(server);
    const log = JSON.parse(await report("--format", "sarif"));
    const rows = log.runs.map((run) => validRun(JSON.stringify({ ...log, runs: [run] }))).flatMap(({ tool, results }) =>
      results.map(({ ruleId, ruleIndex, suppressions }) => {
        assert.equal(tool.driver.rules[ruleIndex].id, ruleId);
        return [tool.driver.name, ruleId, suppressions[0]?.justification];
      })
    );
    assert.deepEqual(rows, [
      ["Scanner", "js/sql", undefined],
      ["Scanner", "js/open", undefined],
      ["Scanner", "js/sql", "Dismissed: It is guarded."],
      ["Linter", "eq|eqeq", "Minor: Style."],
    ]);
    const gitlab = JSON.parse(await report("--format", "gitlab", "--open-only"));
    assert.deepEqual(gitlab.map(({ check_name }) => check_name), ["js/sql", "js/open"]);
    const [{ source, code }] = JSON.parse(await report("--format", "rdjson")).diagnostics;
    assert.deepEqual([source.name, code.value], ["Scanner", "js/sql"]);
  },

  async "with no id, a review is reported before a later triage"(server) {
    const review = await reviewed(server, undefined);
    await startTriage(server, RESULTS, review.dir);
    const { text } = await command(server, review.dir, ["report", "--format", "json"]);
    assert.equal(JSON.parse(text).sessionId, review.id);
  },
});
