// The audit detail at the end of the page.
import { plural } from "../../base/text.ts";
import type { Report } from "../model/report.ts";
import { capitalised, factsOf, timeOf } from "../model/wording.ts";
import { type Content, html, type Markup } from "../page/markup.ts";
import { foldedList } from "../page/page.ts";
import { citationFigure, prose } from "./code_listing.ts";
import { findingCard } from "./finding_card.ts";

export function recordOf(report: Report): Content {
  const { requirements, cleanAreas, edgeCases, rejected, undone, rounds } = report;
  const facts = factsOf(report).map(({ label, id, text }) =>
    html`
      <div>
        <dt>${label}</dt>
        <dd>${id && html`<code>${id}</code>`}${text}</dd>
      </div>
    `
  );
  const cleared = cleanAreas.map((area) =>
    html`<b>${capitalised(area.category)}</b>${prose(area.reason)}${citationFigure(area)}`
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

function rejectedItem({ round, role, item, id, summary, location, reason }: Report["rejected"][number]): Markup {
  return html`
    <b>${summary ?? id ?? item}</b> ${location && html`<code>${location}</code>`} <small>round ${round}, ${role}</small>
    ${prose(reason)}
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
