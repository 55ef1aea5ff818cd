// Standing for a finding after one push has both moved and mostly rewritten the code that caused it.
import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { finding } from "../support/review.ts";
import { writeFiles } from "../support/files.ts";
import { Checkout, FLAW, FLAWED, OTHER } from "./checkout.ts";
import { text } from "./kinds.ts";

const API = text("export function health() {", '  return "ok";', "}", "", "");
const HTTP = text("export function version() {", "  return 3;", "}", "", "");
const START = { ...FLAWED, "api.js": API, "http.js": HTTP, "dispatch.js": "export const dispatch = (a) => run(a);\n" };

const preview = (call) =>
  text(
    "export function preview(request) {",
    "  const formula = request.query.formula;",
    "  if (!formula) return { status: 400 };",
    `  return { status: 200, body: ${call}(formula) };`,
    "}",
  );
/** It keeps one word of that, if it keeps the name. */
const reworked = (name, call) =>
  text(
    `export async function ${name}({ params }, reply) {`,
    `  const source = String(params.${name === "preview" ? "formula" : "expression"});`,
    `  const outcome = await ${call}(source);`,
    "  reply.send(JSON.stringify(outcome));",
    "}",
  );

/** The flaw is the branch's own line, or a line of main to which the branch leads a request. */
const KINDS = {
  own: { before: "eval", after: "new Function", cite: (repo, path) => repo.cite("eval(formula)", path) },
  older: { before: "dispatch", after: "dispatch", cite: (repo) => repo.cite(FLAW) },
};

async function failed(server, kind, { path = "api.js", others = {}, options = {} } = {}) {
  const repo = Checkout.of(server, { ...others, [path]: (START[path] ?? "") + preview(kind.before) }, START);
  await repo.reviewed([finding({ severity: "CRITICAL", summary: "It is run", ...kind.cite(repo, path) })], options);
  await repo.gate(1);
  return repo;
}

const inHttp = (kind, name = "render") => ({ "api.js": API, "http.js": HTTP + reworked(name, kind.after) });

const mail = (field) => ({
  "mail.js": text("export function subjectOf(mail) {", `  return mail.${field}.trim();`, "}"),
});
const trimmed = (kind) => ({ "api.js": API + preview(kind.before).replace("(formula) }", "(formula.trim()) }") });

function amend(repo, files) {
  repo.push(files);
  repo.git("reset", "-q", "--soft", "HEAD~2");
  repo.git("commit", "-qm", "Amended");
}

/** The gate is shut until a review, which cannot end without a ruling on the fix. Returns the two. */
async function beforeCritic(repo, options = {}) {
  await repo.gate(2, "UNCHECKED_FIX");
  const review = await repo.debated([], options);
  const pending = (await review.issues()).filter(({ fixPending }) => fixPending);
  assert.equal(pending.length, 1, "the finding is before the Critic");
  await review.refused("end_session", { verdict: "PASS" }, "VERDICT_NOT_ALLOWED");
  await repo.gate(2, "UNCHECKED_FIX");
  return { review, issueId: pending[0].id };
}

async function assertUpheld(repo, options = {}) {
  const { review, issueId } = await beforeCritic(repo, options);
  await review.critic({ verdicts: [{ issueId, verdict: "VALID", reason: "It is still run." }] });
  await review.finish();
  return (await repo.gate(1)).findings.filter(({ blocks }) => blocks).map(({ path }) => path);
}

const GUARD = "  if (!/^[0-9+]+$/.test(source)) return;";

/** One commit moves and rewrites the cause, and the next adds a guard, which the Critic accepts. */
async function guardedInHttp(server, kind, definition) {
  const repo = await failed(server, kind);
  const moved = inHttp(kind, definition);
  repo.push(moved);
  repo.push({ "http.js": moved["http.js"].replace("  const outcome", (line) => `${GUARD}\n${line}`) });
  await repo.reviewed();
  await repo.gate(0);
  return repo;
}

async function assertNotAsked(repo) {
  const review = await repo.debated();
  assert.deepEqual(await review.issues(), []);
  await review.finish();
  await repo.gate(0);
}

