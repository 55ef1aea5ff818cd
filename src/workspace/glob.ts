import picomatch from "picomatch";

/**
 * Matches workspace-relative paths. As in an ignore file, a pattern with no inner "/" applies at any depth, one that
 * names a folder covers all that is in it, and a later `!pattern` takes paths back.
 */
export function globMatcher(patterns: readonly string[]): (path: string) => boolean {
  const rules = patterns.map((pattern) => pattern.trim()).filter((pattern) => /[^!./\\]/.test(pattern)).map(ruleOf);
  return (path) => rules.findLast((rule) => rule.matches(path))?.negated === false;
}

function ruleOf(pattern: string): { negated: boolean; matches(path: string): boolean } {
  const negated = pattern.startsWith("!");
  const written = pattern.slice(negated ? 1 : 0).replaceAll("\\", "/").replace(/\/$/, "");
  // Parentheses are common in route folders, such as app/(admin), and picomatch would read them as a group.
  const literal = written.replace(/^\.?\//, "").replace(/[()|]/g, "\\$&");
  const glob = written.includes("/") ? literal : `**/${literal}`;
  const matches = picomatch([glob, `${glob}/**`], { dot: true, windows: false, noextglob: true, nonegate: true });
  return { negated, matches: (path) => matches(path) };
}
