// Opens a new session, and stores its first entry.
import { basename } from "node:path";
import { newSession } from "../../debate/state/fold.ts";
import { seenBy } from "../../debate/state/readers.ts";
import type { Terms } from "../../debate/state/session.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";
import { fullRepositoryIdOf } from "../ledger/repository_id.ts";
import { commitOf } from "../scope/find_base.ts";
import { headOf } from "../scope/repository.ts";
import { Review } from "../review.ts";

/** A session with its terms and an empty plan, not yet stored. */
export async function openReview(
  call: Call,
  workspace: Workspace,
  target: string,
  chosen: Omit<Terms, "head">,
): Promise<Review> {
  const { services, work } = call;
  const terms = { ...chosen, head: await headOf(workspace) };
  const createdAt = new Date().toISOString();
  const id = newId(createdAt, target === "." ? basename(workspace.root) : target);
  const repository = await fullRepositoryIdOf({ services, workspace, work }, commitOf(chosen.base));
  const header = { id, workspace: workspace.root, repository, target, createdAt };
  const review = new Review(call, seenBy(newSession(header, terms), 1));
  review.draft.record({ type: "started", terms });
  return review;
}

function newId(createdAt: string, name: string): string {
  const slug = name.toLowerCase().replace(/[^a-z0-9]+/g, "-").slice(-40).replace(/^-|-$/g, "") || "review";
  const random = [...crypto.getRandomValues(new Uint8Array(6))].map((byte) => (byte % 36).toString(36)).join("");
  return `${createdAt.slice(0, 10)}_${slug}_${random}`;
}

export async function storeReview(review: Review, tool: string): Promise<void> {
  const { session: { id, workspace, repository, target, createdAt }, draft: { at, events } } = review;
  review.work.signal?.throwIfAborted();
  review.services.store.sessions.create(
    id,
    { id, workspace, repository, target, createdAt },
    { at, tool, events },
    review.copies,
  );
  await review.finish();
  review.call.changed(id, "created");
}
