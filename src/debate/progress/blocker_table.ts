// Every blocker, one row each. Convergence, turns, `next` and its example all read this table, and name no code.
import { listSome } from "../../base/text.ts";
import type { BlockerCode } from "../state/blocker.ts";
import { type Issue, RULINGS } from "../state/issue.ts";
import type { Session } from "../state/session.ts";
import {
  describeLost,
  evaluationGaps,
  missingCritic,
  missingRounds,
  owedOnIssues,
  owesCoverage,
  pendingLines,
  readersMissing,
  undebatedCode,
  unreadCode,
  unstableRounds,
} from "./blocker_checks.ts";
import { type Duties, dutiesOf, type IssueDuty, missingCategories, unanswered } from "./duties.ts";

/** What clears a blocker, which decides the call that `next` names and whose turn it is. */
export type Remedy =
  /** `get_context`. */
  | "reading"
  /** A ruling or an answer, from the role that owes it. */
  | "duty"
  /** Something said in a round. It is the Verifier's to give while a new round can open. */
  | "item"
  /** A round that has yet to open. With none left, the debate has stopped. */
  | "new-round"
  /** A later evaluation. */
  | "evaluation";

/** Fields of `submit_round`, each with one item that shows its shape. */
export type RoundExample = Record<string, object[]>;

export interface BlockerRow {
  /** A sentence for each way in which it holds the session up. None, if it does not. */
  check(session: Session): string[];
  /** It does not apply to an empty diff, or when earlier sessions have read everything. */
  needsCode?: true;
  clearedBy: Remedy;
  /** A session that ends with it has not debated what it read, so one that relies on that reading owes the debate. */
  leavesDebateOwed: boolean;
  /** What `next` tells a role with these duties to send, completing "Call elenchus_submit_round with". */
  ask?(session: Session, duties: Duties): string | undefined;
  /** Shown to a role that sent only prose. */
  example?(session: Session): RoundExample;
}

const CITATION = { location: "path:line", evidence: "the code there, verbatim" };

/** In the order in which replies list them. */
export const BLOCKERS: Record<BlockerCode, BlockerRow> = {
  UNREAD_CODE: {
    check: unreadCode,
    clearedBy: "reading",
    leavesDebateOwed: false,
  },
  STALE_CODE: {
    check: (session) => pendingLines(session, ["stale"], "to read again after a change on disk"),
    clearedBy: "reading",
    leavesDebateOwed: false,
  },
  LOW_CONFIDENCE: {
    check: (session) => pendingLines(session, ["confidence"], "to read again, because confidence is under the minimum"),
    clearedBy: "reading",
    leavesDebateOwed: false,
  },
  REJECTED_FINDING: {
    check: ({ lost }) => lost.length > 0 ? [`Rejected, and neither resent nor withdrawn: ${describeLost(lost)}.`] : [],
    clearedBy: "duty",
    leavesDebateOwed: true,
    ask(_, { resend }) {
      if (resend.length === 0) return undefined;
      return `issuesRaised again for the rejected ${describeLost(resend)}, mended, or else responses to WITHDRAW it ` +
        "by that id, with a reason";
    },
  },
  UNRULED_ISSUE: {
    check: (session) => owedOnIssues(session, "rule", "rule on"),
    clearedBy: "duty",
    leavesDebateOwed: false,
    ask: (_, { rule, verifyFix }) =>
      askAbout(rule.filter((issue) => !verifyFix.includes(issue)), (ids) => `verdicts on ${ids}`),
    example: (session) => ({
      verdicts: [
        { issueId: firstOwed(session, "rule"), verdict: RULINGS.join(" or "), reason: "why", ...CITATION },
      ],
    }),
  },
  UNANSWERED_CHALLENGE: {
    check: (session) => owedOnIssues(session, "answer", "concede or rebut"),
    clearedBy: "duty",
    leavesDebateOwed: false,
    ask: (_, duties) => askAbout(duties.answer, (ids) => `responses (CONCEDE or REBUT) for ${ids}`),
    example: (session) => ({
      responses: [{ issueId: firstOwed(session, "answer"), action: "CONCEDE or REBUT", reason: "why" }],
    }),
  },
  UNVERIFIED_FIX: {
    check: (session) => owedOnIssues(session, "verifyFix", "check the fix for"),
    clearedBy: "duty",
    leavesDebateOwed: false,
    ask: (_, duties) =>
      askAbout(
        duties.verifyFix,
        (ids) => `${ids} in issuesResolved if the fix works, or ruled VALID if the flaw remains`,
      ),
  },
  EVALUATION: {
    check: evaluationGaps,
    clearedBy: "evaluation",
    leavesDebateOwed: true,
  },
  READER_MISSING: {
    check: (session) =>
      readersMissing(session).map((reader) => `Reader ${reader} has yet to read it all and then speak.`),
    clearedBy: "item",
    leavesDebateOwed: true,
  },
  UNANSWERED_QUESTION: {
    check: (session) => unanswered(session).length > 0 ? [`No answer to ${unansweredIds(session)}.`] : [],
    clearedBy: "item",
    leavesDebateOwed: false,
    ask: (session) => `answers to ${unansweredIds(session)}`,
    example: (session) => ({
      answers: [{ id: unanswered(session)[0].id, answer: "MET or UNMET", reason: "why", ...CITATION }],
    }),
  },
  UNDEBATED_CODE: {
    check: undebatedCode,
    needsCode: true,
    clearedBy: "item",
    leavesDebateOwed: true,
    ask: () => "issuesRaised for any flaws in the code served since the last round, or else only output",
  },
  CATEGORY_MISSING: {
    check(session) {
      const missing = missingCategories(session);
      return missing.length > 0 && owesCoverage(session)
        ? [`No issue or cited clean area for ${missing.join(", ")}.`]
        : [];
    },
    needsCode: true,
    clearedBy: "item",
    leavesDebateOwed: true,
    ask: (session) => `a finding or cited cleanAreas for each of ${missingCategories(session).join(", ")}`,
    example: (session) => ({
      cleanAreas: [{ category: missingCategories(session)[0], reason: "what you checked", ...CITATION }],
    }),
  },
  NO_EDGE_CASES: {
    check: (session) => session.edgeCases.length === 0 && owesCoverage(session) ? ["No cited edge case."] : [],
    needsCode: true,
    clearedBy: "item",
    leavesDebateOwed: true,
    ask: () => "at least one cited item in edgeCases",
    example: () => ({ edgeCases: [{ scenario: "an empty list", handled: true, ...CITATION }] }),
  },
  MIN_ROUNDS: {
    check: missingRounds,
    needsCode: true,
    clearedBy: "new-round",
    leavesDebateOwed: true,
  },
  UNSTABLE: {
    check: unstableRounds,
    needsCode: true,
    clearedBy: "new-round",
    leavesDebateOwed: true,
  },
  CRITIC_REQUIRED: {
    check: missingCritic,
    clearedBy: "new-round",
    leavesDebateOwed: true,
  },
};

function askAbout(issues: readonly Issue[], say: (ids: string) => string): string | undefined {
  return issues.length > 0 ? say(listSome(issues.map(({ id }) => id), 20)) : undefined;
}

function firstOwed(session: Session, duty: IssueDuty): string {
  return [...dutiesOf(session, "critic")[duty], ...dutiesOf(session, "verifier")[duty]][0].id;
}

function unansweredIds(session: Session): string {
  return listSome(unanswered(session).map(({ id }) => id), 20);
}
