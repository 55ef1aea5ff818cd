/**
 * Selecting a file or a box, and searching. The page is drawn from its address, as in `#file=src/a.ts`. Names reach
 * the page only through `textContent`.
 */
export const GRAPH_SCRIPT = `
const { paths, imports, boxes, cycles } = JSON.parse(document.querySelector("main").dataset.graph);
const importers = paths.map(() => []);
imports.forEach((targets, file) => targets.forEach((target) => importers[target].push(file)));
const everyFile = paths.map((_, file) => file);
const [diagram, map, panel, search] = [".diagram svg", ".map", "#focus", "#panel input"].map((selector) =>
  document.querySelector(selector)
);
const FIRST_MATCHES = 25;
let selectedBox;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function importerCount(file) {
  return importers[file].length + " in";
}

function mostImportedFirst(files) {
  return [...files].sort((a, b) => importers[b].length - importers[a].length);
}

function fileList(title, files, noteOf, most = Infinity) {
  const list = element("ul");
  for (const file of files.slice(0, most)) {
    const button = element("button", paths[file]);
    button.addEventListener("click", () => select("file", paths[file]));
    list.append(element("li", button, element("small", noteOf(file))));
  }
  const whole = element("div", element("h3", title + " · " + files.length), list);
  if (files.length <= most) return whole;
  const more = element("button", "Show " + (files.length - most) + " more");
  more.addEventListener("click", () => {
    const longer = fileList(title, files, noteOf);
    whole.replaceWith(longer);
    longer.querySelectorAll("button")[most].focus();
  });
  whole.append(more);
  return whole;
}

/** How many steps of importing lead from each dependent to one of the files. */
function distancesTo(files) {
  const distances = new Map(files.map((file) => [file, 0]));
  for (const [file, distance] of distances) {
    for (const importer of importers[file]) if (!distances.has(importer)) distances.set(importer, distance + 1);
  }
  return distances;
}

function cycleWith(file) {
  return new Set(cycles.find((cycle) => cycle.includes(file)));
}

function lightMap(files, cycle = new Set()) {
  const distances = distancesTo(files);
  const imported = new Set(files.flatMap((file) => imports[file]));
  map.classList.toggle("lit", files.length > 0);
  for (const square of map.querySelectorAll("i")) {
    const file = Number(square.dataset.file);
    if (distances.has(file)) square.className = ["chosen", "direct"][distances.get(file)] ?? "indirect";
    else square.className = imported.has(file) ? "imported" : "";
    square.classList.toggle("cyclic", cycle.has(file) && distances.get(file) > 0);
  }
}

function lightDiagram(box) {
  const kinds = new Map([[String(box), "chosen"]]);
  diagram.classList.toggle("lit", box >= 0);
  for (const link of diagram.querySelectorAll(".link")) {
    const { from, to } = link.dataset;
    link.classList.toggle("imported", from === String(box));
    link.classList.toggle("direct", to === String(box));
    if (from === String(box) && !kinds.has(to)) kinds.set(to, "imported");
    if (to === String(box)) kinds.set(from, "direct");
  }
  for (const node of diagram.querySelectorAll(".box")) {
    node.setAttribute("class", "box " + (kinds.get(node.dataset.box) ?? ""));
  }
}

function drawFile(file) {
  const [distances, cycle] = [distancesTo([file]), cycleWith(file)];
  const dependents = [...distances.keys()].slice(1).sort((a, b) => distances.get(a) - distances.get(b) || a - b);
  const withCycle = (other, note) => cycle.has(other) ? note + ", in a cycle" : note;
  const distanceOf = (other) => distances.get(other) === 1 ? "direct" : distances.get(other) + " steps";
  selectedBox = boxes.findIndex(({ files }) => files.includes(file));
  lightMap([file], cycle);
  panel.replaceChildren(
    element("p", paths[file]),
    fileList("It imports", imports[file], (other) => withCycle(other, importerCount(other))),
    fileList("Depend on it", dependents, (other) => withCycle(other, distanceOf(other))),
  );
}

function drawBox(box) {
  const { name, files } = boxes[box];
  selectedBox = box;
  lightMap(files);
  panel.replaceChildren(element("p", name), fileList("Files", mostImportedFirst(files), importerCount));
}

function drawMatches(wanted) {
  const matches = mostImportedFirst(everyFile.filter((file) => paths[file].toLowerCase().includes(wanted)));
  selectedBox = undefined;
  lightMap([]);
  panel.replaceChildren(fileList(wanted ? "Matches" : "Most imported first", matches, importerCount, FIRST_MATCHES));
}

function draw(state) {
  if (search.value !== (state.get("q") ?? "")) search.value = state.get("q") ?? "";
  const file = paths.indexOf(state.get("file"));
  const box = boxes.findIndex(({ name }) => name === state.get("folder"));
  if (file >= 0) drawFile(file);
  else if (box >= 0) drawBox(box);
  else drawMatches(search.value.trim().toLowerCase());
  lightDiagram(selectedBox);
}

function clearSelection(state) {
  state.delete("file");
  state.delete("folder");
}

function select(kind, name) {
  changeState((state) => {
    clearSelection(state);
    state.set(kind, name);
  });
  panel.focus({ preventScroll: true });
  panel.parentNode.scrollTop = 0;
  panel.firstChild.scrollIntoView({ block: "nearest" });
}

function selectBox(box) {
  const { name, files } = boxes[box];
  if (box === selectedBox) changeState(clearSelection);
  else if (files.length === 1) select("file", paths[files[0]]);
  else select("folder", name);
}

if (diagram) {
  for (const node of diagram.querySelectorAll(".box")) {
    const box = Number(node.dataset.box);
    for (const type of ["mouseenter", "focus"]) node.addEventListener(type, () => lightDiagram(box));
    for (const type of ["mouseleave", "blur"]) node.addEventListener(type, () => lightDiagram(selectedBox));
    node.addEventListener("click", () => selectBox(box));
    node.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      selectBox(box);
    });
  }
  map.addEventListener("click", ({ target }) => target.dataset.file && select("file", paths[target.dataset.file]));
  search.addEventListener("input", () => changeState((state) => {
    clearSelection(state);
    setOrDelete(state, "q", search.value);
  }, search));
  addEventListener("keydown", ({ key }) => key === "Escape" && changeState(clearSelection));
  diagram.parentNode.scrollLeft = (diagram.parentNode.scrollWidth - diagram.parentNode.clientWidth) / 2;
  drawFromAddress(draw, (state) => state.has("file") && panel.scrollIntoView({ block: "nearest" }));
}
`;
