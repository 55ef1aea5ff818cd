// Pull request 7 of team/shop behind GitHub's REST API, on loopback.
import assert from "node:assert/strict";
import Ajv from "ajv";
import { git } from "../support/git.ts";
import { forbidden, invalid, notFound, page, serveHost } from "./mock_host.ts";

export const BOT = "github-actions[bot]";
const PERMISSIONS = { maintainer: "write", outsider: "read" };
const MOST_COMMENTS = 29;

function checkAgainst(description, route, url, body) {
  const [method, path] = route.split(" ");
  const operation = description.paths[path][method.toLowerCase()];
  const parameters = operation.parameters.map((one) =>
    description.components.parameters[one.$ref?.split("/").pop()] ?? one
  );
  for (const key of url.searchParams.keys()) assert.ok(parameters.some(({ name }) => name === key), key);
  if (body === undefined) return assert.ok(!operation.requestBody?.required);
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

/**
 * `origin` is the repository, with the pull request on its branch `change`. Given GitHub's published `description` of
 * the API, every request must fit it.
 */
export function mockGithub(origin, description) {
  const state = {
    origin,
    conversation: [],
    inline: [],
    reviews: [],
    /** Newest first. */
    runs: [],
    issues: {},
    timeline: [],
    reruns: 0,
    pull: { title: "Add a login", body: null, draft: false },
    headRepository: "team/shop",
    places: (commit, one) => liesInDiff(origin, commit, one),
  };
  let lastId = 0;
  // Its clock runs an hour ahead, so that all it stamps is later than the commits of a test.
  const start = Date.now();
  const stamped = () => ({ id: ++lastId, created_at: new Date(start + (3_600 + lastId) * 1_000).toISOString() });
  const comment = (login, fields) => {
    const stamp = stamped();
    return { ...stamp, user: { login }, html_url: `https://github.test/shop/pull/7#${stamp.id}`, ...fields };
  };
  const pull = () => ({
    number: 7,
    base: { ref: "main" },
    ...state.pull,
    head: { ref: "change", sha: git(origin, "rev-parse", "change"), repo: { full_name: state.headRepository } },
  });
  const writing = (action) => (request) => state.isReadOnly ? forbidden() : action(request);

  const routes = {
    "GET issues/{issue_number}": ({ key }) => key in state.issues ? { body: state.issues[key] } : notFound(),
    "GET issues/{issue_number}/comments": ({ url }) => page(state.conversation, url),
    "GET issues/{issue_number}/timeline": ({ url }) => page(state.timeline, url),
    "POST issues/{issue_number}/comments": writing(({ body }) => state.conversation.push(comment(BOT, body))),
    "PATCH issues/comments/{comment_id}": writing(({ key, body }) =>
      Object.assign(state.conversation.find(({ id }) => id === Number(key)), body)
    ),
    "GET pulls/{pull_number}": pull,
    "GET pulls/{pull_number}/comments": ({ url }) => page(state.inline, url),
    "GET pulls/{pull_number}/reviews": ({ url }) => page(state.reviews, url),
    "DELETE pulls/{pull_number}/reviews/{review_id}": writing(({ key }) =>
      state.reviews = state.reviews.filter((review) => review.id !== Number(key) || review.state !== "PENDING")
    ),
    "POST pulls/{pull_number}/reviews": writing(({ body: { body, comments, commit_id }, halfWay }) => {
      assert.ok(comments.length <= MOST_COMMENTS, "GitHub answers 502 to a review this large");
      if (state.reviews.some((review) => review.state === "PENDING" && review.user.login === BOT)) {
        return invalid("User can only have one pending review per pull request");
      }
      if (!comments.every((one) => state.places(commit_id, one))) return invalid("Line could not be resolved");
      state.reviews.push(comment(BOT, { body, state: halfWay ? "PENDING" : "COMMENTED" }));
      return halfWay ? {} : state.inline.push(...comments.map((one) => comment(BOT, one)));
    }),
    "GET collaborators/{username}/permission": ({ key }) =>
      key in PERMISSIONS ? { permission: PERMISSIONS[key] } : notFound(),
    "GET actions/workflows/{workflow_id}/runs"({ key, url: { searchParams } }) {
      assert.equal(key, "elenchus.yml");
      const [sha, latest] = [searchParams.get("head_sha"), searchParams.get("created")?.replace("<=", "")];
      const matches = (run) => (!sha || run.head_sha === sha) && (!latest || run.created_at <= latest);
      return { workflow_runs: state.runs.filter(matches) };
    },
    "POST actions/runs/{run_id}/rerun": writing(({ key }) => {
      if (state.isTooOld) return forbidden("Unable to retry this workflow run because it was created over a month ago");
      state.runs.find(({ id }) => id === Number(key)).status = "queued";
      return ++state.reruns;
    }),
  };
  const whole = Object.entries(routes).map((
    [route, answer],
  ) => [route.replace(" ", " /repos/{owner}/{repo}/"), answer]);
  const server = serveHost(state, Object.fromEntries(whole), description && checkAgainst.bind(null, description));

  const ours = () => state.conversation.filter(({ user }) => user.login === BOT);
  return {
    ...server,
    state,
    comment,
    ours,
    summary() {
      const summaries = ours().filter(({ body }) => body.startsWith("<!-- elenchus:summary -->"));
      assert.equal(summaries.length, 1);
      return summaries[0].body;
    },
    fingerprintAt: (line) => /elenchus:finding (\w+)/.exec(state.inline.find((one) => one.line === line).body)[1],
    /** The event of a push, whose run GitHub now lists. */
    pushEvent() {
      const pull_request = pull();
      const { sha, repo } = pull_request.head;
      state.runs.unshift({ ...stamped(), status: "completed", head_sha: sha, head_repository: repo });
      return { action: "synchronize", number: 7, pull_request };
    },
    retarget(ref) {
      state.pull.base = { ref };
      state.timeline.push({ ...stamped(), event: "base_ref_changed" });
    },
    commentEvent(login, body) {
      state.conversation.push(comment(login, { body }));
      return { action: "created", issue: { number: 7, pull_request: {} }, comment: state.conversation.at(-1) };
    },
  };
}
