// Turns maintainers' comments into decisions. A comment's own run cannot reach the pull request's cache or its check,
// so it only starts the review's run again, and that run reads the comments.
import { join } from "node:path";
import type { RerunJob } from "./event.ts";
import { type Comment, commentsOf, isOurs, mayWrite, request } from "./github.ts";
import { annotate, elenchus, variable } from "./runner.ts";

/** Kept with the record, so that both are restored or lost together. */
interface Progress {
  /** Each command is applied once. Applying it again would revive a decision that has lapsed. */
  applied: string[];
  refused: { url: string; why: string }[];
}

interface Command {
  comment: Comment;
  line: string;
  /** As `applied` lists it. */
  key: string;
}

const COMMAND = /^\/elenchus\s+(accept|dismiss|reopen)\s+`?([0-9a-f]{16})`?\s+(\S.*)$/i;
const USAGE = "Write /elenchus accept, dismiss or reopen, then the finding's fingerprint, then your reason.";

function progressFile(): string {
  return join(variable("ELENCHUS_DATA_DIR"), "github-comments.json");
}

export function readProgress(): Progress {
  try {
    return JSON.parse(Deno.readTextFileSync(progressFile()));
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return { applied: [], refused: [] };
    throw error;
  }
}

/** The lines that open a comment. One further down may be a quote or an example. */
function commandLines({ body }: Comment): string[] {
  const lines = body.split("\n").map((line) => line.trim()).filter(Boolean);
  const firstOther = lines.findIndex((line) => !/^\/elenchus\b/i.test(line));
  return firstOther < 0 ? lines : lines.slice(0, firstOther);
}

async function isMaintainers(comment: Comment): Promise<boolean> {
  return comment.user !== null && !isOurs(comment) && await mayWrite(comment.user.login);
}

export async function applyDecisions(number: number): Promise<void> {
  const comments = [...await commentsOf("issues", number), ...await commentsOf("pulls", number)];
  comments.sort((a, b) => a.created_at.localeCompare(b.created_at));
  const progress: Progress = { applied: readProgress().applied, refused: [] };
  for (const [comment, waiting] of Map.groupBy(waitingCommands(comments, progress), ({ comment }) => comment)) {
    if (!await isMaintainers(comment)) continue;
    for (const { line, key } of waiting) {
      const why = await decide(line, comment.user!.login);
      if (why) progress.refused.push({ url: comment.html_url, why });
      else progress.applied.push(key);
    }
  }
  Deno.writeTextFileSync(progressFile(), JSON.stringify(progress));
}

/** A refused command is tried again, as its finding may come later, until a newer one on that finding is applied. */
function waitingCommands(comments: readonly Comment[], { applied }: Progress): Command[] {
  const commands = comments.flatMap((comment) =>
    commandLines(comment).map((line) => ({ comment, line, key: `${comment.id} ${line}` }))
  );
  const lastApplied = new Map<string | undefined, number>();
  for (const [index, { line, key }] of commands.entries()) {
    if (applied.includes(key)) lastApplied.set(partsOf(line).fingerprint, index);
  }
  return commands.filter(({ line }, index) => index > (lastApplied.get(partsOf(line).fingerprint) ?? -1));
}

/** Empty if the line is not a whole command. */
function partsOf(line: string): { verb?: string; fingerprint?: string; reason?: string } {
  const [, verb, fingerprint, reason] = COMMAND.exec(line.replaceAll("\0", "")) ?? [];
  return { verb: verb?.toLowerCase(), fingerprint: fingerprint?.toLowerCase(), reason };
}

/** Returns why the line is no decision, if it is not. */
async function decide(line: string, login: string): Promise<string | undefined> {
  const { verb, fingerprint, reason } = partsOf(line);
  if (!verb || !fingerprint) return USAGE;
  const result = await elenchus(verb, fingerprint, `--reason=${reason}`, `--by=${login}`);
  return result.success ? undefined : result.stderr.trim();
}

export async function rerunReview({ number, comment }: RerunJob): Promise<void> {
  if (commandLines(comment).length === 0) return;
  if (!await isMaintainers(comment)) return annotate("notice", "Only someone with write permission decides.");
  const { head } = await request<{ head: { sha: string } }>("GET", `pulls/${number}`);
  const workflow = encodeURIComponent(variable("WORKFLOW"));
  const { workflow_runs: [run] } = await request<{ workflow_runs: { id: number; status: string }[] }>(
    "GET",
    `actions/workflows/${workflow}/runs?event=pull_request&head_sha=${head.sha}&per_page=1`,
  );
  if (run?.status === "completed") await request("POST", `actions/runs/${run.id}/rerun`, {});
  else annotate("notice", "No review of this commit has finished. The next one to finish reads the decision.");
}
