// Chooses the claims of one brief, and how much code each is given.
import { byteLength } from "../base/tokens.ts";
import { bySeverity, type Issue } from "../debate/state/issue.ts";
import { byPlace, type Exhibit, layOutClaims, type ShownClaim } from "./claim_code.ts";
import { claimText } from "./claim_text.ts";

export type ExhibitsOf = (issue: Issue) => Promise<Exhibit[]>;

export interface ClaimPage {
  text: string;
  shown: Issue[];
  /** Those that did not fit, in the order in which later pages hold them. */
  rest: Issue[];
}

export interface ClaimBudget {
  /** What the claims must fit in. */
  room: number;
  /** What this many claims are worth. More code than the least is added only while they stay within it. */
  worth(claims: number): number;
}

/** Lines on each side of the cited ones, within their function. A short function is whole at any of them. */
const MARGINS = [5, 8, 11, 15, 20, 26, 34, 45, 60, 90];
/** Once there must be several pages, a little more code saves more calls than a fuller page does. */
const PAGED_MARGIN = 11;
/** Stands in for a function, where none is known. */
const NEIGHBOURHOOD_LINES = 40;

/** Claims about one function stay together, and the function with the worst claim comes first. */
export function worstFirst(issues: readonly Issue[]): Issue[] {
  // An import has put its results in this order already, and by rule as well.
  if (issues.every(({ source }) => source)) return [...issues];
  const sorted = issues.toSorted((a, b) => bySeverity(a, b) || byPlace(a, b));
  return [...Map.groupBy(sorted, neighbourhoodOf).values()].flat();
}

function neighbourhoodOf({ citation, impact }: Issue): string {
  return `${citation.path}\n${impact?.definition ?? Math.floor(citation.startLine / NEIGHBOURHOOD_LINES)}`;
}

/** As many of the issues, from the first, as fit. */
export async function pageOfClaims(
  issues: readonly Issue[],
  exhibitsOf: ExhibitsOf,
  { room, worth }: ClaimBudget,
): Promise<ClaimPage> {
  const candidates = await withExhibits(issues, exhibitsOf, room);
  const sizeOf = (claims: readonly ShownClaim[], margin: number) => byteLength(layOutClaims(claims, { margin, room }));
  const holdsAll = candidates.length === issues.length && sizeOf(candidates, MARGINS[0]) <= room;
  let claims = candidates;
  if (!holdsAll) {
    const count = mostThatFit(candidates.length, (count) => sizeOf(candidates.slice(0, count), PAGED_MARGIN) <= room);
    claims = candidates.slice(0, count);
  }
  const allowance = Math.min(room, worth(claims.length));
  const margins = mostThatFit(MARGINS.length, (count) => sizeOf(claims, MARGINS[count - 1]) <= allowance);
  const layout = { margin: MARGINS[margins - 1], room };
  return {
    text: layOutClaims(claims, layout, { cut: sizeOf(claims, layout.margin) > room }),
    shown: claims.map(({ issue }) => issue),
    rest: issues.slice(claims.length),
  };
}

/** Code is looked up only for as many claims as could fit without any. */
async function withExhibits(issues: readonly Issue[], exhibitsOf: ExhibitsOf, room: number): Promise<ShownClaim[]> {
  const claims: ShownClaim[] = [];
  let bytes = 0;
  for (const issue of issues) {
    bytes += byteLength(claimText(issue, room));
    if (bytes > room && claims.length > 0) break;
    claims.push({ issue, exhibits: await exhibitsOf(issue) });
  }
  return claims;
}

/** The largest count up to `most` that fits, and at least 1. Whatever fits, any smaller count does too. */
function mostThatFit(most: number, fits: (count: number) => boolean): number {
  let [low, high] = [1, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
