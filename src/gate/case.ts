import type { GitBase, Session } from "../debate/state/session.ts";
import type { Policy } from "../debate/views/gate_view.ts";
import type { Project } from "../review/open_project.ts";
import type { LoadedSessions } from "../review/session_log.ts";
import type { DueFiles } from "./due_files.ts";
import type { FilesNow } from "./rules/coverage.ts";

/** What the gate is asked to rule on. */
export interface GateCase {
  /** The content that is judged. */
  project: Project;
  disk: Project;
  history: LoadedSessions;
  head: Session["head"];
  base?: GitBase;
  /** The session that is gated. Without one there is a base, and the content chooses. */
  named?: Session;
  flags: Partial<Policy>;
  /** The caller wants only the findings and the paths, so HEAD and the index are not looked at. */
  isSurvey?: boolean;
}

/** The same, with the settings that apply and the files that are due. */
export interface OpenCase extends GateCase {
  /** That of `--base`, or else that of the named session. */
  gitBase?: GitBase;
  exclude: readonly string[];
  /** The fingerprints of the risks that the settings accept. */
  accepted: ReadonlySet<string>;
  policy: Policy;
  files: FilesNow & DueFiles;
}
