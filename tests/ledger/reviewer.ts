// A scripted Verifier and Critic. They follow `nextStep`, judge each site truly when they notice it, and write what
// they did into the history's record.
import assert from "node:assert/strict";
import { coverage, finding } from "../support/review.ts";
import { guardOf, siteIn, SITES } from "./sites.ts";

const MAX_TURNS = 20;
const summaryOf = (site) => `A rule of ${site} is run as code`;

export class Reviewer {
  /** The ids of the issues for which a guard was recorded as the fix. */
  guarded = new Set();

  /** Starts a review of the world as it is. `options` are those of `Checkout.start`, and an `audit` has no base. */
  static async start(world, { audit = false, ...options } = {}) {
    const { content, base, tip } = world.now();
    const terms = audit ? { differentialConfig: undefined } : { baseRef: world.base };
    const review = await world.checkout.start({ ...terms, ...options });
    const entry = { kind: "review", content, base: audit ? undefined : base, tip, ended: false };
    world.record.push(entry);
    return new Reviewer(world, review, entry);
  }

  constructor(world, review, entry) {
    this.world = world;
    this.review = review;
    this.entry = entry;
  }

  /** Holds the debate. Unless it is `alert`, it raises nothing, and only rules on what is put before it. */
  async debate({ alert }) {
    const { text } = await this.review.read();
    const open = await this.openIssues();
    const issuesRaised = [];
    for (const [site, severity] of Object.entries(SITES)) {
      const at = siteIn(this.entry.content, site);
      const isNoticed = alert && at?.isFlawed && text.includes(at.sink) && (!at.isGuarded || this.world.chance(0.5));
      if (!isNoticed || open.some((issue) => issue.at?.site === site)) continue;
      issuesRaised.push(finding({ severity, summary: summaryOf(site), ...at.cite(at.sink) }));
    }
    await this.speak("verifier", { issuesRaised });
    await this.followNext();
    if (alert) await this.closeGuarded();
  }

  async end() {
    const { allowedVerdict } = await this.followNext();
    await this.review.call("end_session", { verdict: allowedVerdict });
    this.world.record.push({ ...this.entry, ended: true });
    this.world.note(`ends ${allowedVerdict}`);
  }

  async followNext() {
    for (let turn = 0;; turn++) {
      const state = await this.review.call("check_convergence_allowed");
      if (state.nextStep === "end") return state;
      assert.ok(turn < MAX_TURNS, `the review does not end: ${state.next}`);
      if (state.nextStep === "read") await this.review.read();
      else if (state.nextStep === "critic") await this.criticTurn();
      else if (state.nextStep === "verifier") await this.verifierTurn();
      else assert.fail(`the reviewers cannot follow: ${state.next}`);
    }
  }

  async verifierTurn() {
    const challenged = (await this.openIssues()).filter(({ status }) => status === "CHALLENGED");
    const responses = challenged.map(({ id }) => ({ issueId: id, action: "CONCEDE", reason: "True." }));
    await this.speak("verifier", { responses });
    for (const issue of challenged) this.closed(issue, guardOf(issue.at.site), "dismisses");
  }

  async criticTurn() {
    const round = { verdicts: [], issuesResolved: [] };
    for (const issue of await this.openIssues()) {
      if (issue.fixPending) this.ruleOnFix(issue, round);
      else if (issue.status === "RAISED") this.ruleOnClaim(issue, round);
    }
    await this.speak("critic", round);
  }

  ruleOnClaim(issue, round) {
    const { at } = issue;
    if (at.isGuarded && this.world.chance(0.8)) {
      this.claimed(issue, { upheld: false });
      round.verdicts.push(this.onGuard(issue, { verdict: "INVALID" }));
      return;
    }
    const before = this.entry.base && siteIn(this.entry.base, at.site);
    const isOlder = before?.sink === at.sink && before.isGuarded === at.isGuarded &&
      before.path === at.path && this.entry.base[at.path].includes(`\n${this.lineOf(at)}\n`);
    const preExisting = isOlder && this.world.chance(0.6) || undefined;
    this.claimed(issue, { upheld: true, preExisting });
    round.verdicts.push({ issueId: issue.id, verdict: "VALID", reason: "It holds.", preExisting });
  }

