import type { CitedLines } from "../model/cited_lines.ts";
import type { DebateStep } from "../model/debate_steps.ts";
import type { Finding } from "../model/findings.ts";
import { explanationsOf, omittedLinesNote } from "../model/wording.ts";
import { impactPicture } from "./impact_picture.ts";
import { type Content, html, type Markup } from "../page/markup.ts";

/** `anchor` lets a link name the card. */
export function findingCard(finding: Finding, options: { open: boolean; anchor?: string }): Markup {
  const { id, severity, category, standing, summary, location, marks } = finding;
  const tone = standing === "open" ? severity.toLowerCase() : "quiet";
  return html`
    <details class="card finding ${tone}" ${options.anchor && html`id="${options.anchor}"`} ${options.open && "open"}
      data-severity="${severity}" data-category="${category}" data-standing="${standing}">
      <summary>
        <span class="badge">${severity}</span>
        <span class="title">${summary}</span>
        <small class="meta">
          <span>${id}</span> <code>${location}</code> <span>${category.toLowerCase()}</span>
          ${marks.map((mark) =>
            html`
              <span class="mark">${mark}</span>
            `
          )}
        </small>
      </summary>
      <div class="body">${bodyOf(finding)}</div>
    </details>
  `;
}

function bodyOf(finding: Finding): Content {
  const { description, fix, clientReportedRepro: repro, impact, fingerprint, carriedFrom } = finding;
  return [
    description && prose(description),
    fix?.before
      ? html`<div class="columns">${part("Before the fix", codeListing(fix.before))}${
        part("Now", codeListing(finding))
      }</div>`
      : codeListing(finding),
    explanationsOf(finding).map(({ label, text }) => part(label, prose(text))),
    repro && part("To reproduce (client-reported, not run by the server)", html`<pre>${repro}</pre>`),
    html`
      <div class="columns">
        ${part("Debate", html`<ol class="debate">${finding.debate.map(stepItem)}</ol>`)}
        ${impact && part("Impact", impactPicture(impact))}
      </div>
    `,
    fingerprint && html`
      <small>Fingerprint <code>${fingerprint}</code>${carriedFrom && html`
        · from session <code>${carriedFrom}</code>
      `}</small>
    `,
  ];
}

function part(title: string, content: Content): Markup {
  return html`<div><h3>${title}</h3>${content}</div>`;
}

/** What a reviewer put in backticks is set as code. Every character stays, the backticks too. */
export function prose(text: string): Markup {
  const parts = text.split(/(`[^`\n]{1,200}`)/).map((part, index) => index % 2 ? html`<code>${part}</code>` : part);
  return html`<p class="prose">${parts}</p>`;
}

function stepItem({ by, label, round, reason, cited }: DebateStep): Markup {
  return html`
    <li class="${by}">
      <b>${label}</b> ${round > 0 && html`<small>round ${round}</small>`}
      ${reason && prose(reason)}
      ${cited && citationFigure(cited)}
    </li>
  `;
}

export function citationFigure(excerpt: CitedLines): Markup {
  return html`<figure><figcaption><code>${excerpt.location}</code></figcaption>${codeListing(excerpt)}</figure>`;
}

/** Indentation that all the lines share only takes room. */
function dedented(lines: readonly string[]): string[] {
  const shared = Math.min(...lines.map((line) => line.search(/\S/)).filter((indent) => indent >= 0));
  return lines.map((line) => line.slice(shared));
}

function codeListing(excerpt: CitedLines): Markup {
  const lines = dedented(excerpt.code).map((line, index) =>
    html`<span data-line="${excerpt.startLine + index}">${line}</span>`
  );
  const rest = omittedLinesNote(excerpt);
  const gutter = String(excerpt.startLine + lines.length).length;
  return html`<pre style="--gutter: ${gutter}ch">${lines}${rest && html`<span class="soft">${rest}</span>`}</pre>`;
}
