import { CodeIndex } from "../code/code_index.ts";
import { Workspace } from "../workspace/workspace.ts";
import type { Services } from "./services.ts";

export function openWorkspace({ roots, store, gitEnv }: Services, workingDir: string): Workspace {
  return Workspace.open(workingDir, { roots, dataDir: store.dataDir, gitEnv });
}

/** Cheap. The index remembers what it learns, so open a new one when files may have changed. */
export function openIndex(services: Services, workspace: Workspace): CodeIndex {
  return new CodeIndex(workspace, services.store.index, services.parsers);
}