for (const [name, kind] of Object.entries(KINDS)) {
  serverTests(`a finding in ${name} code awaits the Critic when one push moves and rewrites its cause`, {
    async "to an old file, a new one, or another place in its own"(server) {
      const code = reworked("render", kind.after);
      const moves = [
        ["api.js", "http.js", inHttp(kind)],
        ["preview.js", "routes.js", { "preview.js": null, "routes.js": code }],
        ["api.js", "api.js", { "api.js": code + API }],
      ];
      for (const [path, to, files] of moves) {
        const repo = await failed(server, kind, { path });
        repo.push({ ...files, ...OTHER });
        assert.deepEqual(await assertUpheld(repo), [name === "own" ? to : "rules.js"]);
      }
    },
    async "without resume, in another clone, under another name, and after pruning"(server) {
      const repo = await failed(server, kind);
      repo.push(inHttp(kind));
      await repo.run("prune", "--older-than", "0");
      repo.git("branch", "-m", "other");
      await assertUpheld(repo.clone(), { resume: false });
    },
    async "in the place of a line that was there"(server) {
      const repo = await failed(server, kind);
      repo.push({ "api.js": API, "http.js": HTTP.replace("3", `${kind.after}(arguments[0].query.formula)`) });
      await assertUpheld(repo);
    },
    async "before that is committed"(server) {
      const repo = await failed(server, kind);
      writeFiles(repo.dir, inHttp(kind));
      await assertUpheld(repo);
    },
    async "after a rebase, whose review did not carry it"(server) {
      const repo = await failed(server, kind);
      await repo.onMain(() => repo.push({ "api.js": `// The API.\n${API}` }));
      repo.git("rebase", "-q", "main");
      await repo.reviewed([], { resume: false });
      repo.push({ ...inHttp(kind), "api.js": `// The API.\n${API}` });
      await assertUpheld(repo);
    },
    async "in an amended commit, where a name that it brought in is kept"(server) {
      const repo = await failed(server, kind);
      amend(repo, inHttp(kind, "preview"));
      await assertUpheld(repo);
    },
    async "unless a person overrules it"(server) {
      const repo = await failed(server, kind);
      repo.push(inHttp(kind));
      await repo.decide("dismiss", "SEC-01");
      const { reasons, decisions } = await repo.gate(2);
      assert.deepEqual([reasons.filter(({ code }) => code === "UNCHECKED_FIX"), decisions.length], [[], 1]);
    },
    async "and the Critic's resolution holds until the fix is taken back"(server) {
      const repo = await failed(server, kind);
      repo.push(inHttp({ after: "Number" }));
      const { review } = await beforeCritic(repo);
      assert.match((await review.send("get_role_prompt", { role: "critic" })).text, /await Number\(source\)/);
      await review.finish();
      await repo.gate(0);
      repo.push(OTHER);
      await assertNotAsked(repo);
      repo.push({ "api.js": API + preview(kind.before), "http.js": HTTP });
      await repo.gate(1);
    },
  });

  serverTests(`a finding in ${name} code awaits the Critic again when what settled it does not last`, {
    async "a guard in the moved code is reverted, under either name"(server) {
      for (const definition of ["render", "preview"]) {
        const repo = await guardedInHttp(server, kind, definition);
        repo.git("revert", "--no-edit", "HEAD");
        await assertUpheld(repo);
      }
    },
    async "a guard in its new helper is reverted"(server) {
      const repo = await failed(server, kind);
      const helper = (guard) =>
        text("export function compute(source) {", guard, `  return ${kind.after}(source);`, "}");
      repo.push({ ...inHttp({ after: "compute" }, "preview"), "calc.js": helper("") });
      repo.push({ "calc.js": helper(GUARD) });
      await repo.reviewed();
      await repo.gate(0);
      repo.git("revert", "--no-edit", "HEAD");
      await assertUpheld(repo);
    },
    async "a guard is reverted after a rebase"(server) {
      const repo = await guardedInHttp(server, kind, "render");
      await repo.onMain(() => repo.push(mail("subject")));
      repo.git("rebase", "-q", "main");
      repo.git("revert", "--no-edit", "HEAD");
      await assertUpheld(repo);
    },
    async "the moved code is made harmful again, under either name"(server) {
      for (const definition of ["render", "preview"]) {
        const repo = await failed(server, kind);
        repo.push(inHttp({ after: "Number" }, definition));
        await repo.reviewed();
        await repo.gate(0);
        repo.push(inHttp(kind, definition));
        await assertUpheld(repo);
      }
    },
    async "its cause was taken back on disk alone"(server) {
      const repo = await failed(server, kind);
      repo.push({ "README.md": "A shop.\n" });
      writeFiles(repo.dir, { "api.js": API });
      await repo.reviewed();
      repo.git("checkout", "--", ".");
      repo.push(inHttp(kind));
      await assertUpheld(repo);
    },
    async "the push that took its cause back is reverted"(server) {
      const repo = await failed(server, kind);
      repo.push({ "api.js": API, "README.md": "A shop.\n" });
      await repo.reviewed();
      await repo.gate(0);
      repo.git("revert", "--no-edit", "HEAD");
      repo.push(inHttp(kind));
      await assertUpheld(repo);
    },
  });

  const assertOwed = async (repo) => {
    if (name === "own") await assertUpheld(repo);
    else await repo.gate(1, "STANDING");
  };
  serverTests(`a ruling on a guess does not close a finding in ${name} code`, {
    async "when its cause comes back with an edit"(server) {
      const repo = await failed(server, kind);
      repo.push({ "api.js": API, ...mail("subject") });
      await repo.reviewed();
      await repo.gate(0);
      repo.push(trimmed(kind));
      await repo.run("prune", "--older-than", "0");
      await assertOwed(repo);
    },
    async "when a sibling with a namesake was asked, and is merged"(server) {
      const repo = await failed(server, kind);
      repo.git("switch", "-qc", "sibling", "main");
      repo.push({ "mail.js": text("export function preview(request) {", "  return request.mail.subject;", "}") });
      // The first review is left unfinished.
      await beforeCritic(repo);
      const { review, issueId } = await beforeCritic(repo);
      const refutation = { verdict: "INVALID", reason: "It is a mail.", ...repo.cite("request.mail", "mail.js") };
      await review.critic({ verdicts: [{ issueId, ...refutation }] });
      await review.verifier({ responses: [{ issueId, action: "CONCEDE", reason: "True." }] });
      await review.finish();
      await repo.gate(0);
      await repo.onMain(() => repo.git("merge", "-q", "sibling"));
      repo.git("switch", "-q", "feature");
      repo.git("merge", "-q", "--no-edit", "main");
      await repo.gate(1, "FINDING");
      repo.push(trimmed(kind));
      await assertOwed(repo);
    },
  });

  serverTests(`a finding in ${name} code asks for no ruling`, {
    async "of later edits to the code that replaced its cause, on its branch or on another"(server) {
      const repo = await failed(server, kind);
      repo.push({ "api.js": API, ...mail("subject") });
      await repo.reviewed();
      await repo.onMain(() => repo.push(mail("subject")));
      repo.git("merge", "-q", "--no-edit", "main");
      repo.push({ ...mail("title"), ...OTHER });
      await assertNotAsked(repo);
      repo.git("switch", "-qc", "next", "main");
      repo.push(mail("heading"));
      await assertNotAsked(repo);
    },
    async "of a sibling, even one that has the commits before the flaw"(server) {
      const repo = Checkout.of(server, OTHER, START);
      await repo.reviewed();
      repo.git("branch", "sibling");
      repo.push({ "api.js": API + preview(kind.before) });
      await repo.reviewed([finding({ severity: "CRITICAL", summary: "It is run", ...kind.cite(repo, "api.js") })]);
      for (const start of name === "own" ? ["main", "sibling"] : ["main"]) {
        repo.git("switch", "-qC", "next", start);
        for (const own of ["render", "show"]) {
          repo.push(inHttp(kind, own));
          await assertNotAsked(repo);
        }
      }
    },
    async "of a sibling that uses the same conventional name"(server) {
      const repo = await failed(server, kind);
      await repo.onMain(() => repo.push({ "mail.js": reworked("preview", "String") }));
      repo.git("switch", "-qc", "sibling", "main");
      repo.push(inHttp(kind, "preview"));
      await assertNotAsked(repo);
    },
    async "of a sibling that has nothing but a name in common"(server) {
      const repo = await failed(server, kind);
      repo.git("switch", "-qc", "sibling", "main");
      repo.push({ "mail.js": text("export function preview(mail) {", "  return mail.subject;", "}") });
      await assertNotAsked(repo);
    },
    async "when its cause is only taken back"(server) {
      const repo = await failed(server, kind);
      repo.push({ "api.js": API, "http.js": `// Versions.\n${HTTP.replace("  ", "    ")}`, "README.md": "A shop\n" });
      await assertNotAsked(repo);
    },
    async "when its branch goes on after it was squashed into main"(server) {
      const repo = await failed(server, kind);
      await repo.onMain(() => repo.push({ "api.js": `// The API.\n${API}${preview(kind.before)}` }));
      repo.git("merge", "-q", "--no-edit", "-X", "theirs", "main");
      repo.push(OTHER);
      await assertNotAsked(repo);
    },
  });
}

