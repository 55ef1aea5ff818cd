import assert from "node:assert/strict";
import { MAX_FILE_BYTES } from "../../src/base/limits.ts";
import { ParserPool } from "../../src/code/parse/parser_pool.ts";
import { openIndex, openWorkspace } from "../../src/review/open_project.ts";
import { parsingAhead } from "../../src/review/start/read_ahead.ts";
import { readTree, writeFiles } from "../support/files.ts";
import { checkGraph, importersOf, project, spawnParser } from "../support/graph.ts";

/** A project whose `parsed` lists the text of each job that reached a parser. */
function watched(files) {
  const parsed = [];
  const { services } = project({});
  const run = (job, signal) => (parsed.push(job.text), services.parsers.run(job, signal));
  return { ...project(files, { parsers: { run } }), parsed };
}

Deno.test("content is parsed once, whatever its name, and again when it changes", async () => {
  const { open, dir, parsed } = watched({ "a.ts": `import "./b";`, "b.ts": "" });
  await open().graph();
  writeFiles(dir, { "moved.ts": `import "./b";`, "a.ts": null, "b.ts": `import "./moved";` });
  assert.deepEqual((await open().graph()).edges, { "b.ts": ["moved.ts"], "moved.ts": ["b.ts"] });
  assert.deepEqual(parsed, [`import "./b";`, "", `import "./moved";`]);
});

Deno.test("a settled file is not read again, yet an edit that keeps its size and time is noticed", async () => {
  const { services, dir } = project({ "a.ts": "", "b.ts": "" });
  const workspace = openWorkspace(services, dir);
  const read = workspace.read.bind(workspace);
  let reads = 0;
  workspace.read = (path) => (reads++, read(path));
  const imports = async () => (await openIndex(services, workspace).graph()).edges["main.ts"].join();
  const edit = (target) => {
    writeFiles(dir, { "main.ts": `import "./${target}";` });
    Deno.utimeSync(`${dir}/main.ts`, 1000, 1000);
  };
  edit("a");
  assert.equal(await imports(), "a.ts");
  edit("b");
  assert.equal(await imports(), "b.ts");
  await new Promise((resolve) => setTimeout(resolve, 2_100));
  await imports();
  reads = 0;
  assert.deepEqual([await imports(), reads], ["b.ts", 0]);
  edit("a");
  assert.equal(await imports(), "a.ts");
});

Deno.test("a question about one file parses no file that cannot bear on it", async () => {
  const { open, parsed } = watched({ "a.ts": `import "./b";`, "b.ts": "let b;", "c.ts": `import "./a";`, "d.css": "" });
  const index = open();
  await Promise.all([index.outlines(["b.ts"]), index.graph(["b.ts"])]);
  assert.deepEqual(await importersOf(index, "b.ts"), [{ path: "a.ts", line: 1 }]);
  assert.deepEqual(parsed, ["let b;", `import "./b";`]);
});

Deno.test("a large file is not parsed before it is known to be under review", () => {
  const { services, dir } = project({ "a.ts": "let a;", "large.ts": "let b;\n".repeat(20_000) });
  const begun = [];
  const index = { parseAhead: (paths) => begun.push(...paths) };
  parsingAhead({ workspace: openWorkspace(services, dir), work: {} }, index, ".").foresee(["a.ts", "large.ts"]);
  assert.deepEqual(begun, ["a.ts"]);
});

Deno.test("edits that are read ahead are parsed once, and stored only when they are asked for", async () => {
  const { open, dataDir, parsed } = watched({ "a.ts": "" });
  const line = (startLine) => ({ startLine, endLine: startLine });
  const changeOn = (at) => ({ before: "one();\ntwo();\n", replacements: [{ removed: line(at), added: line(at) }] });
  const addedOn = async (at) => (await index.editsOf("a.ts", text, changeOn(at), {})).added.map(({ name }) => name);
  const text = "first();\nsecond();\n";
  const index = open();
  index.editsAhead("a.ts", "notYetMasked();\n", changeOn(1), {});
  index.editsAhead("a.ts", text, changeOn(1), {});
  assert.deepEqual([await addedOn(1), parsed.length], [["first"], 2]);
  assert.deepEqual(await addedOn(2), ["second"]);
  await index.outlines(["a.ts"]);
  const stored = Object.values(readTree(dataDir)).join();
  assert.match(stored, /second/);
  assert.doesNotMatch(stored, /notYetMasked/);
});

Deno.test("an ignored file that is asked about is analysed", async () => {
  const index = project({ ".gitignore": "out/", "out/a.js": `import "./b.js";`, "out/b.js": "" }).open();
  assert.deepEqual((await index.graph(["out/a.js", "out/b.js"])).edges["out/a.js"], ["out/b.js"]);
  assert.deepEqual((await index.graph()).files, []);
});

Deno.test("the index on disk holds no secret and no code", async () => {
  const token = "ghp" + "_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";
  const { open, dataDir } = project({
    "a.ts":
      `import "https://me:${token}@example.com/a.ts";\nimport "./${token}";\nit("accepts ${token}", () => { distinctiveBody(); });`,
  });
  await Promise.all([open().outlines(["a.ts"]), open().graph(), open().shapes(["a.ts"])]);
  const stored = Object.values(readTree(dataDir)).join();
  assert.match(stored, /accepts/);
  assert.ok(!stored.includes(token) && !stored.includes("distinctiveBody"));
});

