// Offers the other places that read or write a field or a key of the new lines: in code, schemas and configuration.
import { contains, lineCount, type LineRange, linesOf } from "../../base/range.ts";
import { isTestPath } from "../../base/test_paths.ts";
import { pacer } from "../../base/work.ts";
import { nearestFirst, stemOf } from "../../code/names/codebase.ts";
import { isCommonMember, isDistinctive } from "../../code/names/words.ts";
import type { Mention } from "../../languages/shared/language.ts";
import type { Offer } from "../../plan/budget.ts";
import { isAdded } from "../../plan/hunks.ts";
import type { ChangedFile, Surroundings } from "./changed_file.ts";

/** A field or a key that one changed file names. */
interface Field {
  name: string;
  isWritten: boolean;
  /** It belongs to the file's own type, or to the file. */
  isOwn: boolean;
  /** It is written in quotes, or bare, so any mention of the word counts. */
  isBare: boolean;
  /** The replaced lines did not name it. */
  isNew: boolean;
}

interface Site extends Mention {
  path: string;
}

/** More files, or more places, are not "few", and a search is the way to them. */
const FEW_FILES = 12;
const FEW_FILES_FOR_A_PLAIN_WORD = 4;
const FEW_PLACES = 8;
const FEW_SETTINGS = 3;
const MAX_FIELDS_A_FILE = 40;
const MAX_FIELDS = 1_500;
const SHORT_BLOCK_LINES = 25;
const SELF = /^\$?(?:this|self|cls)$/;
const QUOTED_KEY = /(["'`])([A-Za-z_][\w.:-]{3,80})\1/g;
/** Schemas are told again, piece by piece, in migrations. */
const HISTORY = /(?:^|\/)(?:migrations?|migrate|fixtures?|testdata|snapshots?|__snapshots__)\//i;

export async function fieldOffers(around: Surroundings): Promise<Offer[]> {
  const pace = pacer(around.review.work);
  const offers: Offer[] = [];
  let room = MAX_FIELDS;
  for (const file of around.changed) {
    if (room <= 0 || around.names.kindOf(file.path) !== "code" || isTestPath(file.path)) continue;
    const fields = await fieldsOf(around, file);
    room -= fields.length;
    for (const field of fields) {
      await pace();
      offers.push(...codeOffers(around, file.path, field), ...await settingOffers(around, file, field));
    }
    offers.push(...wiringOffers(around, file));
  }
  return offers;
}

async function fieldsOf({ review, names }: Surroundings, file: ChangedFile): Promise<Field[]> {
  const { path, added, removed, rewritten } = file;
  const ownFields = new Set(
    (await names.declarationsOf(path)).filter(({ kind }) => /^(?:field|property|variable)$/.test(kind)).map((
      { name },
    ) => name),
  );
  const known = new Set(removed.map(({ name }) => name));
  const fields = new Map<string, Field>();
  // A write that was taken out matters to the readers as much as a new one.
  for (const { name, role, owner } of [...added, ...removed.filter(({ role }) => role === "write")]) {
    const isBare = owner === undefined && role !== "key";
    if (role === "call" || role === "declaration" || (isBare && !ownFields.has(name))) continue;
    const earlier = fields.get(name);
    const isWritten = role !== "read" || earlier?.isWritten === true;
    const isOwn = isBare || SELF.test(owner ?? "") || earlier?.isOwn === true;
    fields.set(name, { name, isWritten, isOwn, isBare: isBare || earlier?.isBare === true, isNew: !known.has(name) });
  }
  const lines = review.source(path)!.lines;
  for (const line of rewritten.flatMap((range) => linesOf(lines, range))) {
    for (const [, , name] of /^\s*(?:import|export .*from|#\s*include)\b/.test(line) ? [] : line.matchAll(QUOTED_KEY)) {
      const isKey = isDistinctive(name) || line.includes(`[${line[line.indexOf(name) - 1]}${name}`);
      if (isKey && !fields.has(name)) {
        fields.set(name, { name, isWritten: false, isOwn: false, isBare: true, isNew: true });
      }
    }
  }
  return [...fields.values()].sort((a, b) => Number(b.isNew) - Number(a.isNew)).slice(0, MAX_FIELDS_A_FILE);
}

function codeOffers(around: Surroundings, home: string, field: Field): Offer[] {
  const sites = fewSites(around, home, field);
  return sites.map(({ path, line, role }) => {
    const isOpposite = field.isWritten === (role === "read");
    const worth = (isOpposite ? 3 : 2) * (field.isNew ? 1 : 0.6) / Math.sqrt(sites.length);
    const about = `${role === "read" ? "reads" : "sets"} ${field.name}`;
    return { path, ranges: [{ startLine: line, endLine: line }], worth, about };
  });
}

/** The widest circle in which the field has few places: the project, the files that changed, or its own file. */
function fewSites({ names, changed }: Surroundings, home: string, field: Field): Site[] {
  const { name, isOwn, isBare, isWritten } = field;
  const circles: string[][] = [];
  if (!isCommonMember(name)) {
    const holders = names.holders(name).filter((path) => names.kindOf(path) === "code" && !isTestPath(path));
    if (holders.length <= (isDistinctive(name) ? FEW_FILES : FEW_FILES_FOR_A_PLAIN_WORD)) circles.push(holders);
    if (isDistinctive(name)) circles.push(changed.map(({ path }) => path).filter((path) => holders.includes(path)));
  }
  if (isOwn || isDistinctive(name)) circles.push([home]);

  for (const circle of circles) {
    const sites = nearestFirst(home, circle).flatMap((path) => {
      const hunks = changed.find((file) => file.path === path)?.hunks ?? [];
      const isField = ({ owner, role }: Mention) => {
        if (role === "import" || role === "call") return false;
        // Under a plain word, only the same object is surely the same field.
        if (isOwn && !isDistinctive(name) && path === home) {
          return owner === undefined ? isBare : SELF.test(owner) || isBare;
        }
        return owner !== undefined || role === "key" || (isBare && (!isOwn || path === home)) || isDistinctive(name);
      };
      return names.wordsIn(path, name).filter(isField)
        .filter(({ line }) => !isAdded(hunks, line))
        .map((mention) => ({ path, ...mention }));
    });
    if (sites.length <= FEW_PLACES) return sites;
    const opposite = sites.filter(({ role }) => isWritten === (role === "read"));
    if (opposite.length > 0 && opposite.length <= FEW_PLACES) return opposite;
  }
  return [];
}

/** The lines of schemas and configuration that declare the field, and the short model that bears its name. */
async function settingOffers({ review, names }: Surroundings, file: ChangedFile, field: Field): Promise<Offer[]> {
  const { name } = field;
  const typeName = name[0].toUpperCase() + name.slice(1);
  const isSetting = (path: string) => names.kindOf(path) !== "code" && !HISTORY.test(path) && !isTestPath(path);
  const holders = [...new Set([...names.holders(name), ...names.holders(typeName)])].filter(isSetting);
  const schemas = holders.filter((path) => names.kindOf(path) === "schema");
  const configs = isDistinctive(name) ? holders.filter((path) => names.kindOf(path) === "config") : [];
  const offers: Offer[] = [];
  for (const path of [schemas, configs].flatMap((paths) => paths.length <= FEW_SETTINGS ? paths : [])) {
    const declarations = await names.declarationsOf(path);
    const text = review.source(file.path)!.text.toLowerCase();
    const named = declarations.filter((declaration) =>
      declaration.name === name || (declaration.name === typeName && !declaration.owner)
    );
    // Of the models that have such a field, those that the file deals with.
    const meant = named.length === 1 && isDistinctive(name)
      ? named
      : named.filter(({ owner }) =>
        !owner || (isNamedIn(file, owner) || (isDistinctive(name) && text.includes(owner.toLowerCase())))
      );
    for (const declaration of meant.length <= FEW_SETTINGS ? meant : []) {
      const isShort = lineCount(declaration) <= SHORT_BLOCK_LINES;
      if (!isShort) continue;
      const ranges: LineRange[] = [withComment(declaration, review.plainLinesOf(path))];
      const owner = declarations.findLast((other) => other !== declaration && contains(other, declaration));
      const about = `declares ${owner?.name === declaration.owner && owner ? `${owner.name}.` : ""}${declaration.name}`;
      offers.push({ path, ranges, worth: (isDistinctive(name) || !owner ? 3 : 1) / meant.length, about });
    }
  }
  return offers;
}

function isNamedIn({ added }: ChangedFile, model: string): boolean {
  return added.some(({ name, owner }) => [name, owner].some((word) => word?.toLowerCase() === model.toLowerCase()));
}

function withComment({ startLine, endLine }: LineRange, lines: readonly string[]): LineRange {
  return { startLine: /^\s*(?:\/\/|#|--)/.test(lines[startLine - 2] ?? "") ? startLine - 1 : startLine, endLine };
}

/** Short configuration that names the changed file, such as the schedule of a job, says when that code runs. */
function wiringOffers({ review, names }: Surroundings, { path, rewritten }: ChangedFile): Offer[] {
  const stem = stemOf(path);
  if (rewritten.length === 0 || !isDistinctive(stem)) return [];
  const holders = names.holders(stem).filter((other) => names.kindOf(other) === "config" && !HISTORY.test(other));
  return (holders.length <= FEW_SETTINGS ? holders : []).flatMap((other) => {
    const total = review.plainLinesOf(other).length;
    if (total > SHORT_BLOCK_LINES + 5 || names.wordsIn(other, stem).length === 0) return [];
    return [{ path: other, ranges: [{ startLine: 1, endLine: total }], worth: 1.5, about: `names ${stem}` }];
  });
}
