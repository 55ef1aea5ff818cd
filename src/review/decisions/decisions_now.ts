// Holds a repository's decisions against some content.
import { remember } from "../../base/collections.ts";
import { inForce, isAbout } from "../../debate/standing/decisions.ts";
import type { Citation } from "../../debate/state/citation.ts";
import type { Issue } from "../../debate/state/issue.ts";
import type { Version } from "../review.ts";
import type { CodeFinder } from "../standing/code_finder.ts";
import type { FindingDecision, PathDecision, StoredDecision } from "./decision_log.ts";

export class DecisionsNow {
  readonly #decisions: readonly StoredDecision[];
  readonly #finder: CodeFinder;
  readonly #now = new Date().toISOString();
  readonly #places = new Map<string, Promise<Citation | undefined>>();

  constructor(decisions: readonly StoredDecision[], finder: CodeFinder) {
    this.#decisions = decisions;
    this.#finder = finder;
  }

  /** The acceptance or dismissal that holds for a finding whose code is at `place`, in the content or else in `file`. */
  async onFinding(issue: Issue, place: Citation, file?: Version): Promise<FindingDecision | undefined> {
    const about: FindingDecision[] = [];
    for (const [index, decision] of this.#decisions.entries()) {
      if (!("finding" in decision)) continue;
      if (decision.finding.fingerprint !== issue.fingerprint && decision.code.citation.path !== place.path) continue;
      const decided = await remember(
        this.#places,
        `${index} ${place.hash} ${place.path}`,
        () => this.#find(decision, place.path, file),
      );
      if (isAbout({ ...decision, place: decided }, issue, place)) about.push(decision);
    }
    return inForce(about, this.#now);
  }

  /** The acceptance that holds for a path with this content. */
  onPath(path: string, contentId: string | undefined): PathDecision | undefined {
    const onPath = this.#decisions.filter((decision): decision is PathDecision =>
      "path" in decision && decision.path === path
    );
    return inForce(
      onPath.filter((decision) => decision.kind === "reopen" || decision.contentId === contentId),
      this.#now,
    );
  }

  /** Looks in the code's own file, and then in `path`, where it may have moved to. */
  #find({ code }: FindingDecision, path: string, file?: Version): Promise<Citation | undefined> {
    if (code.citation.base) return Promise.resolve(code.citation);
    const read = (wanted: string) => (wanted === path && file) || this.#finder.content.read(wanted);
    return this.#finder.find(code, undefined, { read, changedPaths: [path] });
  }
}
