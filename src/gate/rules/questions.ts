// Reading that covers the code says nothing of criteria that came after it, or of an answer whose code has gone.
import { clip, listSome } from "../../base/text.ts";
import { isAskedAs, keyOf } from "../../debate/state/question.ts";
import type { GateReason } from "../../debate/views/gate_view.ts";
import { askedLast } from "../../ledger/change.ts";
import type { QuestionEntry, ReviewEntry } from "../../ledger/entries.ts";
import { placeOfAnswer } from "../../review/ledger/answers.ts";
import type { Judged } from "../../review/ledger/judged.ts";
import type { Reviews } from "./coverage.ts";

export async function openQuestions(
  judged: Judged,
  readings: readonly ReviewEntry[],
  { main, gaps }: Reviews,
  required: readonly string[] = [],
): Promise<GateReason[]> {
  const latest = askedLast(judged.change, readings);
  const questions = latest?.questions ?? [];
  const asked = [...questions, ...main?.questions ?? []];
  // A change that needs no reading needs no session.
  const unasked = main ? required.filter((text) => !asked.some((question) => isAskedAs(question, text))) : [];
  const ofMain = new Map(main?.questions?.map((question) => [keyOf(question), question]));
  const holds = async ({ answer, code }: Partial<QuestionEntry> = {}) =>
    answer !== undefined && (!code || await placeOfAnswer(judged, code) !== undefined);

  const unanswered: QuestionEntry[] = [];
  const lapsed: QuestionEntry[] = [];
  for (const question of questions) {
    const covering = ofMain.get(keyOf(question));
    if (!question.answer && !covering?.answer) {
      if (!question.rulesFile && latest !== main) unanswered.push(question);
      continue;
    }
    // With a gap in the reading, the next review asks again in any case.
    if (gaps.length === 0 && !await holds(question) && !await holds(covering)) lapsed.push(question);
  }
  return [
    ...reasonOn("No review was asked, as `prompt verify --criteria` would", unasked.map((text) => ({ text }))),
    ...reasonOn(`${latest?.id} left criteria unanswered`, unanswered),
    ...reasonOn("The code that met this has changed or gone", lapsed),
  ];
}

function reasonOn(problem: string, questions: readonly { text: string }[]): GateReason[] {
  if (questions.length === 0) return [];
  const texts = questions.map(({ text }) => clip(text, 100));
  return [{ code: "UNANSWERED_QUESTION", message: `${problem}: ${listSome(texts, 3)}.` }];
}
