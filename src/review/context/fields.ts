// The fields and keys that a change's new lines read or write, and the other places in code that do.
import { linesOf } from "../../base/range.ts";
import { isTestPath } from "../../base/file_kinds.ts";
import { nearestFirst } from "../../code/names/codebase.ts";
import { isCommonMember, isDistinctive } from "../../code/names/words.ts";
import type { Mention } from "../../languages/shared/language.ts";
import type { Offer } from "../../plan/budget.ts";
import { isAdded, removedBy } from "../../plan/hunks.ts";
import type { ChangedFile, Surroundings } from "./changed_file.ts";

export interface Field {
  name: string;
  /**
   * - `member`: taken from a value, or a key of a literal.
   * - `own`: a member of the file's own type, or a variable of the file.
   * - `quoted`: a key in a string.
   */
  form: "member" | "own" | "quoted";
  /** Where it is written without an owner, as Java writes its fields. */
  isBare?: boolean;
  isWritten: boolean;
  /** The replaced lines did not name it. */
  isNew: boolean;
}

/** More files, or more places, are not "few", and a search is the way to them. */
const FEW_FILES = 10;
const FEW_FILES_FOR_A_PLAIN_WORD = 4;
const FEW_PLACES = 8;
const MAX_FIELDS = 40;
const SELF = /^\$?(?:this|self|cls)$/;
/** A string that is passed, indexed with or compared, and is shaped like a name. */
const QUOTED_KEY = /(?:([[(,]|[=!]=|\bcase|\bin)\s*)(["'`])([A-Za-z_][\w.:-]{2,80})\2/g;
const NAMES_NO_KEY =
  /^\s*(?:import\b|export .*from|#\s*include|\/\/|\*|# )|\b(?:require|import|class[Nn]ames?|cn|clsx)\(/;

/** Those that are new to their lines come first. */
export async function fieldsOf({ review, names }: Surroundings, file: ChangedFile): Promise<Field[]> {
  const { path, before, hunks, added, removed, rewritten } = file;
  const declarations = await names.declarationsOf(path);
  const state = new Set(
    declarations.filter(({ kind }) => /^(?:field|property|variable)$/.test(kind)).map(({ name }) => name),
  );
  const known = new Set(removed.map(({ name }) => name));
  const fields = new Map<string, Field>();
  // A write that was taken out matters to the readers as much as a new one.
  for (const { name, role, owner } of [...added, ...removed.filter(({ role }) => role === "write")]) {
    const isBare = owner === undefined && role !== "key";
    if (role === "call" || role === "declaration" || (isBare && !state.has(name))) continue;
    const field = fields.get(name) ?? { name, form: "member", isWritten: false, isNew: !known.has(name) };
    if (isBare || SELF.test(owner ?? "")) field.form = "own";
    field.isBare ||= isBare;
    field.isWritten ||= role !== "read";
    fields.set(name, field);
  }
  const replaced = hunks.flatMap((hunk) => linesOf(before?.lines ?? [], removedBy(hunk))).join("\n");
  const lines = rewritten.flatMap((range) => linesOf(review.source(path)!.lines, range));
  for (const line of lines.filter((line) => !NAMES_NO_KEY.test(line))) {
    for (const [, opening, , name] of line.matchAll(QUOTED_KEY)) {
      const isKey = isDistinctive(name) || opening === "[";
      if (!isKey || fields.has(name)) continue;
      fields.set(name, { name, form: "quoted", isWritten: false, isNew: !replaced.includes(name) });
    }
  }
  return [...fields.values()].sort((a, b) => Number(b.isNew) - Number(a.isNew)).slice(0, MAX_FIELDS);
}

export function otherPlacesOf(around: Surroundings, home: string, field: Field): Offer[] {
  const sites = fewSites(around, home, field);
  return sites.map(({ path, line, role }) => {
    const isOpposite = field.isWritten === (role === "read");
    const worth = (isOpposite ? 2.5 : 1.5) * (field.isNew ? 1 : 0.5) / Math.sqrt(sites.length);
    const verb = field.form === "quoted" ? "names" : role === "read" ? "reads" : "sets";
    return { path, ranges: [{ startLine: line, endLine: line }], worth, about: `${verb} ${field.name}` };
  });
}

/** In the whole project if the field has few places there, and else in its own file. */
function fewSites(around: Surroundings, home: string, field: Field): (Mention & { path: string })[] {
  const { names, changed } = around;
  const { name, form, isWritten } = field;
  const circles: string[][] = [];
  if (!isCommonMember(name) && (!field.isBare || isDistinctive(name))) {
    const most = isDistinctive(name) ? FEW_FILES : FEW_FILES_FOR_A_PLAIN_WORD;
    const holders = names.fewHolders(name, most, (path) => names.kindOf(path) === "code" && !isTestPath(path));
    if (holders) circles.push(holders);
  }
  if (form === "own") circles.push([home]);

  for (const circle of circles) {
    const sites = nearestFirst(home, circle).flatMap((path) => {
      const hunks = changed.find((file) => file.path === path)?.hunks ?? [];
      const mentions = names.wordsIn(path, name).filter(({ line }) => !isAdded(hunks, line));
      return mentions.filter((mention) => isSameField(field, mention, path === home)).map((site) => ({
        path,
        ...site,
      }));
    });
    if (sites.length <= FEW_PLACES) return sites;
    const opposite = sites.filter(({ role }) => isWritten === (role === "read"));
    if (opposite.length > 0 && opposite.length <= FEW_PLACES) return opposite;
  }
  return [];
}

function isSameField({ name, form, isBare }: Field, { owner, role }: Mention, isHome: boolean): boolean {
  if (role === "import" || role === "call") return false;
  if (form === "quoted") return true;
  if (owner === undefined) return role === "key" ? !isBare : isBare === true && isHome;
  // Under a plain word, the `this.size` of two files are two things.
  return isDistinctive(name) || !SELF.test(owner) || (isHome && form === "own") || form === "member";
}
