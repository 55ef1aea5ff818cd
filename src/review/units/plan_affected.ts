// Widens the plan to the places that use some code.
import type { LineRange } from "../../base/range.ts";
import { isTestPath } from "../../base/test_paths.ts";
import { droppedNames, namesAt, withContext } from "../../plan/context.ts";
import { addedBy, type Hunk, removedBy } from "../../plan/hunks.ts";
import { type Place, reopened, type Unit } from "../../plan/plan.ts";
import { riskOf } from "../../plan/risk.ts";
import { addUnits, rewriteRange } from "../../plan/units.ts";
import { globMatcher } from "../../base/glob.ts";
import { skipReasonOf } from "../../workspace/source.ts";
import { textOf, tracked } from "./plan_files.ts";
import type { Review, Version } from "../review.ts";

/** How a file came to be what it is now. */
export interface Alteration {
  path: string;
  /** Its earlier name. */
  from?: string;
  before?: Version;
  hunks: readonly Hunk[];
}

/** Definitions whose users are wanted. With `importers`, so are the lines that import the file. */
interface Seed {
  path: string;
  names: string[];
  importers: boolean;
  /** A move can break the file's own relative imports. */
  moved?: boolean;
}

export interface Site {
  path: string;
  line: number;
}

/** Uses planned at the first depth, and at each further one. A hub would otherwise bring in the whole project. */
const MAX_DIRECT_USES = 150;
const MAX_INDIRECT_USES = 30;

/** Plans the uses of what changed, and theirs in turn. Returns how many direct uses were too many to plan. */
export async function planAffected(
  review: Review,
  alterations: readonly Alteration[],
  maxDepth: number,
): Promise<number> {
  if (maxDepth === 0) return 0;
  const deleted = new Map<string, string>();
  let seeds: Seed[] = [];
  for (const alteration of alterations) seeds.push(...await seedsOf(review, alteration, deleted));

  const followed = new Set<string>();
  let omitted = 0;
  for (let depth = 1; depth <= maxDepth && seeds.length > 0; depth++) {
    const sites: Site[] = [];
    for (const seed of seeds) sites.push(...await sitesOf(review, seed, deleted, followed));
    const wanted = riskiestFirst(review, sites).filter(isWorthReading(review));
    const taken = wanted.slice(0, depth === 1 ? MAX_DIRECT_USES : MAX_INDIRECT_USES);
    if (depth === 1) omitted = wanted.length - taken.length;
    const { places, users } = await surroundingsOf(review, taken);
    await planPlaces(review, places, { reopens: (unit) => unit.state === "skipped" || unit.state === "cached" });
    seeds = users;
  }
  return omitted;
}

async function seedsOf(review: Review, alteration: Alteration, deleted: Map<string, string>): Promise<Seed[]> {
  const { path, from, before, hunks } = alteration;
  const { index, work } = review;
  const source = review.source(path);
  const oldText = before?.lines.join("\n") ?? "";
  const oldOutline = await index.outlineOfText(from ?? path, oldText, work);
  const outline = source ? await index.outlineOfText(path, source.text, work) : [];
  const names = hunks.flatMap((hunk) => [...namesAt(outline, addedBy(hunk)), ...namesAt(oldOutline, removedBy(hunk))]);
  const importers = names.length === 0 && hunks.length > 0;
  const dropped = source ? droppedNames(before?.lines ?? [], source.lines, hunks, oldOutline) : [];
  const seeds = source ? [{ path, names: [...names, ...dropped], importers, moved: from !== undefined }] : [];
  const vanished = from ?? (source ? undefined : path);
  if (vanished === undefined || review.source(vanished)) return seeds;
  deleted.set(vanished, oldText);
  return [...seeds, { path: vanished, names: oldOutline.map(({ name }) => name), importers: true }];
}

