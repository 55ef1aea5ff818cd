// The audit detail at the end of the page.
import { capitalised, plural } from "../../base/text.ts";
import type { Report } from "../model/report.ts";
import { cleanAreasOf, factsOf, sequelOf, timeOf } from "../model/wording.ts";
import { type Content, html, type Markup } from "../page/markup.ts";
import { breakable, foldedList, place } from "../page/page.ts";
import { citationFigure, prose } from "./code_listing.ts";
import { findingCard } from "./finding_card.ts";

export function recordOf(report: Report): Content {
  const { requirements, edgeCases, rejected, undone, rounds } = report;
  const facts = factsOf(report).map(({ label, id, text }) =>
    html`
      <div>
        <dt>${label}</dt>
        <dd>${id && place(id)}${text && breakable(text)}</dd>
      </div>
    `
  );
  const cleared = cleanAreasOf(report).map((area) =>
    html`<b>${capitalised(area.categories)}</b>${prose(area.reason)}${citationFigure(area)}`
  );
  const walked = edgeCases.map((edge) =>
    html`<b>${edge.handled ? "Handled" : "Not handled"}</b>${prose(edge.scenario)}${citationFigure(edge)}`
  );
  return [
    html`<dl class="card pad facts">${facts}</dl>`,
    requirements && html`<div class="card pad"><h3>Requirements</h3>${prose(requirements)}</div>`,
    foldedList("Claims that the server rejected", rejected.map(rejectedItem)),
    foldedList("Undone by a rollback", undone.map(undoneItem)),
    foldedList("Areas found clean", cleared),
    foldedList("Edge cases", walked),
    foldedList("Rounds", rounds.map(roundItem)),
  ];
}

function rejectedItem(rejected: Report["rejected"][number]): Markup {
  const { round, role, item, id, summary, location, reason } = rejected;
  return html`
    <b>${summary ?? id ?? item}</b> ${location && place(location)} <small>round ${round}, ${role}</small>
    ${prose(reason)}${prose(sequelOf(rejected) ?? "")}
  `;
}

function undoneItem({ toRound, at, rounds, findings }: Report["undone"][number]): Markup {
  return html`
    <p>Back to round ${toRound}, undoing ${plural(rounds.length, "round")}. <small>${timeOf(at)}</small></p>
    ${findings.map((finding) => findingCard(finding, { open: false, listed: false }))}
  `;
}

function roundItem({ number, role, at, output, clientReportedIndependent }: Report["rounds"][number]): Markup {
  const independent = clientReportedIndependent ? ", independent (client-reported)" : "";
  return html`<b>${number}. ${capitalised(role)}</b> <small>${timeOf(at)}${independent}</small>${prose(output)}`;
}
