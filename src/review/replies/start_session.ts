// What start_session and start_reverification answer.
import { type Shortened, shortList, takeBytes } from "../../base/short_list.ts";
import { codeFirst, type Skipped } from "../../base/skip.ts";
import { estimateTokens } from "../../base/tokens.ts";
import { ROLE_SUMMARIES } from "../../briefs/roles.ts";
import { briefFirst, type Next, nextOf } from "../../debate/progress/next.ts";
import { statusOf } from "../../debate/progress/turns.ts";
import { hasPendingFix, type Issue, type Role } from "../../debate/state/issue.ts";
import { type Answer, answerTo } from "../../debate/state/question.ts";
import { issuesOf, type LeftOut, type Mode, type Resumed, type Session } from "../../debate/state/session.ts";
import type { Change } from "../../git/repository.ts";
import { inServingOrder } from "../../plan/order.ts";
import { bytesOf, coverageOf, filesWith, isPending, layoutChanges, showsLeadAt, type Tier } from "../../plan/plan.ts";
import { staleBaseNotice } from "../scope/find_base.ts";
import type { SessionCode } from "../session_code.ts";
import { adviceOnSize, partsView, type PartView } from "./parts.ts";
import type { Imported } from "../../debate/state/triage.ts";

const LISTED_LEADS = 20;
const LISTED_LAYOUTS = 20;
const LISTED_SKIPS = 40;

export interface StartedReply extends Next {
  sessionId: string;
  status: string;
  mode: Mode;
  tier?: Tier;
  readers?: number;
  /** One that has an `answer` kept it from an earlier push, and is not asked again. */
  questions?: { id: string; text: string; answer?: Answer["answer"] }[];
  /** How many did not fit. The Verifier's brief has those that are unanswered. */
  moreQuestions?: number;
  context: PlanSize;
  parts?: PartView[];
  differential?: DifferentialView;
  fullReviewDue?: string;
  imported?: Imported;
  carriedOver?: number;
  resumed?: Resumed;
  notice?: string;
  mediator: { graphNodes: number; graphEdges: number };
  roles: Record<Role, string>;
  preAnalysis: LeadsView;
  warning?: string;
  hint?: string;
  reVerificationInfo?: ReverificationView;
}

type PlanLists = { skipped: Skipped[]; notices?: { path: string; notice: string }[] };

interface PlanSize extends Shortened<PlanLists> {
  target: string;
  filesCollected: number;
  lines: number;
  linesToRead: number;
  linesCached?: number;
  estimatedTokens: number;
}

export interface DifferentialView {
  enabled: boolean;
  /** Why it is not. */
  reason?: string;
  baseRef?: string;
  mergeBase?: string;
  changedFiles: Change[];
  /** Lines that change no syntax tree, and are not served. */
  layout?: Shortened<{ files: { path: string; lines: number }[] }>;
  affectedFiles?: string[];
  affectedOmitted?: number;
  leftOut?: LeftOutView;
  unchangedTests?: string[];
  foundByName?: string[];
  caveat?: string;
}

interface LeftOutView {
  /** How many, by name. */
  uses?: Record<string, number>;
  /** These may have more uses than were found. */
  partlySearched?: string[];
  definitions?: string[];
  fetch: string;
}

interface LeadsView extends Shortened<{ leads: { path: string; line: number; rule: string; weight: number }[] }> {
  totalLeads: number;
}

interface ReverificationView {
  previousSessionId: string;
  targetIssues: (Pick<Issue, "id" | "severity" | "status" | "summary"> & { fixPending: boolean })[];
  filesToRead: string[];
}

/** `changes` is what git lists. A review that was asked to be differential says so even when it could not be. */
export async function startedReply(
  code: SessionCode,
  maxBytes: number,
  { asksForDiff, changes, notice }: { asksForDiff?: boolean; changes?: Change[]; notice?: string },
): Promise<StartedReply> {
  const { session, index, work } = code;
  const { plan, settings } = session;
  const { edges } = await index.graph(filesWith(plan, () => true).map(({ path }) => path), work);
  const reply: StartedReply = {
    sessionId: session.id,
    status: statusOf(session),
    mode: settings.mode,
    tier: plan.tier,
    readers: settings.readers,
    ...questionsView(session, maxBytes / 4),
    context: planSize(session),
    parts: partsView(session, maxBytes / 2),
    differential: asksForDiff || session.base ? differentialView(session, changes) : undefined,
    fullReviewDue: session.fullReviewDue,
    imported: session.triage?.imported,
    carriedOver: issuesOf(session).filter(({ carriedFrom }) => carriedFrom).length || undefined,
    resumed: session.resumed,
    notice,
    mediator: { graphNodes: Object.keys(edges).length, graphEdges: Object.values(edges).flat().length },
    roles: ROLE_SUMMARIES,
    preAnalysis: await leadsView(code),
    warning: warningOf(session),
    ...nextOf(session),
  };
  if (reply.nextStep === "read") reply.next = adviceOnSize(session) ?? reply.next;
  if (reply.nextStep === "read" || (reply.nextStep === "verifier" && !session.triage)) {
    reply.next = briefFirst("verifier", reply.next);
    reply.hint = "The brief says what to look for, and how to cite it.";
  }
  return { ...reply, reVerificationInfo: reverificationView(session) };
}

