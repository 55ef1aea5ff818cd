import * as z from "zod";
import { openWorkspace } from "../../review/open_project.ts";
import { diffSummaryReply } from "../../review/replies/get_diff_summary.ts";
import { projectHistoryReply } from "../../review/replies/get_project_history.ts";
import { baselineView, saveBaseline } from "../../review/saved_baseline.ts";
import { refuseUnlessSameWorkspace } from "../../review/start/start_reverification.ts";
import { seenBy } from "../../debate/state/readers.ts";
import { text, tool, workingDir } from "../frame/tool.ts";

export const saveBaselineTool = tool({
  name: "elenchus_save_baseline",
  description: "Store what an ended session reviewed, to compare with where there is no git.",
  effect: "overwrites",
  input: { sessionId: text, workingDir },
  async run(input, { services }) {
    const { session } = await services.sessions.load(input.sessionId);
    refuseUnlessSameWorkspace(session, openWorkspace(services, input.workingDir).root);
    const baseline = await saveBaseline(services.store, seenBy(session));
    const next = "Call elenchus_start_session with differentialConfig and no baseRef to review later changes.";
    return { json: { success: true, ...baselineView(baseline), next } };
  },
});

export const getDiffSummary = tool({
  name: "elenchus_get_diff_summary",
  description: "List the files changed since a git ref or the baseline.",
  effect: "reads",
  input: { workingDir, baseRef: z.string().optional() },
  async run({ workingDir, baseRef }, call) {
    return { json: await diffSummaryReply(call, openWorkspace(call.services, workingDir), baseRef) };
  },
});

export const getProjectHistory = tool({
  name: "elenchus_get_project_history",
  description: "A project's sessions and verdicts, and its findings as new, persisting, fixed or not re-examined.",
  effect: "reads",
  input: { workingDir },
  async run({ workingDir }, { services, work }) {
    return { json: await projectHistoryReply({ services, workspace: openWorkspace(services, workingDir), work }) };
  },
});
