// What a client, the store and the reports get to see of a credential.
import assert from "node:assert/strict";
import { FORMATS } from "../../src/report/formats.ts";
import { command, gateIn } from "../gate/commands.ts";
import { elenchus } from "../support/cli.ts";
import { callers, serverTests, withServer } from "../support/client.ts";
import { readTree, tempDir, writeFiles } from "../support/files.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { FAST, finding, reviewOf, startReview } from "../support/review.ts";
import { chosen, generated, NAMED, NEAR_A_KEY, NEAR_A_PASSWORD } from "./forms.ts";

const ON_BRANCH = { ...FAST, differentialConfig: { enabled: true, baseRef: "main", resume: true } };
const gateOf = (server, dir, ...flags) => gateIn(server, dir, "--base", "main", "--min-mode", "fast-track", ...flags);

function branch(onMain, changes) {
  const dir = gitRepo({ "README.md": "# Shop\n", ...onMain });
  git(dir, "switch", "-qc", "feature");
  commit(dir, changes);
  return dir;
}

/** The server, with every reply kept in `replies`. */
function recorded(server) {
  const replies = [];
  const send = async (tool, input) => {
    const reply = await server.send(tool, input);
    replies.push(JSON.stringify(reply.result));
    return reply;
  };
  return { ...server, ...callers(send), replies };
}

async function reportsOf(server, { dir, id }) {
  const reports = {};
  for (const format of Object.keys(FORMATS)) {
    const { code, text } = await command(server, dir, ["report", id, "--format", format]);
    assert.equal(code, 0, text);
    reports[format] = text;
  }
  return reports;
}

async function assertNowhere(values, server, review) {
  const places = { ...server.replies, ...readTree(server.dataDir), ...await reportsOf(server, review) };
  for (const [place, text] of Object.entries(places)) {
    assert.deepEqual(values.filter((value) => text.includes(value)), [], `in ${place}`);
  }
}

