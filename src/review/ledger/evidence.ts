// Answers the rule of standing from the content, its merge base and the entries alone.
import { remember } from "../../base/collections.ts";
import { type Citation, isStillNoted } from "../../debate/state/citation.ts";
import { answersFor, dueUnder } from "../../ledger/change.ts";
import type { Closure, CodeMark, FindingEntry } from "../../ledger/entries.ts";
import type { Evidence, Recorded, Rework } from "../../ledger/standing.ts";
import { editsNewLines } from "../../plan/hunks.ts";
import { GONE } from "../../plan/plan.ts";
import type { Content } from "../follow/code_finder.ts";
import type { Judged } from "./judged.ts";
import { depthOver, guardsCall, guardsFlaw, isPutBack } from "./positions.ts";
import { reworkOf } from "./rework.ts";
import { rewriteOf } from "./rewrites.ts";

export class ContentEvidence implements Evidence {
  readonly #isGlance: boolean;
  readonly #places = new Map<string, Promise<Citation | undefined>>();
  readonly #reworks = new Map<FindingEntry, Promise<Rework | undefined>>();

  /** A glance parses nothing, and finds only the very same lines. It is for findings that the change cannot bear on. */
  constructor(readonly judged: Judged, { isGlance = false } = {}) {
    this.#isGlance = isGlance;
  }

  placeOf({ finding: { code, question }, review }: Recorded): Promise<Citation | undefined> {
    if (question) return Promise.resolve(answersFor(review, this.judged.change) ? code.citation : undefined);
    const { hash, startLine, endLine, path, base, note } = code.citation;
    // A finding that was carried through many reviews is looked for once.
    return remember(this.#places, JSON.stringify([hash, startLine, endLine, path, base, note]), async () => {
      // A flaw in a change of mode, line ends or place is there for as long as the content makes that change.
      if (note) return isStillNoted(code.citation, this.judged.dueAt(path)?.note) ? code.citation : undefined;
      const place = await this.#find(code, this.judged.finder.content, review.commit);
      return base ? await this.#removedAt(code, place) : place;
    });
  }

  rewriteOf(recorded: Recorded, isOfChange: boolean): Promise<Citation | undefined> {
    const { base, note } = recorded.finding.code.citation;
    if (base || note || recorded.finding.question || this.#isGlance) return Promise.resolve(undefined);
    return rewriteOf(this.judged, recorded, isOfChange);
  }

  reworkOf(recorded: Recorded): Promise<Rework | undefined> {
    if (this.#isGlance) return Promise.resolve(undefined);
    const hasGrounds = (closure: Closure, content?: Content) => this.hasGrounds(closure, undefined, content);
    return remember(this.#reworks, recorded.finding, () => reworkOf(this.judged, recorded, hasGrounds));
  }

  async hasGrounds(
    { grounds }: Closure,
    flaw?: Citation,
    content: Content = this.judged.finder.content,
  ): Promise<boolean> {
    for (const { must, code, depth } of grounds) {
      if (must === "unchanged") {
        if ((content.read(code.citation.path)?.hash ?? GONE) !== code.citation.hash) return false;
        continue;
      }
      // Code that a fix removed is not back merely because some other file gains the like of it.
      const place = await this.#find(code, must === "absent" ? { ...content, changedPaths: [] } : content);
      if ((place === undefined) !== (must === "absent")) return false;
      if (!place || !flaw || must === "present" || this.#isGlance) continue;
      const [file, flawed] = [content.read(place.path), content.read(flaw.path)];
      if (!file || !flawed || flawed.hash === code.citation.hash) continue;
      const sides = [this.judged.finder, { place, file }, { place: flaw, file: flawed }] as const;
      if (!await guardsFlaw(...sides) && !(must === "call-guard" && await guardsCall(...sides))) return false;
      if (depth !== undefined && await depthOver(...sides) > depth) return false;
    }
    return true;
  }

  async standsInBase(finding: FindingEntry, flaw: Citation, closures: readonly Closure[]): Promise<boolean> {
    const { change, atBase, dueAt } = this.judged;
    if (finding.question) return false;
    if (!change.base) return finding.preExisting !== undefined;
    if (flaw.base || flaw.note) return false;
    const isUntouched = !editsNewLines(dueAt(flaw.path)?.diff().hunks ?? [], flaw);
    const mayHold = closures.filter(({ isAfterRewrite }) => !isAfterRewrite);
    if (isUntouched && mayHold.length === 0) return true;

    const there = await this.#find(finding.preExisting?.code ?? finding.code, atBase);
    if (!there && !isUntouched) return false;
    // A change that takes away what closed the finding brings the flaw back.
    for (const closure of mayHold) if (await this.hasGrounds(closure, there, atBase)) return false;
    return true;
  }

  /** A flaw in a removal is in a change that takes that code from its place in the base. The content has it `now`. */
  async #removedAt(code: CodeMark, now: Citation | undefined): Promise<Citation | undefined> {
    const { change, atBase, finder } = this.judged;
    const due = dueUnder(change, code.citation.path);
    if (!due) return undefined;
    if (!change.base) return now ? undefined : code.citation;
    const inBase = await this.#find(code, atBase);
    const place = inBase && { ...inBase, path: due.path, base: true };
    if (!place || !now) return place;
    const was = { place, file: atBase.read(due.path)! };
    return await isPutBack(finder, code, was, { place: now, file: finder.content.read(now.path)! }) ? undefined : place;
  }

  /** What the base, or without one the commit `then`, held already has not moved there. */
  #find(code: CodeMark, content: Content, then?: string): Promise<Citation | undefined> {
    const { finder, atBase, change, fileAt } = this.judged;
    if (this.#isGlance) return Promise.resolve(finder.findLines(code, content));
    const own = code.citation.path;
    const fileThen = (path: string) => {
      if (!change.base) return Promise.resolve(fileAt(then, path));
      // A renamed file did hold it, under the name that the code is known by.
      return Promise.resolve(this.judged.dueAt(path)?.from === own ? undefined : atBase.read(path));
    };
    return finder.find(code, fileThen, content);
  }
}

/** Where the code is that an answer cited. Removed code, and the note on a change, last while the change touches that file. */
export async function placeOfAnswer(judged: Judged, code: CodeMark): Promise<Citation | undefined> {
  const { citation } = code;
  if (citation.note) return judged.dueAt(citation.path)?.note ? citation : undefined;
  const place = await judged.finder.find(code);
  if (!citation.base) return place;
  return !place && judged.dueAt(citation.path) ? citation : undefined;
}
