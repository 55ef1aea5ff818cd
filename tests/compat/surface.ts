// What a program written against a release can see of it, as lists of facts under a subject each.
import { elenchus } from "../support/cli.ts";
import { callers, withServer } from "../support/client.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { APP, COMPARE, coverage, FAST, finding, LOGIN, LOGOUT, reviewOf, startReview } from "../support/review.ts";

const ROUTES = `import { login } from "./login.js";

export function route(request) {
  return login(request.name, request.password);
}
`;
const SAFE_LOGIN = LOGIN.replace(`'" + name + "'"`, '?"').replace("(sql)", "(sql, [name])");
const OLD_LOGIN = SAFE_LOGIN.replace("name, password", "name, password, options");

/** `command` is the words that start the release. */
export async function surfaceOf(command) {
  const surface = new Map();
  const note = (subject, facts) => surface.set(subject, new Set([...surface.get(subject) ?? [], ...facts]));
  await withServer(async (server) => {
    await noteListings(server.client, note);
    const recording = callers(async (tool, input) => {
      const reply = await server.send(tool, input);
      note(`${reply.isError ? "refusal" : "reply"} of ${tool}`, keysOf(reply.json));
      return reply;
    });
    const dir = gitRepo({ ...APP, "src/login.js": OLD_LOGIN, "src/routes.js": ROUTES });
    git(dir, "switch", "-qc", "change");
    commit(dir, { "src/login.js": LOGIN });
    const run = async (subject, ...args) => {
      const { code, stdout } = await elenchus([...args, "--data-dir", server.dataDir], { command, cwd: dir });
      note(`elenchus ${subject}`, [`exit ${code}`, ...(/^(\{|\[\s)/.test(stdout) ? keysOf(JSON.parse(stdout)) : [])]);
    };

    await run("gate, with no review", "gate", "--base", "main");
    const review = await debate(recording, dir);
    await noteResources(server.client, review.id, note);
    await noteCommands(run);
    await fixAndReverify(recording, review);
    await run("gate, after the fix", "gate", "--base", "main");
    await optionalTools(recording, dir);
  }, { command });
  await noteHelp(command, note);
  return Object.fromEntries([...surface].sort().map(([subject, facts]) => [subject, [...facts].sort()]));
}

/** Every path into a value, with the type at its end. Keys that are file names count as one. */
function keysOf(value, path = "") {
  if (Array.isArray(value)) return [`${path}[]`, ...value.flatMap((item) => keysOf(item, `${path}[]`))];
  if (value === null || typeof value !== "object") return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, field]) => keysOf(field, `${path}.${key.includes(".js") ? "*" : key}`));
}

function argumentsOf(schema, path = "") {
  return [
    `${path}: ${schema.type}`,
    ...(schema.enum ?? []).map((choice) => `${path} may be ${choice}`),
    ...(schema.required ?? []).map((key) => `${path}.${key} is required`),
    ...(schema.items ? argumentsOf(schema.items, `${path}[]`) : []),
    ...Object.entries(schema.properties ?? {}).flatMap(([key, field]) => argumentsOf(field, `${path}.${key}`)),
  ];
}

async function noteListings(client, note) {
  for (const { name, inputSchema } of (await client.listTools()).tools) note(`tool ${name}`, argumentsOf(inputSchema));
  for (const prompt of (await client.listPrompts()).prompts) {
    note(`prompt ${prompt.name}`, prompt.arguments.map(({ name }) => name));
  }
  note("resources", (await client.listResourceTemplates()).resourceTemplates.map(({ uriTemplate }) => uriTemplate));
}

async function noteResources(client, id, note) {
  const parts = ["", "/issues", "/issues/SEC-01", "/rounds", "/rounds/1", "/convergence", "/audit"];
  for (const address of ["", ...parts.map((part) => `{id}${part}`)]) {
    const { contents } = await client.readResource({ uri: `elenchus://sessions/${address.replace("{id}", id)}` });
    note(`resource sessions/${address}`, keysOf(JSON.parse(contents[0].text)));
  }
}

async function noteHelp(command, note) {
  const help = async (...args) => (await elenchus([...args, "--help"], { command })).stdout;
  const flagsIn = (text) =>
    [...text.matchAll(/^ {2}(--[\w-]+)(?: (\S+))?/gm)].flatMap(([, flag, value = ""]) => [
      flag,
      ...(value.includes("|") ? value.split("|").map((choice) => `${flag} ${choice}`) : []),
    ]);
  const general = await help();
  note("flags", flagsIn(general));
  const names = [...general.split("Commands:")[1].split("\n\n")[0].matchAll(/^ {2}(\w+)/gm)].map(([, name]) => name);
  await Promise.all(names.map(async (name) => note(`flags of ${name}`, flagsIn(await help(name)))));
}

