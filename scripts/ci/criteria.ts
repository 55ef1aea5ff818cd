// What a change was asked to do, from the Markdown of a pull request and of the issues that it closes.
import { Lexer, type Token, type Tokens } from "marked";
import { MAX_QUESTION_CHARS } from "../../src/base/limits.ts";
import { clip, oneLine } from "../../src/base/text.ts";
import { hasStatus, isRateLimit, persist } from "./api.ts";
import type { Progress } from "./job.ts";
import { messageOf } from "./log.ts";

/** A heading or a line of its own, once its marks are gone. Other lists, such as a template's checklist, ask nothing. */
const TITLE = /^(acceptance criteri(a|on)|definition of done|done when)$/i;
const CLOSING = /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+(\S+)/gi;
/** The reviewer copies the description into a call, and a bot's can quote whole changelogs. */
const DESCRIPTION_CHARS = 8_000;
/** It leaves room for the words that mark a cut. */
const CRITERION_CHARS = MAX_QUESTION_CHARS - 50;

export interface Ticket {
  /** As the summary calls it. */
  name: string;
  read(): Promise<string[]>;
}

/** Fills in the change's description, and the criteria in it and in its tickets. */
export async function readAsked(progress: Progress, title: string, body: string, tickets: Ticket[]): Promise<void> {
  progress.description = clip(`${title}\n\n${withoutComments(body)}`.trim(), DESCRIPTION_CHARS);
  const texts = [body];
  for (const { name, read } of tickets) {
    try {
      texts.push(...await persist(read));
    } catch (error) {
      const problem = `The acceptance criteria of ${name} could not be read. ${messageOf(error)}`;
      // A ticket that is gone or hidden stays so, and must not hold the change up for ever.
      if (hasStatus(error, 403, 404, 410) && !isRateLimit(error)) progress.notes.push(problem);
      else progress.doubts[name] = problem;
    }
  }
  progress.criteria = [...new Set(texts.flatMap(criteriaIn))];
}

/** Each item of the section's lists, in its own words. A section with no list has a criterion in each paragraph. */
export function criteriaIn(markdown: string): string[] {
  const criteria: string[] = [];
  for (const section of sectionsOf(Lexer.lex(withoutComments(markdown)))) {
    const lists = section.filter((token): token is Tokens.List => token.type === "list");
    const items = lists.flatMap((list) => list.items);
    const parts = items.length > 0 ? items : section.filter(({ type }) => type === "paragraph") as Tokens.Paragraph[];
    for (const { text } of parts) {
      const criterion = text.replace(/^\[[ x]\]/i, "").replace(/\s+/g, " ").trim();
      // GitHub's issue forms write this for an empty field.
      if (/[\p{L}\p{N}]/u.test(criterion) && !/^(_No response_|n\/a|none)\.?$/i.test(criterion)) {
        // As a review takes and stores it, or it would never be seen to have been asked.
        criteria.push(clip(oneLine(criterion), CRITERION_CHARS));
      }
    }
  }
  return criteria;
}

/** What follows each title: up to the next heading that is no deeper, or after a plain line, the one list. */
function sectionsOf(tokens: Token[]): Token[][] {
  const blocks = tokens.filter(({ type }) => type !== "space");
  const sections: Token[][] = [];
  for (const [at, token] of blocks.entries()) {
    if (token.type !== "heading" && token.type !== "paragraph") continue;
    const lastLine = token.text.split("\n").at(-1)!;
    if (!TITLE.test(lastLine.replace(/^[^\p{L}]+|[^\p{L}]+$/gu, ""))) continue;
    const rest = blocks.slice(at + 1);
    if (token.type === "paragraph") {
      sections.push(rest[0]?.type === "list" ? [rest[0]] : []);
      continue;
    }
    const { depth } = token as Tokens.Heading;
    const end = rest.findIndex((next) => next.type === "hr" || (next.type === "heading" && next.depth <= depth));
    sections.push(end < 0 ? rest : rest.slice(0, end));
  }
  return sections;
}

/** The word after each of GitHub's closing keywords, outside code. */
export function closingReferences(markdown: string): string[] {
  const prose = Lexer.lex(withoutComments(markdown)).filter(({ type }) => type !== "code").map(({ raw }) => raw);
  return [...prose.join("").replace(/`[^`\n]*`/g, "").matchAll(CLOSING)].map(([, word]) => word);
}

/** A template's advice to its reader, which the page does not show. */
function withoutComments(markdown: string): string {
  return markdown.replace(/[\r\0]/g, "").replace(/<!--[^]*?(-->|$)/g, "");
}
