// Checks out the commits of a clone as branches, in a folder of our own. The clone is only read.
import { join, resolve } from "node:path";
import { tempDir } from "../../../tests/support/files.ts";
import { git } from "../../../tests/support/git.ts";

/** Until then neither git nor Elenchus trusts the times of a file, and a checkout in use is older than that. */
const SETTLING_MS = 2_100;

export class Replay {
  readonly dir = tempDir();
  private readonly clone: string;

  /** `given` is the clone's folder as the user typed it. */
  constructor(given: string) {
    const clone = this.clone = resolve(Deno.env.get("INIT_CWD") ?? ".", given);
    git(this.dir, "init", "-q");
    const objects = git(clone, "rev-parse", "--path-format=absolute", "--git-path", "objects");
    Deno.writeTextFileSync(join(this.dir, ".git/objects/info/alternates"), objects);
    const shallow = git(clone, "rev-parse", "--path-format=absolute", "--git-path", "shallow");
    if (git(clone, "rev-parse", "--is-shallow-repository") === "true") {
      Deno.copyFileSync(shallow, join(this.dir, ".git/shallow"));
    }
    Deno.mkdirSync(join(this.dir, ".git/info"), { recursive: true });
  }

  /** Newest first, along the first parents. Each has a parent. */
  commitsFrom(ref: string, count: number): string[] {
    const ids = git(this.clone, "rev-list", "--first-parent", "--min-parents=1", `--max-count=${count}`, ref, "--");
    return ids.split("\n").filter(Boolean);
  }

  /** `head` becomes the branch, and `base` main. Files whose content a partial clone lacks are left out. */
  async checkOut(head: string, base: string): Promise<void> {
    const patterns = ["/*"];
    for (const row of git(this.dir, "ls-tree", "-r", "-l", "-z", head).split("\0")) {
      const [facts, path] = row.split("\t");
      if (facts.endsWith(" BAD")) patterns.push(`!/${path.replace(/[[\]*?\\]/g, "\\$&")}`);
    }
    Deno.writeTextFileSync(join(this.dir, ".git/info/sparse-checkout"), patterns.join("\n"));
    git(this.dir, "-c", "core.sparseCheckout=true", "checkout", "-q", "-f", "-B", "change", head);
    git(this.dir, "branch", "-f", "main", base);
    await new Promise((wake) => setTimeout(wake, SETTLING_MS));
    git(this.dir, "update-index", "-q", "--refresh");
  }
}
