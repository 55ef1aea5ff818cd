import { needsParts, splitIntoParts } from "../../plan/parts.ts";
import { filesWith, isPending } from "../../plan/plan.ts";
import type { Review } from "../review.ts";

/** The split is stored, so that it stays the same while several readers work through it. */
export async function offerParts(review: Review): Promise<void> {
  const files = filesWith(review.session.plan, isPending);
  if (!needsParts(files)) return;
  const { edges } = await review.index.graph(files.map(({ path }) => path), review.work);
  const parts = splitIntoParts(files, edges);
  if (parts) review.draft.amendTerms({ parts });
}
