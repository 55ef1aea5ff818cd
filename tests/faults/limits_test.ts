import assert from "node:assert/strict";
import { join } from "node:path";
import { MAX_DEPTH, MAX_REPLY_BYTES, MAX_TARGET_FILES } from "../../src/base/limits.ts";
import { FROM_SOURCE, runProgram } from "../support/cli.ts";
import { callers, withServer } from "../support/client.ts";
import { tempDir } from "../support/files.ts";
import { slowProject } from "../support/projects.ts";
import { resource } from "../support/resources.ts";
import { APP, FAST, finding, LOGOUT, startReview } from "../support/review.ts";
import { allIssues, limited } from "./support.ts";

const UNBROKEN = "x".repeat(500_000);
const RESOURCES = ["", "/issues", "/issues/SEC-01", "/rounds", "/rounds/1", "/convergence", "/audit", "/report"];
/** 400 MB of heap for each thread, and two minutes of CPU for all of these tests. */
const CAPPED = limited(["-t 120"], FROM_SOURCE.toSpliced(2, 0, "--v8-flags=--max-old-space-size=400"));

/** Every reply through this server is held to the size limit, and none may be a fault of ours. */
function checked(server) {
  const send = async (...call) => {
    const reply = await server.send(...call);
    assert.ok(reply.bytes <= MAX_REPLY_BYTES, `${call[0]} replied with ${reply.bytes} bytes`);
    assert.notEqual(reply.json.error, "INTERNAL", reply.json.message);
    return reply;
  };
  return { ...server, ...callers(send) };
}

async function readEverything(server, review) {
  for (const tool of ["get_context", "get_issues", "check_convergence_allowed", "role_summary", "mediator_summary"]) {
    await review.call(tool);
  }
  for (const role of ["verifier", "critic"]) await review.call("get_role_prompt", { role });
  await review.call("evaluate_convergence");
  await review.call("evaluate_severity", { issueId: "SEC-01" });
  await server.call("get_project_history", { workingDir: review.dir });
  for (const path of RESOURCES) await resource(server, review.id + path);
}

