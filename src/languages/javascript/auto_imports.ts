// Nuxt, and two plugins of the bundlers, let a file use components and functions that it does not import.
import { memoize, remember } from "../../base/collections.ts";
import { isTestPath } from "../../base/file_kinds.ts";
import { isWithin } from "../../base/is_within.ts";
import { blankComments } from "../plain/comments.ts";
import type { Project, ResolvedLink } from "../shared/language.ts";
import { folderOf } from "../../base/relative_paths.ts";
import { closestTo } from "../shared/symbols/closest.ts";
import { capturesOf } from "../shared/symbols/text_scan.ts";
import { DEFAULT } from "./bindings.ts";
import type { NpmPackages } from "./packages.ts";
import { pascalCase, vueComponentOf } from "./tags.ts";
import { keepLineBreaks } from "../../base/text.ts";

const COMPONENT_PLUGINS = ["nuxt", "unplugin-vue-components"];
const FUNCTION_PLUGINS = ["nuxt", "unplugin-auto-import"];
const COMPONENT_FILE = /(?:^|\/)components\/(.+?)(?:\/index)?(?:\.(?:client|server|global))?\.vue$/;
const FUNCTION_FILE = /(?:^|\/)(?:composables|utils|stores)\/.+\.[jt]s$/;
const EXPORT = /^export\s+(?:async\s+)?(?:function\*?|const|let|class)\s+([\w$]+)/gm;
/** A tag, or a word that is neither a member nor a key. */
const USE = /<([A-Za-z][\w-]*)|(?<![\w$-]|[^.]\.)([A-Za-z_$][\w$]*)(?![\w$:-])/g;
const OWN_NAMES =
  /\b(?:import\s[^;"']{1,2000}?\bfrom\b|(?:const|let|var|function|class)\s+(?:[\w$]+|\{[^{}]{1,500}\}))/g;

/** The files that give each name. */
type Offers = Map<string, string[]>;

export class AutoImports {
  constructor(private readonly project: Project, private readonly packages: NpmPackages) {}

  /** It reads the file only where a manifest above it names one of those packages. */
  linksOf(path: string, readText: () => string): ResolvedLink[] {
    const { components, functions } = this.#offersTo(folderOf(path));
    if (components.size + functions.size === 0) return [];
    const text = readText();
    const code = blankComments(path, text, "code").withoutComments.replace(/<!--[^]*?(?:-->|$)/g, keepLineBreaks);
    const seen = new Set(code.match(OWN_NAMES)?.flatMap((statement) => statement.match(/[\w$]+/g) ?? []));
    const links: ResolvedLink[] = [];
    for (const [index, line] of code.split("\n").entries()) {
      for (const [, tag, word] of line.matchAll(USE)) {
        const local = tag ? vueComponentOf(tag) : word;
        if (!local || seen.has(local)) continue;
        const offered = tag
          ? components.get(local) ?? components.get(local.replace(/^Lazy/, ""))
          : functions.get(local);
        const targets = closestTo(path, offered ?? [], (target) => target);
        if (targets.length !== 1) continue;
        seen.add(local);
        links.push({ target: targets[0], line: index + 1, bindings: [{ name: tag ? DEFAULT : local, local }] });
      }
    }
    return links;
  }

  readonly #offersTo = memoize((folder: string): { components: Offers; functions: Offers } => {
    const rootWith = (plugins: string[]) =>
      plugins.map((plugin) => this.packages.declared(plugin, folder)?.folder).find((root) => root !== undefined);
    const [componentRoot, functionRoot] = [rootWith(COMPONENT_PLUGINS), rootWith(FUNCTION_PLUGINS)];
    return {
      components: componentRoot === undefined ? new Map() : this.#componentsIn(componentRoot),
      functions: functionRoot === undefined ? new Map() : this.#functionsIn(functionRoot),
    };
  });

  readonly #componentsIn = memoize((root: string): Offers =>
    this.#offersIn(root, (path) => {
      const parts = COMPONENT_FILE.exec(path)?.[1].split("/").map(pascalCase);
      return parts ? [parts[parts.length - 1], prefixedName(parts)] : [];
    })
  );

  readonly #functionsIn = memoize((root: string): Offers =>
    this.#offersIn(root, (path) => FUNCTION_FILE.test(path) ? capturesOf(this.project.read(path) ?? "", EXPORT) : [])
  );

  #offersIn(root: string, namesOf: (path: string) => string[]): Offers {
    const offers: Offers = new Map();
    for (const path of this.project.files) {
      if (!isWithin(path, root) || isTestPath(path)) continue;
      for (const name of new Set(namesOf(path))) remember(offers, name, () => []).push(path);
    }
    return offers;
  }
}

/** Nuxt puts the folders before the name, without repeating one: `user/Card` and `user/UserCard` are `UserCard`. */
function prefixedName(parts: string[]): string {
  return parts.reduceRight((name, folder) => name.startsWith(folder) ? name : folder + name);
}
