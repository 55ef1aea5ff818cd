import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { plainProject } from "../support/projects.ts";
import { APP, finding, LOGIN, startReview } from "../support/review.ts";

serverTests("spending fewer tokens", {
  async "each compression mode shrinks replies further, and leaves code and evidence whole"(server) {
    const review = await startReview(server);
    const evidence = LOGIN.split("\n").slice(2, 10).join("\n");
    await review.verifier({ issuesRaised: [finding({ description: "A long story. ".repeat(100), evidence })] });
    const replies = [];
    for (const mode of ["minimal", "compact", "full"]) {
      await server.call("set_compression_mode", { mode });
      replies.push([await review.send("get_issues"), await review.send("get_context", { cursor: "start" })]);
    }
    for (const index of [0, 1]) {
      const [minimal, compact, full] = replies.map((pair) => pair[index].bytes);
      assert.ok(minimal < compact && compact < full, `${minimal}, ${compact}, ${full}`);
    }
    assert.deepEqual([replies[0][0].json[0].evidence, replies[0][1].text], [evidence, replies[2][1].text]);
  },

  async "configure_optimization sets list and text limits, and the page size"(server) {
    const project = { ...APP, ...plainProject(40), "a.lock": "", "yarn.lock": "", "Cargo.lock": "", ".env": "" };
    const before = await (await startReview(server, project)).send("get_context");
    await server.call("configure_optimization", {
      compression: { maxArrayItems: 1, maxStringLength: 20 },
      context: { maxContextTokens: 500 },
    });
    const review = await startReview(server, project, { requirements: "Look at everything, and then look again" });
    const { skipped, omitted } = review.started.context;
    assert.ok(skipped.length === 1 && omitted.skipped >= 2 && omitted.how);
    const after = await review.send("get_context");
    assert.ok(after.text.length <= 2_000 && before.text.length > 15_000);
    assert.match(after.json.requirements, /^Look at everything, … \(19 more/);
    await server.call("set_compression_mode", { mode: "full" });
  },

  async "a limit on text cuts only prose"(server) {
    const review = await startReview(server);
    await review.verifier({ issuesRaised: [finding()] });
    const [whole] = await review.call("get_issues");
    await server.call("configure_optimization", { compression: { maxStringLength: 3 } });
    const [cut] = await review.call("get_issues");
    const { allowedVerdict } = await review.call("check_convergence_allowed");
    const { skipped } = (await startReview(server, { ...APP, "a long name/yarn.lock": "" })).started.context;
    await server.call("set_compression_mode", { mode: "full" });
    assert.match(cut.summary, /^.{3}… \(\d+ more/);
    for (const key of ["fingerprint", "severity", "category", "status"]) assert.equal(cut[key], whole[key]);
    assert.equal(allowedVerdict, (await review.call("check_convergence_allowed")).allowedVerdict);
    assert.deepEqual(skipped, [{ path: "a long name/yarn.lock", reason: "lockfile" }]);
  },

  async "statistics count the bytes that were served"(server) {
    const review = await startReview(server);
    assert.equal((await review.call("get_optimization_stats")).bytesServed, 0);
    const { text } = await review.read();
    const stats = await review.call("get_optimization_stats");
    assert.deepEqual([stats.bytesServed, stats.bytesSaved], [text.length, 0]);
  },

  async "an estimate follows its inputs, and states its method"(server) {
    const estimate = (fields) => server.call("estimate_savings", { totalTokens: 10_000, expectedRounds: 3, ...fields });
    assert.equal((await estimate()).estimatedSavings, 20_000);
    const cached = await estimate({ sessionType: "cached", expectedRounds: 1 });
    assert.deepEqual([cached.estimatedSavings, cached.isEstimate], [9_000, true]);
    assert.match(cached.method, /10%/);
    assert.deepEqual((await estimate({ sessionType: "magic" })).ignoredOptions, ["sessionType"]);
  },
});