serverTests("secrets in a review", {
  async "no form's value is in a reply, a stored file or a report, though a reviewer repeats each"(plain) {
    const server = recorded(plain);
    const forms = [...NAMED, ...NEAR_A_PASSWORD, ...NEAR_A_KEY].map(([name, form], index) => {
      const value = generated(`form ${index}`);
      const lines = form.replace("§", value).split("\n");
      const line = lines.findIndex((text) => text.includes(value));
      return { path: `f${index}/${name}`, value, lines, line };
    });
    assert.ok(forms.length >= 80);
    const dir = branch({}, Object.fromEntries(forms.map(({ path, lines }) => [path, `${lines.join("\n")}\n`])));
    const review = await startReview(server, dir, ON_BRANCH);
    await review.read();
    await review.verifier({
      issuesRaised: forms.map(({ path, value, lines, line }) =>
        finding({ summary: `${value} is committed`, location: `${path}:${line + 1}`, evidence: lines[line] })
      ),
    });
    await review.end("FAIL");
    assert.equal(JSON.parse((await reportsOf(server, review)).json).findings.length, forms.length);
    await assertNowhere(forms.map(({ value }) => value), server, review);
  },

  async "a value that many files repeat is masked, though only the last of them names it"(plain) {
    const server = recorded(plain);
    const value = generated("repeated");
    const bare = `export const sample = use("${value}");\n`;
    const copies = Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`copies/${at}.js`, bare]));
    const settings = `${"retries = 1\n".repeat(200)}API_TOKEN = "${value}"\n`;
    const review = await startReview(
      server,
      branch({ ...copies, "z/settings.py": settings }, { "a.js": bare }),
      ON_BRANCH,
    );
    await review.read();
    assert.match(server.replies.join("\n"), /sample = use/);
    await assertNowhere([value], server, review);
  },

  async "a value is masked where it stands bare, whichever file names it"(plain) {
    const server = recorded(plain);
    const values = [
      generated("changed"),
      generated("unchanged"),
      generated("ignored"),
      generated("removed"),
      chosen(1),
    ];
    const dir = branch({
      ".gitignore": ".env\n",
      "settings.py": `API_TOKEN = "${values[1]}"\n`,
      "z_old.py": `password = "${values[3]}"\nretries = 1\n`,
    }, {
      "a.js": values.map((value) => `export const sample = use("${value}");\n`).join(""),
      "a.md": `# ${values[0]}\n`,
      "a.test.js": `describe("${values[0]}", () => {\n  run(1);\n});\n`,
      "z.yml": `password: ${values[0]}\nadmin_password: ${values[4]}\n`,
      "z_old.py": "retries = 1\n",
    });
    writeFiles(dir, { ".env": `BILLING=${values[2]}\n` });
    const review = await startReview(server, dir, ON_BRANCH);
    const found = await review.send("search", { text: [values[0].slice(0, 10)] });
    assert.doesNotMatch(found.text, /a\.js/);
    review.quotable = { location: "a.test.js:2", evidence: "run(1);" };
    await review.finish([
      finding({ location: "a.js:1", evidence: `use("${values[0]}");` }),
      finding({ location: "a.test.js:2", evidence: "run(1);" }),
    ]);
    assert.equal((await review.issues()).length, 2);
    await assertNowhere(values, server, review);

    // The gate has not read what the review had, and so masks the line otherwise.
    commit(dir, {
      "a.js": `// Moved down.\n${values.map((value) => `export const sample = use("${value}");\n`).join("")}`,
    });
    await gateOf(server, dir)(1, /a\.js:2/);
  },

  async "a literal that was served is not published"(server) {
    const value = generated("served");
    const dir = branch({}, { "a.js": `export const billing = start("${value}");\n` });
    const review = await startReview(server, dir, ON_BRANCH);
    assert.ok((await review.read()).text.includes(value));
    await review.finish([finding({
      summary: `${value} is a live key`,
      location: "a.js:1",
      evidence: `start("${value}")`,
      suggestedFix: `export const billing = start(env.KEY ?? "${value}");`,
    })]);
    const reports = await reportsOf(server, review);
    reports.gate = (await command(server, dir, ["gate", "--base", "main"])).text;
    reports.findings = (await command(server, dir, ["findings", "--json"])).text;
    assert.match(reports.findings, /is a live key/);
    assert.match(reports.gate, /is a live key/);
    for (const [format, text] of Object.entries(reports)) assert.ok(!text.includes(value), format);
    const report = JSON.parse(reports.json);
    assert.deepEqual([report.commit, report.sessionId], [git(dir, "rev-parse", "HEAD"), review.id]);
    assert.deepEqual([report.findings[0].summary, report.findings[0].suggestedFix], [
      "[REDACTED] is a live key",
      undefined,
    ]);
  },

  async "a committed secret file is due, is served as its keys or as one line, and can be cited"(plain) {
    const server = recorded(plain);
    const values = [generated("env"), "plainword", generated("old"), generated("pem"), "Qm8="];
    const dir = branch({}, {
      ".env": `# was ${values[2]}\nBILLING=${values[0]}\nexport MODE="${values[1]}"\nEMPTY=\nPEM="a\n${values[4]}\n"\n`,
      "tls/server.key": `-----BEGIN ${"PRIVATE"} KEY-----\n${values[3]}\n`,
      "store.p12": Uint8Array.of(0x30, 0, 0xff, 1),
    });
    await gateOf(server, dir)(2, /review/);
    const review = await startReview(server, dir, ON_BRANCH);
    const { text } = await review.read();
    assert.match(
      text,
      /1\| # \[REDACTED\]\n\+2\| BILLING=\[REDACTED\]\n\+3\| export MODE=\[REDACTED\]\n\+4\| EMPTY=\n/,
    );
    assert.match(text, /1\| private key: \[REDACTED\]\n/);
    assert.match(text, /1\| binary key or key store: \[REDACTED\]\n/);
    await review.finish([
      finding({ location: ".env:2", evidence: `BILLING=${values[0]}` }),
      finding({ location: "tls/server.key:1", evidence: "private key: [REDACTED]" }),
    ]);
    await gateOf(server, dir)(1, /\.env:2[^]*server\.key:1|server\.key:1[^]*\.env:2/);
    await assertNowhere(values, server, review);
  },

  async "an ignored secret file is never served, unless git tracks it"(server) {
    const dir = branch({ ".gitignore": ".env\nlocal/\n" }, { "a.js": "export const answer = 42;\n" });
    const ignored = { ".env": "NAME=1\n", "local/prod.env": "NAME=1\n", "local/id_rsa_work": "c2VjcmV0\n" };
    writeFiles(dir, ignored);
    const review = await startReview(server, dir, ON_BRANCH);
    for (const file of Object.keys(ignored)) await review.refused("get_context", { file }, "FILE_NOT_SERVED");
    git(dir, "add", "-f", ".env");
    assert.match((await review.send("get_context", { file: ".env" })).text, /NAME=\[REDACTED\]/);
  },

  async "a secret file that is taken out of git, and kept on the disk, no longer blocks"(server) {
    const dir = branch({}, { ".env": "BILLING=word\n", "a.js": "export const answer = 42;\n" });
    await (await startReview(server, dir, ON_BRANCH)).finish([
      finding({ location: ".env:1", evidence: "BILLING=[REDACTED]" }),
    ]);
    await gateOf(server, dir)(1, /\.env:1/);
    const onMain = branch({ ".env": "BILLING=word\n" }, {});
    for (const folder of [dir, onMain]) {
      git(folder, "rm", "-q", "--cached", ".env");
      commit(folder, { ".gitignore": "# Kept on each machine\n.env\n" });
      await (await startReview(server, folder, ON_BRANCH)).finish();
      await gateOf(server, folder)(0, /passed/);
      await gateOf(server, folder, "--commit", "HEAD")(0, /passed/);
    }
  },

  async "a renamed secret file keeps its values masked"(server) {
    const value = generated("renamed");
    const text = `BILLING=${value}\nFIRST=1\nSECOND=2\n`;
    const review = await startReview(
      server,
      branch({ ".env": text }, { ".env": null, "billing.txt": text }),
      ON_BRANCH,
    );
    assert.match((await review.read()).text, /BILLING=\[REDACTED\]/);
  },

  async "an edit of nothing but a masked value is a change"(server) {
    const versions = (n) => ({ ".env": `PORT=${n}\n`, "a.pem": `${n}\n`, "a.py": `password = "${generated(n)}"\n` });
    const dir = branch(versions(1), versions(2));
    for (const next of [3, 4]) {
      await gateOf(server, dir)(2, /review/);
      const review = await startReview(server, dir, ON_BRANCH);
      assert.deepEqual((await review.read()).paths, [".env", "a.pem", "a.py"]);
      await review.finish();
      await gateOf(server, dir)(0, /passed/);
      await gateOf(server, dir, "--strict")(2, /masked/);
      commit(dir, versions(next));
    }
  },
});

