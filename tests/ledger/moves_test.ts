// Standing for a flaw that a change causes in older code, after the change or the base has moved code between files.
import assert from "node:assert/strict";
import { answered, unmet } from "../gate/asked.ts";
import { serverTests } from "../support/client.ts";
import { Checkout, FIXED, FLAWED, GUARD, GUARDED } from "./checkout.ts";
import { assertStillFails, text } from "./kinds.ts";

const PREVIEW = text(
  "export function preview(request) {",
  "  const formula = request.query.formula;",
  "  if (!formula) return { status: 400 };",
  "  return { status: 200, body: dispatch(formula, request.order) };",
  "}",
);
const API = text("export function health() {", '  return "ok";', "}", "", "");
const HTTP = text("export function version() {", "  return 3;", "}", "", "");
const START = { ...FLAWED, "api.js": API, "http.js": HTTP, "dispatch.js": "export const dispatch = (a) => run(a);\n" };
const IN_API = { "api.js": API + PREVIEW };
const RENAMED = { "rules.js": null, "engine.js": FLAWED["rules.js"] };

/** The branch leads a request to the flaw that main has, without naming its function. */
async function exposed(server, files = IN_API, start = START) {
  const repo = Checkout.of(server, files, start);
  await repo.reviewed([repo.flaw()]);
  return repo;
}

async function rebaseOn(repo, files) {
  await repo.onMain(() => repo.push(files));
  repo.git("rebase", "-q", "main");
}

serverTests("a change answers for the flaw that it leads to, wherever it moves its lines", {
  async "from an old or a new file, to an old or a new one"(server) {
    for (const [first, undone] of [[IN_API, { "api.js": API }], [{ "preview.js": PREVIEW }, { "preview.js": null }]]) {
      for (const moved of [{ "http.js": HTTP + PREVIEW }, { "routes.js": PREVIEW }]) {
        await assertStillFails(await exposed(server, first), { ...undone, ...moved });
      }
    }
  },
  async "and rewrites them there later, whether or not its reviews resume"(server) {
    const rewritten = PREVIEW.replaceAll("request", "req").replace("400", "422");
    for (const resume of [true, false]) {
      const repo = await exposed(server);
      for (const lines of [PREVIEW, rewritten]) {
        repo.push({ "api.js": API, "http.js": HTTP + lines });
        await repo.reviewed([], { resume });
        await repo.gate(1);
      }
    }
  },
  async "though they start as comments of other languages do"(server) {
    const lines = text(...["SOURCE", "TARGET", "FILTER", "ENGINE"].map((name) => `#define RULE_${name} from_request`));
    const [api, http] = [text("int health(void);"), text("int version(void);")];
    const repo = await exposed(server, { "api.h": api + lines }, { ...START, "api.h": api, "http.h": http });
    repo.git("reset", "-q", "--hard", "main");
    await assertStillFails(repo, { "http.h": http + lines });
  },
  async "out of a file that the base has edited since"(server) {
    const repo = await exposed(server);
    await rebaseOn(repo, { "api.js": `// The API.\n${API}` });
    await assertStillFails(repo, { "api.js": `// The API.\n${API}`, "routes.js": PREVIEW });
  },
  async "but another change that adds the same import does not"(server) {
    const imported = `import { dispatch } from "./dispatch.js";\n${HTTP}`;
    const repo = await exposed(server, { ...IN_API, "http.js": imported });
    repo.git("switch", "-qc", "other", "main");
    repo.push({ "admin.js": imported });
    await repo.reviewed();
    await repo.gate(0);
  },
  async "nor does the same edit to a twin of its file"(server) {
    const twin = API + PREVIEW.replaceAll("formula", "escapedText");
    const repo = await exposed(server, { "api.js": PREVIEW }, { ...START, "api.js": twin, "admin.js": twin });
    repo.git("switch", "-qc", "twin", "main");
    repo.push({ "admin.js": PREVIEW });
    await repo.reviewed();
    await repo.gate(0);
  },
  async "nor does a change that moves or copies them once they are merged"(server) {
    for (const left of [API, API + PREVIEW]) {
      const repo = await exposed(server);
      repo.git("branch", "-f", "main");
      repo.push({ "api.js": left, "routes.js": PREVIEW });
      await repo.reviewed();
      await repo.gate(0);
    }
  },
});

