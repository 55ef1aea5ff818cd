// Whether earlier reading holds: the one rule, for the gate and for every way in which a review builds on another.
import { isWithin } from "../base/is_within.ts";
import { type Mode, MODES, type Rules } from "../debate/state/session.ts";
import type { GateReason } from "../debate/views/gate_view.ts";
import { GONE, type Tier, TIERS } from "../plan/plan.ts";
import type { DueFile } from "./change.ts";
import { fileIn, type Reading } from "./entries.ts";
import { plural } from "../base/text.ts";

/** What some file has to have been read for. */
export interface Demand {
  /** Absent where the new review takes on the weaknesses of the old one instead, as a re-verification does. */
  rigour?: { minMode: Mode; minTier: Tier; readers?: number };
  /** Absent if any will do. */
  requirements?: string;
  /** Those that apply to the file. */
  rules: Rules;
}

/** What keeps a review's reading from meeting a demand, whatever has become of the code. */
export function shortfallsOf(reading: Reading, { rigour, requirements, rules }: Demand): GateReason[] {
  const reasons: GateReason[] = [];
  if (reading.isTriage) reasons.push({ code: "NOT_A_REVIEW", message: "A triage is no review of the code." });
  if (reading.hasLostVoucher) {
    reasons.push({
      code: "UNTRUSTED_RECORD",
      message: "The review relies on one that was shared with a key that is not trusted.",
    });
  }
  if (rigour) reasons.push(...lackOfRigour(reading, rigour));
  if (requirements !== undefined && wordsOf(requirements) !== wordsOf(reading.requirements)) {
    reasons.push({ code: "REQUIREMENTS", message: "The code was read for other requirements." });
  }
  for (const [folder, lines] of Object.entries(rules)) {
    if (folder !== "" && reading.unrecorded?.includes("folder-rules")) continue;
    const known = Object.hasOwn(reading.rules, folder) ? reading.rules[folder] : [];
    if (lines.every((line) => known.includes(line))) continue;
    reasons.push({ code: "NEW_RULE", message: `${folder}REVIEW.md has gained a rule since the review.` });
  }
  return reasons;
}

function lackOfRigour(
  { ending, mode, modeNote, tier, readers: had = 1 }: Reading,
  { minMode, minTier, readers = 1 }: NonNullable<Demand["rigour"]>,
): GateReason[] {
  const reasons: GateReason[] = [];
  if (!ending) reasons.push({ code: "NOT_ENDED", message: "The review has not ended." });
  for (const { message } of ending?.blockers ?? []) {
    reasons.push({ code: "NOT_CONVERGED", message: `Not converged: ${message}` });
  }
  if (MODES.indexOf(mode) < MODES.indexOf(minMode)) {
    reasons.push({ code: "MODE", message: `${modeNote ?? `The mode is ${mode}`}, and --min-mode is ${minMode}.` });
  }
  if (TIERS.indexOf(tier) < TIERS.indexOf(minTier)) {
    reasons.push({ code: "TIER", message: `The tier is ${tier}, and --min-tier is ${minTier}.` });
  }
  if (had < readers) {
    reasons.push({
      code: "READERS",
      message: `The review had ${plural(had, "reader")}, and the policy asks for ${readers}.`,
    });
  }
  return reasons;
}

function wordsOf(text: string): string {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join(" ") ?? "";
}

/**
 * Those of `readings` whose reading of a file holds. A doubt of some version, such as a FAIL that no finding explains,
 * voids every reading until then that is of that version, or would stand in for it.
 */
export function holding<Entry extends Reading>(
  readings: readonly Entry[],
  path: string,
  demand: Demand,
  hashNow?: string,
): Entry[] {
  const doubters = readings.filter((reading) => fileIn(reading, path)?.isDoubted);
  return readings.filter((reading) => {
    const versions = [fileIn(reading, path)?.hash, hashNow];
    if (doubters.some((doubter) => doubter.at >= reading.at && versions.includes(fileIn(doubter, path)!.hash))) {
      return false;
    }
    return shortfallsOf(reading, demand).length === 0;
  });
}

/** Whether the review read all that there is to read of how this version of a file came from the base's. */
export function hasRead(reading: Reading, due: Omit<DueFile, "diff">): boolean {
  const file = fileIn(reading, due.path);
  // A review of a whole folder has no entry for a file that was gone by then, yet it read all that is left.
  if (!file) return !reading.base && due.hash === GONE && isWithin(due.path, reading.target);
  if (file.hash !== due.hash || !file.extent || file.extent === "part") return false;
  // A change of mode or of line ends leaves the hash alone, and a review of whole files is never told of one.
  if (!reading.base) return due.hash !== due.baseHash || due.from !== undefined;
  const { change } = file;
  if (!change || change.baseHash !== due.baseHash || change.from !== due.from) return false;
  return change.note === due.note || (reading.unrecorded?.includes("notes") === true && change.hunks.length > 0);
}
