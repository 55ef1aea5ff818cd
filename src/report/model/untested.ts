// The changed functions that no test reaches, and how sure that is.
import type { Untested } from "../../base/outline.ts";
import type { Session } from "../../debate/state/session.ts";
import type { ReportSources } from "../../debate/views/report_sources.ts";
import { locationToday } from "./cited_lines.ts";

export interface UntestedFunctions extends Omit<Untested, "functions"> {
  /** `doubt` says how a test might reach it all the same. */
  functions: { name: string; location: string; doubt?: string }[];
}

/** One line of the list: the functions of which the same can be said. */
export interface UntestedGroup {
  label: string;
  functions: UntestedFunctions["functions"];
}

/** Known once a review of a change has ended. */
export function untestedOf({ ended, plan }: Session, sources: ReportSources): UntestedFunctions | undefined {
  if (!ended?.untested) return undefined;
  const functions = ended.untested.functions.map(({ path, line, name, doubt }) => {
    const location = locationToday({ path, hash: plan.files.get(path)?.hash, line }, sources);
    return { name, location, doubt };
  });
  return { ...ended.untested, functions };
}

export function untestedTitle({ functions, changed }: UntestedFunctions): string {
  return `Changed functions that no test reaches: ${functions.length} of ${changed}`;
}

/** The sure ones first. Empty if a test reaches every changed function. */
export function untestedGroups({ functions, untraced }: UntestedFunctions): UntestedGroup[] {
  const sureFirst = functions.toSorted((a, b) => Number(Boolean(a.doubt)) - Number(Boolean(b.doubt)));
  const groups: UntestedGroup[] = [];
  for (const [doubt, alike] of Map.groupBy(sureFirst, ({ doubt }) => doubt)) {
    groups.push({
      label: doubt ? `Unsure, as ${doubt}` : "Sure, by uses and imports (no test was run)",
      functions: alike,
    });
  }
  if (untraced > 0) {
    groups.push({ label: `Unknown for ${untraced} more, which there was no room to trace`, functions: [] });
  }
  return groups;
}
