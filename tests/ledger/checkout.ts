// A repository with a branch, as its author and their reviewer use it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { command } from "../gate/commands.ts";
import { tempDir } from "../support/files.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { coverage, FAST, finding, startReview } from "../support/review.ts";

export const FLAW = "return eval(text);";
export const TRIMMED = "return eval(text.trim());";
export const FIX = "return JSON.parse(text);";
export const GUARD = "if (!/^[0-9+]+$/.test(text)) return null;";
export const LIMIT = "if (text.length > 100) return null;";

/** The file whose function `run` has these lines. */
export function rules(...lines) {
  const body = lines.map((line) => `  ${line}\n`).join("");
  return {
    "rules.js":
      `export function run(text, order) {\n${body}}\n\nexport function count(rules) {\n  return rules.length;\n}\n`,
  };
}

export const SAFE = rules(LIMIT, "return Number(text);");
export const FLAWED = rules(LIMIT, FLAW);
export const GUARDED = rules(LIMIT, GUARD, FLAW);
export const FIXED = rules(LIMIT, FIX);
export const OTHER = { "tax.js": "export function taxOf(cents) {\n  return Math.round(cents * 0.2);\n}\n" };
export const settings = (values) => ({ ".elenchus.json": `${JSON.stringify(values)}\n` });

export class Checkout {
  constructor(server, dir) {
    this.server = server;
    this.dir = dir;
  }

  /** Main has `start`, and the branch `feature` is checked out with `files` committed, if there are any. */
  static of(server, files, start = SAFE) {
    const checkout = new Checkout(server, gitRepo({ "README.md": "Shop\n", ...start }));
    checkout.git("switch", "-qc", "feature");
    if (files) checkout.push(files);
    return checkout;
  }

  /** A branch on which a review has confirmed the flaw. */
  static async failed(server, files = FLAWED, fields = {}) {
    const checkout = Checkout.of(server, files);
    await checkout.reviewed([checkout.flaw(fields)]);
    return checkout;
  }

  git(...args) {
    return git(this.dir, ...args);
  }

  push(files) {
    return commit(this.dir, files);
  }

  /** Runs `act` on main, and comes back. */
  async onMain(act) {
    this.git("switch", "-q", "main");
    await act();
    this.git("switch", "-q", "-");
  }

  move() {
    const moved = join(tempDir(), "moved");
    Deno.renameSync(this.dir, moved);
    this.dir = moved;
  }

  /** Another clone, with the same branch checked out and a main of its own. */
  clone(...flags) {
    const clone = new Checkout(this.server, tempDir());
    clone.git("clone", "-q", "--no-single-branch", ...flags, `file://${this.dir}`, ".");
    clone.git("branch", "main", "origin/main");
    return clone;
  }

  /** As CI checks a pull request out: its merge into main, detached. */
  mergeRef(branch = "feature") {
    this.git("switch", "-q", "--detach", "main");
    this.git("merge", "-q", "--no-ff", "-m", "Merge", branch);
  }

  cite(evidence, path = "rules.js") {
    const index = Deno.readTextFileSync(join(this.dir, path)).split("\n").findIndex((line) => line.includes(evidence));
    assert.ok(index >= 0, `${path} lacks ${evidence}`);
    return { location: `${path}:${index + 1}`, evidence };
  }

  flaw(fields = {}, line = FLAW) {
    return finding({ severity: "CRITICAL", summary: "The text is run as code", ...this.cite(line), ...fields });
  }

  /** Starts a review as `verify` does. */
  start({ resume = true, baseRef = "main", ...options } = {}) {
    const terms = { ...FAST, requirements: undefined, differentialConfig: { baseRef, resume } };
    return startReview(this.server, this.dir, { ...terms, ...options });
  }

  /** A review in which the Critic upholds `findings` and accepts any fix. With none, it misses every flaw. */
  async reviewed(findings = [], options = {}) {
    const review = await this.start(options);
    await review.finish(findings);
    return review;
  }

  /** A review of the whole of main. */
  audit(fields = {}) {
    return this.onMain(() => this.reviewed([this.flaw(fields)], { differentialConfig: undefined }));
  }

  /** A review that has had the Verifier's round. */
  async debated(findings = [], options = {}) {
    const review = await this.start(options);
    await review.read();
    await review.verifier({ issuesRaised: findings, ...coverage(review.quotable ?? this.cite("export function run")) });
    return review;
  }

  /** The Critic closes the one open finding, on the guard. `how` is "dismissal", "lower grade" or "resolution". */
  async close(how) {
    const review = await this.debated();
    const [{ id: issueId }] = await review.call("get_issues", { status: "unresolved" });
    if (how === "resolution") {
      await review.call("apply_fix", { issueId, fixDescription: "Allow only sums.", filesModified: ["rules.js"] });
    } else {
      const ruling = how === "dismissal" ? { verdict: "INVALID" } : { verdict: "VALID", severity: "LOW" };
      await review.critic({ verdicts: [{ issueId, reason: "Only sums get there.", ...ruling, ...this.cite(GUARD) }] });
    }
    if (how === "dismissal") await review.verifier({ responses: [{ issueId, action: "CONCEDE", reason: "True." }] });
    await review.finish();
  }

  /** Runs a command that must succeed. */
  async run(...words) {
    const { code, text } = await command(this.server, this.dir, words);
    assert.equal(code, 0, text);
    return text;
  }

  decide(verb, subject) {
    return this.run(verb, subject, "--reason", "We looked.", "--by", "Kim");
  }

  /** What `gate --json` prints. Its exit code must be `exitCode`, and one of its reasons `reason`, if that is given. */
  async gate(exitCode, reason = undefined, words = ["--base", "main"]) {
    const { code, text } = await command(this.server, this.dir, ["gate", "--json", ...words]);
    assert.equal(code, exitCode, text);
    // A refusal is also printed as text, after the JSON.
    const ruling = JSON.parse(text.slice(0, text.indexOf("\n}") + 2));
    if (reason) assert.ok(ruling.reasons.some(({ code }) => code === reason), `no ${reason} in ${text}`);
    return ruling;
  }

  /** The gate fails on the flaw, wherever it is now. */
  async assertBlocked(line = FLAW, severity = "CRITICAL") {
    const { findings } = await this.gate(1);
    const blocking = findings.filter(({ blocks }) => blocks).map(({ severity, location }) => `${severity} ${location}`);
    assert.deepEqual(blocking, [`${severity} ${this.cite(line).location}`]);
  }

  /** The gate is shut until a review, which cannot end without its Critic's ruling on the rewritten flaw. */
  async assertAwaitsCritic(options = {}, line = TRIMMED) {
    await this.gate(2, "UNCHECKED_FIX");
    const review = await this.debated([], options);
    const pending = (await review.issues()).filter(({ fixPending }) => fixPending);
    assert.equal(pending.length, 1, "the finding is before the Critic");
    assert.ok((await review.blockers()).includes("UNVERIFIED_FIX"));
    await review.refused("end_session", { verdict: "PASS" }, "VERDICT_NOT_ALLOWED");
    await this.gate(2, "UNCHECKED_FIX");

    await review.critic({ verdicts: [{ issueId: pending[0].id, verdict: "VALID", reason: "It is still run." }] });
    await review.finish();
    await this.assertBlocked(line);
  }
}