Deno.test("a shape survives a reformat, and nothing else", async () => {
  const texts = {
    "original.js": `// note\nfunction f(a) { return "x y" + a; }`,
    "reformatted.js": `  // note\nfunction f( a )\n{\n  return "x y"+a;\n}\n`,
    "string.js": `// note\nfunction f(a) { return "x  y" + a; }`,
    "comment.js": `// other\nfunction f(a) { return "x y" + a; }`,
    "semicolon.js": `// note\nfunction f(a) { return\n"x y" + a; }`,
  };
  const shapes = await project(texts).open().shapes(Object.keys(texts));
  assert.equal(shapes.get("original.js"), shapes.get("reformatted.js"));
  assert.equal(new Set(shapes.values()).size, 4);
});

Deno.test("a file that cannot be analysed is named, and not shown as free of edges", () =>
  checkGraph({
    "big.js": "let a;\n".repeat(MAX_FILE_BYTES / 6),
    "data.ts": new Uint8Array(64),
    "a.js": `import "./big.js";`,
  }, [
    "a.js -> big.js",
    "big.js not analysed: too-large",
    "data.ts not analysed: binary",
  ]));

Deno.test("deep nesting is parsed", async () => {
  const nested = `${"[".repeat(20_000)}require("./b")${"]".repeat(20_000)};\nfunction after() {}`;
  const index = project({ "a.js": nested, "b.js": "" }).open();
  assert.deepEqual((await index.graph()).edges["a.js"], ["b.js"]);
  assert.equal((await index.outlines(["a.js"])).get("a.js")[0].name, "after");
  assert.equal((await index.shapes(["a.js"])).size, 1);
});

/** A thread that answers at once, but loops on "hang" and throws on "crash". */
function spawnFaulty(spawned) {
  const code = `onmessage = ({ data: { text } }) => {
    while (text === "hang");
    if (text === "crash") throw new Error("boom");
    postMessage({ analysis: { shape: text } });
  };`;
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(code)}`, { type: "module" });
  const record = { ended: false };
  const terminate = worker.terminate.bind(worker);
  worker.terminate = () => (record.ended = true, terminate());
  spawned.push(record);
  return worker;
}

Deno.test("an answer that a parser gives as it is ended goes to no other file", async () => {
  const answer = (worker, shape) => worker.onmessage({ data: { analysis: { shape } } });
  const ending = { postMessage() {}, terminate: () => answer(ending, "last") };
  const next = { postMessage: ({ text }) => queueMicrotask(() => answer(next, text)), terminate() {} };
  const workers = [ending, next];
  const pool = new ParserPool(() => workers.shift());
  const call = new AbortController();
  const run = (text, signal) => pool.run({ language: "javascript", text, aspects: ["shape"] }, signal);
  const outcomes = Promise.allSettled([run("first"), run("cancelled", call.signal), run("last")]);
  call.abort();
  const shapes = (await outcomes).map(({ value }) => value?.analysis.shape);
  pool.close();
  assert.deepEqual(shapes, ["first", undefined, "last"]);
});

Deno.test("a parser that hangs or crashes costs one file", async () => {
  const pool = new ParserPool(() => spawnFaulty([]), 2);
  const outcomes = await Promise.all(["hang", "a", "crash", "b"].map((text) => pool.run({ text })));
  pool.close();
  assert.match(
    outcomes.map(({ failure, analysis }) => failure ?? analysis.shape).join(),
    /^parsing took more than 2 seconds,a,the parser crashed: .*boom,b$/,
  );
});

Deno.test("cancelling ends the thread, and spares the jobs of other calls", async () => {
  const spawned = [];
  const pool = new ParserPool(() => spawnFaulty(spawned));
  const controller = new AbortController();
  const [cancelled, other] = [pool.run({ text: "hang" }, controller.signal), pool.run({ text: "a" })];
  controller.abort();
  await assert.rejects(cancelled, { name: "AbortError" });
  assert.equal((await other).analysis.shape, "a");
  assert.deepEqual(spawned, [{ ended: true }, { ended: false }]);
  pool.close();
});

Deno.test("an index reports progress, and works after a cancelled call", async () => {
  const parsers = new ParserPool(spawnParser);
  const files = Object.fromEntries(
    Array.from({ length: 150 }, (_, i) => [`f${i}.js`, `import "./f${(i + 1) % 150}.js";`]),
  );
  const index = project(files, { parsers }).open();
  const controller = new AbortController();
  await assert.rejects(index.graph(undefined, { signal: controller.signal, progress: () => controller.abort() }), {
    name: "AbortError",
  });
  assert.equal(Object.values((await index.graph()).edges).flat().length, 150);
  parsers.close();
});

Deno.test("a parse that ran out of time is not repeated for the same content, but one that crashed is", async () => {
  for (const [timedOut, expected] of [[true, 1], [false, 2]]) {
    let runs = 0;
    const parsers = { run: () => (runs++, Promise.resolve({ failure: "no luck", timedOut })) };
    const { open, dir } = project({ "a.js": "slow();" }, { parsers });
    await open().graph();
    assert.deepEqual((await open().graph()).unanalysed, [{ path: "a.js", reason: "no luck" }]);
    assert.equal(runs, expected);
    Deno.writeTextFileSync(`${dir}/a.js`, "changed();");
    await open().graph();
    assert.equal(runs, expected + 1);
  }
});
