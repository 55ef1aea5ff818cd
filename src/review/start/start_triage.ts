// Opens a session in which the Critic rules on the results of another tool.
import { decode } from "../../base/encoding.ts";
import { MAX_FINDINGS_BYTES } from "../../base/limits.ts";
import { widened } from "../../base/range.ts";
import { Refusal } from "../../base/refusal.ts";
import { clip, oneLine } from "../../base/text.ts";
import { carryOver, IssueIds } from "../../debate/rules/new_issue.ts";
import type { Draft } from "../../debate/state/draft.ts";
import { issuesOf } from "../../debate/state/session.ts";
import { settingsOf } from "../../debate/state/settings.ts";
import type { Imported, ImportSkip } from "../../debate/state/triage.ts";
import { chunk } from "../../plan/chunks.ts";
import type { PlannedFile } from "../../plan/plan.ts";
import { badFindingsFile, readResults } from "../../triage/read_results.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Call } from "../call.ts";
import { openLedger } from "../ledger/open_ledger.ts";
import { openWorkspace } from "../open_project.ts";
import type { Review } from "../review.ts";
import { projectTermsOf } from "../scope/project_terms.ts";
import type { SessionCode } from "../session_code.ts";
import { earlierRulings } from "../triage/earlier_rulings.ts";
import { type QuotedResult, quoteResults, unknownLevelsIn } from "../triage/quote_results.ts";
import { issuesFrom } from "../triage/raise_results.ts";
import { textOf, tracked } from "../units/plan_files.ts";
import { openReview } from "./create_session.ts";
import { refuseMissingTarget } from "./missing_target.ts";
import type { StartRequest } from "./opening_terms.ts";

const CONTEXT_LINES = 5;

export async function startTriage(call: Call, request: StartRequest & { findingsFile: string }): Promise<Review> {
  const workspace = openWorkspace(call.services, request.workingDir);
  const target = workspace.relative(request.target);
  refuseMissingTarget(workspace, target);
  const findingsFile = workspace.relative(request.findingsFile);
  const results = readResults(textOfFindings(workspace, findingsFile));
  const { exclude, accepted, guidance } = await projectTermsOf({ workspace });
  const review = await openReview(call, workspace, target, {
    requirements: request.requirements,
    settings: settingsOf({ maxRounds: request.maxRounds, verificationMode: { mode: "fast-track" } }),
    project: { exclude, accepted, guidance },
    triage: { findingsFile },
  });

  const outcomes = await quoteResults(review, results, findingsFile);
  const quoted = outcomes.filter((outcome) => typeof outcome !== "string");
  const alreadyRuled = await recordIssues(review, quoted);
  const imported: Imported = {
    total: results.length,
    accepted: quoted.length,
    skipped: countSkips(outcomes.filter((outcome) => typeof outcome === "string")),
    relocated: quoted.filter(({ wasRelocated }) => wasRelocated).length,
    alreadyRuled,
    unknownLevels: unknownLevelsIn(results),
  };
  review.draft.amendTerms({ triage: { findingsFile, imported } });
  await planAroundIssues(review.draft, review);
  return review;
}

function textOfFindings(workspace: Workspace, path: string): string {
  const bytes = workspace.bytes(path, MAX_FINDINGS_BYTES);
  if (bytes instanceof Uint8Array) return decode(bytes).text;
  if (bytes?.skipped === "too-large") {
    throw badFindingsFile(`is over ${MAX_FINDINGS_BYTES} bytes`, "Run the tool on one folder, or with fewer rules.");
  }
  throw new Refusal("FILE_NOT_FOUND", {
    problem: `findingsFile ${oneLine(clip(path, 200))} ${
      bytes ? `cannot be read (${bytes.skipped})` : "does not exist"
    }.`,
    next: "Save the tool's output inside the workspace, and call elenchus_start_session with that file.",
  });
}

/** Returns how many keep an earlier ruling. */
async function recordIssues(review: Review, quoted: readonly QuotedResult[]): Promise<number> {
  const { draft, services } = review;
  const issues = issuesFrom(draft, review, quoted);
  const triages = (await openLedger(review)).rows.filter(({ kind, shared }) => kind === "triage" && !shared);
  const { sessions } = await services.sessions.loadAll(triages.map(({ id }) => id).reverse());
  const rulings = earlierRulings((path) => review.source(path)?.lines ?? [], issues, sessions);
  const ids = new IssueIds(review.session);
  for (const issue of issues) {
    const earlier = rulings.get(issue.id);
    if (earlier) carryOver(draft, earlier.issue, earlier.sessionId, ids);
    else draft.record({ type: "raised", issue });
  }
  return rulings.size;
}

function countSkips(reasons: readonly ImportSkip[]): Imported["skipped"] {
  const counted = [...Map.groupBy(reasons, (reason) => reason)].map(([reason, all]) => ({ reason, count: all.length }));
  return counted.sort((a, b) => b.count - a.count);
}

async function planAroundIssues(draft: Draft, code: SessionCode): Promise<void> {
  const files: PlannedFile[] = [];
  for (const [path, issues] of Map.groupBy(issuesOf(code.session), ({ citation }) => citation.path)) {
    const source = code.source(path)!;
    const text = await textOf(code, path, source);
    const ranges = issues.filter(({ carriedFrom }) => !carriedFrom).map(({ citation: { startLine } }) =>
      widened({ startLine, endLine: startLine }, CONTEXT_LINES, { endLine: text.lines.length })
    );
    const units = chunk(text, ranges, "target", code.session.settings.chunking);
    files.push({ ...tracked(code.session, path, source), units });
  }
  draft.replan(files);
}
