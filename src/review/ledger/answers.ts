// Whether some content has the code that an answer cited.
import type { Citation } from "../../debate/state/citation.ts";
import type { QuestionEntry } from "../../ledger/entries.ts";
import type { Judged } from "./judged.ts";

/** Removed code, and the note on a change, are there for as long as the change touches that file. */
export async function placeOfAnswer(
  judged: Judged,
  code: NonNullable<QuestionEntry["code"]>,
): Promise<Citation | undefined> {
  const { citation } = code;
  if (citation.note) return judged.dueAt(citation.path)?.note ? citation : undefined;
  const place = await judged.finder.find(code);
  if (!citation.base) return place;
  return !place && judged.dueAt(citation.path) ? citation : undefined;
}
