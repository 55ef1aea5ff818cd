// Turns maintainers' comments into decisions.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasStatus, isRateLimit } from "../api.ts";
import type { Job } from "../job.ts";
import { outputOf, run } from "../programs.ts";
import { fetchRefs, type Remote } from "../record.ts";
import { type Comment, type Pull, type PullRequest } from "./pull_request.ts";

/** Kept with the record, so that both are restored or lost together. */
interface Handled {
  /** Each command is applied once. Applying it again would revive a decision that has lapsed. */
  applied: string[];
  refused: { url: string; why: string; isWaiver?: boolean }[];
}

interface Command {
  comment: Comment;
  /** As `applied` lists it. It leaves out the reason, so that mending a typo there decides nothing anew. */
  key: string;
  /** Absent, like the rest, if the line is not a whole command. */
  verb?: string;
  /** A finding's fingerprint, or the commit that a waiver names. */
  subject?: string;
  reason?: string;
}

const DECISION = /^\/elenchus\s+(accept|dismiss|reopen)\s+`?([0-9a-f]{16})`?\s+(\S.*)$/i;
const WAIVER = /^\/elenchus\s+(waive)\s+(?:`?([0-9a-f]{7,64})\b`?\s*)?(.*)$/i;
const SAFE_NAME_CHARS = 12;
const USAGE = "Write /elenchus accept, dismiss or reopen, then the finding's fingerprint, then your reason. " +
  "Or write /elenchus waive, then your reason.";

function handledFile({ dataDir }: Job): string {
  return join(dataDir, "github-comments.json");
}

export function readHandled(job: Job): Handled {
  if (!existsSync(handledFile(job))) return { applied: [], refused: [] };
  return JSON.parse(readFileSync(handledFile(job), "utf8"));
}

/** The lines that open a comment. One further down may be a quote or an example. */
export function commandLines({ body }: Comment): string[] {
  const lines = body.split("\n").map((line) => line.trim()).filter(Boolean);
  const firstOther = lines.findIndex((line) => !/^\/elenchus\b/i.test(line));
  return firstOther < 0 ? lines : lines.slice(0, firstOther);
}

export async function isMaintainers(pullRequest: PullRequest, comment: Comment): Promise<boolean> {
  return comment.user !== null && !pullRequest.isOurs(comment) && await pullRequest.mayWrite(comment.user.login);
}

/** `pull` has the head that this job judges, or in a merge queue the one that it merges. */
export async function applyDecisions(job: Job, pullRequest: PullRequest, pull: Pull, remote: Remote): Promise<void> {
  const comments = [...await pullRequest.comments("issues"), ...await pullRequest.comments("pulls")];
  comments.sort((a, b) => a.created_at.localeCompare(b.created_at));
  const handled: Handled = { ...readHandled(job), refused: [] };
  const mayDecide = new Map<string | undefined, boolean>();
  try {
    for (const command of waitingCommands(comments, handled)) {
      const { comment, key, verb } = command;
      const login = comment.user?.login;
      if (!mayDecide.has(login)) mayDecide.set(login, await isMaintainers(pullRequest, comment));
      if (!mayDecide.get(login)) continue;
      const isWaiver = verb === "waive";
      const why = isWaiver
        ? await whyNotThisChange(command, pullRequest, pull) ??
          decide(job, command, waivedChange(job, comment, pull, remote))
        : decide(job, command, [`--base=${job.base}`, command.subject!]);
      if (why) handled.refused.push({ url: comment.html_url, why, isWaiver });
      else handled.applied.push(key);
    }
  } finally {
    mkdirSync(job.dataDir, { recursive: true });
    writeFileSync(handledFile(job), JSON.stringify(handled));
  }
}

/** A refused command is tried again, as its finding may come later, until a newer one on that finding is applied. */
function waitingCommands(comments: readonly Comment[], { applied }: Handled): Command[] {
  const commands = comments.flatMap((comment) => commandLines(comment).map((line) => commandOf(comment, line)));
  const topicOf = ({ verb, subject }: Command) => verb === "waive" ? verb : subject;
  const lastApplied = new Map<string | undefined, number>();
  for (const [index, command] of commands.entries()) {
    if (applied.includes(command.key)) lastApplied.set(topicOf(command), index);
  }
  return commands.filter((command, index) => index > (lastApplied.get(topicOf(command)) ?? -1));
}

function commandOf(comment: Comment, line: string): Command {
  const text = line.replaceAll("\0", "");
  const parts = DECISION.exec(text) ?? WAIVER.exec(text);
  const [verb, subject] = [parts?.[1].toLowerCase(), parts?.[2]?.toLowerCase()];
  return { comment, key: `${comment.id} ${verb} ${subject}`, verb, subject, reason: parts?.[3] };
}

/**
 * A waiver is for the commit that it names, or else for the one that was the head when it was written. A later push can
 * be made to share a short name, so that must be the name of that head. Against another base, the same commit is another
 * change.
 */
async function whyNotThisChange(
  { comment, subject }: Command,
  pullRequest: PullRequest,
  pull: Pull,
): Promise<string | undefined> {
  let commit = subject && subject.length >= SAFE_NAME_CHARS ? subject : undefined;
  try {
    commit ??= (await pullRequest.newestRun(pull, { created: `<=${comment.created_at}` }))?.head_sha;
  } catch (error) {
    // The job may lack the permission to read runs.
    if (!hasStatus(error, 403, 404) || isRateLimit(error)) throw error;
  }
  if (subject && !pull.head.sha.startsWith(subject)) commit = subject;
  let problem = commit
    ? `It is for commit ${commit.slice(0, 12)}.`
    : "It does not say enough of which commit it is for.";
  if (commit && pull.head.sha.startsWith(commit)) {
    if (!await pullRequest.hasNewBaseSince(comment.created_at)) return undefined;
    problem = "The base has been changed or rewritten since.";
  }
  return `${problem} To waive this one, write /elenchus waive ${pull.head.sha.slice(0, 12)}, then your reason.`;
}

/** What the maintainer saw: the pull request's own commit, and no merge of a queue, against the base of that time. */
function waivedChange(job: Job, { created_at }: Comment, { head }: Pull, remote: Remote): string[] {
  // A queue that squashes has not brought it along.
  if (run(job, ["git", "cat-file", "-e", head.sha]).code !== 0) fetchRefs(job, remote, head.sha);
  const baseThen = outputOf(job, ["git", "rev-list", "-1", "--first-parent", `--before=${created_at}`, job.base, "--"]);
  return [`--base=${baseThen.trim() || job.base}`, `--commit=${head.sha}`];
}

/** Returns why the command is no decision, if it is not. */
function decide(job: Job, { comment, verb, reason }: Command, subject: string[]): string | undefined {
  if (!verb || !reason) return USAGE;
  const { code, stderr } = run(job, [
    "elenchus",
    verb,
    ...subject,
    `--reason=${reason}`,
    `--by=${comment.user!.login}`,
  ]);
  return code === 0 ? undefined : stderr.trim() || `elenchus ${verb} exited with ${code}.`;
}
