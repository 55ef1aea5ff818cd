/** The value under `key`, made and kept on first use. */
export function remember<K, V>(map: Map<K, V>, key: K, make: (key: K) => V): V {
  let value = map.get(key);
  if (value === undefined && !map.has(key)) map.set(key, value = make(key));
  return value as V;
}

/** `compute`, run at most once for each key. */
export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => remember(known, key, compute);
}

/** Without the repeats of a plain value. */
export function distinct<T>(items: T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

/** The item itself, then each one around it. */
export function outwardFrom<T extends { parent?: T }>(item: T): T[] {
  const chain: T[] = [];
  for (let each: T | undefined = item; each; each = each.parent) chain.push(each);
  return chain;
}
