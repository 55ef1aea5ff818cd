// Finds again, in the files as they are now, the places that a session recorded.
import { memoize } from "../../base/collections.ts";
import { type Citation, citationAt, locate } from "../../debate/state/citation.ts";
import { Draft } from "../../debate/state/draft.ts";
import { type Impact, isOpen, type Issue } from "../../debate/state/issue.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import type { CopyOf, Today } from "../../debate/views/report_sources.ts";
import { editsOldLines, followRange, hunksBetween } from "../../plan/hunks.ts";
import { impactsOf } from "../evidence/finding_impact.ts";
import type { Project } from "../open_project.ts";
import { learnSecrets, recallSecrets } from "../scope/recall_secrets.ts";
import { SessionCode } from "../session_code.ts";

function codeIn({ services, workspace, work }: Project, session: Session): SessionCode {
  return new SessionCode(services, work, new Draft({ ...session, workspace: workspace.root }, Date.now()));
}

/** Before today's code is shown beside a session's findings: what it masked must be masked there too. */
export async function recallSecretsOf(project: Project, session: Session): Promise<void> {
  const code = codeIn(project, session);
  // A shared or pruned review does not say which files held secrets, so they are sought as it sought them.
  if (session.withoutDebate && issuesOf(session).length > 0) await learnSecrets(code, [...session.plan.files.keys()]);
  await recallSecrets(code);
}

/** The project's workspace may be another checkout than the session's. `issues` may be of other sessions too. */
export async function readToday(
  project: Project,
  session: Session,
  issues: readonly Issue[],
  copyOf: CopyOf,
): Promise<Today> {
  const code = codeIn(project, session);
  const hunksSince = memoize((path: string) =>
    memoize((hash: string) => {
      const before = copyOf(hash);
      return before && hunksBetween(before, code.source(path)!.lines);
    })
  );

  function follow(citation: Citation): Citation | undefined {
    if (citation.base || citation.note) return citation;
    const { path, hash } = citation;
    const source = code.source(path);
    if (!source) return undefined;
    if (source.hash === hash) return citation;
    // A diff tells one of several equal lines from the others, which a search cannot.
    const hunks = hunksSince(path)(hash);
    const isUntouched = hunks && !editsOldLines(hunks, citation);
    const range = isUntouched ? followRange(hunks, citation) : locate(citation, source.lines);
    return range && citationAt({ path, ...range }, source);
  }

  project.services.recentIndex.clear();
  const impacts = await traceAgain(code, issues, follow);
  return { follow, linesOf: (path) => code.source(path)?.lines, impacts };
}

/** Callers come and go in files that no session follows, so they are sought anew. */
async function traceAgain(
  code: SessionCode,
  issues: readonly Issue[],
  follow: Today["follow"],
): Promise<Map<Issue, Impact>> {
  const recorded = new Map<Issue, Issue>();
  for (const issue of issues) {
    const citation = issue.impact && isOpen(issue) && follow(issue.citation);
    if (citation) recorded.set({ ...issue, citation }, issue);
  }
  if (recorded.size === 0) return new Map();
  const traced = await impactsOf(code, [...recorded.keys()]);
  return new Map([...traced].map(([followed, impact]) => [recorded.get(followed)!, impact]));
}
