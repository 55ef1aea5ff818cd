// From any state that valid calls can reach, doing what `next` says ends the session.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { withServer } from "../support/client.ts";
import { APP, COMPARE, coverage, finding, LOGIN, SQL, startReview } from "../support/review.ts";

const RUNS = Number(Deno.env.get("ELENCHUS_TEST_RUNS") ?? 60);
/** No action edits this line. */
const STABLE = { location: "src/db.js:2", evidence: "driver.first(sql, values)" };
const PROJECT = {
  ...APP,
  "web.js": 'import { login } from "./src/login.js";\nexport const post = (form) => login(form.name);\n',
};

const sometimes = (value) => fc.option(value, { nil: undefined, freq: 2 });
const role = fc.constantFrom("verifier", "critic");
const issueId = fc.constantFrom("SEC-01", "SEC-01", "SEC-02", "SEC-03");
const severity = fc.constantFrom("CRITICAL", "HIGH", "LOW");
const few = (item) => fc.array(item, { maxLength: 2 });
const citing = (fields) => fc.record(fields).map((item) => ({ reason: "Because.", ...STABLE, ...item }));
const call = (tool, fields = {}) => fc.record(fields).map((input) => ({ tool, input }));

const anyOptions = fc.record({
  target: fc.constantFrom("src", "."),
  maxRounds: fc.constantFrom(1, 2, 3, 4, 6, 10, 10, 10),
  verificationMode: fc.record({
    mode: fc.constantFrom("standard", "fast-track", "single-pass"),
    minRounds: sometimes(fc.integer({ min: 1, max: 4 })),
    stableRoundsRequired: sometimes(fc.nat(3)),
    skipCriticForCleanCode: fc.boolean(),
  }),
  pipelineConfig: sometimes(fc.record({
    startTier: fc.constantFrom("screen", "focused", "exhaustive"),
    maxTotalTokens: fc.constantFrom(1, 50_000),
  })),
  llmEvalConfig: fc.record({ enabled: fc.constantFrom(true, false, false) }),
  dynamicRoleConfig: fc.record({ enabled: fc.constantFrom(true, false, false) }),
});

const anyRound = call("submit_round", {
  role,
  output: fc.stringMatching(/^[a-z]{4}$/),
  issuesRaised: few(
    fc.tuple(severity, fc.constantFrom(SQL, COMPARE)).map(([severity, cited]) => finding({ severity, ...cited })),
  ),
  verdicts: few(fc.oneof(
    citing({
      issueId,
      verdict: fc.constantFrom("VALID", "INVALID", "INVALID", "PARTIAL"),
      severity: sometimes(severity),
    }),
    citing({ issueId, verdict: fc.constant("INVALID") }),
    citing({ issueId, duplicateOf: issueId }),
    citing({ issueId, splitInto: fc.constant([{ summary: "One" }, { summary: "Two" }]) }),
  )),
  responses: few(citing({ issueId, action: fc.constantFrom("CONCEDE", "REBUT") })),
  issuesResolved: few(issueId),
});

const anyAction = fc.oneof(
  { weight: 8, arbitrary: anyRound },
  { weight: 3, arbitrary: fc.constant({ follow: true }) },
  {
    weight: 2,
    arbitrary: fc.record({
      edit: fc.constantFrom(
        { "src/login.js": `// Moved\n${LOGIN}` },
        { "src/login.js": LOGIN.replace(SQL.evidence, "const sql = bind(name);") },
        { "src/login.js": LOGIN },
        { "src/login.js": "" },
        { "src/new.js": "export const added = 'later';\n" },
      ),
    }),
  },
  call("apply_fix", { issueId, fixDescription: fc.constant("Fixed"), filesModified: fc.constant(["src/login.js"]) }),
  call("get_context", { maxTokens: fc.constantFrom(1, 6_000) }),
  call("checkpoint"),
  call("rollback", { toRound: fc.nat(3) }),
  call("update_role_config", {
    strictMode: fc.boolean(),
    minComplianceScore: fc.constant(100),
    requireAlternation: fc.boolean(),
  }),
  call("update_confidence", { fileConfidences: fc.constant([{ file: "src/db.js", score: 0.1 }]) }),
  call("submit_llm_evaluation", {
    evaluationType: fc.constantFrom("convergence", "edgeCases", "severity", "falsePositive"),
    targetId: issueId,
    llmResponse: citing({
      converged: fc.boolean(),
      missing: few(fc.constant("More")),
      severity,
      verdict: fc.constant("INVALID"),
    }),
  }),
  fc.constant({ reverify: true }),
);

