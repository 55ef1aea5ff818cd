// A GitLab job's whole script.
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { persist } from "../api.ts";
import { readAsked } from "../criteria.ts";
import { doubtOldBase, isOn, type Job, type Progress, readProgress, remoteBranch, variable } from "../job.ts";
import { messageOf, warn } from "../log.ts";
import { outputOf } from "../programs.ts";
import { fetchRecord, fetchRefs, type Remote, shareRecord } from "../record.ts";
import { lockServer, review } from "../review.ts";
import { printRuling, reportOf, rule } from "../ruling.ts";
import { summaryText, withdrawSummary, writeSummary } from "../summary.ts";
import { type Merge, MergeRequest } from "./merge_request.ts";

/** GitLab caches and uploads only from the checkout. These are the names in the recipe. */
const RECORD = ".elenchus-record";
const QUALITY_REPORT = "elenchus-quality.json";
const HTML_REPORT = "elenchus.html";

export async function runGitlabJob(): Promise<number> {
  const target = variable("CI_MERGE_REQUEST_TARGET_BRANCH_NAME");
  const job = jobOf(target);
  const progress = readProgress(job);
  const token = process.env.ELENCHUS_GITLAB_TOKEN;
  const mergeRequest = token ? new MergeRequest(token) : undefined;
  // A fork's pipeline has the fork as its origin, and the base and the record are in the project that it asks to change.
  const remote: Remote = {
    address: `${variable("CI_MERGE_REQUEST_PROJECT_URL")}.git`,
    credential: token ? `oauth2:${token}` : `gitlab-ci-token:${variable("CI_JOB_TOKEN")}`,
  };
  if (!token) warn("Set ELENCHUS_GITLAB_TOKEN for a note on the merge request. A job's own token cannot write one.");
  await onThread(job, mergeRequest, (thread) => withdrawSummary(thread, job));

  try {
    refuseCommittedRecord(job);
    await persist(() => fetchRefs(job, remote, `+refs/heads/${target}:${job.base}`));
    lockServer(job, progress);
    await fetchRecord(job, progress, remote);
    await readRequest(job, progress, mergeRequest);
    review(job, progress);
  } catch (error) {
    progress.doubts.lock = messageOf(error);
  }
  const key = process.env.ELENCHUS_KEY?.trim();
  if (key && progress.isLocked) await shareRecord(job, progress, remote, key);

  const ruling = rule(job, progress);
  printRuling(job, progress, ruling);
  const report = (...flags: string[]) => reportOf(job, progress, flags);
  const summary = summaryText({ job, progress, ruling, report: report(), advice: [] });
  await onThread(job, mergeRequest, (thread) => writeSummary(thread, summary));
  // Last, and all at once: each is a new file, which the gate would take for a change.
  const reports = { [QUALITY_REPORT]: report("--format=gitlab") || "[]\n", [HTML_REPORT]: report("--format=html") };
  for (const [name, text] of Object.entries(reports)) {
    // The branch may hold a link of that name.
    rmSync(join(job.checkout, name), { force: true });
    if (text) writeFileSync(join(job.checkout, name), text);
  }
  rmSync(job.scratch, { recursive: true });
  return job.isAdvisory ? 0 : ruling.exitCode;
}

function jobOf(target: string): Job {
  const checkout = variable("CI_PROJECT_DIR");
  return {
    checkout,
    dataDir: join(checkout, RECORD),
    scratch: mkdtempSync(join(tmpdir(), "elenchus-job-")),
    base: remoteBranch(target),
    // In a pipeline for merged results, the job's own commit is one that GitLab made.
    head: process.env.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA || variable("CI_COMMIT_SHA"),
    url: variable("CI_JOB_URL"),
    isAdvisory: isOn("ELENCHUS_ADVISORY"),
  };
}

/** What the branch put there goes, or the cache would hand it to the next run as a record. */
function refuseCommittedRecord(job: Job): void {
  const committed = outputOf(job, ["git", "ls-files", "-z", "--", RECORD]).split("\0").filter(Boolean);
  for (const path of committed) rmSync(join(job.checkout, path), { force: true });
  if (committed.length > 0) throw new Error(`The branch holds a record of its own. Remove ${RECORD} from it.`);
  mkdirSync(join(job.checkout, ".git", "info"), { recursive: true });
  appendFileSync(join(job.checkout, ".git", "info", "exclude"), `\n/${RECORD}/\n`);
}

async function readRequest(job: Job, progress: Progress, mergeRequest: MergeRequest | undefined): Promise<void> {
  const { env } = process;
  let merge: Merge = {
    title: env.CI_MERGE_REQUEST_TITLE ?? "",
    description: env.CI_MERGE_REQUEST_DESCRIPTION ?? "",
    draft: env.CI_MERGE_REQUEST_DRAFT === "true",
    sha: job.head,
    target_branch: variable("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"),
  };
  const live = mergeRequest && await persist(() => mergeRequest.read()).catch(() => undefined);
  if (live) merge = live;
  else if (env.CI_MERGE_REQUEST_DESCRIPTION_IS_TRUNCATED === "true") {
    progress.notes.push("GitLab cut the description, so acceptance criteria past the cut were not asked.");
  }
  const tickets = mergeRequest &&
    [{ name: "the issues that it closes", read: () => mergeRequest.textsOfClosedIssues() }];
  await readAsked(progress, merge.title, merge.description ?? "", tickets ?? []);
  if (merge.draft && isOn("ELENCHUS_SKIP_DRAFTS")) {
    progress.whyNoReview = "This is a draft. Mark it as ready and run this job again, to have it reviewed.";
  }
  doubtOldBase(job, progress, merge.target_branch);
}

/** A late or repeated run of an older commit or base must not write over the answer for the newest. */
async function onThread(
  job: Job,
  mergeRequest: MergeRequest | undefined,
  write: (thread: MergeRequest) => Promise<void>,
): Promise<void> {
  if (!mergeRequest) return;
  const merge = await persist(() => mergeRequest.read()).catch(() => undefined);
  if (merge && (merge.sha !== job.head || remoteBranch(merge.target_branch) !== job.base)) return;
  await write(mergeRequest).catch((error) => warn(`The note could not be written. ${messageOf(error)}`, "error"));
}
