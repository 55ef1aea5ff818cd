// What a new review knows of the earlier ones, and the versions of files that they saw.
import { isWithin } from "../../base/is_within.ts";
import type { Session } from "../../debate/state/session.ts";
import type { DueFile } from "../../ledger/change.ts";
import { fileIn, type Reading } from "../../ledger/entries.ts";
import type { Demand } from "../../ledger/reading.ts";
import { GONE } from "../../plan/plan.ts";
import { dueFile, type Judged } from "../ledger/judged.ts";
import { commitOf } from "../scope/find_base.ts";
import { type FolderTerms, rulesIn } from "../scope/project_terms.ts";
import type { SessionCode, Version } from "../session_code.ts";

/** A review of work that was committed only later names none of the commits that hold it. */
const SEARCHED_COMMITS = 50;

/** What a review whose own files are planned asks the ledger about. */
export function changeOf(code: SessionCode): { target: string; base?: string; files: DueFile[] } {
  const { plan, base, target } = code.session;
  const due: DueFile[] = [];
  for (const { path, hash, change } of plan.files.values()) {
    if (base?.kind !== "git" && isWithin(path, target)) due.push(dueFile({ path, hash }));
    if (base?.kind !== "git" || !change) continue;
    const { from, baseHash, note, hunks } = change;
    const sides = () => ({ hunks, lines: code.plainLinesOf(path), baseLines: code.copyOf(baseHash)?.lines ?? [] });
    due.push(dueFile({ path, hash, from, baseHash, note }, sides));
  }
  return { target, base: commitOf(base), files: due };
}

/** What a review asks of the reading that it takes over. Without `settings` it takes on that reading's rigour instead. */
export function demandsOf(
  settings: Session["settings"] | undefined,
  requirements: string | undefined,
  folders: FolderTerms,
): (path: string) => Demand {
  const rigour = settings &&
    {
      minMode: settings.mode,
      minTier: settings.pipeline?.startTier ?? "exhaustive" as const,
      readers: settings.readers,
    };
  return (path) => ({ rigour, requirements, rules: rulesIn(folders, path) });
}

/** The version of a file that an earlier review saw: from its session, or else from git. */
export async function versionSeen(
  code: Pick<SessionCode, "copyOf" | "source" | "work">,
  { git, fileAt, change }: Judged,
  earlier: Reading,
  path: string,
  hash = fileIn(earlier, path)?.hash,
): Promise<Version | undefined> {
  if (hash === GONE) return { hash, lines: [] };
  const now = code.source(path);
  if (!hash || now?.hash === hash) return hash ? now : undefined;
  const kept = code.copyOf(hash, earlier.id);
  if (kept || !git) return kept;
  const inAnyOf = (commits: readonly (string | undefined)[]) => {
    for (const commit of commits) {
      const file = fileAt(commit, path);
      if (file?.hash === hash) return file;
    }
  };
  const named = inAnyOf([earlier.commit, earlier.base, change.base]);
  if (named || !change.base) return named;
  return inAnyOf((await git.commitsSince(change.base, code.work)).slice(-SEARCHED_COMMITS));
}
