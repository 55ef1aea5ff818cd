// What else uses the code of a finding, for its judge to see.
import { distinct } from "../../base/collections.ts";
import { MAX_TRACED_FINDINGS } from "../../base/limits.ts";
import { isTestPath } from "../../base/file_kinds.ts";
import { pacer } from "../../base/work.ts";
import { distanceBetween } from "../../code/names/codebase.ts";
import type { Use } from "../../code/names/uses.ts";
import type { Walk } from "../../code/names/walk.ts";
import { type Declaration, declarationAround } from "../../code/syntax/declaration.ts";
import type { Citation } from "../../debate/state/citation.ts";
import { type Impact, isSevere, type Issue } from "../../debate/state/issue.ts";
import { isEditedSince } from "../../debate/state/session.ts";
import { followRange } from "../../plan/hunks.ts";
import type { Place, Plan } from "../../plan/plan.ts";
import { riskOf } from "../../plan/risk.ts";
import { readable } from "../context/readable.ts";
import { inTurns, linesOfUse } from "../context/use_lines.ts";
import type { SessionCode } from "../session_code.ts";

const DEPENDENTS_TO_READ = 3;
const USES_TO_READ = 6;
const LISTED = 10;
/** What one round parses for its findings, in some seconds. Each finding may take at least its share. */
const ROUND_CHARS = 3_000_000;
const FINDING_CHARS = 400_000;

export function linesOfCitedFile(code: SessionCode, { base, hash, path }: Citation): readonly string[] {
  return (base ? code.copyOf(hash) : code.source(path))?.lines ?? [];
}

/** A finding in a file that is gone, or in prose, has none. The gravest findings are traced first. */
export async function impactsOf(code: SessionCode, issues: readonly Issue[]): Promise<Map<Issue, Impact>> {
  const impacts = new Map<Issue, Impact>();
  const present = issues.filter(({ citation }) => code.source(citation.path));
  if (present.length === 0) return impacts;
  present.sort((a, b) => Number(isSevere(b.severity)) - Number(isSevere(a.severity)));
  await code.index.names({ asked: present.map(({ citation }) => citation.path) }, code.work, async (names) => {
    const known = new Map<Declaration | string, Impact>();
    const room = { chars: ROUND_CHARS };
    const pace = pacer(code.work);
    for (const issue of present) {
      await pace();
      const { path } = issue.citation;
      if (!names.kindOf(path)) continue;
      const around = declarationAround(
        await names.declarationsOf(path),
        currentLineOf(code.session.plan, issue.citation),
      );
      const declaration = around?.kind === "test" || around?.name.endsWith("…") ? undefined : around;
      const key = declaration ?? path;
      if (!known.has(key)) {
        if (known.size >= MAX_TRACED_FINDINGS) continue;
        room.chars = Math.max(room.chars, FINDING_CHARS);
        const walk = await names.walkFrom(path, declaration, { room });
        known.set(key, impactFrom(code, path, declaration, walk));
      }
      impacts.set(issue, known.get(key)!);
    }
  });
  return impacts;
}

/** The recorded line of a caller is another line once its file has been edited. */
export async function withCallersToday(code: SessionCode, issues: readonly Issue[]): Promise<Issue[]> {
  const outdated = issues.filter((issue) =>
    !issue.fix && issue.impact?.callers?.some(({ path }) => isEditedSince(code.session, issue, path))
  );
  const impacts = await impactsOf(code, outdated);
  return issues.map((issue) => impacts.has(issue) ? { ...issue, impact: impacts.get(issue) } : issue);
}

/** For removed code, the line that stands in its place. */
function currentLineOf(plan: Plan, citation: Citation): number {
  const hunks = citation.base ? plan.files.get(citation.path)?.change?.hunks : undefined;
  return hunks ? followRange(hunks, citation).startLine : citation.startLine;
}

function impactFrom(code: SessionCode, home: string, declaration: Declaration | undefined, walk: Walk): Impact {
  const { direct, uses, affected, tests, riskLevel, caveat } = walk;
  const users: NonNullable<Impact["callers"]> = declaration
    ? direct.filter(({ isInTest }) => !isInTest).map(({ path, line, within }) => ({ path, line, within: within?.name }))
    : affected.filter(({ depth }) => depth === 1).map(({ path, line }) => ({ path, line }));
  const callers = users.filter(({ path }) => !isTestPath(path))
    .sort((a, b) => distanceBetween(home, a.path) - distanceBetween(home, b.path));
  // A private helper is felt where its callers are used.
  const isOutside = ({ path, isInTest }: Use) => path !== home && !isInTest;
  const outside = direct.some(isOutside) ? direct.filter(isOutside) : uses.filter(isOutside);
  return {
    definition: declaration?.name,
    totalAffected: affected.length,
    riskLevel,
    caveat,
    affected: affected.slice(0, LISTED),
    tests: tests.slice(0, LISTED),
    callers: callers.slice(0, LISTED),
    totalCallers: callers.length,
    uses: placesToRead(code, outside.length > 0 ? outside : direct),
  };
}

/** One use from each of the riskiest few files before a second from any. */
function placesToRead(code: SessionCode, uses: readonly Use[]): Place[] {
  const isReadable = readable(code);
  const wanted = uses.filter(({ path, isInTest }) => !isInTest && isReadable(path));
  const risk = (path: string) => code.session.plan.files.get(path)?.risk ?? riskOf({ path });
  const files = [...Map.groupBy(wanted, ({ path }) => path)].sort(([a], [b]) => risk(b) - risk(a));
  const riskiest = files.slice(0, DEPENDENTS_TO_READ).flatMap(([, inFile]) => inFile);
  const places = inTurns(riskiest).map(({ use }) => ({
    path: use.path,
    ...linesOfUse(use, code.plainLinesOf(use.path)),
  }));
  return distinct(places).slice(0, USES_TO_READ);
}
