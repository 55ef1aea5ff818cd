import assert from "node:assert/strict";
import { REPOSITORY } from "../support/cli.ts";
import { assertWholePage, flawedBranch, readOnePage, withClient } from "./support.ts";

const SETTINGS = {
  security: { auth: { selectedType: "gemini-api-key" }, folderTrust: { enabled: false } },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

Deno.test("Gemini CLI validates and installs the extension, runs its command, and passes on a whole page", async () => {
  const project = flawedBranch();
  await withClient({
    npmPackage: "@google/gemini-cli@0.72.0",
    project,
    script: readOnePage(project),
    homeFiles: () => ({ ".gemini/settings.json": JSON.stringify(SETTINGS) }),
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "none" }),
  }, async ({ run, turns }) => {
    const extension = `${REPOSITORY}plugins/gemini/elenchus`;
    await run("gemini", "extensions", "validate", extension);
    await run("gemini", "extensions", "install", "--consent", extension);
    await run("gemini", "--model", "gemini-2.5-pro", "--yolo", "--prompt", "/elenchus:verify with care for races");
    assert.match(turns[0].said, /Review code with the Elenchus tools[^]*with care for races/);
    assert.match(turns[0].system, /elenchus-critic/);
    assertWholePage(turns.at(-1).results[1]);
  });
});
