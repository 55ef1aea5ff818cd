// Which files a review that started now would have to read, and which it would not.
import { memoize } from "../base/collections.ts";
import { codeFirst, costsVerdict, type Skipped } from "../base/skip.ts";
import { pacer } from "../base/work.ts";
import { type GitBase, gitBaseOf, type Session } from "../debate/state/session.ts";
import { GONE } from "../plan/plan.ts";
import type { Project } from "../review/open_project.ts";
import { type BaseReader, filesInScope, withCommit } from "../review/scope/scope.ts";
import { whySkipped } from "../review/units/plan_files.ts";
import { isSource } from "../workspace/read_content.ts";
import type { DueFile, FilesNow } from "./rules/coverage.ts";

export interface DueFiles extends Pick<FilesNow, "hashOf" | "due"> {
  /** Code first. */
  exempt: Skipped[];
}

export interface DueRequest {
  target: string;
  base?: GitBase;
  exclude: readonly string[];
}

export async function dueFiles(project: Project, request: DueRequest): Promise<DueFiles> {
  const { workspace, work } = project;
  const { subjects, skipped } = await filesInScope(project, { ...request, alwaysFullPatterns: [] });
  const due: DueFile[] = [];
  const pace = pacer(work);
  const sortSubjects = async (readBase: BaseReader) => {
    for (const [done, subject] of subjects.entries()) {
      await pace();
      work.progress?.(done, subjects.length, "Comparing");
      const { path, from, note } = subject;
      const [read, before] = [workspace.read(path), readBase(from ?? path)];
      const reason = whySkipped(subject, read, before, path === request.target);
      if (reason) skipped.push({ path, reason });
      else if (read || before) due.push({ path, from, note, baseHash: before?.hash });
    }
  };
  await (request.base ? withCommit(project, request.base.commit, sortSubjects) : sortSubjects(() => undefined));
  for (const { path, reason } of skipped.filter(costsVerdict)) due.push({ path, unreadable: reason });
  return { due, exempt: codeFirst(skipped.filter((entry) => !costsVerdict(entry))), hashOf: hashesIn(project) };
}

/** Those of a session's own target and base. */
export async function dueInTarget(project: Project, session: Session, exclude: readonly string[]): Promise<DueFiles> {
  // A triage is about its results, and answers for no other file.
  if (session.triage) return { due: [], exempt: [], hashOf: hashesIn(project) };
  const request = { target: session.target, base: gitBaseOf(session) };
  const found = await dueFiles(project, { ...request, exclude });
  if (JSON.stringify(exclude) === JSON.stringify(session.project.exclude)) return found;
  // An exclusion that was added after the review does not hide a file that came with it.
  const earlier = await dueFiles(project, { ...request, exclude: session.project.exclude });
  return { ...found, due: [...new Map([...earlier.due, ...found.due].map((due) => [due.path, due])).values()] };
}

export function hashesIn({ workspace }: Project): FilesNow["hashOf"] {
  return memoize((path: string) => {
    const read = workspace.read(path);
    if (!read) return GONE;
    return isSource(read) ? read.hash : undefined;
  });
}
