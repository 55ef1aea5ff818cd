import ignore from "ignore";
import { join, sep } from "node:path";
import { attempt } from "../../base/attempt.ts";
import { MAX_PATTERN_GLOBSTARS } from "../../base/limits.ts";
import { readSmallText } from "../../base/disk.ts";
import { pathWithin } from "../../base/paths.ts";
import { personalFile, readGitConfig } from "./config.ts";
import { isTrue } from "./config_syntax.ts";
import { type IgnoreFilter, ignoreFilter } from "./ignore_filter.ts";
import { type GitEnv, type GitLocation, locateGit, repositoryAt } from "./location.ts";

/** The rules of one file, and the way from that file's folder to the current one ("" or "a/b/"). */
interface Layer {
  rules: ignore.Ignore;
  mayMatch: IgnoreFilter;
  prefix: string;
}

interface Options {
  env: GitEnv;
  ignoreCase: boolean;
  repository?: GitLocation;
  /** Told of each file on which the rules depend, whether or not it exists. */
  onFile?(path: string): void;
}

/** The ignore rules in force in one folder. A walk calls `enter` as it descends. */
export class IgnoreRules {
  private constructor(
    private readonly dir: string,
    /** Strongest first: the folder's own file, its parents', `info/exclude`, then the user's. */
    private readonly layers: readonly Layer[],
    private readonly options: Options,
    /** Whether this folder, or one above it, is ignored. Git then ignores everything in it. */
    readonly insideIgnored: boolean,
  ) {}

  /** The rules in `dir`, a real path. Outside a repository, they start with its own `.gitignore`. */
  static at(dir: string, env: GitEnv, onFile?: (path: string) => void): IgnoreRules {
    const location = locateGit(dir);
    if (!location) return IgnoreRules.stacked(dir, [], { env, ignoreCase: false, onFile }, false);
    return IgnoreRules.atTop(location, { env, onFile }).descend(pathWithin(location.workTree, dir) ?? ".");
  }

  private static atTop(location: GitLocation, { env, onFile }: Pick<Options, "env" | "onFile">): IgnoreRules {
    const config = readGitConfig(location, env);
    const options = { env, ignoreCase: isTrue(config.get("core.ignoreCase")), repository: location, onFile };
    const files = [join(location.commonDir, "info", "exclude"), personalFile("ignore", config, location, env)];
    for (const file of [...config.files, ...files]) if (file) onFile?.(file);
    const layers = files.flatMap((file) => file ? layersOf(file, options) : []);
    return IgnoreRules.stacked(location.workTree, layers, options, false);
  }

  private static stacked(dir: string, outer: readonly Layer[], options: Options, insideIgnored: boolean): IgnoreRules {
    const file = join(dir, ".gitignore");
    options.onFile?.(file);
    // Git does not follow a .gitignore that is a link.
    const own = attempt(() => Deno.lstatSync(file))?.isFile ? layersOf(file, options) : [];
    return new IgnoreRules(dir, [...own, ...outer], options, insideIgnored);
  }

  /** The repository that this folder belongs to. */
  get repository(): GitLocation | undefined {
    return this.options.repository;
  }

  /** Whether an entry of this folder is ignored. */
  ignores(name: string, isDirectory: boolean): boolean {
    const entry = isDirectory ? `${name}/` : name;
    for (const { rules, mayMatch, prefix } of this.layers) {
      if (!mayMatch(prefix, name)) continue;
      const { ignored, unignored } = rules.test(prefix + entry);
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /**
   * The rules in a subfolder. A nested repository starts afresh, and so does an ignored folder that is entered all
   * the same. Passing the subfolder's `entries` saves looking for files that are not there.
   */
  enter(name: string, entries?: readonly { name: string }[]): IgnoreRules {
    const dir = this.dir.endsWith(sep) ? this.dir + name : this.dir + sep + name;
    const mayHold = (file: string) => entries?.some((entry) => entry.name === file) ?? true;
    const nested = mayHold(".git") ? repositoryAt(dir) : undefined;
    if (nested) return IgnoreRules.atTop(nested, this.options);
    const ignored = this.ignores(name, true);
    const outer = ignored ? [] : this.layers.map((layer) => layerBelow(layer, name, this.options));
    const insideIgnored = this.insideIgnored || ignored;
    return mayHold(".gitignore")
      ? IgnoreRules.stacked(dir, outer, this.options, insideIgnored)
      : new IgnoreRules(dir, outer, this.options, insideIgnored);
  }

  /** The rules in the folder at a relative path. */
  descend(path: string): IgnoreRules {
    return path === "." ? this : path.split("/").reduce<IgnoreRules>((rules, name) => rules.enter(name), this);
  }
}

function emptyRules({ ignoreCase }: Options): ignore.Ignore {
  return ignore({ ignoreCase, allowRelativePaths: true });
}

function layersOf(file: string, options: Options): Layer[] {
  const text = readSmallText(file);
  const patterns = text?.split(/\r?\n/).filter((line) => /^[^#]/.test(line) && isTractable(line)) ?? [];
  return patterns.length > 0
    ? [{ rules: emptyRules(options).add(patterns), mayMatch: ignoreFilter(patterns), prefix: "" }]
    : [];
}

/** The matcher's time grows exponentially with the number of `**` in one of git's patterns. */
export function isTractable(pattern: string): boolean {
  return pattern.split(/\*{2,}/).length - 1 <= MAX_PATTERN_GLOBSTARS;
}

function layerBelow(layer: Layer, name: string, options: Options): Layer {
  const prefix = `${layer.prefix}${name}/`;
  if (!layer.mayMatch(layer.prefix, name) || !layer.rules.test(prefix).ignored) return { ...layer, prefix };
  // A stronger file brought this folder back. Left alone, this layer would go on ignoring all that is in it.
  const exception = `!/${prefix.replace(/[\\*?[\]]/g, "\\$&")}`;
  return { ...layer, rules: emptyRules(options).add(layer.rules).add([exception]), prefix };
}
