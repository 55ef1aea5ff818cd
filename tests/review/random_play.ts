// Random calls and edits on a small branch, and a model that does whatever `next` says. Both properties use them.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { commit, git, gitRepo } from "../support/git.ts";
import { APP, COMPARE, coverage, finding, LOGIN, SQL } from "../support/review.ts";

export const RUNS = Number(Deno.env.get("ELENCHUS_TEST_RUNS") ?? 40);
export const SEED = Number(Deno.env.get("ELENCHUS_TEST_SEED") ?? 1225);

/** No action edits this line. */
export const STABLE = { location: "src/db.js:2", evidence: "driver.first(sql, values)" };
const IN_BASE = { location: "base:src/login.js:4", evidence: SQL.evidence.replace("*", "id") };
const MISQUOTED = { ...SQL, evidence: SQL.evidence.replace("users", "people") };

export const PROJECT = {
  ...APP,
  "web.js": 'import { login } from "./src/login.js";\nexport const post = (form) => login(form.name);\n',
};
export const BASE = { ...PROJECT, "src/login.js": LOGIN.replace(SQL.evidence, IN_BASE.evidence) };

/** PROJECT, as a branch that rewrote the line of SQL. */
export function branchOfProject() {
  const dir = gitRepo(BASE);
  git(dir, "switch", "-q", "-c", "feature");
  commit(dir, PROJECT);
  return dir;
}

export const sometimes = (value) => fc.option(value, { nil: undefined, freq: 2 });
const seldom = (value) => fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: value });
const issueId = fc.constantFrom("SEC-01", "SEC-01", "SEC-02", "SEC-03");
const severity = fc.constantFrom("CRITICAL", "HIGH", "LOW");
const few = (item) => fc.array(item, { maxLength: 2 });
const call = (tool, fields = {}) => fc.record(fields).map((input) => ({ tool, input }));

/** An item that mostly has its reason and its citation. */
const argued = (fields, cited = fc.constantFrom(STABLE, STABLE, STABLE, {})) =>
  fc.tuple(fc.record({ reason: fc.constantFrom("Because.", "Because.", "Because.", ""), ...fields }), cited)
    .map(([item, citation]) => ({ ...item, ...citation }));

export const anyFinding = fc.tuple(
  fc.record({ severity, summary: fc.constantFrom("One flaw", "Another"), preExisting: seldom(fc.constant(true)) }),
  fc.constantFrom(SQL, SQL, COMPARE, MISQUOTED),
).map(([fields, cited]) => finding({ ...fields, ...cited }));

const verdict = fc.constantFrom("VALID", "INVALID", "PARTIAL", "MINOR", "UNPROVEN");
const anyVerdict = fc.oneof(
  argued({ issueId, verdict, severity: sometimes(severity) }),
  argued({ issueId, verdict: fc.constant("INVALID") }),
  argued({ issueId, verdict, preExisting: fc.constant(true) }, fc.constantFrom(IN_BASE, IN_BASE, STABLE)),
  argued({ issueId, duplicateOf: issueId }),
  argued({ issueId, splitInto: fc.constant([{ summary: "One" }, { summary: "Two", ...COMPARE }]) }),
);

export const CRITERIA = ["Names are bound", "It is documented"];
const anyReader = sometimes(fc.constantFrom(1, 2));
const anyAnswer = argued(
  { id: fc.constantFrom("Q1", "Q2"), answer: fc.constantFrom("MET", "UNMET", "NOT_APPLICABLE") },
  fc.constantFrom(STABLE, SQL, {}),
);

const anyRound = call("submit_round", {
  role: fc.constantFrom("verifier", "critic"),
  output: fc.constantFrom("Done.", "More."),
  issuesRaised: seldom(few(anyFinding)),
  verdicts: few(anyVerdict),
  responses: few(argued({ issueId, action: fc.constantFrom("CONCEDE", "REBUT", "WITHDRAW") })),
  issuesResolved: few(issueId),
});

const anyEdit = fc.constantFrom(
  { "src/login.js": `// Moved\n${LOGIN}` },
  { "src/login.js": LOGIN.replace(SQL.evidence, "const sql = bind(name);") },
  { "src/login.js": LOGIN.replaceAll(";\n", "\n") },
  { "src/login.js": LOGIN },
  { "src/login.js": "" },
  { "src/new.js": "export const added = 'later';\n" },
);

