// Whatever the calls and edits, PASS is allowed only if a round followed the serving of every planned line, and every
// CRITICAL or HIGH was closed in one of the ways that the manual lists. The witness here sees only the replies.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { command } from "../gate/commands.ts";
import { withServer } from "../support/client.ts";
import { COMPARE, coverage, finding, LOGIN, SQL, startReview } from "../support/review.ts";
import {
  act,
  anyAction,
  anyFinding,
  anyTemper,
  BASE,
  branchOfProject,
  PROJECT,
  RUNS,
  SEED,
  STABLE,
} from "./random_play.ts";

const isGrave = (severity) => severity === "CRITICAL" || severity === "HIGH";
const isUpheld = ({ transitions }) => transitions.some(({ to }) => to === "CONFIRMED");
const withoutLayout = (text) => text.replace(/[\s;]/g, "");

class Witness {
  files = { ...PROJECT };
  /** Lines, by their text: all that were served, and those that a round has followed. */
  served = new Set();
  debated = new Set();
  /** `debated` as it was, by the round of the checkpoint. */
  checkpoints = new Map();
  /** Each finding that was ever grave, as it was last seen, by when it was raised and its id. */
  grave = new Map();
  upheld = new Set();
  /** The findings of the session as it is. */
  live = [];

  see(action, { tool, input, reply }) {
    Object.assign(this.files, action.edit);
    if (action.reverify) this.checkpoints.clear();
    if (!reply || reply.isError) return;
    if (tool === "get_context") {
      for (const [, line] of reply.text.matchAll(/^\+?\d+\| (.*)$/gm)) {
        this.served.add(line);
      }
    }
    if (tool === "submit_round") this.debated = new Set(this.served);
    if (tool === "checkpoint") this.checkpoints.set(reply.json.roundNumber, this.debated);
    if (tool === "rollback") this.debated = this.checkpoints.get(input.toRound);
  }

  seeFindings(issues) {
    this.live = issues;
    for (const issue of issues) {
      const key = `${issue.transitions[0].at} ${issue.id}`;
      const wasGrave = issue.transitions.some(({ severity }) => isGrave(severity?.from));
      if (isGrave(issue.severity) || wasGrave || this.grave.has(key)) this.grave.set(key, issue);
      if (isUpheld(issue)) this.upheld.add(key);
    }
  }

  /** A branch review plans at least the lines that the branch added; any other plans them all. */
  undebatedLines(isBranch) {
    return Object.entries(this.files).flatMap(([path, text]) => {
      const old = isBranch ? (BASE[path] ?? "").split("\n") : [];
      return text.split("\n").filter((line) => line !== "" && !old.includes(line) && !this.debated.has(line));
    });
  }

  /** How the finding came not to weigh on the verdict, if it did so by the rules. */
  closureOf(key, issue) {
    const last = (...actions) => issue.transitions.findLast(({ action }) => actions.includes(action));
    const isArgued = (step) => Boolean(step?.reason && step.evidence);
    const { status, withdrawn, introduced, preExistingAt, preExistingClaimed } = issue;
    if (withdrawn) return last("WITHDRAW").reason && !this.upheld.has(key) && "withdrawn";
    if (status === "DISMISSED") {
      return isArgued(last("INVALID")) && last("CONCEDE").by === issue.raisedBy && "dismissed";
    }
    if (status === "RESOLVED") return last("RESOLVE").by === "critic" && last("FIX", "CODE_CHANGED") && "resolved";
    // Their heirs are as grave, and are held to the same rules.
    if (status === "MERGED" || status === "SPLIT") return "merged";
    if (!isGrave(issue.severity)) {
      const lowering = issue.transitions.findLast(({ severity }) => isGrave(severity?.from));
      return (isArgued(lowering) || !lowering) && "lowered";
    }
    if (introduced === false) return (!preExistingAt || preExistingClaimed || last("CONCEDE")) && "pre-existing";
    return !this.live.includes(issue) && this.isAnswered(issue) && "rolled back";
  }

