import { serverTests } from "../support/client.ts";
import { tempDir, writeFiles } from "../support/files.ts";
import { APP, COMPARE, coverage, FAST, finding, LOGIN, LOGOUT, SQL, startReview } from "../support/review.ts";
import { dismiss, gateIn, reviewed } from "./commands.ts";

const FIXED = LOGIN.replace(SQL.evidence, 'const sql = query("SELECT * FROM users WHERE name = ?", name);');
const STANDING = /SEC-01 at .*nobody has dismissed it/;
const valid = (issueId, more) => ({ issueId, verdict: "VALID", reason: "It holds.", ...more });

/** A project in which a review has confirmed one HIGH finding, SEC-01. */
async function flawed(server) {
  const first = await reviewed(server, APP, [finding()]);
  return { first, dir: first.dir, gate: gateIn(server, first.dir) };
}

async function raised(server, project, issuesRaised) {
  const review = await startReview(server, project, FAST);
  await review.read();
  await review.verifier({ issuesRaised, ...coverage() });
  return review;
}

serverTests("gate: findings", {
  async "a counting finding fails at or above --fail-on, and FAIL always does"(server) {
    const { gate } = await flawed(server);
    await gate(1, /HIGH SEC-01 at src\/login.js:4: The name reaches SQL \(fingerprint [0-9a-f]{16}\)/);
    await gate(0, /Gate passed/, "--fail-on", "critical");
    const low = gateIn(server, (await reviewed(server, APP, [finding({ severity: "LOW" })])).dir);
    await low(0, /Gate passed/);
    await low(1, /LOW SEC-01/, "--fail-on", "LOW");
    const failed = await raised(server, APP, []);
    await failed.end("FAIL");
    await gateIn(server, failed.dir)(1, /ended with FAIL/);
  },

  async "a finding outranks an unfinished review, and both are printed"(server) {
    const { dir } = await raised(server, APP, [finding()]);
    await gateIn(server, dir)(1, /SEC-01[^]*has not ended/);
  },

  async "a lazier session does not wash a finding out, even once its code has moved"(server) {
    const { dir, gate } = await flawed(server);
    await reviewed(server, dir);
    await gate(1, STANDING);
    writeFiles(dir, { "src/login.js": null, "src/signin.js": `// Moved.\n${LOGIN.replaceAll("  ", "\t")}` });
    await reviewed(server, dir);
    await gate(1, /SEC-01 at src\/signin.js:5/);
    writeFiles(dir, { "src/signin.js": FIXED });
    await reviewed(server, dir);
    await gate(0, /Gate passed/);
  },

  async "a finding that nobody ruled on outlives its session only if it is CRITICAL or HIGH"(server) {
    const { dir } = await raised(server, APP, [finding({ severity: "MEDIUM" })]);
    await reviewed(server, dir);
    await gateIn(server, dir)(0, /Gate passed/, "--fail-on", "low");
    await raised(server, dir, [finding()]);
    await reviewed(server, dir);
    await gateIn(server, dir)(1, STANDING);
  },

  async "a dismissal settles it, until it is confirmed again"(server) {
    const { first, dir, gate } = await flawed(server);
    const second = await first.reverify();
    await second.verifier();
    await dismiss(second, "SEC-01", COMPARE);
    await second.finish();
    await gate(0, /Gate passed/);
    await reviewed(server, dir, [finding()]);
    await reviewed(server, dir);
    await gate(1, STANDING);
  },

  async "a challenge that nobody conceded settles nothing, nor does a dismissal that was rolled back"(server) {
    const { first, dir, gate } = await flawed(server);
    const second = await first.reverify();
    await second.verifier();
    await second.critic({ verdicts: [{ issueId: "SEC-01", verdict: "INVALID", reason: "No.", ...COMPARE }] });
    await second.call("checkpoint");
    await second.verifier({ responses: [{ issueId: "SEC-01", action: "CONCEDE", reason: "True." }] });
    await second.call("rollback", { toRound: 2 });
    await reviewed(server, dir);
    await gate(1, STANDING);
  },

  async "dismissing another claim about the same lines leaves the confirmed one standing"(server) {
    const review = await raised(server, APP, [finding(), finding({ summary: "Another claim" })]);
    await review.critic({ verdicts: [valid("SEC-01")] });
    await dismiss(review, "SEC-02", COMPARE);
    await review.finish();
    await reviewed(server, review.dir);
    await gateIn(server, review.dir)(1, STANDING);
  },

  async "a rollback does not undo a confirmation"(server) {
    const review = await raised(server, APP, []);
    await review.call("checkpoint");
    await review.verifier({ issuesRaised: [finding()] });
    await review.critic({ verdicts: [valid("SEC-01")] });
    await review.call("rollback", { toRound: 1 });
    await review.finish();
    await gateIn(server, review.dir)(1, /SEC-01 .* and rolled back/);
  },

  async "raising it again as LOW does not lower it, but a cited regrade does"(server) {
    const { first, dir, gate } = await flawed(server);
    await reviewed(server, dir, [finding({ severity: "LOW" })]);
    await gate(1, STANDING);
    const again = await first.reverify();
    await again.verifier();
    await again.critic({ verdicts: [valid("SEC-01", { severity: "LOW", ...COMPARE })] });
    await again.finish();
    await gate(0, /Gate passed/);
  },

  async "a merged finding stands until the one that took it in is judged"(server) {
    const { first, dir, gate } = await flawed(server);
    const second = await first.reverify();
    await second.verifier({ issuesRaised: [finding({ id: "WIDER", ...COMPARE })] });
    await second.critic({ verdicts: [valid("SEC-01", { duplicateOf: "WIDER" })] });
    await reviewed(server, dir);
    await gate(1, STANDING);
    const third = await second.reverify();
    await third.verifier();
    await dismiss(third, "WIDER", LOGOUT);
    await third.finish();
    await gate(0, /Gate passed/);
  },

  async "a resolved finding stands again when its fix is reverted"(server) {
    const { first, dir, gate } = await flawed(server);
    first.edit({ "src/login.js": FIXED });
    await (await first.reverify()).finish();
    await gate(0, /Gate passed/);
    first.edit({ "src/login.js": LOGIN });
    await reviewed(server, dir);
    await gate(1, /SEC-01 at src\/login.js:4/);
  },

  async "a fix in another file settles it, though the cited code is the same"(server) {
    const { first, gate } = await flawed(server);
    first.edit({ "src/db.js": "export const db = { one: (sql) => driver.first(sanitize(sql)) };\n" });
    await first.call("apply_fix", { issueId: "SEC-01", fixDescription: "Sanitise.", filesModified: ["src/db.js"] });
    await (await first.reverify()).finish();
    await gate(0, /Gate passed/);
  },

  async "the team can accept the risk, and withdraw that"(server) {
    const dir = tempDir(APP);
    const review = await reviewed(server, dir, [finding()], { target: "src" });
    const { fingerprint } = await review.issue("SEC-01");
    review.edit({
      ".elenchus.json": JSON.stringify({ accepted: [{ fingerprint, severity: "HIGH", reason: "Internal." }] }),
    });
    await reviewed(server, dir, [finding()], { target: "src" });
    await gateIn(server, dir)(0, /Gate passed/);
    review.edit({ ".elenchus.json": null });
    await gateIn(server, dir)(1, /do not accept it/);
  },

  async "an older session is told of a later finding, and does not answer for it"(server) {
    const { id, dir } = await reviewed(server, APP);
    await reviewed(server, dir, [finding()]);
    await gateIn(server, dir)(0, /Confirmed after this review: HIGH SEC-01/, id);
  },
});