/** The call that a sentence asks for, built from that sentence alone. `stubborn` roles never give way. */
function callFor(next, turn, stubborn) {
  const tool = /elenchus_(\w+)/.exec(next)[1];
  const word = (pattern) => pattern.exec(next)?.[1];
  const ids = (pattern) => word(pattern)?.match(/[A-Z]+-\d+/g) ?? [];
  const fixes = ids(/((?:[A-Z]+-\d+(?:, )?)+) in issuesResolved/);
  const ruling = (issueId, verdict) => ({ issueId, verdict, reason: "Because.", ...STABLE });
  const input = {
    submit_round: () => ({
      role: word(/as (verifier|critic)/),
      output: `Turn ${turn}.`,
      verdicts: [
        ...ids(/verdicts on ([^;]*)/).map((id) => ruling(id, stubborn ? "INVALID" : "VALID")),
        ...(stubborn ? fixes.map((id) => ruling(id, "VALID")) : []),
      ],
      issuesResolved: stubborn ? [] : fixes,
      responses: ids(/REBUT\) for ([^;]*)/).map((issueId) => ({
        issueId,
        action: stubborn ? "REBUT" : "CONCEDE",
        reason: "So.",
      })),
      ...(/cleanAreas|edgeCases/.test(next) && coverage(STABLE)),
    }),
    end_session: () => ({ verdict: word(/verdict (\w+)/) }),
    generate_roles: () => ({ step: word(/step (\w+)/) }),
    set_dynamic_roles: () => ({
      domainResult: { domain: "Web" },
      verifierRole: { name: "A" },
      criticRole: { name: "B" },
    }),
    get_role_prompt: () => ({ role: "critic", issueId: word(/issueId ([\w-]+)/) }),
    evaluate_severity: () => ({ issueId: word(/issueId ([\w-]+)/) }),
    submit_llm_evaluation: () => ({
      evaluationType: word(/evaluationType (\w+)/),
      targetId: word(/targetId ([\w-]+)/),
      llmResponse: { converged: true, missing: [], severity: "CRITICAL", verdict: "VALID" },
    }),
  }[tool]?.();
  return { tool, input };
}

async function play(server, options, actions, stubborn) {
  let review = await startReview(server, PROJECT, options);
  const current = async () => (await review.call("check_convergence_allowed")).next;
  for (const [turn, action] of actions.entries()) {
    const { tool, input } = action.follow ? callFor(await current(), turn, stubborn) : action;
    if (action.edit) review.edit(action.edit);
    else if (action.reverify) review = await review.reverify();
    else if (tool !== "end_session") assert.notEqual((await review.send(tool, input)).json.error, "INTERNAL");
  }
  const followed = [];
  for (let next = await current(), turn = 100; followed.at(-1) !== "end_session"; turn++) {
    assert.ok(followed.length < 150, `no end after ${followed.slice(-6)}: ${next}`);
    const { tool, input } = callFor(next, turn, stubborn);
    const { json: reply, isError } = await review.send(tool, input);
    // A round does not look for new files, so the end may be the first to notice one.
    assert.ok(!isError || reply.blockers?.some(({ message }) => message.includes("new.js")), JSON.stringify(reply));
    assert.deepEqual(reply.rejectedItems ?? [], [], next);
    followed.push(isError ? reply.error : tool);
    next = reply.next;
  }
}

Deno.test("following next ends the session from any state, in any mode", () =>
  withServer((server) =>
    fc.assert(
      fc.asyncProperty(
        anyOptions,
        fc.array(anyAction, { maxLength: 16, size: "max" }),
        fc.boolean(),
        (...run) => play(server, ...run),
      ),
      { seed: 1225, numRuns: RUNS },
    )
  ));
