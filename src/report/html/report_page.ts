import { plural } from "../../base/text.ts";
import { CATEGORIES, SEVERITIES } from "../../debate/state/issue.ts";
import { type Finding, STANDINGS } from "../model/findings.ts";
import { headlineOf } from "../model/heading.ts";
import type { Report } from "../model/report.ts";
import { factsOf, gapsOf, STANDING_TITLES, timeOf } from "../model/wording.ts";
import { coveragePicture } from "./coverage_picture.ts";
import { citationFigure, findingCard, prose } from "./finding_card.ts";
import { type Content, html, type Markup } from "../page/markup.ts";
import { foldedList, pageOf, section, tile } from "../page/page.ts";
import { REPORT_SCRIPT, REPORT_STYLE } from "./report_assets.ts";

/** With more open findings than this, the list is for scanning, and every card starts folded. */
const MAX_UNFOLDED = 6;

export function htmlReport(report: Report): string {
  const open = report.findings.filter(({ standing }) => standing === "open");
  const checked = report.outcome !== "UNCHECKED";
  const body = html`
    ${headerOf(report, open)}
    <main>
      ${report.findings.length > 0 && section("findings", "Findings", findingList(report.findings, open))}
      ${checked && section("coverage", "What was read", coveragePicture(report.coverage, open))}
      ${section("record", "The record", recordOf(report))}
    </main>
    <footer>${report.caveat} Written by ${report.tool.name} ${report.tool.version}.</footer>
  `;
  const title = `${report.outcome}: Elenchus review of ${report.branch ?? report.target}`;
  return pageOf({ title, body, style: REPORT_STYLE, script: REPORT_SCRIPT });
}

function headerOf(report: Report, open: readonly Finding[]): Markup {
  const { outcome, coverage: { percentRead } } = report;
  const gaps = gapsOf(report);
  const tiles = SEVERITIES.map((wanted) => {
    const count = open.filter(({ severity }) => severity === wanted).length;
    return tile(count, wanted.toLowerCase(), count > 0 ? wanted.toLowerCase() : "quiet");
  });
  const facts = factsOf(report).map(({ label, id, text }) =>
    html`
      <div>
        <dt>${label}</dt>
        <dd>${id && html`
          <code>${id}</code>
        `}${text}</dd>
      </div>
    `
  );
  return html`
    <header class="card ${outcome.toLowerCase()}">
      <div class="lead">
        <div>
          <p class="eyebrow">Elenchus review · ${timeOf(report.endedAt ?? report.createdAt)}</p>
          <h1>${outcome}</h1>
          <p>${headlineOf(report)}</p>
        </div>
        <ul class="tiles">${tiles}${percentRead !== undefined && tile(`${percentRead}%`, "of lines read", "plain")}</ul>
      </div>
      ${gaps.length > 0 && html`<ul class="gaps">${gaps.map((gap) => html`<li>${gap}</li>`)}</ul>`}
      <dl class="facts">${facts}</dl>
    </header>
  `;
}

function findingList(findings: readonly Finding[], open: readonly Finding[]): Content {
  const groups = STANDINGS.map((wanted) => {
    const unfolded = wanted === "open" && open.length <= MAX_UNFOLDED;
    const cards = findings.filter(({ standing }) => standing === wanted)
      .map((finding) => findingCard(finding, { open: unfolded, anchor: `finding-${finding.id}` }));
    return cards.length > 0 &&
      html`<div class="group"><h3>${STANDING_TITLES[wanted]} · ${cards.length}</h3>${cards}</div>`;
  });
  return [filtersOf(findings), html`<p id="shown" class="soft" role="status"></p>`, groups];
}

function filtersOf(findings: readonly Finding[]): Markup {
  const present = <Key extends "severity" | "category" | "standing">(key: Key, all: readonly Finding[Key][]) =>
    all.filter((value) => findings.some((finding) => finding[key] === value));
  const option = (value: string, label: string) => html`<option value="${value}">${label}</option>`;
  const severities = present("severity", SEVERITIES).map((severity) =>
    html`<button class="${severity.toLowerCase()}" value="${severity}" aria-pressed="false">${
      titled(severity)
    }</button>`
  );
  const categories = present("category", CATEGORIES).map((category) => option(category, titled(category)));
  const standings = present("standing", STANDINGS).map((standing) => option(standing, STANDING_TITLES[standing]));
  return html`
    <div class="filters" role="search" hidden>
      <input type="search" placeholder="Filter by file, text or id" aria-label="Filter findings">
      ${severities}
      <select name="category" aria-label="Category">${option("", "Any category")}${categories}</select>
      <select name="standing" aria-label="Standing">${option("", "Any standing")}${standings}</select>
      <button id="expand">Expand all</button>
    </div>
  `;
}

function titled(word: string): string {
  return word[0].toUpperCase() + word.slice(1).toLowerCase();
}

function recordOf({ requirements, cleanAreas, edgeCases, rejected, undone, rounds }: Report): Content {
  const cleared = cleanAreas.map((area) =>
    html`<b>${titled(area.category)}</b>${prose(area.reason)}${citationFigure(area)}`
  );
  const walked = edgeCases.map((edge) =>
    html`<b>${edge.handled ? "Handled" : "Not handled"}</b>${prose(edge.scenario)}${citationFigure(edge)}`
  );
  return [
    requirements && html`<div class="card pad"><h3>Requirements</h3>${prose(requirements)}</div>`,
    foldedList("Claims that the server rejected", rejected.map(rejectedItem)),
    foldedList("Undone by a rollback", undone.map(undoneItem)),
    foldedList("Areas found clean", cleared),
    foldedList("Edge cases", walked),
    foldedList("Rounds", rounds.map(roundItem)),
  ];
}

function rejectedItem({ round, role, item, id, summary, location, reason }: Report["rejected"][number]): Markup {
  return html`
    <b>${summary ?? id ?? item}</b> ${location && html`<code>${location}</code>`} <small>round ${round}, ${role}</small>
    ${prose(reason)}
  `;
}

function undoneItem({ toRound, at, rounds, findings }: Report["undone"][number]): Markup {
  return html`
    <p>Back to round ${toRound}, undoing ${plural(rounds.length, "round")}. <small>${timeOf(at)}</small></p>
    ${findings.map((finding) => findingCard(finding, { open: false }))}
  `;
}

function roundItem({ number, role, at, output, clientReportedIndependent }: Report["rounds"][number]): Markup {
  const independent = clientReportedIndependent ? ", independent (client-reported)" : "";
  return html`<b>${number}. ${titled(role)}</b> <small>${timeOf(at)}${independent}</small>${prose(output)}`;
}
