// Which questions a review is asked.
import { MAX_QUESTION_CHARS, MAX_QUESTIONS } from "../../base/limits.ts";
import { Refusal } from "../../base/refusal.ts";
import { clip, oneLine } from "../../base/text.ts";
import { keyOf, type Question } from "../state/question.ts";

type Asked = Omit<Question, "id">;

const CHECKBOX = /^(\s*)(?:[-*+]|\d{1,9}[.)])\s+\[\s+\]\s+(\S.*)$/;
const TICKED = /^\s*\S+\s+\[x\]/i;
const QUOTE_MARKS = /^(?:\s*> ?)+/;
/** Backticks with more of them further on the line are code in a sentence. */
const FENCE = /^\s*(?:(?:[-*+]|\d{1,9}[.)])\s+)?(`{3,}(?=[^`]*$)|~{3,})/;

/** The lines of the text, each one that is in a fence or a comment as undefined. */
function proseLines(markdown: string): (string | undefined)[] {
  const lines: (string | undefined)[] = [];
  let fence: string | undefined;
  let isInComment = false;
  for (const written of markdown.split("\n")) {
    const line = written.replace(QUOTE_MARKS, "");
    if (fence) {
      const marks = line.trim();
      if (marks.startsWith(fence) && /^(?:`+|~+)$/.test(marks)) fence = undefined;
      lines.push(undefined);
    } else if (isInComment || line.trimStart().startsWith("<!--")) {
      isInComment = !line.includes("-->");
      lines.push(undefined);
    } else {
      fence = FENCE.exec(line)?.[1];
      lines.push(fence ? undefined : line);
    }
  }
  return lines;
}

/** Each `- [ ]` item, with the lines and plain bullets that continue it. An example in a fence or a comment asks nothing. */
export function checkboxesIn(rulesFile: string, markdown: string): Asked[] {
  const items: string[] = [];
  let itemIndent: number | undefined;
  let isAfterBlank = false;
  for (const line of proseLines(markdown)) {
    const checkbox = CHECKBOX.exec(line ?? "");
    if (checkbox) {
      items.push(checkbox[2]);
      itemIndent = checkbox[1].length;
    } else if (line === undefined || TICKED.test(line)) itemIndent = undefined;
    else if (itemIndent !== undefined && line.trim() !== "") {
      const isIndented = line.search(/\S/) > itemIndent;
      const isWrapped = !isAfterBlank && /^\s*[\p{L}`("]/u.test(line);
      if (isIndented || isWrapped) items[items.length - 1] += ` ${line}`;
      else itemIndent = undefined;
    }
    isAfterBlank = line?.trim() === "";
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
