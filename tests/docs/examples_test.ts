// Runs the manual's examples as they are written. Its git hooks are run in tests/gate, its CI recipes in tests/runners.
import assert from "node:assert/strict";
import { withServer } from "../support/client.ts";
import { tempDir } from "../support/files.ts";
import { commit, git } from "../support/git.ts";
import { FAST, startReview } from "../support/review.ts";
import { blocksOf, needsShell, PAGES, shellIn } from "./manual.ts";
import { FIX, FLAW, shop } from "./shop.ts";

const ON_BRANCH = { ...FAST, differentialConfig: { baseRef: "origin/main", resume: true } };

/** The lines of `sh` blocks that run Elenchus or git, and need no agent. */
function commandsOf(page) {
  const blocks = blocksOf(page).filter(({ language, text }) => language === "sh" && !text.startsWith("#!"));
  const lines = blocks.flatMap(({ text }) => text.split("\n"));
  return lines.filter((line) => /^(elenchus|git) /.test(line) && !line.includes("YOUR-AGENT"));
}

for (const page of PAGES) {
  const transcripts = blocksOf(page).filter(({ language }) => language === "console");
  if (page === "docs/teams.md" || commandsOf(page).length + transcripts.length === 0) continue;

  Deno.test(
    `the commands of ${page} work on a branch with one finding`,
    needsShell,
    () =>
      withServer(async (server) => {
        const dir = shop();
        await (await startReview(server, dir, ON_BRANCH)).finish([FLAW]);
        const shell = shellIn(dir, server.dataDir);
        const run = (line) => shell(line, line.startsWith("elenchus gate") ? 1 : 0);
        for (const { text } of transcripts) {
          const [, line, shown] = /^\$ (.*?)\n(.*?)(?:…\n)?$/s.exec(text);
          assert.equal((await run(line)).slice(0, shown.length), shown);
        }
        for (const line of commandsOf(page)) await run(line);
      }),
  );
}

Deno.test("the calls of docs/tools.md are a whole review, of which nothing is rejected", () =>
  withServer(async (server) => {
    const [{ text }] = blocksOf("docs/tools.md");
    const workingDir = shop();
    let reply = {};
    let sessionId;
    for (const [, tool, json] of text.matchAll(/^\/\/ elenchus_(\w+)\n(.*?)(?=^\/\/|$(?!\n))/gms)) {
      reply = await server.call(tool, { ...JSON.parse(json), ...(sessionId ? { sessionId } : { workingDir }) });
      sessionId ??= reply.sessionId;
      assert.deepEqual([reply.rejectedItems ?? [], reply.ignoredOptions ?? []], [[], []]);
    }
    assert.equal(reply.verdict, "CONDITIONAL");
    assert.deepEqual((await server.call("check_convergence_allowed", { sessionId })).blockers, []);
  }));

Deno.test("a team that follows docs/teams.md reviews a change once", needsShell, () =>
  withServer(async (server) => {
    const [printKey, connectGit, share, fetch] = commandsOf("docs/teams.md");
    const dir = shop();
    const ada = shellIn(dir, server.dataDir);
    const adasKey = (await ada(printKey)).trim();
    await ada(connectGit);

    const other = tempDir();
    git(other, "clone", "-q", git(dir, "remote", "get-url", "origin"), ".");
    const ben = shellIn(other, tempDir());
    const bensKey = (await ben(printKey)).trim();
    const { text } = blocksOf("docs/teams.md").find(({ language }) => language === "jsonc");
    commit(other, { ".elenchus.json": text.replace("ADAS-KEY", adasKey).replace("BENS-KEY", bensKey) });
    git(other, "push", "-q");

    await ada("git fetch");
    await (await startReview(server, dir, ON_BRANCH)).finish([FLAW]);
    await ada("git push origin coupons");
    await ben("git fetch && git switch coupons");
    await ben("elenchus gate", 2);
    await ben(fetch);
    assert.match(await ben("elenchus gate", 1), /charges NaN/);

    await ada('elenchus accept COR-01 --reason "Checkout is off" --by Ada');
    await ada(share);
    await ben(connectGit);
    await ben("git fetch");
    assert.match(await ben("elenchus gate"), /Checkout is off/);

    commit(dir, FIX);
    await (await startReview(server, dir, ON_BRANCH)).finish();
    await ada("git push origin coupons");
    assert.doesNotMatch(await ben("git pull -q && elenchus gate"), /Checkout is off/);
  }));
