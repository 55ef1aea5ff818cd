/**
 * Each has a row in `progress/blocker_table.ts`. Ended sessions store these codes, so none is ever renamed,
 * and one that was retired may be met there.
 */
export type BlockerCode =
  | "MIN_ROUNDS"
  | "UNSTABLE"
  | "CRITIC_REQUIRED"
  | "UNRULED_ISSUE"
  | "UNANSWERED_CHALLENGE"
  | "UNVERIFIED_FIX"
  | "UNREAD_CODE"
  | "STALE_CODE"
  | "LOW_CONFIDENCE"
  | "REJECTED_FINDING"
  | "READER_MISSING"
  | "UNANSWERED_QUESTION"
  | "UNDEBATED_CODE"
  | "CATEGORY_MISSING"
  | "NO_EDGE_CASES"
  | "EVALUATION";

/** One reason why the debate has not converged. */
export interface Blocker {
  code: BlockerCode;
  message: string;
}
