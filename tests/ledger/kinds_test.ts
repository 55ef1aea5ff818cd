// Standing for flaws of other shapes than one line in one function: removals, callers, scripts and configuration.
import assert from "node:assert/strict";
import { dismiss } from "../gate/commands.ts";
import { serverTests } from "../support/client.ts";
import { coverage, finding } from "../support/review.ts";
import { Checkout, FIX, FLAW, FLAWED, GUARD, GUARDED, LIMIT, OTHER, rules, TRIMMED } from "./checkout.ts";
import { assertStillFails, failedOn, resolve, script, SHELL, text } from "./kinds.ts";

const CHECK = 'if (!user.isAdmin) throw new Error("Forbidden");';
const DROP = ["const order = orders.find(id);", "orders.remove(order);", "audit.record(user, order);"];
const admin = (...lines) =>
  text(
    'import { audit, orders } from "./store.js";',
    "",
    "export function dropOrder(user, id) {",
    ...lines.map((line) => `  ${line}`),
    "}",
  );

async function failedOnRemoval(server, files) {
  const repo = Checkout.of(server, files, { "admin.js": admin(CHECK, ...DROP) });
  await repo.reviewed([finding({ severity: "CRITICAL", location: "base:admin.js:4", evidence: CHECK })]);
  await repo.gate(1);
  return repo;
}

serverTests("a finding on removed lines stands while the change takes them from their place", {
  async "the check was moved below what it guards"(server) {
    const repo = await failedOnRemoval(server, { "admin.js": admin(...DROP, CHECK) });
    await assertStillFails(repo, OTHER);
    await resolve(repo, { "admin.js": admin("requireAdmin(user);", ...DROP, CHECK) });
  },
  async "the check was moved to a file that nothing uses"(server) {
    const auth = text("export function requireAdmin(user) {", `  ${CHECK}`, "}");
    const repo = await failedOnRemoval(server, { "admin.js": admin(...DROP), "auth.js": auth });
    await resolve(repo, { "admin.js": admin("requireAdmin(user);", ...DROP) });
  },
  async "the check comes back too late, and then in its place"(server) {
    const repo = await failedOnRemoval(server, { "admin.js": admin(...DROP) });
    repo.push({ "admin.js": admin(...DROP, CHECK) });
    await repo.reviewed([], { resume: false });
    await repo.gate(1);
    repo.push({ "admin.js": admin(CHECK, ...DROP, "return order;") });
    await repo.reviewed();
    await repo.gate(0);
  },
  async "another change only moves the function"(server) {
    const repo = await failedOnRemoval(server, { "admin.js": admin(...DROP) });
    repo.git("switch", "-qc", "tidy", "main");
    repo.push({ "admin.js": text('export * from "./drop.js";'), "drop.js": admin(CHECK, ...DROP) });
    await repo.reviewed();
    await repo.gate(0);
  },
  async "the file is renamed"(server) {
    const repo = await failedOnRemoval(server, { "admin.js": admin(...DROP) });
    repo.git("mv", "admin.js", "orders.js");
    repo.git("commit", "-qm", "Rename");
    await repo.reviewed([], { resume: false });
    await repo.gate(1);
    await resolve(repo, { "orders.js": admin("requireAdmin(user);", ...DROP) });
  },
});

const ALNUM = 'assert name.isalnum(), "Not a name"';

