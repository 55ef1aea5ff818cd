// What git's files can refuse us. Each one names its cure, and none may be mistaken for "no changes".
import { Refusal } from "../../base/refusal.ts";
import { clip, oneLine } from "../../base/text.ts";

/** A ref or a path, which anybody may have named, fit for a message. */
export function quoted(name: string): string {
  return `"${oneLine(clip(name, 300))}"`;
}

export function corrupt(what: string, why: string): Refusal {
  return new Refusal("GIT_CORRUPT", {
    problem: `The git repository is damaged: ${oneLine(what)} ${why}.`,
    next: "Run `git fsck` to see the damage, then repair the repository or clone it again.",
  });
}

export function unsupported(feature: string): Refusal {
  return new Refusal("GIT_UNSUPPORTED", {
    problem: `The git repository uses ${oneLine(feature)}, which this Elenchus cannot read.`,
    next: "Upgrade Elenchus, review a plain `git clone` of the repository, or review without a git ref.",
  });
}

export function unusableSetting(why: string, cure: string): Refusal {
  return new Refusal("GIT_UNSUPPORTED", {
    problem: `Git's configuration cannot be followed: ${why}.`,
    next: `${cure}, then repeat the call. \`git config --list --show-origin\` shows where each setting is.`,
  });
}

export function unreadable(path: string, error: unknown): Refusal {
  return new Refusal("GIT_UNREADABLE", {
    problem: `Could not read ${quoted(path)}, so the changes cannot be known: ${oneLine((error as Error).message)}`,
    next: "Make it readable for this user. If the server runs with --root, name the repository's top folder there.",
  });
}

export function tooLarge(what: string, maxBytes: number): Refusal {
  return new Refusal("TOO_LARGE", {
    problem: `${oneLine(what)} is over ${maxBytes} bytes.`,
    next: "List the file under `exclude` in .elenchus.json, or review it by other means.",
  });
}

export function missingObject(id: string, isPartialClone: boolean): Refusal {
  return new Refusal("GIT_OBJECT_MISSING", {
    problem: isPartialClone
      ? `This is a partial clone, and git has not downloaded object ${id}.`
      : `The git repository lacks object ${id}.`,
    next: isPartialClone
      ? "Run `git diff --stat --merge-base BASE` with your base ref, which downloads what is needed, then repeat the call."
      : "Run `git fetch`. If that does not bring it, run `git fsck` and repair the repository or clone it again.",
  });
}

export function beyondShallowClone(what: string): Refusal {
  return new Refusal("GIT_SHALLOW", {
    problem: `This is a shallow clone, and its history ends before ${what}.`,
    next: "Run `git fetch --unshallow`, or check out with `fetch-depth: 0` in CI, then repeat the call.",
  });
}

export function missingSubmodule(folder: string, fault: string, command: string): Refusal {
  return new Refusal("GIT_OBJECT_MISSING", {
    problem: `The submodule ${quoted(folder)} ${fault}, so its files at the base cannot be read.`,
    next: `Run \`${command}\`, then repeat the call.`,
  });
}
