// The one comment that says whether the change may merge.
import { plural } from "../../src/base/text.ts";
import { describeDecision } from "../../src/debate/state/decision.ts";
import { blocks, inline, phrase } from "../../src/report/markdown/escape.ts";
import { ONCE, persist } from "./api.ts";
import type { Job, Progress } from "./job.ts";
import type { Ruling } from "./ruling.ts";

const MARKER = "<!-- elenchus:summary -->";
/** GitHub's limit. The longest report leaves room under it for the opening and the closing. */
const MAX_SUMMARY_CHARS = 65_536;
const MAX_LISTED = 8;
const NOTE_CHARS = 500;

/** The comments of a pull request or a merge request. */
export interface Thread {
  /** Anyone can copy a marker, so only its author shows that a comment is the job's. */
  ownComments(): Promise<{ id: number; body: string }[]>;
  create(body: string, options: typeof ONCE): Promise<unknown>;
  update(id: number, body: string): Promise<unknown>;
}

export interface SummaryParts {
  job: Job;
  progress: Progress;
  ruling: Ruling;
  /** `elenchus report`'s Markdown. Empty if there is no review to report. */
  report: string;
  /** Markdown from the host: what became of commands, and what people can do next. */
  advice: string[];
}

export function summaryText({ job, progress, ruling, report, advice }: SummaryParts): string {
  // A report says what the gate says, so it cannot speak for a job that overrules the gate.
  const isOverruled = ruling.exitCode !== ruling.view.exitCode;
  const opening = blocks(
    MARKER,
    job.isAdvisory && "> This check is advisory: it blocks nothing, whatever it says below.",
    report && !isOverruled ? report.trim() : rulingText(ruling),
  );
  const closing = `<sub>For commit ${job.head.slice(0, 12)}, by [this run](${job.url}). ${costText(progress)}</sub>`;
  const notes = [...isOverruled ? [] : ruling.doubts, ...progress.notes];
  const whole = blocks(opening, listOf(notes, inline), ...advice, closing);
  return whole.length <= MAX_SUMMARY_CHARS ? whole : blocks(opening, closing);
}

function rulingText({ exitCode, view, doubts }: Ruling): string {
  if (exitCode === 0) {
    const waivers = view.decisions.filter(({ waiver }) => waiver);
    if (waivers.length === 0) return "## Elenchus: may merge\n\nThe gate passes: nothing is left to review.";
    return blocks("## Elenchus: not reviewed, but may merge", listOf(waivers.map(describeDecision), inline));
  }
  if (view.exitCode === 0) return blocks("## Elenchus: not checked in full, so do not merge", listOf(doubts, inline));
  return blocks(
    `## Elenchus: ${exitCode === 1 ? "flawed" : "not reviewed"}, so do not merge`,
    listOf(view.reasons.map(({ message }) => message), phrase),
  );
}

function listOf(texts: string[], escape: typeof inline): string {
  const lines = texts.slice(0, MAX_LISTED).map((text) => `- ${escape(text, NOTE_CHARS)}`);
  if (texts.length > MAX_LISTED) lines.push(`- … ${texts.length - MAX_LISTED} more`);
  return lines.join("\n");
}

function costText({ cost }: Progress): string {
  if (!cost) return "It called no model.";
  return `Its review took ${plural(cost.calls, "call")} and ${cost.bytes.toLocaleString("en")} bytes of replies.`;
}

/** Takes back the last run's answer, so that it does not stand for new code if this run never gives its own. */
export async function withdrawSummary(thread: Thread, { head, url }: Job): Promise<void> {
  const body = blocks(
    MARKER,
    "## Elenchus: no ruling yet",
    `The [check of commit ${head.slice(0, 12)}](${url}) has not finished. If it has stopped, run it again.`,
  );
  await persist(() => updateSummaries(thread, body));
}

export async function writeSummary(thread: Thread, body: string): Promise<void> {
  await persist(async () => {
    if (await updateSummaries(thread, body) === 0) await thread.create(body, ONCE);
  });
}

async function updateSummaries(thread: Thread, body: string): Promise<number> {
  const summaries = (await thread.ownComments()).filter((comment) => comment.body.startsWith(MARKER));
  for (const summary of summaries) {
    if (summary.body !== body) await thread.update(summary.id, body);
  }
  return summaries.length;
}
