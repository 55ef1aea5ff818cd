import * as z from "zod";
import { Refusal } from "../../base/refusal.ts";
import { findCycles } from "../../code/graph/cycles.ts";
import { interventions } from "../../debate/progress/interventions.ts";
import { coverageOf } from "../../plan/plan.ts";
import { sessionQuery } from "../frame/session_tool.ts";
import { shortList } from "../frame/shrink.ts";
import { text, tool } from "../frame/tool.ts";
import type { Call } from "../../review/call.ts";
import { openIndex, openWorkspace } from "../../review/open_project.ts";

const LISTED = 20;

export const rippleEffect = tool({
  name: "elenchus_ripple_effect",
  description:
    "What a change to a file or function can break: dependents, call sites and tests. Needs sessionId or workingDir.",
  effect: "reads",
  input: {
    sessionId: z.string().optional(),
    workingDir: z.string().optional(),
    changedFile: text,
    changedFunction: z.string().optional(),
  },
  async run({ sessionId, workingDir, changedFile, changedFunction }, call) {
    const workspace = openWorkspace(call.services, await folderOf(call, sessionId, workingDir));
    const path = workspace.relative(changedFile);
    const { affected, tests, callSites, ...risk } = await openIndex(call.services, workspace)
      .ripple(path, { name: changedFunction || undefined }, call.work);
    const json = {
      changedFile: path,
      changedFunction: changedFunction || undefined,
      totalAffected: affected.length,
      ...risk,
      affectedFiles: affected,
      affectedTests: tests,
      callSites: changedFunction ? callSites : undefined,
    };
    return { json };
  },
});

async function folderOf({ services }: Call, sessionId?: string, workingDir?: string): Promise<string> {
  const folder = sessionId ? (await services.sessions.load(sessionId)).session.workspace || workingDir : workingDir;
  if (folder) return folder;
  throw new Refusal("INVALID_INPUT", {
    problem: "The call does not say which project to look in.",
    next: "Call elenchus_ripple_effect with a sessionId, or with workingDir set to the project's absolute path.",
  });
}

export const mediatorSummary = sessionQuery({
  name: "elenchus_mediator_summary",
  description: "The session's import graph, cycles, coverage and the mediator's advice.",
  input: {},
  async run({ session, services, workspace, work }) {
    const { files, edges, unresolved, unanalysed } = await openIndex(services, workspace)
      .graph([...session.plan.files.keys()], work);
    const cycles = findCycles(edges);
    const how = "`elenchus graph` prints the whole graph";
    const graphStats = {
      totalNodes: files.length,
      totalEdges: Object.values(edges).flat().length,
      cycleCount: cycles.length,
      unresolvedCount: unresolved.length,
      ...shortList({ cycles, unresolved, unanalysed }, LISTED, how),
    };
    const coverage = coverageOf(session.plan.files.values());
    return { json: { graphStats, coverage, interventions: interventions(session) } };
  },
});
