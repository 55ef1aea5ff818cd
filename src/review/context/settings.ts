// Offers the lines of schemas and configuration that bear on a change.
import { lineCount, type LineRange } from "../../base/range.ts";
import { isTestPath } from "../../base/file_kinds.ts";
import { stemOf } from "../../code/names/codebase.ts";
import type { Names } from "../../code/names/names.ts";
import { isDistinctive } from "../../code/names/words.ts";
import type { Declaration } from "../../code/syntax/declaration.ts";
import type { PlainKind } from "../../languages/plain/kinds.ts";
import type { Offer } from "../../plan/budget.ts";
import type { ChangedFile, Surroundings } from "./changed_file.ts";
import type { Field } from "./fields.ts";

/** A key in more files than this is a translation, or is everywhere. */
const FEW = 3;
const RARE_HOLDERS = 12;
const SHORT_LINES = 30;
/** These tell a schema again, piece by piece. */
const HISTORY = /(?:^|\/)(?:migrations?|migrate|fixtures?|testdata|snapshots?|__snapshots__)\//i;

/** The lines that declare a field, or the short model that bears its name. */
export async function settingsOf({ review, names }: Surroundings, file: ChangedFile, field: Field): Promise<Offer[]> {
  const { name } = field;
  const model = name[0].toUpperCase() + name.slice(1);
  // The member of an enum says nothing that its name does not.
  const schemas = (/[a-z]/.test(name) ? [name, model] : []).flatMap((word) => fewOfKind(names, word, "schema"));
  // A common field is also a key in descriptions of an API and in sample data, which decide nothing.
  const isSetting = isDistinctive(name) && (field.form === "quoted" || names.countHolders(name) <= RARE_HOLDERS);
  const configs = isSetting ? fewOfKind(names, name, "config") : [];

  // A line that read the field before needs its declaration far less.
  const share = field.isNew || field.isWritten ? 1 : 0.25;
  const offers: Offer[] = [];
  for (const path of new Set([...schemas, ...configs])) {
    const named = (await names.declarationsOf(path)).filter((declaration) =>
      declaration.name === name || (declaration.name === model && !declaration.owner)
    );
    const isSole = named.length === 1 && isDistinctive(name);
    const meant = named.filter(({ owner }) => isSole || owner === undefined || isNamedIn(file, owner));
    for (const declaration of meant.length <= FEW ? meant : []) {
      if (lineCount(declaration) > SHORT_LINES) continue;
      const ranges = [withComment(declaration, review.plainLinesOf(path))];
      const worth = share * (lineCount(declaration) > 2 ? 4 : isDistinctive(name) ? 2 : 0.7) / meant.length;
      offers.push({ path, ranges, worth, about: `declares ${titleOf(declaration)}` });
    }
  }
  return offers;
}

function fewOfKind(names: Names, word: string, kind: PlainKind): string[] {
  const isWanted = (path: string) => names.kindOf(path) === kind && !HISTORY.test(path) && !isTestPath(path);
  return names.fewHolders(word, FEW, isWanted) ?? [];
}

function isNamedIn({ added }: ChangedFile, model: string): boolean {
  return added.some(({ name, owner }) => [name, owner].some((word) => word?.toLowerCase() === model.toLowerCase()));
}

function titleOf({ owner, name }: Declaration): string {
  return owner ? `${owner}.${name}` : name;
}

function withComment({ startLine, endLine }: LineRange, lines: readonly string[]): LineRange {
  return { startLine: /^\s*(?:\/\/|#|--)/.test(lines[startLine - 2] ?? "") ? startLine - 1 : startLine, endLine };
}

/** Short configuration that names the changed file, such as the schedule of a job, says when that code runs. */
export function wiringOf({ review, names }: Surroundings, { path, rewritten }: ChangedFile): Offer[] {
  const stem = stemOf(path);
  if (rewritten.length === 0 || !isDistinctive(stem)) return [];
  return fewOfKind(names, stem, "config").flatMap((other) => {
    const total = review.plainLinesOf(other).length;
    if (total > SHORT_LINES || names.wordsIn(other, stem).length === 0) return [];
    return [{ path: other, ranges: [{ startLine: 1, endLine: total }], worth: 4, about: `names ${stem}` }];
  });
}
