import { MAX_COMMENT_BYTES } from "../../base/limits.ts";
import { clip, listSome, plural } from "../../base/text.ts";
import { byteLength } from "../../base/tokens.ts";
import { type FileCoverage, hasUnreadLines } from "../model/coverage.ts";
import { type Finding, isForAuthor, type Standing, STANDINGS } from "../model/findings.ts";
import { headingOf, headlineOf, mergeReasonsOf, progressOf } from "../model/heading.ts";
import { LEADS_TITLE, type UncitedLead } from "../model/leads.ts";
import { ANSWER_WORDS, type ReportQuestion } from "../model/questions.ts";
import type { Report } from "../model/report.ts";
import { RESULT_STATES, statesShown, type TriageSummary } from "../model/triage.ts";
import {
  cleanAreasOf,
  decisionInWords,
  factsOf,
  FINDING_COLUMNS,
  lineCountsInWords,
  sequelOf,
  STANDING_TITLES,
} from "../model/wording.ts";
import { type UntestedFunctions, untestedGroups, untestedTitle } from "../model/untested.ts";
import { blocks, code, codeInTable, htmlText, inline, phrase } from "./escape.ts";
import { findingInFull, findingLine, findingRow, name } from "./finding_text.ts";
import { fitSections, type Section, type SectionItem, tableRow } from "./fit.ts";

export interface MarkdownOptions {
  /** The opening and the closing facts, about 1 KB, are kept whatever this says. */
  maxBytes?: number;
  /** Findings whose details the reader gets elsewhere. The table still lists them. */
  shownElsewhere?: ReadonlySet<Finding>;
  /** How many functions a line of the untested ones names. */
  maxUntested?: number;
  /** For a reader who has had an earlier report: of what is folded away, only a line for each finding. */
  isSequel?: boolean;
}

/** For the sentence that says what was left out, and the gaps between the parts. */
const NOTICE_BYTES = 260;
const MAX_REASONS = 8;
const REASON_CHARS = 500;
const RULE_CHARS = 200;

/** The report as a pull-request comment: whether to merge, the findings, and last the record behind them. */
export function markdownReport(report: Report, options: MarkdownOptions = {}): string {
  const { maxBytes = MAX_COMMENT_BYTES, shownElsewhere = new Set(), maxUntested = Infinity } = options;
  const whole = code(`elenchus report ${report.sessionId} --full`);
  const opening = openingOf(report);
  const closing = options.isSequel ? `${whole} has the whole record.` : closingOf(report);
  const [findings, record] = [findingSections(report, shownElsewhere), recordSections(report, maxUntested)];
  const sections = options.isSequel
    ? [...findings.map(inBrief), ...record.filter(({ folded }) => !folded)]
    : [...findings, ...record];
  if (report.triage) sections.unshift(ruleSection(report.triage));
  if (report.questions) sections.unshift(questionSection(report.questions));
  const room = maxBytes - byteLength(opening + closing + report.sessionId) - NOTICE_BYTES;
  const { text, leftOut } = fitSections(sections.filter(({ items }) => items.length > 0), room);
  const notice = leftOut && `**Shortened to fit:** this leaves out ${leftOut}. ${whole} has everything.`;
  return `${blocks(opening, text, notice, closing)}\n`;
}

function inBrief(section: Section): Section {
  if (!section.folded) return section;
  return { ...section, items: section.items.map((item) => item.brief ? { brief: item.brief } : item) };
}

function openingOf(report: Report): string {
  const reasons = mergeReasonsOf(report);
  const listed = reasons.slice(0, MAX_REASONS).map((reason) => `- ${phrase(reason, REASON_CHARS)}`);
  if (reasons.length > MAX_REASONS) listed.push(`- … ${reasons.length - MAX_REASONS} more`);
  return blocks(
    `## Elenchus: ${headingOf(report)}`,
    `**${headlineOf(report)}**`,
    listed.join("\n"),
    report.gaps.filter((gap) => !reasons.includes(gap)).map((gap) => `> - ${inline(gap, REASON_CHARS)}`).join("\n"),
  );
}

function closingOf(report: Report): string {
  const facts = factsOf(report).map(({ label, id, text }) =>
    `- **${label}:** ${[id && name(id), text && inline(text)].filter(Boolean).join(", ")}`
  );
  if (report.requirements) facts.unshift(`- **Asked:** ${inline(report.requirements, 200)}`);
  return blocks(
    "<details><summary>What was reviewed, and how</summary>",
    facts.join("\n"),
    "</details>",
    `<sub>${report.caveat}</sub>`,
  );
}

function findingSections(report: Report, shownElsewhere: ReadonlySet<Finding>): Section[] {
  const rows = report.findings.filter(isForAuthor).map((finding) => ({ brief: findingRow(finding) }));
  const section = (standing: Standing): Section => {
    const findings = report.findings.filter((one) => one.standing === standing && !shownElsewhere.has(one));
    const items = findings.map((finding) => ({
      brief: isForAuthor(finding) ? undefined : `- ${findingLine(finding)}`,
      full: findingInFull(finding),
    }));
    return { title: STANDING_TITLES[standing], items, folded: standing !== "open" };
  };
  const decisions = report.merge.decisions.map((decision) => listItem(inline(decisionInWords(decision), REASON_CHARS)));
  return [
    { columns: FINDING_COLUMNS, items: rows },
    progressSection(report),
    { title: "Decided by a person", items: decisions },
    ...STANDINGS.map(section),
  ];
}

