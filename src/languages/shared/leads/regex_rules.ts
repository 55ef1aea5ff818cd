import type { Growth } from "./backtracking.ts";
import { built } from "./predicates.ts";
import { type LeadRule, type LeadSite, onCall, onEvery, type SiteTest } from "./rule.ts";
import type { FileValues } from "./values.ts";

interface Regex {
  source: string;
  flags: string;
}

/** How a function takes its pattern. */
interface Usage {
  /** The argument that holds it, if not the first. */
  index?: number;
  /** The pattern is tried only at the start, or must match the whole text. */
  anchor?: "start" | "both";
  /** The string holds delimiters and flags, as in PHP. */
  isDelimited?: boolean;
  /** Backslashes in ordinary strings are not escapes, as in PowerShell. */
  isRaw?: boolean;
}

const GROWTHS: Growth[] = ["exponential", "polynomial"];
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "<": ">" };

function growthIs(growth: Growth, read: (site: LeadSite, file: FileValues) => Regex | undefined): SiteTest {
  return (site, file) => {
    const regex = read(site, file);
    return regex !== undefined && file.growthOf(regex.source, regex.flags) === growth;
  };
}

/** For `/…/flags`. In Ruby `m` means what `s` does elsewhere. */
export function regexLiterals(multilineMeans: "m" | "s"): LeadRule[] {
  function read(site: LeadSite, file: FileValues): Regex | undefined {
    const regex = undelimited(file.text(site.node).replace(/^%r/, ""));
    return regex && { ...regex, flags: regex.flags.replace("m", multilineMeans) };
  }
  return GROWTHS.map((growth) => onEvery("regex", `${growth}-regex`, growthIs(growth, read)));
}

/** For a function that takes a pattern as a string. */
export function regexCalls(name: RegExp, usage: Usage = {}): LeadRule[] {
  const read = (site: LeadSite, file: FileValues) => patternOf(site, file, usage);
  return [
    ...GROWTHS.map((growth) => onCall(`${growth}-regex`, name, growthIs(growth, read))),
    onCall("dynamic-regex", name, built(usage.index ?? 0)),
  ];
}

function patternOf(
  site: LeadSite,
  file: FileValues,
  { index = 0, anchor, isDelimited, isRaw }: Usage,
): Regex | undefined {
  const contents = site.values[index] && file.literalsOf(site.values[index])?.map((each) => contentOf(each, isRaw));
  if (!contents || contents.includes(undefined)) return undefined;
  const source = contents.join("");
  if (isDelimited) return undelimited(source);
  const flags = flagsOf(site.values.slice(index + 1).map((value) => file.text(value)).join(" "));
  if (!anchor) return { source, flags };
  const endOfComment = flags.includes("x") ? "\n" : "";
  return { source: `^(?:${source}${endOfComment})${anchor === "both" ? "$" : ""}`, flags };
}

function flagsOf(options: string): string {
  const isVerbose = /\.(?:X|VERBOSE|COMMENTS|IgnorePatternWhitespace)\b/.test(options);
  return isVerbose ? "x" : /^["']([gimsu]+)["']$/.exec(options)?.[1] ?? "";
}

function contentOf(literal: string, isRaw = false): string | undefined {
  const [, prefix, , content] = /^([A-Za-z@]{0,3})("""|'''|["'`])([^]*)\2$/.exec(literal) ?? [];
  if (content === undefined) return undefined;
  if (isRaw || /[r@]/i.test(prefix)) return content;
  return content.replace(/\\([\\"'])/g, "$1");
}

function undelimited(text: string): Regex | undefined {
  const end = text.lastIndexOf(CLOSERS[text[0]] ?? text[0]);
  return end > 0 ? { source: text.slice(1, end), flags: text.slice(end + 1) } : undefined;
}
