import assert from "node:assert/strict";
import { serverTests, withServer } from "../support/client.ts";
import { tempDir } from "../support/files.ts";
import { APP, finding, SQL, startReview } from "../support/review.ts";

const NAMES = `start_session get_context search submit_round get_issues end_session checkpoint rollback apply_fix
  start_reverification get_role_prompt role_summary update_role_config ripple_effect mediator_summary save_baseline
  get_diff_summary get_project_history get_cache_stats clear_cache get_pipeline_status escalate_tier complete_tier
  get_safeguards_status check_convergence_allowed update_confidence record_sampling_result set_compression_mode
  configure_optimization get_optimization_stats estimate_savings evaluate_convergence evaluate_severity
  evaluate_edge_cases submit_llm_evaluation generate_roles set_dynamic_roles`.split(/\s+/).map((name) =>
  `elenchus_${name}`
);

function* partsOf(schema) {
  yield schema;
  for (const part of [schema.items, ...Object.values(schema.properties ?? {})]) if (part) yield* partsOf(part);
}

Deno.test("the core set is 13 tools in 10 KB", () =>
  withServer(async ({ client }) => {
    const listed = await client.listTools();
    assert.equal(listed.tools.length, 13);
    assert.ok(JSON.stringify(listed).length <= 10_000, `${JSON.stringify(listed).length} bytes`);
  }, { flags: ["--toolset", "core"] }));

serverTests("tools", {
  async "the list is the 37 names in 24 KB, as snapshotted"({ client }) {
    const listed = await client.listTools();
    assert.deepEqual(listed.tools.map(({ name }) => name).sort(), NAMES.sort());
    assert.ok(JSON.stringify(listed).length <= 24_000, `${JSON.stringify(listed).length} bytes`);
    assert.deepEqual(listed.tools, JSON.parse(Deno.readTextFileSync(new URL("tools.snapshot", import.meta.url))));
  },

  async "schemas keep to what every client understands"({ client }) {
    const allowed = ["type", "description", "enum", "default", "items", "properties", "required"];
    for (const { name, inputSchema, annotations } of (await client.listTools()).tools) {
      assert.equal(annotations.openWorldHint, false, name);
      for (const part of partsOf(inputSchema)) {
        assert.deepEqual(Object.keys(part).filter((key) => !allowed.includes(key)), [], name);
        assert.equal(typeof part.type, "string", name);
        assert.equal(part.type === "array", "items" in part, name);
      }
    }
  },

  async "every tool that takes a session refuses an unknown one"(server) {
    const example = (schema) =>
      schema.enum?.[0] ?? { string: "x", array: [schema.items && example(schema.items)], boolean: true }[schema.type] ??
        (schema.properties
          ? Object.fromEntries((schema.required ?? []).map((key) => [key, example(schema.properties[key])]))
          : 1);
    for (const { name, inputSchema } of (await server.client.listTools()).tools) {
      if (!inputSchema.properties.sessionId) continue;
      await server.refused(
        name.slice("elenchus_".length),
        { ...example(inputSchema), sessionId: "nope" },
        "SESSION_NOT_FOUND",
      );
    }
    await server.refused("no_such_tool", {}, "UNKNOWN_TOOL");
  },

  async "input is taken as models send it"(server) {
    const dir = tempDir(APP);
    const review = await startReview(server, dir, {
      target: `${dir}/src/`,
      maxRounds: "4",
      verificationMode: '{"mode": "FAST_TRACK", "skipCriticForCleanCode": "False", "minRounds": null}',
      cacheConfig: null,
      chunkingConfig: { maxChunkSize: "50", overlapLines: 5 },
      language: "en",
    });
    const { mode, context, ignoredOptions } = review.started;
    assert.deepEqual([mode, context.target, ignoredOptions], ["fast-track", "src", [
      "chunkingConfig.overlapLines",
      "language",
    ]]);
    const { json, result } = await review.send("submit_round", {
      role: "Verifier",
      issuesRaised: JSON.stringify([
        finding({ id: null, category: "security", severity: "High", location: ".\\src\\login.js#L4" }),
      ]),
      edgeCases: { scenario: "One item, not a list", handled: "true", ...SQL },
      issuesResolved: "",
    });
    assert.deepEqual([json.accepted, json.rejectedItems], [[{ id: "SEC-01", location: "src/login.js:4" }], []]);
    assert.deepEqual([result.structuredContent, result.content[0].text], [undefined, JSON.stringify(json)]);
  },

  async "an unknown option is named, even when the reply is a list"(server) {
    const review = await startReview(server);
    const { json, text } = await review.send("get_issues", { severity: "HIGH" });
    assert.deepEqual([json, JSON.parse(text)], [[], { ignoredOptions: ["severity"] }]);
  },

  async "the tools that replace or delete something stored say so"({ client }) {
    const destructive = (await client.listTools()).tools.filter(({ annotations }) => annotations.destructiveHint);
    assert.deepEqual(destructive.map(({ name }) => name.slice("elenchus_".length)).sort(), [
      "clear_cache",
      "configure_optimization",
      "save_baseline",
      "set_compression_mode",
      "set_dynamic_roles",
      "update_role_config",
    ]);
  },

  async "bad input is refused by field, with the shape that would do"(server) {
    const { message, next } = await server.refused("start_session", {
      target: ".",
      maxRounds: 0,
      verificationMode: { mode: "lazy" },
    }, "INVALID_INPUT");
    assert.match(
      message,
      /workingDir is missing, maxRounds must be at least 1, verificationMode\.mode must be one of standard/,
    );
    assert.match(next, /\{target, requirements\?, workingDir/);
  },
});
