import { clip } from "../../base/text.ts";
import { SEVERITIES } from "../../debate/state/issue.ts";
import type { Finding } from "../model/findings.ts";
import { headingOf, headlineOf, mergeReasonsOf, progressOf, readingCaveats } from "../model/heading.ts";
import type { Report } from "../model/report.ts";
import { decisionInWords, timeOf } from "../model/wording.ts";
import { type Content, html, type Markup } from "../page/markup.ts";
import { breakable, foldedList, MAX_UNFOLDED_ITEMS, pageOf, place, section, tile } from "../page/page.ts";
import { withCodeSpans } from "./code_listing.ts";
import { coveragePicture } from "./coverage_picture.ts";
import { linkTo } from "./finding_card.ts";
import { filtersOf, findingGroups, findingTable } from "./finding_list.ts";
import { hintsOf } from "./hints.ts";
import { questionList } from "./question_list.ts";
import { recordOf } from "./record.ts";
import { ruleTable } from "./rule_table.ts";
import { REPORT_SCRIPT } from "./report_script.ts";
import { REPORT_STYLE } from "./report_style.ts";

/** The header stays short, so that a phone's first screen also holds the first finding. */
const HEADER_REASON_CHARS = 200;
const GAP_CHARS = 600;

export function htmlReport(report: Report): string {
  const { findings, triage } = report;
  const hasCoverage = report.outcome !== "UNCHECKED" && !triage;
  const open = findings.filter(({ standing }) => standing === "open");
  const list = [filtersOf(findings), findingTable(findings), notesOf(report), findingGroups(findings)];
  const body = html`
    ${headerOf(report, open)}
    <main>
      ${report.questions && section("questions", "What was asked", questionList(report.questions, findings))}
      ${triage && triage.rules.length > 0 && section("rules", "By rule", ruleTable(triage))}
      ${findings.length > 0 ? section("findings", "Findings", list) : notesOf(report)}
      ${hintsOf(report)}
      ${hasCoverage && section("coverage", "What was read", coveragePicture(report.coverage, open))}
      ${section("record", "The record", recordOf(report))}
    </main>
    <footer>${report.caveat} Written by ${report.tool.name} ${report.tool.version}.</footer>
  `;
  const title = `${headingOf(report)}: Elenchus review of ${report.branch ?? report.target}`;
  return pageOf({ title, body, style: REPORT_STYLE, script: REPORT_SCRIPT });
}

function headerOf(report: Report, open: readonly Finding[]): Markup {
  const percentRead = report.triage ? undefined : report.coverage.percentRead;
  const time = timeOf(report.endedAt ?? report.createdAt);
  const [reason = ""] = mergeReasonsOf(report);
  // The gate may know of changes that the review never had in its scope.
  const readLabel = report.merge.reasons.length > 0 ? "of its scope read" : "read";
  const tiles = SEVERITIES.map((wanted) => {
    const count = open.filter(({ severity }) => severity === wanted).length;
    return tile(count, wanted.toLowerCase(), count > 0 ? wanted.toLowerCase() : "quiet");
  });
  return html`
    <header class="card lead ${toneOf(report)}">
      <div>
        <p class="eyebrow">Elenchus · <span>${report.branch ??
          report.target}</span> <span class="time">· ${time}</span></p>
        <h1>${headingOf(report)}</h1>
        <p class="reason">${withCodeSpans(clip(reason, HEADER_REASON_CHARS))}</p>
        <p class="soft">${headlineOf(report)}</p>
      </div>
      <ul class="tiles">${tiles}${percentRead !== undefined && tile(`${percentRead}%`, readLabel, "plain")}</ul>
    </header>
  `;
}

/** Green is kept for a change that may merge after a full, fresh reading. */
function toneOf(report: Report): string {
  if (report.merge.answer === "no") return "fail";
  if (report.merge.answer === "unknown") return "plain";
  return report.outcome === "PASS" && readingCaveats(report).length === 0 ? "pass" : "medium";
}

/** All that the header has no room for. */
function notesOf(report: Report): Content {
  const reasons = mergeReasonsOf(report);
  const unsaid = (report.merge.answer === "no" ? reasons : []).filter((reason, index) =>
    index > 0 || reason.length > HEADER_REASON_CHARS
  );
  const gaps = report.gaps.filter((gap) => !reasons.includes(gap));
  const progress = progressOf(report).map(({ label, findings }) => {
    const links = findings.map((finding, index) => [index > 0 && ", ", linkTo(finding, finding.id)]);
    return html`<b>${label}:</b> ${links.length > 0 ? links : "none"}`;
  });
  return [
    note("Also in the way", "fail", unsaid.map(withCodeSpans)),
    note("Since the last push", "plain progress", progress),
    note("Decided by a person", "plain", report.merge.decisions.map(decisionInWords).map(breakable)),
    note("Limits of this review", "high", gaps.map((gap) => breakable(clip(gap, GAP_CHARS)))),
    report.lists.map(({ title, items }) => foldedList(title, items.map(place), items.length <= MAX_UNFOLDED_ITEMS)),
  ];
}

function note(title: string, tone: string, items: readonly Content[]): Content {
  return items.length > 0 && html`
    <div class="note ${tone}" role="note" aria-label="${title}">
      <b>${title}</b>
      <ul>${items.map((item) => html`<li>${item}</li>`)}</ul>
    </div>
  `;
}