serverTests("a change answers for its findings after the base has moved code", {
  async "the file that it edits"(server) {
    const repo = await exposed(server);
    await rebaseOn(repo, { "api.js": null, "web.js": API });
    await assertStillFails(repo, {});
  },
  async "the flaw's file, or its function alone"(server) {
    const [run, count] = FLAWED["rules.js"].split(/(?=export function count)/);
    for (const moved of [RENAMED, { "rules.js": count, "engine.js": run }]) {
      const repo = await exposed(server);
      await rebaseOn(repo, moved);
      for (const checkout of [repo, repo.clone("--depth=2")]) {
        const { findings } = await checkout.gate(1);
        assert.deepEqual(findings.map(({ location }) => location), ["engine.js:3"]);
      }
      await assertStillFails(repo, {});
      await repo.decide("accept", "SEC-01");
      await repo.gate(0);
    }
  },
  async "a dismissal holds on a guard that moved with the flaw"(server) {
    const repo = await exposed(server, IN_API, { ...START, ...GUARDED });
    await repo.close("dismissal");
    await rebaseOn(repo, { "rules.js": null, "engine.js": GUARDED["rules.js"] });
    await repo.reviewed();
    await repo.gate(0);
  },
  async "a flaw that the base mends has not moved to its twin"(server) {
    const repo = await exposed(server, IN_API, { ...START, "legacy.js": FLAWED["rules.js"] });
    await rebaseOn(repo, FIXED);
    await repo.reviewed();
    await repo.gate(0);
    await repo.clone("--depth=2").gate(0);
  },
  async "the file from which it removes a guard"(server) {
    const repo = Checkout.of(server, FLAWED, GUARDED);
    await repo.reviewed([repo.flaw({ location: "base:rules.js:3", evidence: GUARD })]);
    await repo.gate(1);
    await rebaseOn(repo, { "rules.js": null, "engine.js": GUARDED["rules.js"] });
    await assertStillFails(repo, {});
  },
  async "the file in which it leaves a criterion unmet"(server) {
    const repo = Checkout.of(server, IN_API, START);
    await answered(await repo.start({ criteria: ["Previews are logged"] }), [unmet("Q1")]);
    await rebaseOn(repo, { "api.js": null, "web.js": API });
    const clone = repo.clone();
    await clone.gate(1);
    assert.deepEqual((await clone.start()).started.questions.map(({ text }) => text), ["Previews are logged"]);
  },
});

const CALL = "dispatch(request.query.formula, request.order)";
const health = (head, ...lines) => ({
  "api.js": head + text("export function health(request) {", "  log(request.path);", ...lines, "  return 200;", "}"),
});

serverTests("a change of one line answers for the flaw that it leads to", {
  async "after the base has edited its file, and the line is reworded"(server) {
    const repo = await exposed(server, health("", `  ${CALL};`), { ...START, ...health("") });
    await rebaseOn(repo, health("// The API.\n\n"));
    await assertStillFails(repo, health("// The API.\n\n", `  void ${CALL};`));
  },
  async "but another change that adds the like of it once it is merged does not"(server) {
    const repo = await exposed(server, health("", `  ${CALL};`), { ...START, ...health("") });
    repo.git("branch", "-f", "main");
    repo.push(health("", `  ${CALL};`, `  void ${CALL};`));
    await repo.reviewed();
    await repo.gate(0);
  },
});

const LICENCE = text(
  '// Licensed under the Apache License, Version 2.0 (the "License");',
  "// you may not use this file except in compliance with the License.",
  "// Unless required by applicable law or agreed to in writing, software",
  '// distributed under the License is distributed on an "AS IS" BASIS,',
  "// WITHOUT WARRANTIES OR CONDITIONS OF ANY KIND, either express or implied.",
);
const getter = (name) => text(`export function ${name}Of(order) {`, `  return order.${name} ?? null;`, "}");