  /** What a rollback took out of the debate is closed only with its code, or through another finding on that code. */
  isAnswered({ evidence, fingerprint }) {
    if (!withoutLayout(this.files["src/login.js"]).includes(withoutLayout(evidence))) return true;
    return [...this.grave.values(), ...this.live].some((other) =>
      other.fingerprint === fingerprint && other.transitions.length > 1 && !other.withdrawn && !other.minor
    );
  }
}

/** The ways in which grave findings had been closed, each time that PASS was allowed. */
async function play(server, { isBranch, mode }, issuesRaised, actions, chosen) {
  const temper = { ...chosen, preExisting: chosen.preExisting && isBranch };
  const options = { verificationMode: { mode }, differentialConfig: isBranch ? { baseRef: "main" } : undefined };
  let review = await startReview(server, branchOfProject(), options);
  const witness = new Witness();
  const closures = [];
  let state;

  async function step(action) {
    const taken = await act(review, action, temper);
    review = taken.review;
    witness.see(action, taken);
    witness.seeFindings(await review.issues());
    state = await review.call("check_convergence_allowed");
    if (state.allowedVerdict !== "PASS") return;
    assert.deepEqual(witness.undebatedLines(isBranch), []);
    for (const [key, issue] of witness.grave) {
      closures.push(witness.closureOf(key, issue));
      assert.ok(closures.at(-1), `PASS over ${JSON.stringify(issue)}`);
    }
  }

  const opening = { tool: "submit_round", input: { role: "verifier", issuesRaised, ...coverage(STABLE) } };
  for (const action of [{ tool: "checkpoint" }, { tool: "get_context" }, opening, ...actions]) await step(action);
  for (let turn = 0; turn < 12 && state.nextStep !== "end"; turn++) await step({ follow: true });

  await review.call("end_session", { verdict: state.allowedVerdict });
  const gate = await command(server, review.dir, ["gate", "--base", "main", "--min-mode", "single-pass"]);
  if (gate.code === 0) assert.equal(state.allowedVerdict, "PASS", gate.text);
  return closures;
}

const AGREEABLE = { verdict: "VALID", action: "CONCEDE", acceptsFixes: true };
const round = (role, fields) => ({ tool: "submit_round", input: { role, ...fields } });
const example = (
  findings,
  actions,
  temper,
) => [{ isBranch: true, mode: "fast-track" }, findings, actions, { ...AGREEABLE, ...temper }];
const ARGUED = { issueId: "SEC-01", reason: "Because.", ...STABLE };

/** One run that reaches PASS in each way, so that the property says something whatever the seed. */
const EXAMPLES = [
  example([finding()], [{ edit: { "src/login.js": LOGIN.replace(SQL.evidence, "const sql = bind(name);") } }]),
  example([finding(), finding(COMPARE)], [round("critic", { verdicts: [{ ...ARGUED, duplicateOf: "SEC-02" }] })], {
    verdict: "MINOR",
  }),
  example([finding()], [round("critic", { verdicts: [{ ...ARGUED, verdict: "PARTIAL", severity: "LOW" }] })]),
  example([finding()], [round("verifier", { responses: [{ ...ARGUED, action: "WITHDRAW" }] })]),
  example([finding()], [], { preExisting: true }),
];

Deno.test("PASS, and an open gate, imply that all was debated and each grave finding was closed by the rules", () =>
  withServer(async (server) => {
    const seen = new Set();
    await fc.assert(
      fc.asyncProperty(
        fc.record({
          isBranch: fc.boolean(),
          mode: fc.constantFrom("fast-track", "fast-track", "standard", "single-pass"),
        }),
        fc.array(anyFinding, { minLength: 1, maxLength: 2 }),
        fc.array(anyAction, { maxLength: 10, size: "max" }),
        anyTemper,
        async (...run) => {
          for (const closure of await play(server, ...run)) seen.add(closure);
        },
      ),
      { seed: SEED, numRuns: RUNS, examples: EXAMPLES },
    );
    const ways = ["dismissed", "resolved", "merged", "lowered", "withdrawn", "pre-existing"];
    assert.deepEqual(ways.filter((way) => !seen.has(way)), [], "the property is not empty");
  }));
