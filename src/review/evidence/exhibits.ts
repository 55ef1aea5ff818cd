// Finds the code that goes with a claim in a brief.
import { remember } from "../../base/collections.ts";
import type { Definition } from "../../base/outline.ts";
import { contains, lineCount, type LineRange } from "../../base/range.ts";
import { clip } from "../../base/text.ts";
import type { Exhibit } from "../../briefs/claim_code.ts";
import { argumentsOn } from "../../briefs/claim_text.ts";
import type { Stretch } from "../../briefs/code_page.ts";
import { isLongRemoval } from "../../briefs/code_rows.ts";
import { type Citation, locate } from "../../debate/state/citation.ts";
import { hasPendingFix, type Impact, type Issue, lastStep } from "../../debate/state/issue.ts";
import { formatLocation } from "../../debate/state/location.ts";
import { enclosingDefinition } from "../../plan/definitions.ts";
import { followRange, removedBy, siteOf } from "../../plan/hunks.ts";
import { readable } from "../context/readable.ts";
import type { SessionCode, Version } from "../session_code.ts";
import { fixStretches } from "./fix_diff.ts";

/** An exhibit without its lines: one version of a file, as it is shown. */
type Shown = Omit<Exhibit, keyof LineRange>;

const CALLERS = 3;
const CALLEES = 3;
const CALLEE_LINES = 16;
const CALLS_FOLLOWED = 12;
const CITED_LINES = 30;
const FIX_LINES = 120;
const SIGNATURE_LINES = 3;
const LINE_CHARS = 400;

/** Serves one brief. Each version of a file is prepared once, however many claims lie in it. */
export class ExhibitFinder {
  readonly #code: SessionCode;
  readonly #versions = new Map<string, Shown>();
  readonly #outlines = new Map<string, Promise<Definition[]>>();
  readonly #fixes = new Map<string, Exhibit[]>();
  readonly #isReadable: (path: string) => boolean;

  constructor(code: SessionCode) {
    this.#code = code;
    this.#isReadable = readable(code);
  }

