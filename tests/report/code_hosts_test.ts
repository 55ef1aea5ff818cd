// The formats for code hosts, from real reviews of real branches.
import assert from "node:assert/strict";
import { join } from "node:path";
import { marked } from "marked";
import { command, reviewed } from "../gate/commands.ts";
import { serverTests } from "../support/client.ts";
import { writeFiles } from "../support/files.ts";
import { commit, git, gitDiffLines, gitRepo } from "../support/git.ts";
import { finding } from "../support/review.ts";
import { validRun } from "./sarif_schema.ts";

const BRANCH = { differentialConfig: { baseRef: "main" } };
const steps = (count) =>
  Array.from({ length: count }, (_, index) => `export const step${index + 1} = run(${index + 1});`);
const textOf = (lines) => `${lines.join("\n")}\n`;

/** A claim on lines of a file, named by its id. */
function claim(id, path, lines, start, end = start, fields = {}) {
  const evidence = lines.slice(start - 1, end).join("\n");
  return finding({ id, summary: `Claim ${id}`, location: `${path}:${start}-${end}`, evidence, ...fields });
}

function branch(main, change) {
  const dir = gitRepo(main);
  git(dir, "switch", "-q", "-c", "change");
  commit(dir, change);
  return dir;
}

async function report(server, dir, format, ...words) {
  const { code, text } = await command(server, dir, ["report", "--format", format, ...words]);
  assert.equal(code, 0, text);
  return JSON.parse(text);
}

/** The review, and its comments by the id of their finding. Each is checked against git's own diff. */
async function githubReview(server, dir) {
  const review = await report(server, dir, "github");
  const drawn = gitDiffLines(dir, "main");
  assert.equal(review.commit_id, git(dir, "rev-parse", "HEAD"));
  const byId = {};
  for (const comment of review.comments) {
    const { path, side, line, start_line = line } = comment;
    assert.ok(drawn.get(path).some((hunk) => hunk[side].includes(start_line) && hunk[side].includes(line)));
    const [, id] = /^<!-- elenchus:finding [\da-f]{16} -->\n\*\*[A-Z]+ ([\w-]+)/.exec(comment.body);
    byId[id] = { ...comment, at: `${path} ${side} ${start_line}-${line}` };
  }
  return { ...review, byId };
}

const suggestionsIn = (body) => marked.lexer(body).filter(({ lang }) => lang === "suggestion").map(({ text }) => text);
const placesOf = ({ byId }) => Object.fromEntries(Object.entries(byId).map(([id, { at }]) => [id, at]));

