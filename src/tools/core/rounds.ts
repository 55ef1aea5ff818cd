import * as z from "zod";
import { isNextRound } from "../../debate/progress/turns.ts";
import { ROUND_LISTS } from "../../debate/rules/round_lists.ts";
import { ROLES } from "../../debate/state/issue.ts";
import { reader } from "../../debate/state/options.ts";
import { returnToCheckpoint, saveCheckpoint } from "../../review/replies/checkpoints.ts";
import { takeTurn } from "../../review/replies/submit_round.ts";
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
  run: (review) => ({ json: saveCheckpoint(review.draft) }),
});

export const rollback = sessionCommand({
  name: "elenchus_rollback",
  description: "Return the debate to a checkpoint. Undone rounds stay in the audit trail; files are not touched.",
  input: { toRound: count },
  run: async (review, { toRound }) => ({ json: await returnToCheckpoint(review, toRound) }),
});
