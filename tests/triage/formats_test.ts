import assert from "node:assert/strict";
import * as fc from "fast-check";
import { MAX_TRIAGE_RESULTS } from "../../src/base/limits.ts";
import { Refusal } from "../../src/base/refusal.ts";
import { PlaceFinder } from "../../src/triage/find_place.ts";
import { localPaths } from "../../src/triage/foreign_paths.ts";
import { readResults } from "../../src/triage/read_results.ts";
import { result, sarif } from "./support.ts";

const one = (fields, run) => readResults(sarif([{ ...result("r", "a.js", 1), ...fields }], run))[0];
const placed = (physicalLocation, run) => one({ locations: [{ physicalLocation }] }, run).place;
const withRules = (rules, extensions) => ({ tool: { driver: { name: "Scanner", rules }, extensions } });

Deno.test("SARIF: a rule is found by its index, in the driver or an extension, and gives the message's template", () => {
  const rule = { id: "sqli", messageStrings: { tainted: { text: "{{x}} takes [{0}](1) in a[0](2) to {1}" } } };
  const fields = { ruleId: undefined, message: { id: "tainted", arguments: ["name", "SQL"] } };
  const direct = one({ ...fields, ruleIndex: 1 }, withRules([{ id: "other" }, rule]));
  const extended = one(
    { ...fields, rule: { index: 0, toolComponent: { index: 1 } } },
    withRules([{ id: "other" }], [{}, { rules: [rule] }]),
  );
  for (const { rule, message } of [direct, extended]) {
    assert.deepEqual([rule, message], ["sqli", "{x} takes name in a[0](2) to SQL"]);
  }
});

Deno.test("SARIF: severity is the result's score, its rule's, or else the level", () => {
  const scored = (score) => ({ properties: { "security-severity": score } });
  const override = { descriptor: { id: "r" }, configuration: { level: "note" } };
  const byDefault = withRules([{ id: "r", defaultConfiguration: { level: "error" } }]);
  const cases = [
    [{ level: "note", ...scored("9.8") }, withRules([{ id: "r", ...scored("2") }]), "CRITICAL"],
    [{ level: "note" }, withRules([{ id: "r", ...scored(7) }]), "HIGH"],
    [scored("4.0"), {}, "MEDIUM"],
    [scored("0.0"), {}, "HIGH"],
    [{ level: "warning" }, {}, "MEDIUM"],
    [{ level: "none" }, {}, "LOW"],
    [{ level: undefined }, {}, "MEDIUM"],
    [{ level: undefined, kind: "review" }, {}, "LOW"],
    [{ level: undefined }, byDefault, "HIGH"],
    [{ level: undefined }, { ...byDefault, invocations: [{ ruleConfigurationOverrides: [override] }] }, "LOW"],
  ];
  assert.deepEqual(cases.map(([fields, run]) => one(fields, run).severity), cases.map((row) => row[2]));
});

Deno.test("SARIF: only a suppression that was accepted sets a result aside", () => {
  const cases = [
    [{ suppressions: [{ kind: "inSource" }] }, "suppressed"],
    [{ suppressions: [{ kind: "external", status: "rejected" }] }, undefined],
    [{ suppressions: [] }, undefined],
    [{ kind: "pass" }, "not-a-failure"],
    [{ baselineState: "absent" }, "not-a-failure"],
  ];
  assert.deepEqual(cases.map(([fields]) => one(fields).setAside), cases.map((row) => row[1]));
});

Deno.test("SARIF: a path goes through bases, the table of artifacts and percent signs", () => {
  const originalUriBaseIds = {
    SRC: { uri: "src/", uriBaseId: "TOP" },
    TOP: { uri: "file:///D:/my%20app/" },
    RING: { uri: "r/", uriBaseId: "RING" },
  };
  const run = { originalUriBaseIds, artifacts: [{ location: { uri: "caf%C3%A9.js", uriBaseId: "SRC" } }] };
  const has = (path) => ["src/café.js", "100%.js"].includes(path);
  const resolved = (artifactLocation) => {
    const { path } = placed({ artifactLocation }, run);
    return localPaths([path], { root: "/here", findingsFolder: ".", has }).get(path);
  };
  assert.equal(resolved({ index: 0 }), "src/café.js");
  assert.equal(resolved({ uri: "100%.js", uriBaseId: "%SRCROOT%" }), "100%.js");
  assert.equal(resolved({ uri: "100%.js", uriBaseId: "RING" }), undefined);
});

Deno.test("paths from another machine share one root, so a deleted file is not taken for its namesake", () => {
  const has = (path) => ["index.js", "src/a.js", "src/b.js", "web/app.js"].includes(path);
  const cases = {
    "/ci/shop/src/a.js": "src/a.js",
    "/ci/shop/src/b.js": "src/b.js",
    "/ci/shop/lib/index.js": undefined,
    "C:\\work\\shop\\src\\a.js": "src/a.js",
    "/repo/shop/gone/index.js": undefined,
    "./src/a.js": "src/a.js",
    "shop/src/a.js": "src/a.js",
    "app.js": "web/app.js",
    "old/index.js": undefined,
  };
  const found = localPaths(Object.keys(cases), { root: "/repo/shop", findingsFolder: "web", has });
  assert.deepEqual(Object.keys(cases).map((path) => found.get(path)), Object.values(cases));
});

