import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { commit } from "../support/git.ts";
import { finding } from "../support/review.ts";
import { against, branch, code, command, PASSED, reviewed } from "./commands.ts";

const MAIN = against("main");
const WHY = ["--reason", "I looked", "--by", "tester"];
const inPayments = (settings) => ({ "README.md": "Shop\n", "payments/.elenchus.json": JSON.stringify(settings) });
const medium = (path, name) => finding({ severity: "MEDIUM", location: `${path}:1`, evidence: code(name).trim() });

serverTests("gate: a folder's policy", {
  async "failOn tightens for the files below it, and for no others"(server) {
    const outside = branch(
      server,
      { "cart.js": code("cart"), "payments/pay.js": code("pay") },
      inPayments({ failOn: "MEDIUM" }),
    );
    await reviewed(server, outside.dir, [medium("cart.js", "cart")], MAIN);
    await outside.gate(0, PASSED);
    await reviewed(server, outside.dir, [medium("payments/pay.js", "pay")], MAIN);
    await outside.gate(1, /MEDIUM SEC-01 at payments\/pay.js/);
  },

  async "it cannot loosen, and a branch cannot delete it"(server) {
    const loose = branch(server, { "payments/pay.js": code("pay") }, inPayments({ failOn: "CRITICAL" }));
    await reviewed(server, loose.dir, [{ ...medium("payments/pay.js", "pay"), severity: "HIGH" }], MAIN);
    await loose.gate(1, /HIGH SEC-01/);

    const changes = { "payments/pay.js": code("pay"), "payments/.elenchus.json": null };
    const { dir, gate } = branch(server, changes, inPayments({ failOn: "MEDIUM" }));
    await reviewed(server, dir, [medium("payments/pay.js", "pay")], MAIN);
    await gate(1, /MEDIUM SEC-01/);
  },

  async "minMode raises a review only once it has a file below it"(server) {
    const { dir, gate } = branch(server, { "cart.js": code("cart") }, inPayments({ minMode: "standard" }));
    await reviewed(server, dir, [], MAIN);
    await gate(0, /\(PASS, fast-track/);
    commit(dir, { "payments/pay.js": code("pay") });
    await reviewed(server, dir, [], { differentialConfig: { baseRef: "main", resume: true } });
    await gate(0, /\(PASS, standard/);
  },

  async "strict holds up an exempt path only there"(server) {
    const binary = new Uint8Array(64);
    const { gate } = branch(server, { "bin/tool": binary, "payments/tool": binary }, inPayments({ strict: true }));
    await gate(2, /does not allow: payments\/tool\./);
  },

  async "any other key is refused by name, in the change that adds it"(server) {
    const { dir, gate } = branch(server, inPayments({ exclude: ["**"] }), { "README.md": "Shop\n" });
    await reviewed(server, dir, [], MAIN);
    await gate(2, /payments\/\.elenchus\.json cannot be used: "exclude" is not one of its keys/);
  },
});

serverTests("gate: what needs no reader, or a person", {
  async "a change of layout alone passes with no review"(server) {
    const before = "export function total(a, b) {\n  return a + b;\n}\n";
    const { dir, gate } = branch(server, { "sum.js": before.replace("  return", "\treturn") }, { "sum.js": before });
    await gate(0, /sum.js \(layout\)/);
    commit(dir, { "sum.js": before.replace("a + b", "a - b") });
    await gate(2, /covered by no review: sum.js/);
  },

  async "source that cannot be served is accepted as it is, without --strict"(server) {
    const huge = code("huge").repeat(120_000);
    const { dir, gate } = branch(server, { "fixture.js": huge });
    await gate(2, /left unread: fixture.js \(too-large\)[^]*have a person look/);
    assert.equal((await command(server, dir, ["accept", "fixture.js", ...WHY])).code, 0);
    await gate(0, /Decided: fixture.js/);
    commit(dir, { "fixture.js": huge + code("more") });
    await gate(2, /left unread: fixture.js/);
  },
});
