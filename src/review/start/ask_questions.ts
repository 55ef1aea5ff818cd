// Gives a new review its questions, and keeps the answers that an earlier push has settled.
import { attempt } from "../../base/attempt.ts";
import { isProsePath } from "../../base/file_kinds.ts";
import { oneLine } from "../../base/text.ts";
import { checkboxesIn, numbered } from "../../debate/rules/questions.ts";
import type { Draft } from "../../debate/state/draft.ts";
import { isOpen } from "../../debate/state/issue.ts";
import { type Answer, answerTo, findingsOn, keyOf, type Question } from "../../debate/state/question.ts";
import { readersOf } from "../../debate/state/readers.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import type { Repository } from "../../git/repository.ts";
import { askedLast, hasCriteria } from "../../ledger/change.ts";
import { lineDigests } from "../../ledger/digest.ts";
import { fileIn, type QuestionEntry, type ReviewEntry } from "../../ledger/entries.ts";
import { askedKey, rowsWith } from "../../ledger/index.ts";
import { filesWith, isPending } from "../../plan/plan.ts";
import { track } from "../units/plan_places.ts";
import { placeOfAnswer } from "../ledger/evidence.ts";
import type { Judged } from "../ledger/judged.ts";
import type { FolderTerms } from "../scope/project_terms.ts";
import type { SessionCode } from "../session_code.ts";

interface Asking {
  criteria?: string[];
  description?: string;
  folders: FolderTerms;
  /** The review that this one follows on from. */
  earlier?: ReviewEntry;
  /** Whether this review builds on that one, as against starting afresh. */
  keepsAnswers: boolean;
}

/**
 * The review that a new one takes its questions from. By content, an amend that keeps no reviewed line is another
 * change, so the branch's own past is asked too, unless a new ticket is given. The gate then goes by the record.
 */
export async function askedBefore(judged: Judged, criteria: readonly string[] = []): Promise<ReviewEntry | undefined> {
  const { ledger, change, git } = judged;
  const byContent = askedLast(change, judged.readings);
  if (!git || !change.base || criteria.length > 0 || (byContent && hasCriteria(byContent))) return byContent;
  const [{ branch }, tips] = [git.head(), git.formerTips()];
  const named = ledger.rows.filter((row) => branch && row.branch === branch);
  const commits = tips.length > 0 ? tips : named.flatMap(({ origin }) => origin.commits);
  for (const review of await ledger.entriesOf(rowsWith(ledger.rows, commits.map(askedKey)))) {
    const row = ledger.rowOf(review.id)!;
    if (!hasCriteria(review) || !isOfThisBranch(review, row.branch, git)) continue;
    // Once a review of the branch has gone without them, they are over, whatever the base does later.
    const isOver = named.some(({ baseRef, startedAt }) => baseRef === row.baseRef && startedAt > row.startedAt);
    return isOver || await isMerged(review, judged) ? byContent : review;
  }
  return byContent;
}

/** A branch's past has the commit that it started from, which may be another branch's work. */
function isOfThisBranch({ commit, base }: ReviewEntry, madeOn: string | undefined, git: Repository): boolean {
  const { branch } = git.head();
  // Work that was not committed is known by its branch alone, and the default branch sees every ticket's.
  if (commit === base) {
    return branch !== undefined && madeOn === branch && !`/${git.defaultBase()}`.endsWith(`/${branch}`);
  }
  return !branch || !madeOn || madeOn === branch || !attempt(() => git.resolve(`refs/heads/${madeOn}`));
}

/** A branch may live on after its work has reached the base, however that was merged. */
async function isMerged(review: ReviewEntry, { git, project, fileAt, change: { base } }: Judged): Promise<boolean> {
  const { commit, files } = review;
  const isOwnCommit = commit !== undefined && commit !== review.base && git!.hasCommit(commit);
  if (isOwnCommit && (await git!.commitsSince(base!, project.work, commit)).length === 0) return true;
  return Object.entries(files).some(([path, { hash, change }]) => {
    const now = change && fileAt(base, path);
    if (!change || now?.hash === change.baseHash) return false;
    return !now || now.hash === hash || lineDigests("+", now.lines).some((line) => change.edits.includes(line));
  });
}

/** Comes after the earlier findings are carried: an unmet question is asked for as long as its finding is open. */
export async function askQuestions(draft: Draft, code: SessionCode, judged: Judged, asking: Asking): Promise<void> {
  const { session } = draft;
  const { folders, earlier, keepsAnswers } = asking;
  const criteria = code.withoutSecrets(asking.criteria ?? []).map(oneLine).filter(Boolean);
  const description = code.withoutSecrets(asking.description?.trim()) || undefined;
  // New criteria add to the old ones. Only those that nobody got to answer may have been a mistake.
  const kept = earlier?.questions?.filter(({ rulesFile, answer }) => !rulesFile && (answer || criteria.length === 0));
  // The gate passes a change with nothing to read, such as reformatting, so no rule is asked of one.
  const rulesFiles = judged.change.files.some(({ path }) => session.plan.files.get(path)?.units.length)
    ? [...folders.guidance]
    : [];
  const questions = numbered([
    ...kept ?? [],
    ...criteria.map((text) => ({ text })),
    ...rulesFiles.flatMap(([folder, text]) => checkboxesIn(`${folder}REVIEW.md`, text)),
    ...issuesOf(session).filter(isOpen).flatMap(({ question }) => question ?? []),
  ]);
  if (questions.length > 0 || description) draft.record({ type: "asked", questions, description });
  // What one reader answered is not for the next to see, or to rely on.
  if (!earlier?.questions || !keepsAnswers || earlier.isSealed || (earlier.readers ?? 1) < readersOf(session)) return;

  const entries = new Map(earlier.questions.map((entry) => [keyOf(entry), entry]));
  const stored = await judged.ledger.sessionOf(earlier.id);
  for (const question of questions) {
    const entry = entries.get(keyOf(question));
    if (!entry?.answer || !mayStand(session, question, entry, earlier)) continue;
    const citation = entry.code && await placeOfAnswer(judged, entry.code);
    if (entry.code && !citation) continue;
    const answer: Answer = {
      questionId: question.id,
      answer: entry.answer,
      reason: (stored && answerTo(stored, entry)?.reason) ?? "",
      citation,
      issueId: findingsOn(session, question).find(isOpen)?.id,
      keptFrom: earlier.id,
    };
    draft.record({ type: "answered", answer });
    if (citation && !citation.base) track(draft, code, citation.path);
  }
}

/** Whether an answer that cites code still stands is for that code to say. Any other stands until there is news. */
function mayStand(
  session: Session,
  question: Question,
  { answer, code }: QuestionEntry,
  earlier: ReviewEntry,
): boolean {
  if (findingsOn(session, question).some(isOpen) !== (answer === "UNMET")) return false;
  const unread = filesWith(session.plan, isPending);
  if (answer !== "NOT_APPLICABLE") return code !== undefined || unread.length === 0;
  const folder = question.rulesFile!.slice(0, -"REVIEW.md".length);
  return !unread.some(({ path, change }) =>
    change && path.startsWith(folder) && !isProsePath(path) && !fileIn(earlier, path)?.change
  );
}
