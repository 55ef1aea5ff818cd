// The skills and the Critic subagent. Their words come from the prompts, so that there is one source.
import { CRITIC_TASK, type Prompt, PROMPTS } from "../../src/briefs/prompts.ts";

/** By the name of the prompt: when an agent should reach for the skill by itself. */
const WHEN_TO_USE: Record<string, string> = {
  verify:
    "Use it when asked to review, check or audit code, a branch or a pull request, and before a change is merged.",
  complete: "Use it when asked to review code and also fix it, or to get a branch through the Elenchus gate.",
  triage: "Use it when asked which results of a linter, scanner or review bot are real.",
};

/** `get_issues` is left out, because it shows the Verifier's reasoning and grade. */
export const CRITIC_TOOLS = [
  "elenchus_get_role_prompt",
  "elenchus_get_context",
  "elenchus_search",
  "elenchus_ripple_effect",
  "elenchus_submit_round",
  "elenchus_check_convergence_allowed",
];

export const SKILLS: Prompt[] = PROMPTS.filter(({ name }) => name in WHEN_TO_USE);

type FrontMatter = Record<string, string | string[] | number>;

/** JSON is YAML too, and needs no thought about quoting. */
function withFrontMatter(fields: FrontMatter, body: string): string {
  const lines = Object.entries(fields).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  return `---\n${lines.join("\n")}\n---\n\n${body}\n`;
}

/** `placeholder` is what the client replaces with the user's words, if it does. */
export function skillBody(prompt: Prompt, placeholder?: string): string {
  if (!placeholder) return prompt.text({});
  return `${prompt.text({})}\n\nWhat the user added (if no words follow, go by their message): ${placeholder}`;
}

export function skillFile(prompt: Prompt, fields: FrontMatter = {}, placeholder?: string): string {
  const description = `${prompt.description} ${WHEN_TO_USE[prompt.name]}`;
  return withFrontMatter({ name: prompt.name, description, ...fields }, skillBody(prompt, placeholder));
}

export function criticFile(fields: FrontMatter): string {
  const description = "Takes the Critic's turn in an Elenchus review. Give it the sessionId and nothing else.";
  const body = `You are the Critic in an Elenchus review, and you are given its sessionId. ${CRITIC_TASK}

Use only Elenchus's tools. Never speak as the Verifier, and never end the \
session. Then answer in one line, with the number of each ruling.`;
  return withFrontMatter({ name: "elenchus-critic", description, ...fields }, body);
}
