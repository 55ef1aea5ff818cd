// When a judge may rule that a flaw was there before the change, which makes the finding not count.
import { overlaps } from "../../base/range.ts";
import { editsNewLines, type Hunk, removedBy } from "../../plan/hunks.ts";
import type { Citation } from "../state/citation.ts";
import { isSevere, type Issue, lastStep, type Severity } from "../state/issue.ts";
import { formatLocation } from "../state/location.ts";
import type { Session } from "../state/session.ts";
import { lineageOf } from "./lineage.ts";

/** What the ruling sets on the issue, or why it is not allowed. */
export type PreExistingOutcome = { set: Partial<Issue> } | { refused: string };

/** `severity` is the finding's after the ruling, and `cited` is the ruling's citation. */
export function rulePreExisting(
  session: Session,
  issue: Issue,
  { severity, cited }: { severity: Severity; cited?: Citation },
): PreExistingOutcome {
  if (!session.base) return { refused: "this review is not differential, so every finding counts." };
  const lineage = lineageOf(session, issue);
  if (lineage.some(({ question }) => question)) return { refused: "the question was asked of this change." };
  const isOnChange = restsOnChange(session, issue);
  if (lineage.some(({ carriedFrom }) => carriedFrom) && (isOnChange || !continuesBranchReview(session))) {
    return { refused: "an earlier review found it, and it is still open." };
  }
  if (!isOnChange) return { set: { introduced: false, preExistingAt: null } };

  const changed = lineage.filter((each) => citesChange(session, each));
  if (changed.length === 0) return { refused: "a finding that it stands for cited code that the change touched." };
  for (const each of changed) {
    const refused = whyNotShown(session, each, cited);
    if (refused) return { refused };
  }
  const isGrave = isSevere(issue.severity) || isSevere(severity);
  const isSettled = issue.introduced === false && isSevere(issue.severity);
  if (isGrave && !isSettled && !changed.every(isClaimed)) {
    return { set: { introduced: true, preExistingAt: cited, preExistingProposed: true } };
  }
  return { set: { introduced: false, preExistingAt: cited } };
}

/** A judge alone can call a lesser flaw on changed lines pre-existing. Once it is graded as grave, that lapses. */
export function lapsesAt(issue: Issue, severity: Severity): boolean {
  const becomesGrave = isSevere(severity) && !isSevere(issue.severity);
  return becomesGrave && issue.introduced === false && Boolean(issue.preExistingAt) && !isClaimed(issue);
}

/** Whether the finding, or one that it stands for, is about code that the change touched. */
export function restsOnChange(session: Session, issue: Issue): boolean {
  return issue.inheritsChange === true || citesChange(session, issue);
}

/** The findings that it carries were judged against the same kind of base. */
function continuesBranchReview({ previous, resumed, base }: Session): boolean {
  return (previous !== undefined || resumed !== undefined) && base?.kind === "git";
}

/** The raiser's word was about the code as it was then. */
function isClaimed(issue: Issue): boolean {
  return issue.preExistingClaimed === true && !lastStep(issue, "CODE_CHANGED");
}

function citesChange(session: Session, issue: Issue): boolean {
  return issue.citation.base === true || hunksUnder(session, issue).length > 0;
}

function hunksUnder({ plan }: Session, { citation }: Issue): Hunk[] {
  const hunks = plan.files.get(citation.path)?.change?.hunks ?? [];
  return hunks.filter((hunk) => editsNewLines([hunk], citation));
}

/** The ruling must quote, from the base, what each hunk under the finding replaced. */
function whyNotShown(session: Session, issue: Issue, cited: Citation | undefined): string | undefined {
  const { path, base } = issue.citation;
  const hunks = hunksUnder(session, issue);
  if (base || hunks.some(({ oldCount, newCount }) => oldCount === 0 || newCount === 0)) {
    return `${issue.id} cites lines that the change added or removed outright, so nothing older can show its flaw.`;
  }
  const paths = [path, session.plan.files.get(path)?.change?.from];
  const isShown = (hunk: Hunk) => cited?.base && paths.includes(cited.path) && overlaps(removedBy(hunk), cited);
  if (hunks.every(isShown)) return undefined;
  const replaced = { path, startLine: hunks[0].oldStart, endLine: removedBy(hunks.at(-1)!).endLine, base: true };
  return `${issue.id} cites code that the change touched. To show that the flaw is older, rule again with location ` +
    `and evidence quoting it from the lines that were replaced, ${formatLocation(replaced)}.`;
}
