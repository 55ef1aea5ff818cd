// Which questions a review is asked.
import { MAX_QUESTION_CHARS, MAX_QUESTIONS } from "../../base/limits.ts";
import { Refusal } from "../../base/refusal.ts";
import { clip, oneLine } from "../../base/text.ts";
import { keyOf, type Question } from "../state/question.ts";

type Asked = Omit<Question, "id">;

const CHECKBOX = /^(\s*)(?:[-*+]|\d{1,9}[.)])\s+\[ \]\s+(\S.*)$/;
const LIST_ITEM = /^\s*(?:[-*+]|\d{1,9}[.)])\s/;
const FENCE = /^\s*(`{3,}|~{3,})/;

/** Each `- [ ]` item, with the indented lines that continue it. An example in a fence or a comment asks nothing. */
export function checkboxesIn(rulesFile: string, markdown: string): Asked[] {
  const items: string[] = [];
  let fence: string | undefined;
  let isInComment = false;
  let itemIndent: number | undefined;
  for (const line of markdown.split("\n")) {
    const marks = isInComment ? undefined : FENCE.exec(line)?.[1];
    if (!fence && line.trimStart().startsWith("<!--")) isInComment = true;
    const isHidden = fence !== undefined || marks !== undefined || isInComment;
    if (marks && (!fence || marks.startsWith(fence))) fence = fence ? undefined : marks;
    if (line.includes("-->")) isInComment = false;

    const checkbox = isHidden ? null : CHECKBOX.exec(line);
    const continues = !isHidden && itemIndent !== undefined && line.search(/\S/) > itemIndent && !LIST_ITEM.test(line);
    if (checkbox) items.push(checkbox[2]);
    else if (continues) items[items.length - 1] += ` ${line}`;
    if (!continues) itemIndent = checkbox?.[1].length;
  }
  // The file itself is in the brief, so a long rule loses nothing by being cut here.
  return items.map((text) => ({ text: clip(oneLine(text), MAX_QUESTION_CHARS), rulesFile }));
}

/** Each once, criteria as Q1, Q2, … and rules as R1, R2, …. */
export function numbered(asked: readonly Asked[]): Question[] {
  const questions = new Map<string, Question>();
  const counts = { Q: 0, R: 0 };
  for (const { text, rulesFile } of asked) {
    const key = keyOf({ text, rulesFile });
    if (text === "" || questions.has(key)) continue;
    const letter = rulesFile ? "R" : "Q";
    questions.set(key, { id: `${letter}${++counts[letter]}`, text, rulesFile });
  }
  if (questions.size <= MAX_QUESTIONS) return [...questions.values()];
  throw new Refusal("TOO_MANY_QUESTIONS", {
    problem: `This review would have ${counts.Q} criteria and ${counts.R} checkboxes of REVIEW.md, and may have ` +
      `${MAX_QUESTIONS} questions in all.`,
    next: "Call elenchus_start_session with fewer criteria or a narrower target, or move each checkbox to a " +
      "REVIEW.md in the folder that it is about.",
  });
}
