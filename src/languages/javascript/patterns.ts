import { type JsonObject, objectOf } from "../../base/json.ts";

/** Conditions nest two or three deep in real manifests. */
const MAX_CONDITION_DEPTH = 8;

/**
 * The entry of a tsconfig's `paths`, or of a package's `exports` or `imports`, that covers a specifier: the exact key,
 * else the pattern with the longest start. `fill` puts what the "*" stood for into one of its targets.
 */
export function matchPattern(
  table: JsonObject,
  specifier: string,
): { key: string; value: unknown; fill(to: string): string } | undefined {
  if (Object.hasOwn(table, specifier)) return { key: specifier, value: table[specifier], fill: (to: string) => to };
  let best: { key: string; start: number; middle: string } | undefined;
  for (const key in table) {
    const start = key.indexOf("*");
    if (start < 0 || start < (best?.start ?? 0) || (start === best?.start && key.length <= best.key.length)) continue;
    const ending = key.slice(start + 1);
    if (
      specifier.length < key.length - 1 || !specifier.startsWith(key.slice(0, start)) || !specifier.endsWith(ending)
    ) continue;
    best = { key, start, middle: specifier.slice(start, specifier.length - ending.length) };
  }
  if (!best) return undefined;
  const { key, middle } = best;
  return { key, value: table[key], fill: (to: string) => to.split("*").join(middle) };
}

/** What `exports` or `imports` maps a subpath to, best first: source, then what runs, then whatever else is listed. */
export function mappedTargets(field: unknown, subpath: string, conditions: readonly string[]): string[] {
  const isTable = Object.keys(objectOf(field)).some((key) => /^[.#]/.test(key));
  const match = matchPattern(isTable ? objectOf(field) : { ".": field }, subpath);
  if (!match) return [];
  const isActive = (condition: string) => conditions.includes(condition) || /source/i.test(condition);
  const targets = [...targetsUnder(match.value, isActive), ...targetsUnder(match.value, () => true)];
  return [...new Set(targets)].map(match.fill);
}

function targetsUnder(value: unknown, isActive: (condition: string) => boolean, depth = 0): string[] {
  if (typeof value === "string") return [value];
  if (depth > MAX_CONDITION_DEPTH) return [];
  const choices = Array.isArray(value)
    ? value
    : Object.entries(objectOf(value)).filter(([condition]) => isActive(condition)).map(([, choice]) => choice);
  return choices.flatMap((choice) => targetsUnder(choice, isActive, depth + 1));
}
