// The few decisions of people from which a new review has most to learn.
import { posix } from "node:path";
import { ignoreRefusal } from "../../base/refusal.ts";
import { clip } from "../../base/text.ts";
import type { NearDecision } from "../../debate/state/session.ts";
import { inForce } from "../../ledger/decisions.ts";
import type { Decision, FindingDecision } from "../../ledger/entries.ts";
import { folderKey, pathKey } from "../../ledger/index.ts";
import { isToRead, type PlannedFile } from "../../plan/plan.ts";
import { readDecisions } from "../ledger/decisions.ts";
import type { Ledger } from "../ledger/open_ledger.ts";
import type { Project } from "../open_project.ts";
import type { SessionCode } from "../session_code.ts";

const MOST_SHOWN = 3;
/** Of those that were shared, only the latest are read, in these files and again in their folders. */
const MOST_READ = 20;

/** Those in the files that it reads, by their distance from those lines, and then those in the same folders. */
export async function nearDecisions(
  project: Project,
  code: SessionCode,
  ledger: Ledger,
): Promise<NearDecision[] | undefined> {
  const files = [...code.session.plan.files.values()].filter(({ units }) => units.some(isToRead));
  const folders = new Set(files.map(({ path }) => posix.dirname(path)));
  const inFiles = await latestWith(project, ledger, files.map(({ path }) => pathKey(path)));
  const beside = ledger.record ? await latestWith(project, ledger, [...folders].map(folderKey)) : [];
  const onFindings = [...inFiles, ...beside].filter((decision) => "finding" in decision);
  onFindings.sort((a, b) => a.at < b.at ? -1 : 1);

  const now = new Date().toISOString();
  const near: { decision: FindingDecision; distance: number }[] = [];
  for (const ofFinding of Map.groupBy(onFindings, ({ finding }) => finding.fingerprint).values()) {
    const decision = inForce(ofFinding, now);
    const path = decision?.code.citation.path;
    if (!decision || !path || !folders.has(posix.dirname(path))) continue;
    near.push({ decision, distance: distanceOf(decision, files.find((file) => file.path === path)) });
  }
  if (near.length === 0) return undefined;
  near.sort((a, b) => a.distance - b.distance || (a.decision.at < b.decision.at ? 1 : -1));
  return near.slice(0, MOST_SHOWN).map(({ decision }) => shown((text) => code.withoutSecrets(text), decision));
}

/** A damaged log must not stop a review. The gate names the damage. */
async function latestWith(project: Project, { record }: Ledger, keys: readonly number[]): Promise<Decision[]> {
  if (keys.length === 0) return [];
  return await readDecisions(project, record, keys, MOST_READ).catch(ignoreRefusal) ?? [];
}

function distanceOf({ code: { citation } }: FindingDecision, file: PlannedFile | undefined): number {
  let distance = Number.MAX_SAFE_INTEGER;
  for (const { startLine, endLine } of file?.units.filter(isToRead) ?? []) {
    distance = Math.min(distance, Math.max(0, startLine - citation.endLine, citation.startLine - endLine));
  }
  return distance;
}

function shown(masked: (text: string) => string, { kind, by, reason, finding, code }: FindingDecision): NearDecision {
  const { path, startLine, endLine, base } = code.citation;
  return {
    kind,
    by: clip(by, 60),
    reason: clip(masked(reason), 240),
    category: finding.category,
    summary: clip(masked(finding.summary), 120),
    location: { path, startLine, endLine, base },
  };
}
