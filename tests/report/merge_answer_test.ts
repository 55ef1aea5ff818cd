// What a report says about merging, beside what the gate says.
import assert from "node:assert/strict";
import { command, reviewed } from "../gate/commands.ts";
import { serverTests } from "../support/client.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { APP, COMPARE, finding, LOGIN, SQL } from "../support/review.ts";

const BRANCH = { differentialConfig: { baseRef: "main" } };
const RESUMED = { differentialConfig: { baseRef: "main", resume: true } };
const SAFE = LOGIN.replace(SQL.evidence, 'const sql = prepare("SELECT * FROM users WHERE name = ?", name);');

function branch() {
  const dir = gitRepo({ ...APP, "src/login.js": SAFE });
  git(dir, "switch", "-q", "-c", "change");
  commit(dir, APP);
  return dir;
}

/** The Markdown, once it is known that each format gives the answer of the gate with the same flags. */
async function agreedReport(server, dir, exitCode, ...flags) {
  const run = (...words) => command(server, dir, [...words, ...flags]);
  assert.equal((await run("gate", "--base", "main")).code, exitCode);
  const { merge } = JSON.parse((await run("report", "--format", "json")).text);
  assert.deepEqual([merge.answer, merge.exitCode], [exitCode === 0 ? "yes" : "no", exitCode]);
  const [said, unsaid] = exitCode === 0 ? [/may merge/, /do not merge/] : [/do not merge/, /may merge/];
  const texts = [(await run("report")).text, (await run("report", "--format", "html")).text];
  for (const text of texts) assert.ok(said.test(text) && !unsaid.test(text), text);
  return texts[0];
}

serverTests("a report and the gate", {
  async "a HIGH blocks, and is shown in its hunk; a person's decision lets it through, and is named"(server) {
    const dir = branch();
    await reviewed(server, dir, [finding(), finding({ ...COMPARE, severity: "LOW", summary: "Loose" })], BRANCH);
    const blocked = await agreedReport(server, dir, 1);
    assert.match(blocked, /^## Elenchus: CONDITIONAL, do not merge\n[^#]*- SEC-01 blocks the merge/);
    assert.match(blocked, /```diff\n[^`]*\n- {2}const sql = prepare.*\n\+ {2}const sql = "SELECT/);
    await agreedReport(server, dir, 0, "--fail-on", "CRITICAL");

    await command(server, dir, ["accept", "SEC-01", "--reason", "Internal only", "--by", "A maintainer"]);
    const accepted = await agreedReport(server, dir, 0);
    assert.match(accepted, /^## Elenchus: CONDITIONAL, but may merge\n[^#]*given 1 decision by a person/);
    assert.match(accepted, /Decided by a person[^#]*Accepted by A maintainer on .*: Internal only/);
    assert.match(await agreedReport(server, dir, 1, "--fail-on", "LOW"), /SEC-02 blocks the merge/);
  },

  async "a FAIL whose only ground a person dismissed may merge, and does not blame the client"(server) {
    const dir = branch();
    await reviewed(server, dir, [finding({ severity: "CRITICAL" })], BRANCH);
    await command(server, dir, ["dismiss", "SEC-01", "--reason", "The name is checked", "--by", "A maintainer"]);
    const text = await agreedReport(server, dir, 0);
    assert.match(text, /^## Elenchus: FAIL, but may merge\n\n\*\*No finding is open, apart from what people have/);
  },

  async "a PASS does not merge once the code has changed, or under a stricter policy"(server) {
    const dir = branch();
    await reviewed(server, dir, [], BRANCH);
    const text = await agreedReport(server, dir, 0);
    assert.match(text, /^## Elenchus: PASS, may merge\n/);
    await agreedReport(server, dir, 2, "--min-mode", "standard");
    commit(dir, { "src/new.js": "eval(input);\n" });
    assert.match(await agreedReport(server, dir, 2), /^## Elenchus: PASS, but do not merge\n[^#]*src\/new\.js/);
    await agreedReport(server, dir, 0, "--commit", "HEAD~");
  },

  async "a finding that a later review missed is in that review's report, and in an earlier one's"(server) {
    const dir = branch();
    const earlier = await reviewed(server, dir, [], BRANCH);
    await reviewed(server, dir, [finding()], BRANCH);
    commit(dir, { "src/login.js": `// Sign in.\n${LOGIN.replace(`+ "'";`, `+ "'"; // Look up.`)}` });
    await reviewed(server, dir, [], BRANCH);
    const text = await agreedReport(server, dir, 1);
    assert.match(text, /SEC-01 of another review blocks[^]*\| SEC-01: The name reaches SQL \| `src\/login\.js:5`/);
    const { comments } = JSON.parse((await command(server, dir, ["report", "--format", "github"])).text);
    assert.deepEqual(comments.map(({ line }) => line), [5]);

    git(dir, "reset", "-q", "--hard", "HEAD~");
    assert.match((await command(server, dir, ["report", earlier.id])).text, /^## Elenchus: PASS, but do not merge/);
  },

  async "a resumed review says what is new, still open and fixed, and how much it took from earlier ones"(server) {
    const dir = branch();
    const kept = "export const kept = (rows) => rows.slice(1);";
    commit(dir, { "src/kept.js": `${kept}\n` });
    const old = finding({ id: "OLD", severity: "LOW", location: "src/kept.js:1", evidence: kept });
    await reviewed(server, dir, [finding(), old], RESUMED);
    const added = "export const added = (rows) => rows.at(-2);";
    commit(dir, { "src/login.js": SAFE.replace("prepare", "bind"), "src/added.js": `${added}\n` });
    await reviewed(
      server,
      dir,
      [finding({ id: "NEW", severity: "LOW", location: "src/added.js:1", evidence: added })],
      RESUMED,
    );
    const text = await agreedReport(server, dir, 0);
    assert.match(text, /^## Elenchus: PASS, may merge \(\d+% cached from earlier reviews\)/);
    assert.match(
      text,
      /### Since the last push\n\n- \*\*New:\*\* NEW\n- \*\*Still open:\*\* OLD\n- \*\*Fixed:\*\* SEC-01\n/,
    );
  },

  async "a report outlives its base, but a wrong flag is an error"(server) {
    const dir = branch();
    await reviewed(server, dir, [], BRANCH);
    assert.equal((await command(server, dir, ["report", "--base", "nowhere"])).code, 2);
    git(dir, "branch", "-q", "-D", "main");
    const { code, text } = await command(server, dir, ["report"]);
    assert.equal(code, 0);
    assert.match(text, /^## Elenchus: PASS, but do not merge\n[^#]*main/);
  },
});
