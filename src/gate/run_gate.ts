// Gathers what the gate rules on: the workspace's sessions, its files as they are now, and its merge base.
import { memoize } from "../base/collections.ts";
import { Refusal } from "../base/refusal.ts";
import { costsVerdict, type Skipped } from "../base/skip.ts";
import { pacer, type Work } from "../base/work.ts";
import { locate } from "../debate/state/citation.ts";
import { type GateFacts, type Policy, ruleOn, type Ruling } from "./rules/decide.ts";
import type { CodeNow, Recorded } from "../debate/standing/ledger.ts";
import { flawedCode, SEVERITIES } from "../debate/state/issue.ts";
import { type Base, MODES, type Session } from "../debate/state/session.ts";
import type { Repository } from "../git/repository.ts";
import { GONE, TIERS } from "../plan/plan.ts";
import { realPathOf } from "../base/disk.ts";
import { pathWithin } from "../base/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { openWorkspace } from "../review/open_project.ts";
import { baseFor, commitOf } from "../review/scope/find_base.ts";
import { whySkipped } from "../review/units/plan_files.ts";
import { projectTermsOf } from "../review/scope/project_terms.ts";
import { sourceAt, withRepository } from "../review/scope/repository.ts";
import { isSource } from "../review/review.ts";
import { type Scoped, scopeOf, withBase } from "../review/scope/scope.ts";
import type { Services } from "../review/services.ts";
import { codeIn } from "../review/standing/code_now.ts";
import { chosenSession } from "../review/stored_sessions.ts";

export const POLICY_CHOICES = { failOn: SEVERITIES, minMode: MODES, minTier: TIERS };

export interface GateRequest extends Policy {
  cwd: string;
  sessionId?: string;
  baseRef?: string;
}

export interface GateResult extends Ruling {
  session: Session;
  base?: Base;
  /** The files that needed a review. */
  due: readonly string[];
  /** With a base: the changed files that need none. */
  exempt: Skipped[];
}

export async function runGate(services: Services, request: GateRequest, work: Work): Promise<GateResult> {
  const session = await chosenSession(services, request.sessionId, request.cwd);
  refuseUnlessGateable(session, request);
  const workspace = openWorkspace(services, session.workspace);
  const base = request.baseRef ? await gitBase({ services, work }, workspace, request.baseRef) : undefined;
  const mergeBase = commitOf(base);
  const settings = await projectTermsOf(services, workspace, mergeBase ?? commitOf(session.base));
  const { due, exempt } = await dueFiles({ services, workspace, work, session }, base, settings.exclude);
  const { sessions, unreadable } = await services.sessions.history({ workspace: workspace.root });

  const rule = (isPreExisting: CodeNow["isPreExisting"]) => {
    const facts: GateFacts = {
      session,
      others: sessions.filter(({ id }) => id !== session.id),
      unreadable: unreadable.map(({ id, refusal }) => (
        { code: "UNREADABLE", message: `${id} cannot be read, and may hold a finding. ${refusal.message}` }
      )),
      accepted: new Set(settings.accepted.map(({ fingerprint }) => fingerprint)),
      files: { hashOf: memoize((path) => hashNow(workspace, path)), due, mergeBase },
      code: { ...codeIn(workspace), newPaths: due, hasMergeBase: mergeBase !== undefined, isPreExisting },
    };
    return { ...ruleOn(facts, request), session, base, due, exempt: base ? exempt : [] };
  };
  if (!mergeBase) return rule(codeIn(workspace).isPreExisting);
  return await withRepository(services, workspace, (git) => rule((recorded) => isOlderThan(mergeBase, recorded, git)));
}

function refuseUnlessGateable({ id, legacy, workspace }: Session, { cwd, baseRef }: GateRequest): void {
  if (legacy) {
    throw new Refusal("SESSION_UNCHECKED", {
      problem: `${id} was saved by Elenchus 1.3, which checked no quote and did not record what was read.`,
      next: "Run the verify prompt again, and gate that session.",
    });
  }
  if (!baseRef || pathWithin(workspace, realPathOf(cwd) ?? cwd) !== undefined) return;
  throw new Refusal("WRONG_WORKSPACE", {
    problem: `${id} reviewed ${workspace}, so it says nothing of the changes in ${cwd}.`,
    next: "Run the gate in that folder, or leave out the id to use this folder's latest session.",
  });
}

async function gitBase(call: Pick<Scoped, "services" | "work">, workspace: Workspace, ref: string): Promise<Base> {
  const base = await baseFor(call, workspace, ref);
  if (base?.kind === "git") return base;
  throw new Refusal("USAGE", { problem: `${ref} is not a git ref.`, next: "Write, for example, --base origin/main." });
}

function hashNow(workspace: Workspace, path: string): string | undefined {
  const read = workspace.read(path);
  return isSource(read) ? read.hash : read ? undefined : GONE;
}

/** A flaw that is older than the session's base may still be the work of the branch, if that base was a later one. */
function isOlderThan(mergeBase: string, { issue, session }: Recorded, git: Repository): boolean {
  if (issue.introduced !== false) return false;
  const flawed = flawedCode(issue);
  if (commitOf(session.base) === mergeBase) return true;
  return locate(flawed, sourceAt(git, mergeBase, flawed.path)?.lines ?? []) !== undefined;
}

/** What a review started now would have to read: of the whole change since `base`, or else of the session's target. */
async function dueFiles(
  scoped: Scoped,
  base: Base | undefined,
  exclude: string[],
): Promise<{ due: string[]; exempt: Skipped[] }> {
  const { session } = scoped;
  const imagined = (exclude: string[]): Session => ({
    ...session,
    target: base ? "." : session.target,
    base: base ?? (session.base?.kind === "git" ? session.base : undefined),
    project: { ...session.project, exclude },
    settings: { ...session.settings, alwaysFullPatterns: [] },
  });
  const found = await subjectsOf({ ...scoped, session: imagined(exclude) });
  if (base || JSON.stringify(exclude) === JSON.stringify(session.project.exclude)) return found;
  // An exclusion that was added after the review does not hide a file that came with it.
  const earlier = await subjectsOf({ ...scoped, session: imagined(session.project.exclude) });
  return { ...found, due: [...new Set([...found.due, ...earlier.due])] };
}

async function subjectsOf(scoped: Scoped): Promise<{ due: string[]; exempt: Skipped[] }> {
  const { session, workspace, work } = scoped;
  const { subjects, skipped } = await scopeOf(scoped);
  const due: string[] = [];
  const pace = pacer(work);
  await withBase(scoped, async (readBase) => {
    for (const [done, subject] of subjects.entries()) {
      await pace();
      work.progress?.(done, subjects.length, "Comparing");
      const { path, from } = subject;
      if (session.plan.files.has(path)) {
        due.push(path);
        continue;
      }
      const [read, before] = [workspace.read(path), readBase(from ?? path)];
      const reason = whySkipped(scoped, subject, read, before);
      if (reason) skipped.push({ path, reason });
      else if (read || before) due.push(path);
    }
  });
  // Source that the session itself left unread is reported as that.
  const known = new Set(session.plan.skipped.filter(costsVerdict).map(({ path }) => path));
  const unreadable = skipped.filter((entry) => costsVerdict(entry) && !known.has(entry.path)).map(({ path }) => path);
  return { due: [...due, ...unreadable], exempt: skipped.filter((entry) => !costsVerdict(entry)) };
}
