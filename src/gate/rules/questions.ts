// Reading that covers the code says nothing of criteria that came after it, or of an answer whose code has gone.
import { clip, listSome } from "../../base/text.ts";
import { isAskedAs, keyOf } from "../../debate/state/question.ts";
import type { GateReason } from "../../debate/views/gate_view.ts";
import { answersFor, askedLast } from "../../ledger/change.ts";
import type { QuestionEntry, ReviewEntry } from "../../ledger/entries.ts";
import { placeOfAnswer } from "../../review/ledger/evidence.ts";
import type { Judged } from "../../review/ledger/judged.ts";
import type { Reviews } from "./coverage.ts";

export async function openQuestions(
  judged: Judged,
  { main, gaps }: Reviews,
  readers: number,
): Promise<GateReason[]> {
  const { change, readings } = judged;
  const latest = askedLast(change, readings);
  const questions = latest?.questions ?? [];
  const ofMain = new Map(main?.questions?.map((question) => [keyOf(question), question]));
  const settled = new Set(readings.flatMap((review) => settledBy(review, readers)).map(keyOf));

  const unanswered: QuestionEntry[] = [];
  const lapsed: QuestionEntry[] = [];
  for (const question of questions) {
    const covering = ofMain.get(keyOf(question));
    if (!(question.answer && settled.has(keyOf(question))) && !covering?.answer) {
      if (!question.rulesFile && latest !== main) unanswered.push(question);
      continue;
    }
    // With a gap in the reading, the next review asks again in any case.
    if (gaps.length === 0 && !await holds(judged, question) && !await holds(judged, covering)) lapsed.push(question);
  }
  return [
    ...reasonOn(`${latest?.id} left criteria unanswered`, unanswered),
    ...reasonOn("The code that met this has changed or gone", lapsed),
  ];
}

/** Any review of a part of the change may have answered one, as in a merge queue. The newest that was asked counts. */
export async function missingCriteria(
  judged: Judged,
  readings: readonly ReviewEntry[],
  main: ReviewEntry,
  required: readonly string[],
  readers: number,
): Promise<GateReason[]> {
  const own = readings.filter((review) => review.questions && (review === main || answersFor(review, judged.change)));
  const settled = own.flatMap((review) => settledBy(review, readers));
  const missing: { text: string }[] = [];
  for (const text of required) {
    const answered = settled.find((question) => isAskedAs(question, text));
    if (!await holds(judged, answered)) missing.push({ text });
  }
  return reasonOn("No review has answered this, as `prompt verify --criteria` would ask", missing);
}

/** Until a review ends, a Critic or another reader may yet overturn an answer. The policy asks for so many `readers`. */
function settledBy(
  { ending, isSealed, questions = [], readers: had = 1 }: ReviewEntry,
  readers: number,
): QuestionEntry[] {
  return ending && !isSealed && had >= readers ? questions.filter(({ answer }) => answer) : [];
}

async function holds(judged: Judged, { answer, code }: Partial<QuestionEntry> = {}): Promise<boolean> {
  return answer !== undefined && (!code || await placeOfAnswer(judged, code) !== undefined);
}

function reasonOn(problem: string, questions: readonly { text: string }[]): GateReason[] {
  if (questions.length === 0) return [];
  const texts = questions.map(({ text }) => clip(text, 100));
  return [{ code: "UNANSWERED_QUESTION", message: `${problem}: ${listSome(texts, 3)}.` }];
}
