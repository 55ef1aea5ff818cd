import { type Shortened, shortList } from "../../base/short_list.ts";
import { clip } from "../../base/text.ts";
import type { Issue } from "../../debate/state/issue.ts";
import { type FindingHeadline, findingHeadline } from "../../debate/views/finding_view.ts";
import { type Trend, trendsOf } from "../../debate/views/history.ts";
import { type SessionView, sessionView } from "../../debate/views/views.ts";
import type { Project } from "../open_project.ts";
import { readBaseline } from "../scope/saved_baseline.ts";
import { goneTest } from "../standing/gone_findings.ts";
import { type BaselineView, baselineView } from "./save_baseline.ts";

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
  const { sessions, unreadable } = await services.sessions.history({ workspace: root, worktrees: true });
  const trends = await trendsOf(sessions, goneTest(project));
  const past = sessions.map((session, index): PastSession => {
    const { workspace: _, ...view } = sessionView(session);
    return { ...view, findings: mapTrend(trends[index], (issues) => issues.length) };
  });
  const latest = trends.at(-1);
  const baseline = readBaseline(services.store, root);
  const failures = unreadable.map(({ id, refusal }) => ({ id, error: refusal.code }));
  return {
    totalSessions: sessions.length,
    ...shortList({ sessions: past.reverse() }, LISTED_SESSIONS, "`elenchus sessions` lists them all"),
    findings: latest && mapTrend(latest, (issues) => issues.map(pastFinding)),
    baseline: baseline && baselineView(baseline),
    unreadable: failures.length > 0 ? failures : undefined,
  };
}

function mapTrend<View>(trend: Trend, view: (issues: Issue[]) => View): Record<keyof Trend, View> {
  return {
    new: view(trend.new),
    persisting: view(trend.persisting),
    fixed: view(trend.fixed),
    dismissed: view(trend.dismissed),
    notReexamined: view(trend.notReexamined),
  };
}

function pastFinding(issue: Issue): FindingHeadline {
  return { ...findingHeadline(issue), summary: clip(issue.summary, 200) };
}
