import * as z from "zod";
import { MAX_TARGET_FILES } from "../../base/limits.ts";
import { costsVerdict } from "../../base/skip.ts";
import { clip, plural } from "../../base/text.ts";
import { pacer } from "../../base/work.ts";
import { type Trend, trendsOf } from "../../debate/views/history.ts";
import type { Issue } from "../../debate/state/issue.ts";
import { formatLocation } from "../../debate/state/location.ts";
import { sessionView } from "../../debate/views/views.ts";
import type { Change } from "../../git/repository.ts";
import { skipReasonOf } from "../../workspace/source.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { shortList } from "../frame/shrink.ts";
import { text, tool, workingDir } from "../frame/tool.ts";
import type { Call } from "../../review/call.ts";
import { openWorkspace } from "../../review/open_project.ts";
import { baseFor } from "../../review/scope/find_base.ts";
import { type Baseline, baselineEntry, readBaseline, saveBaseline } from "../../review/scope/saved_baseline.ts";
import { projectTermsOf } from "../../review/scope/project_terms.ts";
import { withRepository } from "../../review/scope/repository.ts";
import { refuseUnlessSameWorkspace } from "../../review/start/start_reverification.ts";
import { isSource, linesOfCopy } from "../../review/review.ts";

const LISTED_SESSIONS = 30;

export const saveBaselineTool = tool({
  name: "elenchus_save_baseline",
  description: "Store what an ended session reviewed, and its verdict, for differential reviews without git.",
  effect: "records",
  input: { sessionId: text, workingDir },
  async run(input, { services }) {
    const { session } = await services.sessions.load(input.sessionId);
    refuseUnlessSameWorkspace(session, openWorkspace(services, input.workingDir).root);
    const baseline = await saveBaseline(services.store, session);
    const next = "Call elenchus_start_session with differentialConfig and no baseRef to review later changes.";
    return { json: { success: true, ...baselineView(baseline), next } };
  },
});

function baselineView({ savedAt, sessionId, verdict, commit, files, findings }: Baseline): object {
  return { sessionId, verdict, savedAt, commit, files: Object.keys(files).length, openFindings: findings.length };
}

export const getDiffSummary = tool({
  name: "elenchus_get_diff_summary",
  description: "List the files changed since the merge base with a git ref, or since the saved baseline.",
  effect: "reads",
  input: { workingDir, baseRef: z.string().optional() },
  async run({ workingDir, baseRef }, call) {
    const { services, work } = call;
    const workspace = openWorkspace(services, workingDir);
    const base = await baseFor(call, workspace, baseRef);
    if (!base) {
      const summary = "No baseline is saved, so all of the code counts as unreviewed.";
      const next =
        "Call elenchus_get_diff_summary with a git ref as baseRef, or elenchus_start_session for a full review.";
      return { json: { hasDiff: true, canUseDifferential: false, summary, changedFiles: [], next } };
    }
    const baseline = base.kind === "baseline" ? readBaseline(services.store, workspace.root) : undefined;
    const changedFiles = base.kind === "git"
      ? await withRepository(services, workspace, (git) => git.changesSince(base.commit, work))
      : await changesSince(baseline!, workspace, call);
    const json = {
      hasDiff: changedFiles.length > 0,
      canUseDifferential: true,
      summary: `${plural(changedFiles.length, "file")} changed since ${
        base.kind === "git" ? `the merge base with ${base.ref}` : "the baseline"
      }.`,
      mergeBase: base.kind === "git" ? base.commit : undefined,
      baseline: baseline && baselineView(baseline),
      totalChanged: changedFiles.length,
      changedFiles,
    };
    return { json };
  },
});

/** Within the targets that the baseline was saved from. */
async function changesSince(baseline: Baseline, workspace: Workspace, { services, work }: Call): Promise<Change[]> {
  const { exclude } = await projectTermsOf(services, workspace);
  const paths = new Set(Object.keys(baseline.files));
  for (const target of baseline.targets) {
    const { files } = await workspace.walk(target, { ...work, exclude, maxFiles: MAX_TARGET_FILES });
    for (const path of files) paths.add(path);
  }
  const pace = pacer(work);
  const changes: Change[] = [];
  for (const path of [...paths].sort()) {
    await pace();
    const read = workspace.read(path);
    const known = baselineEntry(baseline, path);
    if (!known) {
      const isCode = isSource(read) ? !skipReasonOf(path, read) : read && costsVerdict({ path, reason: read.skipped });
      if (isCode) changes.push({ path, status: "added" });
    } else if (!read) changes.push({ path, status: "deleted" });
    else if (!isSource(read) || read.hash !== known.hash) changes.push({ path, status: "modified" });
  }
  return changes;
}

export const getProjectHistory = tool({
  name: "elenchus_get_project_history",
  description: "A project's sessions and verdicts, and its findings as new, persisting, fixed or not re-examined.",
  effect: "reads",
  input: { workingDir },
  async run({ workingDir }, { services }) {
    const { root } = openWorkspace(services, workingDir);
    const { sessions, unreadable } = await services.sessions.history({ workspace: root });
    const trends = trendsOf(sessions, ({ id }, hash) => linesOfCopy(services.store.sessions.readSnapshot(id, hash)));
    const history = sessions.map((session, index) => {
      const { workspace: _, ...view } = sessionView(session);
      return { ...view, findings: mapTrend(trends[index], (issues) => issues.length) };
    }).reverse();
    const baseline = readBaseline(services.store, root);
    const json = {
      totalSessions: sessions.length,
      ...shortList({ sessions: history }, LISTED_SESSIONS, "`elenchus sessions` lists them all"),
      findings: trends.length > 0 ? mapTrend(trends.at(-1)!, (issues) => issues.map(findingView)) : undefined,
      baseline: baseline && baselineView(baseline),
      unreadable: unreadable.length > 0
        ? unreadable.map(({ id, refusal }) => ({ id, error: refusal.code }))
        : undefined,
    };
    return { json };
  },
});

function mapTrend<T>(trend: Trend, view: (issues: Issue[]) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(trend).map(([state, issues]) => [state, view(issues)]));
}

function findingView({ id, fingerprint, severity, summary, citation }: Issue): object {
  return { id, fingerprint, severity, summary: clip(summary, 200), location: formatLocation(citation) };
}
