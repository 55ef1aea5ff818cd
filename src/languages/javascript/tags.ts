// The names by which scripts know the tags and attributes of markup.

/** In Vue, any other tag may be a component, even in lower case. */
const ELEMENTS = new Set(
  `a abbr address area article aside audio b base bdi bdo blockquote body br button canvas caption cite code col
  colgroup data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure footer form h1 h2 h3 h4
  h5 h6 head header hgroup hr html i iframe img input ins kbd label legend li link main map mark menu meta meter nav
  noscript object ol optgroup option output p picture pre progress q rp rt ruby s samp script search section select slot
  small source span strong style sub summary sup table tbody td template textarea tfoot th thead time title tr track u
  ul var video wbr component svg circle clipPath defs ellipse filter foreignObject g image line linearGradient marker
  mask path pattern polygon polyline radialGradient rect stop switch symbol text tspan use view`.split(/\s+/),
);

export function camelCase(name: string): string {
  return name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

export function pascalCase(name: string): string {
  return camelCase(`-${name}`);
}

/** As in JSX, a component starts with a capital or has a dot. */
export function capitalisedComponentOf(tag: string): string | undefined {
  return /^(?:[A-Z]\w*|\w+(?:\.\w+)+)$/.test(tag) ? tag : undefined;
}

/** `<user-card>` and `<UserCard>` are one component. */
export function vueComponentOf(tag: string): string | undefined {
  return ELEMENTS.has(tag) || !/^\w+(?:[.-]\w+)*$/.test(tag) ? undefined : pascalCase(tag);
}
