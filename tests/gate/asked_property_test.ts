// Whatever is pushed, pruned or renamed, criteria that were given once hold the gate for as long as they are unmet.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { withServer } from "../support/client.ts";
import { commit, git } from "../support/git.ts";
import { coverage, FAST, startReview } from "../support/review.ts";
import { RUNS, SEED } from "../review/random_play.ts";
import { branch, code, command, gateJson } from "./commands.ts";

/** Each criterion is met by a file of its name. */
const WANTED = ["alpha", "beta"];
const criteria = WANTED.map((name) => `It exports ${name}`);
const CORE = { location: "core.js:1", evidence: code("core") };

const anyStep = fc.oneof(
  { weight: 3, arbitrary: fc.record({ toggle: fc.constantFrom(...WANTED) }) },
  { weight: 3, arbitrary: fc.record({ review: fc.record({ resume: fc.boolean() }) }) },
  fc.constant({ grow: true }),
  fc.constant({ prune: true }),
  fc.constant({ rename: true }),
);

/** Each reader answers truthfully what it is asked, and the Critic agrees. */
async function reviewHonestly(server, dir, present, { resume, ...options }) {
  const review = await startReview(server, dir, {
    ...FAST,
    differentialConfig: { baseRef: "main", resume },
    ...options,
  });
  const { questions, readers = 1 } = review.started;
  assert.deepEqual(questions.map(({ text }) => text), criteria);
  const answers = questions.filter(({ answer }) => !answer).map(({ id, text }) => {
    const name = text.split(" ").at(-1);
    const cited = { location: `${name}.js:1`, evidence: code(name) };
    return present.has(name) ? { id, answer: "MET", ...cited } : { id, answer: "UNMET", reason: "No such file." };
  });
  for (let reader = 1; reader <= readers; reader++) {
    await review.call("get_context", { reader });
    await review.verifier({ reader, answers, ...coverage(CORE) });
  }
  await review.finish();
}

async function play(server, readers, steps) {
  const { dir } = branch(server, { "core.js": code("core") }, { ".elenchus.json": JSON.stringify({ readers }) });
  const present = new Set();
  const exitCodes = new Set();
  await reviewHonestly(server, dir, present, { resume: true, criteria });
  for (const [index, step] of [...steps, { review: { resume: true } }].entries()) {
    if (step.toggle) {
      if (!present.delete(step.toggle)) present.add(step.toggle);
      commit(dir, { [`${step.toggle}.js`]: present.has(step.toggle) ? code(step.toggle) : null });
    }
    if (step.grow) commit(dir, { "core.js": code("core") + code(`more${index}`) });
    if (step.prune) await command(server, dir, ["prune", "--older-than", "0"]);
    if (step.rename) git(dir, "branch", "-m", `name${index}`);
    if (step.review) await reviewHonestly(server, dir, present, step.review);
    const { exitCode, reasons } = await gateJson(server, dir, "--base", "main");
    exitCodes.add(exitCode);
    if (present.size < WANTED.length) assert.equal(exitCode, 1, JSON.stringify(reasons));
    else if (step.review) assert.equal(exitCode, 0, JSON.stringify(reasons));
  }
  return exitCodes;
}

Deno.test("the gate fails while a criterion is unmet, and passes once a review has seen all of them met", async () => {
  const seen = new Set();
  const property = fc.asyncProperty(
    fc.constantFrom(1, 2),
    fc.array(anyStep, { maxLength: 8, size: "max" }),
    (...run) => withServer(async (server) => (await play(server, ...run)).forEach((exitCode) => seen.add(exitCode))),
  );
  const thereAndBack = [{ toggle: "alpha" }, { toggle: "beta" }, { review: { resume: true } }, { toggle: "alpha" }];
  await fc.assert(property, { seed: SEED, numRuns: Math.ceil(RUNS / 5), examples: [[2, thereAndBack]] });
  assert.ok(seen.has(0) && seen.has(1));
});
