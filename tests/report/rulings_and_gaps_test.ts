// What a debate ruled, and what a review could not see, as the formats show it.
import assert from "node:assert/strict";
import { command, reviewed } from "../gate/commands.ts";
import { serverTests } from "../support/client.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { COMPARE, coverage, FAST, finding, LOGIN, LOGOUT, startReview } from "../support/review.ts";
import { validRun } from "./sarif_schema.ts";

const BRANCH = { differentialConfig: { baseRef: "main" } };
const reportIn = (server, dir) => async (format, ...words) =>
  (await command(server, dir, ["report", "--format", format, ...words])).text;

function branch(main, change) {
  const dir = gitRepo(main);
  git(dir, "switch", "-q", "-c", "change");
  commit(dir, change);
  return dir;
}

serverTests("rulings and gaps in reports", {
  async "minor is folded away, unproven is a question, withdrawn is listed, and pre-existing is marked"(server) {
    const dir = branch({ "src/login.js": LOGIN.replace("db.one(sql)", "db.first(sql)") }, { "src/login.js": LOGIN });
    const review = await startReview(server, dir, { ...FAST, ...BRANCH });
    const changed = { location: "src/login.js:5", evidence: "const user = await db.one(sql);" };
    await review.read();
    await review.verifier({
      ...coverage(),
      issuesRaised: [
        finding({ id: "ASKED", summary: "It may throw", ...changed }),
        finding({ id: "OLD", summary: "An old flaw" }),
        finding({ id: "SMALL", summary: "A trifle", severity: "LOW", ...COMPARE }),
        finding({ id: "BACK", summary: "A slip", ...LOGOUT }),
      ],
    });
    await review.verifier({ responses: [{ issueId: "BACK", action: "WITHDRAW", reason: "I misread it." }] });
    await review.critic({
      verdicts: [
        { issueId: "ASKED", verdict: "UNPROVEN", reason: "The driver's manual would settle it." },
        { issueId: "OLD", verdict: "VALID", reason: "It holds.", preExisting: true },
        { issueId: "SMALL", verdict: "MINOR", reason: "Both are strings." },
      ],
    });
    await review.finish();
    const report = reportIn(server, dir);

    const markdown = await report("markdown");
    assert.deepEqual(markdown.match(/^\| \S*HIGH.*|^\| LOW.*/gm), [
      "| **HIGH** | ASKED: Question: It may throw | `src/login.js:5` | blocks the merge, unproven |",
      "| HIGH | OLD: An old flaw | `src/login.js:4` | pre-existing, confirmed |",
    ]);
    assert.match(markdown, /Can you\?\*\* The driver's manual would settle it\./);
    assert.match(markdown, /<details><summary>Minor \(1\)[^]*A trifle[^]*Withdrawn \(1\)[^]*I misread it/);
    assert.match(
      await report("html"),
      /Question: It may throw[^]*<details class="group"><summary><h3>Minor[^]*Withdrawn/,
    );

    const { comments, body } = JSON.parse(await report("github"));
    assert.deepEqual(comments.map(({ line }) => line), [5, 4]);
    assert.match(body, /Minor \(1\)[^]*Withdrawn \(1\)/);
    const gitlab = JSON.parse(await report("gitlab"));
    assert.deepEqual(gitlab.map(({ severity }) => severity), ["critical", "info", "info"]);
    assert.match(gitlab[0].description, /^Question: It may throw.*manual would settle it/);
    const { diagnostics } = JSON.parse(await report("rdjson", "--open-only"));
    assert.deepEqual(diagnostics.map(({ severity }) => severity), ["ERROR", "INFO"]);

    const rowsOf = async (...words) =>
      validRun(await report("sarif", ...words)).results.map((one) => [one.ruleId, one.suppressions[0]?.justification]);
    assert.deepEqual(await rowsOf(), [
      ["security/high", undefined],
      ["security/high", undefined],
      ["security/low", "Minor: Both are strings."],
      ["security/high", "Withdrawn: I misread it."],
    ]);
    assert.deepEqual(await rowsOf("--open-only", "--stable-rules"), Array(2).fill(["security", undefined]));
  },

  async "what no reviewer saw is named, even where the change may merge"(server) {
    const cell = (source) => ({
      cell_type: "code",
      source: [source],
      outputs: [{ output_type: "stream", text: ["1"] }],
    });
    const notebook = (source) => JSON.stringify({ cells: [cell(source)], metadata: {}, nbformat: 4 }, null, 1);
    const dir = branch({ "a.ipynb": notebook("print(first_value)"), "a.js": "export const value = 1;\n" }, {
      ".env": "A=1\n",
      "a.ipynb": notebook("print(second_value)"),
      "a.js": "export const value = compute(2);\n",
      "old.c": Uint8Array.from("int main(void) { return 0; } /* caf\xe9 */\n", (character) => character.charCodeAt(0)),
    });
    git(dir, "update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},lib`);
    Deno.mkdirSync(`${dir}/lib`);
    git(dir, "commit", "-q", "-m", "Add a submodule");
    await reviewed(server, dir, [], { differentialConfig: { baseRef: "main", includeAffectedDependencies: false } });

    for (const format of ["markdown", "html", "sarif", "github", "json"]) {
      const text = await reportIn(server, dir)(format);
      assert.match(text, /Affected code was switched off/);
      assert.match(text, /a\.ipynb: .*outputs/i);
      assert.match(text, /lib: .*contents/);
      assert.match(text, /old\.c: This file is not UTF-8/);
      assert.match(text, /\.env: .*every value in it is masked/);
    }
  },

  async "the budget, users found by name, and the callers of a finding"(server) {
    const users = Array.from({ length: 60 }, (_, index) => [
      `src/user${index}.js`,
      `import { priceOf } from "./price.js";\nexport function show${index}(item) {\n  return priceOf(item);\n}\n`,
    ]);
    const price = (body) => `export function priceOf(item) {\n  return ${body};\n}\n`;
    const dir = branch({
      ...Object.fromEntries(users),
      "src/price.js": price("item.cents"),
      "ios/Tax.swift": "func taxOnItem(cents: Int) -> Int {\n  return cents / 5\n}\n",
      "ios/Cart.swift": "func total() -> Int {\n  return taxOnItem(cents: 100)\n}\n",
    }, {
      "src/price.js": price("item.cents / item.count"),
      "ios/Tax.swift": "func taxOnItem(cents: Int, rate: Int) -> Int {\n  return cents / rate\n}\n",
    });
    const cited = { location: "src/price.js:2", evidence: "return item.cents / item.count;" };
    await reviewed(server, dir, [finding({ severity: "LOW", ...cited })], BRANCH);
    const text = await reportIn(server, dir)("markdown");
    assert.match(text, /\d+ places that the change affects went unread: the budget left out uses of priceOf/);
    assert.match(text, /For \.swift files, users were found only by name/);
    assert.match(text, /\*\*Direct callers:\*\* (`src\/user\d+\.js:3`(, )?){6} and 54 more\./);
  },
});