serverTests("a finding awaits the Critic when its cause is moved and rewritten", {
  async "after the base has renamed the flaw's file"(server) {
    const repo = await failed(server, KINDS.older);
    await repo.onMain(() => repo.push({ "rules.js": null, "engine.js": FLAWED["rules.js"] }));
    repo.git("merge", "-q", "--no-edit", "main");
    repo.push(inHttp(KINDS.older));
    assert.deepEqual(await assertUpheld(repo), ["engine.js"]);
  },
  async "and another flaw that is raised in its new place stays a finding of its own"(server) {
    const repo = await failed(server, KINDS.own);
    const line = "return execSync(process.argv[2]);";
    repo.push({ "api.js": API, "http.js": HTTP.replace("  return 3;", `$&\n  ${line}`) });
    await repo.gate(2, "UNCHECKED_FIX");
    await repo.reviewed([finding({ severity: "CRITICAL", summary: "A shell runs it", ...repo.cite(line, "http.js") })]);
    repo.push({ "api.js": API + preview("eval") });
    await repo.reviewed();
    const { findings } = await repo.gate(1);
    assert.equal(new Set(findings.map(({ fingerprint }) => fingerprint)).size, 2);
    assert.deepEqual(findings.filter(({ blocks }) => blocks).map(({ path }) => path).sort(), ["api.js", "http.js"]);
  },
  async "while the rest of the change stays"(server) {
    const repo = await failed(server, KINDS.own, { others: OTHER });
    repo.push(inHttp(KINDS.own));
    assert.deepEqual(await assertUpheld(repo), ["http.js"]);
  },
  async "after a review of whole files found it"(server) {
    const repo = await failed(server, KINDS.own, { options: { differentialConfig: undefined } });
    repo.push(inHttp(KINDS.own));
    assert.deepEqual(await assertUpheld(repo), ["http.js"]);
  },
});

