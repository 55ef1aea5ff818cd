// docs/walkthrough.md: a small branch, reviewed by scripted roles through the real server.
import { CATEGORIES } from "../../src/debate/state/issue.ts";
import { withServer } from "../../tests/support/client.ts";
import { tempDir, writeFiles } from "../../tests/support/files.ts";
import { git, gitBytes } from "../../tests/support/git.ts";
import { BRANCH, CAP, CHARGE, DISCOUNT, FIX, MAIN, SIGNATURE, SUM } from "./shop.ts";
import { Transcript } from "./transcript.ts";

const INTRODUCTION = `# A worked review

This page follows one small branch from the first call to the gate. \`deno task docs\` writes it by running the real \
server, and a test keeps it current. The Verifier and the Critic are scripted here; in use, your client's model makes \
these calls. Replies are cut to the keys that matter, and the [glossary](glossary.md) explains the terms.`;

export function workedReview(): Promise<string> {
  const folder = tempDir();
  git(folder, "init", "-q");
  commitFiles(folder, MAIN, "Sell things");
  git(folder, "switch", "-q", "-c", "coupons");
  commitFiles(folder, BRANCH, "Take coupons off the total");

  return withServer(async (server: ConstructorParameters<typeof Transcript>[0]) => {
    const page = new Transcript(server, folder);
    page.say(INTRODUCTION);
    const sessionId = await startAndRead(page, folder);
    await raiseFindings(page, sessionId);
    await debate(page, sessionId);
    await endAndGate(page, sessionId);
    await fix(page, folder);
    return page.page();
  });
}

/** A fixed date gives a fixed commit id. */
function commitFiles(folder: string, files: Record<string, string>, message: string): void {
  const date = "2026-01-17T12:00:00Z";
  writeFiles(folder, files);
  git(folder, "add", "-A");
  gitBytes(folder, ["commit", "-q", "-m", message], { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date });
}

function startOf(workingDir: string): Record<string, unknown> {
  return {
    target: ".",
    workingDir,
    serve: true,
    differentialConfig: { baseRef: "main", resume: true },
    verificationMode: { mode: "fast-track" },
  };
}

async function startAndRead(page: Transcript, workingDir: string): Promise<string> {
  page.say("## 1. Start");
  page.say(
    "The branch `coupons` gives `totalOf` a second parameter, and updates one of its two callers. With `serve`, the " +
      "reply holds the Verifier's brief, which is left out here, and then the code: each change with its removed " +
      "lines, and the call in `src/checkout.js`, which the branch did not touch. Only lines that were served count as read.",
  );
  const started = await page.call("start_session", startOf(workingDir), {
    keys: ["sessionId", "files", "nextStep"],
    text: /^\+ marks.*/ms,
  });
  const sessionId = String(started.sessionId);
  page.standIn(sessionId, "2026-01-17_root_a1b2c3");

  page.say("## 2. Look things up");
  page.say("The model can look up anything else in the project.");
  await page.call("search", { sessionId, text: ["coupon"] }, { keys: ["results"], text: /^src\/cart\.js.*/ms });
  return sessionId;
}

async function raiseFindings(page: Transcript, sessionId: string): Promise<void> {
  page.say("## 3. Raise findings");
  page.say(
    "The Verifier raises three findings. The server checks each quote against the file, and rejects the third, whose " +
      "code does not exist. Each category without a finding needs a cited clean area, and the review one edge case.",
  );
  await page.call("submit_round", {
    sessionId,
    role: "verifier",
    output: "One caller was not updated.",
    issuesRaised: [{
      category: "CORRECTNESS",
      severity: "HIGH",
      summary: "checkout passes no percentOff, so it charges NaN",
      description: "100 - undefined is NaN, which reaches card.charge for every order.",
      trigger: "Any checkout",
      ...SIGNATURE,
      suggestedFix: "export function totalOf(order, percentOff = 0) {",
    }, {
      category: "SECURITY",
      severity: "MEDIUM",
      summary: "A coupon above 100% makes the total negative",
      description: "Nothing bounds percentOff.",
      ...DISCOUNT,
    }, {
      category: "SECURITY",
      severity: "LOW",
      summary: "The coupon is logged",
      description: "Anyone who reads the log can use it.",
      location: "src/cart.js:5",
      evidence: "console.log(coupon.code);",
    }],
    cleanAreas: [
      { category: "RELIABILITY", reason: "No coupon is fine.", ...CAP },
      { category: "MAINTAINABILITY", reason: "One formula.", ...DISCOUNT },
      { category: "PERFORMANCE", reason: "One pass.", ...SUM },
    ],
    edgeCases: [{ scenario: "An empty order", handled: true, ...SUM }],
  }, { keys: ["accepted.id", "rejectedItems.item", "rejectedItems.reason", "next"] });
}

