// How another tool's results fared, rule by rule.
import { plural } from "../../base/text.ts";
import type { FindingSource, Triage } from "../../debate/state/triage.ts";
import type { Finding } from "./findings.ts";

/** What can become of a result, with its column's heading. */
export const RESULT_STATES = {
  held: "Held",
  minor: "Minor",
  dismissed: "Dismissed",
  merged: "Merged or split",
  undecided: "Undecided",
} as const;
type ResultState = keyof typeof RESULT_STATES;

/** `results` is the sum of the states. */
export type Tally = Record<ResultState | "results", number>;

export interface TriageSummary extends Triage {
  total: Tally;
  /** Those with the most results first. */
  rules: (FindingSource & Tally)[];
}

export function triageSummaryOf(triage: Triage, findings: readonly Finding[]): TriageSummary {
  const imported = findings.filter(({ source }) => source);
  const byRule = Map.groupBy(imported, ({ source }) => JSON.stringify([source!.tool, source!.rule]));
  const rules = [...byRule.values()].map((results) => ({ ...results[0].source!, ...tallyOf(results) }));
  rules.sort((a, b) => b.results - a.results || (a.rule < b.rule ? -1 : 1));
  return { ...triage, total: tallyOf(imported), rules };
}

function tallyOf(results: readonly Finding[]): Tally {
  const tally = { results: results.length, held: 0, minor: 0, dismissed: 0, merged: 0, undecided: 0 };
  for (const result of results) tally[stateOf(result)]++;
  return tally;
}

function stateOf({ standing, status }: Finding): ResultState {
  if (standing === "minor") return "minor";
  if (standing === "dismissed" || standing === "withdrawn") return "dismissed";
  if (standing === "superseded") return "merged";
  return status === "CONFIRMED" || status === "RESOLVED" ? "held" : "undecided";
}

/** The states that need a column: the two that always matter, and any other that occurs. */
export function statesShown({ total }: TriageSummary): ResultState[] {
  const states = Object.keys(RESULT_STATES) as ResultState[];
  return states.filter((state) => state === "held" || state === "dismissed" || total[state] > 0);
}

/** "30 results: 4 held, 26 dismissed." */
export function tallyInWords(summary: TriageSummary): string {
  const counts = statesShown(summary).map((state) => `${summary.total[state]} ${RESULT_STATES[state].toLowerCase()}`);
  return `${plural(summary.total.results, "result")}: ${counts.join(", ")}.`;
}
