import { remember } from "../../../base/collections.ts";
import type { Binding, Link } from "../language.ts";

/** Where every use of a name makes a link, most links repeat another. Keeps the first line and all the bindings. */
export function withoutRepeats(links: readonly Link[]): Link[] {
  const merged = new Map<string, { link: Link; bindings: Map<string, Binding> }>();
  for (const link of links) {
    const key = "target" in link ? `${link.bindings ? "bound" : "plain"} ${link.target}` : `? ${link.unresolved}`;
    const known = remember(merged, key, () => ({ link, bindings: new Map() }));
    if (link.line < known.link.line) known.link = link;
    if (!("target" in link)) continue;
    for (const binding of link.bindings ?? []) known.bindings.set(`${binding.name} ${binding.local}`, binding);
  }
  return Array.from(
    merged.values(),
    ({ link, bindings }) => bindings.size > 0 ? { ...link, bindings: [...bindings.values()] } : link,
  );
}
