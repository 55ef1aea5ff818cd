// The steps of action.yml. They are apart so that the reviewer's has neither the token nor the key.
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { persist } from "../api.ts";
import { closingReferences, readAsked, type Ticket } from "../criteria.ts";
import {
  doubtOldBase,
  isOn,
  type Job,
  type Progress,
  readProgress,
  remoteBranch,
  saveProgress,
  variable,
} from "../job.ts";
import { messageOf, warn } from "../log.ts";
import { secretVariables } from "../programs.ts";
import { fetchRecord, type Remote, shareRecord } from "../record.ts";
import { lockServer, review } from "../review.ts";
import { printRuling, reportOf, rule } from "../ruling.ts";
import { summaryText, withdrawSummary } from "../summary.ts";
import { adviceOn, isOutsiders, outsiderAdvice } from "./advice.ts";
import { applyDecisions } from "./decisions.ts";
import { type CommentEvent, readEvent, type ReviewEvent } from "./event.ts";
import { publish } from "./publish.ts";
import { type Pull, PullRequest } from "./pull_request.ts";
import { rerunReview } from "./rerun.ts";

/** The inputs that hold no secret, which the first step passes on to the others. */
const SWITCHES = ["ELENCHUS_ADVISORY", "ELENCHUS_COMMENT", "ELENCHUS_SARIF", "ELENCHUS_SKIP_DRAFTS"];
const NAMES = ["ELENCHUS_BOT_LOGIN", "ELENCHUS_WORKFLOW", "ELENCHUS_CLIENT"];
const MAX_TICKETS = 10;

/** Each resolves to its exit code, or to nothing for 0. */
export const GITHUB_STEPS: Record<string, () => number | void | Promise<number | void>> = {
  event() {
    const event = readEvent();
    for (const name of SWITCHES) isOn(name);
    for (const name of [...SWITCHES, ...NAMES]) append("GITHUB_ENV", { [name]: process.env[name]?.trim() ?? "" });
    if (event.job !== "review") return setOutputs({ job: event.job });
    // A self-hosted runner keeps what its last job left.
    const { dataDir, scratch } = jobOf(event);
    for (const folder of [dataDir, scratch]) rmSync(folder, { recursive: true, force: true });
    append("GITHUB_ENV", { ELENCHUS_DATA_DIR: dataDir });
    setOutputs({ job: event.job, number: event.number, head: event.head });
  },
  async rerun() {
    const { number, comment } = readEvent() as CommentEvent;
    return await rerunReview(pullRequestOf(number), comment) ? 0 : 1;
  },
  withdraw: reviewStep(withdraw),
  prepare: reviewStep(prepare),
  review: reviewStep(review),
  conclude: reviewStep(conclude),
  gate: reviewStep((job, progress) => {
    const ruling = rule(job, progress);
    printRuling(job, progress, ruling);
    return ruling.exitCode;
  }),
};

function reviewStep<T>(step: (job: Job, progress: Progress, event: ReviewEvent) => T): () => Promise<Awaited<T>> {
  return async (): Promise<Awaited<T>> => {
    const event = readEvent() as ReviewEvent;
    const job = jobOf(event);
    mkdirSync(job.scratch, { recursive: true });
    const progress = readProgress(job);
    const result = await step(job, progress, event);
    saveProgress(job, progress);
    return result;
  };
}

function jobOf({ base, head }: ReviewEvent): Job {
  const checkout = variable("GITHUB_WORKSPACE");
  return {
    checkout,
    // A cache is found only under the path that it was saved by, so that must be the same on every runner: a relative
    // one. No branch can put a file in this one.
    dataDir: join(checkout, ".git", "elenchus-record"),
    scratch: join(variable("RUNNER_TEMP"), "elenchus-job"),
    base,
    head,
    url: `${repositoryUrl()}/actions/runs/${variable("GITHUB_RUN_ID")}`,
    isAdvisory: isOn("ELENCHUS_ADVISORY"),
  };
}

async function withdraw(job: Job, _progress: Progress, event: ReviewEvent): Promise<void> {
  const pullRequest = pullRequestOf(event.number);
  if (mayComment(event) && !await isSuperseded(pullRequest, event)) await withdrawSummary(pullRequest, job);
}

