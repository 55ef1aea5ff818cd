// What anybody who can push may do to the refs, and how git's own ways of keeping and carrying them bear on it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { indexText, parseIndex } from "../../src/record/signed_index.ts";
import { keyIdOf, keyPairIn, signatureOf } from "../../src/record/keys.ts";
import { code, gateIn, PASSED } from "../gate/commands.ts";
import { tempDir } from "../support/files.ts";
import { git, gitWithInput } from "../support/git.ts";
import { coverage, finding } from "../support/review.ts";
import { FETCH, PUSH, Team } from "./team.ts";

const flawIn = (name) =>
  finding({ summary: `A flaw in ${name}`, location: `${name}.js:1`, evidence: code(name).trim() });
const AFRESH = { differentialConfig: { baseRef: "origin/main" } };

async function newKey(member) {
  const { text } = await member.run("key", "--new");
  const file = join(tempDir({ "pair.txt": text }), "pair.txt");
  return { pair: keyPairIn(text), file, name: "Robot", key: () => text.split("\n")[0] };
}

/** Adds a commit to `ref` with these files. Null deletes one. */
async function rewrite({ dir }, ref, files) {
  const changes = Object.entries(files).map(([path, text]) =>
    text === null ? `D ${path}\n` : `M 100644 inline ${path}\ndata ${text.length}\n${text}\n`
  );
  const commit = `commit ${ref}\ncommitter E <> 1 +0000\ndata 0\nfrom ${git(dir, "rev-parse", ref)}\n`;
  await gitWithInput(dir, ["fast-import", "--quiet"], [commit, ...changes]);
}

Deno.test("a trusted key's ref that was tampered with never opens the gate", async (t) => {
  await using team = new Team();
  const [ann, bo] = [team.member("Ann"), team.member("Bo")];
  const robot = await newKey(ann);
  await team.trust(robot, bo);
  ann.branch("one", { "one.js": code("one") });
  ann.git("push", "-q", "origin", "one");
  bo.checkOut("one");
  await bo.review();
  await bo.publish();
  await ann.review([flawIn("one")], AFRESH);
  await ann.publish("--key", robot.file);

  const ci = team.member("CI");
  // Each job has a new data directory, which has seen nothing of the record.
  ci.gate = (...expected) => gateIn({ dataDir: tempDir() }, ci.dir, "--base", "origin/main")(...expected);
  ci.checkOut("one");
  const keyId = keyIdOf(robot.pair.publicKey);
  const ref = `refs/elenchus-remote/${keyId}`;
  const sound = ci.git("rev-parse", ref);
  const index = `${ci.git("show", `${ref}:index`)}\n`;
  const [record] = ci.git("ls-tree", "-r", "--name-only", ref, "records").split("\n");
  const text = `${ci.git("show", `${ref}:${record}`)}\n`;
  const signed = async (change) => {
    const json = change(index.split("\n")[1]);
    return `${await signatureOf(robot.pair, json)}\n${json}\n`;
  };
  const ofBo = `${ci.git("show", `refs/elenchus-remote/${keyIdOf(await bo.key())}:index`)}\n`;
  await ci.gate(1, /A flaw in one/);

  const cases = {
    "a dropped record": [{ [record]: null }, /Robot shared .* lacks the file/],
    "a cut record": [{ [record]: text.slice(0, 200) }, /is cut short or altered/],
    "an oversized record": [{ [record]: "A".repeat(17 * 2 ** 20) }, /larger than 16 MB/],
    "an index without its rows": [{ index: index.replace(/"rows":.*/, '"rows":[]}') }, /wrong signature/],
    "a cut index": [{ index: index.slice(0, -40) }, /ref of Robot is cut short/],
    "no index": [{ index: null }, /lacks the file index/],
    "an oversized index": [{ index: index.padEnd(2 ** 20 + 1) }, /larger than 1 MB/],
    "another trusted key's index": [{ index: ofBo }, /signed by another key/],
    "a newer format": [{ index: await signed((json) => json.replace('"format":1', '"format":2')) }, /Upgrade Elenchus/],
    "a missing page": [{ index: await signed((json) => json.replace('"pages":[', `$&"${"0".repeat(32)}"`)) }, /lacks/],
  };
  for (const [name, [files, reason]] of Object.entries(cases)) {
    await t.step(name, async () => {
      ci.git("update-ref", ref, sound);
      await rewrite(ci, ref, files);
      // In the place of the sound commit, as by a push with force, so that its index still fits.
      ci.git("update-ref", ref, ci.git("commit-tree", "-m", "x", `${ref}^{tree}`));
      await ci.gate(2, reason);
    });
  }

  await t.step("its owner's next share mends it, with nothing but the key", async () => {
    ci.git("update-ref", ref, sound);
    await rewrite(ci, ref, { [record]: null, "stray": "x" });
    ci.git("push", "-q", "origin", `${ref}:refs/elenchus/${keyId}`);
    assert.match((await ci.publish("--key", robot.file)).text, /Warning: .* made again from what is sound/);
    ci.fetch();
    await ci.gate(1, /A flaw in one/);
    assert.equal(ci.git("diff", "--name-only", sound, ref, "--", ".", ":!index"), "");
  });

  await t.step("the same faults under a key that is not trusted are only named", async () => {
    await team.trust(bo);
    ci.fetch();
    await rewrite(ci, ref, cases["an index without its rows"][0]);
    ci.git("update-ref", "refs/elenchus-remote/junk", "origin/main");
    await ci.gate(0, /passed[^]*is ignored: it has a wrong signature[^]*junk is ignored: it lacks the file index/);
  });

  await t.step("a record of another repository is named and ignored", async () => {
    await team.trust(robot, bo);
    ci.fetch();
    const repository = { anchors: ["1".repeat(40)], names: [], isShallow: false };
    const foreign = { ...await parseIndex(index, keyId), repository, parents: [ci.git("rev-parse", ref)] };
    await rewrite(ci, ref, { index: await indexText(foreign, robot.pair) });
    ci.git("update-ref", "-d", `refs/elenchus/${keyId}`);
    await ci.gate(0, /Robot shared it for another repository/);
  });
});

