// From any state that valid calls can reach, doing what `next` says ends the session.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { withServer } from "../support/client.ts";
import { startReview } from "../support/review.ts";
import {
  act,
  anyAction,
  anyAskedAction,
  anyFinding,
  anyTemper,
  branchOfProject,
  callFor,
  CRITERIA,
  PROJECT,
  RUNS,
  SEED,
  sometimes,
} from "./random_play.ts";

const anyOptions = fc.record({
  target: fc.constantFrom("src", "."),
  maxRounds: fc.constantFrom(1, 2, 3, 4, 6, 10, 10, 10),
  verificationMode: fc.record({
    mode: fc.constantFrom("standard", "fast-track", "single-pass"),
    minRounds: sometimes(fc.integer({ min: 1, max: 4 })),
    stableRoundsRequired: sometimes(fc.nat(3)),
    skipCriticForCleanCode: fc.boolean(),
  }),
  differentialConfig: sometimes(fc.constant({ baseRef: "main" })),
  pipelineConfig: sometimes(fc.record({
    startTier: fc.constantFrom("screen", "focused", "exhaustive"),
    maxTotalTokens: fc.constantFrom(1, 50_000),
  })),
  criteria: sometimes(fc.constant(CRITERIA)),
  readers: fc.constantFrom(1, 1, 2),
  llmEvalConfig: fc.record({ enabled: fc.constantFrom(true, false, false) }),
  dynamicRoleConfig: fc.record({ enabled: fc.constantFrom(true, false, false) }),
});

function checkAgreement({ next, nextStep, nextRole, hint = "" }) {
  const speaker = /submit_round as (verifier|critic)/.exec(next)?.[1];
  if (speaker) assert.deepEqual([nextStep, nextRole ?? speaker], [speaker, speaker], next);
  else assert.notEqual(nextRole, "critic", next);
  assert.doesNotMatch(hint, /elenchus_|as (verifier|critic)/);
}

async function play(server, options, issuesRaised, actions, chosen) {
  const isBranch = options.differentialConfig !== undefined;
  const temper = { ...chosen, preExisting: chosen.preExisting && isBranch };
  let review = await startReview(server, isBranch ? branchOfProject() : PROJECT, options);
  if (issuesRaised.length > 0) checkAgreement(await review.verifier({ issuesRaised }));
  for (const action of actions) ({ review } = await act(review, action, temper));

  const followed = [];
  for (let { next } = await review.call("check_convergence_allowed"); followed.at(-1) !== "end_session";) {
    assert.ok(followed.length < 150, `no end after ${followed.slice(-6)}: ${next}`);
    const { tool, input } = callFor(next, temper);
    const { json: reply, isError } = await review.send(tool, input);
    // A round does not look for new files, so the end may be the first to notice one.
    assert.ok(!isError || reply.blockers?.some(({ message }) => message.includes("new.js")), JSON.stringify(reply));
    // The ruling stands even where preExisting cannot go with it.
    assert.deepEqual(reply.rejectedItems?.filter(({ reason }) => !/is recorded, but/.test(reason)) ?? [], [], next);
    if (!isError) checkAgreement(reply);
    followed.push(isError ? reply.error : tool);
    next = reply.next;
  }
}

Deno.test("following next in the same words ends the session from any state, in any mode", () =>
  withServer((server) =>
    fc.assert(
      fc.asyncProperty(
        anyOptions,
        fc.array(anyFinding, { maxLength: 3 }),
        fc.array(fc.oneof(anyAction, anyAction, anyAskedAction), { maxLength: 14, size: "max" }),
        anyTemper,
        (...run) => play(server, ...run),
      ),
      { seed: SEED, numRuns: RUNS },
    )
  ));
