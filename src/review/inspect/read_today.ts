// Finds again, in the files as they are now, the places that a session recorded.
import { memoize } from "../../base/collections.ts";
import { SHELL_REPLY_SIZE } from "../../base/reply_size.ts";
import { type Citation, citationAt, locate } from "../../debate/state/citation.ts";
import { type Impact, isOpen, type Issue } from "../../debate/state/issue.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import type { CopyOf } from "../../debate/views/report_sources.ts";
import type { Today } from "../../debate/views/today.ts";
import { editsOldLines, followRange, hunksBetween } from "../../plan/hunks.ts";
import { impactsOf } from "../evidence/finding_impact.ts";
import type { Project } from "../open_project.ts";
import { readOptimization } from "../optimization.ts";
import { Review } from "../review.ts";
import { learnSecrets, recallSecrets } from "../scope/recall_secrets.ts";

function reviewIn({ services, workspace, work }: Project, session: Session): Review {
  const call = { services, work, optimization: readOptimization(services.store), size: SHELL_REPLY_SIZE, changed() {} };
  return new Review(call, { ...session, workspace: workspace.root });
}

/** Before today's code is shown beside a session's findings: what it masked must be masked there too. */
export async function recallSecretsOf(project: Project, session: Session): Promise<void> {
  const review = reviewIn(project, session);
  // A shared or pruned review does not say which files held secrets, so they are sought as it sought them.
  if (session.withoutDebate && issuesOf(session).length > 0) await learnSecrets(review, [...session.plan.files.keys()]);
  await recallSecrets(review);
}

/** The project's workspace may be another checkout than the session's. `issues` may be of other sessions too. */
export async function readToday(
  project: Project,
  session: Session,
  issues: readonly Issue[],
  copyOf: CopyOf,
): Promise<Today> {
  const review = reviewIn(project, session);
  const hunksSince = memoize((path: string) =>
    memoize((hash: string) => {
      const before = copyOf(hash);
      return before && hunksBetween(before, review.source(path)!.lines);
    })
  );

  function follow(citation: Citation): Citation | undefined {
    if (citation.base || citation.note) return citation;
    const { path, hash } = citation;
    const source = review.source(path);
    if (!source) return undefined;
    if (source.hash === hash) return citation;
    // A diff tells one of several equal lines from the others, which a search cannot.
    const hunks = hunksSince(path)(hash);
    const isUntouched = hunks && !editsOldLines(hunks, citation);
    const range = isUntouched ? followRange(hunks, citation) : locate(citation, source.lines);
    return range && citationAt({ path, ...range }, source);
  }

  const impacts = await traceAgain(review, issues, follow);
  return { follow, linesOf: (path) => review.source(path)?.lines, impacts };
}

/** Callers come and go in files that no session follows, so they are sought anew. */
async function traceAgain(
  review: Review,
  issues: readonly Issue[],
  follow: Today["follow"],
): Promise<Map<Issue, Impact>> {
  const recorded = new Map<Issue, Issue>();
  for (const issue of issues) {
    const citation = issue.impact && isOpen(issue) && follow(issue.citation);
    if (citation) recorded.set({ ...issue, citation }, issue);
  }
  if (recorded.size === 0) return new Map();
  review.services.recentIndex.clear();
  const traced = await impactsOf(review, [...recorded.keys()]);
  return new Map([...traced].map(([followed, impact]) => [recorded.get(followed)!, impact]));
}
