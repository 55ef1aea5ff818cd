import type { Work } from "../base/work.ts";
import { CodeIndex } from "../code/code_index.ts";
import type { TrackedIn } from "../workspace/walk.ts";
import { Workspace } from "../workspace/workspace.ts";
import type { Services } from "./services.ts";

export type { Graph, Ripple } from "../code/code_index.ts";

/** What it takes to look at a project's files and history, with or without a session. */
export interface Project {
  services: Services;
  workspace: Workspace;
  work: Work;
}

export function openWorkspace({ roots, store, gitEnv }: Services, workingDir: string): Workspace {
  // Loaded on demand: a walk that meets nothing ignored has no use for git's index.
  const trackedIn: TrackedIn = async (repository) =>
    (await import("../git/worktree/tracked_paths.ts")).trackedPaths(repository, gitEnv);
  return Workspace.open(workingDir, { roots, dataDir: store.dataDir, gitEnv, trackedIn });
}

/** Cheap. The index remembers what it learns, so open a new one when files may have changed. */
export function openIndex(services: Services, workspace: Workspace): CodeIndex {
  return new CodeIndex(workspace, services.store.index, services.parsers);
}
