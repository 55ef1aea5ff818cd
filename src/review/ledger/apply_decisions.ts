// Lets a session see what people have decided, so that its verdict, its report and the gate agree.
import { ignoreRefusal } from "../../base/refusal.ts";
import type { Draft } from "../../debate/state/draft.ts";
import { acceptedRiskOf } from "../../debate/state/decision.ts";
import { isOpen } from "../../debate/state/issue.ts";
import { issuesOf } from "../../debate/state/session.ts";
import { claimOf } from "../../ledger/from_session.ts";
import { findingKey, pathKey } from "../../ledger/index.ts";
import { openSharedRecord } from "../record/open_record.ts";
import type { Project } from "../open_project.ts";
import { finderIn } from "../follow/code_finder.ts";
import { decisionFinder, noteOf, readDecisions } from "./decisions.ts";
import { copyIn } from "../follow/past_files.ts";

/** Marks each open finding with the decision that holds for it now, and unmarks those for which none does. */
export async function applyDecisions(project: Project, draft: Draft): Promise<void> {
  const { session } = draft;
  const open = issuesOf(session).filter(isOpen);
  for (const issue of open) {
    // The settings accept a finding only up to some severity, and a ruling may have changed that.
    const acceptedRisk = acceptedRiskOf(session.project.accepted, issue);
    if (acceptedRisk === (issue.acceptedRisk ?? undefined)) continue;
    draft.record({ type: "issueChanged", id: issue.id, set: { acceptedRisk: acceptedRisk ?? null } });
  }
  if (open.length === 0) return;
  const keys = open.flatMap(({ fingerprint, citation }) => [findingKey(fingerprint), pathKey(citation.path)]);
  const read = async () => await readDecisions(project, await openSharedRecord(project, session.base), keys);
  // A damaged log must not stop a review. Its findings then all count, and the gate names the damage.
  const stored = await read().catch(ignoreRefusal) ?? [];
  if (stored.length === 0 && !open.some(({ decision }) => decision)) return;
  const finder = finderIn(project, []);
  const decisionOn = decisionFinder(stored, finder);
  for (const issue of open) {
    const { path, hash } = issue.citation;
    // A session that has ended is about the code that it saw, whatever is checked out now.
    const seen = issue.question || finder.content.read(path)?.hash === hash
      ? undefined
      : copyIn(project.services.store, [session.id], hash);
    const decision = await decisionOn({ ...issue, claim: claimOf(issue) }, issue.citation, seen);
    if (decision?.at === issue.decision?.at) continue;
    draft.record({ type: "issueChanged", id: issue.id, set: { decision: decision ? noteOf(decision) : null } });
  }
}
