import assert from "node:assert/strict";
import axe from "axe-core";
import { visible } from "../../src/base/text.ts";
import { FORMATS } from "../../src/report/formats.ts";
import { reportOf } from "../../src/report/model/report.ts";
import { htmlGraph } from "../../src/graph_view/page.ts";
import {
  cleanSession,
  crowdedSession,
  failedSession,
  HOSTILE,
  hostileSession,
  largeGraph,
} from "../report/sample_sessions.ts";
import { DRIVER_TIMERS, withChromium } from "./browsers.ts";

const PHONE = { viewport: { width: 360, height: 740 } };
const reportPage = (session) => FORMATS.html(reportOf(session), {});
const graphPage = (graph, name) => htmlGraph(graph, { withoutGrammar: [], users: {} }, name);
const hostileGraph = {
  files: [HOSTILE, "b.js"],
  edges: { [HOSTILE]: ["b.js"] },
  unresolved: [{ path: HOSTILE, specifier: HOSTILE, line: 1 }],
  unanalysed: [{ path: HOSTILE, reason: HOSTILE }],
};
const PAGES = {
  "clean review": reportPage(cleanSession()),
  "failed review": reportPage(failedSession()),
  "200 findings": reportPage(crowdedSession()),
  "hostile review": reportPage(hostileSession()),
  "1,000 files": graphPage(largeGraph(), "shop"),
  "hostile graph": graphPage(hostileGraph, HOSTILE),
  "empty graph": graphPage({ files: [], edges: {}, unresolved: [], unanalysed: [] }, "empty"),
};

const unfoldAll = (page) => page.evaluate(() => document.querySelectorAll("details").forEach((one) => one.open = true));
const shownFindings = (page) => page.locator(".group .finding:visible").count();

