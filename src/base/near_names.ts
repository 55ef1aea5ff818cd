import { nameOf } from "./relative_paths.ts";

import leven from "leven";

/** No real name is longer, and the distance between two names costs the product of their lengths. */
const MAX_COMPARED_CHARS = 300;

/**
 * The names or paths that `wanted` may misspell or abbreviate, likeliest first. Paths are judged by their last part,
 * which forgives a wrong folder.
 */
export function nearNames(wanted: string, candidates: Iterable<string>): string[] {
  const typed = comparable(wanted);
  const typedName = nameOf(typed);
  // Two neighbours swapped are two edits, so even a short name is allowed that many.
  const tolerance = typedName.length < 4 ? 1 : Math.max(2, Math.floor(typedName.length / 4));
  const near: { candidate: string; nameDistance: number; distance: number }[] = [];
  for (const candidate of new Set(candidates)) {
    const whole = comparable(candidate);
    const name = nameOf(whole);
    const nameDistance = leven(typedName, name, { maxDistance: tolerance + 1 });
    const isAbbreviated = typedName.length > 1 && name.startsWith(typedName);
    if (nameDistance <= tolerance || isAbbreviated) {
      near.push({ candidate, nameDistance, distance: leven(typed, whole) });
    }
  }
  near.sort((a, b) => a.nameDistance - b.nameDistance || a.distance - b.distance);
  return near.map(({ candidate }) => candidate);
}

function comparable(name: string): string {
  return name.slice(-MAX_COMPARED_CHARS).toLowerCase();
}
