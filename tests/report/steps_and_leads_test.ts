import assert from "node:assert/strict";
import { marked } from "marked";
import { FORMATS } from "../../src/report/formats.ts";
import { reportOf } from "../../src/report/model/report.ts";
import { against, branch, code, command, reviewed } from "../gate/commands.ts";
import { withServer } from "../support/client.ts";
import { writeFiles } from "../support/files.ts";
import { commit } from "../support/git.ts";
import { coverage, FAST, finding, startReview } from "../support/review.ts";
import { cleanSession, HOSTILE, Play } from "./sample_sessions.ts";
import { validRun } from "./sarif_schema.ts";

const FLAW = { location: "src/rules.js:2", evidence: "  return eval(text);" };
const RULES = `export function parseRule(text) {\n${FLAW.evidence}\n}\n`;
const ROUTE = "export const load = (request) => parseRule(request.body);";
const reportIn = async (server, dir, format) => (await command(server, dir, ["report", "--format", format])).text;

Deno.test("a finding's via is shown as steps in every format, and as a SARIF code flow", () =>
  withServer(async (server) => {
    const before = { "src/load.js": "check(request);\n" };
    const { dir } = branch(server, { "src/rules.js": RULES, "src/load.js": `${ROUTE}\n` }, before);
    await reviewed(server, dir, [finding({ ...FLAW, via: ["base:src/load.js:1", "src/load.js:1"] })], against("main"));
    writeFiles(dir, { "src/load.js": `// Routes.\n${ROUTE}\n` });

    const steps = /Step by step[^]*base:src\/load\.js:1[^]*src\/load\.js:2[^]*src\/rules\.js:2/;
    for (const format of ["markdown", "html", "github", "gitlab", "rdjson", "sarif"]) {
      assert.match((await reportIn(server, dir, format)).replaceAll("<wbr>", ""), steps, format);
    }
    const [shown] = JSON.parse(await reportIn(server, dir, "json")).findings;
    assert.deepEqual(shown.via, ["base:src/load.js:1", "src/load.js:2"]);
    assert.deepEqual(shown.steps.map(({ code }) => code), [["check(request);"], [ROUTE]]);

    const [{ codeFlows }] = validRun(await reportIn(server, dir, "sarif")).results;
    const flow = codeFlows[0].threadFlows[0].locations.map(({ location: { physicalLocation: at, message } }) => [
      at && `${at.artifactLocation.uri}:${at.region.startLine}`,
      message.text,
    ]);
    assert.deepEqual(flow, [
      [undefined, "Removed, at base:src/load.js:1: check(request);"],
      ["src/load.js:2", ROUTE],
      ["src/rules.js:2", shown.summary],
    ]);
  }));

Deno.test("a report lists the leads on changed lines that no finding or clean area cites", () =>
  withServer(async (server) => {
    const old = "export const old = (text) => eval(text);\n";
    const added = ["found", "cleared", "passed"].map((name) => `export const ${name} = (text) => eval(text);`);
    const source = `${old}${added.join("\n")}\n`;
    const { dir } = branch(server, { "src/run.js": source }, { "src/run.js": old });
    const review = await startReview(server, dir, { ...FAST, ...against("main") });
    await review.read();
    await review.verifier({
      issuesRaised: [finding({ location: "src/run.js:2", evidence: added[0] })],
      ...coverage({ location: "src/run.js:3", evidence: added[1] }),
    });
    writeFiles(dir, { "src/run.js": `// Runs.\n${source}` });

    const { leads } = JSON.parse(await reportIn(server, dir, "json"));
    assert.deepEqual(leads.map(({ location }) => location), ["src/run.js:5"]);
    for (const format of ["markdown", "html"]) {
      assert.match(await reportIn(server, dir, format), /no finding or clean area cites[^]*run\.js:5/);
    }
  }));

Deno.test("a report lists the changed functions that no test reaches, and says how sure that is", () =>
  withServer(async (server) => {
    const names = ["tested", "unreached", "hook1", "hook2", "hook3", "hook4"];
    const sourceOf = (value) => names.map((name) => `export function ${name}() {\n  return ${value};\n}\n`).join("");
    const { dir } = branch(server, { "src/price.js": sourceOf(2) }, {
      "src/price.js": sourceOf(1),
      "src/main.js": 'import { unreached } from "./price.js";\nunreached();\n',
      "test/price.test.js": 'import { tested } from "../src/price.js";\ntested();\n',
    });
    const ended = await (await startReview(server, dir, { ...FAST, ...against("main") })).finish();
    assert.match(ended.text, /`hook3` at `src\/price\.js:13` and 1 more/);
    writeFiles(dir, { "src/price.js": `// Prices.\n${sourceOf(2)}` });

    const { untested } = JSON.parse(await reportIn(server, dir, "json"));
    assert.deepEqual(untested.functions[0], { name: "unreached", location: "src/price.js:5" });
    for (const format of ["markdown", "html"]) {
      const listed = /no test reaches: 5 of 6[^]*Sure[^]*unreached[^]*Unsure, as a framework[^]*hook4/;
      assert.match(await reportIn(server, dir, format), listed);
    }
  }));

