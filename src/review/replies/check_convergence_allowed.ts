import { listSome } from "../../base/text.ts";
import { filesWith, unreadSource } from "../../plan/plan.ts";
import { blockers } from "../../debate/progress/blockers.ts";
import { type Next, nextOf, type Turn, turnOf } from "../../debate/progress/next.ts";
import { allowedVerdict } from "../../debate/progress/verdict.ts";
import type { Blocker } from "../../debate/state/blocker.ts";
import type { Session, Verdict } from "../../debate/state/session.ts";

export interface ConvergenceCheck extends Next {
  allowed: boolean;
  blockers: Blocker[];
  allowedVerdict: Verdict;
  reasons: string[];
  nextRole: Turn;
}

/** With `strict`, code that was skipped blocks too. */
export function convergenceCheck(session: Session, { strict }: { strict?: boolean }): ConvergenceCheck {
  const found = [...blockers(session), ...(strict ? skippedCode(session) : [])];
  const { verdict, reasons } = allowedVerdict(session);
  return {
    allowed: found.length === 0,
    blockers: found,
    allowedVerdict: verdict,
    reasons,
    nextRole: turnOf(session),
    ...nextOf(session),
  };
}

function skippedCode({ plan }: Session): Blocker[] {
  const skipped = [...filesWith(plan, ({ state }) => state === "skipped"), ...unreadSource(plan)];
  const paths = [...new Set(skipped.map(({ path }) => path))];
  if (paths.length === 0) return [];
  return [{ code: "UNREAD_CODE", message: `Strictly, skipped code is unread: ${listSome(paths)}.` }];
}
