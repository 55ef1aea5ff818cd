import * as z from "zod";
import { isNextRound } from "../../debate/progress/turns.ts";
import { CATEGORIES, RESPONSES, ROLES, RULINGS, SEVERITIES } from "../../debate/state/issue.ts";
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
  description: "Speak as Verifier or Critic. Only the fields count, not the prose. Every location is path:line, and " +
    "every evidence is the code there, verbatim: the server checks it. Bad items come back in rejectedItems; the rest are kept.",
  input: {
    role: z.enum(ROLES),
    output: z.string().default("").describe("A short account of the round"),
    issuesRaised: list(
      z.object({
        id: prose,
        category,
        severity,
        summary: text,
        ...cited,
        trigger: prose.describe("The input or events that set it off"),
        via: z.array(z.string()).optional().describe("Up to 6 other locations that it rests on, for the Critic"),
        suggestedFix: prose.describe("Replaces exactly the quoted lines, indentation included"),
        preExisting: flag,
        description: prose,
        why: prose,
        repro: prose,
      }),
      "New findings. Leave id out to be given one",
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
      "Rulings on the other role's findings. INVALID, MINOR or a lower severity: give reason, location and evidence",
    ),
    responses: list(
      z.object({ issueId: text, action: z.enum(RESPONSES), reason: prose, ...mayCite }),
      "Answers to challenges of your findings; WITHDRAW takes back one rejected or never upheld",
    ),
    issuesResolved: list(text, "Critic only: ids whose pending fix works"),
    cleanAreas: list(
      z.object({ category: category.optional(), categories: z.array(category).optional(), reason: text, ...cited }),
      "Cover each category with no finding",
    ),
    edgeCases: list(z.object({ scenario: text, handled: z.boolean(), ...cited }), "At least one in a review"),
    independent: flag.describe("True if you have not seen the other role's reasoning"),
  },
  itemwise: ["issuesRaised", "verdicts", "responses", "issuesResolved", "cleanAreas", "edgeCases"],
  checkUnknownKeys: refuseMisplacedFindings,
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
