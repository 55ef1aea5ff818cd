import type { LineRange } from "../../base/range.ts";
import { type Citation, citationAt } from "../../debate/state/citation.ts";
import { formatLocation } from "../../debate/state/location.ts";
import type { ReportSources, Today } from "../../debate/views/report_sources.ts";

export interface CitedLines extends LineRange {
  location: string;
  path: string;
  /** The lines are those of the merge base. */
  base?: boolean;
  /** Masked. A long range keeps only its beginning. */
  code: string[];
}

/** A finding about the change as a whole, such as a criterion that it does not meet, cites line 0. */
export function hasLine({ startLine }: LineRange): boolean {
  return startLine > 0;
}

/** With today's line numbers, if the code is still there. */
export function citedToday(citation: Citation, today: Today | undefined): CitedLines {
  return citedLinesOf(hasLine(citation) && today?.follow(citation) || citation);
}

/** The same for one line of the version of a file that has this hash. */
export function locationToday(
  { path, hash = "", line }: { path: string; hash?: string; line: number },
  { copyOf, today }: ReportSources,
): string {
  const place = { path, startLine: line, endLine: line };
  const lines = copyOf?.(hash);
  const now = lines && today?.follow(citationAt(place, { hash, lines }));
  return formatLocation(now ?? place);
}

export function citedLinesOf(citation: Citation): CitedLines {
  const { path, startLine, endLine, base, code } = citation;
  return { location: formatLocation(citation), path, startLine, endLine, base, code };
}