Deno.test("a function that there was no room to trace is not passed off as tested, and names stay text", () => {
  const session = cleanSession();
  const functions = [{ path: HOSTILE, line: 1, name: HOSTILE }];
  const report = reportOf({
    ...session,
    ended: { ...session.ended, untested: { functions, changed: 9, untraced: 4 } },
  });
  for (const format of ["markdown", "html"]) assert.match(FORMATS[format](report, {}), /Unknown for 4 more/);
  assert.doesNotMatch(FORMATS.html(report, {}) + marked.parse(FORMATS.markdown(report, {})), /<img/);
});

Deno.test("a report says where not every file was searched, without counting those as uses", () => {
  const leftOut = [{ name: "save", what: "uses", count: 0, isCut: true }, { name: "load", what: "uses", count: 2 }];
  assert.deepEqual(reportOf(new Play({ terms: { leftOut, affectedOmitted: 2 } }).verifier().end()).gaps, [
    "2 places that the change affects went unread: the budget left out uses of load.",
    "Not every file that names save was searched, so there may be more users.",
  ]);
});

Deno.test("a report counts by file the lines that changed in layout alone", () =>
  withServer(async (server) => {
    const changes = { "sum.js": "export const sum = (a, b) =>\n  a + b;\n", "new.js": code("added") };
    const { dir } = branch(server, changes, { "sum.js": "export const sum = (a, b) => a + b;\n" });
    await reviewed(server, dir, [], against("main"));
    const { coverage } = JSON.parse(await reportIn(server, dir, "json"));
    assert.deepEqual(coverage.layoutOnly, [{ path: "sum.js", lines: 3 }]);
    for (const format of ["markdown", "html"]) {
      assert.match(await reportIn(server, dir, format), /Layout only, not served[^]*3 lines in sum\.js/);
    }
  }));

Deno.test("what a sentence names only in part is listed in full", () =>
  withServer(async (server) => {
    const { dir } = branch(server, { "src/first.js": code("first") });
    await reviewed(server, dir, [], against("main"));
    const late = Array.from({ length: 12 }, (_, index) => `src/late${index}.js`);
    commit(dir, Object.fromEntries(late.map((path) => [path, code("late")])));
    for (const format of ["markdown", "github", "sarif", "json"]) {
      const text = await reportIn(server, dir, format);
      assert.deepEqual(late.filter((path) => !text.includes(path)), [], format);
    }
  }));

Deno.test("a long fix whose file is no longer to be had says how far it reaches", () => {
  const play = new Play({ files: { "a.js": Array.from({ length: 62 }, (_, index) => `step(${index});`) } });
  const claim = { ...play.claim("LONG", "LOW", "Unrolled", "a.js", 1, 62), suggestedFix: "steps();" };
  const report = reportOf(play.verifier({ issuesRaised: [claim] }).session);
  for (const format of ["markdown", "html", "github"]) {
    assert.match(FORMATS[format](report, {}), /It also replaces the next 22 lines, up to line 62\./);
  }
});

Deno.test("a finding with no line appears in every format, and claims none", () => {
  const play = new Play();
  play.verifier({ issuesRaised: [play.claim("UNMET", "HIGH", "The docs were not written")] });
  const citation = { path: "", startLine: 0, endLine: 0, hash: "", code: [], digest: "" };
  const report = reportOf(play.record({ type: "issueChanged", id: "UNMET", set: { citation } }).session);
  const written = Object.fromEntries(Object.entries(FORMATS).map(([name, format]) => [name, format(report, {})]));
  for (const [name, text] of Object.entries(written)) {
    assert.match(text, /The docs were not written[^]*the whole change/, name);
    assert.doesNotMatch(text.split("<script>")[0], /:0\b(?!\d)|more line|undefined/, name);
  }

  const { artifactLocation, region } = validRun(written.sarif).results[0].locations[0].physicalLocation;
  assert.deepEqual([artifactLocation.uri, region.startLine], ["src/api.js", 1]);
  assert.deepEqual(JSON.parse(written.gitlab)[0].location, { path: "src/api.js", lines: { begin: 1, end: 1 } });
  assert.equal(JSON.parse(written.rdjson).diagnostics[0].location.range.start.line, 1);
  assert.deepEqual(JSON.parse(written.github).comments, []);
});
