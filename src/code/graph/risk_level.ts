import { listSome, oneLine, plural } from "../../base/text.ts";

type RiskLevel = "LOW" | "MEDIUM" | "HIGH" | "CRITICAL";

const LEVELS: readonly RiskLevel[] = ["LOW", "MEDIUM", "HIGH", "CRITICAL"];
/** The counts, tests aside, at which MEDIUM, HIGH and CRITICAL begin. */
const DIRECT_STEPS = [3, 10, 30];
const TOTAL_STEPS = [5, 20, 100];

export interface Reach {
  /** Affected files that are not tests, and those of them at depth 1. */
  total: number;
  direct: number;
  maxDepth: number;
  tests: number;
  /** Files that may depend on it, and that there was no room to parse. */
  unsearched: number;
  /** Files whose imports are unknown. */
  unanalysed: string[];
  /** Changed files in no language that can be analysed. */
  foreign: string[];
  /** Files in which only a word suggests a use. */
  foundByName: string[];
}

export interface Risk {
  riskLevel: RiskLevel;
  reasons: string[];
  /** Those of the reasons that say why it may be higher. Whatever shows the level must show this too. */
  caveat?: string;
}

/** The level follows the number of dependents, and rises by one if no test reaches them. */
export function judgeRisk(reach: Reach): Risk {
  const { total, direct, maxDepth, tests } = reach;
  const stepOf = (count: number, steps: number[]) => steps.filter((step) => count >= step).length;
  const breadth = Math.max(stepOf(direct, DIRECT_STEPS), stepOf(total, TOTAL_STEPS));
  const isUntested = total > 0 && tests === 0 && reach.unsearched === 0;
  const reasons = [
    total === 0
      ? "No other file was found to depend on it, tests aside."
      : `It affects ${plural(total, "file")} besides tests: ${direct} directly, and none further than ${
        plural(maxDepth, "step")
      } away.`,
    tests > 0 ? `It is reached by ${plural(tests, "test file")}.` : "No test reaches it through imports.",
  ];
  const caveats = caveatsOf(reach);
  // Missing tests alone never make a change CRITICAL.
  const risk = {
    riskLevel: LEVELS[isUntested && breadth < 2 ? breadth + 1 : breadth],
    reasons: [...reasons, ...caveats],
  };
  return caveats.length > 0 ? { ...risk, caveat: caveats.join(" ") } : risk;
}

function caveatsOf({ unsearched, unanalysed, foreign, foundByName }: Reach): string[] {
  const caveats: string[] = [];
  if (unsearched > 0) {
    caveats.push(`${plural(unsearched, "more file")} may depend on it; \`elenchus impact\` searches them all.`);
  }
  if (unanalysed.length > 0) {
    caveats.push(
      `${plural(unanalysed.length, "file")} could not be analysed, so uses may be missing: ${names(unanalysed)}.`,
    );
  }
  if (foundByName.length > 0) {
    caveats.push(
      `${plural(foundByName.length, "file")} may depend on it, found by name and not analysed: ${names(foundByName)}.`,
    );
  }
  if (foreign.length > 0) {
    caveats.push(
      `Not in a supported language, so its users are found by name or by import, and some may be missing: ${
        names(foreign)
      }.`,
    );
  }
  return caveats;
}

function names(paths: string[]): string {
  return listSome(paths.map(oneLine), 3);
}