Deno.test("no push without force takes a shared finding back", async (t) => {
  await using team = new Team();
  await using other = new Team({ "other.js": code("other") });
  const [ann, bo, ci] = ["Ann", "Bo", "CI"].map((name) => team.member(name));
  await team.trust(ann, bo);
  const ref = `refs/elenchus/${keyIdOf(await ann.key())}`;
  ann.branch("early", { "early.js": code("early") });
  await ann.review();
  await ann.publish();
  const early = ann.git("rev-parse", ref);
  bo.branch("one", { "one.js": code("one") });
  await bo.review();
  await bo.publish();
  ann.checkOut("one");
  await ann.review([flawIn("one")], AFRESH);
  await ann.publish();
  const elsewhere = other.member("Ann", { dataDir: ann.dataDir });
  elsewhere.branch("two", { "two.js": code("two") });
  await elsewhere.review();
  await elsewhere.publish();
  bo.git("fetch", "-q", other.remote, ref);

  const states = { "an older state": early, "another repository's state": bo.git("rev-parse", "FETCH_HEAD") };
  const pushOnTop = (state, to) => {
    bo.fetch();
    const tip = ref.replace("elenchus", "elenchus-remote");
    bo.git("push", "-q", "origin", `${bo.git("commit-tree", "-m", "x", "-p", tip, `${state}^{tree}`)}:${to}`);
  };
  const closedUntilMended = async () => {
    ci.checkOut("one");
    assert.ok((await ci.ruling()).reasons.some(({ message }) => /signed for another commit/.test(message)));
    ann.fetch();
    await ann.publish();
    ci.fetch();
    assert.deepEqual((await ci.ruling()).reasons.filter(({ code }) => code === "UNREADABLE"), []);
    await ci.gate(1, /A flaw in one/);
  };
  for (const [name, state] of Object.entries(states)) {
    await t.step(name, async () => {
      pushOnTop(state, ref);
      await closedUntilMended();
    });
  }
  await t.step("a second ref with the key's name", async () => {
    pushOnTop(early, ref.replace("elenchus", "elenchus/copy"));
    await closedUntilMended();
  });
});

