// What the earlier reviews of a repository offer to a new one.
import { lineCount, mergeRanges } from "../../base/range.ts";
import { plural } from "../../base/text.ts";
import { issuesOf, type Resumed, type Session } from "../../debate/state/session.ts";
import { likeness, predecessorOf } from "../../ledger/change.ts";
import { coverageOf } from "../../ledger/coverage.ts";
import type { Reading } from "../../ledger/entries.ts";
import type { Judged } from "../ledger/judged.ts";
import { ContentSurroundings } from "../ledger/surroundings.ts";
import type { FolderTerms } from "../scope/project_terms.ts";
import type { SessionCode } from "../session_code.ts";
import { type EarlierReading, earlierReading } from "./earlier_reading.ts";
import { demandsOf } from "./past.ts";

export interface Resumption extends EarlierReading {
  /** Those that were given, or else those of the earlier review. */
  requirements: string;
}

export async function resumptionOf(code: SessionCode, judged: Judged, folders: FolderTerms): Promise<Resumption> {
  const { readings } = judged;
  const { settings, project, requirements: given } = code.session;
  const under = async (requirements: string | undefined) => {
    const around = new ContentSurroundings(judged, project.exclude, demandsOf(settings, requirements, folders));
    return { around, coverage: await coverageOf(judged.change, readings, around) };
  };
  let found = await under(given || undefined);
  let requirements = given || sharedRequirements([...found.coverage.covering.values()].flat());
  // The gate takes reading for any requirements. Once there is more to read, all of it answers to the latest.
  if (!given && found.coverage.uncovered.length > 0) {
    const earlier = predecessorOf(judged.change, readings) ?? readings.find((one) => likeness(one, judged.change) > 0);
    requirements = earlier?.requirements ?? "";
    if (readings.some((reading) => reading.requirements !== requirements)) found = await under(requirements);
  }
  return { ...await earlierReading(code, judged, found.around, found.coverage), requirements };
}

/** None, if they differ: the review could not claim any of them for all that it takes over. */
export function sharedRequirements(readers: readonly Reading[]): string {
  const all = new Set(readers.map(({ requirements }) => requirements));
  return all.size === 1 ? readers[0].requirements : "";
}

export function resumedFrom(session: Session, readers: readonly Reading[]): Resumed {
  const spared = [...session.plan.files.values()].flatMap(({ units }) => units)
    .filter(({ state, saving }) => state === "cached" && saving === "previous");
  const carriedFrom = issuesOf(session).flatMap((issue) => issue.carriedFrom ?? []);
  return {
    sessionIds: [...new Set([...readers.map(({ id }) => id).reverse(), ...carriedFrom])],
    linesSpared: spared.reduce((sum, unit) => sum + lineCount(unit), 0),
    carried: issuesOf(session).length,
  };
}

/** For a review that did not ask to resume. Undefined if that would have changed nothing. */
export function adviceToResume(read: Resumption["read"], findings: number): string | undefined {
  const ranges = [...Map.groupBy(read, ({ path }) => path).values()].flatMap(mergeRanges);
  const lines = ranges.reduce((sum, range) => sum + lineCount(range), 0);
  const gains: string[] = [];
  if (lines > 0) gains.push(`spare up to ${plural(lines, "line")} that earlier reviews have read`);
  if (findings > 0) gains.push(`carry in ${plural(findings, "open finding")}`);
  if (gains.length === 0) return undefined;
  return `Starting again with differentialConfig.resume: true would ${gains.join(" and ")}.`;
}
