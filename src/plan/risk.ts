import type { Lead } from "../base/outline.ts";
import { isProsePath, isTestPath } from "../base/file_kinds.ts";

const SENSITIVE_NAME =
  /auth|login|passw|secur|crypt|token|session|permission|admin|payment|billing|upload|sql|query|route|handler|controller/i;

/** A file at or above this is read in the focused tier even where it has no lead. */
export const RISKY = 4;

/** Orders files for reading. Leads weigh most, then how many files import it, then a telling name. */
export function riskOf(file: { path: string; leads?: readonly Lead[]; dependents?: number }): number {
  if (isProsePath(file.path)) return 0;
  const leadWeight = (file.leads ?? []).reduce((sum, lead) => sum + lead.weight, 0);
  const reach = Math.log2(1 + (file.dependents ?? 0)) / 2;
  const risk = 1 + 3 * Math.sqrt(leadWeight) + reach + (SENSITIVE_NAME.test(file.path) ? 3 : 0);
  return Math.round(10 * (isTestPath(file.path) ? risk / 5 : risk)) / 10;
}
