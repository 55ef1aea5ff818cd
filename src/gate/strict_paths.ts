// The changes that no reviewer could read, which `--strict` holds up until a person has accepted them.
import { isRoutine } from "../base/skip.ts";
import type { GateDecision, GateReason } from "../debate/views/gate_view.ts";
import { gateDecision } from "../review/decisions/decision_log.ts";
import type { DecisionsNow } from "../review/decisions/decisions_now.ts";
import type { Project } from "../review/open_project.ts";
import { contentIdsOf } from "../review/scope/repository.ts";
import type { DueFiles } from "./due_files.ts";
import { listing } from "./rules/coverage.ts";

type Unreviewable = Pick<DueFiles, "exempt" | "masked">;

export function strictPaths({ exempt, masked }: Unreviewable): string[] {
  return [...exempt.filter((entry) => !isRoutine(entry)).map(({ path }) => path), ...masked];
}

export async function heldByStrict(
  project: Project,
  files: Unreviewable,
  decisions: DecisionsNow,
): Promise<{ reasons: GateReason[]; accepted: GateDecision[] }> {
  const paths = strictPaths(files);
  if (paths.length === 0) return { reasons: [], accepted: [] };
  const contentIds = await contentIdsOf(project, paths);
  const exemptions = new Map(files.exempt.map(({ path, reason }) => [path, reason]));
  const accepted: GateDecision[] = [];
  const held: string[] = [];
  for (const path of paths) {
    const decision = decisions.onPath(path, contentIds.get(path));
    if (decision) accepted.push(gateDecision(decision));
    else held.push(path);
  }
  const reasons = [
    ...listing("EXEMPT", "Changed, and exempt from review", held.filter((path) => exemptions.has(path))),
    ...listing(
      "MASKED",
      "A changed line was masked as a secret, so no reviewer read it",
      held.filter((path) => !exemptions.has(path)),
    ),
  ];
  return { reasons, accepted };
}
