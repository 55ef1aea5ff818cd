// Notes in each changed file which code came to it from elsewhere, and which left it.
import { isNotebook } from "../../base/file_kinds.ts";
import { buildConditionsAt, changeOfConditions } from "../../languages/build_conditions.ts";
import { movesAmong, type Rewrite } from "../../plan/moves.ts";
import { type FileChange, hunksToRead, type Plan, type PlannedFile } from "../../plan/plan.ts";
import { MASK } from "../../secrets/values.ts";
import type { SessionCode } from "../session_code.ts";

export function withMoves(code: SessionCode, files: readonly PlannedFile[]): PlannedFile[] {
  const changed = files.filter(({ path, change }) => change?.hunks.length && !isNotebook(path));
  if (!changed.some(({ change }) => change!.baseHash)) return [...files];
  const changes = new Map<string, FileChange>();
  const texts = new Map<string, Record<"before" | "after", readonly string[]>>();
  const rewrites: Rewrite[] = [];
  for (const { path, change } of changed) {
    const [before, after] = [code.copyOf(change!.baseHash)?.lines ?? [], code.source(path)?.lines ?? []];
    changes.set(path, { ...change! });
    texts.set(path, { before, after });
    rewrites.push({ path, before: comparable(before), after: comparable(after), hunks: hunksToRead(change!) });
  }

  for (const { from, to, edits } of movesAmong(rewrites)) {
    const [origin, target] = [changes.get(from.path)!, changes.get(to.path)!];
    const was = buildConditionsAt(origin.from ?? from.path, texts.get(from.path)!.before, from.startLine);
    const now = buildConditionsAt(to.path, texts.get(to.path)!.after, to.startLine);
    const move = { from, to, edits, baseHash: origin.baseHash!, conditions: changeOfConditions(was, now) };
    (target.movedIn ??= []).push(move);
    (origin.movedOut ??= []).push({ from, to });
  }
  return files.map((file) => changes.has(file.path) ? { ...file, change: changes.get(file.path) } : file);
}

/** Two masks may hide different values. */
function comparable(lines: readonly string[]): (string | undefined)[] {
  return lines.map((line) => line.includes(MASK) ? undefined : line);
}

/** The files that code moved between must be planned together. These are the others that `paths` need. */
export function partnersInMoves({ files }: Plan, paths: readonly string[]): PlannedFile[] {
  const reached = new Set(paths);
  for (const path of reached) {
    const { movedIn = [], movedOut = [] } = files.get(path)?.change ?? {};
    for (const { from, to } of [...movedIn, ...movedOut]) reached.add(from.path).add(to.path);
  }
  for (const path of paths) reached.delete(path);
  return [...reached].flatMap((path) => files.get(path) ?? []);
}
