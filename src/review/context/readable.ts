import { memoize } from "../../base/collections.ts";
import { globMatcher } from "../../base/glob.ts";
import { skipReasonOf } from "../../workspace/source.ts";
import type { SessionCode } from "../session_code.ts";

/** Whether a file may be served as context: it is there, and is neither excluded nor generated. */
export function readable(code: Pick<SessionCode, "session" | "source">): (path: string) => boolean {
  const isExcluded = globMatcher(code.session.project.exclude);
  return memoize((path) => {
    const source = code.source(path);
    if (!source || code.session.plan.files.has(path)) return source !== undefined;
    return !isExcluded(path) && !skipReasonOf(path, source);
  });
}
