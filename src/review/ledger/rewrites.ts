// What has taken the place of flawed code that is gone, if the change under review did that.
import { hashOf } from "../../base/hash.ts";
import type { Definition } from "../../base/outline.ts";
import { contains, lineCount, type LineRange, linesOf, overlaps } from "../../base/range.ts";
import { closestRun, countHeld } from "../../base/words.ts";
import { isProsePath } from "../../base/file_kinds.ts";
import type { CodeMark } from "../../ledger/entries.ts";
import { asNeighbour, type Setting } from "../../code/shape/find_tokens.ts";
import { spellingOf, type Token, withoutComments } from "../../code/shape/token.ts";
import type { Citation } from "../../debate/state/citation.ts";
import { isSevere } from "../../debate/state/issue.ts";
import { type DueFile, dueUnder, renamedSince } from "../../ledger/change.ts";
import type { Recorded } from "../../ledger/standing.ts";
import { addedBy, editsNewLines, followRange, siteOf } from "../../plan/hunks.ts";
import { GONE } from "../../plan/plan.ts";
import type { Version } from "../session_code.ts";
import { citationIn } from "../follow/code_finder.ts";
import type { Judged } from "./judged.ts";

/** A citation keeps no more of its lines. */
const MAX_SITE_LINES = 40;

/** `isOfChange`: a review of this very change recorded the finding. */
export async function rewriteOf(
  judged: Judged,
  { finding, review }: Recorded,
  isOfChange: boolean,
): Promise<Citation | undefined> {
  const { change, finder, atBase } = judged;
  const { code, scope } = finding;
  const { path } = code.citation;
  const own = dueUnder(change, path) ?? (isOfChange ? renamedSince(review, path, change) : undefined);
  const [name, setting] = [scope.at(-1), code.tokens?.setting];

  // The change may rewrite code that its base has, and then its hunks say where.
  const inBase = own && await finder.find(code, undefined, { read: () => atBase.read(own.path), changedPaths: [] });
  if (inBase) {
    const [file, edited] = [finder.content.read(own.path), followRange(own.diff().hunks, inBase)];
    const site = file && lineCount(edited) > 1 ? await siteAmong(judged, own, file, [edited], setting) : edited;
    return placeIn(judged, own, site, code.citation);
  }

  // A lesser flaw that only another change ever had is not worth a turn of the Critic.
  if (!isOfChange && !isSevere(finding.severity)) return undefined;

  const hasMoved = !finder.content.read(path)?.lines.some((line) => name && line.includes(name));
  const gaining = change.files.filter((due) =>
    due !== own && due.diff().added.some((line) => name && line.includes(name))
  );
  // A namesake in another file is this definition only if that was the change's own, or its whole file is gone.
  const mayHaveMoved = hasMoved && (isOfChange || !atBase.read(path));
  for (const due of [...own ? [own] : [], ...mayHaveMoved ? gaining : []]) {
    const file = name ? finder.content.read(due.path) : undefined;
    if (!file?.lines.some((line) => line.includes(name!))) continue;
    const siteIn = (homes: readonly LineRange[]) => siteAmong(judged, due, file, homes, setting);
    const needsNeighbours = due !== own && !isOfChange;
    // Most files lack them altogether, and need no outline.
    if (needsNeighbours && !(await siteIn([{ startLine: 1, endLine: file.lines.length }])).hasNeighbours) continue;
    const homes = definitionsNamed(await finder.outlineOf(due.path, file), scope);
    if (homes.length === 0) continue;
    if (!await areRewritten(judged, due, file, homes, scope)) {
      return isOfChange ? rewrittenElsewhere(judged, code, own) : undefined;
    }
    const site = await siteIn(homes);
    if (!needsNeighbours || site.hasNeighbours) return placeIn(judged, due, site, code.citation);
  }

  // Its definition is renamed or deleted, or it had none. Then the file stands for it, in the change that had the flaw.
  if (!isOfChange) return undefined;
  const file = own && finder.content.read(own.path);
  if (!file) return rewrittenElsewhere(judged, code);
  const site = await siteAmong(judged, own, file, [{ startLine: 1, endLine: file.lines.length }], setting);
  const isReverted = change.base && site.hasNeighbours && !editsNewLines(own.diff().hunks, site);
  return isReverted ? rewrittenElsewhere(judged, code, own) : placeIn(judged, own, site, code.citation);
}

