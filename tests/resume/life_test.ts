import assert from "node:assert/strict";
import { command } from "../gate/commands.ts";
import { withServer } from "../support/client.ts";
import { tempDir } from "../support/files.ts";
import { coverage, finding } from "../support/review.ts";
import { checkout, DISCOUNTED, FIX, FLAW, INJECTION, PRICES, pullRequest, SEARCH, statesOf } from "./pull_request.ts";

const PASSED = /Gate passed/;

Deno.test("one pull request through its life", (test) =>
  withServer(async (server) => {
    const pr = pullRequest(server);
    let search = SEARCH;
    const pushSearch = (from, to) => pr.push({ "search.js": search = search.replace(from, to) });

    /** Resumes, and checks which of the branch's functions are served. */
    async function resumeServing(names, where = pr) {
      const review = await where.resume();
      const { text } = await review.read();
      const served = ["searchOrders", "describeOrder", "priceOf"].filter((name) => text.includes(`function ${name}(`));
      assert.deepEqual(served, names);
      if (names.length === 0) assert.equal(review.started.context.linesToRead, 0);
      return review;
    }

    await test.step("a flaw", async () => {
      await pr.gate(2, /review/);
      const review = await resumeServing(["searchOrders", "describeOrder", "priceOf"]);
      assert.deepEqual(review.started.resumed, { sessionIds: [], linesSpared: 0, carried: 0 });
      assert.equal((await review.finish([INJECTION])).json.verdict, "FAIL");
      await pr.gate(1, /SEC-01/);
    });

    await test.step("a wrong fix", async () => {
      pushSearch("${text}", "${text.trim()}");
      await pr.gate(2, /search\.js/);
      const review = await resumeServing(["searchOrders"]);
      assert.deepEqual(await statesOf(review), ["SEC-01 CONFIRMED fix"]);
      await review.verifier(coverage(review.quotable));
      await review.critic({ verdicts: [{ issueId: "SEC-01", verdict: "VALID", reason: "Quotes get through." }] });
      assert.equal((await review.finish()).json.verdict, "FAIL");
      await pr.gate(1, /SEC-01/);
    });

    await test.step("a real fix", async () => {
      pr.push({ "search.js": search = SEARCH.replace(FLAW, FIX) });
      await pr.gate(2, /search\.js/);
      const review = await resumeServing(["searchOrders"]);
      assert.equal((await review.finish()).json.verdict, "PASS");
      assert.deepEqual(await statesOf(review), ["SEC-01 RESOLVED"]);
      await pr.gate(0, PASSED, "--strict");
    });

    await test.step("a push of one comment", async () => {
      pushSearch("  return order.items", "  // In the order of the cart.\n  return order.items");
      await pr.gate(2, /search\.js/);
      const review = await resumeServing(["describeOrder"]);
      assert.equal(review.started.resumed.carried, 0);
      await review.finish();
      await pr.gate(0, PASSED);
    });

    await test.step("a rebase", async () => {
      pr.advanceMain({ "prices.js": PRICES.replace("toFixed(2)", "toFixed(2) + ' EUR'"), "notes.md": "Notes.\n" });
      pr.git("rebase", "-q", "main");
      const review = await resumeServing([]);
      assert.equal((await review.end("PASS")).json.verdict, "PASS");
      await pr.gate(0, PASSED);
    });

    await test.step("a merge of main", async () => {
      pr.advanceMain({ "notes.md": "More notes.\n" });
      pr.git("merge", "-q", "--no-edit", "main");
      await (await resumeServing([])).finish();
      await pr.gate(0, PASSED);
    });

    await test.step("a look at another branch", async () => {
      pr.git("switch", "-qc", "other", "main");
      pr.push({ "run.js": "export const run = (code) => eval(code);\n" });
      const other = await pr.resume();
      await other.finish([
        finding({ severity: "CRITICAL", location: "run.js:1", evidence: "const run = (code) => eval(code);" }),
      ]);
      await pr.gate(1, /run\.js/);
      pr.git("switch", "-q", "feature");
      await pr.gate(0, PASSED, "--strict");
      assert.equal((await resumeServing([])).started.resumed.carried, 0);
      await pr.gate(0, PASSED);
    });

    await test.step("a false alarm that a person dismisses", async () => {
      pushSearch("slice(0, 20)", "slice(0, 50)");
      const alarm = finding({
        category: "PERFORMANCE",
        location: "search.js:5",
        evidence: "return rows.slice(0, 50);",
      });
      await (await resumeServing(["searchOrders"])).finish([alarm]);
      await pr.gate(1, /PRF-01/);
      const decided = await command(server, pr.dir, [
        "dismiss",
        "PRF-01",
        "--reason",
        "Fifty is fine.",
        "--by",
        "a tester",
      ]);
      assert.equal(decided.code, 0, decided.text);
      await pr.gate(0, /Fifty is fine/);
    });

    await test.step("a second worktree", async () => {
      const dir = `${tempDir()}/second`;
      pr.git("worktree", "add", "-q", "--detach", dir, "feature");
      const second = checkout(server, dir);
      await second.gate(0, PASSED);
      assert.equal((await (await resumeServing([], second)).finish()).json.verdict, "PASS");

      second.push({ "search.js": search.replace(FIX, FLAW), "prices.js": DISCOUNTED });
      await second.gate(1, /The text reaches SQL/);
      await pr.gate(0, PASSED);
    });
  }));
