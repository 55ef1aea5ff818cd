import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { FAST, startReview } from "../support/review.ts";

/** Reviews a branch that replaces one piece of text in one file. */
async function reviewOf(server, project, path, [before, after]) {
  const dir = gitRepo(project);
  git(dir, "switch", "-q", "-c", "feature");
  commit(dir, { [path]: project[path].replace(before, after) });
  const review = await startReview(server, dir, { ...FAST, differentialConfig: { enabled: true, baseRef: "main" } });
  return { review, text: (await review.read()).text };
}

serverTests("a changed signature, in other kinds of file", {
  async "a call far down a Vue template is served"(server) {
    const { text } = await reviewOf(
      server,
      {
        "price.ts": "export function total(n) {\n  return n;\n}\n",
        "Cart.vue": `<script setup>\nimport { total } from "./price";\n</script>\n<template>\n` +
          `${"  <p>the total</p>\n".repeat(40)}  <b>{{ total(3) }}</b>\n</template>\n`,
      },
      "price.ts",
      ["total(n)", "total(n, rate)"],
    );
    assert.match(text, /45\| +<b>\{\{ total\(3\) \}\}/);
    assert.doesNotMatch(text, /\b10\| +<p>/);
  },

  async "Kotlin's call of a Java method is served"(server) {
    const { text } = await reviewOf(
      server,
      {
        "Money.java": "package shop;\npublic class Money {\n  public int split(int ways) { return ways; }\n}\n",
        "Bill.kt": "package shop\n\nfun share(money: Money) = money.split(2)\n",
        "Words.kt": 'package shop\n\nfun words(line: String) = line.split(" ")\n',
      },
      "Money.java",
      ["int ways", "int ways, int fee"],
    );
    assert.match(text, /money\.split\(2\)/);
    assert.doesNotMatch(text, /line\.split/);
  },

  async "a Swift function comes in its block, with its caller found by name and a caveat on its risk"(server) {
    const body = "  step()\n".repeat(12);
    const { review, text } = await reviewOf(
      server,
      {
        "Cart.swift": `func grandTotal(n: Int) -> Int {\n${body}  return n\n}\n\nfunc unrelated() {\n${body}}\n`,
        "Pay.swift": "func pay() {\n  send(grandTotal(n: 1))\n}\n",
      },
      "Cart.swift",
      ["n: Int", "n: Int, rate: Int"],
    );
    assert.match(text, /return n[^]*send\(grandTotal/);
    assert.match(text, /by name/);
    assert.doesNotMatch(text, /unrelated\(\)/);
    const ripple = await review.call("ripple_effect", { changedFile: "Cart.swift" });
    assert.deepEqual(ripple.affectedFiles, [{ path: "Pay.swift", line: 2, depth: 1, foundByName: true }]);
    assert.match(ripple.caveat, /found by name/);
  },
});
