// Entries as they are shared: with no line of the source and no credential, and with each finding still to be found.
import { literalPattern } from "../base/literal_pattern.ts";
import { withoutText } from "../code/shape/textless.ts";
import type { CodeMark, Decision, FindingEntry, ReviewEntry } from "../ledger/entries.ts";
import { withoutCredentials } from "../secrets/published.ts";

/** What was written on this machine. Any other text, such as a question, must match its like in another clone. */
const OWN_WORDS = new Set(["summary", "otherClaims", "reason", "requirements"]);

/**
 * The JSON of a record, in whose own words a path below one of the `checkouts` is relative, and one below `home`
 * starts with "~". A folder at the very top, such as /app, says nothing of a machine, and may as well be a route.
 */
export function recordWriter(checkouts: readonly string[], home = ""): (record: ReviewEntry | Decision) => string {
  const spellings = (folder: string) => [folder, folder.replaceAll("\\", "/")];
  const folders = [...checkouts, home].map((folder) => folder.replace(/[\\/]$/, ""))
    .filter((folder) => folder.split(/[\\/]/).length > 2).flatMap(spellings).sort((a, b) => b.length - a.length);
  if (folders.length === 0) return JSON.stringify;
  const pattern = new RegExp(
    `(?:file://|(?<![\\w.]))(${literalPattern(folders, true).source})(?:([\\\\/])|(?![\\w-]))`,
    "gi",
  );
  const homes = spellings(home.replace(/[\\/]$/, "").toLowerCase());
  const shortened = (_: string, folder: string, slash = "") => {
    if (homes.includes(folder.toLowerCase())) return `~${slash}`;
    return slash ? "" : ".";
  };
  const rewritten = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(rewritten);
    return typeof value === "string" ? value.replace(pattern, shortened) : value;
  };
  return (record) => JSON.stringify(record, (key, value) => OWN_WORDS.has(key) ? rewritten(value) : value);
}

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
