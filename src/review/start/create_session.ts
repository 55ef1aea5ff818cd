// Opens a new session, and stores its first entry.
import { basename } from "node:path";
import { newSession } from "../../debate/state/fold.ts";
import { precedentsOf } from "../../debate/rules/precedents.ts";
import type { Session, Terms } from "../../debate/state/session.ts";
import { atLeast } from "../../debate/state/settings.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";
import { repositoryIdOf } from "../repository_id.ts";
import { headOf } from "../scope/repository.ts";
import { Review } from "../review.ts";

/** How many of a repository's sessions are searched for earlier rulings. */
const REMEMBERED_SESSIONS = 200;

/** A session with its terms and an empty plan, not yet stored. `earlier` is its repository's sessions, if they are loaded. */
export async function openReview(
  call: Call,
  workspace: Workspace,
  target: string,
  chosen: Omit<Terms, "head" | "precedents">,
  earlier?: readonly Session[],
): Promise<Review> {
  const query = { workspace: workspace.root, worktrees: true, most: REMEMBERED_SESSIONS };
  const sessions = earlier?.slice(-REMEMBERED_SESSIONS) ?? (await call.services.sessions.history(query)).sessions;
  const settings = atLeast(chosen.project.minMode, chosen.settings);
  const terms = {
    ...chosen,
    settings,
    head: await headOf(call.services, workspace),
    precedents: precedentsOf(sessions),
  };
  const createdAt = new Date().toISOString();
  const id = newId(createdAt, target === "." ? basename(workspace.root) : target);
  const header = { id, workspace: workspace.root, repository: repositoryIdOf(workspace.root), target, createdAt };
  const review = new Review(call, newSession(header, terms));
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
