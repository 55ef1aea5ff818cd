// @ts-nocheck: test code has no annotations, and scripts/screenshot.ts, which is checked, imports this.
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";
import { tempDir } from "../support/files.ts";

export const VIEWPORTS = { desktop: { width: 1280, height: 720 }, phone: { width: 360, height: 640 } };
/** Options for a test, since the drivers leave timers of their own behind. */
export const DRIVER_TIMERS = { sanitizeOps: false, sanitizeResources: false };

function executable(variable, names) {
  const onPath = (Deno.env.get("PATH") ?? "").split(delimiter).flatMap((dir) => names.map((name) => join(dir, name)));
  const found = Deno.env.get(variable) || onPath.find(isFile);
  if (!found) throw new Error(`Put ${names[0]} on PATH, or name it in ${variable}.`);
  return found;
}

function fileUrlOf(html) {
  return pathToFileURL(join(tempDir({ "page.html": html }), "page.html")).href;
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
  const names = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
  const browser = await chromium.launch({ executablePath: executable("ELENCHUS_TEST_CHROMIUM", names), args });
  try {
    await use(async (html, options = {}) => {
      const page = await browser.newPage({ viewport: { width: 1100, height: 800 }, offline: true, ...options });
      const url = fileUrlOf(html);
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

/** The same in Firefox, where only script errors are incidents. Playwright drives only its own build of Firefox. */
export async function withFirefox(use) {
  const executablePath = executable("ELENCHUS_TEST_FIREFOX", ["firefox-esr", "firefox", "firefox.exe"]);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  try {
    await use(async (html, { viewport }) => {
      const page = await browser.newPage();
      const incidents = [];
      page.on("pageerror", (error) => incidents.push(`error ${error.message}`));
      await page.setViewport(viewport);
      await page.goto(fileUrlOf(html));
      return { page, incidents };
    });
  } finally {
    await browser.close();
  }
}

export function isOnScreen(page, selector) {
  return page.evaluate((selector) => {
    const { top, bottom, left, right, height } = document.querySelector(selector).getBoundingClientRect();
    return height > 0 && top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
  }, selector);
}

/** As when a link is pasted into the open tab. */
export function arriveAt(page, hash) {
  return page.evaluate((hash) =>
    new Promise((resolve) => {
      addEventListener("hashchange", () => resolve(true), { once: true });
      location.hash = hash;
    }), hash);
}

/** The names in paths, within these elements, that lie on two lines. */
export function wordsCutInTwo(page, selector) {
  return page.locator(selector).evaluateAll((elements) => {
    const cut = [];
    for (const text of elements.flatMap((element) => [...element.childNodes]).filter((node) => node instanceof Text)) {
      for (const { 0: word, index } of text.data.matchAll(/\w+/g)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) cut.push(word);
      }
    }
    return cut;
  });
}
