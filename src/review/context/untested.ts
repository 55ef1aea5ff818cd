import type { Untested } from "../../base/outline.ts";
import type { LineRange } from "../../base/range.ts";
import type { SessionCode } from "../session_code.ts";
import { type Alteration, changedFiles } from "./changed_file.ts";

/** Of the functions that a change adds or rewrites, those that no test reaches. Undefined if it has none. */
export async function untestedIn(code: SessionCode): Promise<Untested | undefined> {
  const alterations: Alteration[] = [];
  for (const { path, change } of code.session.plan.files.values()) {
    if (!change || code.source(path)?.describes) continue;
    alterations.push({ path, hunks: change.hunks, before: code.copyOf(change.baseHash) });
  }
  const changed = new Map<string, LineRange[]>();
  for (const { path, edits, rewritten } of await changedFiles(code, alterations)) {
    const added = rewritten.filter(({ startLine, endLine }) => startLine <= endLine);
    // A function that only lost lines is among the edits.
    const heads = edits.flatMap(({ after }) => after ? [{ startLine: after.nameLine, endLine: after.nameLine }] : []);
    if (added.length + heads.length > 0) changed.set(path, [...added, ...heads]);
  }
  if (changed.size === 0) return undefined;
  const untested = await code.index.names(
    { asked: [...changed.keys()] },
    code.work,
    (names) => names.untestedAmong(changed),
  );
  return untested.changed > 0 ? untested : undefined;
}
