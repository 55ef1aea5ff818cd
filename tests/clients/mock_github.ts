// One pull request behind GitHub's REST API, on loopback. Every request must fit GitHub's published description.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import { runProgram } from "../support/cli.ts";
import { git } from "../support/git.ts";
import { folderFor } from "./support.ts";

export const BOT = "github-actions[bot]";
const PERMISSIONS = { maintainer: "write", outsider: "read" };

/** Only one file is unpacked, since the whole package takes 400 MB. */
async function publishedApi() {
  const [name, file] = ["@octokit/openapi@24.0.0", "package/generated/api.github.com.json"];
  const cwd = folderFor(name);
  if (!existsSync(join(cwd, file))) {
    const { stdout } = await runProgram(["npm", "pack", "--silent", name], { cwd });
    await runProgram(["tar", "-xzf", stdout.trim(), file], { cwd });
  }
  return JSON.parse(Deno.readTextFileSync(join(cwd, file)));
}

function checkAgainst(api, template, method, url, body) {
  const operation = api.paths[`/repos/{owner}/{repo}/${template}`][method.toLowerCase()];
  const parameters = operation.parameters.map((one) => api.components.parameters[one.$ref?.split("/").pop()] ?? one);
  for (const key of url.searchParams.keys()) assert.ok(parameters.some(({ name }) => name === key), key);
  if (body === undefined) return assert.equal(operation.requestBody, undefined);
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const { schema } = operation.requestBody.content["application/json"];
  assert.ok(ajv.validate({ ...schema, additionalProperties: false }, body), ajv.errorsText());
}

/** Whether all of a comment's lines lie in one hunk of the diff. */
function liesInDiff(dir, commit, { path, line, side = "RIGHT", start_line = line }) {
  const hunks = git(dir, "diff", `main...${commit}`, "--", path).matchAll(
    /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm,
  );
  return [...hunks].some((hunk) => {
    const [start, count = 1] = side === "LEFT" ? hunk.slice(1, 3) : hunk.slice(3, 5);
    return Number(start) <= start_line && line < Number(start) + Number(count);
  });
}

/** `dir` is the repository, with the pull request on its branch `change`. */
export async function mockGithub(dir) {
  const api = await publishedApi();
  const state = { conversation: [], inline: [], reruns: 0, writes: 0, mistakes: [], hidesDiff: false };
  let lastId = 0;
  function comment(login, fields) {
    const id = ++lastId;
    const created_at = new Date(id * 1_000).toISOString();
    return { id, user: { login }, created_at, html_url: `https://github.test/shop/pull/7#${id}`, ...fields };
  }
  function page(list, { searchParams }) {
    const [size, number] = [Number(searchParams.get("per_page")), Number(searchParams.get("page"))];
    return list.slice((number - 1) * size, number * size);
  }
  const refusal = (status, message) => Response.json({ message }, { status });

  const routes = {
    "GET issues/{issue_number}/comments": ({ url }) => page(state.conversation, url),
    "POST issues/{issue_number}/comments": ({ body }) => state.conversation.push(comment(BOT, body)),
    "PATCH issues/comments/{comment_id}": ({ key, body }) =>
      Object.assign(state.conversation.find(({ id }) => id === Number(key)), body),
    "GET pulls/{pull_number}": () => ({ head: { sha: git(dir, "rev-parse", "change") } }),
    "GET pulls/{pull_number}/comments": ({ url }) => page(state.inline, url),
    "POST pulls/{pull_number}/reviews"({ body: { comments, commit_id } }) {
      if (state.hidesDiff || !comments.every((one) => liesInDiff(dir, commit_id, one))) {
        return refusal(422, "Line could not be resolved");
      }
      return state.inline.push(...comments.map((one) => comment(BOT, one)));
    },
    "GET collaborators/{username}/permission": ({ key }) =>
      key in PERMISSIONS ? { permission: PERMISSIONS[key] } : refusal(404, "Not Found"),
    "GET actions/workflows/{workflow_id}/runs": () => ({ workflow_runs: [{ id: 1, status: "completed" }] }),
    "POST actions/runs/{run_id}/rerun": () => state.reruns++,
  };

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const url = new URL(request.url);
    const asked = `${request.method} ${url.pathname.replace("/repos/team/shop/", "")}`;
    try {
      assert.equal(request.headers.get("authorization"), "Bearer test-token");
      const matchOf = (route) => new RegExp(`^${route.replace(/\{\w+\}/, "([^/]+)")}$`).exec(asked);
      const route = Object.keys(routes).find(matchOf) ?? assert.fail("The mock has no such route.");
      const body = request.method === "GET" ? undefined : await request.json();
      checkAgainst(api, route.split(" ")[1], request.method, url, body);
      if (body) state.writes++;
      const reply = routes[route]({ key: decodeURIComponent(matchOf(route)[1]), url, body });
      return reply instanceof Response ? reply : Response.json(reply);
    } catch (error) {
      state.mistakes.push(`${asked}: ${error.message}`);
      return refusal(400, error.message);
    }
  });
  return { url: `http://127.0.0.1:${server.addr.port}`, state, comment, close: () => server.shutdown() };
}
