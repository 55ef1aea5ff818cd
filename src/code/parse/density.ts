// A parse costs time and memory by the token, so 3 MB of table can take twenty times as long as 3 MB of code.
import { MAX_PARSED_LINE_MARKS, MAX_PARSED_MARKS } from "../../base/limits.ts";

/** Why a text is not worth parsing, if it is not. Brackets and separators stand in for its tokens. */
export function whyTooDense(text: string): string | undefined {
  if (text.length <= MAX_PARSED_LINE_MARKS) return undefined;
  let marks = 0;
  for (const [line] of text.matchAll(/[^\n]+/g)) {
    const onLine = line.replace(/[^()[\]{},;.]+/g, "").length;
    if (onLine > MAX_PARSED_LINE_MARKS) return `a line has over ${MAX_PARSED_LINE_MARKS} brackets and separators`;
    marks += onLine;
  }
  return marks > MAX_PARSED_MARKS ? `it has over ${MAX_PARSED_MARKS} brackets and separators` : undefined;
}
