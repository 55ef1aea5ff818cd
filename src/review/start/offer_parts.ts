import type { Work } from "../../base/work.ts";
import type { CodeIndex } from "../../code/code_index.ts";
import type { Draft } from "../../debate/state/draft.ts";
import { needsParts, splitIntoParts } from "../../plan/parts.ts";
import { filesWith, isPending } from "../../plan/plan.ts";

/** The split is stored, so that it stays the same while several readers work through it. */
export async function offerParts(draft: Draft, index: CodeIndex, work: Work): Promise<void> {
  const files = filesWith(draft.session.plan, isPending);
  if (!needsParts(files)) return;
  const { edges } = await index.graph(files.map(({ path }) => path), work);
  const parts = splitIntoParts(files, edges);
  if (parts) draft.amendTerms({ parts });
}