/** A new branch from main with these files is asked no question, and is not blamed. */
async function assertSiblingPasses(repo, files) {
  repo.git("switch", "-qC", "sibling", "main");
  repo.push(files);
  const review = await repo.start();
  assert.equal(review.started.questions, undefined);
  await review.finish();
  await repo.gate(0);
}

serverTests("changes that share some lines are not one change", {
  async "a licence header"(server) {
    const repo = await exposed(server, { "preview.js": LICENCE + PREVIEW });
    await assertStillFails(repo, { "preview.js": null, "http.js": HTTP + PREVIEW });
    await assertSiblingPasses(repo, { "tax.js": LICENCE + getter("tax") });
  },
  async "an import that one of them adds to many files"(server) {
    const imported = 'import { logger } from "./logger.js";\n';
    const all = (head) => Object.fromEntries([..."abcdef"].map((name) => [`${name}.js`, head + getter(name)]));
    const repo = await exposed(server, { ...IN_API, ...all(imported) }, { ...START, ...all("") });
    await assertSiblingPasses(repo, { "http.js": imported + HTTP + getter("tax") });
  },
  async "a fixture that each of them adds, before and after the first is merged"(server) {
    const fixture = (name) => ({ [`tests/${name}/config.js`]: 'export default { mode: "client", timeout: 100 };\n' });
    for (const files of [{ ...IN_API, "total.js": getter("total") }, {}]) {
      const repo = Checkout.of(server, { ...files, ...fixture("preview") }, START);
      await answered(await repo.start({ criteria: ["Previews are logged"] }), [unmet("Q1")]);
      if (!files["api.js"]) repo.git("branch", "-f", "main");
      await assertSiblingPasses(repo, { "tax.js": getter("tax"), ...fixture("tax") });
    }
  },
  async "the lines of two files that they delete"(server) {
    const plugins = { "old.js": PREVIEW + getter("old"), "tax.js": PREVIEW + getter("tax") };
    const repo = Checkout.of(server, { "old.js": null }, plugins);
    await answered(await repo.start({ criteria: ["The docs drop the old plugin"] }), [unmet("Q1")]);
    repo.git("branch", "-f", "main");
    await assertSiblingPasses(repo, { "tax.js": null });
    await repo.clone("--depth=2").gate(0);
  },
  async "a version that they bump in two packages, of which the base then deletes one"(server) {
    const pinned = (name, version) => ({
      [`${name}/package.json`]: text("{", `  "name": "${name}",`, `  "dependencies": { "acorn": "${version}" }`, "}"),
    });
    const repo = Checkout.of(server, pinned("app", "8.0.0"), { ...pinned("app", "7.0.0"), ...pinned("web", "7.0.0") });
    await answered(await repo.start({ criteria: ["The app uses the new parser"] }), [unmet("Q1")]);
    await repo.onMain(() => repo.push({ "app/package.json": null }));
    await assertSiblingPasses(repo, pinned("web", "8.0.0"));
  },
  async "a line that they remove from two files, once the first is merged"(server) {
    const checked = (name) => ({ [`${name}.js`]: getter(name).replace("\n", "\n  requireAdmin(order.user);\n") });
    const repo = await exposed(server, { "a.js": getter("a") }, { ...START, ...checked("a"), ...checked("b") });
    repo.git("branch", "-f", "main");
    await assertSiblingPasses(repo, { "b.js": getter("b") });
  },
  async "all of them, in another file, where the Critic rules the flaw pre-existing"(server) {
    const repo = await exposed(server);
    repo.git("switch", "-qc", "sibling", "main");
    repo.push({ "http.js": HTTP + PREVIEW });
    const review = await repo.debated();
    const [{ id: issueId }] = await review.issues();
    await review.critic({ verdicts: [{ issueId, verdict: "VALID", preExisting: true, reason: "Nothing serves it." }] });
    await review.finish();
    await repo.gate(0);
    repo.git("switch", "-q", "feature");
    await repo.gate(1);
    await assertStillFails(repo, { "tax.js": getter("tax") });
    repo.git("switch", "-q", "sibling");
    await repo.gate(0);
  },
});
