import type { Tool } from "./frame/tool.ts";
import { getContext } from "./core/context.ts";
import { generateRoles, setDynamicRoles } from "./optional/dynamic_roles.ts";
import { checkConvergenceAllowed, endSession } from "./core/ending.ts";
import {
  evaluateConvergence,
  evaluateEdgeCases,
  evaluateSeverity,
  submitLlmEvaluation,
} from "./optional/evaluations.ts";
import { getDiffSummary, getProjectHistory, saveBaselineTool } from "./core/history.ts";
import { mediatorSummary, rippleEffect } from "./core/impact.ts";
import { applyFix, getIssues } from "./core/issues.ts";
import { completeTier, escalateTier, getPipelineStatus } from "./optional/pipeline.ts";
import { getRolePrompt, roleSummary, updateRoleConfig } from "./core/roles.ts";
import { checkpoint, rollback, submitRound } from "./core/rounds.ts";
import { getSafeguardsStatus, recordSamplingResult, updateConfidence } from "./optional/safeguards.ts";
import {
  clearCache,
  configureOptimization,
  estimateSavings,
  getCacheStats,
  getOptimizationStats,
  setCompressionMode,
} from "./optional/savings.ts";
import { searchTool } from "./core/search.ts";
import { startReverificationTool, startSession } from "./core/start.ts";

/** What an ordinary review needs. */
export const CORE_TOOLS: readonly Tool[] = [
  startSession,
  getContext,
  searchTool,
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

/** Those whose reply can hold a page of code. */
export const PAGE_TOOLS: readonly Tool[] = [startSession, startReverificationTool, getContext, searchTool];

/** Arguments that no ordinary review sets, and that the core set therefore does not list. */
export const BEYOND_CORE = new Set(
  `pipelineConfig llmEvalConfig dynamicRoleConfig chunkingConfig cacheConfig safeguardsConfig maxRounds
  verificationMode.skipCriticForCleanCode verificationMode.minRounds verificationMode.stableRoundsRequired
  differentialConfig.enabled differentialConfig.includeAffectedDependencies differentialConfig.maxAffectedDepth
  differentialConfig.skipUnchangedTests differentialConfig.fallbackToFullIfNoBaseline
  maxTokens strictMode triggerReVerify issuesRaised.id cleanAreas.category issuesRaised.why issuesRaised.repro verdicts.splitInto.id
  verdicts.splitInto.category verdicts.splitInto.severity verdicts.splitInto.description targetIssueIds`.split(/\s+/),
);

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
