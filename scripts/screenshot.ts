// Writes docs/report.png: the top of the demo's HTML report. Needs Chromium on PATH.
import { join } from "node:path";
import { withChromium } from "../tests/browser/chromium.ts";
import { inTempDir, REPOSITORY, run } from "./build/process.ts";

const WIDTH = 980;

const html = await inTempDir(async (dataDir) => {
  await run(Deno.execPath(), ["run", "-A", "scripts/demo.ts", dataDir]);
  const [{ name: id }] = Deno.readDirSync(join(dataDir, "sessions"));
  return await run(Deno.execPath(), [
    "run",
    "-A",
    "src/main.ts",
    "report",
    id,
    "--format",
    "html",
    "--data-dir",
    dataDir,
  ]);
});

await withChromium(async (open: CallableFunction) => {
  const { page } = await open(html, { viewport: { width: WIDTH, height: 600 } });
  const findings = await page.locator("[aria-labelledby=findings]").boundingBox();
  const clip = { x: 0, y: 0, width: WIDTH, height: Math.ceil(findings.y + findings.height) + 24 };
  await page.screenshot({ path: join(REPOSITORY, "docs/report.png"), fullPage: true, clip });
});
