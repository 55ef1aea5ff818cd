// Carries the shared record between the checkout and its remote.
import { Buffer } from "node:buffer";
import { persist } from "./api.ts";
import { type Job, noteFailure, type Progress } from "./job.ts";
import { messageOf } from "./log.ts";
import { outputOf } from "./programs.ts";

export interface Remote {
  /** As git takes it: a URL or a name. */
  address: string;
  /** "user:token". Without it, git uses what the runner left in the checkout. */
  credential?: string;
}

/** Every job of a repository adds to the one ref of its key, so a push can lose a race more than once. */
const SHARE_TRIES = 5;

export async function fetchRecord(job: Job, progress: Progress, remote: Remote): Promise<void> {
  try {
    await persist(() => fetchOnce(job, remote));
  } catch (error) {
    progress.doubts.record = `The shared record could not be fetched, and may hold a finding. ${messageOf(error)}`;
  }
}

/** The key goes to `elenchus share` on stdin, and so to no file and no environment. */
export async function shareRecord(job: Job, progress: Progress, remote: Remote, key: string): Promise<void> {
  try {
    await persist(() => {
      fetchOnce(job, remote);
      delete progress.doubts.record;
      const stream = outputOf(job, ["elenchus", "share", "--key", "-"], { input: key });
      outputOf(job, ["git", "fast-import", "--quiet"], { input: stream });
      if (outputOf(job, ["git", "for-each-ref", "refs/elenchus/"]) === "") return;
      git(job, remote, ["push", "--quiet", "--no-verify", remote.address, "refs/elenchus/*:refs/elenchus/*"]);
    }, SHARE_TRIES);
  } catch (error) {
    const note = `This run's reviews and decisions were not shared. The next run tries again. ${messageOf(error)}`;
    noteFailure(progress, note);
  }
}

export function fetchRefs(job: Job, remote: Remote, refspec: string): void {
  git(job, remote, ["fetch", "--quiet", "--no-tags", "--prune", remote.address, refspec]);
}

function fetchOnce(job: Job, remote: Remote): void {
  fetchRefs(job, remote, "+refs/elenchus/*:refs/elenchus-remote/*");
}

/** The credential is in this one process's environment, and never in the checkout or on a command line. */
function git(job: Job, { credential }: Remote, args: string[]): void {
  const env: Record<string, string> = { GIT_TERMINAL_PROMPT: "0" };
  const words = ["git"];
  if (credential) {
    env.ELENCHUS_GIT_HEADER = `Authorization: Basic ${Buffer.from(credential).toString("base64")}`;
    words.push("--config-env=http.extraHeader=ELENCHUS_GIT_HEADER");
  }
  outputOf(job, [...words, ...args], { env });
}
