// What a report draws on besides the session's log: copies of the files, and the checkout.
import { distinct, memoize } from "../../base/collections.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Work } from "../../base/work.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import type { Checkout, CopyOf } from "../../debate/views/checkout.ts";
import type { GateView } from "../../debate/views/gate_view.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { openWorkspace } from "../open_project.ts";
import { isSource, linesOfCopy } from "../review.ts";
import type { Services } from "../services.ts";
import { readCheckout } from "./read_checkout.ts";

export interface ReportSources {
  copyOf: CopyOf;
  /** Absent if the session's folder cannot be opened. */
  checkout?: Checkout;
}

export async function reportSources(
  { services, work }: { services: Services; work: Work },
  session: Session,
  gate: GateView | undefined,
): Promise<ReportSources> {
  const workspace = workspaceOf(services, session);
  const issues = issuesOf(session);
  const held = gate?.findings ?? [];
  const baseRef = gate?.base?.ref ?? (session.base?.kind === "git" ? session.base.ref : undefined);
  const paths = distinct([...issues.map(({ citation }) => citation), ...held].map(({ path }) => path));
  const holders = distinct([
    session.id,
    session.previous,
    ...issues.map(({ carriedFrom }) => carriedFrom),
    ...held.map(({ sessionId }) => sessionId),
  ]);

  const copyOf = memoize((hash: string | undefined) => {
    if (!hash) return undefined;
    for (const id of holders) {
      const lines = id && linesOfCopy(services.store.sessions.readSnapshot(id, hash));
      if (lines) return lines;
    }
    // A file that an earlier review spared this one has no copy here.
    const path = paths.find((cited) => session.plan.files.get(cited)?.hash === hash);
    const read = path === undefined ? undefined : workspace?.read(path);
    return isSource(read) && read.hash === hash ? read.lines : undefined;
  });
  return { copyOf, checkout: workspace && await readCheckout({ services, workspace, work, session }, paths, baseRef) };
}

/** A report outlives its folder. */
function workspaceOf(services: Services, session: Session): Workspace | undefined {
  try {
    return session.legacy ? undefined : openWorkspace(services, session.workspace);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
