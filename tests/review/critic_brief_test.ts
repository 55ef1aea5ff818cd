import assert from "node:assert/strict";
import { serverTests, withServer } from "../support/client.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { APP, COMPARE, finding, LOGIN, SQL, startReview } from "../support/review.ts";

const briefOf = (review, input) => review.send("get_role_prompt", { role: "critic", ...input });
const idsIn = (text) => [...text.matchAll(/^### ([\w-]+):/gm)].map(([, id]) => id);
const timesIn = (text, part) => text.split(part).length - 1;

/** `count` functions of `length` lines each, in which every line is unique. */
function steps(count, length) {
  const line = (f, n) => `  total = add(total, rate${f}, step${n});`;
  const body = (f) => Array.from({ length: length - 2 }, (_, n) => line(f, n)).join("\n");
  const text = Array.from({ length: count }, (_, f) => `export function work${f}(total) {\n${body(f)}\n}\n`).join("");
  const at = (f, n, fields) =>
    finding({ summary: `Flaw ${f}.${n}`, location: `work.js:${f * length + n + 2}`, evidence: line(f, n), ...fields });
  return { project: { "work.js": text }, at, line };
}

async function withClaims(server, project, issuesRaised, options) {
  const review = await startReview(server, project, options);
  await review.read();
  assert.deepEqual((await review.verifier({ issuesRaised })).rejectedItems, []);
  await review.read();
  return review;
}

serverTests("the Critic's brief", {
  async "holds twelve claims whole, with each line of code once, in 2.5 KB a claim"(server) {
    const { project, at, line } = steps(4, 40);
    const long = `${"It goes wrong in a way that takes long to tell. ".repeat(60)}The end.`;
    const claims = [0, 1, 2, 3].flatMap((f) => [3, 18, 33].map((n) => at(f, n, { trigger: `Input ${f}.${n}` })));
    claims[0].summary = long;
    const { json, text } = await briefOf(await withClaims(server, project, claims));
    assert.deepEqual([idsIn(text).length, json.nextCursor], [12, undefined]);
    for (const { summary, trigger } of claims) assert.ok(text.includes(summary) && text.includes(trigger), summary);
    for (let n = 0; n < 38; n++) assert.equal(timesIn(text, line(2, n)), 1);
    const instructions = (await server.send("get_role_prompt", { role: "critic" })).text;
    assert.ok(text.length - instructions.length <= 12 * 2_500);
  },

  async "cuts a long function to its head and the lines around the claim, and gives more by issueId"(server) {
    const { project, at, line } = steps(1, 280);
    const review = await withClaims(server, project, [at(0, 200)]);
    const { text } = await briefOf(review);
    assert.match(text, /^1\| export function work0\(total\) \{\n\.\.\.\n/m);
    assert.deepEqual([190, 150].map((n) => text.includes(line(0, n))), [true, false]);
    assert.ok((await briefOf(review, { issueId: "SEC-01" })).text.includes(line(0, 150)));
  },

  async "shows no grade by its order, nor the description or the suggestion"(server) {
    const briefWith = async (first, second) => {
      const hidden = { description: "MY-REASONING", suggestedFix: "  const sql = MY_FIX;" };
      const claims = [finding({ severity: first, ...hidden }), finding({ severity: second, ...COMPARE })];
      const review = await withClaims(server, APP, claims);
      const { json, text } = await briefOf(review);
      return `${json.next}\n${text.replace(review.id, "ID")}`;
    };
    const brief = await briefWith("LOW", "CRITICAL");
    assert.equal(await briefWith("CRITICAL", "LOW"), brief);
    assert.doesNotMatch(brief, /MY-REASONING|MY_FIX|CRITICAL|HIGH|Hand over/);
  },

  async "pages hundreds of claims, worst first, for a Critic that rules part-way and comes back"(server) {
    const { project, at } = steps(200, 12);
    const claims = Array.from({ length: 200 }, (_, f) => at(f, 5, { severity: f % 50 === 49 ? "CRITICAL" : "LOW" }));
    const review = await withClaims(server, project, claims);
    const first = await briefOf(review);
    for (const id of ["SEC-50", "SEC-100", "SEC-150", "SEC-200"]) assert.ok(idsIn(first.text).includes(id), id);
    const second = idsIn((await briefOf(review, { cursor: first.json.nextCursor })).text);
    await review.refused("get_role_prompt", { role: "critic", cursor: "nonsense" }, "ISSUE_NOT_FOUND");

    const pages = [];
    for (let nextStep = "critic"; nextStep === "critic";) {
      const { text, bytes } = await briefOf(review);
      assert.ok(bytes <= 32_000);
      pages.push(idsIn(text));
      const reply = await review.critic({ verdicts: pages.at(-1).map((issueId) => ({ issueId, verdict: "VALID" })) });
      assert.deepEqual([reply.roundNumber, reply.rejectedItems], [2, []]);
      nextStep = reply.nextStep;
    }
    assert.deepEqual(pages[1].slice(0, 20), second.slice(0, 20));
    assert.deepEqual([pages.flat().length, new Set(pages.flat()).size], [200, 200]);
    assert.ok(pages.length <= 8, `${pages.length} pages`);
  },

  async "shows removed code once, in its place, and the code that a challenge and its rebuttal cite"(server) {
    const dir = gitRepo(APP);
    git(dir, "switch", "-q", "-c", "feature");
    commit(dir, { "src/login.js": LOGIN.replace("  return null;\n", "") });
    const removed = finding({ location: "base:src/login.js:9", evidence: "return null;" });
    const review = await withClaims(server, dir, [removed], { differentialConfig: { baseRef: "main" } });
    const driver = { location: "src/db.js:2", evidence: "driver.first(sql, values)" };
    await review.critic({ verdicts: [{ issueId: "SEC-01", verdict: "INVALID", reason: "It throws.", ...driver }] });
    await review.verifier({ responses: [{ issueId: "SEC-01", action: "REBUT", reason: "Not here.", ...SQL }] });
    const { text } = await briefOf(review);
    assert.match(
      text,
      /INVALID, citing src\/db\.js:2[^]*It throws\.[^]*rebuttal, citing src\/login\.js:4[^]*Not here\./,
    );
    for (const row of ["-9|   return null;", driver.evidence, SQL.evidence]) assert.equal(timesIn(text, row), 1, row);
  },

  async "has what the Critic would look up: the definitions that the claim leans on, and who uses its code"(server) {
    const project = {
      "pay.js": 'import { round, audit, unused } from "./money.js";\nexport function pay(sum) {\n  audit(sum);\n' +
        "  unused(sum);\n  return round(sum * 1.2);\n}\n",
      "money.js": ["round", "audit", "unused"].map((name) => `export function ${name}(n) {\n  return "${name}ed";\n}\n`)
        .join("\n".repeat(20)),
    };
    const claim = finding({ summary: "audit sees another sum", location: "pay.js:5", evidence: "round(sum * 1.2)" });
    const { text } = await briefOf(await withClaims(server, project, [claim]));
    assert.deepEqual(["rounded", "audited", "unuseded"].map((word) => text.includes(word)), [true, true, false]);
    assert.match(text, /Uses of pay outside tests: none found/);
  },

  async "is followed by look-ups that give the Critic its own step, and nobody to hand over to"(server) {
    const review = await withClaims(server, APP, [finding()]);
    for (const input of [{ ranges: ["src/db.js"] }, {}]) {
      assert.match(
        (await review.call("get_context", input)).next,
        /^Call elenchus_submit_round as critic with verdicts/,
      );
    }
  },

  async "is short when only a fix is to be checked"(server) {
    const review = await withClaims(server, APP, [finding()]);
    await review.critic({ verdicts: [{ issueId: "SEC-01", verdict: "VALID" }] });
    review.edit({ "src/login.js": LOGIN.replace(SQL.evidence, "const sql = bind(name);") });
    const { text, bytes } = await briefOf(review);
    assert.match(text, /issuesResolved[^]*-4\| {3}const sql = "SELECT[^]*\+4\| {3}const sql = bind/);
    assert.ok(bytes < 2_500, `${bytes} bytes`);
  },

  async "still has the cited lines when the workspace is gone"(server) {
    const review = await withClaims(server, APP, [finding()]);
    Deno.removeSync(review.dir, { recursive: true });
    assert.ok((await briefOf(review)).text.includes(`4|   ${SQL.evidence}`));
  },
});

Deno.test("the Critic's brief fits a client with a small limit, whatever a claim holds", () =>
  withServer(async (server) => {
    const { project, at } = steps(40, 40);
    const huge = { summary: "語".repeat(30_000), trigger: "x".repeat(30_000) };
    const claims = [at(0, 9, huge), ...Array.from({ length: 39 }, (_, f) => at(f + 1, 9))];
    const review = await withClaims(server, { ...project, "REVIEW.md": "Be exact. ".repeat(900) }, claims);
    const seen = [];
    for (let cursor, isFirst = true; isFirst || cursor; isFirst = false) {
      const { json, text, bytes } = await briefOf(review, { cursor });
      assert.ok(bytes < 19_500, `${bytes} bytes`);
      for (const id of idsIn(text)) assert.ok(text.includes(claims[Number(id.slice(4)) - 1].evidence), id);
      seen.push(...idsIn(text));
      cursor = json.nextCursor;
    }
    assert.equal(seen.length, 40);
  }, { clientName: "copilot-cli" }));
