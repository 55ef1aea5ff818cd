import assert from "node:assert/strict";
import { code, PASSED } from "../gate/commands.ts";
import { atTime } from "../support/clock.ts";
import { writeFiles } from "../support/files.ts";
import { finding } from "../support/review.ts";
import { Team } from "./team.ts";

Deno.test("a waiver", async (t) => {
  await using team = new Team();
  const max = team.member("Max");
  const waive = (...words) => max.decide("waive", "--reason", "An outage.", ...words);
  const CHANGE = { "one.js": code("one"), "logo.png": "\0one" };

  await t.step("needs a base, a reason and a change", async () => {
    assert.match((await max.run("waive", "--reason", "Why.", "--by", "Max")).text, /waive takes --base/);
    assert.match((await max.run("waive", "--base", "auto", "--by", "Max")).text, /needs --reason/);
    await assert.rejects(waive(), /Nothing differs from origin\/main/);
  });

  await t.step("holds for exactly that content, in any commit, until it is taken back", async () => {
    max.branch("one", CHANGE);
    await max.start();
    const [, id] = /waiver (\w+)/.exec(await waive());
    await max.gate(0, /Waived by Max/, "--strict");
    assert.match((await max.run("report", "--base", "origin/main")).text, new RegExp(`${id}.*Waived by Max`));
    for (const edit of [{ "one.js": code("two") }, { "logo.png": "\0two" }, { "two.js": code("two") }]) {
      max.branch("other", { ...CHANGE, ...edit });
      await max.gate(2, /Gate closed/);
    }
    team.onMain({ "README.md": "Moved on\n" });
    max.branch("rebased", CHANGE);
    await max.gate(0, PASSED);
    await max.decide("reopen", id, "--reason", "The model is back.");
    await max.gate(2, /Gate closed/);
  });

  await t.step("is reported as clean in no format", async () => {
    max.branch("unread", { "unread.js": code("unread") });
    await waive();
    const report = async (format) => (await max.run("report", "--base", "origin/main", "--format", format)).text;
    const { outcome, verdict, converged, waived, merge } = JSON.parse(await report("json"));
    assert.deepEqual([outcome, verdict, converged, waived], ["WAIVED", undefined, false, ["unread.js"]]);
    assert.equal(merge.answer, "yes");
    assert.match(await report("html"), /<header class="card lead medium">/);
    const [invocation] = JSON.parse(await report("sarif")).runs[0].invocations;
    assert.equal(invocation.executionSuccessful, false);
    for (const format of ["markdown", "html", "sarif", "github", "gitlab", "rdjson"]) {
      const text = await report(format);
      assert.match(text, /No review covers this change|was not reviewed/, format);
      assert.doesNotMatch(text, /\bPASS\b|no code to review/, format);
    }
  });

  await t.step("may name a commit, and lapses", async () => {
    max.branch("brief", { "brief.js": code("brief") });
    writeFiles(max.dir, { "brief.js": code("edited") });
    await waive("--commit", "HEAD", "--until", "2999-01-01");
    await max.gate(0, /until 2999-01-01/, "--commit", "HEAD");
    await max.gate(2, /brief\.js/);
    await atTime("2999-01-01", () => max.gate(2, /brief\.js/, "--commit", "HEAD"));
    max.git("checkout", "-q", ".");
  });

  await t.step("settles no finding, and checks no fix", async () => {
    max.branch("flawed", { "run.js": "export function run(text) {\n  return eval(text);\n}\n" });
    await max.review([finding({ location: "run.js:2", evidence: "return eval(text);" })]);
    assert.match(await waive(), /This still closes the gate: HIGH/);
    await max.gate(1, /run\.js:2/);
    max.commit({ "run.js": "export function run(text) {\n  return eval(text.trim());\n}\n" });
    await waive();
    assert.deepEqual((await max.ruling()).reasons.map(({ code }) => code), ["UNCHECKED_FIX"]);
  });
});
