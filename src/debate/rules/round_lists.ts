// The lists of `submit_round`. Their schema is also the type of their items.
import * as z from "zod";
import { flag, text } from "../../base/fields.ts";
import { SEVERITIES } from "../../base/grades.ts";
import { CATEGORIES, RESPONSES, RULINGS } from "../state/issue.ts";
import { ANSWERS } from "../state/question.ts";

const prose = z.string().optional();
const category = z.enum(CATEGORIES);
const severity = z.enum(SEVERITIES);
const cited = { location: text, evidence: text };
const mayCite = { location: prose, evidence: prose };
const list = <Item extends z.ZodType>(item: Item, description: string) =>
  z.array(item).optional().describe(description);

export const ROUND_LISTS = {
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
};

export type ItemOf<List extends keyof typeof ROUND_LISTS> = NonNullable<z.output<typeof ROUND_LISTS[List]>>[number];
