import assert from "node:assert/strict";
import * as fc from "fast-check";
import { rangesGitShows } from "../../src/plan/git_hunks.ts";
import { commit, gitDiffLines, gitRepo } from "../support/git.ts";

const CASES = Number(Deno.env.get("ELENCHUS_TEST_DIFFS") ?? 300);
const linesOf = (text) => text.split(/(?<=\n)/).filter(Boolean);
const numbered = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`);

/** Few kinds of line, in blocks that are moved, copied and dropped, so that many diffs are equally short. */
const line = fc.oneof(fc.constantFrom("}\n", "\n", "  return x;\n"), fc.nat(60).map((number) => `f${number}();\n`));
const edited = fc.array(fc.array(line, { minLength: 1, maxLength: 6 }), { minLength: 3, maxLength: 12, size: "max" })
  .chain((blocks) => {
    const edit = fc.tuple(fc.constantFrom("move", "copy", "drop", "add"), fc.nat(11), fc.nat(11), line);
    return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => {
      const after = [...blocks];
      for (const [kind, from, to, added] of edits) {
        const block = kind === "add" ? [added] : after[from % after.length] ?? [];
        if (kind === "move" || kind === "drop") after.splice(from % after.length, 1);
        if (kind !== "drop") after.splice(to, 0, block);
      }
      return [blocks.flat().join(""), after.flat().join("")];
    });
  });

Deno.test("every range lies inside one hunk that git draws, and most of git's lines are in one", async () => {
  const pairs = [];
  await fc.assert(fc.property(edited, (pair) => void pairs.push(pair)), { seed: 7, numRuns: CASES });
  const version = (side) => Object.fromEntries(pairs.map((pair, index) => [`f${index}`, pair[side]]));
  const dir = gitRepo(version(0));
  commit(dir, version(1));
  const drawn = gitDiffLines(dir, "HEAD~");
  let [found, total] = [0, 0];
  for (const [index, [before, after]] of pairs.entries()) {
    const hunks = drawn.get(`f${index}`) ?? [];
    const { shown, removed } = rangesGitShows(linesOf(before), linesOf(after));
    for (const [side, ranges] of [["RIGHT", shown], ["LEFT", removed]]) {
      for (const { startLine, endLine } of ranges) {
        const isInOne = hunks.some((hunk) => hunk[side].includes(startLine) && hunk[side].includes(endLine));
        assert.ok(isInOne, `${side} ${startLine}-${endLine} of ${JSON.stringify([before, after])}`);
        found += endLine - startLine + 1;
      }
    }
    for (const hunk of hunks) total += hunk.LEFT.length + hunk.RIGHT.length;
  }
  assert.ok(found / total > 0.8, `${found} of ${total}`);
});

Deno.test("three lines of context are shown around an edit and around a removal, and near edits share a hunk", () => {
  const before = numbered(40);
  const after = before.with(4, "edited\n").with(11, "edited too\n").toSpliced(29, 1);
  assert.deepEqual(rangesGitShows(before, after), {
    shown: [{ startLine: 2, endLine: 15 }, { startLine: 27, endLine: 32 }],
    removed: [5, 12, 30].map((line) => ({ startLine: line, endLine: line })),
  });
  assert.deepEqual(rangesGitShows(before, before), { shown: [], removed: [] });
  assert.deepEqual(rangesGitShows([], numbered(2000)).shown, [{ startLine: 1, endLine: 2000 }]);
});
