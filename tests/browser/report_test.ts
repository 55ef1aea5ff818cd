// The report page, as `elenchus report` writes it once the code has moved on, and with many findings.
import assert from "node:assert/strict";
import { FORMATS } from "../../src/report/formats.ts";
import { reportOf } from "../../src/report/model/report.ts";
import { against, branch, code, command, reviewed } from "../gate/commands.ts";
import { crowdedSession, Play } from "../report/sample_sessions.ts";
import { withServer } from "../support/client.ts";
import { writeFiles } from "../support/files.ts";
import { commit } from "../support/git.ts";
import { finding } from "../support/review.ts";
import { arriveAt, DRIVER_TIMERS, isOnScreen, VIEWPORTS, withChromium, wordsCutInTwo } from "./browsers.ts";

const FLAW = "  return eval(text);";
const PARSER = `export function parseRule(text) {\n${FLAW}\n}\n`;
const CALLER = 'import { parseRule } from "./parser.js";\nexport const load = (request) => parseRule(request.body);\n';
const TWELVE = Array.from({ length: 12 }, (_, index) => `src/administration/notifications/preferences/part${index}.js`);
const comments = (count) => "// A comment.\n".repeat(count);
const pageOf = (session) => FORMATS.html(reportOf(session), {});
const reportIn = async (server, dir) => (await command(server, dir, ["report", "--format", "html"])).text;
const linesIn = (page, selector) => page.locator(selector).evaluateAll((rows) => rows.map((row) => row.dataset.line));

async function checkTodaysLines(open, server) {
  const { dir } = branch(server, { "src/parser.js": PARSER, "src/load.js": CALLER });
  const flaw = finding({ location: "src/parser.js:2", evidence: FLAW, via: ["src/load.js:2"] });
  await reviewed(server, dir, [flaw], against("main"));
  const check = async (flawLine, callerLine) => {
    const { page } = await open(await reportIn(server, dir));
    assert.equal(await page.locator(".overview td > code").textContent(), `src/parser.js:${flawLine}`);
    assert.deepEqual(await linesIn(page, ".finding .cited"), [String(flawLine)]);
    assert.deepEqual(await page.locator(".callers li").allTextContents(), [`src/load.js:${callerLine}`]);
    assert.deepEqual(await linesIn(page, ".steps [data-line]"), [String(callerLine)]);
    return page;
  };
  await check(2, 2);

  commit(dir, { "src/load.js": comments(5) + CALLER });
  await reviewed(server, dir, [], { differentialConfig: { baseRef: "main", resume: true } });
  assert.match(await (await check(2, 7)).locator(".overview").innerText(), /carried over/);

  writeFiles(dir, { "src/load.js": comments(9) + CALLER, "src/parser.js": comments(3) + PARSER });
  await check(5, 11);
}

async function checkLongFix(open, server) {
  const steps = Array.from({ length: 60 }, (_, index) => `  total += rate(${index});`);
  const lines = ["export function sum(total) {", ...steps, "}"];
  const { dir } = branch(server, { "src/sum.js": `${lines.join("\n")}\n` });
  const suggestedFix = "export const sum = (total) => total + rates();";
  const flaw = finding({ location: "src/sum.js:1-62", evidence: lines.join("\n"), suggestedFix });
  await reviewed(server, dir, [flaw], against("main"));
  const { page } = await open(await reportIn(server, dir));
  assert.deepEqual(await page.locator(".finding del").allTextContents(), lines);
}

async function checkUnreadFiles(open, server) {
  const { dir } = branch(server, { "src/first.js": code("first") });
  await reviewed(server, dir, [], against("main"));
  commit(dir, Object.fromEntries(TWELVE.map((path) => [path, code("late")])));
  const files = Object.fromEntries(TWELVE.map((path) => [path, ["let a;"]]));
  const units = Object.fromEntries(TWELVE.map((path) => [path, { state: "pending" }]));
  for (const html of [await reportIn(server, dir), pageOf(new Play({ files, units }).session)]) {
    const { page } = await open(html, { viewport: VIEWPORTS.phone });
    assert.deepEqual((await page.locator(".rows > li > code:visible").allTextContents()).sort(), TWELVE.toSorted());
    assert.deepEqual(await wordsCutInTwo(page, "code, .reason, .note li"), []);
  }
}

async function checkFilter(open) {
  const { page } = await open(pageOf(crowdedSession()));
  await page.getByRole("button", { name: "Low" }).click();
  assert.equal(await page.locator(".overview tbody tr:visible").count(), 50);
  assert.equal(await page.locator(".group h3").textContent(), "Open findings · 50 of 200");
  assert.equal(await page.getByRole("status").textContent(), "Showing 50 of 200 findings.");
}

async function checkPastedLink(open, viewport) {
  const { page } = await open(pageOf(crowdedSession(300)), { viewport });
  for (const [hash, id] of [["finding-F-295&severity=LOW", "F-295"], ["all=open&finding-F-40", "F-40"]]) {
    await arriveAt(page, hash);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    assert.ok(await isOnScreen(page, `#finding-${id}[open] > summary`), hash);
  }
}

async function checkPhoneFilters(open) {
  const { page } = await open(pageOf(crowdedSession()), { viewport: VIEWPORTS.phone });
  await arriveAt(page, "severity=LOW&category=SECURITY&standing=open");
  for (const selector of ["[aria-pressed=true]", "[name=category]", "[name=standing]", "#shown button"]) {
    assert.ok(await isOnScreen(page, selector), selector);
  }
  await page.getByRole("button", { name: "Clear the filters" }).click();
  assert.equal(await page.locator(".group .finding:visible").count(), 200);
  assert.equal(await page.evaluate(() => location.hash), "");
}

Deno.test("the report page in Chromium", DRIVER_TIMERS, (t) =>
  withChromium(async (open) => {
    await withServer(async (server) => {
      await t.step("a finding, its steps and its callers have today's line numbers", () =>
        checkTodaysLines(open, server));
      await t.step("a fix for 62 lines is shown to replace them all", () =>
        checkLongFix(open, server));
      await t.step(
        "twelve unread files are all named, and no name is cut in two",
        () => checkUnreadFiles(open, server),
      );
    });
    await t.step("a filter takes in all of 200 findings, and the counts follow it", () => checkFilter(open));
    for (const [width, viewport] of Object.entries(VIEWPORTS)) {
      await t.step(`${width}: a link pasted into the tab shows its finding`, () => checkPastedLink(open, viewport));
    }
    await t.step("phone: the filters that apply are in view, and can be cleared", () => checkPhoneFilters(open));
  }));
