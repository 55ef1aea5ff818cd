// How likely a piece of context is to decide a finding: its relation to the change, times how certain that is, times
// the rarity of the name that ties them.
import type { Names } from "../../code/names/names.ts";
import type { Certainty } from "../../code/names/receivers.ts";
import type { Declaration } from "../../code/syntax/declaration.ts";

/** Each is twice as likely to matter as the next. */
const RELATIONS = {
  /** A use that can no longer work. */
  failing: 8,
  /** What new lines call, and a use that the change may have broken. */
  called: 4,
  /** A caller of what was rewritten, and what the changed lines called before too. */
  calling: 2,
  /** A type or a value that new lines name, and whatever lies a second step away. */
  named: 1,
};

export type Relation = keyof typeof RELATIONS;

export const TRUST: Record<Certainty, number> = { sure: 1, likely: 1, "by-name": 0.5, possible: 0.5 };

export function worthOf(relation: Relation, certainty: Certainty, rarity: number): number {
  return RELATIONS[relation] * TRUST[certainty] * rarity;
}

/** A member is as rare as its name or its type is: `get` says little, and `RateCache.get` much. */
export function rarityOf(names: Names, { name, owner }: Pick<Declaration, "name" | "owner">): number {
  return Math.max(names.rarityOf(name), owner ? names.rarityOf(owner) : 0);
}
