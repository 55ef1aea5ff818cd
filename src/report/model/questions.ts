// What the review was asked, and what each of several readers added.
import { listSome } from "../../base/text.ts";
import type { Issue } from "../../debate/state/issue.ts";
import { type Answer, answerTo, type Question } from "../../debate/state/question.ts";
import { readersOf } from "../../debate/state/readers.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import type { ReportSources } from "../../debate/views/report_sources.ts";
import { type CitedLines, citedToday } from "./cited_lines.ts";

export interface ReportQuestion extends Question {
  answer: Answer["answer"] | "UNANSWERED";
  reason?: string;
  cited?: CitedLines;
  /** The finding that says that it is unmet. */
  findingId?: string;
  /** The earlier review that answered it. */
  keptFrom?: string;
}

/** The ids of the findings that held. */
export interface ReportReaders {
  /** For each reader, those that no other raised. */
  alone: string[][];
  shared: string[];
}

export const ANSWER_WORDS: Record<ReportQuestion["answer"], string> = {
  MET: "Met",
  UNMET: "Not met",
  NOT_APPLICABLE: "Does not apply",
  UNANSWERED: "Not answered",
};

export function questionsOf(session: Session, { today }: ReportSources): ReportQuestion[] | undefined {
  if (session.questions.length === 0) return undefined;
  return session.questions.map((question) => {
    const given = answerTo(session, question);
    if (!given) return { ...question, answer: "UNANSWERED" };
    const { answer, reason, issueId, keptFrom } = given;
    const findingId = answer === "UNMET" ? issueId : undefined;
    const citation = findingId ? session.issues.get(findingId)?.via?.[0] : given.citation;
    return { ...question, answer, reason, cited: citation && citedToday(citation, today), findingId, keptFrom };
  });
}

/** Two readers found the same flaw where the Critic merged their findings. */
export function readersIn(session: Session): ReportReaders | undefined {
  if (readersOf(session) === 1) return undefined;
  const readers: ReportReaders = { alone: Array.from({ length: readersOf(session) }, () => []), shared: [] };
  const finders = new Map<Issue, Set<number>>();
  for (const issue of issuesOf(session)) {
    if (!issue.reader) continue;
    let survivor = issue;
    while (survivor.mergedInto) survivor = session.issues.get(survivor.mergedInto)!;
    if (survivor.status === "DISMISSED") continue;
    finders.set(survivor, new Set([...finders.get(survivor) ?? [], issue.reader]));
  }
  for (const [{ id }, [reader, another]] of finders) (another ? readers.shared : readers.alone[reader - 1]).push(id);
  return readers;
}

export function readersInWords({ alone, shared }: ReportReaders): string {
  const parts = alone.map((ids, index) => `reader ${index + 1} alone found ${listSome(ids) || "nothing"}`);
  if (shared.length > 0) parts.push(`several found ${listSome(shared)}`);
  return `${alone.length}: ${parts.join("; ")}`;
}
