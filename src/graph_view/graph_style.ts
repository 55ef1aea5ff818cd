export const GRAPH_STYLE = `
body { max-width: 1500px; }
.diagram { overflow-x: auto; margin-bottom: 8px; }
.diagram svg { display: block; margin: 0 auto; }
marker path { fill: var(--soft); fill: context-stroke; }
.link { fill: none; stroke: var(--soft); opacity: .55; marker-end: url(#tip); }
.link.closing { stroke: var(--red); stroke-dasharray: 5 4; opacity: .4; }
.link.implied, .lit .link { opacity: 0; }
.lit .link.imported, .lit .link.direct { opacity: 1; stroke: var(--fill); }
.box { cursor: pointer; }
.box rect { fill: var(--inset); stroke: var(--fill, var(--line)); stroke-width: 1.5; }
.box:is(.chosen, .direct, .imported) rect { fill: color-mix(in srgb, var(--fill) 12%, var(--card)); stroke-width: 2; }
.box text { fill: var(--ink); font: 600 12.5px var(--mono); text-anchor: middle; }
.box .note { fill: var(--soft); font-size: 11px; font-weight: 400; }
.chosen { --fill: var(--ink); }
.imported { --fill: var(--blue); }

.explorer { display: grid; grid-template-columns: 360px minmax(0, 1fr); gap: 16px; margin-top: 16px; align-items: start; }
.explorer section:first-child h2 { margin-top: 0; }
#panel { position: sticky; top: 8px; scroll-margin: 8px; max-height: calc(100vh - 16px); overflow-y: auto; }
#panel input { width: 100%; }
#focus { outline: none; }
#focus h2 { margin: 14px 0 4px; color: var(--soft); font-size: 13px; letter-spacing: 0; }
#focus > p { margin-top: 14px; }
#focus b { font: 600 14px var(--mono); }
#focus > p button { flex: none; }
#focus :is(li, p) { display: flex; gap: 8px; justify-content: space-between; align-items: baseline; }
#focus li + li { margin-top: 3px; }
#focus li small { flex: none; max-width: 40%; text-align: right; }
#focus button { min-height: 24px; padding: 0; border: 0; background: none; color: var(--link); font: 12.5px var(--mono);
  text-align: left; }
.map { margin-top: 14px; columns: 190px; column-gap: 20px; }
.map small { white-space: nowrap; }
.map > div { break-inside: avoid; padding-bottom: 12px; }
.squares { display: flex; flex-wrap: wrap; gap: 2px; margin-top: 3px; }
.squares i { width: 12px; height: 12px; border-radius: 3px; cursor: pointer;
  background: var(--fill, color-mix(in srgb, var(--soft) var(--heat, 20%), var(--card))); }
.map:not(.lit) [data-heat="1"] { --heat: 40%; }
.map:not(.lit) [data-heat="2"] { --heat: 68%; }
.map:not(.lit) [data-heat="3"] { --heat: 100%; }
.squares .cyclic, .legend .cyclic i { border: 2px solid var(--violet); border-radius: 50%; }
.squares .chosen { outline: 2px solid var(--ink); outline-offset: 1px; }

.legend:first-child { margin-top: 0; }

@media (max-width: 800px) {
  .explorer { grid-template-columns: minmax(0, 1fr); }
  .tiles { flex: 1; justify-content: space-between; gap: 8px; }
  .tiles b { font-size: 20px; }
  #panel { position: static; max-height: 60vh; }
}
`;
