// Answers the rule of coverage: what has become of the code around a change since a review read it.
import { memoize } from "../../base/collections.ts";
import { digestOf } from "../../base/hash.ts";
import { contains } from "../../base/range.ts";
import { visibleLines } from "../../base/text.ts";
import { newSession } from "../../debate/state/fold.ts";
import { settingsOf } from "../../debate/state/settings.ts";
import { type DueFile, hunksOf } from "../../ledger/change.ts";
import type { Surroundings, Use } from "../../ledger/coverage.ts";
import { fileIn, type FileReading, type Reading } from "../../ledger/entries.ts";
import { followReading, sealsOfEdits } from "../../ledger/imprint.ts";
import { isAdded, siteOf } from "../../plan/hunks.ts";
import { GONE } from "../../plan/plan.ts";
import type { Alteration } from "../context/changed_file.ts";
import { chooseContext } from "../context/choose_context.ts";
import { codeHunksOf, isExact } from "../units/plan_files.ts";
import { shapeOf } from "./imprint.ts";
import type { Judged } from "./judged.ts";
import { changedNames, type Line, linesAdded, linesGained, linesNaming, linesOfText, usesOf } from "./uses.ts";

export class ContentSurroundings implements Surroundings {
  readonly #judged: Judged;
  readonly #exclude: string[];
  readonly #namesOf = memoize((due: DueFile) => changedNames(this.#judged, due));
  readonly #gainedSince = memoize((oldBase: string) => linesGained(this.#judged, oldBase));
  readonly #source = (path: string) => this.#judged.finder.content.read(path);
  readonly #plainLines = memoize((path: string) => visibleLines(this.#source(path)?.text ?? ""));

  constructor(judged: Judged, exclude: string[], readonly demandOn: Surroundings["demandOn"]) {
    this.#judged = judged;
    this.#exclude = exclude;
  }

