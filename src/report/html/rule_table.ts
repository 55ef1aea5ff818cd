import { RESULT_STATES, statesShown, type TriageSummary } from "../model/triage.ts";
import { html, type Markup } from "../page/markup.ts";
import { place, table } from "../page/page.ts";

/** For a triage: how many of each rule's results held. */
export function ruleTable(triage: TriageSummary): Markup {
  const states = statesShown(triage);
  const columns = ["Rule", "Results", ...states.map((state) => RESULT_STATES[state])];
  const rows = triage.rules.map((tally) =>
    html`
      <tr>
        <th scope="row">${place(tally.rule)} <small>${tally.tool}</small></th>
        <td>${tally.results}</td>
        ${states.map((state) => html`<td class="${tally[state] === 0 && "soft"}">${tally[state]}</td>`)}
      </tr>
    `
  );
  return html`<div class="card rules" tabindex="0" role="group" aria-label="Results by rule">${
    table(columns, rows)
  }</div>`;
}
