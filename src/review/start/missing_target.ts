import { Refusal } from "../../base/refusal.ts";
import { clip, oneLine } from "../../base/text.ts";
import type { Workspace } from "../../workspace/workspace.ts";

export function refuseMissingTarget(workspace: Workspace, target: string): void {
  if (workspace.stat(target)) return;
  throw new Refusal("TARGET_NOT_FOUND", {
    problem: `There is no ${oneLine(clip(target, 200))} in ${workspace.root}.`,
    next: "Call elenchus_start_session with a file or folder of the project as target, or . for all of it.",
  });
}
