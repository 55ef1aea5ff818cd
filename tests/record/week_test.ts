import assert from "node:assert/strict";
import { code, PASSED } from "../gate/commands.ts";
import { finding, LOGIN } from "../support/review.ts";
import { Team } from "./team.ts";

const SEARCH = `import { db } from "./db.js";

export function search(word) {
  const sql = "SELECT * FROM notes WHERE text LIKE '" + word + "'";
  return db.one(sql);
}
`;
const INJECTION = finding({
  summary: "The word reaches SQL",
  location: "src/search.js:4",
  evidence: SEARCH.split("\n")[3].trim(),
});

Deno.test("a team's week, with one review of each change", async (t) => {
  await using team = new Team();
  const [ann, bo, max] = ["Ann", "Bo", "Max"].map((name) => team.member(name));
  await team.trust(ann, bo, [max, "review decide"]);
  /** A job starts from nothing, and has no reviewer. */
  const job = (branch) => {
    const ci = team.member("CI");
    ci.checkOut(branch);
    return ci;
  };

  await t.step("the author reviews and pushes, and CI passes with no reviewer", async () => {
    ann.branch("greet", { "src/greet.js": code("greet") });
    ann.git("push", "-q", "origin", "greet");
    await job("greet").gate(2, /covered by no review: src\/greet\.js/);
    await ann.review();
    await ann.publish();
    const ci = job("greet");
    await ci.gate(0, /Gate passed[^]*shared by Ann/);
    assert.match((await ci.run("report", "--base", "origin/main")).text, /Ann/);
  });

  await t.step("a teammate's push pays only for itself", async () => {
    bo.checkOut("greet");
    bo.commit({ "src/wave.js": code("wave") });
    await bo.gate(2, /covered by no review: src\/wave\.js\./);
    const review = await bo.start();
    assert.deepEqual((await review.read()).paths, ["src/wave.js"]);
    await review.finish();
    await bo.publish();
    await job("greet").gate(0, /shared by Bo/);
  });

  let fingerprint;
  await t.step("a finding blocks everywhere", async () => {
    ann.branch("search", { "src/search.js": SEARCH });
    await ann.review([INJECTION]);
    await ann.publish();
    const { exitCode, findings } = await job("search").ruling();
    assert.deepEqual([exitCode, findings.map(({ summary }) => summary)], [1, ["The word reaches SQL"]]);
    [{ fingerprint }] = findings;

    // Neither another layout and name nor a review that overlooks it gets it through.
    bo.branch("find", {
      "src/find.js": `// Notes.\n${SEARCH.replaceAll("sql", "query").replace(" + word", "\n + word")}`,
    });
    await bo.review([], { differentialConfig: { baseRef: "origin/main" } });
    await bo.gate(1, /HIGH \S+ at src\/find\.js:5-6: The word reaches SQL/);
  });

  await t.step("only a maintainer's dismissal counts, and it holds on a later branch", async () => {
    await ann.decide("dismiss", fingerprint, "--reason", "I am sure.");
    await ann.publish();
    await job("search").gate(1, /Ignored: 1 decision of Ann\. To count that, add "decide"/);

    max.checkOut("search");
    await max.decide("dismiss", fingerprint, "--reason", "Only constants are ever searched for.");
    await max.publish();
    await job("search").gate(0, /Dismissed by Max on .*: Only constants/);

    bo.branch("later", { "src/search.js": `${SEARCH}\n${code("count")}` });
    const review = await bo.start();
    for (const role of ["verifier", "critic"]) {
      const { text } = await review.send("get_role_prompt", { role });
      assert.match(text, /```\nSECURITY at src\/search\.js:4, .* a false alarm, says Max: Only constants[^\n]*\n```/);
    }
    await review.finish([INJECTION]);
    await bo.publish();
    await job("later").gate(0, /Dismissed by Max/);
  });

  await t.step("a maintainer reviews a fork's commit, and waives another", async () => {
    const fork = team.member("Fork");
    const fromFork = async (name) => {
      fork.branch(name, { [`src/${name}.js`]: code(name) });
      fork.git("push", "-q", "origin", name);
      await job(name).gate(2, /covered by no review/);
      max.checkOut(name);
    };
    await fromFork("typo");
    await max.review();
    await max.publish();
    await job("typo").gate(0, /shared by Max/);

    await fromFork("bump");
    await max.decide("waive", "--reason", "The model is down.");
    await max.publish();
    await job("bump").gate(0, /has waived[^]*Waived by Max on .*: The model is down\./);
    fork.commit({ "src/bump.js": code("more") });
    fork.git("push", "-q", "origin", "bump:bumped");
    await job("bumped").gate(2, /covered by no review: src\/bump\.js/);
  });

  await t.step("a merge queue's commit passes on its parts' reviews", async () => {
    team.onMain({ "src/other.js": code("other") });
    const queue = job("main");
    queue.git("switch", "-q", "--detach");
    for (const part of ["greet", "typo", "bump"]) queue.git("merge", "-q", "--no-edit", `origin/${part}`);
    const { exitCode, sessions, decisions } = await queue.ruling();
    assert.equal(exitCode, 0);
    assert.deepEqual(sessions.map(({ signedBy }) => signedBy).sort(), ["Bo", "Max"]);
    assert.deepEqual(decisions.map(({ kind, paths }) => [kind, paths]), [["waive", ["src/bump.js"]]]);
    queue.git("merge", "-q", "--no-edit", "origin/bumped");
    await queue.gate(2, /src\/bump\.js/);
  });

  await t.step("an untrusted key changes nothing, even on a branch that trusts it", async () => {
    const eve = team.member("Eve");
    const trust = [{ name: "Eve", key: await eve.key(), may: ["review", "decide"] }];
    eve.branch("open", { ".elenchus.json": JSON.stringify({ trust }), "src/login.js": `${LOGIN}${code("door")}` });
    await eve.review();
    await eve.decide("waive", "--reason", "Trust me.");
    await eve.gate(0, PASSED);
    await eve.publish();
    const { exitCode, warnings } = await job("open").ruling();
    assert.equal(exitCode, 2);
    assert.ok(warnings.some(({ message }) => message.includes(JSON.stringify({ name: "Eve", key: trust[0].key }))));

    eve.checkOut("typo");
    await eve.review([finding({ location: "src/typo.js:1", evidence: code("typo").trim() })], {
      differentialConfig: { baseRef: "origin/main" },
    });
    await eve.publish();
    await job("typo").gate(0, PASSED);
  });

  await t.step("taking a key out of trust ends what it vouched for", async () => {
    await team.trust(ann, bo);
    await job("typo").gate(2, /covered by no review/);
    await job("bump").gate(2, /covered by no review/);
    await job("later").gate(1, /The word reaches SQL/);

    // Bo's review of this branch took over Ann's reading.
    await team.trust(bo);
    await job("greet").gate(2, /relies on one that was shared with a key that is not trusted/);
    bo.checkOut("greet");
    const review = await bo.start();
    assert.ok((await review.read()).paths.includes("src/greet.js"));
    await review.finish();
    await bo.publish();
    await job("greet").gate(0, /shared by Bo/);
  });
});
