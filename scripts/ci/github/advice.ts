// What the summary tells people: what became of their commands, and what they can do next.
import process from "node:process";
import { clip, fenced, visible } from "../../../src/base/text.ts";
import { type Job, variable } from "../job.ts";
import type { Ruling } from "../ruling.ts";
import { readHandled } from "./decisions.ts";
import type { ReviewEvent } from "./event.ts";

const MAX_REFUSALS = 3;

export function adviceOn(job: Job, { exitCode, view }: Ruling, event: ReviewEvent): string[] {
  const refused = readHandled(job).refused.filter(({ isWaiver }) => !isWaiver || exitCode === 2);
  const advice = refused.slice(-MAX_REFUSALS).map(({ url, why }) =>
    `[A decision](${url}) was not applied:\n\n${fenced(visible(clip(why, 300)))}`
  );
  if (view.findings.some(({ blocks }) => blocks)) {
    advice.push(
      "<sub>To overrule a finding, someone with write permission comments `/elenchus dismiss FINGERPRINT reason`, " +
        "or `accept` for a risk that the team takes.</sub>",
    );
  }
  if (exitCode === 2 && isOutsiders(event)) advice.push(outsiderAdvice(job));
  else if (view.exitCode === 2) {
    advice.push(`<sub>If no review can be had, ${howToWaive(job)}</sub>`);
  }
  return advice;
}

export function outsiderAdvice(job: Job): string {
  return "GitHub gives no secrets to a pull request from a fork or from Dependabot, so this job cannot call a model. " +
    "Its author need do nothing. A maintainer reviews this commit, shares that review and runs the job again; or " +
    howToWaive(job);
}

function howToWaive({ head }: Job): string {
  return `someone with write permission comments \`/elenchus waive ${head.slice(0, 12)} reason\`, to let exactly ` +
    "this commit merge unreviewed.";
}

export function isOutsiders({ pull }: ReviewEvent): boolean {
  if (!pull) return false;
  return pull.head.repo?.full_name !== variable("GITHUB_REPOSITORY") || process.env.GITHUB_ACTOR === "dependabot[bot]";
}
