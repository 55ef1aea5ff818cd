// @ts-nocheck: test code has no annotations, and scripts/screenshot.ts, which is checked, imports this.
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { tempDir } from "../support/files.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

function executable() {
  const onPath = (Deno.env.get("PATH") ?? "").split(delimiter).flatMap((dir) => NAMES.map((name) => join(dir, name)));
  const found = Deno.env.get("ELENCHUS_TEST_CHROMIUM") || onPath.find(isFile);
  if (!found) throw new Error("Put Chromium on PATH, or name it in ELENCHUS_TEST_CHROMIUM.");
  return found;
}

function isFile(path) {
  try {
    return Deno.statSync(path).isFile;
  } catch {
    return false;
  }
}

/**
 * Runs `use` with a function that opens HTML as a file. It resolves to the page, and to `incidents`: every request,
 * script error, console message and dialog that the page goes on to cause.
 */
export async function withChromium(use) {
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  const browser = await chromium.launch({ executablePath: executable(), args });
  try {
    await use(async (html, options = {}) => {
      const page = await browser.newPage({ viewport: { width: 1100, height: 800 }, offline: true, ...options });
      const url = pathToFileURL(join(tempDir({ "page.html": html }), "page.html")).href;
      const incidents = [];
      page.on("request", (request) => request.url() !== url && incidents.push(`request ${request.url()}`));
      page.on("pageerror", (error) => incidents.push(`error ${error.message}`));
      page.on("console", (message) => incidents.push(`console ${message.text()}`));
      page.on("dialog", (dialog) => incidents.push("dialog") && dialog.dismiss());
      await page.goto(url);
      return { page, incidents };
    });
  } finally {
    await browser.close();
  }
}
