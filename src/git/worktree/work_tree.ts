import { join } from "node:path";
import { MAX_WALK_ENTRIES } from "../../base/limits.ts";
import { Refusal } from "../../base/refusal.ts";
import { pacer, type Work } from "../../base/work.ts";
import { repositoryAt } from "../config/location.ts";
import { IgnoreRules } from "../config/ignore_rules.ts";
import { utf8Of } from "../io/cursor.ts";
import { quoted } from "../io/errors.ts";
import { entriesAt } from "../io/files.ts";
import { isOn, type Layout } from "../config/layout.ts";
import { MODE } from "../objects/object_format.ts";
import type { Tracked } from "./tracked.ts";

/** A "repository" is a submodule's folder, or an untracked folder with a .git of its own. */
export type Presence = "file" | "repository";

/**
 * What is on the disk inside `prefix`, tracked or else not ignored. Links are not followed, so a tracked file whose
 * folder became a link is missing here, as it is for git.
 */
export async function listWorkTree(
  layout: Layout,
  prefix: string,
  tracked: Tracked,
  work: Work,
): Promise<Map<string, Presence>> {
  const pause = pacer(work);
  const spelling = new Spelling(layout, tracked);
  const found = new Map<string, Presence>();
  let untracked = 0;

  async function visit(dir: string, folder: string, entries: Deno.DirEntry[], rules: IgnoreRules): Promise<void> {
    await pause();
    for (const entry of entries) {
      const name = gitSpelling(layout, entry.name);
      if (name === ".git" || !(entry.isFile || entry.isSymlink || entry.isDirectory)) continue;
      const path = folder + name;
      const trackedPath = spelling.takeMisnamed(path) ?? spelling.ofFile(path);
      if (trackedPath !== undefined) {
        const isSubmodule = entry.isDirectory && tracked.entries.get(trackedPath)?.mode === MODE.submodule;
        if (isSubmodule || !entry.isDirectory) {
          found.set(trackedPath, isSubmodule ? "repository" : "file");
          continue;
        }
      }
      const holdsTracked = entry.isDirectory && spelling.hasFolder(path);
      if (!holdsTracked) {
        await pause();
        if (rules.insideIgnored || rules.ignores(name, entry.isDirectory)) continue;
        if (++untracked > MAX_WALK_ENTRIES) throw tooManyUntracked(folder);
      }
      const below = join(dir, entry.name);
      if (!entry.isDirectory) found.set(path, "file");
      else if (!holdsTracked && repositoryAt(below)) found.set(path, "repository");
      else {
        const inner = entriesAt(below);
        // A stray .git in a tracked folder does not change which rules apply.
        await visit(below, `${path}/`, inner, rules.enter(entry.name, inner.filter(({ name }) => name !== ".git")));
      }
    }
  }

  const root = join(layout.workTree, prefix.slice(0, -1));
  const rules = IgnoreRules.at(root, layout.env);
  if (rules.insideIgnored && tracked.entries.size === 0) throw ignoredWorkspace(root, layout.workTree);
  await visit(root, prefix, entriesAt(root), rules);
  return found;
}

/** On macOS the disk may spell "é" as two code points where git has one. */
export function gitSpelling(layout: Layout, name: string): string {
  const precomposes = Deno.build.os === "darwin" && isOn(layout, "core.precomposeUnicode");
  return precomposes ? name.normalize("NFC") : name;
}

/** Finds tracked paths by their names on a disk that may not care about case. */
class Spelling {
  readonly #tracked: Tracked;
  readonly #ignoreCase: boolean;
  readonly #folded = new Map<string, string>();
  readonly #folders = new Set<string>();
  /** A folder's listing loses the bytes that are not UTF-8, so several paths may be listed alike. */
  readonly #misnamed = new Map<string, string[]>();

  constructor(layout: Layout, tracked: Tracked) {
    this.#tracked = tracked;
    this.#ignoreCase = isOn(layout, "core.ignoreCase");
    for (const { path, rawPath } of tracked.entries.values()) {
      const key = this.#fold(rawPath ? utf8Of(rawPath) : path);
      if (rawPath) {
        if (!this.#misnamed.has(key)) this.#misnamed.set(key, []);
        this.#misnamed.get(key)!.push(path);
      } else if (this.#ignoreCase) this.#folded.set(key, path);
      for (let end = key.lastIndexOf("/"); end > 0; end = key.lastIndexOf("/", end - 1)) {
        if (this.#folders.has(key.slice(0, end))) break;
        this.#folders.add(key.slice(0, end));
      }
    }
  }

  /** Each is given once, so one more file that is listed alike is untracked. The caller checks it by its bytes. */
  takeMisnamed(listed: string): string | undefined {
    return this.#misnamed.get(this.#fold(listed))?.pop();
  }

  ofFile(path: string): string | undefined {
    return this.#tracked.entries.get(path)?.path ?? this.#folded.get(this.#fold(path));
  }

  hasFolder(path: string): boolean {
    return this.#folders.has(this.#fold(path));
  }

  #fold(path: string): string {
    return this.#ignoreCase ? path.toLowerCase() : path;
  }
}

function tooManyUntracked(folder: string): Refusal {
  return new Refusal("TOO_MANY_FILES", {
    problem: `There are over ${MAX_WALK_ENTRIES} untracked files and folders; the last was in ${
      quoted(folder || ".")
    }.`,
    next: "Add dependencies and build output to .gitignore, or set workingDir to a subfolder.",
  });
}

function ignoredWorkspace(root: string, workTree: string): Refusal {
  return new Refusal("GIT_IGNORED_FOLDER", {
    problem: `The repository at ${quoted(workTree)} ignores ${quoted(root)}, so it knows nothing of changes there.`,
    next: "Review without a git ref, or give the folder a repository of its own with `git init`.",
  });
}
