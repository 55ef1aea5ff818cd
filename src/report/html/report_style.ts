export const REPORT_STYLE = `
header .eyebrow { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
header .eyebrow span { text-transform: none; letter-spacing: 0; }
header h1 { font-size: 30px; }
.reason { margin: 4px 0 2px; font-weight: 500; }
#findings, #rules { margin: 22px 0 10px; }
.note { margin-top: 10px; padding: 9px 16px; border-radius: 8px; font-size: 14px;
  background: color-mix(in srgb, var(--tone) 9%, var(--card)); }
.note li { margin-left: 16px; list-style: disc; }
.note.progress, .note.progress ul { display: flex; flex-wrap: wrap; gap: 2px 24px; }
.note.progress li { margin: 0; list-style: none; }
.facts { display: flex; flex-wrap: wrap; gap: 12px 40px; font-size: 14px; }
.facts code { display: block; color: var(--ink); line-height: 21px; }
.facts dd:has(code) { color: var(--soft); }
:is(.prose, .title, .reason, td a) code { padding: 1px 3px; border-radius: 4px; background: var(--inset); font-size: .88em; }
.prose { white-space: pre-wrap; max-width: 88ch; }
.prose + *, pre + :is(.prose, pre) { margin-top: 6px; }

.filters { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; margin-bottom: 10px; }
.filters input { flex: 1 0 200px; min-width: 0; }
.filters button { white-space: nowrap; }
.filters button[aria-pressed=true] { background: var(--tone); border-color: var(--tone); color: var(--on-tone); }
#more-filters { display: none; }
#shown:has(button:not([hidden])) { margin-bottom: 8px; }
#shown button { min-height: 24px; padding: 0 4px; border: 0; background: none; color: var(--link); text-decoration: underline; }
.note + .card { margin-top: 10px; }
.overview { max-height: 70vh; overflow-y: auto; }
table { width: 100%; border-collapse: collapse; font-size: 14px; }
th { color: var(--soft); font-size: 12px; font-weight: 600; text-align: left; white-space: nowrap; }
th, td { padding: 7px 0 7px 16px; vertical-align: baseline; }
tbody :is(th, td) { border-top: 1px solid var(--line); }
.overview td:first-child { width: 90px; }
.overview td:nth-child(3) { width: 27%; color: var(--soft); }
.overview td:last-child { width: 1%; min-width: 130px; padding-right: 12px; }
td a { color: inherit; font-weight: 500; text-decoration-color: var(--line); text-underline-offset: 3px; }
td a:hover { color: var(--link); text-decoration-color: currentColor; }
.rules { max-height: 45vh; overflow: auto; font-variant-numeric: tabular-nums; }
.rules :is(td, th:not(:first-child)) { padding-right: 16px; text-align: right; white-space: nowrap; }
.rules tbody th { color: var(--ink); font-weight: 400; white-space: normal; min-width: 150px; }

.group > h3, .group > summary { margin: 20px 0 8px; }
.group > summary { padding: 4px 0 4px 20px; }
.group > summary::before, details.group[open] > summary::before { left: 3px; top: 8px; }
.finding { border-left: 4px solid var(--tone); scroll-margin-top: 12px; }
.finding:nth-of-type(n + 200) { content-visibility: auto; contain-intrinsic-size: auto 66px; }
.id { margin-right: 4px; }
.finding > summary { display: grid; grid-template-columns: 74px minmax(0, 1fr); gap: 1px 12px; align-items: baseline; }
.badge { display: inline-block; width: 74px; border-radius: 5px; background: var(--tone); color: var(--on-tone);
  font-size: 11px; font-weight: 700; line-height: 19px; letter-spacing: .03em; text-align: center; }
.title { font-weight: 600; }
.meta { display: flex; flex-wrap: wrap; gap: 2px 12px; align-items: baseline; }
summary .meta { grid-column: 2; }
.mark { display: inline-block; padding: 0 8px; border: 1px solid var(--line); border-radius: 10px; color: var(--ink);
  font-size: 12px; white-space: nowrap; }
.mark.blocking { border-color: var(--red); color: var(--red); font-weight: 600; }
.body, .claim { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; }
.body { padding: 4px 20px 14px 36px; }
.body h4 { margin-bottom: 3px; }
.columns { display: grid; grid-template-columns: minmax(0, 2fr) minmax(0, 1fr); gap: 14px 28px; }
.columns > :only-child { grid-column: 1 / -1; }

pre { padding: 8px 12px; border: 1px solid var(--line); border-radius: 7px; background: var(--inset);
  white-space: pre-wrap; tab-size: 2; }
.listing { padding: 6px 0; overflow: hidden; print-color-adjust: exact; }
.listing > * { display: block; min-height: 1.6em; padding: 0 10px 0 calc(var(--gutter) + 4.5ch); text-decoration: none; }
.listing > [data-line]::before { content: attr(data-line) var(--sign, "  "); float: left; width: calc(var(--gutter) + 2ch);
  margin-left: calc(-3ch - var(--gutter)); color: var(--soft); text-align: right; white-space: pre; }
.listing ins { --sign: " +"; background: color-mix(in srgb, var(--green) 12%, var(--card)); }
.listing del { --sign: " -"; background: color-mix(in srgb, var(--red) 11%, var(--card)); }
.listing .cited { box-shadow: inset 4px 0 var(--tone); font-weight: 700; }
figure { margin-top: 4px; }
figcaption { color: var(--soft); }
.steps { list-style: decimal; padding-left: 22px; font-size: 14px; }
.steps li + li { margin-top: 6px; }
.debate li { position: relative; margin-left: 4px; padding: 0 0 10px 18px; border-left: 2px solid var(--line); font-size: 14px; }
.debate li:last-child { border-color: transparent; padding-bottom: 0; }
.debate li::before { content: ""; position: absolute; left: -6px; top: 0; width: 10px; height: 10px; margin-top: 5px;
  border-radius: 50%; background: var(--soft); box-shadow: 0 0 0 3px var(--card); }
.debate .verifier::before { background: var(--blue); }
.debate .critic::before { background: var(--violet); }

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
  .columns { grid-template-columns: minmax(0, 1fr); }
  details > .files { padding-left: 20px; }
}
@media (max-width: 640px) {
  header h1 { font-size: 23px; }
  header .eyebrow .time { display: none; }
  header .tiles, .overview thead { display: none; }
  .reason { font-size: 14px; }
  #findings, #rules { margin: 14px 0 6px; font-size: 17px; }
  #more-filters { display: block; }
  #more-filters[aria-expanded=false] ~ * { display: none; }
  #more-filters[aria-expanded=true] { background: var(--line); }
  .facts { gap: 10px 24px; }
  .overview tbody tr { display: flex; flex-wrap: wrap; gap: 2px 8px; padding: 10px 12px; }
  .overview tbody tr + tr { border-top: 1px solid var(--line); }
  .overview tbody td:nth-child(n) { width: auto; min-width: 0; padding: 0; border: 0; }
  .overview tbody td:nth-child(2) { order: -1; width: 100%; }
  .finding > summary { grid-template-columns: minmax(0, 1fr); }
  summary .meta { grid-column: 1; }
  .body { padding: 4px 10px 14px; }
}
@media print { .filters { display: none; } .overview { max-height: none; } }
`;
