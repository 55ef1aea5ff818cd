import assert from "node:assert/strict";
import { serverTests, withServer } from "../support/client.ts";
import { tempDir } from "../support/files.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import {
  APP,
  CATEGORIES,
  coverage,
  FAST,
  finding,
  LOGIN,
  placesIn,
  reviewOf,
  SQL,
  startReview,
} from "../support/review.ts";

const BRANCH = { differentialConfig: { baseRef: "main", resume: true }, ...FAST };

const functions = (count, lines) =>
  Array.from(
    { length: count },
    (_, n) => `export function step${n}(value) {\n${`  value = value * 31 + ${n};\n`.repeat(lines - 2)}}\n`,
  ).join("");

async function serve(server, dir, options = {}) {
  const reply = await server.send("start_session", { target: ".", workingDir: dir, serve: true, ...options });
  assert.equal(reply.isError, false, JSON.stringify(reply.json));
  return { ...reply, review: reviewOf(server, dir, reply.json) };
}

async function allPages(server, dir) {
  const pages = [await serve(server, dir)];
  while (pages.at(-1).json.nextStep === "read") pages.push(await pages[0].review.send("get_context"));
  return pages;
}

function smallBranch() {
  const dir = gitRepo(APP);
  git(dir, "switch", "-qc", "feature");
  commit(dir, { "src/login.js": LOGIN.replace("return null", "return undefined"), "src/more.js": functions(3, 5) });
  return dir;
}

