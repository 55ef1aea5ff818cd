// Turns the edits of a change into the declarations whose uses are sought.
import { isTestPath } from "../../base/file_kinds.ts";
import type { Subject } from "../../code/names/use_search.ts";
import { isDistinctive } from "../../code/names/words.ts";
import { type Arity, type Declaration, isType } from "../../code/syntax/declaration.ts";
import type { Edit } from "../../code/syntax/edits.ts";
import type { Surroundings } from "./changed_file.ts";
import { textOfVersion } from "../session_code.ts";

/**
 * - `broken`: any use may fail, so each is shown.
 * - `widened`: its signature changed in a way that its uses should survive.
 * - `rewritten`: only what it does has changed, so its closest callers are shown.
 */
export type Stake = "broken" | "widened" | "rewritten";

export interface EditedName extends Subject {
  stake: Stake;
  edit?: Edit;
  /** What its file now declares under the same name and owner, itself included. */
  overloads?: Declaration[];
  /** Its own file can still use it. */
  isUnexported?: boolean;
}

/** Deleted source that is parsed for the names that it declared. Past it, only imports of a file are sought. */
const MAX_DELETED_CHARS = 600_000;

/** `vanished` holds the earlier text of each file that was deleted or moved away. */
export async function editedNames(
  { names, changed }: Pick<Surroundings, "names" | "changed">,
  vanished: ReadonlyMap<string, string>,
): Promise<EditedName[]> {
  const found: EditedName[] = [];
  const passedOn = await Promise.all(
    changed.map(({ path, before, removesImport }) =>
      removesImport ? names.noLongerPassedOn(path, textOfVersion(before)) : []
    ),
  );
  for (const [index, { path, edits, unexported }] of changed.entries()) {
    for (const edit of edits) {
      const stake = stakeOf(edit);
      const declaration = { ...edit.after ?? edit.before, reach: edit.before.reach, arity: eitherArity(edit) };
      // Nothing calls a test, and a test's helper is felt only if it breaks.
      if (stake !== "broken" && isTestPath(path)) continue;
      const overloads = await names.overloadsOf({ path, declaration });
      found.push({ path, declaration, stake, edit, overloads, isGone: edit.kind === "removed" });
    }
    const removed = new Set(edits.filter(({ kind }) => kind === "removed").map(({ before }) => before.name));
    for (const name of new Set([...unexported, ...passedOn[index]])) {
      if (removed.has(name)) continue;
      found.push({ path, declaration: bareName(name), stake: "broken", isGone: true, isUnexported: true });
    }
  }

  const moved = new Set(changed.map(({ from }) => from));
  let room = MAX_DELETED_CHARS;
  for (const [path, text] of [...vanished].sort(([, a], [, b]) => a.length - b.length)) {
    // Where imports name files, a move breaks those lines and no others.
    if (moved.has(path) && !names.isLinkedByName(path)) continue;
    if ((room -= text.length) < 0) break;
    const declarations = await names.declarationsOf(path);
    const types = new Set(declarations.map(({ name }) => name));
    const outermost = declarations.filter(({ owner, isLocal, kind }) =>
      !isLocal && kind !== "test" && (owner === undefined || !types.has(owner))
    );
    for (const declaration of outermost) found.push({ path, declaration, stake: "broken", isGone: true });
  }

  const searchable: EditedName[] = [];
  for (const edited of found) {
    const name = searchedName(edited.declaration);
    // A setting called `name` or `version` cannot be told from every other use of that word.
    if (!name || (names.kindOf(edited.path) === "config" && !isDistinctive(name))) continue;
    searchable.push({
      ...edited,
      declaration: { ...edited.declaration, name },
    });
  }
  return searchable;
}

function stakeOf({ kind, before, isCompatible }: Edit): Stake {
  if (kind === "body") return "rewritten";
  // A new supertype or a new case of a union leaves most of a type's many uses as they were.
  return kind === "signature" && (isCompatible || isType(before)) ? "widened" : "broken";
}

/** A call that was not updated has the old number of arguments. */
function eitherArity({ before, after }: Edit): Arity | undefined {
  if (!before.arity || !after?.arity) return before.arity;
  const least = Math.min(before.arity.least, after.arity.least);
  const most = Math.max(before.arity.most ?? Infinity, after.arity.most ?? Infinity);
  return { least, most: most < Infinity ? most : undefined };
}

function bareName(name: string): Declaration {
  return { name, kind: "export", startLine: 0, endLine: 0, nameLine: 0, headEndLine: 0, types: [] };
}

/** A style rule is used by its one class or id. A title, a list of selectors or an operator has no word to seek. */
function searchedName({ name, kind }: Declaration): string | undefined {
  if (kind === "rule") return /^[.#]([\w-]+)$/.exec(name)?.[1];
  return /^[^\s…]+$/.test(name) && /\p{L}/u.test(name) ? name : undefined;
}
