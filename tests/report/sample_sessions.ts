// Sessions played through the debate's own rules, in memory.
import { hashOf } from "../../src/base/hash.ts";
import { citationAt } from "../../src/debate/state/citation.ts";
import { rollBack } from "../../src/debate/rules/checkpoints.ts";
import { Draft } from "../../src/debate/state/draft.ts";
import { newSession } from "../../src/debate/state/fold.ts";
import { noteCodeChanged } from "../../src/debate/rules/follow_issue.ts";
import { CATEGORIES, SEVERITIES } from "../../src/debate/state/issue.ts";
import { playRound } from "../../src/debate/rules/round.ts";
import { settingsOf } from "../../src/debate/state/settings.ts";
import { blockers } from "../../src/debate/progress/blockers.ts";
import { allowedVerdict } from "../../src/debate/progress/verdict.ts";
import { hunksBetween } from "../../src/plan/hunks.ts";

const FILES = {
  "src/db.js": [
    "export function findUser(db, name) {",
    "  const sql = `SELECT * FROM users WHERE name = '${name}'`;",
    "  return db.query(sql);",
    "}",
    "export const pageOf = (rows, page) => rows.slice(page * 20, page * 20 + 21);",
  ],
  "src/api.js": [
    "export function show(request, db) {",
    "  if (!request.user) throw new Error('Sign in first');",
    "  return findUser(db, request.query.name);",
    "}",
  ],
};

export const HOSTILE = '<img src=x onerror="alert(1)"></script></details> a|b ``` `x` @octocat #12 ' +
  "[link](http://example.com) **bold** $x$ :smile: {0} \x1b[31m\u202e\x9b";

function fileOf(lines) {
  return { hash: hashOf(lines.join("\n")), lines };
}

/** A session in which every file has been served, unless `units` says otherwise. */
export class Play {
  constructor({ files = FILES, units = {}, mode = "fast-track", skipped = [], terms = {} } = {}) {
    this.files = { ...files };
    const header = {
      id: "2026-01-17_src_abc123",
      workspace: "/shop",
      target: "src",
      createdAt: "2026-01-17T10:00:00.000Z",
    };
    this.session = newSession(header, {
      requirements: "Safe to expose to the internet.",
      settings: settingsOf({ verificationMode: { mode } }),
      project: { exclude: [], accepted: [] },
      head: { commit: "0123456789abcdef0123456789abcdef01234567", branch: "search" },
      ...terms,
    });
    const planned = Object.entries(files).map(([path, lines]) => ({
      path,
      hash: fileOf(lines).hash,
      lines: lines.length,
      units: [{ startLine: 1, endLine: lines.length, reason: "target", state: "served", ...units[path] }],
    }));
    this.record({ type: "planned", files: planned, skipped });
  }

  step(decide) {
    const draft = new Draft(this.session, 0);
    decide(draft);
    this.session = draft.session;
    return this;
  }

  record(event) {
    return this.step((draft) => draft.record(event));
  }

  cite(path = Object.keys(this.files)[0], startLine = 1, endLine = startLine) {
    return { checked: { citation: citationAt({ path, startLine, endLine }, fileOf(this.files[path])), anchor: "" } };
  }

  claim(id, severity, summary, ...place) {
    return { id, severity, category: "SECURITY", summary, description: `Why: ${summary}`, ...this.cite(...place) };
  }

  verifier(fields = {}) {
    const cleanAreas = CATEGORIES.map((category) => ({ category, reason: "Nothing amiss.", ...this.cite() }));
    const edgeCases = [{ scenario: "An empty name", handled: true, ...this.cite() }];
    return this.step((draft) =>
      playRound(draft, { role: "verifier", output: "Read.", cleanAreas, edgeCases, ...fields })
    );
  }

  critic(fields = {}) {
    return this.step((draft) => playRound(draft, { role: "critic", output: "Checked.", independent: true, ...fields }));
  }

  /** Rewrites the line that an issue cites. */
  fix(id, line) {
    const issue = this.session.issues.get(id);
    const { path, startLine } = issue.citation;
    const before = this.files[path];
    this.files[path] = before.with(startLine - 1, line);
    const file = { path, ...fileOf(this.files[path]), hunks: hunksBetween(before, this.files[path]) };
    return this.step((draft) => noteCodeChanged(draft, issue, file));
  }

  end() {
    const { session } = this;
    const ending = { verdict: allowedVerdict(session).verdict, at: session.updatedAt, blockers: blockers(session) };
    return this.record({ type: "ended", ending }).session;
  }
}

export function cleanSession() {
  return new Play().verifier().end();
}