function questionSection(questions: readonly ReportQuestion[]): Section {
  const cell = (text: string) => phrase(text, RULE_CHARS, codeInTable);
  const items = questions.map(({ id, text, answer, reason = "", cited, findingId }) => {
    const word = answer === "MET" || answer === "NOT_APPLICABLE" ? ANSWER_WORDS[answer] : `**${ANSWER_WORDS[answer]}**`;
    const grounds = [findingId && `${inline(findingId)}:`, cell(reason), cited && codeInTable(cited.location)];
    return { brief: tableRow([`${id}: ${cell(text)}`, word, grounds.filter(Boolean).join(" ")]) };
  });
  return { columns: ["Asked", "Answer", "Because"], items };
}

function ruleSection(triage: TriageSummary): Section {
  const states = statesShown(triage);
  const items = triage.rules.map((tally) => {
    const names = [tally.rule, tally.tool].map((text) => codeInTable(clip(text, RULE_CHARS)));
    return { brief: tableRow([...names, String(tally.results), ...states.map((state) => String(tally[state]))]) };
  });
  return { columns: ["Rule", "Tool", "Results", ...states.map((state) => RESULT_STATES[state])], items };
}

function progressSection(report: Report): Section {
  const items = progressOf(report).map(({ label, findings }) => {
    const ids = listSome(findings.map(({ id }) => inline(id)), 20);
    return { brief: `- **${label}:** ${ids || "none"}` };
  });
  return { title: "Since the last push", items, uncounted: true };
}

function recordSections(report: Report, maxUntested: number): Section[] {
  // A triage vouches for no code, so what it did not read is no gap.
  const { files, skipped } = report.triage ? { files: [], skipped: [] } : report.coverage;
  const unread = files.filter(hasUnreadLines).map(fileItem);
  const spared = files.filter(({ lines }) => lines.cached || lines.baseline || lines.sampled).map(fileItem);
  const skipItems = (source: boolean) =>
    skipped.filter((entry) => entry.source === source).map(({ path, reason }) => listItem(`${name(path)}: ${reason}`));
  return [
    { title: "Not read", items: [...skipItems(true), ...unread] },
    ...report.lists.map(({ title, items }) => ({
      title: htmlText(title),
      folded: true,
      items: items.map((item) => listItem(name(item))),
    })),
    { title: LEADS_TITLE, folded: true, items: report.leads.map(leadItem) },
    ...report.untested ? [untestedSection(report.untested, maxUntested)] : [],
    { title: "Claims that the server rejected", folded: true, items: report.rejected.map(rejectedItem) },
    { title: "Undone by a rollback", folded: true, items: report.undone.flatMap(undoneItems) },
    { title: "Called clean, and edge cases walked", folded: true, items: checkedItems(report) },
    { title: "Cached, sampled or spared by the baseline", folded: true, items: spared },
    { title: "Skipped at no cost to the verdict", folded: true, items: skipItems(false) },
  ];
}

function listItem(text: string): SectionItem {
  return { brief: `- ${text}` };
}

function untestedSection(untested: UntestedFunctions, most: number): Section {
  const items = untestedGroups(untested).map(({ label, functions }) => {
    const named = listSome(functions.map((each) => `${name(each.name)} at ${name(each.location)}`), most);
    return listItem(named ? `${label}: ${named}` : label);
  });
  return { title: untestedTitle(untested), items, folded: true, uncounted: true };
}

function leadItem({ location, message }: UncitedLead): SectionItem {
  return listItem(`${name(location)}: ${phrase(message)}`);
}

function fileItem({ path, lines }: FileCoverage): SectionItem {
  return listItem(`${name(path)}: ${lineCountsInWords(lines)}`);
}

function checkedItems(report: Report): SectionItem[] {
  const clean = cleanAreasOf(report).map(({ categories, reason, location }) =>
    listItem(`${categories}, ${name(location)}: ${phrase(reason)}`)
  );
  const walked = report.edgeCases.map(({ scenario, handled, location }) =>
    listItem(`${handled ? "handled" : "**not handled**"}, ${name(location)}: ${phrase(scenario)}`)
  );
  return [...clean, ...walked];
}

function rejectedItem(rejected: Report["rejected"][number]): SectionItem {
  const { round, role, item, id, summary, location, reason } = rejected;
  const outcome = [inline(reason), phrase(sequelOf(rejected) ?? "")].filter(Boolean).join(" ");
  const claim = [inline(summary ?? id ?? item, 160), location && `at ${name(location)}`];
  return listItem(`Round ${round}, ${role}: ${claim.filter(Boolean).join(" ")}. ${outcome}`);
}

function undoneItems({ toRound, rounds, findings }: Report["undone"][number]): SectionItem[] {
  return [
    listItem(`Back to round ${toRound}, undoing ${plural(rounds.length, "round")}.`),
    ...findings.map((finding) => listItem(`Was ${finding.status}: ${findingLine(finding)}`)),
  ];
}