  ruleOnFix(issue, round) {
    const { at } = issue;
    const isSameCode = at?.sink === issue.code;
    if (!at?.isFlawed || (isSameCode && at.isGuarded)) {
      round.issuesResolved.push(issue.id);
      this.closed(issue, isSameCode ? guardOf(at.site) : at?.sink, "resolves", { isFix: true });
      return;
    }
    round.verdicts.push({ issueId: issue.id, verdict: "VALID", reason: "It is still run.", ...at.cite(at.sink) });
    if (!isSameCode) this.closed(issue, at.sink, "moves on from", { isFix: true });
    const moved = { ...issue, code: at.sink };
    this.claimed(moved, { upheld: true });
    if (issue.severity === "LOW" && at.isGuarded) this.closed(moved, guardOf(at.site), "keeps low", { grade: "LOW" });
  }

  /** What was upheld earlier and has a guard now is dismissed, lowered, resolved, or left. */
  async closeGuarded() {
    for (const issue of await this.openIssues()) {
      if (!issue.at?.isGuarded || issue.severity === "LOW") continue;
      const how = this.world.pick(["dismiss", "lower", "resolve", "leave"]);
      if (how === "dismiss") await this.speak("critic", { verdicts: [this.onGuard(issue, { verdict: "INVALID" })] });
      if (how === "lower") {
        await this.speak("critic", { verdicts: [this.onGuard(issue, { verdict: "VALID", severity: "LOW" })] });
        this.closed(issue, guardOf(issue.at.site), "lowers", { grade: "LOW" });
      }
      if (how === "resolve") await this.recordFix(issue);
      await this.followNext();
    }
  }

  /** Only a guard that came after the claim is a fix. */
  async recordFix({ id: issueId, code, at }) {
    const claim = this.world.record.findLast((entry) => entry.kind === "claim" && entry.code === code);
    if (siteIn(claim.content, at.site).isGuarded) return;
    const fix = { issueId, fixDescription: "Allow only known rules.", filesModified: [at.path] };
    const { isError, json } = await this.review.send("apply_fix", fix);
    if (isError) this.world.note(`apply_fix is refused: ${json.message}`);
    else this.guarded.add(issueId);
  }

  onGuard({ id, at }, ruling) {
    return { issueId: id, reason: "Only known rules get there.", ...ruling, ...at.cite(guardOf(at.site)) };
  }

  lineOf({ path, sink }) {
    return this.entry.content[path].split("\n").find((line) => line.trim() === sink);
  }

  async speak(role, fields) {
    const citation = role === "verifier" && !this.hasCovered && this.review.quotable;
    this.hasCovered ||= Boolean(citation);
    const output = `Round ${this.world.fresh}.`;
    const { rejectedItems = [] } = await this.review[role]({ output, ...fields, ...(citation && coverage(citation)) });
    assert.deepEqual(rejectedItems, []);
  }

  /** Each with its `site`, that site as it is now (`at`), and the flawed line that it is about (`code`). */
  async openIssues() {
    const issues = await this.review.call("get_issues", { status: "unresolved" });
    return issues.map((issue) => {
      const site = Object.keys(SITES).find((site) => issue.summary === summaryOf(site));
      const at = siteIn(this.entry.content, site);
      const isRewritten = issue.fixPending && !this.guarded.has(issue.id);
      const code = /return eval.*/.exec(isRewritten ? issue.evidence : at?.sink)?.[0];
      assert.ok(code || issue.fixPending, `${issue.id} has lost its code: ${JSON.stringify(issue)}`);
      return { ...issue, site, at, code };
    });
  }

  claimed({ site, code }, ruling) {
    const { content, base } = this.entry;
    const claim = { kind: "claim", code, definition: `${site}Rule`, severity: SITES[site], content, base, ...ruling };
    this.world.record.push(claim);
    this.world.note(`${ruling.upheld ? "upholds" : "raises"} ${code}${ruling.preExisting ? " as pre-existing" : ""}`);
  }

  closed({ site, code }, cited, verb, fields = {}) {
    const { content } = this.entry;
    this.world.record.push({ kind: "closure", code, definition: `${site}Rule`, cited, content, ...fields });
    this.world.note(`${verb} ${code} on ${cited}`);
  }
}
