// What a review leaves of the code that it read, so that the gate needs neither its copies of files nor its commits.
import { isProgramName, isProsePath, isTestPath, kindOf } from "../../base/file_kinds.ts";
import { digestOf } from "../../base/hash.ts";
import type { Definition } from "../../base/outline.ts";
import { linesOf, mergeRanges } from "../../base/range.ts";
import { startsAsComment } from "../../base/text.ts";
import { wordsIn } from "../../base/words.ts";
import type { Work } from "../../base/work.ts";
import type { CodeIndex } from "../../code/code_index.ts";
import type { Ending, FileImprint } from "../../debate/state/session.ts";
import { languageOf } from "../../languages/table.ts";
import { diffOf, type Sides } from "../../ledger/digest.ts";
import { imprintOfRange, sealsOfEdits } from "../../ledger/imprint.ts";
import { namedCode } from "../../ledger/rework.ts";
import { droppedNames, namesAt } from "../../plan/definitions.ts";
import { addedBy, type Hunk, siteOf } from "../../plan/hunks.ts";
import { currentUnits, isRead, type PlannedFile } from "../../plan/plan.ts";
import type { Source } from "../../workspace/source.ts";
import type { SessionCode } from "../session_code.ts";
import { isExact } from "../units/plan_files.ts";
import { linesNaming, namesOfFile } from "./uses.ts";

/** A shape takes a parse. Past this much source, a later push of layout alone needs a session that reads nothing. */
const MAX_SHAPED_CHARS = 300_000;
/** These keep an entry small. What is left out makes the reading lapse sooner, and never later. */
const MAX_NAMES_A_FILE = 60;
const MAX_USES = 300;
/** Each is a key in the index. */
const MAX_DEFINED_A_FILE = 6;

export async function imprintsOf(code: SessionCode): Promise<Pick<Ending, "imprints" | "uses">> {
  const { session: { base, plan }, index, work } = code;
  if (!base) return {};
  const files = [...plan.files.values()].filter(({ path, hash }) => (code.source(path)?.hash ?? "") === hash);
  const changed = files.filter(({ path, change }) => change && code.source(path)).map(({ path }) => path);
  const outlines = await index.outlines(changed, work);
  const chars = changed.reduce((sum, path) => sum + code.source(path)!.text.length, 0);
  // One call keeps every parser thread busy.
  if (chars <= MAX_SHAPED_CHARS) await index.shapes(changed, work);

  const imprints: [string, FileImprint][] = [];
  const usable = new Set<string>();
  const shared = sharedWords(code, files);
  for (const file of files) {
    const { path, change } = file;
    const [source, lines] = [code.source(path), code.plainLinesOf(path)];
    const ranges = mergeRanges(currentUnits(file).filter(isRead));
    const imprint: FileImprint = { read: ranges.map((range) => imprintOfRange(lines, range)) };
    imprints.push([path, imprint]);
    if (!change) continue;
    const sides = { hunks: change.hunks, lines, baseLines: code.copyOf(change.baseHash)?.lines ?? [] };
    // The digest of one word is soon guessed, so words come from masked lines.
    const masked = { ...sides, lines: source?.lines ?? [] };
    const { written, dropped } = namesIn(file, masked, outlines.get(path) ?? []);
    imprint.edits = sealsOfEdits(diffOf(sides));
    const names = [...new Set([...written, ...shared.get(path)!])];
    if (names.length <= MAX_NAMES_A_FILE) imprint.names = names.map(digestOf);
    if (code.session.issues.size > 0) imprint.defined = definedIn(path, masked, outlines.get(path) ?? []);
    if (source && chars <= MAX_SHAPED_CHARS) imprint.shape = await shapeOf(index, path, source, work);
    if (change.baseHash) { for (const name of [...written, ...dropped]) usable.add(name); }
  }
  const uses = await linesNaming({ index, work, source: (path) => code.source(path) }, [...usable], MAX_USES);
  return { imprints: Object.fromEntries(imprints), uses: uses.map(({ digest }) => digest) };
}

