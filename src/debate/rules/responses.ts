// What a raiser may do to its own finding, and how the Critic closes one that was fixed.
import type { Draft } from "../state/draft.ts";
import { awaitsConcession, type Issue, judgeOf, lastStep, type Role, wasUpheld } from "../state/issue.ts";
import { isGrave, type Session } from "../state/session.ts";
import { openIssue } from "./find_issue.ts";
import { lineageOf } from "./lineage.ts";
import { type Checked, offeredCitation, Rejected, requiredReason, type ResponseItem } from "./submission.ts";

export function respond(draft: Draft, role: Role, item: Checked<ResponseItem>): void {
  const issue = openIssue(draft.session, item.issueId);
  if (issue.raisedBy !== role) throw new Rejected(`Only the ${issue.raisedBy} answers for ${issue.id}. Use verdicts.`);
  const { action, reason = "" } = item;
  const step = { action, by: role, reason, citation: offeredCitation(item)?.citation };

  if (action === "WITHDRAW") {
    const obstacle = whyNotWithdrawn(draft.session, issue);
    if (obstacle) {
      throw new Rejected(
        `${obstacle} To close it, the ${judgeOf(issue)} rules it INVALID with a citation, and then you CONCEDE.`,
      );
    }
    requiredReason(item, "WITHDRAW", "why the finding does not hold");
    return draft.move(issue, { ...step, to: "DISMISSED" }, { withdrawn: true, disputed: false });
  }
  if (awaitsConcession(issue)) {
    if (action === "REBUT") requiredReason(item, "REBUT", "how the change brings the flaw in, or makes it worse");
    return draft.move(issue, step, { preExistingProposed: false, introduced: action === "REBUT" });
  }
  if (issue.status !== "CHALLENGED") {
    throw new Rejected(
      `${issue.id} is ${issue.status}, so there is no challenge to answer. The ${judgeOf(issue)} has to rule it ` +
        "INVALID first; or, if it was never upheld, take it back with WITHDRAW and a reason.",
    );
  }
  if (action === "CONCEDE") {
    // Anybody can send an evaluation, so its challenge closes a grave finding only once the judge has made it too.
    const needsJudge = lastStep(issue, "INVALID")?.by === "client" && isGrave(draft.session, issue.severity);
    return draft.move(issue, { ...step, to: needsJudge ? "RAISED" : "DISMISSED" }, { disputed: false });
  }
  if (issue.disputed) throw new Rejected(`${issue.id} has had its one rebuttal. It stays disputed, for a person.`);
  requiredReason(item, "REBUT", "what the challenge overlooks");
  draft.move(issue, { ...step, to: "RAISED" });
}

function whyNotWithdrawn(session: Session, issue: Issue): string | undefined {
  const undone = session.undone.flatMap(({ issues }) => issues);
  for (const each of lineageOf(session, issue)) {
    const subject = each === issue ? issue.id : `${issue.id} stands for ${each.id}, which`;
    if (each.raisedBy !== issue.raisedBy) return `${subject} is the ${each.raisedBy}'s finding.`;
    if (wasUpheld(each)) return `${subject} has been upheld.`;
    if (undone.some((old) => old.id === each.id && wasUpheld(old))) return `${subject} was upheld before a rollback.`;
    if (wasRegroupedElsewhere(each)) return `${subject} stands for findings of an earlier session.`;
  }
}

/** Those findings are not in this session, so it cannot tell whether one of them was upheld. */
function wasRegroupedElsewhere({ transitions }: Issue): boolean {
  const carried = transitions.findLastIndex(({ action }) => action === "CARRY_OVER");
  return transitions.some(({ action }, index) => index < carried && (action === "MERGE" || action === "SPLIT"));
}

export function resolve(draft: Draft, role: Role, id: string): void {
  const issue = openIssue(draft.session, id);
  if (!issue.fix) {
    throw new Rejected(
      `${issue.id} has no fix pending. If it is a false alarm, the ${judgeOf(issue)} rules it INVALID in verdicts, ` +
        "with a citation. If it was fixed, record that with elenchus_apply_fix first.",
    );
  }
  if (role !== "critic") throw new Rejected(`Only the critic resolves ${issue.id}, after checking the fix.`);
  draft.move(issue, { action: "RESOLVE", by: role, to: "RESOLVED", reason: "The Critic accepted the fix." });
}
