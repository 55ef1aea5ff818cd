import type { Tool } from "../calling/tool.ts";
import { getContext } from "./context.ts";
import { generateRoles, setDynamicRoles } from "./dynamic_roles.ts";
import { checkConvergenceAllowed, endSession } from "./ending.ts";
import { evaluateConvergence, evaluateEdgeCases, evaluateSeverity, submitLlmEvaluation } from "./evaluations.ts";
import { getDiffSummary, getProjectHistory, saveBaselineTool } from "./history.ts";
import { mediatorSummary, rippleEffect } from "./impact.ts";
import { applyFix, getIssues } from "./issues.ts";
import { completeTier, escalateTier, getPipelineStatus } from "./pipeline.ts";
import { getRolePrompt, roleSummary, updateRoleConfig } from "./roles.ts";
import { checkpoint, rollback, submitRound } from "./rounds.ts";
import { getSafeguardsStatus, recordSamplingResult, updateConfidence } from "./safeguards.ts";
import {
  clearCache,
  configureOptimization,
  estimateSavings,
  getCacheStats,
  getOptimizationStats,
  setCompressionMode,
} from "./savings.ts";
import { startReverificationTool, startSession } from "./starting.ts";

/** What an ordinary review needs. */
export const CORE_TOOLS: readonly Tool[] = [
  startSession,
  getContext,
  submitRound,
  getIssues,
  endSession,
  getRolePrompt,
  checkConvergenceAllowed,
  applyFix,
  startReverificationTool,
  rippleEffect,
  getDiffSummary,
  saveBaselineTool,
];

/** The configs of `start_session` that lead to tools outside the core set. */
export const BEYOND_CORE = ["pipelineConfig", "llmEvalConfig", "dynamicRoleConfig"];

export const TOOLS: readonly Tool[] = [
  ...CORE_TOOLS,
  checkpoint,
  rollback,
  roleSummary,
  updateRoleConfig,
  mediatorSummary,
  getProjectHistory,
  getCacheStats,
  clearCache,
  getPipelineStatus,
  escalateTier,
  completeTier,
  getSafeguardsStatus,
  updateConfidence,
  recordSamplingResult,
  setCompressionMode,
  configureOptimization,
  getOptimizationStats,
  estimateSavings,
  evaluateConvergence,
  evaluateSeverity,
  evaluateEdgeCases,
  submitLlmEvaluation,
  generateRoles,
  setDynamicRoles,
];
