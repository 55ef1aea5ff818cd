// Records a fix that the client has saved, for the Critic to check.
import { isSmallPush } from "../../debate/progress/duties.ts";
import { type Next, nextOf } from "../../debate/progress/next.ts";
import { maySpeak } from "../../debate/progress/turns.ts";
import { requireOpenIssue } from "../../debate/rules/find_issue.ts";
import type { Fix, Issue, Status } from "../../debate/state/issue.ts";
import { GONE } from "../../plan/plan.ts";
import { changedFilesOf } from "../evidence/check_fix.ts";
import { diffText, type FixedFile } from "../evidence/fix_diff.ts";
import type { Review } from "../review.ts";

export interface FixRequest {
  issueId: string;
  fixDescription: string;
  filesModified: string[];
  /** False keeps the turn, for further fixes. */
  triggerReVerify: boolean;
}

export interface FixReply extends Next {
  success: true;
  issueId: string;
  status: Status;
  fixPending: true;
  filesChanged: string[];
  reVerifyRequired: boolean;
}

export async function recordFix(review: Review, request: FixRequest): Promise<{ reply: FixReply; diff?: string }> {
  const { session, draft } = review;
  const named = requireOpenIssue(session, request.issueId);
  const changed = await changedFilesOf(review, named, request.filesModified);
  const diff = diffText(review, changed, review.call.size.textBytes);
  // Read again, because following the edit has moved it.
  const issue = session.issues.get(named.id)!;
  const description = review.withoutSecrets(request.fixDescription);
  const fix = fixOf(issue, description, changed);
  draft.move(issue, { action: "FIX", by: "client", reason: description }, { fix, unfixedAt: draft.at });

  const hasCritic = !session.ended && session.settings.mode !== "single-pass" && maySpeak(session, "critic");
  if (hasCritic && request.triggerReVerify) draft.record({ type: "turnHanded" });
  const check = hasCritic ? nextOf(review.session) : reverify(session.id);
  const next = request.triggerReVerify ? check.next : `Record any further fixes; then: ${check.next}`;
  const reply: FixReply = {
    success: true,
    issueId: issue.id,
    status: issue.status,
    fixPending: true,
    filesChanged: fix.files,
    reVerifyRequired: request.triggerReVerify,
    nextStep: check.nextStep,
    next,
  };
  // The caller was just served this push, and the Critic's brief shows the fix again.
  return hasCritic && isSmallPush(session) ? { reply } : { reply, diff };
}

/** A further fix adds to the one that is pending, and each file keeps the version that it had before the first. */
function fixOf(issue: Issue, description: string, changed: readonly FixedFile[]): Fix {
  const unfixed = [...issue.fix?.unfixed ?? []];
  for (const { path, before } of changed) {
    if (!unfixed.some((file) => file.path === path)) unfixed.push({ path, hash: before ?? GONE });
  }
  return { ...issue.fix, description, files: changed.map(({ path }) => path), unfixed };
}

function reverify(sessionId: string): Next {
  const next =
    `Call elenchus_start_reverification with previousSessionId ${sessionId}, once all your fixes are recorded.`;
  return { nextStep: "reverify", next };
}