/** For a session with criteria or several readers. */
export const anyAskedAction = fc.oneof(
  call("submit_round", {
    role: fc.constantFrom("verifier", "verifier", "critic"),
    reader: anyReader,
    issuesRaised: seldom(few(anyFinding)),
    answers: few(anyAnswer),
    verdicts: seldom(few(argued({ issueId: fc.constantFrom("COR-01", "COR-201"), verdict }))),
    responses: seldom(few(argued({ issueId: fc.constant("COR-01"), action: fc.constantFrom("CONCEDE", "WITHDRAW") }))),
  }),
  call("get_context", { reader: anyReader }),
);

export const anyAction = fc.oneof(
  { weight: 10, arbitrary: anyRound },
  { weight: 4, arbitrary: fc.constant({ follow: true }) },
  { weight: 3, arbitrary: fc.record({ edit: anyEdit }) },
  { weight: 2, arbitrary: call("get_context", { maxTokens: fc.constantFrom(1, 6_000) }) },
  call("apply_fix", { issueId, fixDescription: fc.constant("Fixed"), filesModified: fc.constant(["src/login.js"]) }),
  call("checkpoint"),
  call("rollback", { toRound: fc.nat(2) }),
  call("update_role_config", {
    strictMode: fc.boolean(),
    minComplianceScore: fc.constant(100),
    requireAlternation: fc.boolean(),
  }),
  call("update_confidence", { fileConfidences: fc.constant([{ file: "src/db.js", score: 0.1 }]) }),
  call("submit_llm_evaluation", {
    evaluationType: fc.constantFrom("convergence", "edgeCases", "severity", "falsePositive"),
    targetId: issueId,
    llmResponse: argued({
      converged: fc.boolean(),
      missing: few(fc.constant("More")),
      severity,
      verdict: fc.constant("INVALID"),
    }),
  }),
  fc.constant({ reverify: true }),
);

/** How a model rules and answers. It does the same every time, in the same words. */
export const anyTemper = fc.record({
  verdict,
  preExisting: fc.boolean(),
  action: fc.constantFrom("CONCEDE", "REBUT"),
  acceptsFixes: fc.boolean(),
  answer: fc.constantFrom("MET", "UNMET"),
});

/** The call that a sentence asks for, built from that sentence alone. */
export function callFor(next, temper) {
  const tool = /elenchus_(\w+)/.exec(next)[1];
  const word = (pattern) => pattern.exec(next)?.[1];
  const ids = (pattern) => word(pattern)?.match(/[A-Z]+-\d+/g) ?? [];
  const fixes = ids(/((?:[A-Z]+-\d+(?:, )?)+) in issuesResolved/);
  const ruling = (issueId, verdict) => ({ issueId, verdict, reason: "Because.", ...STABLE });
  const older = temper.preExisting && { preExisting: true, ...IN_BASE };
  const reader = word(/reader (\d)/);
  const questions = word(/answers to ([^;]*)/)?.match(/Q\d/g) ?? [];
  const input = {
    get_context: () => ({ reader }),
    submit_round: () => ({
      reader,
      answers: questions.map((id) => ({ id, answer: temper.answer, reason: "Because.", ...STABLE })),
      role: word(/as (verifier|critic)/),
      output: "The same words.",
      verdicts: [
        ...ids(/verdicts on ([^;]*)/).map((id) => ({ ...ruling(id, temper.verdict), ...older })),
        ...(temper.acceptsFixes ? [] : fixes.map((id) => ruling(id, "VALID"))),
      ],
      issuesResolved: temper.acceptsFixes ? fixes : [],
      responses: [
        ...ids(/REBUT\) for ([^;]*)/).map((issueId) => ({ issueId, action: temper.action, reason: "So." })),
        ...ids(/for the rejected ([^;]*)/).map((issueId) => ({ issueId, action: "WITHDRAW", reason: "Misread." })),
      ],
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

/** Takes one action short of the end. Gives the review, which a re-verification replaces, and the call with its reply. */
export async function act(review, action, temper) {
  if (action.reverify) {
    const input = { previousSessionId: review.id, workingDir: review.dir };
    const { json } = await review.send("start_reverification", input);
    // Readers that are blind to each other have to finish first.
    if (json.error) assert.equal(json.error, "READERS_FIRST");
    return { review: json.error ? review : review.continuedBy(json) };
  }
  if (action.edit) {
    review.edit(action.edit);
    return { review };
  }
  const { tool, input } = action.follow
    ? callFor((await review.call("check_convergence_allowed")).next, temper)
    : action;
  if (tool === "end_session") return { review };
  const reply = await review.send(tool, input);
  assert.notEqual(reply.json.error, "INTERNAL", reply.json.message);
  return { review, tool, input, reply };
}
