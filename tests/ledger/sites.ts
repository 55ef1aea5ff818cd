// The code that histories edit. A site is a file with a function that may be flawed, guarded, or both.

/** Each site's flaw always has the same grade. */
export const SITES = { alpha: "CRITICAL", beta: "HIGH", gamma: "MEDIUM" };

export const guardOf = (site) => `if (!ALLOWED.${site}.test(text)) return null;`;
export const flawsOf = (site) => [`return eval(text + RULES.${site});`, `return eval(text.trim() + RULES.${site});`];
export const fixesOf = (site) => [`return JSON.parse(text).${site};`, `return Number(text) * RATES.${site};`];

export function siteFile(site, { sink = fixesOf(site)[0], guarded = false, limit = 0 } = {}) {
  return `export function ${site}Rule(text) {
  // Takes a rule of ${site}, note 0.
  if (text.length > LIMITS.${site} + ${limit}) return null;
${guarded ? `  ${guardOf(site)}\n` : ""}  ${sink}
}

export function ${site}Size(items) {
  return items.${site}.length + 0;
}
`;
}

/** What `content` has of the site, or undefined. */
export function siteIn(content, site) {
  const path = Object.keys(content).find((path) => path.endsWith(`/${site}.js`));
  if (!path) return undefined;
  const lines = content[path].split("\n").map((line) => line.trim());
  const sink = [...flawsOf(site), ...fixesOf(site)].find((line) => lines.includes(line));
  return {
    site,
    path,
    sink,
    definition: `${site}Rule`,
    isFlawed: flawsOf(site).includes(sink),
    isGuarded: lines.includes(guardOf(site)),
    cite: (line) => ({ location: `${path}:${lines.indexOf(line) + 1}`, evidence: line }),
  };
}

const replaceSink = (text, { sink }, line) => text.replace(sink, line);

/** Each gives the file's new text. `fresh` is a number that the history has not used, and `pick` chooses from a list. */
export const EDITS = {
  flaw: (text, at, { pick }) => replaceSink(text, at, pick(flawsOf(at.site).filter((line) => line !== at.sink))),
  fix: (text, at, { pick }) => replaceSink(text, at, pick(fixesOf(at.site).filter((line) => line !== at.sink))),
  guard: (text, at) => at.isGuarded ? text : replaceSink(text, at, `${guardOf(at.site)}\n  ${at.sink}`),
  unguard: (text) => text.replace(/^ *if \(!ALLOWED.*\n/m, ""),
  "line above": (text, _, { fresh }) => text.replace(/\d+(?=\) return null)/, fresh),
  "other function": (text, _, { fresh }) => text.replace(/(?<=length \+ )\d+/, fresh),
  comment: (text, _, { fresh }) => text.replace(/(?<=note )\d+/, fresh),
  layout: (text) => text.replace(/^ +/gm, /^ {4}/m.test(text) ? "  " : "    "),
};
