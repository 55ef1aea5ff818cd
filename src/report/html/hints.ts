// What deserves a look, and counts for nothing: leads that nobody took up, and functions that no test reaches.
import { LEADS_TITLE } from "../model/leads.ts";
import type { Report } from "../model/report.ts";
import { type UntestedFunctions, untestedGroups, untestedTitle } from "../model/untested.ts";
import { type Content, html } from "../page/markup.ts";
import { foldedList, MAX_UNFOLDED_ITEMS, place, section } from "../page/page.ts";
import { withCodeSpans } from "./code_listing.ts";

export function hintsOf({ leads, untested }: Report): Content {
  const items = leads.map(({ location, message }) => html`${place(location)} ${withCodeSpans(message)}`);
  const lists = [
    foldedList(LEADS_TITLE, items, items.length <= MAX_UNFOLDED_ITEMS),
    untested && untestedList(untested),
  ];
  return lists.some(Boolean) && section("hints", "Worth a look", lists);
}

function untestedList(untested: UntestedFunctions): Content {
  const groups = untestedGroups(untested).map(({ label, functions }) => {
    const items = functions.map(({ name, location }) =>
      html`<li><code>${name}</code> <small>${place(location)}</small></li>`
    );
    return html`<li><b>${label}</b><ul>${items}</ul></li>`;
  });
  return groups.length > 0 && html`
    <details class="card fold" ${untested.functions.length <= MAX_UNFOLDED_ITEMS && "open"}>
      <summary>${untestedTitle(untested)}</summary>
      <ul class="rows">${groups}</ul>
    </details>
  `;
}
