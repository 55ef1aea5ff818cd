import type { Shortened } from "../../base/short_list.ts";
import { clip } from "../../base/text.ts";
import { type FindingHeadline, findingHeadline } from "../../debate/views/finding_view.ts";
import { type SessionView, sessionView } from "../../debate/views/views.ts";
import type { FindingEntry } from "../../ledger/entries.ts";
import { type Trend, trendsOf } from "../../ledger/history.ts";
import { issueFrom, sessionFrom } from "../../ledger/to_session.ts";
import { goneTest } from "../ledger/gone_findings.ts";
import { openLedger } from "../ledger/open_ledger.ts";
import type { Project } from "../open_project.ts";
import { type BaselineView, baselineView, readBaseline } from "../saved_baseline.ts";

const LISTED_SESSIONS = 30;

interface PastSession extends Omit<SessionView, "workspace"> {
  findings: Record<keyof Trend, number>;
}

export interface ProjectHistoryReply extends Shortened<{ sessions: PastSession[] }> {
  totalSessions: number;
  /** As the latest session left them. */
  findings?: Record<keyof Trend, FindingHeadline[]>;
  baseline?: BaselineView;
  unreadable?: { id: string; error: string }[];
}

export async function projectHistoryReply(project: Project): Promise<ProjectHistoryReply> {
  const { services, workspace: { root } } = project;
  const ledger = await openLedger(project);
  const rows = ledger.rows.toSorted((a, b) => a.startedAt < b.startedAt ? -1 : 1);
  const listed = new Set(rows.slice(-LISTED_SESSIONS));
  const entries = await ledger.entriesOf(rows.filter((row) => row.hasFindings || listed.has(row)));
  const reviews = entries.map((entry) => entry.isSealed ? { ...entry, findings: [] } : entry);
  const trends = await trendsOf(reviews, goneTest(project));
  const past: PastSession[] = [];
  for (const [index, review] of [...reviews.entries()].slice(-listed.size).reverse()) {
    const { workspace: _, ...view } = sessionView(
      await ledger.sessionOf(review.id) ?? sessionFrom(review, { workspace: root }),
    );
    past.push({ ...view, findings: mapTrend(trends[index], (findings) => findings.length) });
  }
  const latest = trends.at(-1);
  const baseline = readBaseline(services.store, root);
  const failures = ledger.unreadable.map(({ id, refusal }) => ({ id, error: refusal.code }));
  return {
    totalSessions: rows.length,
    sessions: past,
    omitted: rows.length > past.length
      ? { how: "`elenchus sessions` lists them all", sessions: rows.length - past.length }
      : undefined,
    findings: latest && mapTrend(latest, (findings) => findings.map(pastFinding)),
    baseline: baseline && baselineView(baseline),
    unreadable: failures.length > 0 ? failures : undefined,
  };
}

function mapTrend<View>(trend: Trend, view: (findings: FindingEntry[]) => View): Record<keyof Trend, View> {
  return {
    new: view(trend.new),
    persisting: view(trend.persisting),
    fixed: view(trend.fixed),
    dismissed: view(trend.dismissed),
    notReexamined: view(trend.notReexamined),
  };
}

function pastFinding(finding: FindingEntry): FindingHeadline {
  const issue = issueFrom(finding);
  return { ...findingHeadline(issue), summary: clip(issue.summary, 200) };
}
