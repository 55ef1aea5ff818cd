import type { Callers } from "../model/callers.ts";
import { hasLine } from "../model/cited_lines.ts";
import { type DebateStep, laterSteps } from "../model/debate_steps.ts";
import { type Finding, suggestedDiff } from "../model/findings.ts";
import {
  explanationsOf,
  kindOf,
  labelsOf,
  omittedLinesNote,
  STEPS_TITLE,
  titleOf,
  unshownReplacedNote,
} from "../model/wording.ts";
import { type Content, html, type Markup } from "../page/markup.ts";
import { breakable, place } from "../page/page.ts";
import { citationFigure, listing, prose, withCodeSpans } from "./code_listing.ts";

/** The id of a finding's card. Another review may have given a finding the same id as one of this review. */
function anchorOf({ id, fromSession }: Finding): string {
  return fromSession ? `finding-${id}-${fromSession}` : `finding-${id}`;
}

export function linkTo(finding: Finding, content: Content): Markup {
  const anchor = anchorOf(finding);
  return html`<a href="#${encodeURIComponent(anchor.toWellFormed())}" data-finding="${anchor}">${content}</a>`;
}

function toneOf({ severity, standing }: Finding): string {
  return standing === "open" ? severity.toLowerCase() : "quiet";
}

export function severityBadge(finding: Finding): Markup {
  return html`<span class="badge ${toneOf(finding)}">${finding.severity}</span>`;
}

export function labelMarks(finding: Finding): Content {
  const isBlockingLabel = (index: number) => finding.blocks && index === 0;
  return labelsOf(finding).map((label, index) =>
    html`
      <span class="mark ${isBlockingLabel(index) && "blocking"}">${label}</span>
    `
  );
}

/** A card that is not `listed` has no address, and no filter hides it. */
export function findingCard(finding: Finding, { open, listed }: { open: boolean; listed: boolean }): Markup {
  const { id, severity, category, standing, location, path } = finding;
  const tone = toneOf(finding);
  return html`
    <details class="card finding ${tone}" ${listed && html`id="${anchorOf(finding)}"`} ${open && "open data-open"}
      data-severity="${severity}" data-category="${category}" data-standing="${standing}" data-path="${path}">
      <summary class="searched">
        ${severityBadge(finding)}
        <span class="title">${withCodeSpans(titleOf(finding))}</span>
        <small class="meta">
          <span>${id}</span> ${place(location)} <span>${kindOf(finding)}</span>
          <span>${labelMarks(finding)}</span>
        </small>
      </summary>
      <div class="body">${claimOf(finding)}${codeOf(finding)}${evidenceOf(finding)}${footerOf(finding, listed)}</div>
    </details>
  `;
}

function claimOf(finding: Finding): Markup {
  const explanations = explanationsOf(finding).map(({ label, text }) => part(label, prose(text)));
  return html`<div class="claim searched"><div>${prose(finding.description)}</div>${explanations}</div>`;
}

function codeOf(finding: Finding): Content {
  if (!hasLine(finding)) return false;
  const { hunk, fix, suggestedFix } = finding;
  const now = hunk.length > 0 && html`<div class="searched">${listing(hunk, omittedLinesNote(finding))}</div>`;
  if (fix?.before) return [part("Before the fix", citationFigure(fix.before)), part("Now", now)];
  if (suggestedFix === undefined) return now;
  return [now, part("Suggested fix", listing(suggestedDiff(finding), unshownReplacedNote(finding)))];
}

function evidenceOf(finding: Finding): Content {
  const { clientReportedRepro: repro, callers, debate } = finding;
  const steps = laterSteps(debate);
  return [
    finding.steps.length > 0 && part(STEPS_TITLE, stepList(finding)),
    repro && part("To reproduce (client-reported, not run by the server)", html`<pre>${repro}</pre>`),
    (steps.length > 0 || callers) && html`
      <div class="columns">
        ${steps.length > 0 && part("Debate", html`<ol class="debate">${steps.map(stepItem)}</ol>`)}
        ${callers && part(callers.label, callerList(callers))}
      </div>
    `,
  ];
}

function footerOf(finding: Finding, listed: boolean): Markup {
  const { fingerprint, carriedFrom, fromSession, raisedBy, source } = finding;
  const origin = fromSession ?? carriedFrom;
  return html`
    <small class="meta">
      ${listed && linkTo(finding, "Link to this finding")}
      ${!source && html`<span>Raised by the ${raisedBy}</span>`}
      ${fingerprint && html`<span>Fingerprint <code>${fingerprint}</code></span>`}
      ${origin && html`<span>From session <code>${origin}</code></span>`}
    </small>
  `;
}

function part(title: string, content: Content): Markup {
  return html`<div><h4>${title}</h4>${content}</div>`;
}

function stepList(finding: Finding): Markup {
  return html`
    <ol class="steps searched">
      ${finding.steps.map((step) => html`<li>${citationFigure(step)}</li>`)}
      ${hasLine(finding) && html`<li>The flaw, at ${place(finding.location)}</li>`}
    </ol>
  `;
}

function callerList({ places, omitted, caveat }: Callers): Markup {
  return html`
    <ul class="callers">
      ${places.map((caller) => html`<li>${place(caller)}</li>`)}
      ${omitted > 0 && html`<li class="soft">and ${omitted} more</li>`}
      ${places.length === 0 && html`<li class="soft">None found.</li>`}
      ${caveat && html`<li class="soft">${breakable(caveat)}</li>`}
    </ul>
  `;
}

function stepItem({ by, label, round, reason, cited }: DebateStep): Markup {
  return html`
    <li class="${by}">
      <b>${label}</b> ${round > 0 && html`<small>round ${round}</small>`}
      ${prose(reason)}
      ${cited && citationFigure(cited)}
    </li>
  `;
}
