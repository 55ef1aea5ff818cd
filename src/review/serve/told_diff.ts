import type { Diff } from "../../briefs/code_rows.ts";
import { hunksToRead } from "../../plan/plan.ts";
import type { Review, Version } from "../review.ts";

/** The change as a page tells it: layout is not marked, and moved code is shown once. */
export function toldDiff(review: Review, path: string, version: Version): Diff | undefined {
  const diff = review.diffTo(path, version);
  if (!diff) return undefined;
  const change = review.session.plan.files.get(path)!.change!;
  const movedIn = change.movedIn?.map((move) => ({
    ...move,
    baseLines: () => review.copyOf(move.baseHash)?.lines ?? [],
  }));
  return { ...diff, hunks: hunksToRead(change), movedIn, movedOut: change.movedOut };
}
