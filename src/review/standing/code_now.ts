// The code in which the ledger looks for findings.
import { memoize, remember } from "../../base/collections.ts";
import type { LineRange } from "../../base/range.ts";
import type { CodeNow } from "../../debate/standing/ledger.ts";
import { locate } from "../../debate/state/citation.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { isSource } from "../review.ts";

/** The workspace, taking each ruling of pre-existing as it was given. */
export function codeIn(workspace: Workspace): CodeNow {
  const linesOf = memoize((path: string) => {
    const read = workspace.read(path);
    return isSource(read) ? read.lines : undefined;
  });
  const places = new Map<string, LineRange | undefined>();
  return {
    has: (path) => linesOf(path) !== undefined,
    locate: (citation, path) =>
      remember(places, `${citation.digest} ${citation.startLine} ${path}`, () => locate(citation, linesOf(path) ?? [])),
    newPaths: [],
    isPreExisting: ({ issue }) => issue.introduced === false,
  };
}