/** Its old place is as the base has it. These are added lines with its words: all, or in its own file the most telling. */
function rewrittenElsewhere(judged: Judged, { citation, words = [] }: CodeMark, own?: DueFile): Citation | undefined {
  const others = judged.change.files.filter((due) => due !== own && !isProsePath(due.path));
  for (const due of words.length > 0 ? [...own ? [own] : [], ...others] : []) {
    const wanted = due === own ? words.slice(0, 1) : words;
    if (countHeld(wanted, due.diff().added) < wanted.length) continue;
    for (const added of due.diff().hunks.map(addedBy)) {
      const lines = linesOf(judged.finder.content.read(due.path)!.lines, added);
      const { offset, length, held } = closestRun(wanted, lines, lineCount(citation));
      const startLine = added.startLine + offset;
      if (held === wanted.length) return placeIn(judged, due, { startLine, endLine: startLine + length - 1 }, citation);
    }
  }
}

/** Those with the same names around them, or else any of that name, as after its class was renamed. */
function definitionsNamed(outline: readonly Definition[], scope: readonly string[]): Definition[] {
  const named = outline.filter(({ name }) => name === scope.at(-1));
  const scopeOf = (inner: Definition) => outline.filter((outer) => contains(outer, inner)).map(({ name }) => name);
  const exact = named.filter((definition) => scopeOf(definition).join("\n") === scope.join("\n"));
  return exact.length > 0 ? exact : named;
}

/** In more than layout, comments and local names. */
async function areRewritten(
  { finder, atBase, change }: Judged,
  due: DueFile,
  file: Version,
  homes: readonly LineRange[],
  scope: readonly string[],
): Promise<boolean> {
  const before = atBase.read(due.path);
  if (!change.base || !before) return true;
  if (!homes.some((home) => editsNewLines(due.diff().hunks, home))) return false;
  const spelled = (version: Version, ranges: readonly LineRange[]) =>
    finder.recall(due.path, version, ["spelling", ranges], async () => {
      const tokens = await finder.tokensOf(due.path, version);
      const inside = tokens.filter((token) => ranges.some((range) => overlaps(token, range)));
      return hashOf(spellingOf(inside, { comments: true, localNames: true }));
    });
  const oldHomes = definitionsNamed(await finder.outlineOf(due.path, before), scope);
  return await spelled(before, oldHomes) !== await spelled(file, homes);
}

/** Between what is left of the code's neighbours, or else where the change first edits `homes`. */
async function siteAmong(
  { finder }: Judged,
  due: DueFile,
  file: Version,
  homes: readonly LineRange[],
  setting: Setting | undefined,
): Promise<LineRange & { hasNeighbours?: boolean }> {
  const between = setting && await finder.recall(due.path, file, ["between", setting, homes], async () => {
    const tokens = withoutComments(await finder.tokensOf(due.path, file));
    return placeBetween(tokens, setting, (token) => homes.some((home) => overlaps(token, home)));
  });
  if (between) return { ...between, hasNeighbours: true };
  const sites = due.diff().hunks.map((hunk) => siteOf(hunk, file.lines.length));
  const home = homes.find((one) => sites.some((site) => overlaps(site, one))) ?? homes[0];
  const site = sites.find((one) => overlaps(one, home)) ?? home;
  return { startLine: Math.max(site.startLine, home.startLine), endLine: Math.min(site.endLine, home.endLine) };
}

/** So many equal tokens beside a place are no chance. */
const TELLING_TOKENS = 5;

function placeBetween(
  tokens: readonly Token[],
  { before, after }: Setting,
  isInside: (token: Token) => boolean,
): LineRange | undefined {
  const words = tokens.map(asNeighbour);
  const longestRun = (wanted: readonly string[], step: 1 | -1, from: number) => {
    let best = { index: -1, run: 0 };
    for (let index = from; index < tokens.length; index++) {
      const start = step === 1 ? index + 1 : index - 1;
      let run = 0;
      while (run < wanted.length && words[start + step * run] === wanted[run]) run++;
      if (run > best.run && isInside(tokens[index])) best = { index, run };
    }
    return best.run >= Math.min(TELLING_TOKENS, wanted.length) ? tokens[best.index] : undefined;
  };
  const first = longestRun(before, -1, 0);
  const last = longestRun(after, 1, first ? tokens.indexOf(first) : 0);
  const known = first ?? last;
  return known && { startLine: known.startLine, endLine: (last ?? known).endLine };
}

/** With its file deleted, the finding keeps citing the flawed code. */
export function placeIn({ finder }: Judged, { path }: DueFile, range: LineRange, flawed: Citation): Citation {
  const file = finder.content.read(path);
  if (!file?.lines.length) return { ...flawed, hash: file?.hash ?? GONE };
  const startLine = Math.max(1, Math.min(range.startLine, file.lines.length));
  const count = Math.max(1, Math.min(lineCount(range), MAX_SITE_LINES, file.lines.length - startLine + 1));
  return citationIn(path, { startLine, endLine: startLine + count - 1 }, file);
}
