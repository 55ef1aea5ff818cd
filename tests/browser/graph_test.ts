// The graph page, as `elenchus graph` writes it.
import assert from "node:assert/strict";
import { command } from "../gate/commands.ts";
import { tempDir } from "../support/files.ts";
import { arriveAt, DRIVER_TIMERS, isOnScreen, VIEWPORTS, withChromium, wordsCutInTwo } from "./browsers.ts";

const run = async (dir, ...words) => (await command({ dataDir: tempDir() }, dir, words)).text;
const numbered = (count, fileOf) => Object.fromEntries(Array.from({ length: count }, (_, index) => fileOf(index)));

const WITH_TEMPLATES = {
  "web/index.html": '<script src="checkout.js"></script>\n',
  "web/checkout.js": 'import { taxRate } from "./rates.js";\nexport const grossPrice = (net) => net * taxRate;\n',
  "web/rates.js": "export const taxRate = 1.2;\n",
  "web/unused.js": "export const neverCalled = 1;\n",
  "app/helpers/money.rb": "def format_money(cents)\n  cents / 100\nend\n",
  "app/views/order.html.erb": "<p><%= format_money(order.cents) %></p>\n",
  "jvm/PriceTable.java": "package shop;\npublic class PriceTable {}\n",
  "jvm/Invoice.scala": "package shop\nclass InvoiceWriter {\n  val table = new PriceTable()\n}\n",
  "jvm/Mailer.scala": "package shop\nobject Mailer {\n  val writer = new InvoiceWriter()\n}\n",
  "lib/hub.js": "export const hub = 1;\n",
  ...numbered(25, (index) => [`lib/spoke${index}.js`, 'import { hub } from "./hub.js";\n']),
  "lib/demo.html": '<script src="spoke1.js"></script>\n',
};

/** Twelve folders that all import from `core`, of which three import `core/rare.js`. */
const MANY_FOLDERS = {
  "core/common.js": "export const common = 1;\n",
  "core/rare.js": "export const rare = 1;\n",
  ...numbered(48, (index) => [
    `feature_number_${index % 12}/components/subscription_settings${index}.js`,
    `import "../../core/${index < 3 ? "rare" : "common"}.js";\n`,
  ]),
};

async function dependentsOnPage(page, path) {
  await arriveAt(page, `file=${path}`);
  assert.equal(await page.locator("#focus b").textContent(), path);
  return await page.locator("#focus ul").last().locator("li")
    .evaluateAll((items) =>
      items.map(({ firstChild, lastChild }) => `${firstChild.textContent}: ${lastChild.textContent}`)
    );
}

async function dependentsByImpact(dir, path) {
  const { affected } = JSON.parse(await run(dir, "impact", path, "--format", "json"));
  return affected.map(({ path, depth, foundByName }) =>
    `${path}: ${depth === 1 ? "direct" : `${depth} steps`}${foundByName ? ", found by name" : ""}`
  );
}

Deno.test("the graph page in Chromium", DRIVER_TIMERS, (t) =>
  withChromium(async (open) => {
    await t.step("each file of a project with templates has the dependents that impact gives", async () => {
      const dir = tempDir(WITH_TEMPLATES);
      const { page, incidents } = await open(await run(dir, "graph", "--format", "html"));
      const shown = {};
      for (const path of Object.keys(WITH_TEMPLATES)) {
        shown[path] = await dependentsOnPage(page, path);
        assert.deepEqual(shown[path], await dependentsByImpact(dir, path), path);
      }
      assert.deepEqual(shown["web/rates.js"], ["web/checkout.js: direct", "web/index.html: 2 steps, found by name"]);
      assert.deepEqual(shown["app/helpers/money.rb"], ["app/views/order.html.erb: direct, found by name"]);
      assert.deepEqual(shown["jvm/PriceTable.java"], ["jvm/Invoice.scala: direct, found by name"]);
      assert.deepEqual(shown["web/unused.js"], []);
      assert.match(await page.locator(".tiles").innerText(), /\b5\s+not analysed/);
      assert.deepEqual(incidents, []);
    });

    await t.step("a file that is not code says that its names were not sought", async () => {
      const dir = tempDir({ "app.js": 'import "./rates.json";\n', "rates.json": '{"taxRate": 1}\n' });
      const { page } = await open(await run(dir, "graph", "--format", "html"));
      assert.deepEqual(await dependentsOnPage(page, "rates.json"), ["app.js: direct"]);
      assert.match(await page.locator("#focus > small").textContent(), /only imports are followed/);
    });

    const html = await run(tempDir(MANY_FOLDERS), "graph", "--format", "html");
    for (const [width, viewport] of Object.entries(VIEWPORTS)) {
      await t.step(`${width}: the search is on the first screen, and paths break between their names`, async () => {
        const { page } = await open(html, { viewport });
        assert.ok(await isOnScreen(page, "#panel input"));
        assert.ok(await isOnScreen(page, "#focus li"));
        assert.deepEqual(await wordsCutInTwo(page, "#focus button, .map code"), []);
      });

      await t.step(`${width}: a link brings its file into view, and lights only what uses that file`, async () => {
        const { page } = await open(html, { viewport });
        await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
        await arriveAt(page, "file=core/rare.js");
        assert.ok(await isOnScreen(page, "#focus b"));
        await page.reload();
        assert.ok(await isOnScreen(page, "#focus b"));
        const lit = await page.locator(".box.direct title").allTextContents();
        assert.deepEqual(lit.sort(), [0, 1, 2].map((index) => `feature_number_${index}/`));
        assert.equal(await page.locator(".link.direct").count(), 3);

        await page.getByRole("button", { name: "Clear" }).click();
        assert.equal(await page.locator(".chosen:not(li)").count(), 0);
        await arriveAt(page, "file=core/gone.js");
        assert.equal(await page.locator("#focus b").textContent(), "core/gone.js is not in this graph.");
      });
    }
  }));
