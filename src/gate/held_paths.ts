// The changes that no reviewer could read, which close the gate until a person has accepted them.
import { isRoutine } from "../base/skip.ts";
import { describeUnreadSource } from "../debate/progress/verdict.ts";
import type { GateDecision, GateReason } from "../debate/views/gate_view.ts";
import { inForce } from "../ledger/decisions.ts";
import type { Decision } from "../ledger/entries.ts";
import { gateDecision } from "../review/ledger/decisions.ts";
import type { Judged } from "../review/ledger/judged.ts";
import { maskedLinesIn } from "../review/scope/changed_lines.ts";
import { contentIdsOf } from "../review/scope/repository.ts";
import { isSource } from "../workspace/read_content.ts";
import type { DueFiles } from "./due_files.ts";
import { listing } from "./rules/coverage.ts";

export interface HeldPath {
  path: string;
  code: "UNREAD_SOURCE" | "EXEMPT" | "MASKED";
  reason: string;
}

/** Source that cannot be served always. Where the policy is strict, also what is exempt or has a masked line. */
export function heldPaths(
  { project, change }: Judged,
  { exempt, unreadable }: DueFiles,
  leftUnread: readonly { path: string; reason: string }[],
  isStrictAt: (path: string) => boolean,
): HeldPath[] {
  const held = new Map<string, HeldPath>();
  for (const entry of change.base ? exempt : []) {
    const isLetThrough = isRoutine(entry) || entry.reason === "empty";
    if (!isLetThrough && isStrictAt(entry.path)) held.set(entry.path, { ...entry, code: "EXEMPT" });
  }
  for (const { path, diff } of change.base ? change.files : []) {
    const now = isStrictAt(path) ? project.workspace.read(path) : undefined;
    if (isSource(now) && maskedLinesIn(now, diff().hunks).length > 0) {
      held.set(path, { path, code: "MASKED", reason: "masked" });
    }
  }
  for (const entry of [...leftUnread, ...unreadable]) held.set(entry.path, { ...entry, code: "UNREAD_SOURCE" });
  return [...held.values()];
}

export async function unlessAccepted(
  { project, git }: Judged,
  held: readonly HeldPath[],
  decisions: readonly Decision[],
): Promise<{ reasons: GateReason[]; accepted: GateDecision[] }> {
  const byPath = Map.groupBy(decisions.filter((decision) => "path" in decision), ({ path }) => path);
  const decided = held.map(({ path }) => path).filter((path) => git && byPath.has(path));
  const contentIds = decided.length > 0 ? await contentIdsOf(project, decided) : new Map<string, string>();
  const accepted: GateDecision[] = [];
  const left: HeldPath[] = [];
  for (const entry of held) {
    const onPath = decided.includes(entry.path) ? byPath.get(entry.path)! : [];
    const onContent = onPath.filter(({ kind, contentId }) =>
      kind === "reopen" || contentId === contentIds.get(entry.path)
    );
    const decision = inForce(onContent, new Date().toISOString());
    if (decision) accepted.push(gateDecision(decision));
    else left.push(entry);
  }
  const pathsWith = (wanted: HeldPath["code"]) => left.filter(({ code }) => code === wanted).map(({ path }) => path);
  const unread = left.filter(({ code }) => code === "UNREAD_SOURCE");
  const reasons = [
    ...listing("EXEMPT", "Changed, and read by no review, which --strict does not allow", pathsWith("EXEMPT")),
    ...listing("MASKED", "A changed line is masked as a secret, which --strict does not allow", pathsWith("MASKED")),
  ];
  if (unread.length > 0) {
    reasons.unshift({
      code: "UNREAD_SOURCE",
      message: describeUnreadSource(unread),
      paths: pathsWith("UNREAD_SOURCE"),
    });
  }
  return { reasons, accepted };
}
