// Which of the paths that differ from a git base need no review. The base decides, so a branch cannot exempt itself.
import { attempt } from "../../base/attempt.ts";
import { globMatcher } from "../../base/glob.ts";
import { isTooLongLine } from "../../base/long_lines.ts";
import { costsVerdict, type SkipReason } from "../../base/skip.ts";
import type { DetailedChange, Repository } from "../../git/repository.ts";
import { likelyReasonOfName } from "../../workspace/file_names.ts";
import { machineWrittenByName } from "../../workspace/machine_written.ts";
import { isSource, type Read } from "../../workspace/read_content.ts";
import { skipReasonOf } from "../../workspace/source.ts";
import type { Workspace } from "../../workspace/workspace.ts";

const GENERATED_ATTRIBUTE = "linguist-generated";

export class Exemptions {
  readonly #workspace: Workspace;
  readonly #git: Repository;
  readonly #commit: string;
  readonly #isExcluded: (path: string) => boolean;
  readonly #isMarkedGenerated: (path: string) => boolean;

  constructor(workspace: Workspace, git: Repository, commit: string, exclude: readonly string[]) {
    this.#workspace = workspace;
    this.#git = git;
    this.#commit = commit;
    this.#isExcluded = globMatcher(exclude);
    const attributesOf = git.attributesAt(commit, [GENERATED_ATTRIBUTE]);
    this.#isMarkedGenerated = (path) => [true, "true"].includes(attributesOf(path).get(GENERATED_ATTRIBUTE) ?? false);
  }

  /** Why nothing at this path is reviewed, whatever it holds. */
  ofPlace(path: string): SkipReason | undefined {
    if (this.#isExcluded(path)) return "excluded";
    return skipReasonOf(path) ?? (this.#isMarkedGenerated(path) ? "generated" : undefined);
  }

  /** Whether what the base holds at this path has been in sight of reviews. If not, it is new code wherever it moves. */
  wasInSight(path: string): boolean {
    return !this.ofPlace(path) && !likelyReasonOfName(path);
  }

  /** `from` is the path at the base. A file that `isNamed` as the target is served if it can be. */
  ofChange({ path, status, isStaged }: DetailedChange, from: string, isNamed: boolean): SkipReason | undefined {
    const ofPlace = this.ofPlace(path);
    if (ofPlace) return ofPlace;
    if (status === "deleted") return this.ofDeletion(path);
    const now = this.#workspace.read(path);
    // Git has seen something here, and a link would be served as its target's name.
    if (!now || (!isSource(now) && now.skipped === "link")) return "unreadable";
    if (isStaged && hashOfRead(now) !== hashOfRead(this.#workspace.readStaged(path))) return "differs-from-index";
    if (isNamed && isSource(now)) return undefined;
    const reason = reasonOf(path, now);
    if (!isMachineWritten(reason)) return reason;
    // It is machine-written only if it was so before, or is new and could not have been written by hand.
    const before = this.#readBase(from);
    if (before ? isMachineWritten(reasonOf(from, before)) : isBundle(path, now, reason)) return reason;
    return isSource(now) ? undefined : "too-large";
  }

  ofDeletion(path: string): SkipReason | undefined {
    const likely = likelyReasonOfName(path);
    // A partial clone need not download a picture only to see it deleted.
    const before = likely ? attempt(() => this.#readBase(path)) : this.#readBase(path);
    // Taking one out of git is the fix, and its owner keeps it on the disk.
    if (isSource(before) && before.isSecretFile) return "secret-file";
    const reason = before ? reasonOf(path, before) : likely;
    return reason && costsVerdict({ path, reason }) ? "deleted" : reason;
  }

  #readBase(path: string): Read | undefined {
    return this.#workspace.readAt(this.#git, this.#commit, path);
  }
}

function reasonOf(path: string, read: Read): SkipReason | undefined {
  return isSource(read) ? skipReasonOf(path, read) : read.skipped;
}

function hashOfRead(read: Read | undefined): string | undefined {
  return isSource(read) ? read.hash : read?.skipped;
}

function isMachineWritten(reason: SkipReason | undefined): boolean {
  return reason === "generated" || reason === "minified";
}

/** A source map or a minified file that is named as one, or packed code that is too wide to serve. */
function isBundle(path: string, read: Read, reason: SkipReason | undefined): boolean {
  if (!isSource(read)) return likelyReasonOfName(path) === reason;
  if (machineWrittenByName(path, read.text)) return true;
  return reason === "minified" && read.text.split("\n").some(isTooLongLine);
}