function reverificationView(session: Session): ReverificationView | undefined {
  if (!session.previous) return undefined;
  const targetIssues = issuesOf(session).map((issue) => {
    const { id, severity, status, summary } = issue;
    return { id, severity, status, summary, fixPending: hasPendingFix(issue) };
  });
  const filesToRead = inServingOrder(filesWith(session.plan, isPending)).map(({ path }) => path);
  return { previousSessionId: session.previous, targetIssues, filesToRead };
}

function questionsView(session: Session, maxBytes: number): Pick<StartedReply, "questions" | "moreQuestions"> {
  const all = session.questions.map((question) => (
    { id: question.id, text: question.text, answer: answerTo(session, question)?.answer }
  ));
  const questions = takeBytes(all, maxBytes);
  return all.length > 0 ? { questions, moreQuestions: all.length - questions.length || undefined } : {};
}

function warningOf({ settings, base }: Session): string | undefined {
  const warnings = [staleBaseNotice(base)];
  if (settings.maxRounds < Math.max(settings.minRounds, settings.stableRounds)) {
    warnings.push("maxRounds is under the rounds that the mode needs, so this cannot converge.");
  }
  return warnings.filter(Boolean).join(" ") || undefined;
}

function planSize({ plan, target }: Session): PlanSize {
  const files = filesWith(plan, () => true);
  const coverage = coverageOf(files);
  const notices = inServingOrder(files).flatMap(({ path, notice }) => notice ? [{ path, notice }] : []);
  const skipped = codeFirst(plan.skipped);
  const lists = notices.length > 0 ? { skipped, notices } : { skipped };
  return {
    target,
    filesCollected: files.length,
    lines: coverage.linesRequired + coverage.linesSkipped,
    linesToRead: coverage.linesRequired - coverage.linesRead,
    linesCached: coverage.linesCached || undefined,
    estimatedTokens: estimateTokens(bytesOf(files, isPending)),
    ...shortList<PlanLists>(lists, LISTED_SKIPS, "`elenchus report --format json` lists them all"),
  };
}

async function leadsView({ session, index, work }: SessionCode): Promise<LeadsView> {
  const files = inServingOrder(filesWith(session.plan, (unit) => Boolean(unit.leads) && unit.state !== "cached"));
  const leads: LeadsView["leads"] = [];
  for (const [path, found] of await index.leads(files.map(({ path }) => path), work)) {
    const shown = found.filter(({ line }) => showsLeadAt(session.plan.files.get(path)!, line));
    for (const { line, rule, weight } of shown) leads.push({ path, line, rule, weight });
  }
  leads.sort((a, b) => b.weight - a.weight);
  return { totalLeads: leads.length, ...shortList({ leads }, LISTED_LEADS, "each is noted beside its code") };
}

function differentialView(
  { base, plan, affectedOmitted, leftOut, unchangedTests, foundByName, fullReviewDue }: Session,
  changes?: Change[],
): DifferentialView {
  if (!base) {
    return { enabled: false, changedFiles: [], reason: fullReviewDue ?? "No baseline, so everything is reviewed." };
  }
  const planned = [...plan.files.values()]
    .flatMap(({ path, change }) => change ? [{ path, status: change.status, from: change.from }] : []);
  const layout = layoutChanges(plan);
  return {
    enabled: true,
    ...(base.kind === "git" ? { baseRef: base.ref, mergeBase: base.commit } : { baseRef: "last-verified" }),
    changedFiles: changes ?? planned,
    layout: layout.length > 0
      ? shortList({ files: layout }, LISTED_LAYOUTS, "`elenchus report --format json` lists them all")
      : undefined,
    affectedFiles: filesWith(plan, ({ reason }) => reason === "affected").map(({ path }) => path),
    affectedOmitted,
    leftOut: leftOut && leftOutView(leftOut),
    unchangedTests,
    foundByName,
    caveat: foundByName &&
      "For the kinds of file in foundByName, users were matched by a word: check each, and search for more.",
  };
}

function leftOutView(leftOut: readonly LeftOut[]): LeftOutView {
  const counted = leftOut.filter(({ what, count }) => what === "uses" && count > 0);
  const uses = counted.map(({ name, count }) => [name, count] as const);
  const partlySearched = leftOut.filter(({ isCut }) => isCut).map(({ name }) => name);
  const definitions = leftOut.filter(({ what }) => what === "definition").map(({ name }) => name);
  const [{ what, name }] = leftOut;
  const example = `${what === "uses" ? "uses" : "definitions"} ${JSON.stringify([name])}`;
  return {
    uses: uses.length > 0 ? Object.fromEntries(uses) : undefined,
    partlySearched: partlySearched.length > 0 ? partlySearched : undefined,
    definitions: definitions.length > 0 ? definitions : undefined,
    fetch: `elenchus_search gives any of these, as with ${example}.`,
  };
}