/** Those by which other code reaches what the change wrote, and what it took away. */
function namesIn(
  { path, hash, change }: PlannedFile,
  { hunks, lines, baseLines }: Sides,
  outline: readonly Definition[],
): { written: string[]; dropped: string[] } {
  const written = hunks.flatMap((hunk) => namesAt(outline, siteOf(hunk, lines.length))).flatMap(wordsIn);
  if (!change!.baseHash || change!.from) written.push(...namesOfFile(path));
  // Between definitions stand a file's exports, constants and registrations.
  else if (isProgramName(path)) written.push(...droppedNames(lines, baseLines, hunks.map(reversed), outline));
  const dropped = droppedNames(baseLines, lines, hunks, []);
  if (change!.from || !hash) dropped.push(...namesOfFile(change!.from ?? path));
  return { written: [...new Set(written)], dropped };
}

/** Those with the longest names, which unrelated changes are the least likely to share. */
function definedIn(path: string, { lines, baseLines }: Sides, outline: readonly Definition[]): FileImprint["defined"] {
  if (kindOf(path) !== "code" || isTestPath(path)) return undefined;
  const old = new Set(baseLines.flatMap(wordsIn));
  const added = outline.filter(({ name, kind }) => kind !== "test" && wordsIn(name)[0] === name && !old.has(name));
  added.sort((a, b) => b.name.length - a.name.length);
  const defined = added.slice(0, MAX_DEFINED_A_FILE).map((definition) => {
    const words = linesOf(lines, definition).filter((line) => !startsAsComment(line)).flatMap(wordsIn);
    // What comes before the name is keywords.
    return namedCode(definition.name, words.slice(words.indexOf(definition.name)));
  });
  return defined.length > 0 ? defined : undefined;
}

/** No outline has a field, a column or a dependency. Such a word is new to its file, and another file gains it too. */
function sharedWords(code: SessionCode, files: readonly PlannedFile[]): Map<string, string[]> {
  const gains = files.map(({ path, change }) => {
    const hunks = change && !isProsePath(path) ? change.hunks : [];
    const lines = hunks.flatMap((hunk) => linesOf(code.source(path)?.lines ?? [], addedBy(hunk)));
    const added = [...new Set(lines.filter((line) => !startsAsComment(line)).flatMap(wordsIn))];
    const old = new Set(added.length > 0 ? code.copyOf(change!.baseHash)?.lines.flatMap(wordsIn) : []);
    const isNewCode = !change?.baseHash && kindOf(path) === "code";
    return { path, added, fresh: added.filter((word) => !old.has(word)), isNewCode };
  });
  const addedIn = Map.groupBy(gains.flatMap(({ added }) => added), (word) => word);
  const freshIn = Map.groupBy(gains.flatMap(({ fresh }) => fresh), (word) => word);
  // Even keywords are new to a new program, so its words must be new to the other file as well.
  return new Map(
    gains.map(({ path, fresh, isNewCode }) => [
      path,
      fresh.filter((word) => (isNewCode ? freshIn : addedIn).get(word)!.length > 1),
    ]),
  );
}

function reversed({ oldStart, oldCount, newStart, newCount }: Hunk): Hunk {
  return { oldStart: newStart, oldCount: newCount, newStart: oldStart, newCount: oldCount };
}

/** What reformatting leaves the same. Given the `wanted` shape, it parses nothing where the words alone rule that out. */
export async function shapeOf(
  index: CodeIndex,
  path: string,
  source: Source,
  work: Work,
  wanted?: string,
): Promise<string | undefined> {
  // Compilers disagree on odd white space, and a line that names an interpreter counts only at the very start.
  if (!isExact(source) || /[^\S \t\n]|^\s+(?:#!|<\?)/.test(source.text)) return undefined;
  // Nor does a tree witness the lines that its grammar is not shown, such as a component's template.
  const { prepare, prepareKeepsCode } = languageOf(path, () => source.text) ?? {};
  if (prepare && !prepareKeepsCode && prepare(source.text) !== source.text) return undefined;
  const ofWords = `${digestOf(source.text.replace(/\W+/g, ""))} `;
  const ofTree = wanted?.startsWith(ofWords) !== false && (await index.shapes([path], work)).get(path);
  return ofTree ? ofWords + ofTree : undefined;
}
