import assert from "node:assert/strict";
import { ResourceUpdatedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { serverTests, withServer } from "../support/client.ts";
import { finding, reviewOf, startReview } from "../support/review.ts";
import { CORE_TOOLS } from "../../src/tools/catalog.ts";

const textAt = async ({ client }, uri) => (await client.readResource({ uri })).contents[0].text;
const jsonAt = async (server, uri) => JSON.parse(await textAt(server, uri));

serverTests("resources and prompts", {
  async "every template can be read"(server) {
    const review = await startReview(server);
    await review.verifier({ output: "One flaw.", issuesRaised: [finding()] });
    const read = {};
    for (const { uriTemplate } of (await server.client.listResourceTemplates()).resourceTemplates) {
      const uri = uriTemplate.replace("{id}", review.id).replace("{issueId}", "SEC-01").replace("{n}", "1");
      const suffix = uri.slice(uri.indexOf(review.id) + review.id.length);
      read[suffix] = await (suffix === "/report" ? textAt : jsonAt)(server, uri);
    }
    assert.deepEqual([read[""].sessionId, read[""].status], [review.id, "verifying"]);
    assert.deepEqual(read["/issues"], { sessionId: review.id, totalCount: 1, issues: await review.issues() });
    assert.deepEqual(read["/issues/SEC-01"], await review.issue("SEC-01"));
    assert.deepEqual(read["/rounds"], { sessionId: review.id, totalCount: 1, rounds: [read["/rounds/1"]] });
    assert.equal(read["/rounds/1"].output, "One flaw.");
    assert.equal(read["/convergence"].isConverged, false);
    assert.deepEqual(read["/audit"].events.filter(({ type }) => type === "raised").map(({ id }) => id), ["SEC-01"]);
    assert.match(read["/report"], /The name reaches SQL/);

    for (
      const unknown of ["nope", `${review.id}/issues/X-9`, `${review.id}/rounds/2`, `${review.id}/else`, "%", "a/b/c/d"]
    ) {
      await assert.rejects(textAt(server, `elenchus://sessions/${unknown}`), { code: -32002 }, unknown);
    }
  },

  async "lists are paged"(server) {
    const { id } = await startReview(server);
    for (let copy = 0; copy < 120; copy++) {
      Deno.mkdirSync(`${server.dataDir}/sessions/${id}-${copy}`);
      Deno.copyFileSync(
        `${server.dataDir}/sessions/${id}/events.jsonl`,
        `${server.dataDir}/sessions/${id}-${copy}/events.jsonl`,
      );
    }
    const first = await server.client.listResources();
    const second = await server.client.listResources({ cursor: first.nextCursor });
    assert.deepEqual([first.resources[0].uri, second.nextCursor], ["elenchus://sessions/", undefined]);
    const ids = [];
    for (let page = { nextPage: "elenchus://sessions/" }; page.nextPage;) {
      page = await jsonAt(server, page.nextPage);
      ids.push(...page.sessions.map(({ sessionId }) => sessionId));
    }
    assert.deepEqual(ids, [...first.resources.slice(1), ...second.resources].map(({ name }) => name));
    assert.equal(new Set(ids).size, 122);
  },

  async "a subscriber is told of changes, from this process or another, until it unsubscribes"(server) {
    const review = await startReview(server);
    const uri = `elenchus://sessions/${review.id}/issues`;
    const told = [];
    let wake;
    const nextNotice = () => new Promise((resolve) => wake = resolve);
    server.client.setNotificationHandler(
      ResourceUpdatedNotificationSchema,
      ({ params }) => wake(told.push(params.uri)),
    );
    await server.client.subscribeResource({ uri });
    await Promise.all([nextNotice(), review.verifier()]);
    const elsewhere = (other) => reviewOf(other, review.dir, review.started).critic();
    await Promise.all([nextNotice(), withServer(elsewhere, { dataDir: server.dataDir })]);
    await server.client.unsubscribeResource({ uri });
    const heard = told.length;
    await review.verifier({ output: "Unheard." });
    assert.deepEqual(told, Array(heard).fill(uri));
  },

  async "prompts need no argument, use those given, and name only core tools"({ client }) {
    const textOf = async (name, args) => (await client.getPrompt({ name, arguments: args })).messages[0].content.text;
    const { prompts } = await client.listPrompts();
    assert.deepEqual(prompts.map(({ name }) => name), [
      "verify",
      "consolidate",
      "apply",
      "complete",
      "cross-verify",
      "triage",
    ]);
    const core = CORE_TOOLS.map(({ name }) => name);
    for (const prompt of prompts) {
      const plain = await textOf(prompt.name);
      for (const tool of plain.match(/elenchus_\w+/g)) assert.ok(core.includes(tool), tool);
      for (const { name, required } of prompt.arguments) {
        assert.equal(required, false);
        assert.notEqual(await textOf(prompt.name, { [name]: name === "scope" ? "all" : "7" }), plain, name);
      }
    }
    for (const name of ["verify", "complete", "cross-verify"]) {
      assert.match(await textOf(name), /"baseRef": "auto", "resume": true/);
    }
    const cut = await textOf("verify", { target: "my", requirements: "branch" });
    assert.match(cut, /Go by the user's whole message.*name no file or folder, use target "\.".*"resume": true/);
    await assert.rejects(textOf("nope"), /verify, consolidate/);
    assert.match(client.getInstructions(), /elenchus_start_session/);
  },
});
