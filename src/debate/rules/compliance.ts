import { listSome, plural } from "../../base/text.ts";
import type { Tally } from "../state/debate.ts";

export interface Compliance {
  score: number;
  violations: string[];
}

/** The share of what could be checked that was in order: citations that held, and rulings and answers given. */
export function complianceOf({ citationsOffered, citationsHeld, dutiesDone, dutiesLeft }: Tally): Compliance {
  const checks = citationsOffered + dutiesDone + dutiesLeft.length;
  const failed = citationsOffered - citationsHeld;
  return {
    score: checks === 0 ? 100 : Math.floor(100 * (citationsHeld + dutiesDone) / checks),
    violations: [
      ...(failed > 0 ? [`${failed} of ${plural(citationsOffered, "citation")} did not hold.`] : []),
      ...(dutiesLeft.length > 0 ? [`No ruling or answer on ${listSome(dutiesLeft)}.`] : []),
    ],
  };
}
