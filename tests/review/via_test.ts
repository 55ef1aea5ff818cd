import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import {
  APP,
  blockerCodes,
  CATEGORIES,
  COMPARE,
  coverage,
  FAST,
  finding,
  LOGOUT,
  startReview,
} from "../support/review.ts";

const FORM = "export function read(request) {\n  return request.query.name;\n}\n";
const KEY = "AKIA" + "Q3XJ7ZK2M4WB6NPD";

serverTests("what a round may say in few words", {
  async "via is quoted by the server, and the Critic gets that code where it is now"(server) {
    const review = await startReview(server, { ...APP, "form.js": FORM, "key.js": `const key = "${KEY}";\n` }, FAST);
    const via = ["form.js:2", "src/db.js:2-9", "key.js:1"];
    const { accepted } = await review.verifier({ issuesRaised: [finding({ via })] });
    assert.equal(accepted[0].viaRejected, undefined);
    assert.deepEqual((await review.issue("SEC-01")).via, ["form.js:2", "src/db.js:2-3", "key.js:1"]);
    review.edit({ "form.js": `// Forms\n${FORM}` });
    const { text } = await review.send("get_role_prompt", { role: "critic" });
    assert.match(text, /3\| {3}return request\.query\.name;/);
    assert.match(text, /^It rests on: form\.js:3, src\/db\.js:2-3, key\.js:1$/m);
    assert.match(text, /driver\.first/);
    assert.ok(!text.includes(KEY));
  },

  async "a location that is not there costs only itself, and the reply says why"(server) {
    const review = await startReview(server, APP, FAST);
    const via = [
      "gone.js:1",
      "src/db.js:99",
      "the caller",
      "../outside.js:1",
      "src/db.js:1",
      "src/db.js:2",
      "src/db.js:3",
    ];
    const { accepted } = await review.verifier({ issuesRaised: [finding({ via })] });
    assert.match(accepted[0].viaRejected, /no file gone\.js.*has 3 lines.*no file and line.*outside.*first 6/);
    assert.deepEqual((await review.issue("SEC-01")).via, ["src/db.js:1", "src/db.js:2"]);
  },

  async "one clean area may cover several categories, and must name one"(server) {
    const review = await startReview(server, APP, FAST);
    await review.read();
    const area = { reason: "Checked.", ...LOGOUT };
    const some = await review.verifier({
      ...coverage(),
      cleanAreas: [area, { ...area, categories: CATEGORIES.slice(1) }],
    });
    assert.match(some.rejectedItems[0].reason, /Give categories/);
    assert.match(some.convergence.blockers[0].message, /for SECURITY\.$/);
    assert.deepEqual(blockerCodes(await review.verifier({ cleanAreas: [{ ...area, category: "SECURITY" }] })), []);
  },

  async "a ruling is answered as it was given"(server) {
    const review = await startReview(server, APP, FAST);
    await review.verifier({ issuesRaised: [finding({ severity: "LOW" }), finding(COMPARE)] });
    const verdicts = [{ issueId: "SEC-01", verdict: "MINOR" }, {
      issueId: "SEC-02",
      verdict: "UNPROVEN",
      reason: "Ask.",
    }];
    assert.deepEqual((await review.critic({ verdicts })).moved.map(({ status }) => status), ["MINOR", "UNPROVEN"]);
  },
});
