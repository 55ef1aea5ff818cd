// Lays out claims with their code, file by file, so that a line which several of them need is shown once.
import { contains, type LineRange, mergeRanges } from "../base/range.ts";
import { oneLine } from "../base/text.ts";
import { byteLength } from "../base/tokens.ts";
import type { Issue } from "../debate/state/issue.ts";
import type { Location } from "../debate/state/location.ts";
import { claimText } from "./claim_text.ts";
import { Page, type Stretch } from "./code_page.ts";

/** Lines that the judge of a claim needs. */
export interface Exhibit extends Stretch {
  /** Exhibits with the same key lie in the same version of a file, marked in the same way. */
  key: string;
  /** The most that is worth showing around them, such as their function. */
  within?: LineRange;
  /** Shown too, wherever the rest is cut: the signature of that function. */
  head?: LineRange;
  /** The step of the claim that it shows, where that is now. */
  step?: Location;
}

export interface ShownClaim {
  issue: Issue;
  exhibits: Exhibit[];
}

export interface Layout {
  /** Lines shown on each side of the cited ones. */
  margin: number;
  /** The bytes that a page has for claims. */
  room: number;
}

/** What a claim leads to, such as a caller, gets this much less of a margin than the claim's own code. */
const SIDE_MARGIN_DIVISOR = 3;

/** In order of file and line, which tells nothing of their grades. With `cut`, code is left out to stay in the room. */
export function layOutClaims(claims: readonly ShownClaim[], layout: Layout, { cut = false } = {}): string {
  const sorted = claims.toSorted((a, b) => byPlace(a.issue, b.issue));
  const textsByPath = Map.groupBy(sorted, ({ issue }) => issue.citation.path);
  const exhibitsByPath = Map.groupBy(claims.flatMap(({ exhibits }) => exhibits), ({ path }) => path);
  const sections: string[] = [];
  const addCode = (path: string) => {
    for (const exhibits of Map.groupBy(exhibitsByPath.get(path) ?? [], ({ key }) => key).values()) {
      const bytesLeft = cut ? layout.room - byteLength(sections.join("\n\n")) : Infinity;
      sections.push(...excerptsOf(exhibits, layout.margin, bytesLeft));
    }
  };

  for (const [path, inFile] of textsByPath) {
    sections.push(
      oneLine(`## Claims about ${path || "the whole change"}`),
      ...inFile.map(({ issue, exhibits }) => claimText(issue, layout.room, exhibits.flatMap(({ step }) => step ?? []))),
    );
    addCode(path);
  }
  const otherPaths = [...exhibitsByPath.keys()].filter((path) => !textsByPath.has(path)).sort();
  if (otherPaths.length > 0) sections.push("## Other code that the claims lead to");
  otherPaths.forEach(addCode);
  return sections.join("\n\n");
}

export function byPlace({ citation: a }: Issue, { citation: b }: Issue): number {
  if (a.path !== b.path) return a.path < b.path ? -1 : 1;
  return a.startLine - b.startLine;
}

/** The exhibits of one version of a file. */
function excerptsOf(exhibits: readonly Exhibit[], margin: number, maxBytes: number): string[] {
  if (maxBytes <= 0) return [];
  const lead = exhibits.find(({ about }) => !about) ?? exhibits[0];
  const page = new Page(maxBytes);
  for (const range of mergeRanges(exhibits.flatMap((exhibit) => rangesOf(exhibit, margin)))) {
    const held = exhibits.filter((exhibit) => contains(range, exhibit));
    const about = held.every((exhibit) => exhibit.about) ? held[0]?.about : undefined;
    if (page.add({ ...lead, ...range, about }) < range.endLine) break;
  }
  return page.excerpts;
}

function rangesOf(exhibit: Exhibit, margin: number): LineRange[] {
  const { startLine, endLine, within = exhibit, head, about } = exhibit;
  const lines = about ? Math.floor(margin / SIDE_MARGIN_DIVISOR) : margin;
  const widened = {
    startLine: Math.min(startLine, Math.max(within.startLine, startLine - lines)),
    endLine: Math.max(endLine, Math.min(within.endLine, endLine + lines)),
  };
  return head ? [head, widened] : [widened];
}
