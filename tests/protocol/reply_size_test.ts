import assert from "node:assert/strict";
import { elenchus } from "../support/cli.ts";
import { callers, withServer } from "../support/client.ts";
import { tempDir } from "../support/files.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { finding, startReview } from "../support/review.ts";

/** What each client was seen to pass on. */
const CLIENTS = {
  "copilot-cli": { bytes: 19_999 },
  "codex-mcp-client": { bytes: 40_000 },
  "claude-code": { bytes: 50_000 },
  "opencode": { bytes: 51_200, lines: 2_000 },
  "gemini-cli-mcp-client": { bytes: 65_536 },
};

const QUERY = 'SELECT "名前" FROM orders WHERE id = 1;';
const CHANGE = {
  "long.sql": `${QUERY}\n`.repeat(1_500),
  "short.txt": "a\n".repeat(5_000),
  "wide.txt": `${"word ".repeat(3_190)}\n`,
};

function largeBranch() {
  const dir = gitRepo({ "REVIEW.md": "規則です。\n".repeat(2_000), "wide.txt": `${"old ".repeat(900)}\n` });
  git(dir, "switch", "-qc", "feature");
  commit(dir, CHANGE, "Explain at length. ".repeat(500));
  return dir;
}

for (const [clientName, limit] of Object.entries(CLIENTS)) {
  Deno.test(`every reply fits ${clientName}, and what counts as read arrives whole`, () =>
    withServer(async (server) => {
      const assertFits = (what, text) => {
        assert.ok(new Blob([text]).size <= limit.bytes, `${what} has ${new Blob([text]).size} bytes`);
        assert.ok(text.split("\n").length <= (limit.lines ?? Infinity), `${what} has too many lines`);
      };
      const checked = callers(async (tool, input) => {
        const reply = await server.send(tool, input);
        assertFits(tool, reply.result.content.map(({ text }) => text).join("\n\n"));
        return reply;
      });
      const options = { requirements: "要件\n".repeat(5_000), differentialConfig: { baseRef: "main" } };
      const review = await startReview(checked, largeBranch(), options);
      const { text } = await review.read({ maxTokens: 20_000 });
      assert.equal(text.match(/^\+\d+\| /gm).length, 6_501);
      assert.ok(text.includes(CHANGE["wide.txt"]) && !text.includes("The rest was cut"));

      const long = "Some words. ".repeat(150);
      const issuesRaised = Array.from(
        { length: 30 },
        (_, n) =>
          finding({ location: `long.sql:${40 * n + 1}`, evidence: QUERY, summary: `${n} ${long}`, description: long }),
      );
      await review.verifier({ issuesRaised, output: long.repeat(20) });
      for (const role of ["verifier", "critic"]) await review.call("get_role_prompt", { role });
      await review.call("get_issues");
      await review.call("search", { text: ["SELECT", "a", "word"] });
      await review.call("end_session", { verdict: "FAIL" });
      for (const part of ["", "/issues", "/rounds", "/rounds/1", "/audit", "/report"]) {
        const { contents } = await server.client.readResource({ uri: `elenchus://sessions/${review.id}${part}` });
        assertFits(part, contents[0].text);
      }
    }, { clientName }));
}

Deno.test("a page in a shell fits 30,000 characters, whatever maxTokens asks", async () => {
  const options = { cwd: tempDir(CHANGE), env: { ELENCHUS_DATA_DIR: tempDir() } };
  const call = async (tool, input) => (await elenchus(["call", tool, JSON.stringify(input)], options)).stdout;
  const { sessionId } = JSON.parse(await call("start_session", { target: "long.sql", workingDir: "." }));
  const page = await call("get_context", { sessionId, maxTokens: 20_000 });
  assert.ok(new Blob([page]).size > 27_000 && page.length <= 30_000, `${page.length} characters`);
  assert.equal(page.match(/^\d+\| /gm).length, JSON.parse(page.split("\n")[0]).coverage.linesRead);
});