Deno.test("a deleted or forced ref takes back no finding that a data directory has seen", async () => {
  await using team = new Team();
  const [ann, bo] = [team.member("Ann"), team.member("Bo")];
  await team.trust(ann);
  const ref = `refs/elenchus/${keyIdOf(await ann.key())}`;
  ann.branch("one", { "one.js": code("one") });
  await ann.review();
  await ann.publish();
  const passing = ann.git("rev-parse", ref);
  await ann.review([flawIn("one")], AFRESH);
  await ann.publish();
  bo.checkOut("one");
  await bo.gate(1, /A flaw in one/);

  for (const refspec of [`:${ref}`, `+${passing}:${ref}`]) {
    ann.git("push", "-q", "origin", refspec);
    bo.fetch();
    await bo.gate(1, /A flaw in one[^]*deleted or forced back/);
  }
  bo.git("gc", "-q", "--prune=now");
  await bo.gate(2, /what Ann had shared is gone[^]*share and push again/);

  await ann.publish();
  bo.fetch();
  assert.deepEqual((await bo.ruling()).warnings, []);
  await bo.gate(1, /A flaw in one/);

  ann.git("push", "-q", "origin", `:${ref}`);
  await team.trust(bo);
  bo.fetch();
  await bo.review();
  await bo.gate(0, PASSED);
});

Deno.test("a new clone is told to fetch what was seen, or a later state of it", async () => {
  await using team = new Team();
  const [ann, bo] = [team.member("Ann"), team.member("Bo")];
  await team.trust(ann);
  const cloneAgain = ({ dir }, branch) => {
    Deno.removeSync(dir, { recursive: true });
    git(team.remote, "clone", "-q", "-b", branch, `file://${team.remote}`, dir);
  };
  ann.branch("one", { "one.js": code("one") });
  const review = await ann.start();
  await review.read();
  await review.verifier({ issuesRaised: [flawIn("one")], ...coverage(review.quotable) });
  await ann.publish();
  bo.branch("two", { "two.js": code("two") });
  bo.git("push", "-q", "origin", "two");
  await bo.review();
  await bo.gate(0, PASSED);

  cloneAgain(bo, "two");
  await bo.gate(2, /Next: Fetch the record.*elenchus config git/);

  await review.finish();
  ann.git("push", "-q", "origin", `:refs/elenchus/${keyIdOf(await ann.key())}`);
  cloneAgain(ann, "one");
  await ann.publish();
  bo.fetch();
  await bo.gate(0, PASSED);
});

Deno.test("where no default branch is known, a branch's own trust counts for nothing", async () => {
  await using team = new Team();
  const [eve, ci] = [team.member("Eve"), team.member("CI")];
  eve.branch("one", { ".elenchus.json": JSON.stringify({ trust: [{ name: "Eve", key: await eve.key() }] }) });
  const review = await eve.review();
  await eve.publish();
  ci.checkOut("one");
  ci.git("branch", "-D", "main");
  ci.git("remote", "remove", "origin");
  for (const words of [[], [review.id]]) assert.equal((await ci.run("gate", ...words)).code, 2);
});

Deno.test("a ref of another key that lags holds up no push", async () => {
  await using team = new Team();
  const [ann, job] = [team.member("Ann"), team.member("Job")];
  const robot = await newKey(ann);
  await team.trust(ann, robot);
  for (const member of [ann, job]) {
    member.branch(member.name, { [`${member.name}.js`]: code(member.name) });
    await member.review();
    await member.publish("--key", robot.file);
  }
  ann.fetch();
  await ann.publish();
  job.checkOut("Job");
  await job.gate(0, PASSED);
  assert.equal(ann.git("ls-remote", "origin", "refs/elenchus/*").split("\n").length, 2);
});

