// Who calls a finding's code directly. All that is reachable from there says little in a well-connected project.
import type { Impact } from "../../debate/state/issue.ts";

export interface Callers {
  /** "Direct callers", or "Imported by" where the flaw is in no definition. */
  label: string;
  /** Each is `path:line`. */
  places: string[];
  /** How many more there are. */
  omitted: number;
  /** Why the list may be incomplete. */
  caveat?: string;
}

const MAX_PLACES = 6;

export function callersOf(impact: Impact): Callers | undefined {
  // A finding of 2.0.0 recorded only its nearest dependents.
  const direct = impact.callers ?? impact.affected.filter(({ depth }) => depth === 1);
  if (direct.length === 0 && !impact.caveat) return undefined;
  const places = direct.slice(0, MAX_PLACES).map(({ path, line }) => `${path}:${line}`);
  return {
    label: impact.definition ? "Direct callers" : "Imported by",
    places,
    omitted: (impact.totalCallers ?? direct.length) - places.length,
    caveat: impact.caveat,
  };
}
