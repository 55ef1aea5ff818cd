import type { LineRange } from "../../base/range.ts";
import type { Citation } from "../../debate/state/citation.ts";
import { formatLocation } from "../../debate/state/location.ts";
import type { Today } from "../../debate/views/today.ts";

export interface CitedLines extends LineRange {
  location: string;
  path: string;
  /** The lines are those of the merge base. */
  base?: boolean;
  /** Masked. A long range keeps only its beginning. */
  code: string[];
}

/** With today's line numbers, if the code is still there. */
export function citedToday(citation: Citation, today: Today | undefined): CitedLines {
  return citedLinesOf(today?.follow(citation) ?? citation);
}

export function citedLinesOf(citation: Citation): CitedLines {
  const { path, startLine, endLine, base, code } = citation;
  return { location: formatLocation(citation), path, startLine, endLine, base, code };
}