const STEPS = {
  async "files that cannot be read are skipped by name, and unread source costs the verdict"(server) {
    const tooDeep = "a/".repeat(MAX_DEPTH + 1);
    const dir = tempDir({
      ...APP,
      "huge.js": "const a = 1;\n".repeat(10_000),
      "line.js": `const a = "${"x".repeat(5_000_000)}";`,
      "blank.js": `run();${"\n".repeat(3_000_000)}`,
      "binary.js": Uint8Array.from({ length: 50_000 }, (_, n) => n * 7919 % 251),
      [`${tooDeep}a.js`]: "run();\n",
    });
    Deno.truncateSync(join(dir, "huge.js"), 200_000_000);
    const reasons = { "huge.js": "too-large", "line.js": "too-large", "blank.js": "too-large", "binary.js": "binary" };
    if (Deno.build.os !== "windows") {
      await runProgram(["mkfifo", join(dir, "pipe.js")]);
      for (const [link, target] of [["a.js", "b.js"], ["b.js", "a.js"], ["self", "."]]) {
        Deno.symlinkSync(target, join(dir, link));
        reasons[link] = "link";
      }
      reasons["pipe.js"] = "special";
    }
    const review = await startReview(server, dir, FAST);
    const skipped = Object.fromEntries(review.started.context.skipped.map(({ path, reason }) => [path, reason]));
    assert.deepEqual(skipped, { ...reasons, [tooDeep]: "too-deep" });
    for (const [file, reason] of Object.entries(reasons).filter(([path]) => path.endsWith(".js"))) {
      // A link is served as the one line that names its target, and is never followed.
      if (reason === "link") assert.match((await review.send("get_context", { file })).text, /1\| .*[ab]\.js/);
      else assert.match((await review.refused("get_context", { file }, "FILE_NOT_SERVED")).message, new RegExp(reason));
      await server.refused("start_session", { workingDir: dir, target: file }, "EMPTY_TARGET");
    }
    const { json, text } = await review.finish();
    assert.equal(json.verdict, "CONDITIONAL");
    assert.match(text, /huge\.js/);
  },

  async "a 3 MB line and syntax nested 20,000 deep leave the rest reviewed"(server) {
    const review = await startReview(server, {
      "table.py": `import os\nTABLE = [${"1, ".repeat(1_000_000)}]\n`,
      "nested.js": `const a = ${`${"[".repeat(1000)}\n`.repeat(20)}${`${"]".repeat(1000)}\n`.repeat(20)}`,
    }, FAST);
    const { paths, bytes } = await review.read();
    assert.deepEqual(paths, ["nested.js", "table.py"]);
    assert.ok(bytes < 100_000, "the long literal is served cut");
    assert.equal((await review.finish()).json.verdict, "PASS");
  },

  async "500 KB of unbroken text fits in any field, and no reply repeats it"(server) {
    const review = await startReview(server, APP, { requirements: UNBROKEN });
    const { issuesRaised, rejectedItems } = await review.verifier({
      output: UNBROKEN,
      issuesRaised: [
        finding({ summary: UNBROKEN, description: UNBROKEN, repro: UNBROKEN }),
        ...["id", "location", "evidence"].map((field) => finding({ [field]: UNBROKEN })),
      ],
    });
    assert.deepEqual([issuesRaised, rejectedItems.length], [1, 3]);
    await review.critic({ verdicts: [{ issueId: "SEC-01", verdict: "INVALID", reason: UNBROKEN, ...LOGOUT }] });
    await readEverything(server, review);
    for (const field of ["sessionId", "cursor", "file"]) {
      assert.equal((await review.send("get_context", { [field]: UNBROKEN })).isError, true);
    }
    await review.refused("submit_round", { role: "verifier", output: UNBROKEN.repeat(9) }, "INPUT_TOO_LARGE");
    await assert.rejects(server.client.getPrompt({ name: "verify", arguments: { target: UNBROKEN } }), /REVIEW\.md/);
    await review.call("end_session", { verdict: "FAIL" });
  },

  async "arguments that are nested deeply, or have too many items, are refused"(server) {
    const review = await startReview(server);
    const nested = "[".repeat(100_000) + "]".repeat(100_000);
    for (const issuesRaised of [nested, JSON.parse(nested)]) {
      assert.equal((await review.verifier({ issuesRaised })).rejectedItems.length, 1);
    }
    await review.refused("submit_round", { role: JSON.parse(nested) }, "INVALID_INPUT");
    const flood = { role: "verifier", issuesRaised: Array(100_000).fill({}) };
    assert.match((await review.refused("submit_round", flood, "INVALID_INPUT")).message, /issuesRaised may hold/);
  },

  async "globs built to backtrack are answered, or refused by name"(server) {
    const hostile = [`${"*a".repeat(100)}*b`, `${"**/a/".repeat(40)}b`];
    const settings = (exclude) => ({ ".elenchus.json": JSON.stringify({ exclude, alwaysFullPatterns: hostile }) });
    const files = { [`${"a/".repeat(60)}${"a".repeat(200)}.js`]: "run();\n", ".gitignore": hostile.join("\n") };
    const review = await startReview(server, { ...files, ...settings(hostile) });
    assert.equal(review.started.context.filesCollected, 3);
    review.edit(settings(["{a,b}".repeat(50)]));
    await server.refused("start_session", { workingDir: review.dir, target: "." }, "BAD_GLOB");
  },

  async "a home folder is refused, with the projects in it"(server) {
    const home = tempDir({ "work/app/a.js": "", "Documents/0": "" });
    for (let n = 1; n <= MAX_TARGET_FILES; n++) Deno.writeTextFileSync(join(home, `Documents/${n}`), "");
    const { next } = await server.refused("start_session", { workingDir: home, target: "." }, "TOO_MANY_FILES");
    assert.match(next, /one project/);
  },

  async "1,000 findings are all kept, and come in pages"(server) {
    const line = (n) => `  total = add(total, rows[${n}].price);`;
    const lines = Array.from({ length: 100 }, (_, n) => line(n));
    const paths = Array.from({ length: 10 }, (_, n) => `sum${n}.js`);
    const text = `export function sum(rows) {\n${lines.join("\n")}\n}\n`;
    const review = await startReview(server, Object.fromEntries(paths.map((path) => [path, text])), FAST);
    const issuesRaised = paths.flatMap((path) =>
      lines.map((evidence, n) => finding({ summary: `Row ${n}`, location: `${path}:${n + 2}`, evidence }))
    );
    assert.equal((await review.verifier({ issuesRaised })).issuesRaised, 1000);
    await readEverything(server, review);
    const ids = (await allIssues(server, review.id)).map(({ id }) => id);
    assert.equal(new Set(ids).size, 1000);
    await review.critic({ verdicts: ids.map((issueId) => ({ issueId, verdict: "VALID", reason: "It holds." })) });
    assert.equal((await review.call("end_session", { verdict: "FAIL" })).summary.unresolvedIssues, 1000);
    assert.equal((await review.reverify()).started.carriedOver, 1000);
  },

  async "many findings in one large file each get an impact"(server) {
    const lines = Array.from({ length: 60 }, (_, n) => `export const v${n} = () => "${"x ".repeat(2_000)}";`);
    const files = { "large.js": lines.join("\n"), "user.js": 'import { v0 } from "./large.js";\nv0();\n' };
    const review = await startReview(server, files);
    const claim = (n) =>
      finding({ summary: `v${n}`, location: `large.js:${n + 1}`, evidence: `export const v${n} = () =>` });
    await review.verifier({ issuesRaised: lines.map((_, n) => claim(n)) });
    const impacts = (await allIssues(server, review.id)).map(({ impact }) => [impact.definition, impact.totalAffected]);
    assert.deepEqual([impacts[0], impacts[1], impacts[59]], [["v0", 1], ["v1", 0], ["v59", 0]]);
  },

  async "long work reports progress and answers ping; cancelled, it records nothing"(server) {
    const dir = slowProject();
    const { totalCount } = await resource(server);
    const [cancel, working] = [new AbortController(), Promise.withResolvers()];
    const options = { signal: cancel.signal, onprogress: working.resolve };
    const call = server.send("start_session", { workingDir: dir, target: "." }, options);
    assert.match((await working.promise).message, /of 200/);
    assert.equal(await Promise.race([call, server.client.ping().then(() => "ping")]), "ping");
    cancel.abort();
    await assert.rejects(call);
    // The parsers take jobs in order, so this would wait behind any that were left.
    await startReview(server, { "after.ts": "export const after = true;\n" });
    assert.equal((await resource(server)).totalCount, totalCount + 1);
  },
};

Deno.test("input past the limits, under a cap on memory and time", (test) =>
  withServer(async (server) => {
    for (const [name, step] of Object.entries(STEPS)) await test.step(name, () => step(checked(server)));
  }, { command: CAPPED }));
