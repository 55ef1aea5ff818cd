// The gate asks for a review exactly when a resumed one would have something to read, by content and the record alone.
import assert from "node:assert/strict";
import { dismiss } from "../gate/commands.ts";
import { serverTests } from "../support/client.ts";
import { tempDir } from "../support/files.ts";
import { Checkout, FIX, FIXED, FLAWED, GUARD, GUARDED, LIMIT, OTHER, rules, SAFE } from "./checkout.ts";

const text = (...lines) => `${lines.join("\n")}\n`;
const CALLER = text('import { run } from "./rules.js";', "", "export const post = (request) => run(request.body);");

/** A clone of depth 2 of the branch's merge into main, with every session pruned: it has nothing that a review saw. */
async function inCi(repo) {
  await repo.run("prune", "--older-than", "0");
  repo.git("commit", "-q", "--amend", "-m", "Reworded");
  for (const n of [1, 2]) await repo.onMain(() => repo.push({ "NEWS.md": `News ${n}\n` }));
  repo.mergeRef();
  repo.git("switch", "-qc", "merge");
  const clone = new Checkout(repo.server, tempDir());
  clone.git("clone", "-q", "--depth=2", "--branch=merge", `file://${repo.dir}`, ".");
  clone.git("branch", "main", "HEAD^1");
  return clone;
}

async function assertOwesNothing(repo) {
  await repo.gate(0);
  await repo.gate(0, undefined, ["--base", "main", "--commit", "HEAD"]);
  const review = await repo.start();
  assert.equal(review.started.context.linesToRead, 0);
  assert.equal((await review.call("check_convergence_allowed")).nextStep, "end");
}

async function assertOwes(repo, code) {
  await repo.gate(2);
  await repo.gate(2, undefined, ["--base", "main", "--commit", "HEAD"]);
  const review = await repo.start();
  const served = (await review.read()).text;
  assert.ok(served.includes(code), served);
  await review.finish();
  await repo.gate(0);
}

async function reviewed(server, files, start = SAFE) {
  const repo = Checkout.of(server, files, start);
  await repo.reviewed();
  return repo;
}

serverTests("a file that is only moved", {
  async "needs a review, since anything may find it by its path"(server) {
    const start = {
      ...SAFE,
      "package.json": '{ "main": "rules.js" }\n',
      "db/migrations/002_nick.sql": "ALTER TABLE users ADD nick text;\n",
      "pay/REVIEW.md": "Prices are whole cents.\n",
    };
    const moves = {
      "rules.js": "lib/rules.js",
      "db/migrations/002_nick.sql": "db/migrations/000_nick.sql",
      "pay/REVIEW.md": "misc/REVIEW.md",
    };
    for (const [from, to] of Object.entries(moves)) {
      await assertOwes(
        Checkout.of(server, { [from]: null, [to]: start[from] }, start),
        `renamed from ${from} to ${to}`,
      );
    }
  },
  async "needs one if that breaks an import of it, or one of its own"(server) {
    const start = { ...SAFE, "post.js": CALLER };
    for (const path of Object.keys(start)) {
      await assertOwes(Checkout.of(server, { [path]: null, [`lib/${path}`]: start[path] }, start), '"./rules.js"');
    }
  },
  async "needs one again if git sees no move in it, and main has edited what was moved"(server) {
    const indented = (by) => SAFE["rules.js"].replace(/^(?=.)/gm, by).replace(/^\s+(?=export function run)/, "");
    const repo = await reviewed(server, { "rules.js": null, "lib/rules.js": indented("\t") });
    await repo.onMain(() => repo.push({ "rules.js": indented("    ") }));
    repo.git("merge", "-q", "--no-edit", "-s", "ours", "main");
    await assertOwes(repo, "moved to lib/rules.js");
  },
  async "needs one if that changes when it is built"(server) {
    const go = text("package app", "", "func Limit() int {", "\treturn 10", "}");
    const repo = Checkout.of(server, { "limit.go": null, "limit_windows.go": go }, { "limit.go": go });
    await assertOwes(repo, "renamed from limit.go");
  },
});

serverTests("a change that is taken back after its review", {
  async "leaves the rest reviewed"(server) {
    const repo = await reviewed(server, { ...FIXED, ...OTHER });
    repo.push({ "tax.js": null });
    await assertOwesNothing(await inCi(repo));
  },
  async "leaves what uses it to be read again"(server) {
    const user = "return taxOf(Number(text));";
    const repo = await reviewed(server, { ...rules(LIMIT, user), ...OTHER });
    repo.push({ "tax.js": null });
    await assertOwes(await inCi(repo), user);
  },
  async "leaves what uses its dependency, column or field to be read again"(server) {
    const user = (field) => text("package app", "", "type User struct {", "\tID int", ...field, "}");
    const halves = [
      ["requirements.txt", "flask\n", "flask\nNick\n"],
      ["002.sql", null, "ALTER TABLE users ADD COLUMN Nick text;\n"],
      ["002.rb", null, text("def change", "  add_column :users, :Nick, :text", "end")],
      ["user.go", user([]), user(["\tNick string"])],
    ];
    const page = (field) => ({
      "page.go": text("package app", "", "func Title() any {", `\treturn load().${field}`, "}"),
    });
    for (const [path, before, after] of halves) {
      const start = { ...page("ID"), ...before && { [path]: before } };
      const repo = await reviewed(server, { ...page("Nick"), [path]: after }, start);
      repo.push({ [path]: before });
      await assertOwes(repo, "load().Nick");
    }
  },
  async "is read again where it calls the rest, whose check it had taken over"(server) {
    const checked = CALLER.replace("run(request.body)", "request.body.length > 100 ? null : run(request.body)");
    const repo = await reviewed(server, { ...rules(FIX), "post.js": checked }, { ...FIXED, "post.js": CALLER });
    repo.push({ "post.js": CALLER });
    await assertOwes(repo, "run(request.body)");
  },
  async "brings no debate on a lesser claim that it had refuted"(server) {
    const repo = await reviewed(server, FLAWED);
    repo.push(GUARDED);
    const review = await repo.debated([repo.flaw({ severity: "MEDIUM" })]);
    await dismiss(review, "SEC-01", repo.cite(GUARD));
    await review.finish();
    repo.push(FLAWED);
    await assertOwesNothing(repo);
  },
  async "brings no debate on a grave claim that it had refuted, once a person accepts that"(server) {
    const repo = await reviewed(server, FLAWED);
    repo.push(GUARDED);
    const review = await repo.debated([repo.flaw()]);
    await dismiss(review, "SEC-01", repo.cite(GUARD));
    await review.finish();
    repo.push(FLAWED);
    const { findings } = await repo.gate(1);
    await repo.decide("accept", findings[0].fingerprint);
    await assertOwesNothing(repo);
  },
  async "is read again where it shares its file with the rest"(server) {
    const noted = FIXED["rules.js"].replace("  return rules.length;", "  // All of them.\n$&");
    const repo = await reviewed(server, { "rules.js": noted });
    repo.push(FIXED);
    await assertOwes(repo, "return rules.length;");
  },
});

