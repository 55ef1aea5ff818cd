// Which changes a ticket's criteria follow, and which they do not.
import assert from "node:assert/strict";
import { serverTests } from "../support/client.ts";
import { writeFiles } from "../support/files.ts";
import { commit, git } from "../support/git.ts";
import { LOGIN, LOGOUT, startReview } from "../support/review.ts";
import { addsLogin, answered, criteria, met, openIn, RESUMED, unmet, withoutDocs } from "./asked.ts";
import { branch, code, command, PASSED } from "./commands.ts";

/** A new branch from main with these files is asked no question, and passes the gate once it is reviewed. */
async function passesUnasked(server, { dir, gate }, files) {
  git(dir, "switch", "-q", "-c", "sibling", "main");
  commit(dir, files);
  const sibling = await startReview(server, dir, RESUMED);
  assert.equal(sibling.started.questions, undefined);
  await sibling.finish();
  await gate(0, PASSED);
}

serverTests("whose criteria they are", {
  async "a push that keeps none of the reviewed code keeps the criteria, and the unmet one"(server) {
    const { dir, gate } = await withoutDocs(server);
    await command(server, dir, ["prune", "--older-than", "0"]);
    const pushed = commit(dir, { "src/login.js": null, "auth.js": code("auth") });
    await gate(1, /Not met: The docs say/);
    assert.deepEqual(openIn(await startReview(server, dir, RESUMED)), ["Q1", "Q2", "Q3"]);

    await passesUnasked(server, { dir, gate }, { "other.js": code("other") });
    await gate(1, /Not met: The docs say/, "--commit", pushed);
    git(dir, "switch", "-q", "feature");
    commit(dir, { "auth.js": null });
    await gate(0, PASSED);
  },

  async "another branch that adds a line at the same place does not answer for it"(server) {
    const exporting = (name) => ({ "index.js": code("first") + code(name), [`${name}.js`]: code(`${name}Itself`) });
    const { dir, gate } = branch(server, { ...exporting("one"), "src/login.js": LOGIN }, { "index.js": code("first") });
    await answered(await startReview(server, dir, { ...RESUMED, criteria: [criteria[1]] }), [unmet("Q1")]);
    await passesUnasked(server, { dir, gate }, exporting("two"));

    git(dir, "switch", "-q", "feature");
    git(dir, "rm", "-q", "one.js", "src/login.js");
    git(dir, "commit", "-q", "--amend", "-m", "Less");
    await gate(1, /Not met/);
  },

  async "an amend that keeps no reviewed line keeps the criteria"(server) {
    const before = {
      "on the branch": () => {},
      "renamed": (dir) => git(dir, "branch", "-m", "other"),
      "detached": (dir) => git(dir, "switch", "-q", "--detach"),
      "without a reflog": (dir) => {
        git(dir, "config", "core.logAllRefUpdates", "false");
        Deno.removeSync(`${dir}/.git/logs`, { recursive: true });
      },
    };
    for (const [how, prepare] of Object.entries(before)) {
      const { dir, gate } = await withoutDocs(server);
      prepare(dir);
      git(dir, "reset", "-q", "--hard", "main");
      commit(dir, { "auth.js": code("auth") });
      const review = await startReview(server, dir, RESUMED);
      assert.deepEqual(openIn(review), ["Q1", "Q2", "Q3"], how);
      await answered(review, ["Q1", "Q2", "Q3"].map(unmet));
      await gate(1, /Not met: The docs say/);
    }
  },

  async "a branch that is merged, made anew or given another ticket starts without them"(server) {
    const { dir } = await withoutDocs(server);
    git(dir, "branch", "kept");
    git(dir, "reset", "-q", "--hard", "main");
    commit(dir, { "auth.js": code("auth") });
    assert.deepEqual(openIn(await startReview(server, dir, { ...RESUMED, criteria: ["It is quick"] })), ["Q1"]);

    git(dir, "switch", "-q", "-C", "feature", "main");
    commit(dir, { "other.js": code("other") });
    assert.equal((await startReview(server, dir, RESUMED)).started.questions, undefined);

    git(dir, "switch", "-q", "main");
    commit(dir, { "src/login.js": LOGIN + code("squashed") });
    git(dir, "switch", "-q", "kept");
    git(dir, "reset", "-q", "--hard", "main");
    commit(dir, { "next.js": code("next") });
    assert.equal((await startReview(server, dir, RESUMED)).started.questions, undefined);
  },

  async "a branch that lives on does not get them back when the base loses their code"(server) {
    for (const how of ["--no-ff", "--squash"]) {
      const { dir } = await withoutDocs(server);
      const nextTask = async (name) => {
        git(dir, "switch", "-q", "feature");
        git(dir, "reset", "-q", "--hard", "main");
        commit(dir, { [`${name}.js`]: code(name) });
        assert.equal((await startReview(server, dir, RESUMED)).started.questions, undefined, how);
        git(dir, "switch", "-q", "main");
      };
      git(dir, "switch", "-q", "main");
      git(dir, "merge", "-q", "--no-commit", how, "feature");
      commit(dir);
      if (how === "--squash") await nextTask("second");
      commit(dir, { "src/login.js": null });
      await nextTask("third");
    }
  },

  async "a sibling that rewrites the same line, with the same import, does not inherit them"(server) {
    const using = (name) => ({ "index.js": `import { helper } from "./helper.js";\n${code(name)}` });
    const { dir, gate } = branch(server, using("one"), { "index.js": code("first") });
    await answered(await startReview(server, dir, { ...RESUMED, criteria: [criteria[1]] }), [unmet("Q1")]);
    await passesUnasked(server, { dir, gate }, using("two"));
    await gate(1, /Not met/, "--commit", "feature");
  },

  async "in a merge queue, each part's review answers its own"(server) {
    const { dir, gate } = addsLogin(server);
    await answered(await startReview(server, dir, { ...RESUMED, criteria: [criteria[0]] }), [met("Q1", LOGOUT)]);
    git(dir, "switch", "-q", "-c", "other", "main");
    commit(dir, { "more.js": code("more") });
    const more = { location: "more.js:1", evidence: code("more") };
    await answered(await startReview(server, dir, { ...RESUMED, criteria: ["There is more"] }), [met("Q1", more)]);
    await gate(2, /No review has answered/, `--criteria=${criteria[0]}`);
    git(dir, "merge", "-q", "--no-edit", "feature");
    await gate(0, PASSED, `--criteria=${criteria[0]}`, "--criteria=There is more");
  },

  async "a branch does not take the criteria of the one that it left, nor main those of work that left it"(server) {
    const { dir } = await withoutDocs(server);
    git(dir, "switch", "-q", "-c", "stacked");
    commit(dir, { "next.js": code("next") });
    git(dir, "rebase", "-q", "--onto", "main", "feature");
    assert.equal((await startReview(server, dir, RESUMED)).started.questions, undefined);

    for (const [name, inherited] of [["main", undefined], ["draft", [{ id: "Q1", text: "It is quick" }]]]) {
      git(dir, "switch", "-q", ...name === "main" ? [name] : ["-c", name]);
      writeFiles(dir, { "first.js": code(`${name}First`) });
      await startReview(server, dir, { ...RESUMED, criteria: ["It is quick"] });
      git(dir, "clean", "-qf");
      writeFiles(dir, { "second.js": code(`${name}Second`) });
      assert.deepEqual((await startReview(server, dir, RESUMED)).started.questions, inherited, name);
      git(dir, "clean", "-qf");
    }
  },

  async "merging in a branch with a newer ticket keeps this one's"(server) {
    const { dir, gate } = addsLogin(server);
    await (await startReview(server, dir, RESUMED)).finish();
    await startReview(server, dir, { ...RESUMED, criteria: [criteria[0]] });
    git(dir, "switch", "-q", "-c", "other", "main");
    commit(dir, { "more.js": code("more") });
    const more = { location: "more.js:1", evidence: code("more") };
    await answered(await startReview(server, dir, { ...RESUMED, criteria: ["There is more"] }), [met("Q1", more)]);
    git(dir, "switch", "-q", "feature");
    git(dir, "merge", "-q", "--no-edit", "other");
    await gate(2, /left criteria unanswered: Logging out/);
    const review = await startReview(server, dir, RESUMED);
    assert.deepEqual(openIn(review), ["Q2"]);
    await answered(review, [met("Q2", LOGOUT)]);
    await gate(0, PASSED);
  },
});
