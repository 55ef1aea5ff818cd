import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { tempDir } from "../support/files.ts";
import { coverage, FAST, placesIn, quotableIn, startReview } from "../support/review.ts";

const rows = (count, name = "row") =>
  Array.from({ length: count }, (_, n) => `INSERT INTO ${name} VALUES (${n + 1});\n`).join("");
const places = (files) => placesIn(files).map(({ path, startLine, endLine }) => `${path}:${startLine}-${endLine}`);

/** Follows nextCursor to the end. */
async function pagesOf(review, input) {
  const pages = [await review.send("get_context", input)];
  while (pages.at(-1).json.nextCursor) {
    pages.push(await review.send("get_context", { maxTokens: input.maxTokens, cursor: pages.at(-1).json.nextCursor }));
  }
  return pages;
}

serverTests("pages", {
  async "ranges are served under one heading a file, and count as read"(server) {
    const review = await startReview(server, { "a.sql": rows(50), "b.sql": rows(3), ".env": "KEY=1\n" });
    const ranges = ["a.sql:2-3", "a.sql:4", "a.sql:49-", ".env", "b.sql", "c.sql"];
    const { json, text } = await review.send("get_context", { ranges });
    assert.deepEqual(places(json.files), ["a.sql:2-4", "a.sql:49-50", "b.sql:1-3"]);
    assert.deepEqual(text.match(/^\S+ \(requested\)$/gm), ["a.sql:2-4 (requested)", "b.sql:1-3 (requested)"]);
    assert.match(text, /^4\| .*\n\.\.\.\n49\| /m);
    assert.equal(json.coverage.linesRead, 8);
    assert.deepEqual(json.notServed.map(({ path, error }) => `${path} ${error}`), [
      ".env FILE_NOT_SERVED",
      "c.sql FILE_NOT_FOUND",
    ]);
    await review.refused("get_context", { ranges: ["../x", ".env"] }, "FILE_NOT_SERVED");
  },

  async "ranges that do not fit follow behind the cursor"(server) {
    const odd = Deno.build.os === "windows" ? "b%7C.sql" : "b|%7C.sql";
    const review = await startReview(server, { "a.sql": rows(100), [odd]: rows(100) });
    const pages = await pagesOf(review, { ranges: ["a.sql:11-100", odd], maxTokens: 300 });
    assert.ok(pages.length > 3);
    assert.equal(pages.flatMap(({ text }) => text.match(/^\d+\| /gm)).length, 190);
    assert.equal(pages.at(-1).json.coverage.linesRead, 190);
    const crowded = await review.call("get_context", {
      ranges: Array(100).fill(`${"./".repeat(40)}a.sql`),
      maxTokens: 300,
    });
    assert.ok(crowded.nextCursor.length < 6_000);
    assert.equal(crowded.notServed[0].error, "NO_ROOM");
  },

  async "adjacent units are one entry, unless the caller chose the chunks"(server) {
    const filesWith = async (options) =>
      (await (await startReview(server, { "a.sql": rows(400) }, options)).read()).files;
    assert.deepEqual(places(await filesWith({})), ["a.sql:1-400"]);
    assert.deepEqual(places(await filesWith({ chunkingConfig: {} })), ["a.sql:1-300", "a.sql:301-400"]);
  },

  async "a folder is listed, ignored or not, and never git's own or a secret one"(server) {
    const many = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`node_modules/m/f${n}.js`, ""]));
    const dir = tempDir({ "a.sql": rows(1), ".env": "KEY=1\n", ".ssh/config": "", "sub/.git/HEAD": "", ...many });
    const review = await startReview(server, dir);
    const { json, text } = await review.send("get_context", { file: "." });
    assert.match(text, /^\.env \(secret-file\)\n\.ssh\/ \(secret-file\)\na\.sql\nnode_modules\/\nsub\/$/m);
    assert.deepEqual([json.files, json.coverage.linesRead], [[], 0]);
    const pages = await pagesOf(review, { file: "node_modules/m/", maxTokens: 400 });
    assert.ok(pages.length > 1);
    assert.deepEqual(pages.flatMap((page) => page.text.match(/^node_.*\.js$/gm)), Object.keys(many).sort());
    for (const file of [".ssh", "sub/.git"]) await review.refused("get_context", { file }, "FILE_NOT_SERVED");
  },

  async "a large plan is offered in parts of related files, which readers page at once"(server) {
    const files = {};
    for (const folder of ["api", "web"]) {
      for (const name of ["a", "b", "c", "d"]) files[`${folder}/${name}.sql`] = rows(1_000, name);
      files[`${folder}/main.js`] = "export const ready = true;\n";
      files[`tests/${folder}.test.js`] = `import "../${folder}/main.js";\n`;
    }
    const review = await startReview(server, files, FAST);
    const { parts, context } = review.started;
    assert.deepEqual(
      parts.map(({ part, files }) => [part, files.toSorted()]),
      ["api", "web"].map((folder, at) => [at + 1, Object.keys(files).filter((path) => path.includes(folder)).sort()]),
    );
    assert.ok(Math.abs(parts[0].estimatedTokens + parts[1].estimatedTokens - context.estimatedTokens) <= 1);

    const first = await review.call("get_context", { part: 1 });
    assert.match(first.next, /part 1/);
    const [rest, second] = await Promise.all([pagesOf(review, { part: 1 }), pagesOf(review, { part: 2 })]);
    const pathsIn = (replies) => [...new Set(replies.flatMap(({ files }) => files.map(({ path }) => path)))].sort();
    assert.deepEqual(pathsIn([first, ...rest.map(({ json }) => json)]), parts[0].files.toSorted());
    assert.deepEqual(pathsIn(second.map(({ json }) => json)), parts[1].files.toSorted());
    assert.deepEqual([rest.at(-1).json.nextStep, second.at(-1).json.nextStep], ["verifier", "verifier"]);
    await review.refused("get_context", { part: 3 }, "PART_NOT_FOUND");

    await review.verifier(coverage(quotableIn(second[0].text)));
    assert.deepEqual(await review.blockers(), []);
  },

  async "a file that is edited in a plan of many files is served as it is then"(server) {
    const files = Object.fromEntries(Array.from({ length: 260 }, (_, n) => [`f${100 + n}.sql`, rows(1)]));
    const review = await startReview(server, files);
    assert.equal(review.started.parts, undefined);
    const { files: [served] } = await review.call("get_context", { maxTokens: 1 });
    review.edit({ [served.path]: "DROP TABLE first;\n", "f101.sql": "DROP TABLE second;\n" });
    const { text } = await review.read();
    assert.match(text, /DROP TABLE first/);
    assert.match(text, /DROP TABLE second/);
  },
});