serverTests("reports for code hosts", {
  async "a finding in the diff is an inline comment, and any other is in the body"(server) {
    const before = steps(40);
    const after = before.with(4, "export const step5 = eval(five);").with(29, "export const step30 = eval(x);")
      .toSpliced(37, 1);
    const dir = branch({ "a.js": textOf(before), "gone.js": textOf(steps(2)) }, {
      "a.js": textOf(after),
      "gone.js": null,
    });
    await reviewed(server, dir, [
      claim("ADDED", "a.js", after, 5, 5, { suggestedFix: "export const step5 = run(five);", trigger: "Any request" }),
      claim("CONTEXT", "a.js", after, 7, 8, { suggestedFix: "export const step7 = 7;" }),
      claim("OUTSIDE", "a.js", after, 9, 9, { suggestedFix: "export const step9 = 9;" }),
      claim("ACROSS", "a.js", after, 8, 30, { suggestedFix: "export const steps = [];" }),
      claim("REMOVED", "base:a.js", before, 38),
      claim("DELETED", "base:gone.js", before, 1, 2),
    ], BRANCH);

    const review = await githubReview(server, dir);
    assert.deepEqual(placesOf(review), {
      ADDED: "a.js RIGHT 5-5",
      CONTEXT: "a.js RIGHT 7-8",
      ACROSS: "a.js RIGHT 27-30",
      REMOVED: "a.js LEFT 38-38",
      DELETED: "gone.js LEFT 1-2",
    });
    const { ADDED, CONTEXT, ACROSS } = review.byId;
    assert.deepEqual([ADDED, CONTEXT, ACROSS, review].map(({ body }) => suggestionsIn(body)), [
      ["export const step5 = run(five);"],
      ["export const step7 = 7;"],
      [],
      [],
    ]);
    assert.equal("start_line" in ADDED, false);
    assert.match(ADDED.body, /\*\*Trigger:\*\* Any request/);
    assert.match(ACROSS.body, /^\+export const steps = \[\];$/m);
    assert.match(review.body, /^<!-- elenchus:review -->\n## Elenchus: CONDITIONAL, do not merge/);
    assert.deepEqual(review.body.match(/^#### .*/gm), ["#### HIGH OUTSIDE: Claim OUTSIDE"]);

    const gitlab = await report(server, dir, "gitlab");
    const removed = gitlab.find(({ description }) => description.startsWith("Claim REMOVED"));
    assert.deepEqual(removed.location, { path: "a.js", lines: { begin: 38, end: 38 } });
  },

  async "paths start at the top of the repository, and a file that moved in keeps git's diff"(server) {
    const moved = steps(30).with(1, "export const step2 = eval(two);");
    const dir = branch({ "old/a.js": textOf(steps(30)), "app/b.js": "b();\n" }, {
      "old/a.js": null,
      "app/a.js": textOf(moved),
    });
    const app = join(dir, "app");
    await reviewed(server, app, [claim("NEAR", "a.js", moved, 2), claim("FAR", "a.js", moved, 20)], BRANCH);
    assert.deepEqual(placesOf(await githubReview(server, app)), { NEAR: "app/a.js RIGHT 2-2" });
    assert.equal((await report(server, app, "gitlab"))[0].location.path, "app/a.js");
    assert.equal((await report(server, app, "rdjson")).diagnostics[0].location.path, "app/a.js");
    const { results } = validRun(JSON.stringify(await report(server, app, "sarif")));
    assert.equal(results[0].locations[0].physicalLocation.artifactLocation.uri, "app/a.js");
    assert.equal((await report(server, app, "json")).findings[0].path, "a.js");
  },

  async "lines are those of the commit, and code that it lacks gets no inline comment"(server) {
    const committed = steps(12).with(9, "export const step10 = eval(ten);");
    const dir = branch({ "a.js": textOf(steps(12)) }, { "a.js": textOf(committed) });
    const onDisk = ["export const draft = eval(zero);", ...committed];
    writeFiles(dir, { "a.js": textOf(onDisk) });
    await reviewed(server, dir, [claim("DRAFT", "a.js", onDisk, 1), claim("TEN", "a.js", onDisk, 11)], BRANCH);
    assert.deepEqual(placesOf(await githubReview(server, dir)), { TEN: "a.js RIGHT 10-10" });
    commit(dir);
    assert.deepEqual(placesOf(await githubReview(server, dir)), { DRAFT: "a.js RIGHT 1-1", TEN: "a.js RIGHT 11-11" });
  },

  async "a suggestion stays in its fence, nothing masked is suggested, and a reviewer's words do nothing"(server) {
    const lines = [
      "Run it like this:",
      `token = "ghp_${"a1B2".repeat(9)}" and go on`,
      "Größe: the last line",
      "Drop this line.",
    ];
    const dir = branch({ "a.txt": "Start\n" }, { "a.txt": textOf(lines) });
    const fix = "```\n@octocat <img src=x>\n````";
    const loud = "@octocat <!-- elenchus:finding 0 --> ![x](http://x.test)\n```suggestion\nrm -rf /\n```";
    const masked = { evidence: 'token = "[REDACTED]" and go on', suggestedFix: 'token = "[REDACTED]" and stop' };
    await reviewed(server, dir, [
      claim("FENCE", "a.txt", lines, 1, 1, {
        suggestedFix: fix,
        summary: "@octocat *look*",
        description: loud,
        trigger: loud,
      }),
      claim("MASKED", "a.txt", lines, 2, 2, masked),
      claim("BYTES", "a.txt", lines, 3, 3, { suggestedFix: "Size: the last line" }),
    ], BRANCH);

    const { byId, body } = await githubReview(server, dir);
    assert.deepEqual(suggestionsIn(byId.FENCE.body), [fix]);
    assert.doesNotMatch(byId.MASKED.body, /suggest/i);
    assert.match(body, /1 changed line had a possible secret masked, which no reviewer saw: a\.txt:2/);
    const { diagnostics } = await report(server, dir, "rdjson");
    for (const text of [byId.FENCE.body, body, diagnostics[0].message]) {
      const outsideCode = marked.parse(text.replace(/^<!--.*\n/, "")).replace(/<code[^]*?<\/code>/g, "");
      assert.doesNotMatch(outsideCode, /@|<img|<a |<em|<!--/);
    }
    assert.deepEqual(diagnostics.slice(1).map(({ suggestions }) => suggestions), [undefined, [{
      range: { start: { line: 3, column: 1 }, end: { line: 3, column: 23 } },
      text: "Size: the last line",
    }]]);
    const { results } = validRun(JSON.stringify(await report(server, dir, "sarif")));
    assert.deepEqual(results.map(({ fixes }) => fixes?.[0].artifactChanges[0].replacements[0].insertedContent.text), [
      fix,
      undefined,
      "Size: the last line",
    ]);
  },

  async "a review with no base has no diff to comment on, until --base gives one"(server) {
    const lines = ["export const value = eval(input);"];
    const dir = branch({ "b.js": "export const other = 1;\n" }, { "a.js": textOf(lines) });
    const { id } = await reviewed(server, dir, [claim("A", "a.js", lines, 1)]);
    assert.deepEqual((await report(server, dir, "github", id)).comments, []);
    assert.equal((await report(server, dir, "github", "--base", "main")).comments.length, 1);
  },
});
