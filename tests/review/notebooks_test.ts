import assert from "node:assert/strict";
import { MAX_FILE_BYTES } from "../../src/base/limits.ts";
import { command, gateIn } from "../gate/commands.ts";
import { serverTests } from "../support/client.ts";
import { writeFiles } from "../support/files.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { FAST, finding, startReview } from "../support/review.ts";

const ON_BRANCH = { ...FAST, differentialConfig: { enabled: true, baseRef: "main" } };
const SAFE = 'rows = json.loads(text, "strict")';
const FLAW = 'rows = eval(text, {"strict": 1})';

/** As Jupyter saves one, unless `indent` or `asString` say otherwise. */
function notebook(line, { plot = 30_000, printed = 2, indent = 1, asString = false, more = [] } = {}) {
  const source = (lines) => asString ? lines.join("\n") : lines.join("\n").split(/(?<=\n)/);
  const outputs = [{ data: { "image/png": "iVBO".repeat(plot / 4) } }, { text: Array(printed).fill("PRINTED\n") }];
  const cells = [
    { cell_type: "markdown", metadata: {}, source: source(["# Monthly sales"]) },
    { cell_type: "code", outputs, source: source(["import json", "", "text = fetch(url)", line, "plot(rows)"]) },
    { cell_type: "code", outputs, source: source(["save(rows)", ...more]) },
  ];
  return JSON.stringify({ cells, metadata: { kernelspec: { name: "python3" } }, nbformat: 4 }, null, indent);
}

const lineOf = (text, part) => text.split("\n").findIndex((line) => line.includes(part)) + 1;

function changed(server, before, after) {
  const dir = gitRepo(before ? { "a.ipynb": before } : {});
  git(dir, "switch", "-qc", "feature");
  writeFiles(dir, { "a.ipynb": after });
  return startReview(server, dir, ON_BRANCH);
}

async function sarifLine(server, { dir }) {
  const { runs } = JSON.parse((await command(server, dir, ["report", "--format", "sarif"])).text);
  return runs[0].results[0].locations[0].physicalLocation.region.startLine;
}

serverTests("notebooks", {
  async "an edit is served without outputs, and cited on the file's own line, however it is saved"(server) {
    for (const form of [{}, { asString: true }, { indent: 0 }, { plot: MAX_FILE_BYTES }]) {
      const after = notebook(FLAW, { ...form, printed: 400 });
      const review = await changed(server, notebook(SAFE, form), after);
      const { text } = await review.read();
      const line = lineOf(after, "rows = eval");
      assert.match(
        text,
        new RegExp(`^-\\d+\\| .*json\\.loads.*\\n\\+${line}\\| .*rows = eval\\(text, \\{"strict"`, "m"),
      );
      assert.match(text, /Outputs and metadata are left out/);
      assert.doesNotMatch(text, /iVBO|PRINTED/);
      await review.finish([
        finding({ location: `a.ipynb:${line}`, evidence: `${FLAW}\nplot(rows)`, suggestedFix: SAFE }),
      ]);
      assert.equal(await sarifLine(server, review), line);
      if (form.plot) continue;
      commit(review.dir);
      const [comment] = JSON.parse((await command(server, review.dir, ["report", "--format", "github"])).text).comments;
      assert.equal(comment.start_line ?? comment.line, line);
      assert.doesNotMatch(comment.body, /```suggestion/);
    }
  },

  async "a new notebook passes, and running it again is one line"(server) {
    const added = await changed(server, undefined, notebook(SAFE, { printed: 2000 }));
    assert.ok(added.started.context.linesToRead < 40);
    assert.equal((await added.finish()).json.verdict, "PASS");
    await gateIn(server, added.dir, "--base", "main", "--min-mode", "fast-track")(0, /./);
    const rerun = await changed(server, notebook(SAFE), notebook(SAFE, { plot: 400, printed: 9 }));
    assert.deepEqual((await rerun.read()).text.match(/^[-+]?\d+\| .*/gm).map((row) => /only its outputs/.test(row)), [
      true,
    ]);
  },

  async "cells are searched and may be quoted as the JSON spells them, and outputs are neither"(server) {
    const text = notebook(FLAW);
    const review = await startReview(server, { "a.ipynb": text }, FAST);
    assert.match(
      (await review.read()).text,
      /^\d+\| # %% \[markdown\]\n\d+\| # Monthly sales\n\d+\| # %%\n\d+\| import json$/m,
    );
    const { results } = await review.call("search", { text: ['{"strict"', "PRINTED"] });
    assert.deepEqual(results.map(({ total }) => total), [1, 0]);
    const quoting = (part) =>
      finding({ location: `a.ipynb:${lineOf(text, part)}`, evidence: text.split("\n")[lineOf(text, part) - 1] });
    const { accepted } = await review.verifier({ issuesRaised: [quoting("rows = eval"), quoting("PRINTED")] });
    assert.equal(accepted.length, 1);
  },

  async "too much source on one line gets lines of its own, and reports still land on the file"(server) {
    const more = Array.from({ length: 900 }, (_, step) => `total_${step} = compute(rows)`);
    const review = await changed(server, notebook(SAFE, { indent: 0, more }), notebook(FLAW, { indent: 0, more }));
    const { text } = await review.read();
    assert.match(text, /^\+7\| rows = eval[^]*these line numbers count the cells' lines/m);
    await review.finish([finding({ location: "a.ipynb:7", evidence: FLAW })]);
    assert.equal(await sarifLine(server, review), 1);
  },

  async "one that is not valid JSON is served as text, and says so"(server) {
    const conflicted = notebook(FLAW, { plot: 4 }).replace('"cells": [', '"cells": [\n<<<<<<< HEAD');
    const review = await startReview(server, { "a.ipynb": conflicted }, FAST);
    assert.match((await review.read()).text, /<<<<<<< HEAD[^]*rows = eval[^]*not valid JSON/);
  },
});
