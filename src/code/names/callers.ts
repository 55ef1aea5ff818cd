// Who uses one definition directly, and who uses those. It looks at a few files, where a ripple looks at them all.
import { isTestPath } from "../../base/file_kinds.ts";
import { judgeRisk, type Risk } from "../graph/risk_level.ts";
import type { Declaration } from "../syntax/declaration.ts";
import { dependentsByName, possibleCallers } from "./by_name.ts";
import { type Codebase, type Declared, distanceBetween } from "./codebase.ts";
import { findImporters } from "./importers.ts";
import type { Affected } from "./ripple.ts";
import { findUses, type Use, withoutGuesses } from "./uses.ts";

export interface Callers extends Omit<Risk, "reasons"> {
  /** The uses of the definition, nearest first. For a whole file, its imports. */
  direct: Use[];
  /** Files that hold its name, and were too many to search. */
  unsearched: number;
  /** The first uses outside its file: the direct ones or, for a private helper, those of its callers. */
  outside: Use[];
  /** The other files among the direct users and theirs, nearest first. */
  affected: Affected[];
}

const DIRECT_CHARS = 800_000;
const FURTHER_CHARS = 150_000;
const FOLLOWED_CALLERS = 5;
/** Steps within the file count too, so that a helper's helper still finds its way out. */
const MAX_STEPS = 4;
const MAX_DEPTH = 2;

export async function findCallers(code: Codebase, path: string, declaration?: Declaration): Promise<Callers> {
  const { direct, unsearched } = declaration
    ? await usesOfOne(code, { path, declaration })
    : await importsOf(code, path);
  direct.sort((a, b) => distanceBetween(path, a.path) - distanceBetween(path, b.path));

  const affected = new Map<string, Affected>();
  const followed = new Set([declaration]);
  let outside: Use[] = [];
  let depth = 0;
  const limit = { room: { chars: FURTHER_CHARS }, files: FOLLOWED_CALLERS };
  for (let ring = direct, step = 1; ring.length > 0; step++) {
    const elsewhere = ring.filter((use) => use.path !== path);
    if (elsewhere.length > 0) depth++;
    if (!outside.some((use) => !isTestPath(use.path))) outside = [...outside, ...elsewhere];
    for (const use of elsewhere) {
      if (!affected.has(use.path)) affected.set(use.path, { path: use.path, depth, line: use.line });
    }
    if (step === MAX_STEPS || depth === MAX_DEPTH) break;
    const hosts = ring.flatMap(({ path, within }) =>
      within && !isTestPath(path) && !followed.has(within) && followed.add(within)
        ? [{ path, declaration: within }]
        : []
    );
    const subjects = hosts.slice(0, FOLLOWED_CALLERS).map((host) => ({ ...host, limit }));
    ring = (await findUses(code, subjects)).flatMap(({ uses }) => realAmong(uses));
  }

  const all = [...affected.values()];
  const others = all.filter(({ path }) => !isTestPath(path));
  const byName = direct.filter(({ certainty }) => certainty === "by-name").map(({ path }) => path);
  // For a whole file with no grammar, `byName` already holds its dependents.
  let doubtful: Iterable<string> = [];
  if (declaration) doubtful = possibleCallers(code, declaration.name);
  else if (code.languageOf(path)) doubtful = (await dependentsByName(code, path)).keys();
  const { riskLevel, caveat } = judgeRisk({
    total: others.length + unsearched,
    direct: others.filter(({ depth }) => depth === 1).length + unsearched,
    maxDepth: depth,
    isCut: false,
    tests: all.length - others.length,
    unanalysed: [...code.linker.analyser.failures.keys()].sort(),
    foreign: code.languageOf(path) ? [] : [path],
    foundByName: [...new Set([...byName, ...doubtful])].filter((other) => other !== path),
  });
  return { direct, unsearched, outside, affected: all, riskLevel, caveat };
}

type DirectUses = Pick<Callers, "direct" | "unsearched">;

async function usesOfOne(code: Codebase, declared: Declared): Promise<DirectUses> {
  const [{ uses, unsearched }] = await findUses(code, [{ ...declared, limit: { room: { chars: DIRECT_CHARS } } }]);
  return { direct: realAmong(uses), unsearched: unsearched.filter((path) => !isTestPath(path)).length };
}

async function importsOf(code: Codebase, path: string): Promise<DirectUses> {
  const { importers, unsearched } = await findImporters(code, path, { chars: DIRECT_CHARS });
  const direct = importers.map((site): Use => ({ ...site, name: path, role: "import", certainty: "sure", depth: 1 }));
  // Where imports can be followed, a page that only names the file is no caller.
  for (const [other, line] of code.languageOf(path) ? [] : await dependentsByName(code, path)) {
    direct.push({ path: other, line, name: path, role: "import", certainty: "by-name", depth: 1 });
  }
  return { direct, unsearched };
}

function realAmong(uses: readonly Use[]): Use[] {
  return withoutGuesses(uses).filter(({ role }) => role !== "import" && role !== "declaration");
}
