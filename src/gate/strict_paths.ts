// The changes that no reviewer could read, which `--strict` holds up until a person has accepted them.
import { isRoutine } from "../base/skip.ts";
import type { GateDecision, GateReason } from "../debate/views/gate_view.ts";
import { gateDecision } from "../review/decisions/decision_log.ts";
import type { DecisionsNow } from "../review/decisions/decisions_now.ts";
import type { Project } from "../review/open_project.ts";
import { hunksFrom, maskedLinesIn } from "../review/scope/changed_lines.ts";
import { contentIdsOf } from "../review/scope/repository.ts";
import { withCommit } from "../review/scope/scope.ts";
import { isSource } from "../workspace/read_content.ts";
import type { DueFiles } from "./due_files.ts";
import { listing } from "./rules/coverage.ts";
import type { GitBase } from "../debate/state/session.ts";

/** Each path with why no reviewer read it: the reason of its exemption, or that a changed line is `masked`. */
export function unreviewablePaths(project: Project, base: GitBase, files: DueFiles): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  for (const entry of files.exempt) if (!isRoutine(entry)) found.set(entry.path, entry.reason);
  return withCommit(project, base.commit, (readBase) => {
    for (const { path, from } of files.due) {
      const now = project.workspace.read(path);
      if (!isSource(now)) continue;
      if (maskedLinesIn(now, hunksFrom(readBase(from ?? path)?.source, now)).length > 0) found.set(path, "masked");
    }
    return found;
  });
}

export async function heldByStrict(
  project: Project,
  unreviewable: ReadonlyMap<string, string>,
  decisions: DecisionsNow,
): Promise<{ reasons: GateReason[]; accepted: GateDecision[] }> {
  if (unreviewable.size === 0) return { reasons: [], accepted: [] };
  const contentIds = await contentIdsOf(project, [...unreviewable.keys()]);
  const accepted: GateDecision[] = [];
  const exempt: string[] = [];
  const masked: string[] = [];
  for (const [path, reason] of unreviewable) {
    const decision = decisions.onPath(path, contentIds.get(path));
    if (decision) accepted.push(gateDecision(decision));
    else (reason === "masked" ? masked : exempt).push(path);
  }
  const reasons = [
    ...listing("EXEMPT", "Changed, and read by no review, which --strict does not allow", exempt),
    ...listing("MASKED", "A changed line is masked as a secret, which --strict does not allow", masked),
  ];
  return { reasons, accepted };
}