/** One finding of each standing, a rejected claim, a rollback, and code that was not read. */
export function failedSession() {
  const play = new Play({
    files: { ...FILES, "src/cached.js": ["let a;"], "src/costly.js": ["let b;", "let c;"] },
    units: { "src/cached.js": { state: "cached" }, "src/costly.js": { state: "skipped", saving: "budget" } },
    skipped: [{ path: "src/huge.js", reason: "too-large" }, { path: "src/logo.png", reason: "binary" }],
    terms: { base: { kind: "git", ref: "main", commit: "fedcba9876543210" }, affectedOmitted: 7 },
  });
  const refute = (issueId) => ({
    issueId,
    verdict: "INVALID",
    reason: "The caller checks first.",
    ...play.cite("src/api.js", 2),
  });
  const valid = (issueId, more) => ({ issueId, verdict: "VALID", reason: "Nothing prevents it.", ...more });
  play.verifier({
    issuesRaised: [
      play.claim("DISPUTED", "MEDIUM", "Errors leak", "src/api.js", 3),
      { ...play.claim("OPEN", "CRITICAL", "SQL injection", "src/db.js", 2, 3), repro: "curl /user?name=%27" },
      play.claim("DISMISSED", "HIGH", "No sign-in check", "src/db.js", 1),
      play.claim("ACCEPTED", "HIGH", "No rate limit", "src/api.js", 1),
      play.claim("OLD", "HIGH", "An old flaw", "src/cached.js", 1),
      { ...play.claim("FIXED", "LOW", "A page has 21 rows", "src/db.js", 5), category: "CORRECTNESS" },
      play.claim("TWIN", "LOW", "Injection again", "src/db.js", 3),
      { summary: "An invented flaw", location: "src/db.js:9", checked: { reason: "The quote is not in src/db.js." } },
    ],
  });
  play.record({ type: "issueChanged", id: "ACCEPTED", set: { acceptedRisk: "The proxy limits it." } });
  const affected = [["src/api.js", 1], ["src/admin.js", 1], ["src/app.js", 2], ["test/app.test.js", 3]]
    .map(([path, depth]) => ({ path, depth, line: 3 }));
  const impact = {
    definition: "findUser",
    totalAffected: 4,
    riskLevel: "HIGH",
    affected,
    tests: ["test/app.test.js"],
    uses: [],
  };
  play.record({ type: "issueChanged", id: "OPEN", set: { impact } });
  play.critic({
    verdicts: [
      valid("OPEN", play.cite("src/api.js", 3)),
      valid("ACCEPTED"),
      valid("OLD", { preExisting: true }),
      valid("FIXED"),
      refute("DISMISSED"),
      refute("DISPUTED"),
      { issueId: "TWIN", duplicateOf: "OPEN" },
    ],
  });
  play.record({ type: "checkpointed" }).verifier({ issuesRaised: [play.claim("UNDONE", "LOW", "Second thoughts")] });
  play.step((draft) => rollBack(draft, 2));
  play.verifier({
    responses: [{ issueId: "DISMISSED", action: "CONCEDE" }, {
      issueId: "DISPUTED",
      action: "REBUT",
      reason: "Not always.",
    }],
  });
  play.fix("FIXED", "export const pageOf = (rows, page) => rows.slice(page * 20, page * 20 + 20);");
  return play.critic({ verdicts: [refute("DISPUTED")], issuesResolved: ["FIXED"] }).end();
}

export function crowdedSession(count = 200) {
  const pathOf = (index) => `src/area${index % 9}/module_${index % 120}.js`;
  const lines = (length) => Array.from({ length }, (_, line) => `const value${line} = compute(input, ${line});`);
  const indexes = Array.from({ length: count }, (_, index) => index);
  const play = new Play({ files: Object.fromEntries(indexes.map((index) => [pathOf(index), lines(20 + index % 90)])) });
  const issuesRaised = indexes.map((index) => ({
    ...play.claim(
      `F-${index}`,
      SEVERITIES[index % 4],
      `Input ${index} is used unchecked`,
      pathOf(index),
      1 + index % 15,
      5 + index % 15,
    ),
    category: CATEGORIES[index % 5],
  }));
  const verdicts = issuesRaised.map(({ id }) => ({ issueId: id, verdict: "VALID", reason: "No caller checks it." }));
  return play.verifier({ issuesRaised }).critic({ verdicts }).end();
}

/** `text` wherever somebody else's words reach a report. */
export function hostileSession(text = HOSTILE) {
  const path = `src/${text}.js`;
  const play = new Play({
    files: { [path]: [text, "```", "~~~"] },
    units: { [path]: { state: "pending" } },
    skipped: [{ path: `${text}.txt`, reason: "unreadable" }],
    terms: {
      requirements: text,
      head: { commit: "0123456789ab", branch: text },
      base: { kind: "git", ref: text, commit: "ab" },
    },
  });
  play.session.target = text;
  const claim = (id) => ({
    ...play.claim(id, "HIGH", text, path, 1, 3),
    description: `${text}\n# ${text}\n- ${text}`,
    repro: text,
    steps: [play.cite(path, 1, 3).checked.citation],
  });
  const rejected = { id: text, summary: text, location: text, checked: { reason: text } };
  play.record({ type: "asked", questions: [{ id: "Q1", text }, { id: "R1", text, rulesFile: path }] });
  const answers = [{ id: "Q1", answer: "MET", reason: text, ...play.cite(path, 1, 3) }];
  play.verifier({ output: text, issuesRaised: [claim("A_1_"), claim("B"), rejected], answers });
  const impact = {
    definition: text,
    totalAffected: 1,
    riskLevel: "LOW",
    affected: [{ path, depth: 1, line: 1 }],
    tests: [],
    uses: [],
  };
  play.record({ type: "issueChanged", id: "B", set: { impact, acceptedRisk: text } });
  return play.critic({ verdicts: [{ issueId: "A_1_", verdict: "INVALID", reason: text, ...play.cite(path, 1, 3) }] })
    .end();
}

/** Layers of folders that import downwards, with one cycle. */
export function largeGraph(count = 1000) {
  const folders = ["app", "pages", "widgets", "services", "models", "util"];
  const pathOf = (index) => `src/${folders[Math.floor(6 * index / count)]}/part${index % 4}/file_${index}.ts`;
  const files = Array.from({ length: count }, (_, index) => pathOf(index));
  const edges = Object.fromEntries(files.map((path, index) => [
    path,
    [index + 4, index + 171, count - 1 - index % 7].filter((to) => to > index && to < count).map(pathOf),
  ]));
  edges[files[700]].push(files[529]);
  return { files, edges, unresolved: [{ path: files[0], specifier: "./missing", line: 3 }], unanalysed: [] };
}
