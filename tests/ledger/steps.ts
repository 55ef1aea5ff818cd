// The steps of a random history. Each is `{weight, run(world)}`, and leaves the disk clean on a branch that is not main.
// A step that cannot be taken now returns false. To add one, add a row; if it adds to the record, teach model.ts too.
import { tempDir, writeFiles } from "../support/files.ts";
import { agreesWithModel, codeOf, followNext, isSettled, unchangedBy } from "./checks.ts";
import { Checkout, settings } from "./checkout.ts";
import { Reviewer } from "./reviewer.ts";
import { fetchRecord, handOver, share, TRUST } from "./sharing.ts";
import { EDITS, flawsOf, siteFile, siteIn } from "./sites.ts";

/** Most edits go to one site, so that they meet each other's findings. */
const SITE_WEIGHTS = { alpha: 5, beta: 2, gamma: 1 };
const ANY_EDIT = { "line above": 2, "other function": 1, comment: 1, layout: 1 };

function editsFor({ isFlawed, isGuarded }) {
  if (!isFlawed) return { ...ANY_EDIT, flaw: 10, fix: 1, ...(isGuarded && { unguard: 2 }) };
  return { ...ANY_EDIT, flaw: 2, fix: 3, ...(isGuarded ? { unguard: 6 } : { guard: 7 }) };
}

/** The files of one random edit. */
function randomEdit(world) {
  const content = world.disk();
  const site = world.weighted(SITE_WEIGHTS);
  const at = siteIn(content, site);
  if (!at) {
    world.note(`adds ${site}, flawed`);
    return { [`src/${site}.js`]: siteFile(site, { sink: flawsOf(site)[0] }) };
  }
  const kind = world.weighted(editsFor(at));
  const files = { [at.path]: EDITS[kind](content[at.path], at, world) };
  const { sink, isGuarded } = siteIn(files, site);
  world.note(`${kind} of ${site}: ${sink}${isGuarded ? " (guarded)" : ""}`);
  return files;
}

async function review(world, options = {}) {
  const alert = world.chance(0.7);
  world.note(`${JSON.stringify(options)}, ${alert ? "alert" : "misses everything"}`);
  const reviewer = await Reviewer.start(world, options);
  await reviewer.debate({ alert });
  return reviewer;
}

async function wholeReview(world) {
  await (await review(world, { resume: world.chance(0.7) })).end();
  await isSettled(world);
}

/** Runs git, and takes it back if the two sides cannot be joined. */
function joined(world, verb, ...args) {
  try {
    world.git(verb, "-q", "-X", world.pick(["ours", "theirs"]), ...args);
    return true;
  } catch {
    world.git(...(verb === "rebase" ? ["rebase", "--abort"] : ["reset", "-q", "--hard"]));
    return false;
  }
}

const ownCommits = (world) => Number(world.git("rev-list", "--count", `${world.base}..HEAD`));
const isBehind = (world) => world.git("rev-list", "--count", `HEAD..${world.base}`) !== "0";

function startBranch(world, base) {
  const name = `branch-${world.fresh}`;
  world.git("switch", "-qc", name, base);
  world.bases[name] = base;
  world.branch = name;
  world.note(`${name} on ${base}`);
}

function retarget(world, from, to) {
  for (const branch of Object.keys(world.bases)) if (world.bases[branch] === from) world.bases[branch] = to;
}

const EDITING = {
  "push": { weight: 14, run: (world) => world.checkout.push(randomEdit(world)) },
  "push and review": {
    weight: 30,
    async run(world) {
      world.checkout.push(randomEdit(world));
      await wholeReview(world);
    },
  },
  "push to the README or a lockfile": {
    weight: 3,
    run: (world) => world.checkout.push({ [world.pick(["README.md", "go.sum"])]: `Version ${world.fresh}\n` }),
  },
  "amend": {
    weight: 4,
    run(world) {
      if (ownCommits(world) === 0) return false;
      writeFiles(world.checkout.dir, world.chance(0.7) ? randomEdit(world) : {});
      world.git("add", "-A");
      world.git("commit", "-q", "--amend", "--allow-empty", "-m", `Amended ${world.fresh}`);
    },
  },
  "revert the last commit": {
    weight: 8,
    run(world) {
      if (ownCommits(world) === 0) return false;
      world.git("read-tree", "-u", "--reset", "HEAD^");
      world.checkout.push({});
    },
  },
  "move a file": {
    weight: 1,
    run(world) {
      const text = world.disk()["src/alpha.js"];
      return text !== undefined && world.checkout.push({ "src/alpha.js": null, "lib/alpha.js": text });
    },
  },
  "edit and review before committing": {
    weight: 3,
    async run(world) {
      writeFiles(world.checkout.dir, randomEdit(world));
      await (await review(world)).end();
      await agreesWithModel(world);
      world.checkout.push({});
    },
  },
  "mistype the settings, and take that back": {
    weight: 1,
    async run(world) {
      world.checkout.push(settings({ failon: "MEDIUM" }));
      await agreesWithModel(world);
      world.git("reset", "-q", "--hard", "HEAD^");
    },
  },
};

