// Merge request 7 of project 1 behind GitLab's REST API, on loopback.
import { page, serveHost } from "../ci/mock_host.ts";
import { git } from "../support/git.ts";

export const BOT_ID = 42;
const PATH = "/api/v4/projects/1/merge_requests/7";

export function mockGitlab(origin) {
  const state = {
    origin,
    notes: [],
    closes: [],
    merge: { title: "Add a login", description: null, draft: false, target_branch: "main" },
  };
  const server = serveHost(state, {
    "GET /api/v4/user": () => ({ id: BOT_ID }),
    [`GET ${PATH}`]: () => ({ ...state.merge, sha: git(origin, "rev-parse", "change") }),
    [`GET ${PATH}/closes_issues`]: ({ url }) => page(state.closes, url),
    [`GET ${PATH}/notes`]: ({ url }) => page(state.notes, url),
    [`POST ${PATH}/notes`]: ({ body }) => state.notes.push({ ...body, id: state.notes.length, author: { id: BOT_ID } }),
    [`PUT ${PATH}/notes/{id}`]: ({ key, body }) => Object.assign(state.notes[key], body),
  });
  return { ...server, state };
}
