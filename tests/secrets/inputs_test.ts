// People and reviewers repeat a credential with no word to say what it is. Nothing that they write may carry it on.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";
import { digestOf } from "../../src/base/hash.ts";
import { FORMATS } from "../../src/report/formats.ts";
import { command } from "../gate/commands.ts";
import { callers, withServer } from "../support/client.ts";
import { readTree, writeFiles } from "../support/files.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { coverage, finding, startReview } from "../support/review.ts";
import { chosen, generated } from "./forms.ts";

const VALUES = [generated("changed"), chosen("changed"), generated("ignored"), chosen("ignored")];
const SAID = `It was ${VALUES.join(" and ")} before`;
const NAMED = { location: "app.py:1", evidence: `password = "${VALUES[0]}"` };
const PLAIN = { location: "app.py:3", evidence: "retries = count_of(attempts)" };

Deno.test("a known value is in no reply, stored file, report or shared record, whoever repeats it", () =>
  withServer(async (plain) => {
    const seen = {};
    const send = async (tool, input) => {
      const reply = await plain.send(tool, input);
      seen[`${Object.keys(seen).length} ${tool}`] = JSON.stringify(reply.result);
      return reply;
    };
    const server = { ...plain, ...callers(send) };
    const dir = gitRepo({ ".gitignore": ".env\n" });
    const run = async (...words) => {
      const { code, text } = await command(server, dir, words);
      seen[`${Object.keys(seen).length} ${words.slice(0, 4)}`.replace(SAID, "")] = text;
      return code;
    };
    git(dir, "switch", "-qc", "feature");
    commit(dir, { "app.py": `${NAMED.evidence}\nadmin_password = "${VALUES[1]}"\n${PLAIN.evidence}\n` }, SAID);
    writeFiles(dir, { ".env": `BILLING=${VALUES[2]}\nDB_PASSWORD=${VALUES[3]}\n` });

    const review = await startReview(server, dir, {
      requirements: SAID,
      criteria: [SAID, `Also: ${SAID}`],
      description: SAID,
      differentialConfig: { baseRef: "main" },
      serve: true,
    });
    await review.read();
    await review.send("search", { text: ["password", ...VALUES.map((value) => value.slice(0, 8))] });
    const prose = { summary: SAID, description: SAID };
    await review.verifier({
      output: SAID,
      ...coverage(PLAIN),
      issuesRaised: [
        finding({ ...prose, ...NAMED, via: ["app.py:2"] }),
        finding({ ...prose, severity: "LOW", location: "app.py:3", evidence: SAID }),
        finding({ ...prose, severity: "LOW", category: "NONE" }),
      ],
      answers: [{ id: "Q1", answer: "MET", reason: SAID, ...NAMED }, { id: "Q2", answer: "UNMET", reason: SAID }],
    });
    await review.send("get_context", { role: "critic" });
    await review.finish();
    const issues = await review.issues();
    assert.equal(issues.length, 2);

    assert.equal(await run("gate", "--base", "main"), 1);
    for (const { id } of issues) assert.equal(await run("accept", id, "--reason", SAID, "--by", "Ann"), 0);
    commit(dir, { "app.py": `${NAMED.evidence}\nadmin_password = "${VALUES[1]}"\nretries = 2\n` });
    assert.equal(await run("waive", "--base", "main", "--reason", SAID, "--by", "Ann"), 0);
    await run("gate", "--base", "main", "--json");
    await run("findings", "--json");
    for (const format of Object.keys(FORMATS)) assert.equal(await run("report", review.id, "--format", format), 0);
    await run("key");
    const stream = (await command(server, dir, ["share"])).stdout;
    const records = stream.match(/^eN[\w+/]+=*$/gm).map((line) => inflateSync(Buffer.from(line, "base64")));
    seen.shared = stream + records.join("\n");
    assert.match(seen.shared, /"reason":"It was \[REDACTED\]/);

    const leaks = Object.entries({ ...seen, ...readTree(server.dataDir) }).flatMap(([place, text]) =>
      VALUES.filter((value) => text.includes(value)).map((value) => {
        const at = text.indexOf(value);
        return `${place}: ${text.slice(Math.max(0, at - 60), at + value.length)}`;
      })
    );
    assert.deepEqual(leaks, []);
  }));

Deno.test("no digest of a masked word is stored", () =>
  withServer(async (server) => {
    const value = "Winter2024x";
    const dir = gitRepo({ "app.py": "import db\n", "job.py": "import db\n" });
    git(dir, "switch", "-qc", "feature");
    const connection = `db.connect(password="${value}")`;
    commit(dir, {
      "app.py": `import db\ndef open_ledger():\n    return ${connection}\n${PLAIN.evidence}\n`,
      "job.py": `import db\n${connection}\n`,
    });
    const review = await startReview(server, dir, { differentialConfig: { baseRef: "main" } });
    await review.read();
    const place = { ...PLAIN, location: "app.py:4" };
    await review.verifier({ ...coverage(place), issuesRaised: [finding(place)] });
    await review.finish();
    const stored = Object.values(readTree(server.dataDir)).join();
    assert.ok(stored.includes(String(digestOf("open_ledger"))));
    assert.ok(!stored.includes(String(digestOf(value))));
  }));
