import { precedentsOf } from "../../debate/rules/precedents.ts";
import type { Precedent } from "../../debate/state/issue.ts";
import type { Session } from "../../debate/state/session.ts";
import { pathKey, rowsWith } from "../../ledger/index.ts";
import type { Project } from "../open_project.ts";
import { openLedger } from "./open_ledger.ts";

/** The reasons are in the sessions, which cost more to read than entries. */
const SEARCHED_SESSIONS = 30;

/** The dismissals of other reviews in these files, newest first. */
export async function precedentsAt(
  project: Project & { session: Session },
  paths: readonly string[],
): Promise<Precedent[]> {
  if (paths.length === 0) return [];
  const { rows } = await openLedger(project);
  const others = rows.filter(({ id, kind, shared }) => !shared && id !== project.session.id && kind !== "triage");
  const ids = rowsWith(others, paths.map(pathKey)).slice(0, SEARCHED_SESSIONS).map(({ id }) => id);
  return precedentsOf((await project.services.sessions.loadAll(ids.reverse())).sessions);
}