async function prepare(job: Job, progress: Progress, event: ReviewEvent): Promise<void> {
  const pullRequest = pullRequestOf(event.number);
  progress.withheld = secretVariables();
  lockServer(job, progress);
  await fetchRecord(job, progress, remote());
  const pull = await persist(() => pullRequest.read()).catch(() => event.pull);
  if (!pull) progress.doubts.pull = "The pull request could not be read, and may have acceptance criteria.";
  else await readAsked(progress, pull.title, pull.body ?? "", ticketsOf(pullRequest, pull));
  if (event.pull && pull?.head.sha !== job.head) {
    progress.whyNoReview = "A newer commit has been pushed, so this one was not reviewed.";
  } else if (event.pull && pull?.draft && isOn("ELENCHUS_SKIP_DRAFTS")) {
    progress.whyNoReview = "This is a draft. It will be reviewed when it is marked as ready.";
  }
  if (event.pull && pull) doubtOldBase(job, progress, pull.base.ref);
  await decide(job, progress, pullRequest, event);
}

async function conclude(job: Job, progress: Progress, event: ReviewEvent): Promise<void> {
  const pullRequest = pullRequestOf(event.number);
  // For what the review raised, and for comments that were written meanwhile.
  await decide(job, progress, pullRequest, event);
  const key = process.env.ELENCHUS_KEY?.trim();
  if (key && progress.isLocked) await shareRecord(job, progress, remote(), key);
  saveProgress(job, progress);

  const ruling = rule(job, progress);
  const report = (...flags: string[]) => reportOf(job, progress, flags);
  const parts = { job, progress, ruling, report: report(), advice: adviceOn(job, ruling, event) };
  appendFileSync(variable("GITHUB_STEP_SUMMARY"), `${summaryText(parts)}\n`);
  if (ruling.exitCode === 2 && isOutsiders(event)) warn(outsiderAdvice(job), "notice");
  if (mayComment(event) && !await isSuperseded(pullRequest, event)) {
    await publish(pullRequest, parts, parts.report ? JSON.parse(report("--format=github")) : undefined);
  }
  if (!parts.report) return;
  const [html, sarif] = [join(job.scratch, "elenchus.html"), join(job.scratch, "elenchus.sarif")];
  writeFileSync(html, report("--format=html"));
  setOutputs({ html });
  if (!isOn("ELENCHUS_SARIF")) return;
  writeFileSync(sarif, report("--format=sarif", "--open-only", "--stable-rules"));
  setOutputs({ sarif });
}

async function decide(job: Job, progress: Progress, pullRequest: PullRequest, event: ReviewEvent): Promise<void> {
  try {
    await persist(async () => await applyDecisions(job, pullRequest, event.pull ?? await pullRequest.read(), remote()));
    delete progress.doubts.decisions;
  } catch (error) {
    progress.doubts.decisions = `Maintainers' comments could not be read, and may hold a decision. ${messageOf(error)}`;
  }
}

function ticketsOf({ api, repository }: PullRequest, pull: Pull): Ticket[] {
  const names = new Set<string>();
  for (const reference of closingReferences(pull.body ?? "")) {
    const short = reference.replace(`${variable("GITHUB_SERVER_URL")}/`, "").replace("/issues/", "#");
    const [, named, number] = /^(\w[\w-]*\/[\w.-]+)?#(\d+)\b/.exec(short) ?? [];
    if (number) names.add(`${named ?? repository}#${number}`);
  }
  return [...names].slice(0, MAX_TICKETS).map((name) => ({
    name,
    read: async () => [(await api.request(`GET /repos/${name.replace("#", "/issues/")}`)).data.body ?? ""],
  }));
}

function mayComment({ pull }: ReviewEvent): boolean {
  return pull !== undefined && isOn("ELENCHUS_COMMENT");
}

/** A late or repeated run of an older commit or base must not write over the answer for the newest. */
async function isSuperseded(pullRequest: PullRequest, event: ReviewEvent): Promise<boolean> {
  const pull = await persist(() => pullRequest.read()).catch(() => undefined);
  return pull !== undefined && (pull.head.sha !== event.head || remoteBranch(pull.base.ref) !== event.base);
}

function pullRequestOf(number: number): PullRequest {
  return new PullRequest({
    apiUrl: variable("GITHUB_API_URL"),
    token: variable("ELENCHUS_GITHUB_TOKEN"),
    botLogin: variable("ELENCHUS_BOT_LOGIN"),
    repository: variable("GITHUB_REPOSITORY"),
  }, number);
}

function repositoryUrl(): string {
  return `${variable("GITHUB_SERVER_URL")}/${variable("GITHUB_REPOSITORY")}`;
}

function remote(): Remote {
  return { address: repositoryUrl(), credential: `x-access-token:${variable("ELENCHUS_GITHUB_TOKEN")}` };
}

function setOutputs(outputs: Record<string, string | number>): void {
  append("GITHUB_OUTPUT", outputs);
}

function append(file: "GITHUB_OUTPUT" | "GITHUB_ENV", values: Record<string, string | number>): void {
  const lines = Object.entries(values).map(([name, value]) => `${name}=${value}\n`);
  appendFileSync(variable(file), lines.join(""));
}
