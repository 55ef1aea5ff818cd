// Which files a review that started now would have to read, and which it would not.
import { codeFirst, costsVerdict, type Skipped } from "../base/skip.ts";
import { visibleLines } from "../base/text.ts";
import { pacer } from "../base/work.ts";
import type { GitBase } from "../debate/state/session.ts";
import type { DueFile } from "../ledger/change.ts";
import { hunksBetween } from "../plan/hunks.ts";
import { GONE } from "../plan/plan.ts";
import { dueFile } from "../review/ledger/judged.ts";
import type { Project } from "../review/open_project.ts";
import { hunksFrom } from "../review/scope/changed_lines.ts";
import { type BaseReader, filesInScope, withCommit } from "../review/scope/scope.ts";
import { whySkipped } from "../review/units/plan_files.ts";
import { isSource } from "../workspace/read_content.ts";
import type { Source } from "../workspace/source.ts";

export interface DueFiles {
  due: DueFile[];
  /** Source that no review could read. */
  unreadable: Skipped[];
  /** Code first. */
  exempt: { path: string; reason: string }[];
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
  const empty: DueFiles["exempt"] = [];
  const pace = pacer(work);
  const sortSubjects = async (readBase: BaseReader) => {
    for (const [done, subject] of subjects.entries()) {
      await pace();
      work.progress?.(done, subjects.length, "Comparing");
      const { path, from, note } = subject;
      const [read, before] = [workspace.read(path), readBase(from ?? path)?.source];
      const reason = whySkipped(
        subject,
        read,
        before && { hash: before.hash, source: before },
        path === request.target,
      );
      const now = isSource(read) ? read : undefined;
      if (reason) skipped.push({ path, reason });
      else if (request.base && now?.text === "" && !before && !note) empty.push({ path, reason: "empty" });
      else if (now || before) {
        const file = { path, hash: now?.hash ?? GONE, from, note, baseHash: before?.hash };
        due.push(dueFile(file, request.base && (() => sidesOf(before, now))));
      }
    }
  };
  await (request.base ? withCommit(project, request.base.commit, sortSubjects) : sortSubjects(() => undefined));
  const exempt = [...codeFirst(skipped.filter((entry) => !costsVerdict(entry))), ...empty];
  return { due, unreadable: skipped.filter(costsVerdict), exempt };
}

function sidesOf(before: Source | undefined, now: Source | undefined) {
  const [baseLines, lines] = [visibleLines(before?.text ?? ""), visibleLines(now?.text ?? "")];
  return { hunks: now ? hunksFrom(before, now) : hunksBetween(baseLines, []), lines, baseLines };
}