Deno.test(
  "the HTML pages in Chromium",
  DRIVER_TIMERS,
  (t) =>
    withChromium(async (open) => {
      for (const [name, html] of Object.entries(PAGES)) {
        await t.step(`${name}: makes no request, raises no error and fits a phone`, async () => {
          const { page, incidents } = await open(html, PHONE);
          await unfoldAll(page);
          assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
          assert.equal(await page.locator("img, iframe, a:not([href^='#finding-'])").count(), 0);
          assert.equal(await page.locator("script").count(), 1);
          assert.deepEqual(incidents, []);
        });
      }

      await t.step("light and dark differ, and both pass axe's accessibility rules", async () => {
        const backgrounds = new Set();
        for (const colorScheme of ["light", "dark"]) {
          for (const name of ["failed review", "1,000 files"]) {
            const { page } = await open(PAGES[name], { colorScheme });
            await unfoldAll(page);
            await page.evaluate(axe.source);
            const { violations } = await page.evaluate("axe.run()");
            assert.deepEqual(violations.map(({ id, nodes }) => `${name}, ${colorScheme}: ${id} ${nodes[0].html}`), []);
            backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
          }
        }
        assert.equal(backgrounds.size, 2);
      });

      await t.step("markup stays text", async () => {
        const { page } = await open(PAGES["hostile review"]);
        assert.equal(await page.locator(".title").first().textContent(), visible(HOSTILE).replace("`x`", "x"));
        assert.equal(await page.locator("pre span").first().textContent(), visible(HOSTILE));
        const graph = (await open(PAGES["hostile graph"])).page;
        assert.deepEqual(await graph.locator("#focus button").allTextContents(), ["b.js", visible(HOSTILE)]);
      });

      await t.step("findings are filtered and unfolded by keyboard alone", async () => {
        const { page } = await open(PAGES["200 findings"]);
        assert.equal(await shownFindings(page), 200);
        await page.keyboard.press("/");
        await page.keyboard.press("Tab");
        await page.keyboard.press("Enter");
        assert.equal(await shownFindings(page), 50);
        await page.keyboard.press("/");
        await page.keyboard.type("MODULE_8.js");
        assert.equal(await page.getByRole("status").textContent(), "Showing 2 of 200 findings.");
        for (let stop = 0; stop < 11; stop++) await page.keyboard.press("Tab");
        await page.keyboard.press("Enter");
        assert.ok(await page.locator("#finding-F-8 pre").isVisible());
      });

      await t.step(
        "a finding shows its debate and direct callers, and can be found by standing or by link",
        async () => {
          const { page } = await open(PAGES["failed review"]);
          assert.deepEqual(await page.locator("#finding-OPEN .callers li").allTextContents(), [
            "src/api.js:3",
            "src/admin.js:3",
          ]);
          assert.match(
            await page.locator("#finding-DISPUTED .debate").innerText(),
            /invalid[^]*Sign in first[^]*rebutted/,
          );
          assert.equal(await page.getByRole("img", { name: "2 lines over budget", exact: true }).count(), 1);
          await page.getByLabel("Standing").selectOption("dismissed");
          assert.equal(await shownFindings(page), 1);
          await page.evaluate(() => location.hash = "finding-DISMISSED");
          await page.locator("#finding-DISMISSED .debate").waitFor({ timeout: 5000 });
        },
      );

      await t.step("with scripts off, every finding is there and the filters are not", async () => {
        const { page } = await open(PAGES["failed review"], { javaScriptEnabled: false });
        assert.equal(await shownFindings(page), 7);
        assert.equal(await page.getByRole("search").count(), 0);
      });

      await t.step("1,000 files: a few boxes that hold their labels, and a file that can be followed", async () => {
        const { page } = await open(PAGES["1,000 files"]);
        const widths = await page.locator(".box").evaluateAll((boxes) => boxes.map((box) => box.getBBox().width));
        assert.deepEqual(widths, Array(6).fill(150));
        assert.equal(await page.locator(".squares i").count(), 1000);
        await page.getByLabel("Find a file").fill("file_700");
        await page.keyboard.press("Tab");
        await page.keyboard.press("Enter");
        assert.match(
          await page.locator("#focus").innerText(),
          /file_700.ts[^]*depend on it · \d+[^]*file_529.ts\s+direct, in a cycle/i,
        );
        assert.equal(await page.locator(".squares .chosen").getAttribute("title"), "src/models/part0/file_700.ts");
        assert.equal(await page.locator(".squares .direct").count(), 2);
      });

      await t.step("every dependent is listed and marked, and only a cycle of files is drawn as one", async () => {
        const others = Array.from({ length: 40 }, (_, index) => `c/user${String(index).padStart(2, "0")}.js`);
        const edges = {
          ...Object.fromEntries(others.map((path) => [path, ["a/api.js"]])),
          "a/api.js": ["b/core.js"],
          "b/core.js": ["b/ring.js"],
          "b/ring.js": ["b/back.js"],
          "b/back.js": ["b/core.js", "a/leaf.js"],
        };
        const graphOf = (edges) => graphPage({ files: Object.keys(edges), edges, unresolved: [], unanalysed: [] }, "g");
        const { page } = await open(graphOf(edges));
        assert.equal(await page.locator(".link.closing").count(), 0);
        await page.getByLabel("Find a file").fill("core");
        await page.keyboard.press("Tab");
        await page.keyboard.press("Enter");
        await page.reload();
        assert.deepEqual(await page.locator("#focus ul").last().locator("li").allTextContents(), [
          "a/api.jsdirect",
          "b/back.jsdirect, in a cycle",
          "b/ring.js2 steps, in a cycle",
          ...others.map((path) => `${path}2 steps`),
        ]);
        assert.equal(await page.locator(".squares :is(.direct, .indirect)").count(), 43);
        assert.equal(await page.locator(".squares .cyclic").count(), 2);
        await page.goBack();
        await page.getByText("Matches · 1").waitFor({ timeout: 5000 });

        const ringed = await open(graphOf({ ...edges, "a/leaf.js": ["a/api.js"] }));
        assert.equal(await ringed.page.locator(".link.closing").count(), 1);
      });
    }),
);
