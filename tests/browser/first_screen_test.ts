// The report of a real branch, opened from a file, in two browsers and at two widths.
import assert from "node:assert/strict";
import { command, reviewed } from "../gate/commands.ts";
import { withServer } from "../support/client.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { finding } from "../support/review.ts";
import { DRIVER_TIMERS, isOnScreen, VIEWPORTS, withChromium, withFirefox } from "./browsers.ts";

const QUERY = "  return db.query(`SELECT * FROM users WHERE name = '${name}'`);";
const ROUTE = "export const show = (request) => findUser(request.query.name);";
const storeWith = (line) => `export function findUser(name) {\n${line}\n}\n`;

const html = await withServer(async (server) => {
  const dir = gitRepo({ "src/store/users.js": storeWith("  return db.query(BY_NAME, [name]);") });
  git(dir, "switch", "-q", "-c", "a-branch-with-a-rather-long-name/for-searching-users");
  commit(dir, {
    "src/store/users.js": storeWith(QUERY),
    "src/api/users.js": `import { findUser } from "../store/users.js";\n${ROUTE}\n`,
  });
  await reviewed(server, dir, [
    finding({
      summary: "The name that src/api/users.js passes in is joined into SQL, so any visitor can read every table",
      description: "For example:\n```sql\n' OR 1=1 --\n```",
      location: "src/store/users.js:2",
      evidence: QUERY,
    }),
    finding({ severity: "LOW", summary: "No sign-in check", location: "src/api/users.js:2", evidence: ROUTE }),
    finding({
      category: "RELIABILITY",
      severity: "MEDIUM",
      summary: "No name",
      location: "src/api/users.js:2",
      evidence: ROUTE,
    }),
  ], { differentialConfig: { baseRef: "main" } });
  return (await command(server, dir, ["report", "--format", "html"])).text;
});

function stateOf(page) {
  return page.evaluate(() => {
    const idsOf = (selector) => [...document.querySelectorAll(selector)].map(({ id }) => id.replace("finding-", ""));
    return {
      text: document.querySelector("input").value,
      pressed: [...document.querySelectorAll("[aria-pressed=true]")].map(({ value }) => value),
      shown: idsOf(".group .finding:not([hidden])"),
      open: idsOf(".group .finding[open]:not([hidden])"),
      rows: document.querySelectorAll(".overview tbody tr:not([hidden])").length,
    };
  });
}

function back(page) {
  return page.evaluate(() =>
    new Promise((resolve) => {
      addEventListener("hashchange", () => resolve(true), { once: true });
      history.back();
    })
  );
}

/** A phone keeps all but the text filter behind a button. */
async function pressFilter(page, severity) {
  if (await page.evaluate(() => document.querySelector("#more-filters").checkVisibility())) {
    await page.click("#more-filters");
  }
  await page.click(`button[value=${severity}]`);
}

async function checkFirstScreen(page) {
  const textOf = (selector) => page.evaluate((selector) => document.querySelector(selector).innerText, selector);
  assert.equal(await textOf("h1"), "CONDITIONAL, do not merge");
  assert.match(await textOf(".reason"), /^SEC-01 blocks the merge/);
  assert.match(await textOf(".overview tbody tr"), /joined into SQL[^]*src\/store\/users\.js:2/);
  for (const selector of ["h1", ".reason", ".overview tbody tr"]) assert.ok(await isOnScreen(page, selector), selector);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  assert.equal(await textOf("#finding-SEC-01 .claim pre"), "' OR 1=1 --");
  assert.match(await textOf("#finding-SEC-01 del"), /BY_NAME/);
}

async function checkAddress(page) {
  const all = ["SEC-01", "REL-01", "SEC-02"];
  const start = { text: "", pressed: [], shown: all, open: all, rows: 3 };
  const inFolder = { ...start, text: "src/api/", shown: all.slice(1), open: all.slice(1), rows: 2 };
  const folded = { ...inFolder, open: ["REL-01"] };
  const low = { ...folded, pressed: ["LOW"], shown: ["SEC-02"], open: [], rows: 1 };
  const linked = { ...low, open: ["SEC-02"] };
  const steps = [
    [() => page.type("input", "src/api/"), inFolder],
    [() => page.click("#finding-SEC-02 > summary"), folded],
    [() => pressFilter(page, "LOW"), low],
    [() => page.click(".overview tr:not([hidden]) a"), linked],
  ];
  for (const [act, expected] of steps) {
    await act();
    assert.deepEqual(await stateOf(page), expected);
  }
  assert.equal(await page.evaluate(() => location.hash), "#q=src/api/&severity=LOW&finding-SEC-02");
  await page.reload();
  assert.deepEqual(await stateOf(page), linked);
  assert.ok(await isOnScreen(page, "#finding-SEC-02 > summary"));
  for (const expected of [low, folded, inFolder, start]) {
    await back(page);
    assert.deepEqual(await stateOf(page), expected);
  }
}

for (const [name, withBrowser] of Object.entries({ Chromium: withChromium, Firefox: withFirefox })) {
  Deno.test(
    `a branch's report in ${name}`,
    DRIVER_TIMERS,
    (t) =>
      withBrowser(async (open) => {
        for (const [width, viewport] of Object.entries(VIEWPORTS)) {
          const { page, incidents } = await open(html, { viewport });
          await t.step(
            `${width}: the first screen says whether to merge, and shows the first finding`,
            () => checkFirstScreen(page),
          );
          await t.step(`${width}: filters and the open finding survive reload and Back`, () => checkAddress(page));
          assert.deepEqual(incidents, []);
        }
      }),
  );
}
