import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { resource } from "../support/resources.ts";
import { APP, blockerCodes, COMPARE, coverage, FAST, finding, LOGIN, LOGOUT, startReview } from "../support/review.ts";

const TWO = { ...FAST, readers: 2 };
const as = (review, reader, fields) => review.verifier({ reader, ...fields });

serverTests("readers", {
  async "each reads all of it, in its own order and with its own emphasis, before the Critic speaks"(server) {
    const review = await startReview(server, { ...APP, "a.js": "export const a = 1;\n" }, { ...FAST, readers: 3 });
    const pages = [];
    for (const reader of [2, 1, 3]) {
      assert.ok((await review.blockers()).includes("READER_MISSING"));
      await review.refused("end_session", { verdict: "PASS" }, "VERDICT_NOT_ALLOWED");
      const page = await review.call("get_context", { reader });
      assert.match(page.next, new RegExp(`as verifier \\(reader ${reader}\\) with issuesRaised`));
      pages.push(page);
      const { roundNumber, next } = await as(review, reader, reader === 1 ? coverage() : {});
      assert.equal(roundNumber, 1);
      if (reader === 3) break;
      assert.match(next, new RegExp(`^Hand over.*get_context with reader ${reader === 2 ? 1 : 3}`));
      await review.refused("submit_round", { role: "critic" }, "READERS_FIRST");
      await review.refused("submit_round", { role: "verifier" }, "INVALID_INPUT");
    }
    const orders = pages.map(({ files }) => files.map(({ path }) => path));
    for (const order of orders) assert.deepEqual(order.toSorted(), ["a.js", "src/db.js", "src/login.js"]);
    assert.deepEqual([new Set(orders.map(String)).size, new Set(pages.map(({ emphasis }) => emphasis)).size], [3, 3]);
    await review.call("end_session", { verdict: "PASS" });
  },

  async "a round before reading does not count, nor a reader that the review does not have"(server) {
    const review = await startReview(server, APP, TWO);
    await review.call("get_context");
    await as(review, 1, coverage());
    assert.equal((await as(review, 2)).nextStep, "read");
    await review.refused("get_context", { reader: 3 }, "READER_NOT_FOUND");
    await review.call("get_context", { reader: 2 });
    assert.deepEqual(await review.blockers().then((codes) => codes.includes("READER_MISSING")), true);
    assert.deepEqual(blockerCodes(await as(review, 2, { output: "Now read." })), []);
  },

  async "a search, which names no reader, is nobody's reading"(server) {
    const review = await startReview(server, APP, TWO);
    assert.match((await review.send("search", { definitions: ["logout"] })).text, /session\.user = null/);
    assert.match((await review.send("get_context", { reader: 1 })).text, /session\.user = null/);
  },

  async "no tool, resource or brief shows the first one's round to the second"(server) {
    const review = await startReview(server, APP, { ...TWO, criteria: ["It logs out", "It is documented"] });
    await review.call("checkpoint");
    await review.call("get_context", { reader: 1 });
    const secret = { summary: "SEALED", description: "SEALED", trigger: "SEALED", severity: "CRITICAL" };
    await as(review, 1, {
      output: "SEALED",
      issuesRaised: [finding(secret), finding({ ...secret, summary: "SEALED too", evidence: "no such SEALED line" })],
      cleanAreas: [{ categories: ["RELIABILITY"], reason: "SEALED", ...LOGOUT }],
      edgeCases: [{ scenario: "SEALED", handled: true, ...LOGOUT }],
      answers: [{ id: "Q1", answer: "MET", reason: "SEALED", ...LOGOUT }, {
        id: "Q2",
        answer: "UNMET",
        reason: "SEALED",
      }],
    });

    const seen = {};
    const input = {
      previousSessionId: review.id,
      workingDir: review.dir,
      issueId: "SEC-07",
      reader: 2,
      changedFile: "src/login.js",
      step: "detect_domain",
      toRound: 0,
      verdict: "CONDITIONAL",
      text: ["login"],
      fixDescription: "Done",
      filesModified: ["src/login.js"],
    };
    const { tools } = await server.client.listTools();
    for (const name of tools.map(({ name }) => name.replace("elenchus_", ""))) {
      for (const role of name === "submit_round" ? ["critic"] : ["verifier", "critic"]) {
        seen[`${name} ${role}`] = (await review.send(name, { ...input, role })).result;
      }
    }
    for (const role of ["verifier", "critic"]) seen[role] = (await review.send("get_role_prompt", { role })).result;
    for (const part of ["", "/issues", "/rounds", "/rounds/1", "/convergence", "/audit", "/report"]) {
      seen[part] = await resource(server, review.id + part);
    }
    for (const [where, reply] of Object.entries(seen)) {
      assert.doesNotMatch(JSON.stringify(reply), /SEALED|SEC-01|COR-01|REJ-01|Not met/, where);
    }
    const { sessions } = await resource(server);
    assert.equal(sessions.find(({ id }) => id === review.id).totalIssues, 0);
  },

  async "their findings are united and never voted on, and the report says what each added"(server) {
    const review = await startReview(server, APP, { ...TWO, criteria: ["It logs out"] });
    for (const reader of [1, 2]) await review.call("get_context", { reader });
    const unmet = { answers: [{ id: "Q1", answer: "UNMET", reason: "The token stays." }] };
    await as(review, 1, { issuesRaised: [finding()], ...unmet, ...coverage() });
    review.edit({ "src/db.js": `${APP["src/db.js"]}export const more = 1;\n` });
    const second = await as(review, 2, {
      issuesRaised: [finding({ id: "SEC-01" }), finding({ summary: "Loose", ...COMPARE })],
      answers: [{ id: "Q1", answer: "MET", ...LOGOUT }],
    });
    assert.deepEqual([second.accepted.map(({ id }) => id), second.nextStep], [["SEC-201", "SEC-202"], "read"]);
    for (const reader of [2, 1]) {
      assert.deepEqual((await review.call("get_context", { reader })).files.map(({ path }) => path), ["src/db.js"]);
      review.last = await as(review, reader, { output: "Nothing more." });
    }
    assert.match(review.last.next, /as critic with verdicts on SEC-01, COR-01, SEC-201, SEC-202/);
    const upheld = ["SEC-01", "COR-01", "SEC-202"].map((issueId) => ({ issueId, verdict: "VALID" }));
    await review.critic({ verdicts: [{ issueId: "SEC-201", duplicateOf: "SEC-01" }, ...upheld] });
    const { text } = await review.end("CONDITIONAL");
    assert.match(text, /It logs out.*Not met.*COR-01/);
    assert.match(text, /reader 1 alone found COR-01; reader 2 alone found SEC-202; several found SEC-01/);
  },

  async "the project can ask for them, and a call cannot ask for fewer"(server) {
    const project = { "login.js": LOGIN, ".elenchus.json": '{"readers": 2}' };
    const readersWith = async (readers) => (await startReview(server, project, { readers })).started.readers;
    assert.deepEqual([await readersWith(undefined), await readersWith(1), await readersWith(3)], [2, 2, 3]);
  },
});
