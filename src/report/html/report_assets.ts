export const REPORT_STYLE = `
.gaps { margin: 0 24px 16px; padding: 10px 14px; border-radius: 8px; font-size: 14px;
  background: color-mix(in srgb, var(--orange) 11%, var(--card)); }
.gaps li { margin-left: 16px; list-style: disc; }
.facts { display: grid; grid-template-columns: repeat(auto-fill, minmax(175px, 1fr)); gap: 10px 20px;
  padding: 16px 24px; border-top: 1px solid var(--line); font-size: 14px; }
.facts code { display: block; color: var(--ink); line-height: 21px; }
.facts dd:has(code) { color: var(--soft); }
.prose code { border-radius: 4px; background: var(--inset); font-size: 13px; }
.prose { white-space: pre-wrap; max-width: 80ch; }

.filters { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; margin-bottom: 12px; }
.filters input { flex: 1 1 180px; min-width: 0; }
.filters button[aria-pressed=true] { background: var(--tone); border-color: var(--tone); color: var(--on-tone); }
#shown:not(:empty) { margin-bottom: 8px; }
.group > h3 { margin: 18px 0 8px; }
.finding { border-left: 4px solid var(--tone); }
.finding > summary { display: grid; grid-template-columns: 74px 1fr; gap: 1px 12px; }
.badge { align-self: start; margin-top: 2px; border-radius: 5px; background: var(--tone); color: var(--on-tone);
  font-size: 11px; font-weight: 700; line-height: 19px; letter-spacing: .03em; text-align: center; }
.title { font-weight: 600; }
.meta { grid-column: 2; display: flex; flex-wrap: wrap; gap: 2px 12px; align-items: baseline; }
.mark { padding: 0 8px; border: 1px solid var(--line); border-radius: 10px; color: var(--ink); font-size: 12px; }
.body { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; padding: 4px 20px 16px 36px; }
.body h3 { margin-bottom: 6px; }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(380px, 100%), 1fr)); gap: 14px 28px; }
pre { padding: 8px 12px; border: 1px solid var(--line); border-radius: 7px; background: var(--inset);
  white-space: pre-wrap; tab-size: 2; }
pre span { display: block; min-height: 1.6em; padding-left: calc(var(--gutter) + 2ch); }
pre span::before { content: attr(data-line); float: left; width: var(--gutter); margin-left: calc(-2ch - var(--gutter));
  color: var(--soft); text-align: right; }
figure { margin-top: 4px; }
figcaption { color: var(--soft); }
.debate li { position: relative; margin-left: 4px; padding: 0 0 10px 18px; border-left: 2px solid var(--line); font-size: 14px; }
.debate li:last-child { border-color: transparent; padding-bottom: 0; }
.debate li::before { content: ""; position: absolute; left: -6px; top: 0; width: 10px; height: 10px; margin-top: 5px;
  border-radius: 50%; background: var(--soft); box-shadow: 0 0 0 3px var(--card); }
.debate .verifier::before { background: var(--blue); }
.debate .critic::before { background: var(--violet); }
.impact { display: flex; flex-wrap: wrap; gap: 8px 16px; align-items: center; font-size: 14px; }
.impact > div { flex: 1 1 200px; }
.impact circle { fill: var(--fill); }
.impact .ring { fill: none; stroke: var(--line); }
.impact line { stroke: var(--fill); }
.impact .origin { fill: var(--ink); }
.impact .legend { display: block; margin: 4px 0 0; }
.test { --fill: var(--green); }

.bar { display: flex; height: 10px; border-radius: 3px; overflow: hidden; print-color-adjust: exact; }
.bar.whole { height: 16px; border-radius: 5px; }
.bar i { min-width: 2px; background: var(--fill); }
.served { --fill: var(--green); }
.sampled { --fill: var(--violet); }
.cached { --fill: var(--blue); }
.baseline { --fill: color-mix(in srgb, var(--blue) 40%, var(--card)); }
.screened { --fill: repeating-linear-gradient(135deg, var(--yellow) 0 2px, var(--inset) 2px 5px); }
.overBudget, .tooLong { --fill: repeating-linear-gradient(135deg, var(--orange) 0 3px, var(--inset) 3px 5px); }
.pending { --fill: repeating-linear-gradient(45deg, var(--red) 0 3px, var(--inset) 3px 5px); }
.files { margin-top: 14px; }
.card > .files:first-child, details > .files { margin: 0; }
details > .files { padding: 0 0 8px 36px; }
.files summary { padding: 0 0 0 20px; }
.files summary::before, .files details[open] > summary::before { left: 3px; top: 9px; }
.file { display: grid; grid-template-columns: minmax(0, 1fr) 90px 300px 130px; gap: 0 14px; align-items: center; padding: 3px 0; }
.file small { text-align: right; font-variant-numeric: tabular-nums; }
.file .flag { color: var(--tone); font-weight: 600; }

@media (max-width: 800px) {
  .file { grid-template-columns: minmax(0, 1fr) 110px; }
  details > .files { padding-left: 20px; }
}
@media (max-width: 640px) {
  .gaps { margin: 0 16px 16px; }
  .facts { grid-template-columns: 1fr 1fr; padding: 16px; gap: 10px 16px; }
  .finding > summary { grid-template-columns: minmax(0, 1fr); }
  .badge { width: 74px; }
  .meta { grid-column: 1; }
  .body { padding: 4px 12px 14px; }
}
@media print { .filters { display: none; } }
`;

/** The filters. Without scripts they stay hidden, and the whole report can still be read. */
export const REPORT_SCRIPT = `
const filters = document.querySelector(".filters");
const findings = [...document.querySelectorAll(".group .finding")];
const texts = new Map(findings.map((finding) => [finding, finding.textContent.toLowerCase()]));

function applyFilters() {
  const severities = [...filters.querySelectorAll("[aria-pressed=true]")].map((button) => button.value);
  const words = filters.querySelector("input").value.toLowerCase().split(/\\s+/);
  const choices = [...filters.querySelectorAll("select")].filter((select) => select.value);
  for (const finding of findings) {
    finding.hidden = (severities.length > 0 && !severities.includes(finding.dataset.severity)) ||
      choices.some((select) => finding.dataset[select.name] !== select.value) ||
      words.some((word) => !texts.get(finding).includes(word));
  }
  for (const group of document.querySelectorAll(".group")) group.hidden = !group.querySelector(".finding:not([hidden])");
  const shown = findings.filter((finding) => !finding.hidden).length;
  const count = "Showing " + shown + " of " + findings.length + " findings.";
  document.getElementById("shown").textContent = shown < findings.length ? count : "";
}

function openLinked() {
  const linked = document.getElementById(location.hash.slice(1));
  if (linked?.matches("details")) linked.open = true;
}

if (filters) {
  filters.hidden = false;
  filters.addEventListener("input", applyFilters);
  for (const button of filters.querySelectorAll("[aria-pressed]")) {
    button.addEventListener("click", () => {
      button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true");
      applyFilters();
    });
  }
  document.getElementById("expand").addEventListener("click", ({ target }) => {
    const open = target.textContent === "Expand all";
    for (const finding of findings) finding.open = open;
    target.textContent = open ? "Collapse all" : "Expand all";
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, select")) return;
    event.preventDefault();
    filters.querySelector("input").focus();
  });
  addEventListener("hashchange", openLinked);
  openLinked();
}
`;
