import assert from "node:assert/strict";
import { elenchus } from "../support/cli.ts";
import { withServer } from "../support/client.ts";
import { readTree, tempDir } from "../support/files.ts";
import { resource } from "../support/resources.ts";
import { APP, FAST, startReview } from "../support/review.ts";

const [OPEN, SETTLED, SPARSE, TORN] = ["open", "settled", "sparse", "torn"].map((name) => `2026-01-05_src_${name}`);
const KEY = "AKIA" + "Q3XJ7ZK2M4WB6NPD";
const ISSUE = {
  id: "SEC-01",
  category: "SECURITY",
  severity: "CRITICAL",
  summary: "A key is in the source",
  location: "src/mail.js:3",
  evidence: `const key = "${KEY}";`,
  description: "Anyone with the code can send mail.",
  raisedBy: "verifier",
  raisedInRound: 1,
  status: "RAISED",
  criticReviewed: true,
};

function saved(id, fields) {
  const round = (role, index) => ({
    number: index + 1,
    role,
    input: "Context",
    output: `Said by the ${role}.`,
    issuesRaised: index === 0 ? ["SEC-01"] : [],
    issuesResolved: [],
    timestamp: `2026-01-05T09:0${index + 1}:00.000Z`,
  });
  return JSON.stringify({
    id,
    target: "src",
    requirements: "Check the mailer",
    status: "converged",
    currentRound: 2,
    maxRounds: 10,
    context: { files: { "/srv/app/src/mail.js": { content: ISSUE.evidence, dependencies: [], layer: "base" } } },
    rounds: ["verifier", "critic"].map(round),
    checkpoints: [],
    createdAt: "2026-01-05T09:00:00.000Z",
    updatedAt: "2026-01-05T09:02:00.000Z",
    ...fields,
  });
}

const STORE = Object.fromEntries(
  Object.entries({
    // Elenchus 1.3 looked for the verdict in prose, and could store a piece of the issue's id instead.
    [OPEN]: saved(OPEN, { issues: [{ ...ISSUE, criticVerdict: "01" }] }),
    [SETTLED]: saved(SETTLED, {
      issues: [{ ...ISSUE, criticVerdict: "INVALID", status: "RESOLVED", resolvedInRound: 2, resolution: "Revoked" }],
    }),
    [SPARSE]: JSON.stringify({ issues: [{ id: "X", location: "the mailer", severity: 3 }, null], rounds: [7] }),
    [TORN]: saved(TORN, { issues: [ISSUE] }).slice(0, 300),
  }).map(([id, text]) => [`sessions/${id}/session.json`, text]),
);

Deno.test("sessions of Elenchus 1.3 are listed and read through the server, and never changed", () =>
  withServer(async (server) => {
    const { sessions } = await resource(server);
    assert.deepEqual(Object.fromEntries(sessions.map(({ id, savedBy, status }) => [id, savedBy ?? status])), {
      [OPEN]: "Elenchus 1.3",
      [SETTLED]: "Elenchus 1.3",
      [SPARSE]: "Elenchus 1.3",
      [TORN]: "unreadable",
    });
    const [open] = await server.call("get_issues", { sessionId: OPEN });
    assert.deepEqual([open.status, open.location, open.criticVerdict], ["RAISED", "src/mail.js:3", undefined]);
    assert.equal(open.evidence, 'const key = "[REDACTED]";');
    const [settled] = await server.call("get_issues", { sessionId: SETTLED });
    assert.deepEqual([settled.status, settled.criticVerdict], ["RESOLVED", "INVALID"]);
    await server.refused("get_issues", { sessionId: TORN }, "SESSION_DAMAGED");

    const { tools } = await server.client.listTools();
    const reading = tools.filter(({ annotations, inputSchema }) =>
      annotations.readOnlyHint && inputSchema.properties.sessionId
    ).map(({ name }) => name.replace("elenchus_", ""));
    for (const sessionId of [OPEN, SETTLED, SPARSE]) {
      const input = { sessionId, role: "critic", step: "detect_domain", issueId: "SEC-01", changedFile: "a.js" };
      for (const tool of [...reading, "get_context"]) {
        const { json, result } = await server.send(tool, input);
        assert.match(
          json.error ?? "none",
          tool === "get_issues" ? /^none$/ : /^(SESSION_READ_ONLY|INVALID_INPUT)$/,
          `${tool} ${json.message}`,
        );
        assert.ok(!JSON.stringify(result).includes(KEY));
      }
      for (const part of ["", "/issues", "/rounds", "/rounds/1"]) {
        await resource(server, sessionId + part);
      }
      assert.match(await resource(server, `${sessionId}/report`), /UNCHECKED/);
      await server.refused("submit_round", { sessionId, role: "verifier" }, "SESSION_READ_ONLY");
      await server.refused("end_session", { sessionId, verdict: "PASS" }, "SESSION_READ_ONLY");
    }
    assert.deepEqual(readTree(server.dataDir), STORE);
    assert.equal((await (await startReview(server, APP, FAST)).finish()).json.verdict, "PASS");
  }, { dataDir: tempDir(STORE) }));

Deno.test("sessions of Elenchus 1.3 are listed and reported on the command line, and pass no gate", async () => {
  const dataDir = tempDir(STORE);
  const run = (...args) => elenchus([...args, "--data-dir", dataDir]);
  const [list, report, gate, prune] = await Promise.all([
    run("sessions", "--json"),
    run("report", OPEN, "--format", "sarif"),
    run("gate", SETTLED),
    run("prune", "--older-than", "0"),
  ]);
  const { sessions, unreadable } = JSON.parse(list.stdout);
  assert.deepEqual([sessions.length, unreadable.map(({ sessionId }) => sessionId)], [3, [TORN]]);
  assert.equal(JSON.parse(report.stdout).runs[0].results.length, 1);
  assert.deepEqual([gate.code, prune.code], [2, 0]);
  assert.deepEqual(readTree(dataDir), STORE);
});
