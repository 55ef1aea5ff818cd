import * as z from "zod";
import { isNextRound } from "../../debate/progress/turns.ts";
import { CATEGORIES, RESPONSES, ROLES, RULINGS, SEVERITIES } from "../../debate/state/issue.ts";
import { reader } from "../../debate/state/options.ts";
import { ANSWERS } from "../../debate/state/question.ts";
import { returnToCheckpoint, saveCheckpoint } from "../../review/replies/checkpoints.ts";
import { takeTurn } from "../../review/replies/submit_round.ts";
import { refuseMisplacedFindings } from "../frame/misplaced_findings.ts";
import { sessionCommand } from "../frame/session_tool.ts";
import { count, flag, text } from "../frame/tool.ts";

const prose = z.string().optional();
const category = z.enum(CATEGORIES);
const severity = z.enum(SEVERITIES);
const cited = { location: text, evidence: text };
const mayCite = { location: prose, evidence: prose };
const list = <Item extends z.ZodType>(item: Item, description: string) =>
  z.array(item).optional().describe(description);

export const submitRound = sessionCommand({
  name: "elenchus_submit_round",
  description: "Speak as Verifier or Critic. Only the fields count, not the prose. location is path:line, and " +
    "evidence the code there, verbatim. Bad items come back in rejectedItems; the rest are kept.",
  input: {
    role: z.enum(ROLES),
    output: z.string().default(""),
    issuesRaised: list(
      z.object({
        id: prose,
        category,
        severity,
        summary: text,
        ...cited,
        trigger: prose.describe("The input or events that set it off"),
        via: z.array(z.string()).optional().describe("Up to 6 other locations that it rests on"),
        suggestedFix: prose.describe("Replaces the quoted lines, indentation included"),
        preExisting: flag,
        description: prose,
        why: prose,
        repro: prose,
      }),
      "New findings",
    ),
    verdicts: list(
      z.object({
        issueId: text,
        verdict: z.enum(RULINGS).optional(),
        reason: prose,
        ...mayCite,
        severity: severity.optional(),
        preExisting: flag,
        duplicateOf: prose,
        splitInto: z.array(
          z.object({
            id: prose,
            category: category.optional(),
            severity: severity.optional(),
            summary: text,
            description: prose,
            ...mayCite,
          }),
        ).optional(),
      }),
      "On the other role's findings. INVALID, MINOR or a lower severity needs a reason and a citation",
    ),
    responses: list(
      z.object({ issueId: text, action: z.enum(RESPONSES), reason: prose, ...mayCite }),
      "To challenges. WITHDRAW takes back a finding rejected or never upheld",
    ),
    issuesResolved: list(text, "Critic only: ids whose pending fix works"),
    cleanAreas: list(
      z.object({ category: category.optional(), categories: z.array(category).optional(), reason: text, ...cited }),
      "Cover each category with no finding",
    ),
    edgeCases: list(z.object({ scenario: text, handled: z.boolean(), ...cited }), "At least one in a review"),
    answers: list(z.object({ id: text, answer: z.enum(ANSWERS), reason: prose, ...mayCite }), "To the questions"),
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
  run: (review) => ({ json: saveCheckpoint(review) }),
});

export const rollback = sessionCommand({
  name: "elenchus_rollback",
  description: "Return the debate to a checkpoint. Undone rounds stay in the audit trail; files are not touched.",
  input: { toRound: count },
  run: async (review, { toRound }) => ({ json: await returnToCheckpoint(review, toRound) }),
});