async function sitesOf(
  review: Review,
  seed: Seed,
  deleted: Map<string, string>,
  followed: Set<string>,
): Promise<Site[]> {
  const { index, work } = review;
  const names = [...new Set(seed.names)].filter((name) => !followed.has(`${seed.path}\n${name}`));
  for (const name of names) followed.add(`${seed.path}\n${name}`);
  const uses = await index.names({ asked: [seed.path], deleted }, work, async (lookup) => {
    const declared = (await lookup.declarationsOf(seed.path)).filter(({ name }) => names.includes(name));
    const subjects = declared.map((declaration) => ({ path: seed.path, declaration }));
    return (await lookup.usesOf(subjects)).flatMap(({ uses }) => uses);
  });
  const importers = seed.importers ? (await index.dependents([seed.path], { deleted }, work)).get(seed.path) : [];
  const broken = seed.moved ? (await index.graph([seed.path], work)).unresolved : [];
  return [...uses, ...importers ?? [], ...broken];
}

/** One site from each file before a second from any, so that a cut list still shows every kind of user. */
export function riskiestFirst({ session }: Review, sites: readonly Site[]): Site[] {
  const risk = (path: string) => session.plan.files.get(path)?.risk ?? riskOf({ path });
  return [...Map.groupBy(sites, ({ path }) => path)]
    .sort(([a], [b]) => risk(b) - risk(a) || (a < b ? -1 : 1))
    .flatMap(([path, inFile]) =>
      [...new Set(inFile.map(({ line }) => line))].map((line, turn) => ({ site: { path, line }, turn }))
    )
    .sort((a, b) => a.turn - b.turn)
    .map(({ site }) => site);
}

export function isWorthReading({ session }: Review): (site: Site) => boolean {
  const isExcluded = globMatcher(session.project.exclude);
  const skipsTests = session.settings.differential?.skipUnchangedTests;
  return ({ path }) => !isExcluded(path) && !(skipsTests && isTestPath(path) && !session.plan.files.get(path)?.change);
}

/** The definitions that hold these sites: their lines, and their names as the next seeds. */
export async function surroundingsOf(
  review: Review,
  sites: readonly Site[],
): Promise<{ places: Place[]; users: Seed[] }> {
  const places: Place[] = [];
  const users: Seed[] = [];
  for (const [path, inFile] of Map.groupBy(sites, ({ path }) => path)) {
    const source = review.source(path);
    if (!source || skipReasonOf(path, source)) continue;
    const { definitions, lines } = await textOf(review, path, source);
    const ranges = inFile.filter(({ line }) => line <= lines.length).map(({ line }) => ({
      startLine: line,
      endLine: line,
    }));
    places.push(...ranges.map((range) => ({ path, ...withContext(definitions, range, lines.length) })));
    users.push({ path, names: ranges.flatMap((range) => namesAt(definitions, range)), importers: false });
  }
  return { places, users };
}

/** Makes these places part of the plan, as `affected`. `reopens` picks the units already there that must be read. */
export async function planPlaces(
  review: Review,
  places: readonly Place[],
  { reopens, cause }: { reopens(unit: Unit): boolean; cause?: Unit["cause"] },
): Promise<void> {
  const { plan, settings } = review.session;
  for (const [path, inFile] of Map.groupBy(places, ({ path }) => path)) {
    const source = review.source(path);
    if (!source) continue;
    review.keep(path, source);
    const file = plan.files.get(path) ?? tracked(review, path, source);
    const ranges: LineRange[] = inFile.map(({ startLine, endLine }) => ({
      startLine,
      endLine: Math.min(endLine, file.lines),
    }))
      .filter(({ startLine, endLine }) => startLine <= endLine);
    const reopen = (unit: Unit): Unit =>
      reopens(unit) && unit.saving !== "too-long"
        // The saving is kept for a finding's impact, which is withdrawn if the finding falls.
        ? { ...reopened(unit, cause), reason: "affected", saving: cause && unit.saving }
        : unit;
    const existing = ranges.reduce((units, range) => rewriteRange(units, range, reopen), file.units);
    const text = await textOf(review, path, source);
    const units = addUnits(existing, text, { ranges, reason: "affected", cause }, settings.chunking);
    if (JSON.stringify(units) !== JSON.stringify(file.units)) review.draft.replan([{ ...file, units }]);
  }
}