async function debate(page: Transcript, sessionId: string): Promise<void> {
  page.say("## 4. Debate");
  page.say(
    "The Critic starts from a fresh context. Its brief has each claim with the code around it, and leaves out the " +
      "Verifier's description and severity. This is one of its claims.",
  );
  await page.call("get_role_prompt", { sessionId, role: "critic" }, { text: /^.*COR-01(?:\n(?!#)|.)*/m });
  page.say("It upholds one claim, and refutes the other by citing the code that prevents it.");
  await page.call("submit_round", {
    sessionId,
    role: "critic",
    output: "One claim holds.",
    verdicts: [
      { issueId: "COR-01", verdict: "VALID", reason: "checkout passes one argument.", ...CHARGE },
      { issueId: "SEC-01", verdict: "INVALID", reason: "The only caller with a coupon caps it at 100.", ...CAP },
    ],
  }, { keys: ["next"] });
  page.say("A challenged finding is dismissed only when its raiser concedes. The Verifier could rebut once instead.");
  await page.call("submit_round", {
    sessionId,
    role: "verifier",
    output: "The cap covers it.",
    responses: [{ issueId: "SEC-01", action: "CONCEDE", reason: "I had overlooked the cap." }],
  }, { keys: ["next"] });
}

async function endAndGate(page: Transcript, sessionId: string): Promise<void> {
  page.say("## 5. End");
  page.say("The model cannot choose a better verdict than the record supports.");
  const refusal = await page.call("end_session", { sessionId, verdict: "PASS" }, {
    keys: ["error", "message", "allowedVerdict"],
    refused: true,
  });
  await page.call("end_session", { sessionId, verdict: refusal.allowedVerdict }, { keys: ["verdict"] });
  page.say(
    "[The gate](gate.md) reads the same record, and exits 1.",
  );
  await page.command(["gate", "--base", "main"], 1);
  page.say("The author gets a [report](reports.md), which starts like this.");
  await page.command(["report"], 0, /^.*?(?=\n\n<details>)/s);
}

async function fix(page: Transcript, workingDir: string): Promise<void> {
  page.say("## 6. Fix");
  page.say(
    "The author takes the suggested fix and pushes. The next session starts in the same way, and resumes the first: " +
      "it carries the finding over. Code that is as it was is not served again, but this fix changes a signature, " +
      "so both callers are.",
  );
  commitFiles(workingDir, FIX, "Default to no discount");
  const started = await page.call("start_session", startOf(workingDir), { keys: ["sessionId", "resumed"] });
  const sessionId = String(started.sessionId);
  page.standIn(sessionId, "2026-01-17_root_d4e5f6");
  await page.callUnprinted("get_context", { sessionId });
  await page.callUnprinted("submit_round", {
    sessionId,
    role: "verifier",
    output: "The fix adds no flaw.",
    cleanAreas: CATEGORIES.map((category) => ({ category, reason: "As before.", ...DISCOUNT })),
    edgeCases: [{ scenario: "No percentOff", handled: true, ...DISCOUNT }],
  });
  page.say("The Verifier's round finds nothing new. Only the Critic can say that the fix works.");
  await page.call("submit_round", {
    sessionId,
    role: "critic",
    output: "checkout charges the full price.",
    issuesResolved: ["COR-01"],
  }, { keys: ["next"] });
  await page.call("end_session", { sessionId, verdict: "PASS" }, { keys: ["verdict"] });
  await page.command(["gate", "--base", "main"], 0);
}
