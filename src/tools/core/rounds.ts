import * as z from "zod";
import { nextOf, turnOf } from "../../debate/progress/next.ts";
import { isNextRound } from "../../debate/progress/turns.ts";
import { rollBack } from "../../debate/rules/checkpoints.ts";
import { ROUND_LISTS } from "../../debate/rules/round_lists.ts";
import { ROLES } from "../../debate/state/issue.ts";
import { reader } from "../../debate/state/options.ts";
import { settle } from "../../review/evidence/after_findings.ts";
import { takeTurn } from "../../review/replies/submit_round.ts";
import { followIssues } from "../../review/units/follow_findings.ts";
import { refuseMisplacedFindings } from "../frame/misplaced_findings.ts";
import { sessionCommand } from "../frame/session_tool.ts";
import { count, flag } from "../frame/tool.ts";

export const submitRound = sessionCommand({
  name: "elenchus_submit_round",
  description: "Speak as Verifier or Critic. Only the fields count, not the prose. location is path:line, and " +
    "evidence the code there, verbatim. Bad items come back in rejectedItems; the rest are kept.",
  input: {
    role: z.enum(ROLES),
    output: z.string().default(""),
    ...ROUND_LISTS,
    reader,
    independent: flag.describe("You have not seen the other role's reasoning"),
  },
  itemwise: ["issuesRaised", "verdicts", "responses", "issuesResolved", "cleanAreas", "edgeCases", "answers"],
  checkUnknownKeys: refuseMisplacedFindings,
  readerOf: ({ role, reader = 1 }) => role === "verifier" ? reader : undefined,
  isAskedAgain: (session, { role }) => isNextRound(session, role),
  run: async (review, submission) => ({ json: await takeTurn(review, submission) }),
});

export const checkpoint = sessionCommand({
  name: "elenchus_checkpoint",
  description: "Save the debate as it stands, for elenchus_rollback.",
  input: {},
  run({ draft, session }) {
    draft.record({ type: "checkpointed" });
    return { json: { success: true, roundNumber: session.rounds.length, ...nextOf(session) } };
  },
});

export const rollback = sessionCommand({
  name: "elenchus_rollback",
  description: "Return the debate to a checkpoint. Undone rounds stay in the audit trail; files are not touched.",
  input: { toRound: count },
  async run(review, { toRound }) {
    const { draft, session } = review;
    rollBack(draft, toRound);
    if (review.hasWorkspace) await followIssues(review);
    await settle(review);
    return { json: { success: true, restoredToRound: toRound, nextRole: turnOf(session), ...nextOf(session) } };
  },
});
