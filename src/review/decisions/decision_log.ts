// A repository's decisions, as the store keeps them. Stored decisions depend on these shapes: add to them, and change none.
import type { DecidedFinding } from "../../debate/standing/decisions.ts";
import type { DecisionNote } from "../../debate/state/decision.ts";
import type { GateDecision } from "../../debate/views/gate_view.ts";
import type { Project } from "../open_project.ts";
import { repositoryKeyOf } from "../repository_id.ts";
import type { CodeMark } from "../standing/code_finder.ts";

export interface FindingDecision extends DecisionNote {
  finding: DecidedFinding;
  /** The finding's code. It is kept here, so that the decision outlives every session. */
  code: CodeMark;
}

export interface PathDecision extends DecisionNote {
  path: string;
  /** Git's id for what the path held. Absent if the change deleted it. */
  contentId?: string;
}

export type StoredDecision = FindingDecision | PathDecision;

/** Oldest first. */
export function readDecisions(project: Project): StoredDecision[] {
  return project.services.store.decisions.read(repositoryKeyOf(project.workspace.root)) as StoredDecision[];
}

export function appendDecision(project: Project, decision: StoredDecision): Promise<void> {
  return project.services.store.decisions.append(repositoryKeyOf(project.workspace.root), decision);
}

export function noteOf({ kind, reason, by, at, until }: DecisionNote): DecisionNote {
  return { kind, reason, by, at, until };
}

export function gateDecision(decision: StoredDecision): GateDecision {
  if ("path" in decision) return { ...noteOf(decision), path: decision.path };
  const { fingerprint, severity, summary } = decision.finding;
  return { ...noteOf(decision), fingerprint, severity, summary };
}
