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

/** A finding about the change as a whole, such as a criterion that it does not meet, cites line 0. */
export function hasLine({ startLine }: LineRange): boolean {
  return startLine > 0;
}

/** With today's line numbers, if the code is still there. */
export function citedToday(citation: Citation, today: Today | undefined): CitedLines {
  return citedLinesOf(hasLine(citation) && today?.follow(citation) || citation);
}

export function citedLinesOf(citation: Citation): CitedLines {
  const { path, startLine, endLine, base, code } = citation;
  const location = hasLine(citation) ? formatLocation(citation) : path || "the whole change";
  return { location, path, startLine, endLine, base, code };
}
