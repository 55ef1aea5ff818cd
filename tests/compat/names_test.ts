// The names that a release's manual shows, less the breaks in CHANGELOG.md, must all still be there.
// In names/VERSION.json, `a[].b` is a path into a value, `a=b` a choice, and `a!` an argument that is required.
import assert from "node:assert/strict";
import { COMMANDS } from "../../src/cli/commands.ts";
import { readRequest } from "../../src/cli/request.ts";
import { command } from "../gate/commands.ts";
import { REPOSITORY } from "../support/cli.ts";
import { callers, withServer } from "../support/client.ts";
import { readTree } from "../support/files.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { APP, COMPARE, coverage, FAST, finding, LOGIN, startReview } from "../support/review.ts";

const RESUMED = { ...FAST, differentialConfig: { baseRef: "main", resume: true } };
const SAFE_LOGIN = LOGIN.replace(`'" + name + "'"`, '?"').replace("(sql)", "(sql, [name])");

Deno.test("every documented tool, argument, reply key, resource, command, flag and code is still there", async () => {
  const now = new Map();
  const note = (subject, names) => now.set(subject, [...now.get(subject) ?? [], ...names]);
  await withServer(async (server) => {
    await noteListings(server.client, note);
    await noteReplies(server, note);
  });
  await noteFlags(note);
  // Other tests show when each code is given.
  note("codes", Object.values(readTree(`${REPOSITORY}src`)).join("\n").match(/\b[A-Z][A-Z_]+(?=["':])/g));

  for (const [release, text] of Object.entries(readTree(`${import.meta.dirname}/names`))) {
    const found = [];
    for (const [subject, names] of Object.entries(JSON.parse(text))) {
      if (!now.has(subject)) found.push(`${subject} is gone`);
      else found.push(...breaks(names.split(" ").filter(Boolean), now.get(subject)).map((one) => `${subject}: ${one}`));
    }
    assert.deepEqual(found, [], release);
  }
});

Deno.test("a lost name and a newly required argument are breaks, and an addition is none", () => {
  assert.deepEqual(breaks(["a!", "b"], ["a", "b", "c", "c.d!"]), []);
  assert.deepEqual(breaks(["a", "b"], ["b!", "b.c!", "d!"]), ["lost a", "needs b", "needs b.c", "needs d"]);
});

/** What a program written against `released` would trip over. */
function breaks(released, now) {
  const bare = (name) => name.replace("!", "");
  const found = released.map(bare).filter((name) => !now.map(bare).includes(name)).map((name) => `lost ${name}`);
  for (const name of now.filter((name) => name.endsWith("!") && !released.includes(name))) {
    const parent = name.replace(/(\[\])?\.?\w+!$/, "");
    if (parent === "" || released.map(bare).includes(parent)) found.push(`needs ${bare(name)}`);
  }
  return found;
}

async function noteListings(client, note) {
  for (const { name, inputSchema } of (await client.listTools()).tools) {
    note(`tool ${name.replace("elenchus_", "")}`, argumentsOf(inputSchema));
  }
  for (const prompt of (await client.listPrompts()).prompts) {
    note(`prompt ${prompt.name}`, prompt.arguments.map(({ name }) => name));
  }
  note("resources", (await client.listResourceTemplates()).resourceTemplates.map(({ uriTemplate }) => uriTemplate));
}

function argumentsOf(schema, path = "") {
  const names = (schema.enum ?? []).map((choice) => `${path}=${choice}`);
  if (schema.items) names.push(...argumentsOf(schema.items, `${path}[]`));
  for (const [key, field] of Object.entries(schema.properties ?? {})) {
    const name = path ? `${path}.${key}` : key;
    names.push(schema.required?.includes(key) ? `${name}!` : name, ...argumentsOf(field, name));
  }
  return names;
}

function keysOf(value, path = "") {
  if (Array.isArray(value)) return value.flatMap((item) => keysOf(item, `${path}[]`));
  if (value === null || typeof value !== "object") return [];
  return Object.entries(value).flatMap(([key, field]) => {
    const name = path ? `${path}.${key}` : key;
    return [name, ...keysOf(field, name)];
  });
}

/** A branch fails on a finding, a person accepts another, and a fix is checked. */
async function noteReplies(server, note) {
  const recording = callers(async (tool, input) => {
    const reply = await server.send(tool, input);
    note(`${reply.isError ? "refusal" : "reply"} of ${tool}`, keysOf(reply.json));
    return reply;
  });
  const dir = gitRepo({ "README.md": "Shop\n" });
  git(dir, "switch", "-qc", "change");
  commit(dir, { ...APP, "package-lock.json": "{}\n" });
  const run = async (exitCode, ...words) => {
    const { code, text } = await command(server, dir, words);
    assert.equal(code, exitCode, text);
    if (text.startsWith("{")) note(`output of ${words[0]}`, keysOf(JSON.parse(text)));
  };

  await run(2, "gate", "--base", "main", "--json");
  await run(2, "gate", "--no-such-flag");
  const review = await startReview(recording, dir, RESUMED);
  await review.read();
  await review.call("search", { text: ["password"] });
  await review.verifier({
    issuesRaised: [
      finding({ severity: "CRITICAL" }),
      finding({ summary: "Passwords are compared loosely", ...COMPARE, location: "src/login.js:1" }),
      finding({ severity: "LOW", summary: "Invented", evidence: "const sql = 'there is no such line here';" }),
    ],
    ...coverage(),
  });
  await review.refused("end_session", { verdict: "PASS" }, "VERDICT_NOT_ALLOWED");
  await review.finish();
  await run(0, "accept", "SEC-02", "--reason", "Both are strings.", "--by", "Kim", "--until", "2999-01-01");
  await run(1, "gate", "--base", "main", "--json");
  await run(0, "report", "--format", "json");

  commit(dir, { "src/login.js": SAFE_LOGIN });
  await review.call("apply_fix", { issueId: "SEC-01", fixDescription: "Bind it.", filesModified: ["src/login.js"] });
  await review.issues();
  await (await review.reverify()).finish();
  await run(0, "gate", "--base", "main", "--json");
  commit(dir, { "src/new.js": "export const retries = 3;\n" });
  await run(2, "gate", "--base", "main", "--json");
  await startReview(recording, dir, RESUMED);
}

async function noteFlags(note) {
  const flagsIn = (help) => {
    const flags = [];
    for (const [, flag, value = ""] of help.matchAll(/^ {2}(--[\w-]+)(?: (\S+))?/gm)) {
      flags.push(flag, ...value.split("|").map((choice) => `${flag}=${choice}`));
    }
    return flags;
  };
  note("flags", flagsIn((await readRequest(["--help"])).text));
  for (const name of Object.keys(COMMANDS)) {
    note(`flags of ${name}`, flagsIn((await readRequest([name, "--help"])).text));
  }
}
