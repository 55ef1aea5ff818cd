// The steps of a finding's debate, in words.
import { capitalised } from "../../base/text.ts";
import type { Action, Status, Transition } from "../../debate/state/issue.ts";
import type { Today } from "../../debate/views/report_sources.ts";
import { type CitedLines, citedToday } from "./cited_lines.ts";

export interface DebateStep {
  round: number;
  by: Transition["by"];
  action: Action;
  to: Status;
  /** Who did what, in words. */
  label: string;
  reason: string;
  cited?: CitedLines;
}

const ACTION_WORDS: Record<Action, string> = {
  RAISE: "raised it",
  IMPORT: "imported it",
  VALID: "ruled it valid",
  PARTIAL: "ruled it partly valid",
  INVALID: "ruled it invalid",
  MINOR: "ruled it minor",
  UNPROVEN: "ruled it unproven",
  WITHDRAW: "withdrew it",
  CONCEDE: "conceded",
  REBUT: "rebutted",
  MERGE: "merged it",
  SPLIT: "split it",
  REGRADE: "regraded it",
  PROPOSE: "proposed a lower grade",
  FIX: "recorded a fix",
  CODE_CHANGED: "saw the code change",
  RESOLVE: "resolved it",
  CARRY_OVER: "carried it over",
};

/** The steps after a finding was first made, which every finding has. */
export function laterSteps(steps: readonly DebateStep[]): DebateStep[] {
  return steps.filter(({ action }) => action !== "RAISE" && action !== "IMPORT");
}

/** A merge and a split are steps of the findings that live on, too. */
function actionInWords(action: Action, to: Status): string {
  if (action === "MERGE" && to !== "MERGED") return "merged a duplicate into it";
  return action === "SPLIT" && to !== "SPLIT" ? "split it from another finding" : ACTION_WORDS[action];
}

export function debateStepOf(step: Transition, today?: Today): DebateStep {
  const { round, by, action, to, severity, reason, citation } = step;
  const regraded = severity ? ` (${severity.from} to ${severity.to})` : "";
  const label = `${capitalised(by)} ${actionInWords(action, to)}${regraded}`;
  return { round, by, action, to, label, reason, cited: citation && citedToday(citation, today) };
}
