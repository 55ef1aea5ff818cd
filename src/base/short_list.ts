// Lists that are cut to fit a reply, and say what they leave out.
import { byteLength } from "./tokens.ts";

/** How many items each list lost, under the list's key, and `how` to get them. */
export type Omitted = Record<string, number | string>;

export type Shortened<Lists> = Lists & { omitted?: Omitted };

/** The first `most` items of each list, with `omitted` if there are more. */
export function shortList<Lists extends Record<string, readonly unknown[]>>(
  lists: Lists,
  most: number,
  how: string,
): Shortened<Lists> {
  const kept: Record<string, readonly unknown[]> = {};
  const omitted: Omitted = {};
  for (const [key, items] of Object.entries(lists)) {
    kept[key] = items.slice(0, most);
    if (items.length > most) omitted[key] = items.length - most;
  }
  if (Object.keys(omitted).length === 0) return kept as Lists;
  return { ...kept as Lists, omitted: { how, ...omitted } };
}

/** As many items from the start as fit in `maxBytes` of JSON, and at least one. */
export function takeBytes<Item>(items: Iterable<Item>, maxBytes: number): Item[] {
  const taken: Item[] = [];
  let bytes = 0;
  for (const item of items) {
    bytes += byteLength(JSON.stringify(item)) + 1;
    if (bytes > maxBytes && taken.length > 0) break;
    taken.push(item);
  }
  return taken;
}
