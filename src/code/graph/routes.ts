import { type Binding, EVERY, type Mention, WHOLE } from "../../languages/shared/language.ts";

/** The names that lead to a definition: `["shapes", "area"]` where it is written `shapes.area`. */
export type Route = readonly string[];

const DEFAULT = "default";
/** Namespaces that export each other would lengthen a route for ever. */
const MAX_ROUTE_LENGTH = 4;

/** A way in which one file can write a definition. */
export interface Spelling {
  word: string;
  /** The word that must come before it; undefined if none may; `EVERY` if it does not matter. */
  owner?: string;
}

export function spells(mention: Mention, { word, owner }: Spelling): boolean {
  return mention.name === word && (owner === EVERY || mention.owner === owner);
}

/** How the importer writes what its target offers at `route`. */
export function spellingsThrough(binding: Binding, route: Route): Spelling[] {
  if (binding.local === undefined) return [];
  // `import a.b` binds a dotted name, of which a mention shows the last word.
  const words = binding.local.split(/\.|::|\\/);
  const local = words.at(-1)!;
  return routesThrough(binding, local, route).map((through) => ({
    word: through.at(-1)!,
    owner: through.length > 1 ? through.at(-2) : local === EVERY ? EVERY : words.at(-2),
  }));
}

/** The routes at which the importer offers it in turn. */
export function offersThrough(binding: Binding, route: Route): Route[] {
  if (binding.exported === undefined) return [];
  return routesThrough(binding, binding.exported, route).filter(({ length }) => length <= MAX_ROUTE_LENGTH);
}

function routesThrough({ name }: Binding, alias: string, route: Route): Route[] {
  const [first, ...rest] = route;
  if (name === EVERY) return [route];
  if (name === first) return [[alias, ...rest]];
  // CommonJS knows no difference between a module and its default export, and each is imported as the other.
  if (name === WHOLE && first === DEFAULT) return [[alias, ...route], [alias, ...rest]];
  return name === WHOLE || name === DEFAULT ? [[alias, ...route]] : [];
}
