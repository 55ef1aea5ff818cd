// Writes docs/report.png: the top of the HTML report of a real branch. Needs Chromium, and this project's history.
import { join } from "node:path";
import { withChromium } from "../tests/browser/browsers.ts";
import { withServer } from "../tests/support/client.ts";
import { git } from "../tests/support/git.ts";
import { startReview } from "../tests/support/review.ts";
import { inTempDir, REPOSITORY, run } from "./build/process.ts";
import { BRANCH, COMMIT, CRITIC, VERIFIER } from "./screenshot/review.ts";

const WIDTH = 1040;

function reportOfBranch(folder: string): Promise<string> {
  git(folder, "clone", "-q", "--no-checkout", REPOSITORY, ".");
  git(folder, "switch", "-q", "-C", "main", `${COMMIT}~`);
  git(folder, "switch", "-q", "-C", BRANCH, COMMIT);
  return withServer(async (server: { dataDir: string }) => {
    const options = { differentialConfig: { baseRef: "main" }, verificationMode: { mode: "fast-track" } };
    const review = await startReview(server, folder, { ...options, requirements: "Find bugs" });
    await review.read();
    await review.verifier(VERIFIER);
    await review.critic(CRITIC);
    await review.end("PASS");
    const words = ["report", review.id, "--format", "html", "--data-dir", server.dataDir];
    return await run(Deno.execPath(), ["run", "-A", "src/main.ts", ...words]);
  });
}

const html = await inTempDir(reportOfBranch);
await withChromium(async (open: CallableFunction) => {
  const { page } = await open(html, { viewport: { width: WIDTH, height: 600 } });
  const first = await page.locator(".finding").first().boundingBox();
  const clip = { x: 0, y: 0, width: WIDTH, height: Math.ceil(first.y + first.height) + 6 };
  await page.screenshot({ path: join(REPOSITORY, "docs/report.png"), fullPage: true, clip });
});
