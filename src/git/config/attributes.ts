// The attributes that .gitattributes and its kin give to a file.
import { join } from "node:path";
import { attempt } from "../../base/attempt.ts";
import { remember } from "../../base/collections.ts";
import { readSmallText } from "../../base/disk.ts";
import { pathWithin } from "../../base/paths.ts";
import { personalFile } from "./config.ts";
import { isTractable } from "./ignore_rules.ts";
import { isOn, type Layout, layoutOf } from "./layout.ts";
import { type GitEnv, locateGit } from "./location.ts";
import { unquote } from "../io/quoting.ts";
import { wildcardMatcher } from "./wildcards.ts";

/** `name` sets, `-name` unsets, `name=value` gives a value, and `!name` takes back what weaker rules said. */
type Value = boolean | string | undefined;
type Assignment = [name: string, value: Value];
export type AttributeValues = Map<string, Value>;

interface Rule {
  pattern: string;
  /** Strongest, which is last written, first. */
  assignments: Assignment[];
  matches?(path: string): boolean;
}

const MACRO = "[attr]";
/** Git passes over longer lines. */
const MAX_LINE_CHARS = 2048;

export class Attributes {
  /** The attributes asked for, and the macros that set one. Matching the other rules would be wasted work. */
  readonly #wanted: Set<string>;
  readonly #ignoreCase: boolean;
  readonly #info: Rule[];
  /** The user's rules, then the installation's. */
  readonly #personal: Rule[];
  readonly #byFolder = new Map<string, Rule[]>();
  readonly #macros = new Map<string, Assignment[]>([["binary", [["text", false]]]]);

  /** `readTracked` gives the text of a .gitattributes by its path in the repository. */
  constructor(
    layout: Layout,
    names: readonly string[],
    private readonly readTracked: (path: string) => string | undefined,
  ) {
    const personal = personalFile("attributes", layout.config, layout, layout.env);
    this.#ignoreCase = isOn(layout, "core.ignoreCase");
    this.#info = parseRules(readSmallText(join(layout.commonDir, "info", "attributes")));
    const files = [...layout.env.systemAttributes ?? [], personal].reverse();
    this.#personal = files.flatMap((file) => parseRules(file && readSmallText(file)));
    for (const { pattern, assignments } of [...this.#info, ...this.#rulesIn(""), ...this.#personal].reverse()) {
      if (pattern.startsWith(MACRO)) this.#macros.set(pattern.slice(MACRO.length), assignments);
    }
    this.#wanted = new Set(names);
    for (const wanted of this.#wanted) {
      for (const [macro, assignments] of this.#macros) {
        if (assignments.some(([name]) => name === wanted)) this.#wanted.add(macro);
      }
    }
  }

  of(path: string): AttributeValues {
    const values: AttributeValues = new Map();
    const apply = (rules: Rule[], relativePath: string) => {
      for (const rule of rules) if (this.#applies(rule, relativePath)) this.#assign(rule.assignments, values);
    };
    apply(this.#info, path);
    for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) {
      apply(this.#rulesIn(path.slice(0, end + 1)), path.slice(end + 1));
    }
    apply(this.#rulesIn(""), path);
    apply(this.#personal, path);
    return values;
  }

  /** Stronger rules come first, so the first word on an attribute stands. */
  #assign(assignments: Assignment[], values: AttributeValues): void {
    const pending = assignments.toReversed();
    for (let next; (next = pending.pop());) {
      const [name, value] = next;
      if (values.has(name)) continue;
      values.set(name, value);
      if (value === true) pending.push(...this.#macros.get(name)?.toReversed() ?? []);
    }
  }

  #applies(rule: Rule, path: string): boolean {
    const { pattern, assignments } = rule;
    if (!assignments.some(([name]) => this.#wanted.has(name))) return false;
    if (pattern.startsWith(MACRO) || pattern.startsWith("!") || !isTractable(pattern)) return false;
    rule.matches ??= wildcardMatcher(pattern, this.#ignoreCase);
    return rule.matches(path);
  }

  #rulesIn(folder: string): Rule[] {
    return remember(this.#byFolder, folder, () => parseRules(this.readTracked(`${folder}.gitattributes`)));
  }
}

/** The attributes of the files in the folder `dir`, by their paths from there. Outside a repository there are none. */
export function attributesOnDisk(
  dir: string,
  env: GitEnv,
  names: readonly string[],
): (path: string) => AttributeValues {
  const location = locateGit(dir);
  const layout = location && attempt(() => layoutOf(location, env));
  if (!layout) return () => new Map();
  const attributes = new Attributes(layout, names, (path) => {
    const file = join(layout.workTree, path);
    // Git does not follow a .gitattributes that is a link.
    return attempt(() => Deno.lstatSync(file))?.isFile ? readSmallText(file) : undefined;
  });
  const prefix = dir === layout.workTree ? "" : `${pathWithin(layout.workTree, dir)}/`;
  return (path) => attributes.of(prefix + path);
}

/** Strongest first. */
function parseRules(text = ""): Rule[] {
  return text.split("\n").reverse().flatMap((line) => {
    const words = line.length < MAX_LINE_CHARS && /^\s*("(?:\\.|[^"\\])*"|[^#\s]\S*)(.*)/.exec(line);
    if (!words) return [];
    return { pattern: unquote(words[1]), assignments: (words[2].match(/\S+/g) ?? []).map(parseAssignment).reverse() };
  });
}

function parseAssignment(word: string): Assignment {
  if (word.startsWith("-")) return [word.slice(1), false];
  if (word.startsWith("!")) return [word.slice(1), undefined];
  const equals = word.indexOf("=");
  return equals < 0 ? [word, true] : [word.slice(0, equals), word.slice(equals + 1)];
}
