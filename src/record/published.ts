// Entries as they are shared: with no line of the source and no credential, and with each finding still to be found.
import { withoutText } from "../code/shape/textless.ts";
import type { CodeMark, Decision, FindingEntry, ReviewEntry } from "../ledger/entries.ts";
import { withoutCredentials } from "../secrets/published.ts";

export function publishedReview(entry: ReviewEntry): ReviewEntry {
  const { ending, findings, questions } = entry;
  // Masked together with the cited code, which shows what a summary may repeat.
  const prose = withoutCredentials({
    requirements: entry.requirements,
    findings: findings.map(({ summary, question, code }) => ({ summary, question, lines: code.citation.code })),
    questions: questions?.map(({ text }) => text),
  });
  // A blocker's message may quote the reviewer.
  const blockers = ending?.blockers.map(({ code }) => ({ code, message: `${code} was left when the review ended.` }));
  return {
    ...entry,
    requirements: prose.requirements,
    ending: ending && { verdict: ending.verdict, blockers: blockers! },
    findings: findings.map((finding, index) => {
      const { summary, question } = prose.findings[index];
      return { ...publishedFinding(finding), summary, question };
    }),
    questions: questions?.map((question, index) => (
      { ...question, text: prose.questions![index], code: question.code && publishedMark(question.code) }
    )),
  };
}

/** The index says which repository it is of. */
export function publishedDecision({ anchor: _, ...decision }: Decision): Decision {
  if (!("finding" in decision)) return { ...decision, ...withoutCredentials({ reason: decision.reason }) };
  const { reason, finding } = withoutCredentials({
    reason: decision.reason,
    finding: decision.finding,
    lines: decision.code.citation.code,
  });
  return { ...decision, reason, finding, code: publishedMark(decision.code) };
}

function publishedFinding(finding: FindingEntry): FindingEntry {
  const { code, preExisting, closures } = finding;
  return {
    ...finding,
    code: publishedMark(code),
    preExisting: preExisting && { code: preExisting.code && publishedMark(preExisting.code) },
    closures: closures.map((closure) => {
      const grounds = closure.grounds.map((ground) => ({ ...ground, code: publishedMark(ground.code) }));
      return { ...closure, grounds };
    }),
  };
}

/** Its words only spare others some parsing, so it keeps a few names, and none that is or may be part of a value. */
function publishedMark(mark: CodeMark): CodeMark {
  const { citation, tokens, words = [], isBlind } = mark;
  const shown = withoutCredentials(citation.code.join("\n"));
  const names = new Set(tokens?.tokens.map(({ text }) => text));
  return {
    ...mark,
    citation: { ...citation, code: [] },
    tokens: tokens && (isBlind ? tokens : withoutText(tokens, withoutCredentials)),
    words: words.filter((word) => names.has(word) && shown.includes(word)),
  };
}
