import { Refusal } from "../base/refusal.ts";
import type { Work } from "../base/work.ts";
import { CodeIndex } from "../code/code_index.ts";
import { TextScanner } from "../workspace/text_scan.ts";
import type { Listing } from "../workspace/walk.ts";
import { Workspace } from "../workspace/workspace.ts";
import type { Services } from "./services.ts";

export type { Ripple } from "../code/code_index.ts";

/** What it takes to look at a project's files and history, with or without a session. */
export interface Project {
  services: Services;
  workspace: Workspace;
  work: Work;
}

export function openWorkspace(services: Services, workingDir: string): Workspace {
  const { roots, store, gitEnv } = services;
  const scanner = services.scanner ??= new TextScanner();
  return Workspace.open(workingDir, {
    roots,
    dataDir: store.dataDir,
    gitEnv,
    scanner,
    secretsByRoot: services.knownSecrets,
  });
}

/**
 * Cheap. The index remembers what it learns, so open a new one when files may have changed. Given a `listing`, it takes
 * that for the workspace's walk.
 */
export function openIndex({ store, parsers }: Services, workspace: Workspace, listing?: Listing): CodeIndex {
  return new CodeIndex(workspace.followingLinks(), store.index, parsers, listing);
}

/** The workspace of a tool that takes either a session or a folder. */
export async function namedWorkspace(
  services: Services,
  tool: string,
  { sessionId, workingDir }: { sessionId?: string; workingDir?: string },
): Promise<Workspace> {
  const loaded = sessionId ? await services.sessions.load(sessionId) : undefined;
  const folder = loaded?.session.workspace || workingDir;
  if (folder) return openWorkspace(services, folder);
  throw new Refusal("INVALID_INPUT", {
    problem: "The call does not say which project to look in.",
    next: `Call ${tool} with a sessionId, or with workingDir set to the project's absolute path.`,
  });
}
