// Times every tool and every command in the course of reviewing one commit of a real clone. It fails if it missed one.
import assert from "node:assert/strict";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { isTestPath } from "../../src/base/file_kinds.ts";
import { COMMANDS } from "../../src/cli/commands.ts";
import { languageOf } from "../../src/languages/table.ts";
import { callers } from "../../tests/support/client.ts";
import { tempDir } from "../../tests/support/files.ts";
import { git } from "../../tests/support/git.ts";
import { coverage, FAST, finding, startReview } from "../../tests/support/review.ts";
import { Replay } from "./support/clone.ts";
import { BENCH_FLAGS } from "./support/flags.ts";
import { cpuSecondsOf } from "./support/measure.ts";
import { BUNDLE, type Server, withBundle } from "./support/server.ts";
import { printHeadings, printRow } from "./support/table.ts";

/** A changed source file, and a function that it defines. */
interface Subject {
  dir: string;
  file: string;
  name: string;
}

interface Row {
  /** A tool, or a command with its arguments. */
  label: string;
  ms: number;
  cpuMs: number;
  bytes: number;
}

type Caller = ReturnType<typeof callers>;

const BRANCH = { serve: true, differentialConfig: { baseRef: "main" } };
const ROLE = JSON.stringify({ domain: "Tools", focus: "Errors" });
const WHY = ["--reason", "It is only a benchmark.", "--by", "A person"];

/** The server, with a row in `rows` for each call. */
function timing(server: Server, rows: Row[]): Caller {
  return callers(async (tool: string, input: Record<string, unknown> = {}) => {
    const [start, cpuBefore] = [performance.now(), cpuSecondsOf(server.pid!)];
    const reply = await server.send(tool, input);
    const ms = performance.now() - start;
    rows.push({ label: tool, ms, cpuMs: 1000 * (cpuSecondsOf(server.pid!) - cpuBefore), bytes: reply.bytes });
    return reply;
  });
}

/** Leaves a confirmed finding. Gives the session's id. */
async function reviewBranch(server: Caller, { dir, file, name }: Subject): Promise<string> {
  const review = await startReview(server, dir, { ...BRANCH, llmEvalConfig: {}, dynamicRoleConfig: {} });
  const { call } = review;
  await call("generate_roles", { step: "detect_domain" });
  await call("set_dynamic_roles", { domainResult: ROLE, verifierRole: ROLE, criticRole: ROLE });
  await review.read();
  await review.read({ file });
  for (const kind of ["text", "definitions", "uses"]) await call("search", { [kind]: [name] });
  await call("ripple_effect", { changedFile: file, changedFunction: name });
  await call("checkpoint", {});
  await call("rollback", { toRound: 0 });
  await call("update_role_config", { requireAlternation: false });
  const { quotable } = review as unknown as { quotable: { location: string; evidence: string } };
  await review.verifier({ issuesRaised: [finding(quotable)], ...coverage(quotable) });
  const [{ id: issueId }] = await review.issues();
  await call("get_role_prompt", { role: "critic" });
  await review.critic({ verdicts: [{ issueId, verdict: "VALID" }] });
  await call("evaluate_severity", { issueId });
  for (const tool of ["evaluate_convergence", "evaluate_edge_cases", "role_summary", "mediator_summary"]) {
    await call(tool, {});
  }
  await call("submit_llm_evaluation", { evaluationType: "edgeCases", llmResponse: '{"missing": []}' });
  await call("get_optimization_stats", {});
  await review.blockers();
  await call("end_session", { verdict: "FAIL" });

  const cited = quotable.location.replace(/:\d+$/, "");
  const text = Deno.readTextFileSync(join(dir, cited));
  Deno.writeTextFileSync(join(dir, cited), `${text}\nguard();\n`);
  await call("apply_fix", { issueId, fixDescription: "Guarded.", filesModified: [cited] });
  await review.reverify({ serve: true });
  Deno.writeTextFileSync(join(dir, cited), text);
  return review.id;
}

async function useSavings(server: Caller, { dir: workingDir, file }: Subject): Promise<void> {
  const cached = { ...FAST, target: file, cacheConfig: {} };
  const whole = await startReview(server, workingDir, cached);
  await whole.finish();
  await whole.call("save_baseline", { workingDir });
  const sampled = await startReview(server, workingDir, {
    ...cached,
    safeguardsConfig: { sampling: { minSamples: 1 } },
  });
  await sampled.read();
  await sampled.call("get_safeguards_status", {});
  await sampled.call("record_sampling_result", { filePath: file, issuesFound: 0 });
  await sampled.call("update_confidence", { fileConfidences: [{ file, score: 0.1 }] });

  const tiered = await startReview(server, workingDir, { target: file, pipelineConfig: { autoEscalate: false } });
  await tiered.read();
  await tiered.call("get_pipeline_status", {});
  await tiered.call("complete_tier", {});
  await tiered.call("escalate_tier", { targetTier: "exhaustive", reason: "To time it." });

  await server.call("get_diff_summary", { workingDir, baseRef: "main" });
  await server.call("get_project_history", { workingDir });
  await server.call("get_cache_stats", { workingDir });
  await server.call("estimate_savings", { totalTokens: 100_000, expectedRounds: 3 });
  await server.call("set_compression_mode", { mode: "full" });
  await server.call("configure_optimization", { compression: { mode: "full" } });
  await server.call("clear_cache", { confirm: true });
}

