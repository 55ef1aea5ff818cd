import assert from "node:assert/strict";
import { parse } from "yaml";
import { REPOSITORY } from "../support/cli.ts";
import { coverage, finding } from "../support/review.ts";
import { assertWholePage, flawedBranch, jsonOf, readOnePage, startCall, withClient } from "./support.ts";

const ACTION = parse(Deno.readTextFileSync(`${REPOSITORY}action.yml`));

const CLAUDE_CODE = {
  npmPackage: "@anthropic-ai/claude-code@2.1.358",
  env: (url) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "none",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_TELEMETRY: "1",
    DISABLE_AUTOUPDATER: "1",
  }),
};

const isReply = (result) => /^\{"|1 VALID/m.test(result);
const isCritic = ({ system }) => system.includes("You are the Critic in an Elenchus review");

function critic({ said, results }) {
  const [, sessionId] = /sessionId (\S+)/.exec(said);
  const verdicts = [{ issueId: "SEC-01", verdict: "VALID", reason: "Nothing escapes the name." }];
  return [
    { tool: "elenchus_get_role_prompt", input: { sessionId, role: "critic" } },
    { tool: "elenchus_submit_round", input: { sessionId, role: "critic", verdicts, independent: true } },
  ][results.length] ?? { text: "1 VALID" };
}

/** Does what the last reply's `nextStep` says, and hands the Critic's turn to the plugin's subagent. */
function verifier(project, { results }) {
  if (results.length === 0) return startCall(project);
  const { sessionId } = jsonOf(results[0]);
  const call = (tool, input) => ({ tool: `elenchus_${tool}`, input: { sessionId, ...input } });
  if (results.at(-1).includes("1 VALID")) return call("check_convergence_allowed");
  const { nextStep } = jsonOf(results.at(-1));
  const handOver = {
    description: "Critic",
    subagent_type: "elenchus:elenchus-critic",
    prompt: `sessionId ${sessionId}`,
  };
  return {
    read: call("get_context"),
    verifier: call("submit_round", {
      role: "verifier",
      issuesRaised: [finding({ severity: "CRITICAL" })],
      ...coverage(),
    }),
    critic: { tool: "Agent", input: { ...handOver, run_in_background: false } },
    end: call("end_session", { verdict: "FAIL" }),
  }[nextStep] ?? { text: "The review has ended." };
}

/** Claude Code offers a plugin's tools only once the model has searched for them. */
function withToolsLoaded(script, turn) {
  const action = script({ ...turn, results: turn.results.filter(isReply) });
  const isOffered = !action.tool || turn.tools.some((tool) => tool.endsWith(action.tool));
  assert.ok(turn.results.length < 60, `${action.tool} is not to be had: ${turn.tools} ${turn.results.at(-1)}`);
  return isOffered ? action : { tool: "ToolSearch", input: { query: "elenchus", max_results: 20 } };
}

Deno.test("Claude Code", async (test) => {
  const project = flawedBranch();
  let script;
  await withClient(
    { ...CLAUDE_CODE, project, script: (turn) => withToolsLoaded(script, turn) },
    async ({ run, turns }) => {
      async function ask(prompt, answer, ...flags) {
        script = answer;
        turns.length = 0;
        await run("claude", "--print", prompt, "--permission-mode", "dontAsk", ...flags);
        return turns.filter(({ tools }) => tools.length > 0);
      }
      const allowed = ["--allowedTools", "mcp__plugin_elenchus_elenchus"];

      await test.step("as the action's default reviewer, reaches the server and has no shell or file tool", async () => {
        script = readOnePage(project);
        const reviewer = ACTION.inputs.reviewer.default.replace(`npx -y ${CLAUDE_CODE.npmPackage}`, "claude");
        const configure =
          `export ELENCHUS_MCP_CONFIG=~/mcp.json; elenchus config claude-code --portable > "$ELENCHUS_MCP_CONFIG"`;
        await run("bash", "-c", `${configure}; elenchus prompt verify | ${reviewer}`);
        const { tools, results } = turns.findLast(({ tools }) => tools.length > 0);
        assert.deepEqual(tools.filter((tool) => !/^mcp__elenchus__|Placeholder$/.test(tool)), ["Agent"]);
        assertWholePage(results[1]);
      });

      await test.step("validates the marketplace and each plugin, and installs from it", async () => {
        const plugins = ["elenchus", "elenchus-windows", "elenchus-stop-hook"];
        for (const folder of ["", ...plugins.map((name) => `plugins/claude-code/${name}`)]) {
          assert.match(await run("claude", "plugin", "validate", REPOSITORY + folder), /Validation passed$/m);
        }
        await run("claude", "plugin", "marketplace", "add", REPOSITORY);
        await run("claude", "plugin", "install", "elenchus@elenchus");
      });

      await test.step("passes on a whole page, of the size that the tool asks for", async () => {
        const page = (await ask("Read a page.", readOnePage(project), ...allowed)).at(-1).results.at(-1);
        assertWholePage(page);
        assert.ok(page.length > 85_000, `${page.length} characters`);
      });

      await test.step("runs the skill, with a Critic that has only Elenchus's tools and none of the reasoning", async () => {
        const answer = (turn) => isCritic(turn) ? critic(turn) : verifier(project, turn);
        const asked = await ask("/elenchus:verify with care for races", answer, ...allowed);
        assert.match(asked[0].said, /Review code with the Elenchus tools[^]*message\): with care for races/);
        const { tools, results: [brief] } = asked.findLast(isCritic);
        assert.deepEqual(tools.filter((tool) => !/^mcp__plugin_elenchus_elenchus__|Placeholder$/.test(tool)), []);
        assert.match(brief, /The name reaches SQL/);
        assert.ok(!brief.includes(finding().description));
        const { verdict, findings } = JSON.parse(await run("elenchus", "report", "--format", "json"));
        assert.deepEqual([verdict, findings[0].status], ["FAIL", "CONFIRMED"]);
      });

      await test.step("is sent back by the hook exactly once", async () => {
        await run("claude", "plugin", "install", "elenchus-stop-hook@elenchus");
        const asked = await ask("Say hello.", () => ({ text: "Hello." }));
        assert.deepEqual(asked.map(({ said }) => said.includes("do not pass the Elenchus gate")), [false, true]);
      });
    },
  );
});
