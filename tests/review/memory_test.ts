import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { writeFiles } from "../support/files.ts";
import { APP, COMPARE, FAST, finding, LOGIN, LOGOUT, SQL, startReview } from "../support/review.ts";

const DRIVER = { location: "src/db.js:2", evidence: "driver.first(sql, values)" };

async function raise(server, project, claim = finding()) {
  const review = await startReview(server, project, FAST);
  const { accepted: [accepted] } = await review.verifier({ issuesRaised: [claim] });
  return { review, accepted, fingerprint: (await review.issue(accepted.id)).fingerprint };
}

serverTests("remembering", {
  async "a fingerprint survives moved lines and unrelated edits, and tells identical lines apart"(server) {
    const { fingerprint } = await raise(server, APP);
    const twin = `export function find(name) {\n  ${SQL.evidence}\n}\n`;
    const edited = { ...APP, "src/login.js": twin + LOGIN.replace("return null;", "return false;") };
    const reworded = finding({
      location: "src/login.js:7",
      summary: "Other words",
      evidence: "SELECT * FROM users WHERE name",
    });
    assert.equal((await raise(server, edited, reworded)).fingerprint, fingerprint);
    assert.notEqual((await raise(server, edited, finding({ location: "src/login.js:2" }))).fingerprint, fingerprint);
  },

  async "a dismissal is recalled on unchanged code, and lapses when the code it cited changes"(server) {
    const { review } = await raise(server, APP);
    await review.critic({
      verdicts: [{ issueId: "SEC-01", verdict: "INVALID", reason: "The driver escapes.", ...DRIVER }],
    });
    await review.verifier({ responses: [{ issueId: "SEC-01", action: "CONCEDE" }] });
    review.edit({ "src/login.js": `// Moved\n${LOGIN}`, "src/db.js": `// Moved\n${APP["src/db.js"]}` });

    const again = await raise(server, review.dir);
    const { sessionId, reason, location } = again.accepted.earlierRuling;
    assert.deepEqual([sessionId, reason, location], [review.id, "The driver escapes.", "src/db.js:3"]);
    assert.match(
      (await again.review.send("get_role_prompt", { role: "critic" })).text,
      /dismissed this[^]*The driver escapes\./,
    );
    assert.equal((await raise(server, review.dir, finding(COMPARE))).accepted.earlierRuling, undefined);

    review.edit({ "src/db.js": APP["src/db.js"].replace("driver.first", "driver.raw") });
    assert.equal((await raise(server, review.dir)).accepted.earlierRuling, undefined);
  },

  async "an accepted risk is reported and does not count; exclude keeps files out"(server) {
    const { review, fingerprint } = await raise(server, APP);
    const settings = {
      exclude: ["src/db.js"],
      accepted: [{ fingerprint, severity: "CRITICAL", reason: "Internal tool" }],
    };
    review.edit({ ".elenchus.json": JSON.stringify(settings) });
    const second = await startReview(server, review.dir, { ...FAST, target: "src" });
    assert.deepEqual(second.started.context.skipped, [{ path: "src/db.js", reason: "excluded" }]);
    const { json, text } = await second.finish([finding({ severity: "CRITICAL" })]);
    assert.equal(json.verdict, "PASS");
    assert.match(text, /Internal tool/);
  },

  async "history lists a session whose header is damaged as unreadable"(server) {
    const { id, dir } = await startReview(server, APP, FAST);
    writeFiles(server.dataDir, { [`sessions/${id}/events.jsonl`]: "{ not a header\n" });
    const { unreadable } = await server.call("get_project_history", { workingDir: dir });
    assert.deepEqual(unreadable, [{ id, error: "SESSION_DAMAGED" }]);
    Deno.removeSync(`${server.dataDir}/sessions/${id}`, { recursive: true });
  },

  async "history tells new, persisting, fixed and not re-examined findings apart"(server) {
    const driver = finding({ category: "RELIABILITY", severity: "LOW", summary: "No timeout", ...DRIVER });
    const compare = finding({ severity: "LOW", summary: "Plain compare", ...COMPARE });
    const first = await startReview(server, APP, FAST);
    const logout = finding({ severity: "LOW", summary: "The session stays", ...LOGOUT });
    await first.finish([finding({ severity: "CRITICAL" }), compare, driver, logout]);
    const withoutLogout = LOGIN.slice(0, LOGIN.indexOf("export function logout"));
    writeFiles(first.dir, { "src/login.js": withoutLogout.replace(SQL.evidence, "const sql = bind(name);") });
    const second = await startReview(server, first.dir, FAST);
    await second.finish([
      compare,
      finding({
        category: "CORRECTNESS",
        severity: "LOW",
        summary: "Unknown bind",
        evidence: "const sql = bind(name);",
      }),
    ]);

    const { sessions, findings } = await server.call("get_project_history", { workingDir: first.dir });
    assert.deepEqual(sessions.map(({ sessionId, verdict }) => [sessionId, verdict]), [[second.id, "PASS"], [
      first.id,
      "FAIL",
    ]]);
    const summaries = Object.entries(findings).map(([state, issues]) => [state, issues.map(({ summary }) => summary)]);
    assert.deepEqual(Object.fromEntries(summaries), {
      new: ["Unknown bind"],
      persisting: ["Plain compare"],
      fixed: ["The name reaches SQL", "The session stays"],
      dismissed: [],
      notReexamined: ["No timeout"],
    });
  },
});
