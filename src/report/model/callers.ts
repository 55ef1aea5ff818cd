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

export function callersOf({ definition, affected }: Impact): Callers | undefined {
  const direct = affected.filter(({ depth }) => depth === 1);
  if (direct.length === 0) return undefined;
  const places = direct.slice(0, MAX_PLACES).map(({ path, line }) => `${path}:${line}`);
  return { label: definition ? "Direct callers" : "Imported by", places, omitted: direct.length - places.length };
}
