// What ripple_effect and mediator_summary answer.
import type { Graph } from "../../base/graph.ts";
import { type Shortened, shortList } from "../../base/short_list.ts";
import type { Ripple } from "../../code/code_index.ts";
import { findCycles } from "../../base/cycles.ts";
import { type Intervention, interventions } from "../../debate/progress/interventions.ts";
import type { Session } from "../../debate/state/session.ts";
import { type Coverage, coverageOf } from "../../plan/plan.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";
import { openIndex, type Project } from "../open_project.ts";

const LISTED = 20;

export interface RippleReply extends Omit<Ripple, "affected" | "tests" | "callSites"> {
  changedFile: string;
  changedFunction?: string;
  totalAffected: number;
  affectedFiles: Ripple["affected"];
  affectedTests: string[];
  callSites?: Ripple["callSites"];
}

export interface MediatorReply {
  graphStats: GraphStats;
  coverage: Coverage;
  interventions: Intervention[];
}

interface GraphStats extends Shortened<{ cycles: string[][] } & Pick<Graph, "unresolved" | "unanalysed">> {
  totalNodes: number;
  totalEdges: number;
  cycleCount: number;
  unresolvedCount: number;
}

export async function rippleReply(call: Call, workspace: Workspace, file: string, name?: string): Promise<RippleReply> {
  const path = workspace.relative(file);
  const ripple = await openIndex(call.services, workspace).ripple(path, { name }, call.work);
  const { affected, tests, callSites, ...risk } = ripple;
  return {
    changedFile: path,
    changedFunction: name,
    totalAffected: affected.length,
    ...risk,
    affectedFiles: affected,
    affectedTests: tests,
    callSites: name ? callSites : undefined,
  };
}

export async function mediatorReply({ services, workspace, work }: Project, session: Session): Promise<MediatorReply> {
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
  return { graphStats, coverage, interventions: interventions(session) };
}
