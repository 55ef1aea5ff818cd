import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { APP, CATEGORIES, COMPARE, finding, startReview } from "../support/review.ts";

const ROUTES =
  `import { login } from "./login.js";\n\nexport function signIn(form) {\n  return login(form.name, form.pass);\n}\n`;
const briefOf = async (review, role, input) => (await review.send("get_role_prompt", { role, ...input })).text;

serverTests("briefs", {
  async "the Verifier learns the categories, edge cases, severities and what to leave"(server) {
    const { text } = await server.send("get_role_prompt", { role: "verifier" });
    for (const part of [...CATEGORIES, "Edge cases", "CRITICAL:", "What not to report", "user's language"]) {
      assert.ok(text.includes(part), part);
    }
  },

  async "the Critic gets each claim, its code and callers, and neither the prose nor the grade"(server) {
    const briefAt = async (severity) => {
      const review = await startReview(server, { ...APP, "src/routes.js": ROUTES });
      await review.verifier({ output: "MY-PROSE", issuesRaised: [finding({ severity, description: "MY-REASONING" })] });
      return (await briefOf(review, "critic")).replace(review.id, "ID");
    };
    const brief = await briefAt("CRITICAL");
    for (
      const part of [
        "disprove",
        "sessionId: ID",
        "The name reaches SQL",
        "9|   return null;",
        "4|   return login(form.name",
      ]
    ) {
      assert.ok(brief.includes(part), part);
    }
    assert.doesNotMatch(brief, /MY-PROSE|MY-REASONING|session\.user = null/);
    assert.equal(await briefAt("LOW"), brief);
  },

  async "issueId narrows a brief, and the Verifier's carries the challenge"(server) {
    const review = await startReview(server, { ...APP, "REVIEW.md": "Money is always in cents.\n" });
    await review.verifier({ issuesRaised: [finding(), finding({ summary: "Plain compare", ...COMPARE })] });
    assert.doesNotMatch(await briefOf(review, "critic", { issueId: "SEC-02" }), /The name reaches SQL/);
    await review.refused("get_role_prompt", { role: "critic", issueId: "SEC-09" }, "ISSUE_NOT_FOUND");
    await review.critic({
      verdicts: [{ issueId: "SEC-01", verdict: "INVALID", reason: "The driver escapes.", ...COMPARE }],
    });
    assert.match(await briefOf(review, "verifier"), /The driver escapes\./);
    for (const role of ["verifier", "critic"]) assert.match(await briefOf(review, role), /Money is always in cents\./);
  },

  async "long requirements and a long REVIEW.md say where the rest is"(server) {
    const long = "Check everything. ".repeat(500);
    const review = await startReview(server, { ...APP, "REVIEW.md": long }, { requirements: long });
    assert.match(
      await briefOf(review, "critic"),
      /3000 more[^]*elenchus:.*has the rest[^]*file REVIEW\.md serves the rest/,
    );
  },

  async "a brief and a list of many findings stay within a reply, and say how to get the rest"(server) {
    const review = await startReview(server);
    const issuesRaised = Array.from({ length: 400 }, (_, n) => finding({ summary: `Flaw ${n}` }));
    await review.verifier({ issuesRaised });
    const brief = await review.send("get_role_prompt", { role: "critic" });
    assert.ok(brief.bytes <= 32_000);
    assert.match(brief.text, /no room here for SEC-\d+.*issueId/);

    const ids = [];
    for (let offset = 0; offset !== undefined;) {
      const page = await review.send("get_issues", { offset });
      assert.ok(page.bytes <= 32_000);
      ids.push(...page.json.map(({ id }) => id));
      offset = /offset (\d+)/.exec(page.text)?.[1];
    }
    assert.equal(new Set(ids).size, 400);
  },

  async "roles fitted to the domain are asked for, and then carried by every brief"(server) {
    const review = await startReview(server, APP, { dynamicRoleConfig: { enabled: true } });
    assert.match(review.started.next, /elenchus_generate_roles with step detect_domain/);
    const detect = await review.send("generate_roles", { step: "detect_domain" });
    assert.match(detect.text, /src\/login\.js/);
    const last = await review.send("generate_roles", {
      step: "generate_critic",
      previousResult: { domain: "Identity" },
    });
    assert.match(last.text, /Identity/);
    assert.match(last.json.next, /elenchus_set_dynamic_roles/);

    const answers = {
      domainResult: 'Here you are:\n```json\n{"domain": "Identity"}\n```',
      verifierRole: { name: "Session auditor", focusAreas: ["fixation"] },
      criticRole: '{"name": "Framework sceptic"}',
    };
    const refusal = await review.refused("set_dynamic_roles", { ...answers, criticRole: "{oops" }, "MALFORMED_ANSWER");
    assert.match(refusal.message, /criticRole.*focusAreas/);
    assert.doesNotMatch(await briefOf(review, "verifier"), /Session auditor/);
    assert.match((await review.call("set_dynamic_roles", answers)).next, /elenchus_get_context/);
    assert.match(await briefOf(review, "verifier"), /Identity[^]*Session auditor[^]*fixation/);
    assert.match(await briefOf(review, "critic"), /Framework sceptic/);
  },
});