Deno.test("secrets in a review: a value stays known after a restart", async () => {
  const [dataDir, value] = [tempDir(), generated("restart")];
  const dir = branch({ "z.yml": `password: ${value}\n` }, { "a.js": `export const sample = use("${value}");\n` });
  const { started } = await withServer((server) => startReview(server, dir, ON_BRANCH), { dataDir });
  await withServer(async (server) => {
    assert.match((await reviewOf(server, dir, started).read()).text, /use\("\[REDACTED\]"\)/);
  }, { dataDir });
});

Deno.test("secrets in a review: a new process masks them in a search, and in a file of an ended session", async () => {
  const [dataDir, value] = [tempDir(), "tr0ub4dor" + "-horse-77"];
  const dir = branch({}, { "conf/z.yml": `password: ${value}\n`, "a.js": `export const sample = use("${value}");\n` });
  const { started } = await withServer(async (server) => {
    const review = await startReview(server, dir, ON_BRANCH);
    await review.finish();
    return review;
  }, { dataDir });
  for (const tool of ["search", "get_context"]) {
    await withServer(async (server) => {
      const { text } = await reviewOf(server, dir, started).send(tool, { ranges: ["a.js"] });
      assert.match(text, /use\("\[REDACTED\]"\)/, tool);
    }, { dataDir });
  }
});

Deno.test("secrets in a review: a report masks them in today's code, even once the session is pruned", async () => {
  const [dataDir, value] = [tempDir(), "correct-" + "staple-9z"];
  const code = `export function run(x) {\n  return eval(x + open("${value}"));\n}\n`;
  const dir = branch({}, { "conf/z.yml": `password: ${value}\n`, "a.js": code });
  const claim = finding({ location: "a.js:2", evidence: 'return eval(x + open("[REDACTED]"));' });
  await withServer(async (server) => (await startReview(server, dir, ON_BRANCH)).finish([claim]), { dataDir });
  commit(dir, { "a.js": `// Runs it.\n${code}` });
  const run = async (...args) => (await elenchus([...args, "--data-dir", dataDir], { cwd: dir })).stdout;
  const reports = [await run("report", "--base", "main", "--format", "json")];
  assert.match(await run("prune", "--older-than", "0"), /Deleted 1 session/);
  reports.push(await run("report", "--base", "main", "--format", "json"));
  for (const report of reports) {
    assert.match(report, /open\(\\"\[REDACTED\]/);
    assert.ok(!report.includes(value));
  }
});
