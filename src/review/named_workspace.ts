import { Refusal } from "../base/refusal.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { openWorkspace } from "./open_project.ts";
import type { Services } from "./services.ts";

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
