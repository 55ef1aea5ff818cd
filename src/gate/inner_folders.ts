// A review of a subfolder has its own paths and decisions, so it covers nothing above it. Its findings still count there.
import { posix } from "node:path";
import { isWithin } from "../base/is_within.ts";
import type { GateView } from "../debate/views/gate_view.ts";
import { repositoryIdOf } from "../review/repository_id.ts";
import type { ReviewedFolder } from "./reviewed_folder.ts";

/** The folders below this one that have sessions of their own, in any worktree. Relative to it. */
export async function innerFolders({ services, workspace }: ReviewedFolder): Promise<string[]> {
  const outer = repositoryIdOf(workspace.root);
  const inner = new Set<string>();
  for (const { repository } of (await services.sessions.list()).headers) {
    if (!outer || repository?.commonDir !== outer.commonDir) continue;
    const { folder } = repository;
    if (folder !== outer.folder && isWithin(folder, outer.folder)) inner.add(posix.relative(outer.folder, folder));
  }
  return [...inner].filter((path) => workspace.stat(path)?.kind === "directory");
}

/** Adds to a ruling what blocks in one of its inner folders. */
export function withInnerFindings(view: GateView, folder: string, inner: GateView): GateView {
  const blocking = inner.findings.filter(({ blocks }) => blocks);
  if (blocking.length === 0) return view;
  const findings = blocking.map((found) => ({
    ...found,
    path: posix.join(folder, found.path),
    location: found.location.replace(/^(base:)?/, (base) => `${base}${folder}/`),
  }));
  const reasons = findings.map(({ severity, id, location, summary, sessionId }) => ({
    code: "SUBFOLDER",
    message: `${severity} ${id} at ${location}: ${summary}. It stands from ${sessionId}, which ran in ${folder}.`,
  }));
  const next = view.exitCode === 1 ? view.next : `Fix that, or settle it in ${folder}, where its review ran.`;
  return {
    ...view,
    exitCode: 1,
    reasons: [...reasons, ...view.reasons],
    findings: [...view.findings, ...findings],
    next,
  };
}
