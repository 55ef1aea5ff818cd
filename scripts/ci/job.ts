import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import type { Cost } from "../../src/debate/state/session.ts";
import { warn } from "./log.ts";

/** One run's terms, in no host's words. */
export interface Job {
  checkout: string;
  /** The record, which the host's cache keeps between runs. */
  dataDir: string;
  /** Outside the checkout, where a new file would be a change that nobody reviewed. It is never cached. */
  scratch: string;
  base: string;
  head: string;
  /** The page of this run. */
  url: string;
  isAdvisory: boolean;
}

/** What a run has found out so far. On GitHub each step is a process, so it is kept in a file. */
export interface Progress {
  /** Whether the runtime was seen to confine the server. Until then no reviewer starts and nothing passes. */
  isLocked: boolean;
  description: string;
  criteria: string[];
  /** The variables that hold the key or a token. The reviewer's step has neither, and so cannot tell by itself. */
  withheld?: string[];
  /** Why this run calls no model, whatever the gate lacks. */
  whyNoReview?: string;
  /** What could not be found out and might close the gate, by subject. Any of these turns a pass into exit 2. */
  doubts: Record<string, string>;
  /** For the summary. They change no exit code. */
  notes: string[];
  /** Absent if the reviewer was not started. */
  cost?: Cost;
}

/** In full, because git would take a tag named `origin/main` before the remote's branch. */
export function remoteBranch(name: string): string {
  return `refs/remotes/origin/${name}`;
}

/** A run that is repeated keeps the base of its event, and a pass against that says nothing of the new one. */
export function doubtOldBase(job: Job, progress: Progress, branchNow: string): void {
  if (job.base === remoteBranch(branchNow)) return;
  progress.whyNoReview = "Nothing was reviewed against the old base.";
  progress.doubts.base = `The base has changed to ${branchNow} since this run was first started. Use a newer run.`;
}

export function readProgress({ scratch }: Job): Progress {
  const file = join(scratch, "progress.json");
  if (existsSync(file)) return JSON.parse(readFileSync(file, "utf8"));
  return { isLocked: false, description: "", criteria: [], doubts: {}, notes: [] };
}

export function saveProgress({ scratch }: Job, progress: Progress): void {
  writeFileSync(join(scratch, "progress.json"), JSON.stringify(progress));
}

export function noteFailure(progress: Progress, note: string): void {
  progress.notes.push(note);
  warn(note);
}

export function variable(name: string): string {
  const value = process.env[name];
  if (value) return value;
  throw new Error(`${name} is not set. This command runs in the CI job that the manual describes.`);
}

/** A misspelt value must not pass for "false". */
export function isOn(name: string): boolean {
  const value = process.env[name]?.trim().toLowerCase() || "false";
  if (value !== "true" && value !== "false") throw new Error(`${name} is "${value}". Set it to true or false.`);
  return value === "true";
}
