import assert from "node:assert/strict";
import { serverTests, withServer } from "../support/client.ts";
import { tempDir } from "../support/files.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { APP, CATEGORIES, coverage, FAST, LOGIN, placesIn, reviewOf } from "../support/review.ts";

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

Deno.test("a page fills what its client passes on, and no line comes twice", () =>
  withServer(async (server) => {
    const pages = await allPages(server, tempDir({ "a.js": functions(400, 8), "b.js": functions(400, 9) }));
    for (const { bytes } of pages.slice(0, -1)) assert.ok(bytes > 44_000 && bytes < 50_000, `${bytes} bytes`);
    const places = pages.flatMap(({ json }) => placesIn(json.files));
    assert.equal(places.reduce((sum, { startLine, endLine }) => sum + endLine - startLine + 1, 0), 6_800);
  }, { clientName: "claude-code" }));
