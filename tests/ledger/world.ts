// One random history: a checkout, its branches, and the record of what was done, for the model.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { readTree } from "../support/files.ts";
import { setCommitDate } from "../support/git.ts";
import { Checkout, settings } from "./checkout.ts";
import { TRUST } from "./sharing.ts";
import { flawsOf, siteFile } from "./sites.ts";

const FIRST_DATE = 1_700_000_000;

export class World {
  /** See model.ts. */
  record = [];
  /** What happened, to be shown when a check fails. */
  story = [];
  /** For each branch but main, the branch that it merges into. */
  bases = { feature: "main" };
  branch = "feature";
  /** Each change on which the gate has exited 1. */
  failures = [];
  #seed;
  #draws = 0;
  #counter = 0;
  #date = FIRST_DATE;
  #commits = new Map();

  /** `counts` gathers how often each kind of thing happened, over many histories. */
  constructor(server, seed, counts) {
    this.counts = counts;
    this.#seed = seed;
    this.tick();
    const old = this.chance(0.3) ? { sink: flawsOf("beta")[0], guarded: this.chance(0.4) } : {};
    const start = { "src/alpha.js": siteFile("alpha"), "src/beta.js": siteFile("beta", old) };
    this.checkout = Checkout.of(server, undefined, { ...start, ...settings({ trust: TRUST }) });
    this.git("commit", "-q", "--amend", "-m", `Start ${seed}`);
    this.git("branch", "-f", "main");
    this.note(`main starts with beta ${JSON.stringify(old)}`);
  }

  get base() {
    return this.bases[this.branch] ?? "main";
  }

  /** A number that this history has not used. */
  get fresh() {
    return ++this.#counter;
  }

  /** In one history of four the date stands still, so the same edit on two branches is the same commit. */
  tick() {
    setCommitDate(this.#seed % 4 === 1 ? this.#date : ++this.#date);
  }

  chance = (probability) => this.#random() < probability;

  pick = (list) => list[Math.floor(this.#random() * list.length)];

  /** A key of `weights`, each as likely as its value says. */
  weighted(weights) {
    return this.pick(Object.entries(weights).flatMap(([key, weight]) => Array(weight).fill(key)));
  }

  note(line) {
    this.story.push(`    ${line}`);
  }

  count(what) {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }

  git(...args) {
    return this.checkout.git(...args);
  }

  switchTo(branch) {
    this.git("switch", "-q", branch);
    this.branch = branch;
  }

  /** Runs `act` on main, and comes back. */
  async onMain(act) {
    const { branch } = this;
    this.switchTo("main");
    await act();
    this.switchTo(branch);
  }

  /** What the model judges, as git and the disk have it. */
  now() {
    const [head, tip] = this.git("rev-parse", "HEAD", this.base).split("\n");
    const base = this.git("merge-base", head, tip);
    return {
      content: this.disk(),
      head: this.contentOf(head),
      base: this.contentOf(base),
      tip: this.contentOf(tip),
    };
  }

  disk() {
    const { dir } = this.checkout;
    const content = {};
    for (const { name, isFile } of Deno.readDirSync(dir)) {
      if (isFile) content[name] = Deno.readTextFileSync(join(dir, name));
      else if (name !== ".git") Object.assign(content, readTree(dir, name));
    }
    return sorted(content);
  }

  contentOf(commit) {
    if (!this.#commits.has(commit)) {
      const content = {};
      for (const row of this.git("grep", "-z", "", commit).split("\n")) {
        const [path, line] = row.slice(commit.length + 1).split("\0");
        content[path] = `${content[path] ?? ""}${line}\n`;
      }
      this.#commits.set(commit, sorted(content));
    }
    return this.#commits.get(commit);
  }

  #random() {
    return createHash("sha256").update(`${this.#seed} ${this.#draws++}`).digest().readUInt32BE() / 2 ** 32;
  }
}

function sorted(content) {
  return Object.fromEntries(Object.keys(content).sort().map((path) => [path, content[path]]));
}