async function runCommands({ dir, file, name }: Subject, sessionId: string, dataDir: string): Promise<Row[]> {
  const rows: Row[] = [];
  const run = async (...words: string[]) => {
    const [start, cpuBefore] = [performance.now(), cpuSecondsOf("children")];
    const args = [...BUNDLE.slice(1), ...words, "--data-dir", dataDir];
    const child = new Deno.Command(BUNDLE[0], { args, cwd: dir, stdin: "piped", stdout: "piped", stderr: "piped" })
      .spawn();
    if (words[0] === "hook") await new Response(JSON.stringify({ cwd: dir })).body!.pipeTo(child.stdin);
    else await child.stdin.close();
    const { code, stdout, stderr } = await child.output();
    assert.ok(code <= 1, `${words.join(" ")}: ${new TextDecoder().decode(stderr)}`);
    const label = words.join(" ").replace(sessionId, "ID").replace(file, "FILE").replace(name, "NAME").split(
      / --reason| \{/,
    )[0];
    rows.push({
      label,
      ms: performance.now() - start,
      cpuMs: 1000 * (cpuSecondsOf("children") - cpuBefore),
      bytes: stdout.length,
    });
    return new TextDecoder().decode(stdout);
  };
  const base = ["--base", "main"];
  await run("--version");
  await run("call", "start_session", JSON.stringify({ target: ".", workingDir: dir, ...BRANCH }));
  await run("call", "get_issues", JSON.stringify({ sessionId }));
  await run("search", name);
  await run("search", "--uses", name);
  await run("impact", file, "--function", name);
  await run("impact", ...base);
  await run("graph");
  await run("screen");
  await run("sessions");
  await run("report", sessionId);
  await run("report", "--format", "html", ...base);
  await run("gate", ...base);
  await run("hook", "claude-code", ...base);
  const [, id] = /"id": ?"([^"]+)"/.exec(await run("findings", "--json", ...base))!;
  await run("accept", id, ...WHY);
  await run("reopen", id, ...WHY);
  await run("dismiss", id, ...WHY);
  await run("waive", ...base, ...WHY);
  await run("key");
  await run("share");
  await run("prune", "--older-than", "0", "--dry-run");
  await run("config", "claude-code");
  await run("prompt", "verify", ...base);
  await run("doctor");
  return rows;
}

async function subjectOf(replay: Replay, ref: string): Promise<Subject> {
  const { dir } = replay;
  for (const head of replay.commitsFrom(ref, 100)) {
    const files = git(dir, "diff", "--name-only", "--diff-filter=M", `${head}^`, head).split("\n");
    for (const file of files.filter((path) => languageOf(path) && !isTestPath(path))) {
      // Git names the function that each hunk is in.
      const name = /^@@ .*@@ .*?(\w{6,})\(/m.exec(git(dir, "diff", `${head}^`, head, "--", file))?.[1];
      if (!name) continue;
      await replay.checkOut(head, `${head}^`);
      console.log(
        `${head.slice(0, 9)}: FILE is ${file} and NAME is ${name}, in a project of ${
          git(dir, "ls-files").split("\n").length
        } files.\n`,
      );
      return { dir, file, name };
    }
  }
  throw new Error(`None of the last 100 commits of ${ref} changes a function.`);
}

const { values } = parseArgs({ args: Deno.args, options: BENCH_FLAGS });
if (!values.clone) {
  console.log("Give it a clone: deno task bench everything --clone DIR [--from REF]");
  Deno.exit(0);
}
const subject = await subjectOf(new Replay(values.clone), values.from?.[0] ?? "HEAD");
const dataDir = tempDir();
const calls: Row[] = [];
const { sessionId, tools } = await withBundle(async (server) => {
  const { tools } = await server.client.listTools();
  const sessionId = await reviewBranch(timing(server, calls), subject);
  await useSavings(timing(server, calls), subject);
  return { sessionId, tools: tools.map(({ name }: { name: string }) => name.replace("elenchus_", "")) };
}, dataDir);

printHeadings("Tool", "Calls", "Its costliest, in ms", "CPU", "Bytes");
for (const [tool, rows] of Map.groupBy(calls, ({ label }) => label)) {
  const [{ ms, cpuMs, bytes }] = rows.toSorted((a, b) => b.cpuMs - a.cpuMs);
  printRow(tool, rows.length, ms, cpuMs, bytes);
}
const commands = await runCommands(subject, sessionId, dataDir);
console.log("\nThe commands ran in this order, and shared an index that was empty at first.\n");
printHeadings("Command", "ms", "CPU", "Bytes");
for (const { label, ms, cpuMs, bytes } of commands) printRow(label, ms, cpuMs, bytes);

const timed = new Set([...calls, ...commands].map(({ label }) => label.split(" ")[0]));
assert.deepEqual([...tools, ...Object.keys(COMMANDS)].filter((name) => !timed.has(name)), [], "Not all were timed.");