  /** The cited lines in their function, the diff of a pending fix, what the two roles cited, callers and callees. */
  async exhibitsOf(issue: Issue): Promise<Exhibit[]> {
    if (issue.question) return await this.#ofQuestion(issue);
    const { citation, fix, precedent, impact } = issue;
    const diff = hasPendingFix(issue) ? this.#diffOfFix(issue) : [];
    const fixed = diff.find(({ path, base }) => path === citation.path && !base && !citation.base);
    const cited = fixed ? { ...fixed, ...firstLines(citation, CITED_LINES) } : this.#cited(citation);
    const exhibits = [await this.#inItsFunction(cited), ...diff];
    const inItsPlace = cited.base && this.#inPlaceOf(citation);
    if (inItsPlace) exhibits.push(await this.#inItsFunction(inItsPlace));
    if (fix?.before && !diff.some(({ path }) => path === fix.before!.path)) {
      exhibits.push({ ...this.#cited(fix.before), about: `${issue.id}, before the change` });
    }
    exhibits.push(...await this.#stepsOf(issue));
    const argued = argumentsOn(issue).flatMap(({ step }) => step.citation ?? []);
    // A precedent holds only while its refutation is in the file, and has the lines that this has today.
    const today = precedent && !precedent.refutation.base && this.#source(precedent.refutation.path);
    if (precedent) argued.push(today ? { ...precedent.refutation, hash: today.hash } : precedent.refutation);
    for (const each of argued) exhibits.push({ ...this.#cited(each), about: `cited on ${issue.id}` });
    if (impact && diff.length === 0) exhibits.push(...this.#callers(impact));
    exhibits.push(...await this.#callees(issue, exhibits[0], diff));
    return exhibits.filter((exhibit) => lineCount(exhibit) > 0 && exhibit.endLine <= exhibit.lines.length);
  }

  /** It has no code of its own: only the diff of a fix, and what the two roles cited. */
  async #ofQuestion(issue: Issue): Promise<Exhibit[]> {
    const isFixed = hasPendingFix(issue);
    const steps = [...argumentsOn(issue).map(({ step }) => step), isFixed ? lastStep(issue, "FIX") : undefined];
    const exhibits = isFixed ? this.#diffOfFix(issue) : [];
    exhibits.push(...await this.#stepsOf(issue));
    for (const citation of steps.flatMap((step) => step?.citation ?? [])) {
      exhibits.push(await this.#inItsFunction(this.#cited(this.#today(citation))));
    }
    return exhibits;
  }

  async #stepsOf({ id, via = [] }: Issue): Promise<Exhibit[]> {
    const exhibits: Exhibit[] = [];
    for (const step of via.map((citation) => this.#today(citation))) {
      exhibits.push({ ...await this.#inItsFunction(this.#cited(step)), about: `a step of ${id}`, step });
    }
    return exhibits;
  }

  /** The same code where it is now, if the file still has it. */
  #today(citation: Citation): Citation {
    const source = citation.base ? undefined : this.#source(citation.path);
    const place = source && source.hash !== citation.hash && locate(citation, source.lines);
    return place ? { ...citation, ...place, hash: source.hash } : citation;
  }

  #cited(citation: Citation): Exhibit {
    const { path, base, hash } = citation;
    const inPlace = base && this.#whereRemoved(citation);
    if (inPlace) return inPlace;
    const source = base ? undefined : this.#source(path);
    const version = source?.hash === hash ? source : this.#code.copyOf(hash);
    if (!version) return fromRecord(citation);
    const shown = this.#shown(path, version, base);
    const isOld = !base && source !== undefined && version !== source;
    return { ...shown, ...firstLines(citation, CITED_LINES), reason: isOld ? "as it was when cited" : shown.reason };
  }

  /** Lines that the change removed are shown beside what stands in their place, unless there are too many. */
  #whereRemoved(citation: Citation): Exhibit | undefined {
    const source = this.#source(citation.path);
    const shown = source?.lines.length ? this.#shown(citation.path, source) : undefined;
    const hunk = shown?.diff?.hunks.find((hunk) => contains(removedBy(hunk), citation));
    if (!shown?.diff || !hunk || isLongRemoval(shown.diff.baseLines, [removedBy(hunk)])) return undefined;
    return { ...shown, ...firstLines(siteOf(hunk, shown.lines.length), 2) };
  }

  /** What the file has today where the base had these lines. */
  #inPlaceOf(citation: Citation): Exhibit | undefined {
    const source = this.#source(citation.path);
    if (!source?.lines.length) return undefined;
    const shown = this.#shown(citation.path, source);
    const line = Math.min(followRange(shown.diff?.hunks ?? [], citation).startLine, source.lines.length);
    return { ...shown, startLine: line, endLine: line };
  }

  async #inItsFunction(cited: Exhibit): Promise<Exhibit> {
    if (cited.within || !this.#code.hasWorkspace) return cited;
    const { index, work } = this.#code;
    const { key, path, lines } = cited;
    const outline = await remember(this.#outlines, key, () => index.outlineOfText(path, lines.join("\n"), work));
    const definition = enclosingDefinition(outline, cited);
    // The lines around a constant or a field say more about it than its own one or two do.
    if (!definition || lineCount(definition) < SIGNATURE_LINES) {
      return { ...cited, within: { startLine: 1, endLine: lines.length } };
    }
    const opening = firstLines(definition, SIGNATURE_LINES);
    const named = lines.slice(opening.startLine - 1, opening.endLine).findIndex((line) =>
      line.includes(definition.name)
    );
    return { ...cited, within: definition, head: firstLines(definition, Math.max(0, named) + 1) };
  }

  /** One call from each of a few callers. A finding of 2.0.0 knows only the places around its calls. */
  #callers({ callers, uses, definition = "this file" }: Impact): Exhibit[] {
    const calls = callers ?? uses.map(({ path, endLine }) => ({ path, line: endLine, within: undefined }));
    const byCaller = Map.groupBy(calls, ({ path, within }) => `${path}\n${within}`);
    const exhibits: Exhibit[] = [];
    for (const [{ path, line, within: caller }] of [...byCaller.values()].slice(0, CALLERS)) {
      const source = this.#source(path);
      if (!source) continue;
      const call = { startLine: line, endLine: line };
      const within = uses.find((use) => use.path === path && contains(use, call));
      const about = caller ? `${caller} uses ${definition}` : `a use of ${definition}`;
      exhibits.push({ ...this.#shown(path, source), ...call, within, about });
    }
    return exhibits;
  }

  /** The definitions that the claim names and its function calls, then those that the cited or fixed lines call. */
  async #callees({ summary, trigger, source }: Issue, cited: Exhibit, diff: readonly Exhibit[]): Promise<Exhibit[]> {
    const { path } = cited;
    // A tool's results come by the thousand, and each definition may cost a parse.
    if (source || cited.base || !this.#source(path)) return [];
    const words = new Set(`${summary} ${trigger ?? ""}`.match(/[\p{L}\p{N}_$]+/gu));
    const found = await this.#code.index.names({ asked: [path] }, this.#code.work, async (names) => {
      const inFunction = await names.callsOn(path, [cited.head ? cited.within! : cited]);
      const named = inFunction.filter(({ name }) => words.has(name));
      const changed = diff.filter((part) => part.path === path && !part.base);
      const calls = [...named, ...await names.callsOn(path, [cited]), ...await names.callsOn(path, changed)];
      return await names.definitionsOf(calls.slice(0, CALLS_FOLLOWED).map((mention) => ({ path, mention })));
    });
    const exhibits = new Map<LineRange, Exhibit>();
    for (const { path: home, declaration } of found.filter((declared) => declared !== undefined)) {
      const isOwn = home === path && contains(declaration, cited);
      if (isOwn || exhibits.size >= CALLEES || !this.#isReadable(home)) continue;
      const shown = this.#shown(home, this.#source(home)!);
      const about = `defines ${declaration.name}`;
      exhibits.set(declaration, { ...shown, ...firstLines(declaration, CALLEE_LINES), within: declaration, about });
    }
    return [...exhibits.values()];
  }

  /** The parts of the fix that lie nearest to the claim. */
  #diffOfFix({ fix, citation }: Issue): Exhibit[] {
    if (!this.#code.hasWorkspace) return [];
    const all = (fix?.unfixed ?? []).flatMap(({ path, hash }) => {
      const key = `fix ${hash} ${path}`;
      return remember(this.#fixes, key, () => keyed(key, fixStretches(this.#code, { path, before: hash })));
    });
    const distance = ({ path, startLine }: Exhibit) =>
      path === citation.path ? Math.abs(startLine - citation.startLine) : Number.MAX_SAFE_INTEGER;
    const nearest: Exhibit[] = [];
    let linesLeft = FIX_LINES;
    for (const exhibit of all.sort((a, b) => distance(a) - distance(b))) {
      if (linesLeft <= 0) break;
      nearest.push({ ...exhibit, ...firstLines(exhibit, linesLeft) });
      linesLeft -= lineCount(exhibit);
    }
    return nearest;
  }

  #source(path: string): Version | undefined {
    return this.#code.hasWorkspace ? this.#code.source(path) : undefined;
  }

  #shown(path: string, version: Version, base?: boolean): Shown {
    const key = `${base ? "base" : "file"} ${version.hash} ${path}`;
    return remember(this.#versions, key, () => {
      const diff = base ? undefined : this.#code.diffTo(path, version);
      return {
        key,
        path,
        base,
        reason: base ? "before the change" : "for the claims",
        lines: clipped(version.lines),
        diff,
      };
    });
  }
}

/** Where the file is lost, the record still holds the beginning of the cited lines. */
function fromRecord(citation: Citation): Exhibit {
  const { path, base, startLine, code } = citation;
  const range = firstLines(citation, Math.min(code.length, CITED_LINES));
  const lines = new Array<string>(startLine - 1).concat(code);
  return {
    key: `record ${formatLocation(citation)}`,
    path,
    base,
    reason: "as it was cited",
    lines,
    ...range,
    within: range,
  };
}

function keyed(key: string, stretches: readonly Stretch[]): Exhibit[] {
  const lines = clipped(stretches[0]?.lines ?? []);
  return stretches.map((stretch) => ({ ...stretch, key, lines }));
}

function clipped(lines: readonly string[]): string[] {
  return lines.map((line) => clip(line, LINE_CHARS));
}

function firstLines({ startLine, endLine }: LineRange, most: number): LineRange {
  return { startLine, endLine: Math.min(endLine, startLine + most - 1) };
}
