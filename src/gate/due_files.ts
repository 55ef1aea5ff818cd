// Which files a review that started now would have to read.
import { costsVerdict, type Skipped } from "../base/skip.ts";
import { pacer } from "../base/work.ts";
import type { Session } from "../debate/state/session.ts";
import type { Project } from "../review/open_project.ts";
import { commitOf, type GitBase } from "../review/scope/find_base.ts";
import { type BaseReader, filesInScope, type ScopeRequest, withCommit } from "../review/scope/scope.ts";
import { whySkipped } from "../review/units/plan_files.ts";

interface DueFiles {
  due: string[];
  exempt: Skipped[];
}

/** Those of the whole change since `base`, or else those of the session's target. */
export async function dueFiles(
  project: Project,
  session: Session,
  base: GitBase | undefined,
  exclude: string[],
): Promise<DueFiles> {
  if (base) return await dueIn(project, session, { target: ".", base, exclude, alwaysFullPatterns: [] });
  const ownBase = session.base?.kind === "git" ? session.base : undefined;
  const request = { target: session.target, base: ownBase, exclude, alwaysFullPatterns: [] };
  const found = await dueIn(project, session, request);
  if (JSON.stringify(exclude) === JSON.stringify(session.project.exclude)) return found;
  // An exclusion that was added after the review does not hide a file that came with it.
  const earlier = await dueIn(project, session, { ...request, exclude: session.project.exclude });
  return { ...found, due: [...new Set([...found.due, ...earlier.due])] };
}

async function dueIn(project: Project, { plan }: Session, request: ScopeRequest): Promise<DueFiles> {
  const { workspace, work } = project;
  const { subjects, skipped } = await filesInScope(project, request);
  const due: string[] = [];
  const pace = pacer(work);
  const sortSubjects = async (readBase: BaseReader) => {
    for (const [done, subject] of subjects.entries()) {
      await pace();
      work.progress?.(done, subjects.length, "Comparing");
      const { path, from } = subject;
      if (plan.files.has(path)) {
        due.push(path);
        continue;
      }
      const [read, before] = [workspace.read(path), readBase(from ?? path)];
      const reason = whySkipped(subject, read, before, path === request.target);
      if (reason) skipped.push({ path, reason });
      else if (read || before) due.push(path);
    }
  };
  const commit = commitOf(request.base);
  await (commit ? withCommit(project, commit, sortSubjects) : sortSubjects(() => undefined));
  // Source that the session itself left unread is reported as that.
  const known = new Set(plan.skipped.filter(costsVerdict).map(({ path }) => path));
  const unreadable = skipped.filter((entry) => costsVerdict(entry) && !known.has(entry.path)).map(({ path }) => path);
  return { due: [...due, ...unreadable], exempt: skipped.filter((entry) => !costsVerdict(entry)) };
}