Deno.test("a snippet confirms its place, moves it, or shows that it is stale", () => {
  const finder = new PlaceFinder([
    "",
    "const id = 1;",
    "run(query(",
    "  id));",
    "if (a == b) go();",
    "if (c == d) go();",
  ]);
  const cases = [
    [{ startLine: 3, endLine: 4, snippet: "query(\r\n id)" }, [3, 4]],
    [{ startLine: 3, snippet: "run(query(\n  id));\n" }, [3, 3]],
    [{ startLine: 9, snippet: "query(id)" }, [3, 4]],
    [{ startLine: 6, snippet: "==" }, [6, 6]],
    [{ startLine: 2, snippet: "==" }, undefined],
    [{ startLine: 3, snippet: "eval(id)" }, undefined],
    [{ snippet: "const id" }, [2, 2]],
    [{ offset: 15 }, [3, 3]],
    [{ offset: 900 }, undefined],
    [{ startLine: 5, endLine: 99 }, [5, 6]],
    [{ startLine: 7 }, undefined],
    [{}, [2, 2]],
  ];
  for (const [place, lines] of cases) {
    const range = finder.find(place);
    assert.deepEqual(range && [range.startLine, range.endLine], lines, JSON.stringify(place));
  }
});

Deno.test("rdjson and GitLab Code Quality give the same terms", () => {
  const location = { path: "a.py", range: { start: { line: 3, column: 2 }, end: { line: 4 } } };
  const diagnostics = [{ message: "Bad", code: { value: "E1" }, location }, {
    message: "Worse",
    severity: 1,
    location,
  }];
  const rdjson = readResults(JSON.stringify({ source: { name: "lint" }, severity: "WARNING", diagnostics }));
  const issue = { description: "Bad", check_name: "E1", severity: "blocker", categories: ["Security"] };
  const gitlab = readResults(JSON.stringify([
    { ...issue, location: { path: "a.py", lines: { begin: "3" } } },
    { ...issue, severity: "minor", location: { path: "a.py", positions: { begin: { line: 5 }, end: { line: 6 } } } },
  ]));
  assert.deepEqual(
    [...rdjson, ...gitlab].map(({ tool, rule, severity, category, place }) =>
      `${tool} ${rule} ${severity} ${category} ${place.startLine}`
    ),
    [
      "lint E1 MEDIUM CORRECTNESS 3",
      "lint unknown HIGH CORRECTNESS 3",
      "Code Quality E1 CRITICAL SECURITY 3",
      "Code Quality E1 LOW SECURITY 5",
    ],
  );
});

Deno.test("a file that is cut, foreign, failed or too long is refused with the cause", () => {
  const cases = [
    [" ", /is empty/],
    [sarif([result("r", "a.js", 1)]).slice(0, -9), /cut off/],
    ["> eslint .\n{}", /log lines/],
    ['[{"filePath": "a.js", "messages": []}]', /not SARIF/],
    ['{"version": "1.0.0", "runs": []}', /is SARIF 1\.0\.0/],
    [sarif(null), /did not finish/],
    [sarif([], { invocations: [{ executionSuccessful: false }] }), /did not finish/],
    [sarif(Array(MAX_TRIAGE_RESULTS + 1).fill({})), /a triage takes/],
  ];
  for (const [text, cause] of cases) assert.throws(() => readResults(text), cause);
  assert.deepEqual([readResults(sarif([])), readResults("[]")], [[], []]);
});

Deno.test("whatever any one field holds, a file is refused or gives well-formed results", () => {
  const flow = { codeFlows: [{ threadFlows: [{ locations: [{ location: result("r", "a.js", 2).locations[0] }] }] }] };
  const whole = sarif([result("r", "a.js", { startLine: 1, snippet: { text: "a" } }, flow)], withRules([{ id: "r" }]));
  const fields = whole.match(/"\w+":/g).length;
  fc.assert(
    fc.property(fc.nat(fields + 8), fc.jsonValue({ maxDepth: 2 }), (chosen, junk) => {
      let seen = 0;
      const bent = JSON.stringify(JSON.parse(whole, (_, value) => seen++ === chosen ? junk : value));
      try {
        for (const { tool, rule, message, place } of readResults(bent)) {
          assert.deepEqual(
            [tool, rule, message, place?.path ?? ""].map((text) => typeof text),
            Array(4).fill("string"),
          );
          assert.ok(Number.isInteger(place?.startLine ?? 1) && (place?.startLine ?? 1) >= 1);
        }
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }),
    { seed: 16, numRuns: 500 },
  );
});
