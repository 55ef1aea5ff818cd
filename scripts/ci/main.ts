#!/usr/bin/env node
// `elenchus-ci`, the npm package's second command: a CI job's dealings with its host, with git and with the reviewer.
// It is a program of its own because Elenchus itself opens no connection and starts no process.
import process from "node:process";
import { GITHUB_STEPS } from "./github/steps.ts";
import { runGitlabJob } from "./gitlab/job.ts";
import { messageOf, warn } from "./log.ts";

const USAGE = `Usage: elenchus-ci gitlab
       elenchus-ci github ${Object.keys(GITHUB_STEPS).join("|")}

The first is a GitLab job's whole script. The others are the steps of the GitHub action.`;

async function main([host, step]: string[]): Promise<number> {
  if (host === "gitlab") return await runGitlabJob();
  if (host === "github" && Object.hasOwn(GITHUB_STEPS, step)) return await GITHUB_STEPS[step]() ?? 0;
  console.error(USAGE);
  return 2;
}

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  warn(messageOf(error), "error");
  process.exitCode = 2;
}