const withCount = (files, code) => ({ "rules.js": files["rules.js"].replace("rules.length", code) });

serverTests("a reviewed change", {
  async "stays reviewed when it is laid out anew"(server) {
    const repo = await reviewed(server, FIXED);
    repo.push({ "rules.js": FIXED["rules.js"].replaceAll("  ", "\t") });
    await assertOwesNothing(await inCi(repo));
  },
  async "does not when an indent gives it another meaning"(server) {
    const job = (indent) => ({
      "job.py": text("def run(user):", "    if user.is_admin:", "        log()", `${indent}drop()`),
    });
    const repo = await reviewed(server, job("        "));
    repo.push(job("    "));
    await assertOwes(repo, "drop()");
  },
  async "does not when a line break goes from a template, which no grammar reads"(server) {
    const page = (gap) => ({
      "Page.vue": text("<template>", `  <pre>Total of the order${gap}Tax of the order</pre>`, "</template>"),
    });
    const repo = await reviewed(server, page("\n"));
    repo.push(page(" "));
    await assertOwes(repo, "order Tax");
  },
  async "stays reviewed when main edits another function of its file"(server) {
    const repo = await reviewed(server, FIXED);
    await repo.onMain(() => repo.push(withCount(SAFE, "rules.size")));
    await assertOwesNothing(await inCi(repo));
  },
  async "stays reviewed when main takes in one of its edits to a file, and not when that is made in a new place"(
    server,
  ) {
    const file = (...bodies) => ({
      "sums.js": bodies.map((body, at) => text(`export function sum${at}(items) {`, `  return ${body};`, "}", "", ""))
        .join(""),
    });
    const [old, fixed] = ["items.length", "items.filter(Boolean).length"];
    const repo = await reviewed(server, file(fixed, fixed, old), file(old, old, old));
    await repo.onMain(() => repo.push(file(fixed, old, old)));
    repo.git("merge", "-q", "--no-edit", "main");
    await repo.gate(0);
    repo.push(file(fixed, fixed, fixed));
    await assertOwes(repo, "sum2");

    const again = await reviewed(server, file(fixed, old, old), file(old, old, old));
    await again.onMain(() => again.push(file(fixed, old, old)));
    again.git("merge", "-q", "--no-edit", "main");
    again.push(file(fixed, old, fixed));
    await assertOwes(again, "sum2");
  },
  async "does not when main edits its function"(server) {
    const [first, last] = ["const limit = 100;", "console.log(order.id);"];
    const repo = await reviewed(server, rules(first, LIMIT, last, FIX), rules(first, LIMIT, last, "return 0;"));
    await repo.onMain(() => repo.push(rules("const limit = 5;", LIMIT, last, "return 0;")));
    await assertOwes(await inCi(repo), "const limit = 5;");
  },
  async "stays reviewed in a shallow clone while its users are those that it had"(server) {
    const start = { ...SAFE, "post.js": CALLER, "rules.test.js": CALLER.replace("post", "check") };
    const repo = await reviewed(server, FIXED, start);
    await repo.onMain(() => repo.push({ "post.js": `${CALLER}\nexport const VERSION = 2;\n` }));
    await assertOwesNothing(await inCi(repo));
  },
  async "stays reviewed when main only indents a use, in a whole clone as in a shallow one"(server) {
    const checks = (indent) => ({ "check.erb": text(...[1, 2, 3, 4, 5, 6].map((n) => `${indent}<%= run(${n}) %>`)) });
    const repo = await reviewed(server, FIXED, { ...SAFE, ...checks("") });
    await repo.onMain(() => repo.push(checks("  ")));
    repo.git("rebase", "-q", "main");
    await repo.gate(0);
    await (await inCi(repo)).gate(0);
  },
  async "does not once main has gained one, even in a template"(server) {
    for (const [path, code] of [["put.js", CALLER.replace("post", "put")], ["page.erb", "<%= run(order) %>\n"]]) {
      const repo = await reviewed(server, FIXED, { ...SAFE, "post.js": CALLER });
      await repo.onMain(() => repo.push({ [path]: code }));
      await assertOwes(await inCi(repo), code.trim().split("\n").at(-1));
    }
  },
});