  hasSameLines(path: string, file: FileReading): boolean {
    const version = { hash: this.#source(path)?.hash, lines: this.#plainLines(path) };
    return followReading(file, version).every(({ now }) => now);
  }

  async isSameChange(due: DueFile, file: FileReading): Promise<boolean> {
    const { change, imprint: { shape } = {} } = file;
    const source = this.#source(due.path);
    if (!change || !source || !isExact(source) || change.from !== due.from || change.note !== due.note) return false;
    if (change.baseHash !== due.baseHash) return this.#hasSameEdits(due, file);
    return shape !== undefined &&
      shape === await shapeOf(this.#judged.finder.index, due.path, source, this.#judged.project.work, shape);
  }

  async oweNoReading(files: readonly DueFile[]): Promise<boolean> {
    const { project: { workspace, work }, finder: { index }, atBase, change, fileAt } = this.#judged;
    const gone: Alteration[] = [];
    for (const { path, note, diff } of files) {
      const [before, now, { hunks }] = [fileAt(change.base, path), this.#source(path), diff()];
      if (note || !before) return false;
      const codeHunks = now && hunks.length > 0
        ? await codeHunksOf({ index, work }, { path }, before, now, hunks)
        : hunks;
      if (codeHunks?.length !== 0) return false;
      if (!now) gone.push({ path, before: atBase.read(path), hunks: [] });
    }
    const session = newSession({ id: "", workspace: workspace.root, target: ".", createdAt: "" }, {
      requirements: "",
      settings: settingsOf({}),
      project: { exclude: this.#exclude, accepted: [] },
      head: {},
    });
    const chooser = { session, index, work, source: this.#source, plainLinesOf: this.#plainLines };
    return (await chooseContext(chooser, gone, 1)).places.length === 0;
  }

  wasBeside(reading: Reading, { path, hash }: DueFile): boolean {
    const seen = fileIn(reading, path)?.hash ?? this.#judged.fileAt(reading.commit, path)?.hash ?? GONE;
    return seen === hash;
  }

  async usesSince(reading: Reading): Promise<Use[] | undefined> {
    const { base } = reading;
    if (!base || base === this.#judged.change.base) return [];
    const files = this.#judged.change.files.filter(({ path }) => fileIn(reading, path)?.change);
    const gained = await this.#gainedSince(base) ?? await this.#linesUnknownTo(reading, files);
    return gained && await this.#usesAmong(gained, files);
  }

  usesIn(users: readonly DueFile[], files: readonly DueFile[]): Promise<Use[]> {
    return this.#usesAmong(users.flatMap(linesAdded), files);
  }

  usesOfUndone(reading: Reading, path: string): Use[] | undefined {
    const others = Object.keys(reading.files).filter((other) => other !== path);
    const usesOfIt = this.#usesOfWritten(reading, [path], others);
    if (!usesOfIt) return undefined;
    // A caller may have gained the check that its callee lost.
    const stillChanged = others.filter((other) => reading.files[other].change && this.#judged.dueAt(other));
    const usesByIt = this.#usesOfWritten(reading, stillChanged, [reading.files[path].change?.from ?? path]);
    return usesByIt && [...usesOfIt, ...usesByIt];
  }

  /** The lines of `users` that name what a review saw written in `paths`. */
  #usesOfWritten(reading: Reading, paths: readonly string[], users: readonly string[]): Use[] | undefined {
    const written = paths.map((path) => reading.files[path].imprint?.names);
    if (written.includes(undefined)) return undefined;
    const names = new Set(written.flat());
    const lines = names.size > 0 ? users.flatMap((user) => linesOfText(user, this.#source(user)?.text ?? "")) : [];
    return usesOf((name) => names.has(digestOf(name)), lines);
  }

  /** All that was read is still there. The base may have taken in some of the edits, as from the bottom of a stack. */
  #hasSameEdits({ path, hash, diff }: DueFile, file: FileReading): boolean {
    const [then, now] = [file.imprint?.edits, sealsOfEdits(diff())];
    const lines = this.#plainLines(path);
    const read = followReading(file, { hash, lines });
    if (!then || read.some((range) => !range.now)) return false;
    const hunksThen = then.join() === now.join() ? hunksOf(file.change) : [];
    return diff().hunks.every((hunk, at) => {
      if (read.some((range) => contains(range.now!, siteOf(hunk, lines.length)))) return then.includes(now[at]);
      // An edit that was not served, such as layout, has no place that was read. Any other must keep its own.
      return at in hunksThen && !read.some((range) => contains(range.then, siteOf(hunksThen[at], file.lines)));
    });
  }

  /** A shallow clone cannot compare the two bases, so it looks for the uses that the review did not count. */
  async #linesUnknownTo(reading: Reading, files: readonly DueFile[]): Promise<Line[] | undefined> {
    if (!reading.uses) return undefined;
    const { project: { work }, finder: { index }, dueAt } = this.#judged;
    const known = new Set(reading.uses);
    const lines = await linesNaming({ index, work, source: this.#source }, [...await this.#names(files)]);
    return lines.filter(({ path, line, digest }) => {
      const [due, seen] = [dueAt(path), fileIn(reading, path)];
      const baseThen = seen?.change ? seen.change.baseHash : seen?.hash;
      if (known.has(digest) || baseThen === (due ? due.baseHash : this.#source(path)?.hash)) return false;
      return !due || !isAdded(due.diff().hunks, line);
    });
  }

  async #usesAmong(lines: readonly Line[], files: readonly DueFile[]): Promise<Use[]> {
    const names = await this.#names(lines.length > 0 ? files : []);
    return names.size > 0 ? usesOf((name) => names.has(name), lines) : [];
  }

  async #names(files: readonly DueFile[]): Promise<Set<string>> {
    const names = new Set<string>();
    for (const due of files) for (const name of await this.#namesOf(due)) names.add(name);
    return names;
  }
}
