import assert from "node:assert/strict";
import { unsettledIn } from "../../src/debate/standing/ledger.ts";
import { citationAt, locate } from "../../src/debate/state/citation.ts";
import { flawedCode } from "../../src/debate/state/issue.ts";

const FLAWED = { "a.js": ["open();", "eval(input);"] };
const FIXED = { "a.js": ["open();", "parse(input);"] };
const cite = (files) => citationAt({ path: "a.js", startLine: 2, endLine: 2 }, { hash: "h", lines: files["a.js"] });
const FIX = { citation: cite(FIXED), fix: { files: ["a.js"], before: cite(FLAWED) } };

const STEPS = {
  upheld: { action: "VALID", to: "CONFIRMED" },
  challenged: { action: "INVALID", to: "CHALLENGED" },
  dismissed: { action: "CONCEDE", to: "DISMISSED" },
  resolved: { action: "RESOLVE", to: "RESOLVED" },
  minor: { action: "MINOR", to: "CONFIRMED" },
  changed: { action: "CODE_CHANGED", to: "CONFIRMED" },
  merged: { action: "MERGE", to: "MERGED" },
  lowered: { action: "VALID", to: "CONFIRMED", severity: { from: "HIGH", to: "LOW" } },
};

/** A session a day, each with issues given as `[steps, fields]`. An issue with `undone` was rolled back. */
function history(days) {
  return days.map((issues, day) => {
    const at = (hour) => new Date(Date.UTC(2026, 0, 1 + day, hour)).toISOString();
    const all = issues.map(([steps, fields]) => {
      const transitions = [{ action: "RAISE", to: "RAISED" }, ...steps.map((name) => STEPS[name])]
        .map((step, index) => ({ ...step, at: at(index + 1) }));
      const status = transitions.at(-1).to;
      return { id: "A", fingerprint: "a", severity: "HIGH", citation: cite(FLAWED), status, transitions, ...fields };
    });
    return {
      id: `day${day}`,
      createdAt: at(0),
      updatedAt: at(20),
      plan: { files: new Map() },
      issues: new Map(all.filter(({ undone }) => !undone).map((issue) => [issue.id, issue])),
      undone: [{ at: at(10), issues: all.filter(({ undone }) => undone) }],
    };
  });
}

function evidenceOf(files) {
  return {
    placeOf: ({ issue }) => locate(flawedCode(issue), files["a.js"]),
    hasFix: () => "guard.js" in files,
    isPreExisting: ({ issue }) => issue.introduced === false,
    isOfBranch: ({ id }) => id !== files.otherBranch,
  };
}

const UPHELD = [[["upheld"]]];
const MEDIUM = { severity: "MEDIUM" };
const OTHER_CLAIM = { severity: "LOW", summary: "Something else" };
const GUARDED = { ...FLAWED, "guard.js": [] };
const HEIR = { id: "B", fingerprint: "b" };
const MERGED = [["merged"], { mergedInto: "B" }];

const CASES = [
  ["a confirmed finding stands", [UPHELD], FLAWED, ["day0 A"]],
  ["a session that omits it settles nothing", [UPHELD, []], FLAWED, ["day0 A"]],
  ["its code changed unchecked", [UPHELD], FIXED, ["day0 A changed"]],
  ["which is nothing to another branch", [UPHELD], { ...FIXED, otherBranch: "day0" }, []],
  ["an unruled HIGH stands", [[[[]]]], FLAWED, ["day0 A"]],
  ["an unruled MEDIUM does not", [[[[], { severity: "MEDIUM" }]]], FLAWED, []],
  ["nor does an unruled import", [[[[], { source: { tool: "lint" } }]]], FLAWED, []],
  ["a withdrawal settles no other claim", [UPHELD, [[["dismissed"], { withdrawn: true }]]], FLAWED, ["day0 A"]],
  ["MINOR settles a MEDIUM", [[[["upheld"], MEDIUM]], [[["minor"], { ...MEDIUM, minor: true }]]], FLAWED, []],
  ["and not a HIGH", [UPHELD, [[["minor"], { ...MEDIUM, minor: true }]]], FLAWED, ["day0 A"]],
  ["a later dismissal settles it", [UPHELD, [[["dismissed"]]]], FLAWED, []],
  ["an earlier dismissal does not", [[[["dismissed"]]], UPHELD], FLAWED, ["day1 A"]],
  ["nor does a challenge", [UPHELD, [[["challenged"]]]], FLAWED, ["day0 A", "day1 A"]],
  ["nor a dismissal that was rolled back", [UPHELD, [[["dismissed"], { undone: true }]]], FLAWED, ["day0 A"]],
  ["nor the dismissal of another finding", [UPHELD, [[["dismissed"], HEIR]]], FLAWED, ["day0 A"]],
  ["nor that of a mild claim about its lines", [UPHELD, [[["dismissed"], OTHER_CLAIM]]], FLAWED, ["day0 A"]],
  ["nor the fix of one", [UPHELD, [[["resolved"], { ...FIX, ...OTHER_CLAIM }]]], GUARDED, ["day0 A"]],
  ["unless that claim was grave at first", [UPHELD, [[["lowered", "dismissed"], OTHER_CLAIM]]], FLAWED, []],
  ["a rollback does not undo a confirmation", [[[["upheld"], { undone: true }]]], FLAWED, ["day0 A"]],
  ["a regrade settles the higher grade", [UPHELD, [[["lowered"], { severity: "LOW" }]]], FLAWED, ["day1 A"]],
  ["raising it as LOW does not", [UPHELD, [[["upheld"], { severity: "LOW" }]]], FLAWED, ["day0 A", "day1 A"]],
  ["a resolved fix settles it", [UPHELD, [[["resolved"], FIX]]], FIXED, []],
  ["it stands again without that fix", [UPHELD, [[["resolved"], FIX]]], FLAWED, ["day0 A", "day1 A"]],
  ["a fix elsewhere settles it where it is", [UPHELD, [[["resolved"], FIX]]], GUARDED, []],
  ["a dismissal of changed code is a fix", [UPHELD, [[["changed", "dismissed"], FIX]]], FLAWED, ["day0 A"]],
  ["a change after the dismissal is none", [UPHELD, [[["dismissed"], FIX]]], FLAWED, []],
  ["a merge settles nothing while the heir is unruled", [UPHELD, [MERGED, [[], HEIR]]], FLAWED, ["day0 A", "day1 B"]],
  ["an heir that was upheld stands for it", [UPHELD, [MERGED, [["upheld"], HEIR]]], FLAWED, ["day1 B"]],
  ["a pre-existing finding does not stand", [[[["upheld"], { introduced: false }]]], FLAWED, []],
];

Deno.test("the ledger of standing findings", async () => {
  for (const [name, days, files, expected] of CASES) {
    const unsettled = await unsettledIn(history(days), evidenceOf(files));
    const held = unsettled.filter(({ isHeld, isPreExisting }) => isHeld && !isPreExisting);
    const names = held.map(({ session, issue, place }) => `${session.id} ${issue.id}${place ? "" : " changed"}`);
    assert.deepEqual(names, expected, name);
  }
});
