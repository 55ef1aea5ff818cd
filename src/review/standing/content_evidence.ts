import { memoize, remember } from "../../base/collections.ts";
import type { Evidence } from "../../debate/standing/ledger.ts";
import type { Recorded } from "../../debate/standing/records.ts";
import { type Citation, isStillNoted } from "../../debate/state/citation.ts";
import { flawedCode, type Issue } from "../../debate/state/issue.ts";
import type { Session } from "../../debate/state/session.ts";
import type { Project } from "../open_project.ts";
import { commitOf } from "../scope/find_base.ts";
import { sourceAt, tryRepository } from "../scope/repository.ts";
import { noteSince } from "../scope/scope.ts";
import { CodeFinder, type Content } from "./code_finder.ts";
import { type Presence, presenceOfFix } from "./fix_presence.ts";
import { filesAt, hashAt } from "./past_files.ts";
import { type Branch, branchTest } from "./this_branch.ts";

/** The content is the project's workspace. */
export interface JudgedContent extends Branch {
  mergeBase?: string;
}

/** Answers the ledger's questions from the files, the sessions' copies and git. */
export class ContentEvidence implements Evidence {
  readonly hasMergeBase: boolean;
  readonly isOfBranch: (session: Session) => Promise<boolean>;
  readonly finder: CodeFinder;
  readonly #project: Project;
  readonly #mergeBase?: string;
  readonly #places = new Map<string, Promise<Citation | undefined>>();
  readonly #presences = new Map<Issue, Promise<Presence>>();

  constructor(project: Project, judged: JudgedContent) {
    this.hasMergeBase = judged.mergeBase !== undefined;
    this.isOfBranch = branchTest(project, judged);
    this.finder = new CodeFinder(project, judged.changedPaths);
    this.#project = project;
    this.#mergeBase = judged.mergeBase;
  }

  placeOf(recorded: Recorded): Promise<Citation | undefined> {
    const { hash, startLine, endLine, path, base, note } = flawedCode(recorded.issue);
    if (note) return this.#stillNoted(recorded);
    // A finding that was carried through many sessions is looked for once.
    const key = JSON.stringify([hash, startLine, endLine, path, base && recorded.session.id]);
    return remember(this.#places, key, () => base ? this.#stillRemoved(recorded) : this.#flawIn(recorded));
  }

  async hasFix(closed: Recorded, flawed: Recorded): Promise<boolean> {
    // If the fix took the flawed code away, then content that has that code lacks the fix.
    const cited = flawedCode(flawed.issue);
    if (cited.note) return isStillNoted(cited, closed.session.plan.files.get(cited.path)?.change?.note);
    const fixed = this.#contentAt(closed.session, closedAt(closed));
    const isInFixed = await this.#flawIn(flawed, fixed) !== undefined;
    const { base, path } = flawedCode(flawed.issue);
    if (fixed.read(path) && isInFixed === Boolean(base)) return false;
    if (!fixed.read(path) && !base && flawedCode(closed.issue).hash !== closed.issue.citation.hash) return false;
    const presence = await remember(
      this.#presences,
      closed.issue,
      () => presenceOfFix(this.finder, closed, closedAt(closed)),
    );
    return presence === "applied" || (presence === "rewritten" && await this.isOfBranch(closed.session));
  }

  /** A flaw that is older than its session's base may still be the work of the branch, if that base was a later one. */
  async isPreExisting(recorded: Recorded): Promise<boolean> {
    if (recorded.issue.introduced !== false) return false;
    if (!this.#mergeBase || commitOf(recorded.session.base) === this.#mergeBase) return true;
    return await this.#isInMergeBase(recorded);
  }

  /** A flaw in a removal is there for as long as the removed code is not, on a branch that had it to remove. */
  async #stillRemoved(recorded: Recorded): Promise<Citation | undefined> {
    if (await this.#flawIn(recorded)) return undefined;
    const isRemovedHere = !this.#mergeBase || await this.isOfBranch(recorded.session) ||
      await this.#isInMergeBase(recorded);
    return isRemovedHere ? flawedCode(recorded.issue) : undefined;
  }

  /** A flaw in a change of mode, line ends or place is there for as long as the content makes that change. */
  async #stillNoted({ issue, session }: Recorded): Promise<Citation | undefined> {
    const cited = flawedCode(issue);
    const commit = this.#mergeBase ?? commitOf(session.base);
    return !commit || isStillNoted(cited, await noteSince(this.#project, commit, cited.path)) ? cited : undefined;
  }

  #flawIn(recorded: Recorded, content = this.finder.content): Promise<Citation | undefined> {
    return this.#follow(flawedCode(recorded.issue), recorded, content);
  }

  #follow(citation: Citation, { issue, session }: Recorded, content: Content): Promise<Citation | undefined> {
    const copyOf = (hash: string) => this.finder.copyIn(session.id, hash);
    const cited = content.read(citation.path)?.hash === citation.hash ? undefined : copyOf(citation.hash);
    return this.finder.follow(citation, cited, filesAt(this.#project, session, issue.unfixedAt, copyOf), content);
  }

  /** A finding on changed lines is in the base where its judge showed it. */
  async #isInMergeBase(recorded: Recorded): Promise<boolean> {
    const { issue, session } = recorded;
    const cited = issue.preExistingAt ?? flawedCode(issue);
    const project = this.#project;
    const path = session.plan.files.get(cited.path)?.change?.from ?? cited.path;
    const file = await tryRepository(project, (git) => sourceAt(project.workspace, git, this.#mergeBase!, path));
    return await this.#follow(cited, recorded, { read: () => file, changedPaths: [] }) !== undefined;
  }

  #contentAt(session: Session, at: string): Content {
    const read = memoize((path: string) => {
      const hash = hashAt(session, path, at);
      return hash ? this.finder.copyIn(session.id, hash) : undefined;
    });
    return { read, changedPaths: [] };
  }
}

function closedAt({ issue }: Recorded): string {
  return issue.transitions.at(-1)!.at;
}
