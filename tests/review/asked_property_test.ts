// Whatever the calls and edits, a reader learns nothing of the other before its own round, and PASS means that both
// readers were served every line and that each criterion is met.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { withServer } from "../support/client.ts";
import { FAST, startReview } from "../support/review.ts";
import { act, anyAction, anyAskedAction, anyTemper, CRITERIA, PROJECT, RUNS, SEED } from "./random_play.ts";

/** Marks all the prose of reader 1, so that any of it shows in another's reply. */
function signed(action) {
  const { tool, input } = action;
  if (tool !== "submit_round" || input.role !== "verifier" || input.reader === 2) return action;
  const sign = (items, key) => items?.map((item) => ({ ...item, [key]: `BY-ONE ${item[key]}` }));
  const { issuesRaised, answers } = input;
  return {
    tool,
    input: {
      ...input,
      output: "BY-ONE",
      issuesRaised: sign(issuesRaised, "summary"),
      answers: sign(answers, "reason"),
    },
  };
}

async function play(server, actions, chosen) {
  const temper = { ...chosen, preExisting: false };
  const review = await startReview(server, PROJECT, { ...FAST, readers: 2, criteria: CRITERIA });
  const files = { ...PROJECT };
  const served = { 1: new Set(), 2: new Set() };
  let hasSecondSpoken = false;
  let state;

  async function step(action) {
    const { tool, input, reply } = await act(review, signed(action), temper);
    Object.assign(files, action.edit);
    const reader = Number(input?.reader ?? 1);
    if (tool === "get_context") {
      for (const [, line] of reply.text.matchAll(/^\d+\| (.*)$/gm)) served[reader].add(line);
    }
    if (tool === "submit_round" && reader === 2 && !reply.isError) hasSecondSpoken = true;
    state = await review.call("check_convergence_allowed");
    if (hasSecondSpoken) return;
    const brief = await review.send("get_role_prompt", { role: "verifier" });
    const visible = [state, await review.issues(), brief.text, reader === 2 && reply.result];
    assert.doesNotMatch(JSON.stringify(visible), /BY-ONE|Open (CRITICAL|HIGH)/);
  }

  for (const action of actions) if (!action.reverify) await step(action);
  for (let turn = 0; state?.nextStep !== "end"; turn++) {
    assert.ok(turn < 40, `no end: ${state?.next}`);
    await step({ follow: true });
  }
  const { text } = await review.end(state.allowedVerdict);
  if (state.allowedVerdict !== "PASS") return false;
  const lines = Object.values(files).flatMap((file) => file.split("\n")).filter(Boolean);
  for (const reader of [1, 2]) assert.deepEqual(lines.filter((line) => !served[reader].has(line)), []);
  const answers = [...text.matchAll(/^\| Q\d: .*? \| (.*?) \|/gm)].map(([, answer]) => answer);
  const isLowered = (await review.issues()).some(({ unmet, counts }) => unmet && counts);
  if (!isLowered) assert.deepEqual(answers, ["Met", "Met"], text);
  return true;
}

Deno.test("readers are blind to each other, and PASS needs both of them and every criterion", () =>
  withServer(async (server) => {
    const outcomes = new Set();
    const actions = fc.array(fc.oneof(anyAction, anyAskedAction, anyAskedAction), { maxLength: 8, size: "max" });
    const property = fc.asyncProperty(actions, anyTemper, async (...run) => {
      outcomes.add(await play(server, ...run));
    });
    await fc.assert(property, { seed: SEED, numRuns: Math.ceil(RUNS / 2) });
    assert.equal(outcomes.size, 2, "some runs pass, and some do not");
  }));
