/** What the report and the graph share. A tone class sets `--tone`, which the parts inside it use. */
export const THEME = `
:root {
  --page: #f6f6f3; --card: #fff; --inset: #f3f4f2; --line: #dcded9; --ink: #1d2127; --soft: #5a616b;
  --link: #1c5bc4; --red: #b81d2c; --orange: #ab4a00; --yellow: #7d6200; --green: #19703f; --blue: #2764b8;
  --violet: #7146b8; --on-tone: #fff; --tone: var(--soft);
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #121418; --card: #1b1e24; --inset: #14171c; --line: #333842; --ink: #e6e8eb; --soft: #a0a8b4;
    --link: #86b4ff; --red: #ff8389; --orange: #ffa45e; --yellow: #dfc257; --green: #62cf8e; --blue: #80b2f5;
    --violet: #bd9ff5; --on-tone: #121418;
  }
}
.critical, .fail { --tone: var(--red); }
.high { --tone: var(--orange); }
.medium { --tone: var(--yellow); }
.low, .plain { --tone: var(--blue); }
.pass { --tone: var(--green); }
.quiet { --tone: var(--soft); }

* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  margin: 0 auto; padding: 28px 24px 48px; max-width: 1080px; background: var(--page); color: var(--ink);
  font: 15px/1.5 Inter, system-ui, -apple-system, "Segoe UI", sans-serif; overflow-wrap: anywhere;
}
h1, h2, h3, h4, p, ul, ol, dl, dd, pre, figure { margin: 0; padding: 0; }
ul, ol { list-style: none; }
h2 { margin: 32px 0 12px; font-size: 19px; letter-spacing: -.01em; }
h3, h4, dt, .eyebrow { color: var(--soft); font-size: 11.5px; font-weight: 600; letter-spacing: .06em; text-transform: uppercase; }
a { color: var(--link); }
code, pre { font: 12.5px/1.6 var(--mono); }
small, footer, .soft { color: var(--soft); font-size: 13px; }
footer { margin-top: 32px; }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
button, input, select { font: inherit; font-size: 14px; color: inherit; }
button, select, input[type=search] {
  min-height: 34px; padding: 4px 11px; border: 1px solid var(--line); border-radius: 7px; background: var(--card);
}
button, summary { cursor: pointer; }

.card { background: var(--card); border: 1px solid var(--line); border-radius: 10px; }
.pad { padding: 16px; }
.card + .card { margin-top: 8px; }
header.card { border-top: 5px solid var(--tone); }
.lead { display: flex; flex-wrap: wrap; gap: 16px 32px; align-items: center; padding: 20px 24px; }
.lead > div { flex: 1 1 300px; min-width: 0; }
h1 { color: var(--tone); font-size: 34px; line-height: 1.2; letter-spacing: -.02em; }
.tiles { display: flex; flex-wrap: wrap; gap: 8px 24px; color: var(--soft); font-size: 12.5px; }
.tiles b { display: block; color: var(--tone); font-size: 26px; line-height: 1.2; font-variant-numeric: tabular-nums; }

summary { position: relative; list-style: none; padding: 11px 16px 11px 36px; border-radius: 9px; }
summary::-webkit-details-marker { display: none; }
summary::before {
  content: ""; position: absolute; left: 15px; top: 19px; width: 7px; height: 7px; rotate: -45deg;
  border: solid var(--soft); border-width: 0 2px 2px 0;
}
details[open] > summary::before { rotate: 45deg; top: 17px; }
summary:hover { background: var(--inset); }
.fold > summary { font-weight: 600; }
.count { margin-left: 4px; color: var(--soft); font-weight: 400; }
.rows > li { padding: 9px 16px 9px 36px; border-top: 1px solid var(--line); font-size: 14px; }
.rows > li > code:first-child { margin-right: 6px; }
.rows:not(:has(> li > :not(code))) > li + li { margin-top: -6px; padding-top: 0; border: 0; }
.legend { display: flex; flex-wrap: wrap; gap: 4px 18px; margin-top: 10px; color: var(--soft); font-size: 13px; }
.legend i { display: inline-block; width: 11px; height: 11px; margin-right: 6px; border-radius: 3px; background: var(--fill); }
.direct { --fill: var(--orange); }
.indirect { --fill: color-mix(in srgb, var(--orange) 45%, var(--card)); }

@media (max-width: 640px) {
  body { padding: 12px 10px 32px; }
  .lead { padding: 16px; }
  .tiles { gap: 8px 18px; }
}
@media print { .card { break-inside: avoid; } }
`;
