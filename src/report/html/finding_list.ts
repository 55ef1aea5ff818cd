// The findings of the page: the filters, the table that names them, and their cards.
import { capitalised } from "../../base/text.ts";
import { CATEGORIES, SEVERITIES } from "../../debate/state/issue.ts";
import { type Finding, isForAuthor, type Standing, STANDINGS } from "../model/findings.ts";
import { FINDING_COLUMNS, STANDING_TITLES, titleOf } from "../model/wording.ts";
import { type Content, html, type Markup } from "../page/markup.ts";
import { place, table } from "../page/page.ts";
import { withCodeSpans } from "./code_listing.ts";
import { findingCard, labelMarks, linkTo, severityBadge } from "./finding_card.ts";

/** With more open findings than this, every card starts folded. */
const MAX_UNFOLDED = 6;

export function filtersOf(findings: readonly Finding[]): Markup {
  const present = <Key extends "severity" | "category" | "standing">(key: Key, all: readonly Finding[Key][]) =>
    all.filter((value) => findings.some((finding) => finding[key] === value));
  const option = (value: string, label: string) => html`<option value="${value}">${label}</option>`;
  const select = (name: string, options: Markup[]) => {
    const all = [option("", `Any ${name}`), options];
    return html`<select name="${name}" aria-label="${capitalised(name)}" autocomplete="off">${all}</select>`;
  };
  const button = (value: string) =>
    html`<button class="${value.toLowerCase()}" value="${value}" aria-pressed="false">${capitalised(value)}</button>`;
  const categories = present("category", CATEGORIES).map((category) => option(category, capitalised(category)));
  const standings = present("standing", STANDINGS).map((standing) => option(standing, STANDING_TITLES[standing]));
  return html`
    <div class="filters" role="search" hidden>
      <input type="search" placeholder="Filter by folder, text or id" aria-label="Filter findings" autocomplete="off">
      <button id="more-filters" aria-expanded="false">Filters</button>
      ${present("severity", SEVERITIES).map(button)}
      ${select("category", categories)}
      ${select("standing", standings)}
      <button id="expand">Expand all</button>
    </div>
    <p id="shown" class="soft"><span role="status"></span> <button hidden>Clear the filters</button></p>
  `;
}

export function findingTable(findings: readonly Finding[]): Content {
  const rows = findings.filter(isForAuthor).map((finding) =>
    html`
      <tr>
        <td>${severityBadge(finding)}</td>
        <td><small class="id">${finding.id}</small> ${linkTo(finding, withCodeSpans(titleOf(finding)))}</td>
        <td>${place(finding.location)}</td>
        <td>${labelMarks(finding)}</td>
      </tr>
    `
  );
  return rows.length > 0 && html`<div class="card overview">${table(FINDING_COLUMNS, rows)}</div>`;
}

export function findingGroups(findings: readonly Finding[]): Content {
  return STANDINGS.map((wanted) => groupOf(wanted, findings.filter(({ standing }) => standing === wanted)));
}

function groupOf(standing: Standing, findings: readonly Finding[]): Content {
  if (findings.length === 0) return false;
  const open = standing === "open" && findings.length <= MAX_UNFOLDED;
  const cards = findings.map((finding) => findingCard(finding, { open, listed: true }));
  const heading = html`<h3>${STANDING_TITLES[standing]} · <span>${findings.length}</span></h3>`;
  if (standing === "minor") return html`<details class="group"><summary>${heading}</summary>${cards}</details>`;
  return html`<div class="group">${heading}${cards}</div>`;
}