serverTests("a fix holds only where its guard still guards", {
  async "in a script, the guard moves below the flaw"(server) {
    const repo = await failedOn(server, { "job.py": script() }, { "job.py": script(SHELL) }, "job.py", SHELL);
    await resolve(repo, { "job.py": script(ALNUM, SHELL) });
    await assertStillFails(repo, { "job.py": script(SHELL, ALNUM) });
  },
  async "the guard is put under a condition, and then the flaw with it"(server) {
    const repo = await failedOn(server, {}, rules(FLAW), "rules.js", FLAW);
    await resolve(repo, rules(GUARD, FLAW));
    await assertStillFails(repo, rules("if (order.isStrict) {", `  ${GUARD}`, "}", FLAW));
    repo.push(rules("if (order.isStrict) {", `  ${GUARD}`, `  ${FLAW}`, "}"));
    await repo.reviewed();
    await repo.gate(0);
  },
  async "a new function comes between a decorator and its own"(server) {
    const views = (...lines) =>
      text("from auth import admin_only", "", "", ...lines, "def drop(request):", "    db.drop(request.table)");
    const repo = await failedOn(server, {}, { "views.py": views() }, "views.py", "db.drop(request.table)");
    await resolve(repo, { "views.py": views("@admin_only") });
    await assertStillFails(repo, { "views.py": views("@admin_only", "def ping(request):", "    return 1", "", "") });
  },
  async "the guard in a caller goes, and another edit of the same push stays"(server) {
    const file = (inRun, inCaller) => ({
      "rules.js": rules(...inRun, FLAW)["rules.js"] +
        text("", "export function handle(text) {", ...inCaller, "  return run(text);", "}"),
    });
    const repo = await failedOn(server, {}, file([], []), "rules.js", FLAW);
    await resolve(repo, file(["console.log(order.id);"], [GUARD]));
    await assertStillFails(repo, file(["console.log(order.id);"], []));
  },
  async "a fix in the caller's file is asked for, by the brief and by next"(server) {
    const api = (...lines) => ({
      "api.js": text('import { run } from "./rules.js";', "", "export function handle(text) {", ...lines, "}"),
    });
    const repo = await Checkout.failed(server, { ...FLAWED, ...api("  return run(text);") }, { via: ["api.js:4"] });
    repo.push(api(`  ${GUARD}`, "  return run(text);"));
    const review = await repo.start();
    const brief = await review.send("get_role_prompt", { role: "verifier" });
    assert.match(brief.text, /elenchus_apply_fix[^]*SEC-01 at rules\.js/);
    await review.read();
    const { next } = await review.verifier(coverage(repo.cite(GUARD, "api.js")));
    assert.match(next, /if your edits fixed SEC-01/);
    await review.call("apply_fix", { issueId: "SEC-01", fixDescription: "Only sums.", filesModified: ["api.js"] });
    await review.finish();
    await repo.gate(0);
  },
  async "the helper that the fix calls is gutted"(server) {
    const file = (check) => ({
      "rules.js": rules("if (!isSum(text)) return null;", FLAW)["rules.js"] +
        text("", "function isSum(text) {", `  return ${check};`, "}"),
    });
    const repo = await failedOn(server, {}, rules(FLAW), "rules.js", FLAW);
    await resolve(repo, file("/^[0-9+]+$/.test(text)"));
    await assertStillFails(repo, file("true"));
  },
  async "in Go, the guard in another file moves to another function"(server) {
    const guard = ["\tif !valid(name) {", "\t\treturn errBadName", "\t}"];
    const api = (inRun, inList) => ({
      "api.go": text("package app", "", "func Handle(name string) error {", ...inRun, "\treturn run(name)", "}") +
        text("", "func List(name string) error {", ...inList, "\treturn list(name)", "}"),
    });
    const line = 'return exec.Command("sh", "-c", name).Run()';
    const run = { "run.go": text("package app", "", "func run(name string) error {", `\t${line}`, "}") };
    const repo = await failedOn(server, api([], []), run, "run.go", line);
    await resolve(repo, api(guard, []));
    await assertStillFails(repo, api([], guard));
  },
  async "a lower grade was carried on, and then the guard goes with a rewrite"(server) {
    const repo = await Checkout.failed(server);
    repo.push(GUARDED);
    await repo.close("lower grade");
    repo.push(OTHER);
    await repo.reviewed();
    await repo.gate(0);
    repo.push(rules(LIMIT, TRIMMED));
    await repo.assertAwaitsCritic();
  },
  async "a lower grade was given on a guard, and another branch has a rewrite without it"(server) {
    const repo = await Checkout.failed(server);
    repo.git("switch", "-qc", "guarded", "main");
    repo.push(GUARDED);
    await repo.close("lower grade");
    repo.git("switch", "-qc", "other", "main");
    repo.push(rules(LIMIT, TRIMMED));
    await repo.assertAwaitsCritic();
  },
});

serverTests("a finding in the base does not hold up a change that only resembles its own", {
  async "a stacked branch moves, indents or copies a line that its parent added"(server) {
    const line = "const cents = Math.round(order.total * 100);";
    const tax = (...lines) => ({ "tax.js": text("export function taxOf(order) {", ...lines, "}") });
    const other = "console.log(order.id);";
    const repo = await failedOn(server, tax(other), { ...FLAWED, ...tax(other, line) }, "rules.js", FLAW);
    repo.git("switch", "-qc", "child");
    for (const lines of [[line, other], [other, "if (order) {", `  ${line}`, "}"], [other, line, "{", line, "}"]]) {
      repo.push(tax(...lines));
      await repo.reviewed([], { baseRef: "feature" });
      await repo.gate(0, undefined, ["--base", "feature"]);
    }
  },
  async "a branch edits the lines of a fix that was merged with the finding"(server) {
    const tax = (rate) => ({ "tax.js": OTHER["tax.js"].replace("Math.round(cents * 0.2)", rate) });
    const repo = await failedOn(server, OTHER, { ...FLAWED, ...tax("cents / 5") }, "rules.js", FLAW);
    repo.push(OTHER);
    repo.git("branch", "-f", "main");
    repo.push(tax("Math.ceil(RATE * amount)"));
    await repo.reviewed();
    await repo.gate(0);
  },
  async "a branch brings back a line that a later push of the merged one had for a while"(server) {
    const tax = (rate) => ({ "tax.js": OTHER["tax.js"].replace("Math.round(cents * 0.2)", rate) });
    const repo = await failedOn(server, OTHER, FLAWED, "rules.js", FLAW);
    await assertStillFails(repo, tax("cents / 5"));
    repo.push(tax("cents / 4"));
    repo.git("branch", "-f", "main");
    repo.push(tax("cents / 5"));
    await repo.reviewed();
    await repo.gate(0);
  },
  async "the change that it was raised about is taken back, and a later push only carried it"(server) {
    for (const [later, exitCode] of [["cents / 5", 0], ["run(cents)", 1]]) {
      const repo = Checkout.of(server, rules("console.log(order.id);", LIMIT, FLAW), { ...FLAWED, ...OTHER });
      await repo.reviewed([repo.flaw()]);
      await assertStillFails(repo, { "tax.js": OTHER["tax.js"].replace("Math.round(cents * 0.2)", later) });
      repo.push(FLAWED);
      await repo.reviewed();
      const { findings } = await repo.gate(exitCode);
      assert.deepEqual(findings.map(({ excuse }) => excuse), [exitCode ? undefined : "pre-existing"]);
    }
  },
  async "a branch takes a file back to what an audit saw"(server) {
    const repo = Checkout.of(server, undefined, { ...FLAWED, ...OTHER });
    await repo.audit();
    repo.push({ "tax.js": OTHER["tax.js"].replace("0.2", "0.3"), "README.md": "A shop\n" });
    repo.git("branch", "-f", "main");
    repo.push(OTHER);
    await repo.reviewed();
    await repo.gate(0);
  },
});

