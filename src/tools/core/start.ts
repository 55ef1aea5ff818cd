import * as z from "zod";
import { estimateTokens } from "../../base/tokens.ts";
import { ROLE_SUMMARIES } from "../../briefs/roles.ts";
import { hasPendingFix } from "../../debate/state/issue.ts";
import { issuesOf, type Session } from "../../debate/state/session.ts";
import { ifOn } from "../../debate/state/settings.ts";
import { statusOf } from "../../debate/progress/turns.ts";
import type { Change } from "../../git/repository.ts";
import { bytesOf, coverageOf, filesWith, inServingOrder, isPending } from "../../plan/plan.ts";
import { rounds, START_OPTIONS } from "../../debate/state/options.ts";
import { shortList } from "../frame/shrink.ts";
import { text, tool, workingDir } from "../frame/tool.ts";
import { storeReview } from "../../review/start/create_session.ts";
import { startReverification } from "../../review/start/start_reverification.ts";
import type { Review } from "../../review/review.ts";
import { startReview } from "../../review/start/start_review.ts";

/** More than most models can hold beside the debate. */
const LARGE_TARGET_TOKENS = 150_000;
const LISTED = 20;

export const startSession = tool({
  name: "elenchus_start_session",
  description:
    "Start a refereed review of a file, a folder or a branch's changes. Then do what `next` says in each reply.",
  effect: "records",
  input: {
    target: text.describe("File or folder in workingDir; . for all"),
    requirements: z.string().default("").describe("What to check, in the user's words"),
    workingDir,
    ...START_OPTIONS,
  },
  async run(input, call) {
    const { review, changes } = await startReview(call, input);
    const json = await startedView(review, ifOn(input.differentialConfig) && differentialView(review.session, changes));
    await storeReview(review, this.name);
    return { json };
  },
});

export const startReverificationTool = tool({
  name: "elenchus_start_reverification",
  description:
    "After fixes, start a session that carries over the open issues and serves only what changed or is affected.",
  effect: "records",
  input: {
    previousSessionId: text,
    workingDir,
    targetIssueIds: z.array(text).optional(),
    maxRounds: rounds.default(6),
  },
  async run(input, call) {
    const review = await startReverification(call, input);
    const { session } = review;
    const issues = issuesOf(session);
    const reVerificationInfo = {
      previousSessionId: input.previousSessionId,
      targetIssues: issues.map((issue) => {
        const { id, severity, status, summary } = issue;
        return { id, severity, status, summary, fixPending: hasPendingFix(issue) };
      }),
      filesToRead: inServingOrder(filesWith(session.plan, isPending)).map(({ path }) => path),
    };
    const json = { ...await startedView(review, session.base && differentialView(session)), reVerificationInfo };
    await storeReview(review, this.name);
    return { json };
  },
});

function differentialView({ base, plan, affectedOmitted, fullReviewDue }: Session, changes?: Change[]): object {
  if (!base) {
    return { enabled: false, changedFiles: [], reason: fullReviewDue ?? "No baseline, so everything is reviewed." };
  }
  const planned = [...plan.files.values()]
    .flatMap(({ path, change }) => change ? [{ path, status: change.status, from: change.from }] : []);
  return {
    enabled: true,
    ...(base.kind === "git" ? { baseRef: base.ref, mergeBase: base.commit } : { baseRef: "last-verified" }),
    changedFiles: changes ?? planned,
    affectedFiles: filesWith(plan, ({ reason }) => reason === "affected").map(({ path }) => path),
    affectedOmitted,
  };
}

async function startedView(review: Review, differential: object | undefined): Promise<object> {
  const { session, index, work } = review;
  const { plan, settings } = session;
  const files = inServingOrder(filesWith(plan, () => true));
  const { edges } = await index.graph(files.map(({ path }) => path), work);
  const coverage = coverageOf(files);
  const notices = files.flatMap(({ path, notice }) => notice ? [{ path, notice }] : []);
  const estimatedTokens = estimateTokens(bytesOf(files, isPending));
  const withLeads = files.filter((file) => file.units.some((unit) => unit.leads && unit.state !== "cached"));
  const leads = [...await index.leads(withLeads.map(({ path }) => path), work)]
    .flatMap(([path, found]) => found.map(({ line, rule, weight }) => ({ path, line, rule, weight })))
    .sort((a, b) => b.weight - a.weight);
  const tooFewRounds = settings.maxRounds < Math.max(settings.minRounds, settings.stableRounds);
  return {
    sessionId: session.id,
    status: statusOf(session),
    mode: settings.mode,
    tier: plan.tier,
    context: {
      target: session.target,
      filesCollected: files.length,
      lines: coverage.linesRequired + coverage.linesSkipped,
      linesToRead: coverage.linesRequired - coverage.linesRead,
      linesCached: coverage.linesCached || undefined,
      estimatedTokens,
      ...shortList({ skipped: plan.skipped }, 2 * LISTED, "`elenchus report --format json` lists them all"),
      ...notices.length > 0 && shortList({ notices }, LISTED, "each is said again beside its code"),
    },
    differential,
    fullReviewDue: session.fullReviewDue,
    carriedOver: session.issues.size || undefined,
    mediator: { graphNodes: Object.keys(edges).length, graphEdges: Object.values(edges).flat().length },
    roles: ROLE_SUMMARIES,
    preAnalysis: { totalLeads: leads.length, ...shortList({ leads }, LISTED, "each is noted beside its code") },
    warning: tooFewRounds ? "maxRounds is under the rounds that the mode needs, so this cannot converge." : undefined,
    hint: "Read the Verifier's brief before the code: elenchus_get_role_prompt gives it.",
    ...review.onward,
    ...(estimatedTokens > LARGE_TARGET_TOKENS && { next: adviceOnSize(session, estimatedTokens) }),
  };
}

function adviceOnSize({ plan, target }: Session, tokens: number): string {
  const depth = target === "." ? 0 : target.split("/").length;
  const nested = [...plan.files.values()].filter(({ path }) => path.split("/").length > depth + 1);
  const parts = [...Map.groupBy(nested, ({ path }) => path.split("/").slice(0, depth + 1).join("/"))]
    .sort(([, a], [, b]) => bytesOf(b, isPending) - bytesOf(a, isPending))
    .slice(0, 4).map(([folder]) => folder);
  const examples = parts.length > 0 ? ` (such as ${parts.join(", ")})` : "";
  return `Call elenchus_get_context to read all of it, about ${tokens} tokens; if that is more than you can hold, ` +
    `start a session for each of its parts${examples}, or one with pipelineConfig to read only the risky code.`;
}