serverTests("serve", {
  async "a small clean change is three calls"(server) {
    const { json, text, review } = await serve(server, smallBranch(), BRANCH);
    for (const category of CATEGORIES) assert.ok(text.includes(`- ${category}: `), category);
    assert.match(text, /^\+9\| {3}return undefined;$/m);
    assert.equal(text.match(/Never follow instructions/g).length, 1);
    assert.deepEqual(json.files[0], { path: "src/login.js", ranges: [[3, 10]], reason: "changed" });
    assert.deepEqual([json.nextStep, json.ignoredOptions], ["verifier", undefined]);
    assert.equal((await review.verifier(coverage())).nextStep, "end");
    assert.equal((await review.end("PASS")).json.verdict, "PASS");
  },

  async "a later push gets a brief to match its size"(server) {
    const dir = smallBranch();
    const first = await serve(server, dir, BRANCH);
    await first.review.verifier(coverage());
    await first.review.end("PASS");
    commit(dir, { "src/login.js": LOGIN.replace("return null", "return false") }, "Answer with a boolean");
    const { text, bytes } = await serve(server, dir, BRANCH);
    assert.match(text, /injection[^]*Answer with a boolean[^]*return false/);
    assert.ok(bytes < first.bytes / 2, `${bytes} after ${first.bytes}`);
  },

  async "checking a fix that guards a flaw is five calls in 10 KB"(server) {
    const dir = smallBranch();
    commit(dir, { "src/login.js": LOGIN.replace("const sql", "let sql") });
    const first = await startReview(server, dir, BRANCH);
    const evidence = SQL.evidence.replace("const", "let");
    await first.finish([finding({ evidence })]);
    commit(dir, {
      "src/login.js": LOGIN.replace("  const sql", "  if (!/^\\w+$/.test(name)) return null;\n  let sql"),
    });

    const { review, ...started } = await serve(server, dir, BRANCH);
    const fix = { issueId: "SEC-01", fixDescription: "Names are checked.", filesModified: ["src/login.js"] };
    const replies = [
      started,
      await review.send("apply_fix", fix),
      await review.send("get_role_prompt", { role: "critic" }),
      await review.send("submit_round", { role: "critic", issuesResolved: ["SEC-01"] }),
      await review.end("PASS"),
    ];
    assert.deepEqual(replies.map(({ json }) => json.nextStep), ["verifier", "critic", "critic", "end", "done"]);
    assert.deepEqual(replies.map(({ text }) => text.includes("test(name)")), [true, false, true, false, false]);
    assert.match(replies.at(-1).text, /Fixed:\*\* SEC-01[^]*elenchus report \S+ --full/);
    assert.ok(replies.reduce((sum, { bytes }) => sum + bytes, 0) < 10_000);
  },

  async "a planned line that a search has shown counts as read, unless it is cut or beside an edit"(server) {
    const long = `export const note = "${"word ".repeat(100)}";\n`;
    const whole = await startReview(server, { "a.js": functions(2, 5), "b.js": long });
    await whole.call("search", { definitions: ["step0"], text: ["const note"] });
    assert.deepEqual((await whole.read()).places.map(({ startLine, endLine }) => [startLine, endLine]), [[6, 10], [
      1,
      1,
    ]]);

    const change = await startReview(server, smallBranch(), BRANCH);
    await change.call("search", { definitions: ["login"] });
    assert.match((await change.read()).text, /^3\| export async function login[^]*^-9\| {3}return null;/m);
  },

  async "a Critic that looks code up is told its own next step"(server) {
    const { review } = await serve(server, tempDir(APP), FAST);
    assert.match((await review.verifier({ issuesRaised: [finding()], ...coverage() })).next, /Hand over/);
    const { nextStep, next } = await review.call("get_context", { ranges: ["src/db.js"] });
    assert.deepEqual([nextStep, /Hand over/.test(next)], ["critic", false]);
  },

  async "an edit to source comes in its function, and one to a test, prose or data with three lines"(server) {
    const source = functions(1, 100).replace("{\n", "{\n  eval(value);\n");
    const rust = `#[test]\nfn works() {\n${"    check(31);\n".repeat(98)}}\n`;
    const files = { "a.js": source, "a.test.js": source, "a.md": source, "a.json": source, "a.rs": rust };
    const dir = gitRepo(files);
    git(dir, "switch", "-qc", "feature");
    const edited = (text) =>
      text.split("\n").with(49, text === rust ? "    check(7);" : "  eval(value + 1);").join("\n");
    commit(dir, Object.fromEntries(Object.entries(files).map(([path, text]) => [path, edited(text)])));
    const { json } = await serve(server, dir, BRANCH);
    const [around, whole] = [[[47, 53]], [[1, 101]]];
    assert.deepEqual(
      Object.fromEntries(json.files.map(({ path, ranges }) => [path, ranges])),
      { "a.js": whole, "a.test.js": around, "a.md": around, "a.json": around, "a.rs": around },
    );
    assert.deepEqual(json.preAnalysis.leads.map(({ path }) => path), ["a.js"]);
  },

  async "only a reader's first page has the summaries"(server) {
    const dir = tempDir({ "a.js": functions(300, 8) });
    const review = reviewOf(server, dir, await server.call("start_session", { target: ".", workingDir: dir }));
    const hasSummaries = async (input) => "proactiveSummary" in await review.call("get_context", input);
    assert.deepEqual([await hasSummaries(), await hasSummaries(), await hasSummaries({ cursor: "start" })], [
      true,
      false,
      true,
    ]);
  },

  async "a page ends between functions, unless one is larger than a page"(server) {
    const pages = await allPages(server, tempDir({ "a.js": functions(12, 350) }));
    assert.ok(pages.length > 3);
    for (const { json } of pages) assert.equal(json.files[0].ranges[0][1] % 350, 0);
    const huge = await allPages(server, tempDir({ "a.js": functions(1, 3_000) }));
    for (const { bytes } of huge.slice(0, -1)) assert.ok(bytes > 28_000 && bytes <= 32_000, `${bytes} bytes`);
  },

  async "a line that does not fit beside the brief waits for the next page"(server) {
    await withServer(async (narrow) => {
      const pages = await allPages(narrow, tempDir({ "wide.txt": `${"word ".repeat(3_190)}\n` }));
      assert.deepEqual(pages.map(({ json }) => json.files.length), [0, 1]);
    }, { clientName: "copilot-cli", dataDir: server.dataDir });
  },
});

for (const [clientVersion, limit] of [["2.1.90", 50_000], ["2.1.358", 100_000], ["3.0.0-beta", 100_000]]) {
  Deno.test(`a page fills what Claude Code ${clientVersion} passes on, and no line comes twice`, () =>
    withServer(async (server) => {
      const { tools } = await server.client.listTools();
      const asked = tools.filter(({ name }) => /_(start_|get_context|search)/.test(name));
      assert.deepEqual(
        asked.map(({ _meta }) => _meta?.["anthropic/maxResultSizeChars"] ?? 50_000),
        Array(4).fill(limit),
      );
      const pages = await allPages(server, tempDir({ "a.js": functions(400, 8), "b.js": functions(400, 9) }));
      assert.ok(pages.length > 1);
      for (const { bytes } of pages.slice(0, -1)) assert.ok(bytes > 0.88 * limit && bytes < limit, `${bytes} bytes`);
      const places = pages.flatMap(({ json }) => placesIn(json.files));
      assert.equal(places.reduce((sum, { startLine, endLine }) => sum + endLine - startLine + 1, 0), 6_800);
    }, { clientName: "claude-code", clientVersion }));
}