const BRANCHING = {
  "start a branch": { weight: 4, run: (world) => startBranch(world, "main") },
  "stack a branch": { weight: 3, run: (world) => startBranch(world, world.branch) },
  "switch branch": {
    weight: 5,
    run(world) {
      const others = Object.keys(world.bases).filter((branch) => branch !== world.branch);
      if (others.length === 0) return false;
      world.switchTo(world.pick(others));
      world.note(`${world.branch} on ${world.base}`);
    },
  },
  "rebase": { weight: 12, run: (world) => isBehind(world) && joined(world, "rebase", world.base) },
  "merge the base": { weight: 12, run: (world) => isBehind(world) && joined(world, "merge", "--no-edit", world.base) },
  "squash": {
    weight: 2,
    run: (world) =>
      unchangedBy(world, () => {
        world.git("reset", "-q", "--soft", world.git("merge-base", "HEAD", world.base));
        world.checkout.push({});
      }),
  },
  "merge into main, whatever the gate says": {
    weight: 5,
    async run(world) {
      const { branch } = world;
      if (world.base !== "main" || ownCommits(world) === 0) return false;
      const how = world.pick(["--squash", "--no-ff"]);
      world.note(how);
      await world.onMain(() => joined(world, "merge", how, "--no-commit", branch) && world.checkout.push({}));
      const child = Object.keys(world.bases).find((other) => world.bases[other] === branch);
      retarget(world, branch, "main");
      if (child) world.switchTo(child);
      else startBranch(world, "main");
    },
  },
  "main gains an edit": { weight: 5, run: (world) => world.onMain(() => world.checkout.push(randomEdit(world))) },
  "main sets failOn": {
    weight: 1,
    run: (world) => world.onMain(() => world.checkout.push(settings({ failOn: "MEDIUM", trust: TRUST }))),
  },
  "main gains a rule": {
    weight: 1,
    run: (world) =>
      world.onMain(() =>
        world.checkout.push({ "REVIEW.md": `${world.disk()["REVIEW.md"] ?? ""}Keep rule ${world.fresh}.\n` })
      ),
  },
};

/** None of these may change the result. */
const DISGUISING = {
  "rename the branch": {
    weight: 3,
    run: (world) =>
      unchangedBy(world, () => {
        const name = `renamed-${world.fresh}`;
        world.git("branch", "-m", name);
        world.bases[name] = world.base;
        delete world.bases[world.branch];
        retarget(world, world.branch, name);
        world.branch = name;
      }),
  },
  "move the checkout": { weight: 3, run: (world) => unchangedBy(world, () => world.checkout.move()) },
  "prune": { weight: 4, run: (world) => unchangedBy(world, () => world.checkout.run("prune", "--older-than", "0")) },
  "share": { weight: 4, run: (world) => unchangedBy(world, () => share(world)) },
  "share, and go on in a new clone that has only what it fetches": {
    weight: 14,
    run: (world) => unchangedBy(world, () => handOver(world)),
  },
  "start a review and leave it": {
    weight: 2,
    run: (world) => unchangedBy(world, () => Reviewer.start(world, { resume: world.chance(0.5) })),
  },
};

const REVIEWING = {
  "review": { weight: 10, run: wholeReview },
  "debate, and never end the review": { weight: 2, run: (world) => review(world) },
  "follow next": { weight: 3, run: followNext },
  "audit main": { weight: 4, run: (world) => world.onMain(async () => (await review(world, { audit: true })).end()) },
  "CI checks a shallow merge ref": {
    weight: 5,
    async run(world) {
      const home = world.checkout;
      world.git("switch", "-qC", "merge", world.base);
      const isMerged = joined(world, "merge", "--no-ff", "--no-commit", world.branch) && home.push({});
      world.git("switch", "-q", world.branch);
      if (!isMerged) return false;

      world.checkout = new Checkout(home.server, tempDir());
      world.git("clone", "-q", "--depth=2", "--branch=merge", `file://${home.dir}`, ".");
      world.git("switch", "-q", "--detach");
      world.git("branch", world.base, "HEAD^1");
      fetchRecord(world);
      await agreesWithModel(world);
      if (world.chance(0.6)) await wholeReview(world);
      await agreesWithModel(world);
      Deno.removeSync(world.checkout.dir, { recursive: true });
      world.checkout = home;
    },
  },
  "a person decides": {
    weight: 8,
    async run(world) {
      const content = world.disk();
      const { findings } = JSON.parse(await world.checkout.run("findings", "--json", "--base", world.base));
      const finding = world.pick(findings.filter(({ excuse }) => excuse !== "code-changed"));
      if (!finding) return false;
      const kind = finding.decision ? "reopen" : world.pick(["accept", "dismiss"]);
      const code = codeOf(finding, content);
      world.note(`${kind} ${finding.severity} ${code}`);
      await world.checkout.run(
        kind,
        finding.fingerprint,
        "--reason",
        "We looked.",
        "--by",
        "Kim",
        "--base",
        world.base,
      );
      world.record.push({ kind, code, severity: finding.severity });
    },
  },
};

export const STEPS = { ...EDITING, ...BRANCHING, ...DISGUISING, ...REVIEWING };
