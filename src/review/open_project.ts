import type { Work } from "../base/work.ts";
import { CodeIndex } from "../code/code_index.ts";
import type { Files } from "../code/parse/ports.ts";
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
  const linked = workspace.followingLinks();
  return new CodeIndex(listing ? listedAs(linked, listing) : linked, store.index, parsers);
}

function listedAs(workspace: Workspace, listing: Listing): Files {
  return {
    root: workspace.root,
    stat: (path) => workspace.stat(path),
    read: (path) => workspace.read(path),
    listingToScan: () => Promise.resolve(listing),
    words: (paths, work) => workspace.words(paths, work),
  };
}
