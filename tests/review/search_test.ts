import assert from "node:assert/strict";
import { elenchus } from "../support/cli.ts";
import { serverTests } from "../support/client.ts";
import { tempDir, writeFiles } from "../support/files.ts";
import { gitRepo } from "../support/git.ts";
import { startReview } from "../support/review.ts";

const PASSWORD = "hunter2" + "REDq81xk";
const SHOP = {
  "src/pay.js": "// charge takes cents\nexport function charge(user, cents) {\n  return user.balance - cents;\n}\n",
  "src/cart.js": 'import { charge } from "./pay.js";\n// charge later\nexport const buy = (user) => charge(user, 5);\n',
  "src/[id]/page.js": "export const balance = 0;\n",
  "a.test.js": "expect(user.balance);\n",
  "db/schema.prisma": "model User {\n  Balance Int\n}\n",
  "config.js": `const password = "${PASSWORD}";\n`,
  "deploy.sh": `DB_PASSWORD=${PASSWORD}\n`,
  ".env": "balance=1\n",
  ".gitignore": "node_modules/\nout/\n",
  "out/pay.js": "user.balance;\n",
  "node_modules/money/index.js": "export function round(balance) {\n  return balance | 0;\n}\n",
};

const totals = ({ json }) => json.results.map(({ total }) => total);
const filesIn = ({ text }) => [...text.matchAll(/^(.+)\n```\n\d+\| /gm)].map(([, path]) => path);

function searchIn(server, workingDir) {
  return async (input) => {
    const reply = await server.send("search", { workingDir, ...input });
    assert.equal(reply.isError, false, JSON.stringify(reply.json));
    return reply;
  };
}

serverTests("searching", {
  async "text is literal, source comes before tests, and none is an answer"(server) {
    const search = searchIn(server, gitRepo(SHOP));
    const found = await search({ text: ["user.balance", "user.*", "Balance"] });
    assert.deepEqual(found.json.results, [
      { query: "user.balance", kind: "text", total: 2, shown: 2 },
      { query: "user.*", kind: "text", total: 0, shown: 0 },
      { query: "Balance", kind: "text", total: 1, shown: 1 },
    ]);
    assert.deepEqual(filesIn(found), ["src/pay.js", "db/schema.prisma", "a.test.js"]);
    assert.match(found.text, /^3\| {3}return user\.balance - cents;$/m);
    assert.deepEqual(totals(await search({ text: "BALANCE", ignoreCase: true })), [4]);
  },

  async "files that a machine wrote come last, and minified ones on a page of their own"(server) {
    const bundle = `#!/usr/bin/env node\n${`${"var a=needle(1);".repeat(60)}\n`.repeat(30)}`;
    const search = searchIn(server, tempDir({ "a/tool.cjs": bundle, "a/yarn.lock": "needle\n", "z.md": "needle\n" }));
    const first = await search({ text: ["needle"] });
    assert.deepEqual([filesIn(first), totals(first)], [["z.md", "a/yarn.lock"], [32]]);
    assert.match(first.json.next, /minified/);
    assert.deepEqual(filesIn(await search({ text: ["needle"], offset: 2 })), ["a/tool.cjs"]);
    assert.deepEqual(filesIn(await search({ text: ["needle(1)"] })), ["a/tool.cjs"]);
  },

  async "a definition is served whole, and uses are code only"(server) {
    const review = await startReview(server, SHOP);
    const defined = await review.send("search", { definitions: ["charge", "User", "refund"] });
    assert.deepEqual(totals(defined), [1, 1, 0]);
    assert.match(defined.text, /^2\| export function charge.*\n3\| .*\n4\| \}$/m);
    const used = await review.send("search", { uses: ["charge"] });
    assert.deepEqual([totals(used), used.text.match(/^\d+\|/gm), filesIn(used)], [[1], ["3|"], ["src/cart.js"]]);
    const shown = `${defined.text}\n${used.text}`.match(/^\d+\|/gm).length;
    assert.equal((await review.call("get_context", { maxTokens: 1 })).coverage.linesRead, shown + 1);
  },

  async "ranges come in the same reply as the other queries, whatever path says"(server) {
    const search = searchIn(server, gitRepo(SHOP));
    const ranges = ["src/pay.js:2-3", "./src/[id]/page.js", "config.js:1-99"];
    const found = await search({ text: ["balance"], ranges, path: "*.test.js", offset: 0 });
    assert.deepEqual(filesIn(found).sort(), ["a.test.js", "config.js", "src/[id]/page.js", "src/pay.js"]);
    assert.match(found.text, /^src\/pay.js\n```\n2\| export function charge.*\n3\| .*\n```$/m);
    assert.match(found.text, /password = "\[REDACTED\]"/);
  },

  async "every range of a list is served, and line 0 is the top"(server) {
    const review = await startReview(server, { "a.txt": "a\nb\nc\nd\ne\nf\ng\nh\n" });
    for (const tool of ["search", "get_context"]) {
      const { text } = await review.send(tool, { ranges: ["a.txt:0-1", "a.txt:3-4, 6,8-"] });
      assert.deepEqual(text.match(/^\d(?=\|)/gm), ["1", "3", "4", "6", "8"], tool);
    }
  },

  async "a file that comes with a notice is not read by a search, which leaves that out"(server) {
    const review = await startReview(server, { "a.js": "one();\n", "b.js": Uint8Array.of(120, 61, 34, 233, 34, 10) });
    await review.call("search", { ranges: ["a.js", "b.js"] });
    const { paths, text } = await review.read();
    assert.deepEqual(paths, ["b.js"]);
    assert.match(text, /not UTF-8/);
  },

  async "a value of an ignored .env is masked with no review"(server) {
    const value = "tr0ub4dor" + "-horse-77";
    const dir = gitRepo({ ".gitignore": ".env\n", ".env": `TOKEN=${value}\n`, "a.js": `use("${value}");\n` });
    const found = await searchIn(server, dir)({ text: [value], ranges: ["a.js"] });
    assert.deepEqual(totals(found), [0, 1]);
    assert.match(found.text, /use\("\[REDACTED\]"\)/);
  },

  async "a range that cannot be served costs no other, and next says who tells why"(server) {
    const dir = gitRepo({ ...SHOP, ".gitignore": ".env\n" });
    const outside = tempDir({ "notes.txt": "private\n" });
    const refused = [".env", ".git/config", `${outside}/notes.txt`, "src", "gone.js:1", "src/pay.js:90-99"];
    const found = await searchIn(server, dir)({ ranges: [...refused, "a.test.js"] });
    assert.deepEqual(totals(found), [0, 0, 0, 0, 0, 0, 1]);
    assert.deepEqual(filesIn(found), ["a.test.js"]);
    assert.match(found.json.next, /elenchus_get_context with the ranges that are not shown/);
  },

  async "a name that only a re-export gives leads to what it renames"(server) {
    const search = searchIn(
      server,
      tempDir({
        "zoom/service.ts": "export default class ZoomCalendar {\n  sync() {}\n}\n",
        "zoom/index.ts": 'export { default as CalendarService } from "./service.ts";\n',
      }),
    );
    const found = await search({ definitions: ["CalendarService", "Calendar"] });
    assert.deepEqual([totals(found), filesIn(found)], [[1, 0], ["zoom/service.ts"]]);
  },

  async "a refusal names a key that was ignored, and the form of a range"(server) {
    const review = await startReview(server, SHOP);
    assert.deepEqual((await review.send("search", { queries: ["charge"] })).json.ignoredOptions, ["queries"]);
    const { json } = await review.send("get_context", { ranges: [{ path: "src/pay.js", startLine: 1 }] });
    assert.match(json.next, /src\/a\.ts:10-40/);
  },

  async "a secret that is added to a file that was searched before is masked"(server) {
    const dir = tempDir({ "config.js": "const password = read();\n" });
    const search = searchIn(server, dir);
    assert.match((await search({ text: ["password"] })).text, /read\(\)/);
    writeFiles(dir, { "config.js": SHOP["config.js"] });
    for (let time = 0; time < 2; time++) assert.match((await search({ text: ["password"] })).text, /= "\[REDACTED\]"/);
  },

  async "a translation or a page's prose is no use of a plain name, and a setting that names a class is one"(server) {
    const search = searchIn(
      server,
      tempDir({
        "app.js": "export function confirm() {}\nexport class RetryJob {}\nconfirm();\n",
        "cs.json": '{\n  "confirm": "Potvrdit",\n  "ask": "Please confirm"\n}\n',
        "help.mdx": "Click confirm to go on.\n",
        "jobs.yml": "job: RetryJob\n",
      }),
    );
    assert.deepEqual(filesIn(await search({ uses: ["confirm"] })), ["app.js"]);
    assert.deepEqual(filesIn(await search({ uses: ["RetryJob"] })), ["jobs.yml"]);
  },

  async "path narrows the search, and opens an ignored folder that it names"(server) {
    const dir = gitRepo(SHOP);
    const search = searchIn(server, dir);
    const filesFor = async (path) => filesIn(await search({ text: ["balance"], path }));
    assert.deepEqual(await filesFor("src"), ["src/[id]/page.js", "src/pay.js"]);
    assert.deepEqual(await filesFor("src/*.js"), ["src/pay.js"]);
    assert.deepEqual(await filesFor("src/[id]/*"), ["src/[id]/page.js"]);
    assert.deepEqual(await filesFor("pay.js"), ["src/pay.js"]);
    assert.deepEqual(await filesFor("!src"), ["a.test.js"]);
    assert.deepEqual(await filesFor(`${dir}/out/**`), ["out/pay.js"]);
    assert.deepEqual(totals(await search({ definitions: ["round"] })), [0]);
    assert.deepEqual(filesIn(await search({ definitions: ["round"], path: "node_modules/money" })), [
      "node_modules/money/index.js",
    ]);
    assert.match((await search({ text: ["a"], path: "nowhere/**" })).json.next, /No file/);
    await server.refused("search", { workingDir: dir, text: ["a"], path: "../*" }, "OUTSIDE_WORKSPACE");
  },

  async "no search tells a right guess at a secret from a wrong one"(server) {
    const replies = [];
    for (const password of [PASSWORD, "another" + "9Zk47wpm"]) {
      const files = { "config.js": `const password = "${password}";\n`, "deploy.sh": `DB_PASSWORD=${password}\n` };
      const search = searchIn(server, tempDir(files));
      const text = [PASSWORD, "hunter2", '= "h', "RED", `password = "${PASSWORD}"`, '= "[REDACTED]"'];
      const { json, text: shown } = await search({ text, definitions: [PASSWORD, "password"], uses: [PASSWORD] });
      replies.push({ json, shown });
    }
    assert.deepEqual(replies[0], replies[1]);
    assert.deepEqual(totals(replies[0]), [0, 0, 0, 0, 0, 1, 0, 1, 0]);
  },

  async "a secret file and .git are never searched, by any name"(server) {
    const dir = gitRepo(SHOP);
    const paths = [".env", ".en*", ".git", ".git/config", ".git/**"];
    if (Deno.build.os !== "windows") {
      Deno.symlinkSync(".env", `${dir}/plain.txt`);
      Deno.symlinkSync(".git", `${dir}/plain`);
      paths.push("plain.txt", "plain/*");
    }
    for (const path of [undefined, ...paths]) {
      assert.deepEqual(totals(await searchIn(server, dir)({ text: ["balance=", "[core]"], path })), [0, 0], path);
    }
  },

  async "offset pages every hit once, and a crowded query leaves room for the others"(server) {
    const rows = Array.from({ length: 250 }, (_, n) => `needle(${n}); // ${"filler ".repeat(60)}\n`);
    const search = searchIn(server, tempDir({ "many.js": rows.join(""), "z.js": "rare();\n" }));
    assert.equal((await search({ text: ["needle", "rare"] })).json.results[1].shown, 1);
    const seen = [];
    while (seen.length < rows.length) {
      const { json, text, bytes } = await search({ text: ["needle"], offset: seen.length });
      const numbers = text.match(/^\d+(?=\|)/gm).map(Number);
      assert.deepEqual([json.results[0].total, json.results[0].shown, bytes < 32_000], [250, numbers.length, true]);
      seen.push(...numbers);
    }
    assert.deepEqual(seen, rows.map((_, n) => n + 1));
  },

  async "long namesakes do not crowd out a query whose hits are single lines"(server) {
    const body = "  total += weigh(order, customer, warehouse);\n".repeat(100);
    const files = { "uses.js": "needle();\n".repeat(40) };
    for (let n = 0; n < 12; n++) files[`f${n}.js`] = `export function price() {\n${body}}\n`;
    const { json } = await searchIn(server, tempDir(files))({ text: ["needle"], definitions: ["price"] });
    const [text, definitions] = json.results;
    assert.deepEqual([text.shown, definitions.total], [40, 12]);
    assert.ok(definitions.shown > 1 && definitions.shown < 12, `${definitions.shown} shown`);
  },

  async "what is too long is cut to what matters, and says so"(server) {
    const dir = tempDir({
      "long.js": `function endless() {\n${"  step(1234567890);\n".repeat(3_000)}}\n`,
      "wide.txt": `${"x ".repeat(5_000)}needle${" y".repeat(5_000)}\n`,
      "huge.sql": "SELECT 1;\n".repeat(500_000),
    });
    const { json, text } = await searchIn(server, dir)({ text: ["needle"], definitions: ["endless"] });
    assert.match(text, /^1\| ….{50,70}needle.{100,250}$/m);
    assert.match(text, /^1\| function endless[^]*ranges long\.js:\d+-3002 serves the rest/m);
    assert.match(json.next, /^Not all is shown/);
    assert.deepEqual(json.notSearched, [{ path: "huge.sql", reason: "too-large" }]);
  },

  async "a search sees an edit made since the last one, and refuses what it cannot answer"(server) {
    const workingDir = tempDir({ "a.js": "before();\n" });
    const search = searchIn(server, workingDir);
    assert.deepEqual(totals(await search({ text: ["later"], uses: ["before"] })), [0, 1]);
    writeFiles(workingDir, { "a.js": "laters();\n", "b.js": "later();\n" });
    assert.deepEqual(totals(await search({ text: ["later"], uses: ["before"] })), [2, 0]);
    for (const input of [{ workingDir }, { text: ["a"] }, { workingDir, text: ["a\nb"] }]) {
      await server.refused("search", input, "INVALID_INPUT");
    }
  },
});

Deno.test("elenchus search prints every match", async () => {
  const cwd = tempDir(SHOP);
  const { code, stdout } = await elenchus(["search", "password =", "--uses", "charge", "--uses", "refund"], { cwd });
  assert.deepEqual([code, ...stdout.split("\n")], [
    0,
    "# text password =: 1 found",
    'config.js:1: const password = "[REDACTED]";',
    "# uses charge: 1 found",
    "src/cart.js:3: export const buy = (user) => charge(user, 5);",
    "# uses refund: 0 found",
    "",
  ]);
  assert.equal((await elenchus(["search"], { cwd })).code, 2);
});
