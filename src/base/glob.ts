// Globs come from the reviewed project, and the usual libraries take exponential time on one like `*a*a*a*a*b`.
import { MAX_GLOB_CHARS, MAX_GLOBS } from "./limits.ts";
import { Refusal } from "./refusal.ts";
import { clip, oneLine } from "./text.ts";

const INNERMOST_BRACES = /\{([^{},]*,[^{}]*)\}/;
const TOKEN = /\[([!^]?)([^[\]*]+)\]|./gsu;

/**
 * Matches workspace-relative paths. As in an ignore file, a pattern with no inner "/" applies at any depth, one that
 * names a folder covers all that is in it, and a later `!pattern` takes paths back.
 */
export function globMatcher(patterns: readonly string[]): (path: string) => boolean {
  const rules: { negated: boolean; regex: RegExp }[] = [];
  for (const pattern of patterns.map((pattern) => pattern.trim()).filter((pattern) => /[^!./\\]/.test(pattern))) {
    if (pattern.length > MAX_GLOB_CHARS) throw tooComplex(pattern, `is over ${MAX_GLOB_CHARS} characters long`);
    const negated = pattern.startsWith("!");
    const written = pattern.normalize().slice(negated ? 1 : 0).replaceAll("\\", "/").replace(/\/$/, "");
    const globs = expandBraces(written.includes("/") ? written.replace(/^\.?\//, "") : `**/${written}`);
    if (rules.length + globs.length > MAX_GLOBS) {
      throw tooComplex(pattern, `takes its list past ${MAX_GLOBS} globs, counting each choice in braces`);
    }
    rules.push(...globs.map((glob) => ({ negated, regex: regexOf(glob, "start") })));
  }
  return (path) => {
    // A disk or an editor may spell "é" as one code point or as two.
    const closed = `${path.normalize()}/`;
    return rules.findLast(({ regex }) => regex.test(closed))?.negated === false;
  };
}

/** Matches whole paths from their start, as the globs of manifests and scripts do. One past the limits matches none. */
export function wholePathMatcher(pattern: string): (path: string) => boolean {
  const globs = pattern.length > MAX_GLOB_CHARS ? [] : expandBraces(pattern);
  const regexes = globs.length > MAX_GLOBS ? [] : globs.map((glob) => regexOf(glob, "whole"));
  return (path) => regexes.some((regex) => regex.test(`${path}/`));
}

/** Stops once there are too many. */
function expandBraces(pattern: string): string[] {
  const globs = [pattern];
  for (let at = 0; at < globs.length && globs.length <= MAX_GLOBS;) {
    const glob = globs[at];
    const braces = INNERMOST_BRACES.exec(glob);
    if (!braces) at++;
    else {
      const [before, after] = [glob.slice(0, braces.index), glob.slice(braces.index + braces[0].length)];
      globs.splice(at, 1, ...braces[1].split(",").map((choice) => before + choice + after));
    }
  }
  return globs;
}

/** Matches the start, or the whole, of a path whose every name ends in "/". */
function regexOf(glob: string, extent: "start" | "whole"): RegExp {
  let groups = 0;
  // After a wildcard the earliest match is as good as any, and a lookahead is never entered again for another.
  const earliest = (skipped: string, wanted: string) =>
    wanted && `(?=(?<g${++groups}>${skipped}*?${wanted}))\\k<g${groups}>`;
  const nameOf = (name: string) => {
    const [first, ...rest] = name.split(/\*+/).map(sourceOf);
    const last = rest.length > 0 ? `[^/]*${rest.pop()}` : "";
    return `${first}${rest.map((piece) => earliest("[^/]", piece)).join("")}${last}/`;
  };
  const runs = [""];
  for (const name of glob.split("/").filter(Boolean)) runs.push(name === "**" ? "" : runs.pop() + nameOf(name));
  const [first, ...rest] = runs;
  let ending = "";
  if (extent === "whole") ending = rest.length > 0 ? `(?:[^/]*/)*${rest.pop()}$` : "$";
  return new RegExp(`^${first}${rest.map((run) => earliest("(?:[^/]*/)", run)).join("")}${ending}`, "u");
}

/** For a piece with no "*". Brackets also stand for themselves, as in the route folder `[id]`. */
function sourceOf(piece: string): string {
  return piece.replace(TOKEN, (token, negation: string, members?: string) => {
    if (members === undefined) return token === "?" ? "[^/]" : literal(token);
    const ranges = members.replace(
      /(.)-(.)|./gsu,
      (member, low?: string, high?: string) =>
        low && low.codePointAt(0)! <= high!.codePointAt(0)! ? `${literal(low)}-${literal(high!)}` : literal(member),
    );
    return `(?:${literal(token)}|(?![/[])[${negation && "^"}${ranges}])`;
  });
}

function literal(text: string): string {
  return text.replace(/\W/gu, (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`);
}

function tooComplex(pattern: string, cause: string): Refusal {
  return new Refusal("BAD_GLOB", {
    problem: `The glob "${oneLine(clip(pattern, 80))}" ${cause}.`,
    next: "Use fewer and shorter globs in .elenchus.json or in the call: a folder's name covers all that is in it.",
  });
}