Deno.test("shares with one key from two places lose nothing", async () => {
  await using team = new Team(undefined, "--object-format=sha256");
  const jobs = [team.member("One"), team.member("Two")];
  const robot = await newKey(jobs[0]);
  await team.trust(robot);
  const signed = ["--key", robot.file];
  for (const job of jobs) {
    job.branch(job.name, { [`${job.name}.js`]: code(job.name) });
    job.git("push", "-q", "origin", job.name);
    await job.review();
    await job.share(...signed);
  }
  jobs[0].git("push", "-q", "origin", PUSH);
  assert.throws(() => jobs[1].git("push", "-q", "origin", PUSH), /rejected/);
  jobs[1].fetch();
  await jobs[1].publish(...signed);

  // One that is merely behind catches up, and then has nothing to add.
  jobs[0].fetch();
  assert.doesNotMatch((await jobs[0].publish(...signed)).stream, /^commit /m);
  assert.equal((await jobs[0].share(...signed)).stream, "feature done\ndone\n");

  const ci = team.member("CI");
  for (const { name } of jobs) {
    ci.checkOut(name);
    ci.git("pack-refs", "--all");
    await ci.gate(0, /shared by Robot/);
  }
});

const [, minor] = /\d+\.(\d+)/.exec(git(".", "--version"));

Deno.test("a clone that keeps its refs in a reftable has the record too", { ignore: minor < 45 }, async () => {
  await using team = new Team();
  const [ann, ci] = ["Ann", "CI"].map((name) => team.member(name, { cloneArgs: ["--ref-format=reftable"] }));
  await team.trust(ann);
  for (const name of ["one", "two"]) {
    ann.branch(name, { [`${name}.js`]: code(name) });
    await ann.review();
    await ann.publish();
    ci.checkOut(name);
    await ci.gate(0, /shared by Ann/);
  }
});

Deno.test("shallow clones read the record and add to it", async () => {
  await using team = new Team();
  const ann = team.member("Ann");
  const shallow = (name) => team.member(name, { cloneArgs: ["--depth=2", "--no-single-branch"] });
  const robot = await newKey(ann);
  await team.trust(ann, robot);
  ann.branch("early", { "early.js": code("early") });
  await ann.review();
  await ann.publish();
  for (const name of ["a", "b", "c"]) team.onMain({ "README.md": name });
  ann.branch("late", { "late.js": code("late") });
  ann.git("push", "-q", "origin", "late");

  const job = shallow("Job");
  job.git("fetch", "-q", "--depth=1", "origin", FETCH);
  job.git("switch", "-q", "late");
  assert.deepEqual((await job.ruling()).warnings, []);
  await job.review();
  await job.publish("--key", robot.file);
  ann.fetch();
  await ann.gate(0, /shared by Robot/);
});

Deno.test("a subfolder's review keeps its folder, and another repository's stays at home", async () => {
  await using team = new Team({ "app/a.js": code("a"), "README.md": "App\n" });
  await using other = new Team();
  const ann = team.member("Ann");
  await team.trust(ann);
  const elsewhere = other.member("Ann", { dataDir: ann.dataDir });
  elsewhere.branch("private", { "private.js": code("private") });
  await elsewhere.review([flawIn("private")]);

  ann.branch("one", { "app/one.js": code("one") });
  await ann.review([flawIn("one")], { workingDir: join(ann.dir, "app") });
  assert.match((await ann.publish()).text, /Sharing 1 review and 0 decisions/);
  const ci = team.member("CI");
  ci.checkOut("one");
  await ci.gate(1, /A flaw in one/);
});

Deno.test("a review counts in its latest state, finished or not, pruned or not", async () => {
  await using team = new Team();
  const [ann, ci] = [team.member("Ann"), team.member("CI")];
  await team.trust(ann);
  ann.branch("one", { "one.js": code("one") });
  const review = await ann.start();
  assert.equal((await ann.publish()).stream, "feature done\ndone\n");
  await review.read();
  await review.verifier({ issuesRaised: [flawIn("one")], ...coverage(review.quotable) });
  await ann.publish();
  ci.checkOut("one");
  await ci.gate(1, /A flaw in one/);

  const [{ id: issueId }] = await review.issues();
  await review.verifier({ responses: [{ issueId, action: "WITHDRAW", reason: "I misread it." }] });
  await review.finish();
  assert.equal((await ann.run("prune", "--older-than", "0")).code, 0);
  await ann.publish();
  ci.fetch();
  await ci.gate(0, PASSED);
  assert.match((await ci.run("report", review.id)).text, /A flaw in one/);
});
