import { plural } from "../../base/text.ts";
import type { Impact } from "../../debate/state/issue.ts";
import { html, type Markup } from "../page/markup.ts";

type Dependent = Impact["affected"][number];

/** Of the rings for direct dependents, those two steps away, and all that are further. */
const RADII = [24, 42, 58];
const NAMED = 6;

/** The flawed code at the centre, and the files that depend on it on a ring for each step away. */
export function impactPicture({ affected, totalAffected, tests, definition, riskLevel }: Impact): Markup {
  const subject = definition ? html`<code>${definition}</code>` : "this file";
  if (totalAffected === 0) return html`<p class="soft">No other file was found to use ${subject}.</p>`;
  const kindOf = ({ path, depth }: Dependent) => tests.includes(path) ? "test" : depth === 1 ? "direct" : "indirect";
  const rings = Map.groupBy(affected, ({ depth }) => Math.min(depth, RADII.length));
  const dots = [...rings].map(([ring, files]) =>
    files.map((file, index) => dot(file, kindOf(file), ring, index / files.length))
  );
  const names = affected.slice(0, NAMED).map((file) =>
    html`<li class="${kindOf(file)}"><i></i><code>${file.path}:${file.line}</code> ${
      distanceOf(file, kindOf(file))
    }</li>`
  );
  return html`
    <div class="impact">
      <svg width="128" height="128" viewBox="-64 -64 128 128" role="img" aria-label="Dependents by distance">
        ${RADII.map((radius) => html`<circle class="ring" r="${radius}"></circle>`)}
        ${dots}
        <circle class="origin" r="7"></circle>
      </svg>
      <div>
        <p>A change to ${subject} reaches ${plural(totalAffected, "file")} (${riskLevel.toLowerCase()} risk).</p>
        <ul class="legend">${names}${totalAffected > names.length &&
          html`<li>and ${totalAffected - names.length} more</li>`}</ul>
      </div>
    </div>
  `;
}

function distanceOf({ depth }: Dependent, kind: string): string {
  return kind === "test" ? "test" : depth === 1 ? "direct" : `${depth} steps`;
}

function dot(file: Dependent, kind: string, ring: number, turn: number): Markup {
  // Each ring starts at another angle, so that a chain of dependents is not drawn as a straight line.
  const angle = 2 * Math.PI * turn + ring * 0.9 - 1.6;
  const [x, y] = [Math.cos(angle), Math.sin(angle)].map((unit) => (unit * RADII[ring - 1]).toFixed(1));
  return html`
    <g class="${kind}">
      <title>${file.path}</title>
      ${ring === 1 && html`<line x2="${x}" y2="${y}"></line>`}
      <circle cx="${x}" cy="${y}" r="4.5"></circle>
    </g>
  `;
}
