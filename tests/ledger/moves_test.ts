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
  async "and rewrites them there later"(server) {
    const repo = await exposed(server);
    await assertStillFails(repo, { "api.js": API, "http.js": HTTP + PREVIEW });
    await assertStillFails(repo, { "http.js": HTTP + PREVIEW.replaceAll("request", "req").replace("400", "422") });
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
