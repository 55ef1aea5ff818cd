import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { tempDir } from "../support/files.ts";
import { commit, git } from "../support/git.ts";
import { coverage } from "../support/review.ts";
import { checkout, DISCOUNTED, FIX, FLAW, INJECTION, PRICES, pullRequest, SEARCH, statesOf } from "./pull_request.ts";

const STANDARD = { verificationMode: { mode: "standard" } };
const linesToRead = async (review) => (await review).started.context.linesToRead;
const textServed = async (review) => (await (await review).read()).text;

async function reviewedRequest(server, ...files) {
  const pr = pullRequest(server, ...files);
  const first = await pr.resume();
  await first.finish();
  return { pr, first };
}

serverTests("resume: reading", {
  async "it says what it took over; without it nothing is spared, and the reply says what would be"(server) {
    const { pr, first } = await reviewedRequest(server);
    assert.equal(first.started.notice, undefined);
    const { lines } = first.started.context;
    assert.deepEqual((await pr.resume()).started.resumed, { sessionIds: [first.id], linesSpared: lines, carried: 0 });
    const { started } = await pr.restart();
    assert.deepEqual([started.resumed, started.context.linesToRead], [undefined, lines]);
    assert.match(started.notice, new RegExp(`resume: true would spare up to ${lines} lines`));
  },

  async "a page says which of its lines a later push edited"(server) {
    const { pr } = await reviewedRequest(server);
    pr.push({ "search.js": SEARCH.replace("0, 20", "0, 50") });
    const text = await textServed(pr.resume());
    assert.match(text, /^\+4\| .*\n\.\.\. edited since the last review: the next 1 line\n\+5\| .*0, 50.*\n\+6\| }$/m);
    assert.equal(text.match(/edited since/g).length, 1);
  },

  async "it also says where a later push removed lines, or took an edit back"(server) {
    const pr = pullRequest(server);
    const rounding = (word) => `export function round(n) {\n  return Math.${word}(n);\n}\n`;
    const rest = (value) => `\nexport function limit() {\n  return ${value};\n}\n`;
    git(pr.dir, "switch", "-q", "main");
    commit(pr.dir, { "n.js": rounding("ceil") + rest(1) });
    git(pr.dir, "switch", "-q", "-");
    git(pr.dir, "merge", "-q", "--no-edit", "main");
    pr.push({ "n.js": rounding("floor") + rest(2) });
    await (await pr.resume()).finish();
    pr.push({ "n.js": rounding("ceil") + rest(2), "search.js": SEARCH.replace("  return rows.slice(0, 20);\n", "") });
    const text = await textServed(pr.resume());
    assert.match(text, /edited since the last review: the next 1 line\n2\| {3}return Math\.ceil/);
    assert.match(text, /removed since the last review: 1 line beside the next 2 lines\n\+4\| .*\n\+5\| }$/m);
  },

  async "only a converged review of at least the same mode and tier stands in"(server) {
    const pr = pullRequest(server);
    const unfinished = await pr.resume();
    await unfinished.read();
    await unfinished.end("CONDITIONAL");
    await (await pr.resume({ pipelineConfig: { startTier: "focused" } })).finish();
    const whole = await pr.resume();
    assert.equal(whole.started.resumed.linesSpared, 0);
    await whole.finish();
    const standard = await pr.resume(STANDARD);
    assert.equal(standard.started.resumed.linesSpared, 0);
    await standard.finish();
    assert.equal(await linesToRead(pr.resume(STANDARD)), 0);
  },

  async "a FAIL that no finding explains is not passed over"(server) {
    const pr = pullRequest(server);
    const first = await pr.resume();
    await first.read();
    await first.verifier(coverage(first.quotable));
    await first.end("FAIL");
    assert.equal((await pr.resume()).started.resumed.linesSpared, 0);
  },

  async "the users of code that changes again are served again"(server) {
    const { pr } = await reviewedRequest(server);
    pr.push({ "prices.js": DISCOUNTED.replace("priceOf(item)", "priceOf(item, currency)") });
    const text = await textServed(pr.resume());
    assert.match(text, /sum \+ priceOf\(item\)/);
    assert.doesNotMatch(text, /searchOrders/);
  },

  async "so are the users of a change that was taken back"(server) {
    const feeOf = "\nexport function feeOf(cart) {\n  return cart.length * 10;\n}\n";
    const user = 'import { feeOf } from "./prices.js";\n\nexport const shipping = (cart) => feeOf(cart) + 1;\n';
    const { pr } = await reviewedRequest(server, { "prices.js": PRICES + feeOf, "shipping.js": user });
    pr.push({ "prices.js": PRICES });
    assert.match(await textServed(pr.resume()), /feeOf\(cart\) \+ 1/);
  },

  async "what main brings is served where it meets the change"(server) {
    const { pr } = await reviewedRequest(server, {
      "prices.js": PRICES.replace("priceOf(item)", "priceOf(item, rate)"),
    });
    pr.advanceMain({
      "bill.js": 'import { priceOf } from "./prices.js";\n\nexport const bill = (one) => priceOf(one);\n',
    });
    pr.git("rebase", "-q", "main");
    assert.deepEqual((await (await pr.resume()).read()).paths, ["bill.js"]);
  },

  async "a merge that drops a line of main is a new change, though the file is the same"(server) {
    const { pr } = await reviewedRequest(server);
    pr.advanceMain({ "prices.js": PRICES.replace("  return item", "  requireStock(item);\n  return item") });
    pr.git("merge", "-q", "--no-edit", "-s", "ours", "main");
    assert.match(await textServed(pr.resume()), /^-\d+\| +requireStock/m);
  },

  async "a deleted file, a mode and an older commit"(server) {
    const { pr } = await reviewedRequest(server, { "db.js": null, "prices.js": DISCOUNTED });
    assert.equal(await linesToRead(pr.resume()), 0);
    pr.push({ "prices.js": DISCOUNTED.replace("0.2", "0.3") });
    await (await pr.resume()).finish();
    pr.git("reset", "-q", "--hard", "HEAD~");
    assert.equal(await linesToRead(pr.resume()), 0);
    if (Deno.build.os === "windows") return;
    Deno.chmodSync(`${pr.dir}/prices.js`, 0o755);
    assert.match(await textServed(pr.resume()), /executable|755/);
  },

  async "a resumed review needs no earlier one, to be resumed itself or to follow an edit"(server) {
    const { pr, first } = await reviewedRequest(server);
    await (await pr.resume()).finish();
    Deno.removeSync(`${server.dataDir}/sessions/${first.id}`, { recursive: true });
    const third = await pr.resume();
    assert.equal(third.started.context.linesToRead, 0);
    third.edit({ "search.js": SEARCH.replace(FLAW, FIX) });
    assert.deepEqual((await third.read()).paths.filter((path) => path !== "db.js"), ["search.js"]);
  },

  async "in a fresh clone with a detached HEAD, after a forced push"(server) {
    const origin = pullRequest(server);
    const dir = `${tempDir()}/job`;
    const cloneAgain = () => {
      git(origin.dir, "clone", "-q", "--no-local", "--branch", "main", ".", dir);
      git(dir, "switch", "-q", "--detach", "origin/feature");
      return checkout(server, dir);
    };
    await (await cloneAgain().resume()).finish([INJECTION]);
    Deno.removeSync(dir, { recursive: true });
    origin.push({ "search.js": SEARCH.replace(FLAW, FIX) });
    origin.git("reset", "-q", "--soft", "main");
    origin.push({});

    const job = cloneAgain();
    const second = await job.resume();
    assert.deepEqual(await statesOf(second), ["SEC-01 CONFIRMED fix"]);
    assert.doesNotMatch(await textServed(second), /describeOrder|priceOf/);
    await second.finish();
    await job.gate(0, /Gate passed/, "--strict");
  },
});