serverTests("a fix that moved its definition, and was merged,", {
  async "is before the Critic again on a branch that reverts its guard"(server) {
    const repo = await guardedInHttp(server, KINDS.own, "preview");
    await repo.onMain(() => repo.git("merge", "-q", "--no-ff", "--no-edit", "feature"));
    repo.git("switch", "-qc", "next", "main");
    repo.git("revert", "--no-edit", "feature");
    await assertUpheld(repo);
  },
});

serverTests("a branch that is stacked on one whose flaw", {
  async "was taken back and reviewed is asked for no ruling"(server) {
    const repo = await failed(server, KINDS.own, { others: OTHER });
    repo.push({ "api.js": API });
    await repo.reviewed();
    repo.push(mail("subject"));
    await assertNotAsked(repo);
  },
  async "was fixed and squashed is asked for no ruling"(server) {
    const repo = await failed(server, KINDS.own);
    repo.push({ "api.js": API + preview("Number") });
    await repo.reviewed();
    await repo.onMain(() => repo.push({ "api.js": API + preview("Number") }));
    repo.git("merge", "-q", "--no-edit", "main");
    repo.push(mail("subject"));
    await assertNotAsked(repo);
  },
});

serverTests("a finding is not settled by a later review", {
  async "of a commit from before the flaw"(server) {
    const repo = Checkout.of(server, OTHER, START);
    repo.git("switch", "-qc", "child");
    repo.push({ "api.js": API + preview("eval") });
    await repo.reviewed([finding({ severity: "CRITICAL", ...KINDS.own.cite(repo, "api.js") })]);
    repo.git("switch", "-q", "feature");
    await repo.reviewed();
    repo.git("switch", "-q", "child");
    repo.push(inHttp(KINDS.own));
    await assertUpheld(repo);
  },
  async "of a fix that was never committed"(server) {
    const repo = await failed(server, KINDS.own);
    writeFiles(repo.dir, { "api.js": API + preview("Number") });
    await repo.reviewed();
    repo.push(inHttp(KINDS.own));
    await assertUpheld(repo);
  },
});
