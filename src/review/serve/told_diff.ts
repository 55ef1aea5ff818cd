import type { Diff } from "../../briefs/code_rows.ts";
import { hunksToRead } from "../../plan/plan.ts";
import type { SessionCode, Version } from "../session_code.ts";

/** The change as a page tells it: layout is not marked, and moved code is shown once. */
export function toldDiff(code: SessionCode, path: string, version: Version): Diff | undefined {
  const diff = code.diffTo(path, version);
  if (!diff) return undefined;
  const change = code.session.plan.files.get(path)!.change!;
  const movedIn = change.movedIn?.map((move) => ({
    ...move,
    baseLines: () => code.copyOf(move.baseHash)?.lines ?? [],
  }));
  return { ...diff, hunks: hunksToRead(change), movedIn, movedOut: change.movedOut };
}
