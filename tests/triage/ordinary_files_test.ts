// Results as tools really write them.
import assert from "node:assert/strict";
import { readResults } from "../../src/triage/read_results.ts";
import { command } from "../gate/commands.ts";
import { serverTests } from "../support/client.ts";
import { result, sarif, startTriage } from "./support.ts";

const diagnostic = (line, severity) => ({
  message: "Unused",
  location: { path: "a.py", range: { start: { line } } },
  severity,
  source: { name: "ruff" },
  code: { value: "F401" },
});
const severitiesOf = (text) => readResults(text).map(({ severity }) => severity);

Deno.test("rdjsonl gives what rdjson gives, and a line that is cut off is named", () => {
  const diagnostics = [diagnostic(1, "ERROR"), diagnostic(2, 2), diagnostic(3)];
  const expected = readResults(JSON.stringify({ diagnostics }));
  assert.deepEqual(expected.map(({ severity }) => severity), ["HIGH", "MEDIUM", "LOW"]);
  const lines = diagnostics.map((each) => JSON.stringify(each));
  for (const end of ["\n", "\r\n", "\n\n", "\r"]) assert.deepEqual(readResults(lines.join(end) + end), expected);
  assert.deepEqual(readResults(lines[0]), expected.slice(0, 1));
  assert.deepEqual(readResults(`[${lines}]`), expected);
  assert.deepEqual(readResults('{"source": {"name": "ruff"}}'), []);
  assert.throws(() => readResults(lines.join("\n").slice(0, -5)), /at line 3: it was cut off/);
  assert.throws(() => readResults('{"level": "info", "message": "a"}\n{"message": "b"}'), /not SARIF/);
  assert.equal(readResults(`${sarif([result("a", "a.js", 1)])}\n${sarif([result("b", "a.js", 1)])}`).length, 2);
});

Deno.test("a level is read in any case and in a tool's own words", () => {
  const cases = [
    [{ level: " Error " }, "HIGH"],
    [{ level: "CRITICAL" }, "CRITICAL"],
    [{ level: "High" }, "HIGH"],
    [{ level: "warn" }, "MEDIUM"],
    [{ level: "Note" }, "LOW"],
    [{ level: undefined, kind: "Fail" }, "MEDIUM"],
    [{ level: undefined, kind: null }, "MEDIUM"],
    [{ level: "note", properties: { "security-severity": "9,8" } }, "CRITICAL"],
    [{ level: "note", properties: { "security-severity": "HIGH" } }, "HIGH"],
  ];
  const file = sarif(cases.map(([fields]) => result("r", "a.js", 1, fields)));
  assert.deepEqual(severitiesOf(file), cases.map(([, severity]) => severity));
  const issue = (severity) => ({ description: "Slow", location: { path: "a.py" }, severity });
  assert.deepEqual(severitiesOf(JSON.stringify([" Critical", "high", "info"].map(issue))), ["HIGH", "HIGH", "LOW"]);
});

Deno.test("a result keeps its rule's severity however it spells the rule", () => {
  const tool = { driver: { name: "Scanner", rules: [{ id: "js/sql", properties: { "security-severity": "9.1" } }] } };
  const ids = ["js/sql", " JS/SQL ", "js/sql/where", "js/other"];
  const file = sarif(ids.map((id) => result(id, "a.js", 1)), { tool });
  assert.deepEqual(severitiesOf(file), ["CRITICAL", "CRITICAL", "CRITICAL", "HIGH"]);
});

Deno.test("what is not JSON is named by its line", () => {
  assert.throws(() => readResults('{\n"runs": [\n{"rank": NaN}]}'), /at line 3: something else.*InvalidSymbol/);
  assert.throws(() => readResults('{\n"runs": [],\n}'), /at line 3: something else/);
});

const CODE = "run();\n";
const PROJECT = { "infra/main.tf": CODE, "infra/net/vars.tf": CODE, "apps/vars.tf": CODE, "web/src/App.js": CODE };

async function placesOf(server, paths, options) {
  const triage = await startTriage(server, paths.map((path, n) => result(`r${n}`, path, 1)), PROJECT, options);
  const places = (await triage.issues()).map(({ location }) => location).sort();
  return [...places, ...triage.started.imported.skipped.map(({ reason }) => reason)];
}

serverTests("triage of ordinary files", {
  async "a level that is not known is named"(server) {
    const results = ["P1", "P1", 7, "error"].map((level, n) => result(`r${n}`, "infra/main.tf", 1, { level }));
    const triage = await startTriage(server, results, PROJECT);
    assert.deepEqual(triage.started.imported.unknownLevels, ["P1", "7"]);
    assert.match((await command(server, triage.dir, ["report"])).text, /Unknown levels, taken as MEDIUM: P1, 7/);
    const severities = (await triage.issues()).map(({ severity }) => severity);
    assert.deepEqual(severities.sort(), ["HIGH", "MEDIUM", "MEDIUM", "MEDIUM"]);
  },

  async "the end of a path finds the one file that ends so"(server) {
    assert.deepEqual(await placesOf(server, ["main.tf", "/main.tf", "net\\vars.tf", "../src/app.js", "vars.tf"]), [
      "infra/main.tf:1",
      "infra/main.tf:1",
      "infra/net/vars.tf:1",
      "web/src/App.js:1",
      "ambiguous-path",
    ]);
    assert.deepEqual(await placesOf(server, ["vars.tf"], { target: "apps" }), ["apps/vars.tf:1"]);
    assert.deepEqual(await placesOf(server, ["infra/main.tf", "src/App.js"]), ["infra/main.tf:1", "file-not-found"]);
  },
});
