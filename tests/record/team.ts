// @ts-nocheck: test code has no annotations, and the benchmarks, which are checked, import this.
// People with a clone and a data directory each, around one bare remote.
import assert from "node:assert/strict";
import { command, gateIn, gateJson } from "../gate/commands.ts";
import { tempDir } from "../support/files.ts";
import { commit, git, gitRepo, gitWithInput } from "../support/git.ts";
import { APP, FAST, startReview } from "../support/review.ts";
import { startServer } from "../support/client.ts";

export const FETCH = "+refs/elenchus/*:refs/elenchus-remote/*";
export const PUSH = "refs/elenchus/*:refs/elenchus/*";

export class Team {
  #servers = [];

  constructor(files = APP, ...initArgs) {
    this.remote = tempDir();
    git(gitRepo(files, ...initArgs), "clone", "-q", "--bare", ".", this.remote);
  }

  /** Its server starts with its first review. */
  member(name, { dataDir = tempDir(), cloneArgs = [] } = {}) {
    const dir = tempDir();
    git(dir, "clone", "-q", ...cloneArgs, `file://${this.remote}`, ".");
    git(dir, "config", "user.name", name);
    let server;
    const member = {
      name,
      dir,
      dataDir,
      git: (...args) => git(dir, ...args),
      commit: (files) => commit(dir, files),
      run: (...words) => command(member, dir, words),
      gate: gateIn({ dataDir }, dir, "--base", "origin/main"),
      ruling: (...words) => gateJson(member, dir, "--base", "origin/main", ...words),
      key: async () => (await member.run("key")).text.trim(),
      server: async () => {
        if (!server) this.#servers.push(server = await startServer({ dataDir }));
        return server;
      },
      async start(options = {}) {
        const differentialConfig = { baseRef: "origin/main", resume: true };
        return await startReview(await member.server(), dir, { ...FAST, differentialConfig, ...options });
      },
      async review(findings = [], options = {}) {
        const review = await member.start(options);
        await review.finish(findings);
        return review;
      },
      async decide(...words) {
        const { code, text } = await member.run(...words, "--by", name, "--base", "origin/main");
        assert.equal(code, 0, text);
        return text;
      },
      /** Into its own ref. */
      async share(...words) {
        const { code, stdout, text } = await member.run("share", ...words);
        assert.equal(code, 0, text);
        await gitWithInput(dir, ["fast-import", "--quiet"], [stdout]);
        return { stream: stdout, text };
      },
      async publish(...words) {
        const shared = await member.share(...words);
        member.git("push", "-q", "origin", PUSH, ...member.git("branch", "--show-current") ? ["+HEAD"] : []);
        return shared;
      },
      fetch: () => member.git("fetch", "-q", "--prune", "origin", "+refs/heads/*:refs/remotes/origin/*", FETCH),
      branch(branchName, files) {
        member.fetch();
        member.git("switch", "-q", "--no-track", "-C", branchName, "origin/main");
        return member.commit(files);
      },
      checkOut(branchName) {
        member.fetch();
        member.git("switch", "-q", "--no-track", "-C", branchName, `origin/${branchName}`);
      },
    };
    return member;
  }

  /** Commits `trust` on main. Each entry is a member, or a member and what it may. */
  async trust(...entries) {
    const trust = [];
    for (const [member, may] of entries.map((entry) => [entry].flat(1))) {
      trust.push({ name: member.name, key: await member.key(), may: may?.split(" ") });
    }
    this.onMain({ ".elenchus.json": JSON.stringify({ trust }, null, 2) });
  }

  onMain(files) {
    const owner = this.owner ??= this.member("owner");
    owner.branch("main", files);
    owner.git("push", "-q", "origin", "main");
  }

  async [Symbol.asyncDispose]() {
    for (const server of this.#servers) await server.close();
  }
}
