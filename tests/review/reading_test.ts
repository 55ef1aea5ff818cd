import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { readTree, tempDir } from "../support/files.ts";
import { APP, coverage, FAST, finding, placesIn, startReview } from "../support/review.ts";

const functions = (count, lines = 8) =>
  Array.from(
    { length: count },
    (_, n) =>
      `export function step${n}(value) {\n${`  value = value * 31 + ${n};\n`.repeat(lines - 3)}  return value;\n}\n`,
  ).join("");
const linesIn = (files) =>
  placesIn(files).flatMap(({ path, startLine, endLine }) =>
    Array.from({ length: endLine - startLine + 1 }, (_, n) => `${path}:${startLine + n}`)
  );
const ranges = ({ files }) => placesIn(files).map(({ startLine, endLine }) => `${startLine}-${endLine}`);

serverTests("serving code", {
  async "a much imported file is served first, also after it is edited"(server) {
    const importers = Array.from({ length: 8 }, (_, n) => [`a${n}.js`, `import "./z.js";\n`]);
    const review = await startReview(server, { ...Object.fromEntries(importers), "z.js": "export const z = 1;\n" });
    review.edit({ "z.js": "export const z = 2;\n" });
    assert.equal((await review.read()).files[0].path, "z.js");
  },

  async "a file that comes while the plan is read again still stands in the way of a pass"(server) {
    const review = await startReview(server, APP, FAST);
    await review.read();
    await review.verifier(coverage());
    assert.deepEqual(await review.blockers(), []);
    review.edit({ "src/late.js": "run(input);\n" });
    await review.read({ cursor: "start" });
    await review.refused("end_session", { verdict: "PASS" }, "VERDICT_NOT_ALLOWED");
    assert.deepEqual((await review.read()).paths, ["src/late.js"]);
  },

  async "every text file is planned, and what is skipped is named"(server) {
    const { started } = await startReview(server, {
      "build/tool.py": "print('real source')\n",
      "schema.sql": "CREATE TABLE users (id int);\n",
      "bin/deploy": "#!/bin/sh\nrsync -a . host:\n",
      ".gitignore": "out/\n",
      "out/bundle.js": "ignored();\n",
      ".env": "KEY=1\n",
      "package-lock.json": "{}\n",
      "logo.js": new Uint8Array([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13, 0, 1, 2, 3]),
    });
    assert.match(started.sessionId, /^\d{4}-\d\d-\d\d_[a-z0-9-]+_[a-z0-9]{6}$/);
    assert.deepEqual([started.context.filesCollected, started.context.lines], [4, 5]);
    assert.deepEqual(started.context.skipped.map(({ path, reason }) => `${path} ${reason}`), [
      "logo.js binary",
      ".env secret-file",
      "out/ ignored",
      "package-lock.json lockfile",
    ]);
  },

  async "a missing, empty or outside target is refused"(server) {
    const workingDir = tempDir({ "empty/blank.js": "", "locks/yarn.lock": "a\n", ...APP });
    const start = (target, code) => server.refused("start_session", { target, workingDir }, code);
    await start("scr", "TARGET_NOT_FOUND");
    await start("empty", "EMPTY_TARGET");
    assert.match((await start("locks", "EMPTY_TARGET")).message, /yarn\.lock \(lockfile\)/);
    await start("..", "OUTSIDE_WORKSPACE");
    await start("", "INVALID_INPUT");
  },

  async "pages hold every line once, within the size of a reply"(server) {
    const review = await startReview(server, { "big.js": functions(400), "small.js": functions(2) });
    const served = [];
    let page = { json: {} };
    do {
      page = await review.send("get_context", { cursor: page.json.nextCursor });
      assert.ok(JSON.stringify(page.result).length <= 32_000);
      served.push(...page.json.files);
    } while (page.json.nextCursor);
    assert.equal(new Set(linesIn(served)).size, 3216);
    assert.equal(linesIn(served).length, 3216);
    assert.deepEqual([page.json.coverage.linesRead, page.json.coverage.linesRequired], [3216, 3216]);
    assert.deepEqual((await review.call("get_context")).files, []);
  },

  async "maxTokens sizes the page, and only what was served counts"(server) {
    const review = await startReview(server, { "big.js": functions(400) });
    const small = await review.send("get_context", { maxTokens: 200 });
    assert.ok(small.text.length < 1_000);
    assert.equal(small.json.coverage.linesRead, small.text.match(/^\d+\| /gm).length);
    const large = await review.send("get_context", { maxTokens: 50_000 });
    assert.ok(large.bytes > 50_000 && large.bytes < 85_000, `${large.bytes} bytes`);
    assert.equal(large.json.files[0].ranges[0][0], small.json.files[0].ranges[0][1] + 1);
  },

  async "a cursor asked for again gives the same page, and start serves a second reader"(server) {
    const review = await startReview(server, { "big.js": functions(300) });
    const first = await review.call("get_context");
    const second = await review.call("get_context", { cursor: first.nextCursor });
    assert.deepEqual(ranges(await review.call("get_context", { cursor: first.nextCursor })), ranges(second));
    await review.read();
    const again = await review.call("get_context", { cursor: "start" });
    assert.deepEqual(ranges(again), ranges(first));
    assert.deepEqual(ranges(await review.call("get_context", { cursor: again.nextCursor })), ranges(second));
    await review.refused("get_context", { cursor: "page 2" }, "BAD_CURSOR");
  },

  async "file serves any workspace file, and never a secret one"(server) {
    const review = await startReview(server, { ...APP, "lib/other.js": functions(2), ".env": "KEY=1\n" }, {
      target: "src",
    });
    const page = await review.send("get_context", { file: "./lib\\other.js", lines: "9-10" });
    assert.match(page.text, /^9\| export function step1\(value\) \{\n10\| /m);
    assert.equal(page.json.coverage.linesRead, 0);
    assert.equal((await review.send("get_context", { file: "lib/other.js:9-10" })).text, page.text);
    await review.refused("get_context", { file: ".env" }, "FILE_NOT_SERVED");
    await review.refused("get_context", { file: "lib/none.js" }, "FILE_NOT_FOUND");
    await review.refused("get_context", { file: "../x" }, "OUTSIDE_WORKSPACE");
    await review.refused("get_context", { file: "lib/other.js", lines: "90-99" }, "BAD_LINES");
  },

  async "risky and much-imported code comes first, with its leads"(server) {
    const review = await startReview(server, {
      "a.js": "import './c.js';\n",
      "b.js": "import './c.js';\n",
      "c.js": "export const plain = 1;\n",
      "d.js": "export const run = (code) => eval(code);\n",
      "README.md": "# Notes\n",
    });
    assert.deepEqual(review.started.preAnalysis.leads.map(({ path, line }) => [path, line]), [["d.js", 1]]);
    assert.deepEqual(review.started.mediator, { graphNodes: 4, graphEdges: 2 });
    const { files, text } = await review.read();
    assert.deepEqual(files.map(({ path }) => path), ["d.js", "c.js", "a.js", "b.js", "README.md"]);
    assert.match(text, /Worth a look, line 1/);
  },

  async "units end at definitions, within the size that was asked for"(server) {
    const unitsWith = async (chunkingConfig) =>
      ranges(await (await startReview(server, { "a.js": functions(5) }, { chunkingConfig })).read());
    assert.deepEqual(await unitsWith({ maxChunkSize: 20 }), ["1-16", "17-32", "33-40"]);
    assert.deepEqual(await unitsWith({ maxTokensPerChunk: 150 }), ["1-24", "25-40"]);
    assert.deepEqual(await unitsWith({ enabled: false, maxChunkSize: 20 }), ["1-40"]);
  },

  async "a line of code too long to serve costs the verdict, and the rest of its file is read"(server) {
    const long = `${functions(300)}${"step(1234); ".repeat(2_000)}\n`;
    const review = await startReview(server, { "a.js": long }, FAST);
    const { json, text } = await review.finish();
    assert.deepEqual([json.verdict, json.converged], ["CONDITIONAL", true]);
    assert.match(text, /a\.js/);
  },

  async "a very large target is offered in parts"(server) {
    const part = "SELECT name, total FROM orders WHERE id = 1;\n".repeat(8_000);
    const { started } = await startReview(server, { "api/a.sql": part, "web/b.sql": part });
    assert.match(started.next, /api, web.*pipelineConfig/);
  },

  async "a secret is masked in replies and on disk, and can be cited as itself or as its mask"(server) {
    const secret = "hunter2" + "Zq81xk";
    const line = `const password = "${secret}";`;
    const review = await startReview(server, { ...APP, "src/config.js": `// Settings\n${line}\n` }, FAST);
    const { text } = await review.read();
    assert.match(text, /^2\| const password = "\[REDACTED\]";$/m);
    const cite = (evidence, summary) => finding({ location: "src/config.js:2", evidence, summary });
    const reply = await review.verifier({
      output: `It is ${secret}.`,
      issuesRaised: [
        cite(line, `Holds ${secret}`),
        cite(line.replace(secret, "[REDACTED]"), "A secret"),
        cite(`${line} // ${secret}`, "No"),
      ],
      ...coverage(),
    });
    assert.equal(reply.issuesRaised, 2);
    const brief = await review.send("get_role_prompt", { role: "critic" });
    const said = JSON.stringify([
      reply,
      brief,
      await review.issues(),
      await review.end("FAIL"),
      readTree(server.dataDir),
    ]);
    assert.ok(!said.includes(secret));
  },
});
