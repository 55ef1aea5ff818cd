// The files as a session knew them at some time.
import type { Session } from "../../debate/state/session.ts";
import { GONE } from "../../plan/plan.ts";
import type { Store } from "../../store/store.ts";
import type { Project } from "../open_project.ts";
import { linesOfCopy, type Version } from "../session_code.ts";
import { sourceAt, tryRepository } from "../scope/repository.ts";
import type { FileThen } from "./code_finder.ts";

/** A version of a file that one of these sessions kept. */
export function copyIn(
  store: Store,
  sessionIds: readonly (string | undefined)[],
  hash: string | undefined,
): Version | undefined {
  for (const id of sessionIds) {
    const lines = id && hash && linesOfCopy(store.sessions.readSnapshot(id, hash));
    if (lines) return { hash, lines };
  }
}

/** The hash that a file had at the time `at`. Undefined if the session never saw the file. */
export function hashAt({ edits, plan }: Session, path: string, at: string): string | undefined {
  const history = edits.get(path) ?? [];
  const nextEdit = history.find((edit) => edit.at > at);
  return nextEdit ? nextEdit.before : history.at(-1)?.after ?? plan.files.get(path)?.hash;
}

/** A file that the session kept no copy of is taken from the commit that the session started on. */
export function filesAt(
  project: Project,
  session: Session,
  at: string,
  copyOf: (hash: string) => Version | undefined,
): FileThen {
  return async (path) => {
    const hash = hashAt(session, path, at);
    if (hash === GONE) return undefined;
    const now = project.workspace.read(path);
    if (hash && now && "hash" in now && now.hash === hash) return now;
    const copy = hash && copyOf(hash);
    const { commit } = session.head;
    if (copy || !commit) return copy || undefined;
    return await tryRepository(project, (git) => sourceAt(project.workspace, git, commit, path));
  };
}
