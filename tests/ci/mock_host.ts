// What the mocks of GitHub and GitLab share: routes on loopback, pages, failures, and git over HTTP.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";

export const TOKEN = "test-token";

const refusal = (status, message, headers = {}) => Response.json({ message }, { status, headers });
export const notFound = () => refusal(404, "Not Found");
export const invalid = (message) => refusal(422, message);
export const forbidden = (message = "Resource not accessible by integration") => refusal(403, message);

/** `work` does what was asked, which a host may do and still answer with an error. */
const FAULTS = {
  "502": () => refusal(502, "Bad Gateway"),
  "502 after the work": (work) => (work(), refusal(502, "Bad Gateway")),
  "502 half way": (work) => (work({ halfWay: true }), refusal(502, "Bad Gateway")),
  "403": () => forbidden(),
  "secondary limit": () => refusal(403, "You have exceeded a secondary rate limit.", { "retry-after": "2" }),
  "primary limit": () =>
    refusal(429, "API rate limit exceeded", {
      "x-ratelimit-remaining": "0",
      "x-ratelimit-reset": String(Math.ceil(Date.now() / 1_000) + 1),
    }),
};
export const FAULT_NAMES = Object.keys(FAULTS);

/** Failures that pass, as the seed has them: of about one request in four, and of no route twice running. */
export function seededFaults(seed) {
  const failing = new Set();
  return (route) => {
    seed = (seed * 48_271 + 11) % 2_147_483_647;
    if (failing.delete(route) || seed % 3 > 0) return undefined;
    failing.add(route);
    return FAULT_NAMES[Math.floor(seed / 3) % FAULT_NAMES.length];
  };
}

export function page(list, url) {
  const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
  const number = Number(url.searchParams.get("page") ?? 1);
  const next = new URL(url);
  next.searchParams.set("page", String(number + 1));
  const headers = list.length > number * size ? { link: `<${next}>; rel="next"` } : {};
  return Response.json(list.slice((number - 1) * size, number * size), { headers });
}

/**
 * `routes` maps "METHOD path" to a function, and `check` sees each request first. `state.fault` names the failure for
 * a request, if any. `state.origin` is served to git, which may push unless `state.refusesPush`.
 */
export function serveHost(state, routes, check = () => {}) {
  Object.assign(state, { mistakes: [], writes: 0, faults: 0, fault: () => undefined, files: {} });
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const url = new URL(request.url);
    const asked = `${request.method} ${url.pathname}`;
    try {
      if (url.pathname in state.files) return new Response(Deno.readFileSync(state.files[url.pathname]));
      if (/\/(info\/refs|git-\w+-pack)$/.test(url.pathname)) return await serveGit(state, request, url);
      assert.equal(request.headers.get("authorization"), `Bearer ${TOKEN}`);
      const matchOf = (route) => new RegExp(`^${route.replace(/\{\w+\}/g, "([^/]+)")}$`).exec(asked);
      const route = Object.keys(routes).find(matchOf) ?? assert.fail("The mock has no such route.");
      const text = await request.text();
      const body = text ? JSON.parse(text) : undefined;
      check(route, url, body);
      const work = (how = {}) => {
        if (request.method !== "GET") state.writes++;
        return routes[route]({ key: decodeURIComponent(matchOf(route).at(-1)), url, body, ...how });
      };
      const fault = state.fault(route);
      if (fault) state.faults++;
      const reply = fault ? FAULTS[fault](work) : work();
      return reply instanceof Response ? reply : Response.json(reply);
    } catch (error) {
      state.mistakes.push(`${asked}: ${error.message}`);
      return refusal(400, error.message);
    }
  });
  return { url: `http://127.0.0.1:${server.addr.port}`, close: () => server.shutdown() };
}

async function serveGit(state, request, url) {
  const credential = atob(request.headers.get("authorization")?.replace("Basic ", "") ?? "");
  assert.equal(credential.split(":")[1], TOKEN);
  const isPush = url.href.includes("git-receive-pack");
  if (isPush ? state.refusesPush : state.refusesFetch) return new Response("Denied", { status: 403 });
  if (isPush && request.method === "GET") state.beforePush?.();
  const env = {
    PATH: Deno.env.get("PATH"),
    GIT_PROJECT_ROOT: state.origin,
    GIT_HTTP_EXPORT_ALL: "1",
    REMOTE_USER: "job",
    PATH_INFO: /\/(info\/refs|git-\w+-pack)$/.exec(url.pathname)[0],
    QUERY_STRING: url.search.slice(1),
    REQUEST_METHOD: request.method,
    CONTENT_TYPE: request.headers.get("content-type") ?? "",
    HTTP_CONTENT_ENCODING: request.headers.get("content-encoding") ?? "",
  };
  const { stdout } = spawnSync("git", ["http-backend"], { env, input: Buffer.from(await request.arrayBuffer()) });
  const end = stdout.indexOf("\r\n\r\n");
  const headers = stdout.subarray(0, end).toString().split("\r\n").map((line) => line.split(": "));
  return new Response(stdout.subarray(end + 4), { headers });
}
