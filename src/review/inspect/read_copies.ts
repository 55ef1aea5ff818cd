import { distinct, memoize } from "../../base/collections.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import type { CopyOf } from "../../debate/views/report_sources.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { isSource } from "../../workspace/read_content.ts";
import { copyIn } from "../follow/past_files.ts";
import type { Services } from "../services.ts";

/** Finds the versions of the files that these sessions cite: among the stored copies, or else in the workspace. */
export function copiesOf({ store }: Services, sessions: readonly Session[], workspace?: Workspace): CopyOf {
  const issues = sessions.flatMap(issuesOf);
  const ids = [...sessions.flatMap(({ id, previous }) => [id, previous]), ...issues.map((issue) => issue.carriedFrom)];
  const holders = distinct(ids);
  return memoize((hash) => {
    if (!hash) return undefined;
    const copy = copyIn(store, holders, hash);
    if (copy) return copy.lines;
    // A file that an earlier review spared this one has no copy here.
    const path = issues.find(({ citation }) => citation.hash === hash)?.citation.path;
    const read = path === undefined ? undefined : workspace?.read(path);
    return isSource(read) && read.hash === hash ? read.lines : undefined;
  });
}
