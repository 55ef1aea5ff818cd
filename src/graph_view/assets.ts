export const GRAPH_STYLE = `
.diagram { overflow-x: auto; margin-bottom: 8px; }
.diagram svg { display: block; margin: 0 auto; }
marker path { fill: var(--soft); fill: context-stroke; }
.link { fill: none; stroke: var(--soft); opacity: .55; marker-end: url(#tip); }
.link.back { stroke: var(--red); stroke-dasharray: 5 4; opacity: .4; }
.link.implied, .lit .link { opacity: 0; }
.lit .link.imported, .lit .link.direct { opacity: 1; stroke: var(--fill); }
.box { cursor: pointer; }
.box rect { fill: var(--inset); stroke: var(--fill, var(--line)); stroke-width: 1.5; }
.box text { fill: var(--ink); font: 600 12.5px var(--mono); text-anchor: middle; }
.box .note { fill: var(--soft); font-size: 11px; font-weight: 400; }
.chosen { --fill: var(--ink); }
.imported { --fill: var(--blue); }

.explorer { display: grid; grid-template-columns: 360px minmax(0, 1fr); gap: 8px; align-items: start; }
.explorer > .card { margin: 0; }
#panel { position: sticky; top: 8px; max-height: calc(100vh - 16px); overflow-y: auto; }
#panel input { width: 100%; }
#focus { outline: none; }
#focus h3 { margin: 14px 0 4px; }
#focus > p:first-child { margin-top: 14px; font: 600 14px var(--mono); }
#focus li { display: flex; gap: 8px; justify-content: space-between; align-items: baseline; }
#focus li small { white-space: nowrap; }
#focus button { min-height: 24px; padding: 0; border: 0; background: none; color: var(--link); font: 12.5px var(--mono);
  text-align: left; }
.map { columns: 190px; column-gap: 20px; }
.map small { white-space: nowrap; }
.map > div { break-inside: avoid; padding-bottom: 12px; }
.squares { display: flex; flex-wrap: wrap; gap: 2px; margin-top: 3px; }
.squares i { width: 12px; height: 12px; border-radius: 3px; cursor: pointer;
  background: var(--fill, color-mix(in srgb, var(--soft) var(--heat, 20%), var(--card))); }
.map:not(.lit) [data-heat="1"] { --heat: 40%; }
.map:not(.lit) [data-heat="2"] { --heat: 68%; }
.map:not(.lit) [data-heat="3"] { --heat: 100%; }
.squares .chosen { outline: 2px solid var(--ink); outline-offset: 1px; }

@media (max-width: 800px) {
  .explorer { grid-template-columns: minmax(0, 1fr); }
  #panel { position: static; max-height: 60vh; }
}
`;

/** Names reach the page only through `textContent`. */
export const GRAPH_SCRIPT = `
const { paths, imports, boxes } = JSON.parse(document.querySelector("main").dataset.graph);
const importers = paths.map(() => []);
imports.forEach((targets, file) => targets.forEach((target) => importers[target].push(file)));
const everyFile = paths.map((_, file) => file);
const [diagram, map, panel, search] = [".diagram svg", ".map", "#focus", "#panel input"].map((selector) =>
  document.querySelector(selector)
);
const LISTED = 25;
let selectedBox;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function fileList(title, files, most = LISTED) {
  const ranked = [...files].sort((a, b) => importers[b].length - importers[a].length);
  const list = element("ul", ...ranked.slice(0, most).map(fileItem));
  const whole = element("div", element("h3", title + " · " + files.length), list);
  if (files.length <= most) return whole;
  const more = element("button", "Show " + (files.length - most) + " more");
  more.addEventListener("click", () => {
    const longer = fileList(title, files, Infinity);
    whole.replaceWith(longer);
    longer.querySelectorAll("button")[most].focus();
  });
  whole.append(more);
  return whole;
}

function fileItem(file) {
  const button = element("button", paths[file]);
  button.addEventListener("click", () => selectFile(file));
  return element("li", button, element("small", importers[file].length + " in"));
}

function dependentsOf(files) {
  const found = new Set(files);
  for (const file of found) for (const importer of importers[file]) found.add(importer);
  return found;
}

function lightMap(files) {
  const [chosen, dependents] = [new Set(files), dependentsOf(files)];
  const [direct, imported] = [importers, imports].map((edges) => new Set(files.flatMap((file) => edges[file])));
  const kinds = Object.entries({ chosen, direct, imported, indirect: dependents });
  map.classList.toggle("lit", files.length > 0);
  for (const square of map.querySelectorAll("i")) {
    square.className = kinds.find(([, members]) => members.has(Number(square.dataset.file)))?.[0] ?? "";
  }
}

function lightDiagram(box) {
  const kinds = new Map([[String(box), "chosen"]]);
  diagram.classList.toggle("lit", box >= 0);
  for (const link of diagram.querySelectorAll(".link")) {
    const { from, to } = link.dataset;
    link.classList.toggle("imported", from === String(box));
    link.classList.toggle("direct", to === String(box));
    if (from === String(box)) kinds.set(to, "imported");
    if (to === String(box)) kinds.set(from, "direct");
  }
  for (const node of diagram.querySelectorAll(".box")) {
    node.setAttribute("class", "box " + (kinds.get(node.dataset.box) ?? ""));
  }
}

function select(box, files, ...content) {
  selectedBox = box;
  lightDiagram(box);
  lightMap(files);
  panel.replaceChildren(...content);
}

function selectFile(file) {
  const reach = element("small", "Files that a change to it can reach: " + (dependentsOf([file]).size - 1) + ".");
  const lists = [fileList("Imported by", importers[file]), fileList("Imports", imports[file])];
  select(boxes.findIndex((files) => files.includes(file)), [file], element("p", paths[file]), reach, ...lists);
  panel.focus({ preventScroll: true });
}

function selectBox(node) {
  const box = Number(node.dataset.box);
  if (box === selectedBox) return showMatches();
  if (boxes[box].length === 1) return selectFile(boxes[box][0]);
  select(box, boxes[box], element("p", node.querySelector("title").textContent), fileList("Files", boxes[box]));
}

function showMatches() {
  const wanted = search.value.trim().toLowerCase();
  const matches = everyFile.filter((file) => paths[file].toLowerCase().includes(wanted));
  select(undefined, [], fileList(wanted ? "Matches" : "Most imported first", matches));
}

if (diagram) {
  for (const node of diagram.querySelectorAll(".box")) {
    for (const type of ["mouseenter", "focus"]) node.addEventListener(type, () => lightDiagram(node.dataset.box));
    for (const type of ["mouseleave", "blur"]) node.addEventListener(type, () => lightDiagram(selectedBox));
    node.addEventListener("click", () => selectBox(node));
    node.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      selectBox(node);
    });
  }
  map.addEventListener("click", ({ target }) => target.dataset.file && selectFile(Number(target.dataset.file)));
  search.addEventListener("input", showMatches);
  addEventListener("keydown", ({ key }) => key === "Escape" && showMatches());
  diagram.parentNode.scrollLeft = (diagram.parentNode.scrollWidth - diagram.parentNode.clientWidth) / 2;
  showMatches();
}
`;