function noteCommands(run) {
  const lines = [
    "gate --base main",
    "gate --no-such-flag",
    "report --format json",
    "report --format sarif",
    "sessions --json",
    "graph --format json",
    "impact src/login.js --format json",
    "screen --format json",
    "prune --older-than 30d",
    "call get_issues {}",
    ...["claude-code", "claude-desktop", "codex", "cursor", "vscode"].map((client) => `config ${client}`),
  ];
  return Promise.all(lines.map((line) => run(line, ...line.split(" "))));
}

/** A branch review with a rejected claim, a rollback and a dismissal, that ends with FAIL. */
async function debate(server, workingDir) {
  await server.call("get_diff_summary", { workingDir, baseRef: "main" });
  const review = await startReview(server, workingDir, { ...FAST, differentialConfig: { baseRef: "main" } });
  await review.call("get_role_prompt", { role: "verifier" });
  await review.read();
  await review.call("get_context", { file: "src/login.js", lines: "1-14" });
  await review.verifier({
    issuesRaised: [
      finding({ severity: "CRITICAL", repro: "Log in as ' OR 1=1" }),
      finding({
        severity: "MEDIUM",
        summary: "Passwords are compared loosely",
        ...COMPARE,
        location: "src/login.js:1",
      }),
      finding({ summary: "Invented", evidence: "const sql = 'there is no such line here';" }),
    ],
    ...coverage(),
  });
  await review.read();
  await review.call("checkpoint");
  await review.call("get_role_prompt", { role: "critic", issueId: "SEC-01" });
  await review.critic();
  await review.call("rollback", { toRound: 1 });
  await review.critic({
    verdicts: [
      { issueId: "SEC-01", verdict: "VALID", reason: "It holds." },
      { issueId: "SEC-02", verdict: "INVALID", reason: "Both are strings.", ...LOGOUT },
    ],
    independent: true,
  });
  await review.verifier({ responses: [{ issueId: "SEC-02", action: "CONCEDE", reason: "Agreed." }] });
  await review.refused("end_session", { verdict: "PASS" }, "VERDICT_NOT_ALLOWED");
  for (
    const tool of ["get_issues", "role_summary", "mediator_summary", "evaluate_convergence", "evaluate_edge_cases"]
  ) {
    await review.call(tool);
  }
  await review.call("evaluate_severity", { issueId: "SEC-01" });
  await review.call("ripple_effect", { changedFile: "src/login.js", changedFunction: "login" });
  await review.call("submit_llm_evaluation", { evaluationType: "edgeCases", llmResponse: '{"missing": []}' });
  await review.finish();
  return review;
}

async function fixAndReverify(server, review) {
  const workingDir = review.dir;
  commit(workingDir, { "src/login.js": SAFE_LOGIN });
  await review.call("apply_fix", { issueId: "SEC-01", fixDescription: "Bind it.", filesModified: ["src/login.js"] });
  const started = await server.call("start_reverification", { previousSessionId: review.id, workingDir });
  const again = reviewOf(server, workingDir, started);
  await again.finish();
  await again.call("save_baseline", { workingDir });
  await server.call("get_project_history", { workingDir });
}

async function optionalTools(server, workingDir) {
  await (await startReview(server, workingDir, { ...FAST, cacheConfig: {} })).finish();
  const cached = await startReview(server, workingDir, { ...FAST, cacheConfig: {}, dynamicRoleConfig: {} });
  await cached.call("generate_roles", { step: "detect_domain" });
  const role = JSON.stringify({ domain: "Accounts", focus: "Logins" });
  await cached.call("set_dynamic_roles", { domainResult: role, verifierRole: role, criticRole: role });
  await cached.call("update_role_config", { minComplianceScore: 50 });
  const [sample] = (await cached.read()).paths;
  await cached.call("record_sampling_result", { filePath: sample, issuesFound: 0 });
  await cached.call("update_confidence", { fileConfidences: [{ file: sample, score: 0.1 }] });
  await cached.call("get_safeguards_status");
  await cached.call("get_optimization_stats");

  const tiered = await startReview(server, workingDir, { ...FAST, pipelineConfig: {} });
  await tiered.read();
  await tiered.call("complete_tier");
  await tiered.call("escalate_tier", { targetTier: "exhaustive", reason: "It handles passwords." });
  await tiered.call("get_pipeline_status");

  await server.call("estimate_savings", { totalTokens: 1000, expectedRounds: 3 });
  await server.call("configure_optimization", { context: { maxContextTokens: 5000 } });
  await server.call("set_compression_mode", { mode: "full" });
  await server.call("get_cache_stats", { workingDir });
  await server.call("clear_cache", { confirm: true });
}
