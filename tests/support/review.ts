// @ts-nocheck: test code has no annotations, and the benchmarks, which are checked, import this.
import assert from "node:assert/strict";
import { callers } from "./client.ts";
import { tempDir, writeFiles } from "./files.ts";

export const CATEGORIES = ["SECURITY", "CORRECTNESS", "RELIABILITY", "MAINTAINABILITY", "PERFORMANCE"];

export const LOGIN = `import { db } from "./db.js";

export async function login(name, password) {
  const sql = "SELECT * FROM users WHERE name = '" + name + "'";
  const user = await db.one(sql);
  if (user.password == password) {
    return { id: user.id, admin: user.admin };
  }
  return null;
}

export function logout(session) {
  session.user = null;
}
`;

export const APP = {
  "src/login.js": LOGIN,
  "src/db.js": "export const db = {\n  one: async (sql, values) => driver.first(sql, values),\n};\n",
};

/** Citations of APP. */
export const SQL = {
  location: "src/login.js:4",
  evidence: `const sql = "SELECT * FROM users WHERE name = '" + name + "'";`,
};
export const COMPARE = { location: "src/login.js:6", evidence: "if (user.password == password) {" };
export const LOGOUT = { location: "src/login.js:13", evidence: "session.user = null;" };

export const FAST = { verificationMode: { mode: "fast-track" } };

export function finding(fields = {}) {
  return {
    category: "SECURITY",
    severity: "HIGH",
    summary: "The name reaches SQL",
    description: "Why.",
    ...SQL,
    ...fields,
  };
}

/** A clean area for every category and an edge case, all resting on one citation. */
export function coverage(citation = LOGOUT) {
  return {
    cleanAreas: CATEGORIES.map((category) => ({ category, reason: "Checked.", ...citation })),
    edgeCases: [{ scenario: "No input", handled: true, ...citation }],
  };
}

/** The `files` of a page, with one item for each range. */
export function placesIn(files) {
  return files.flatMap(({ path, ranges, baseRanges = [], reason }) => [
    ...ranges.map(([startLine, endLine]) => ({ path, startLine, endLine, reason })),
    ...baseRanges.map(([startLine, endLine]) => ({ path, startLine, endLine, reason, base: true })),
  ]);
}

export function blockerCodes(reply) {
  return (reply.convergence ?? reply).blockers.map(({ code }) => code);
}

/** Starts a session on `project`: a folder, or files to put in a new one. */
export async function startReview(server, project: string | object = APP, options = {}) {
  const dir = typeof project === "string" ? project : tempDir(project);
  const started = await server.call("start_session", {
    target: ".",
    requirements: "Find flaws",
    workingDir: dir,
    ...options,
  });
  return reviewOf(server, dir, started);
}

/** A handle on a session, whose calls carry its id. */
export function reviewOf(server, dir, started) {
  const id = started.sessionId;
  const review = {
    id,
    dir,
    started,
    ...callers((tool, input) => server.send(tool, { sessionId: id, ...input })),
    edit: (files) => writeFiles(dir, files),
    verifier: (fields) => review.call("submit_round", { role: "verifier", output: "Done.", ...fields }),
    critic: (fields) => review.call("submit_round", { role: "critic", output: "Done.", ...fields }),
    issues: () => review.call("get_issues"),
    issue: async (issueId) => (await review.issues()).find((issue) => issue.id === issueId),
    blockers: async () => blockerCodes(await review.call("check_convergence_allowed")),
    end: (verdict) => review.send("end_session", { verdict }),
    continuedBy: (started) => reviewOf(server, dir, started),
    reverify: async (fields) =>
      reviewOf(
        server,
        dir,
        await server.call("start_reverification", { previousSessionId: id, workingDir: dir, ...fields }),
      ),

    /** Reads all that is pending. Keeps a line of it as `quotable`. */
    async read(input = {}) {
      const read = { files: [], places: [], text: "", bytes: 0, pages: 0 };
      for (let more = true; more; read.pages++) {
        const page = await review.send("get_context", input);
        assert.equal(page.isError, false, JSON.stringify(page.json));
        read.files.push(...page.json.files);
        read.places.push(...placesIn(page.json.files));
        read.text += page.text;
        read.bytes += page.bytes;
        more = page.json.nextStep === "read";
      }
      review.quotable ??= quotableIn(read.text);
      return { ...read, paths: [...new Set(read.files.map(({ path }) => path))].sort() };
    },

    /** Reads, raises `findings`, has the Critic uphold them and accept any fix, and ends with the best verdict. */
    async finish(findings: object[] = []) {
      await review.read();
      let state = await review.call("check_convergence_allowed");
      for (let turn = 0; state.nextStep !== "end"; turn++) {
        assert.ok(turn < 30, `the review does not end: ${state.next}`);
        const first = turn === 0 && { issuesRaised: findings, ...(review.quotable && coverage(review.quotable)) };
        if (state.nextStep === "read") await review.read();
        else if (state.nextStep === "tier") await review.call("complete_tier");
        else if (state.nextStep === "verifier") await review.verifier({ output: `Turn ${turn}.`, ...first });
        else await review.critic(await agreement(review, turn));
        state = await review.call("check_convergence_allowed");
      }
      const ended = await review.end(state.allowedVerdict);
      assert.equal(ended.isError, false, JSON.stringify(ended.json));
      return ended;
    },
  };
  return review;
}

async function agreement(review, turn) {
  const issues = await review.call("get_issues", { status: "unresolved" });
  const unruled = issues.filter(({ status, fixPending }) => status === "RAISED" && !fixPending);
  return {
    output: `Turn ${turn}.`,
    verdicts: unruled.map(({ id }) => ({ issueId: id, verdict: "VALID", reason: "It holds." })),
    issuesResolved: issues.filter(({ fixPending }) => fixPending).map(({ id }) => id),
  };
}

/** A citation of the first served line that is long enough to quote. */
export function quotableIn(text) {
  let file;
  for (const line of text.split("\n")) {
    file = /^(.+):\d+(?:-\d+)? \([a-z-]+\)$/.exec(line)?.[1] ?? file;
    const [, mark, number, code] = /^([+-]?)(\d+)\| (.*\w.*)$/.exec(line) ?? [];
    const current = mark !== "-" || file?.startsWith("base:");
    if (file && current && code?.trim().length >= 12) return { location: `${file}:${number}`, evidence: code };
  }
}