serverTests("the gate names the review that confirmed a finding", {
  async "and not a later one that dismissed or resolved it"(server) {
    for (const how of ["dismissal", "resolution"]) {
      const repo = Checkout.of(server, FLAWED);
      const { id } = await repo.reviewed([repo.flaw()]);
      repo.push(GUARDED);
      await repo.close(how);
      repo.push({ ...FLAWED, ...OTHER });
      const { reasons } = await repo.gate(1);
      assert.ok(reasons.some(({ message }) => message.includes(`Confirmed in ${id};`)), JSON.stringify(reasons));
      assert.ok((await repo.run("findings")).includes(`confirmed in ${id}\n`));
    }
  },
});

const inApp = (files) => ({ "app/rules.js": files["rules.js"] });

serverTests("a finding holds in the folders above and below the one that was reviewed", {
  async "confirmed at the top, and missed in a subfolder"(server) {
    const repo = await failedOn(server, inApp(rules(LIMIT)), inApp(FLAWED), "app/rules.js", FLAW);
    const app = new Checkout(server, `${repo.dir}/app`);
    await app.reviewed();
    await app.gate(1, "SUBFOLDER");
    repo.push({ "web/tax.js": OTHER["tax.js"] });
    const web = new Checkout(server, `${repo.dir}/web`);
    await web.reviewed();
    await web.gate(0);
  },
  async "a subfolder with settings of its own passes beside a finding at the top"(server) {
    const own = { "app/.elenchus.json": text('{ "exclude": ["dist/**"] }') };
    const repo = await failedOn(server, own, FLAWED, "rules.js", FLAW);
    repo.push({ "app/tax.js": OTHER["tax.js"] });
    const app = new Checkout(server, `${repo.dir}/app`);
    await app.reviewed();
    await app.gate(0);
  },
  async "confirmed in a subfolder, and rewritten"(server) {
    const repo = Checkout.of(server, inApp(FLAWED), inApp(rules(LIMIT)));
    const app = new Checkout(server, `${repo.dir}/app`);
    await app.reviewed([app.flaw()]);
    repo.push(inApp(rules(LIMIT, "return Number(text);")));
    await repo.reviewed();
    await repo.gate(2, "SUBFOLDER");
    await app.reviewed();
    await repo.gate(0);
  },
});

serverTests("a ruling on one flaw says nothing of another", {
  async "another claim on its line is dismissed in a review that does not resume"(server) {
    const repo = await Checkout.failed(server);
    const review = await repo.debated([repo.flaw({ summary: "A long text takes for ever" })], { resume: false });
    await dismiss(review, (await review.issues())[0].id, repo.cite(LIMIT));
    await review.finish();
    await repo.assertBlocked();
  },
  async "its twin is dismissed in a review that does not resume"(server) {
    const service = (name) => [`  ${name}:`, `    image: shop/${name}`, "    privileged: true"];
    const compose = { "compose.yml": text("services:", ...service("web"), ...service("backup")) };
    const repo = await failedOn(server, {}, compose, "compose.yml", "privileged: true");
    const review = await repo.start({ resume: false });
    await review.read();
    const twin = finding({ severity: "CRITICAL", location: "compose.yml:7", evidence: "privileged: true" });
    await review.verifier({ issuesRaised: [twin], ...coverage(review.quotable) });
    await dismiss(review, (await review.issues())[0].id, repo.cite("image: shop/backup", "compose.yml"));
    await review.finish();
    await repo.gate(1);
  },
  async "one of two flaws in a function is fixed"(server) {
    const second = "order.total = new Function(order.rule)();";
    const repo = Checkout.of(server, rules(second, FLAW));
    await repo.reviewed([repo.flaw(), repo.flaw({ summary: "The rule is run as code" }, second)]);
    await assertStillFails(repo, rules(second, FIX));
    await repo.assertBlocked(second);
  },
});
