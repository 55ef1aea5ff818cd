import { Spread } from "../base/spread.ts";

/**
 * Selecting a file or a box, and searching. The page is drawn from its address, as in `#file=src/a.ts`. Names reach
 * the page only through `textContent`.
 */
export const GRAPH_SCRIPT = `
const Spread = ${Spread};
const data = JSON.parse(document.querySelector("main").dataset.graph);
const { paths, boxes, imports, named, notCode, cycles } = data;
const uses = imports.map((imported, file) => [...imported, ...named[file]]);
const [importers, namers, users] = [imports, named, uses].map(reversed);
const boxOf = new Map(boxes.flatMap(({ files }, box) => files.map((file) => [file, String(box)])));
const everyFile = paths.map((_, file) => file);
const [diagram, map, panel, search] = [".diagram svg", ".map", "#focus", "#panel input"].map((selector) =>
  document.querySelector(selector)
);
const NOT_CODE = "This is not code, so only imports are followed here. elenchus impact also seeks its names.";
const FIRST_MATCHES = 25;
/** Few enough to leave the dependents in view. */
const FIRST_USES = 5;
let selection = [];

function reversed(edges) {
  const sources = paths.map(() => []);
  edges.forEach((targets, file) => targets.forEach((target) => sources[target].push(file)));
  return sources;
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** It may be broken after each slash. */
function pathIn(tag, path) {
  return element(tag, ...path.split(/(?<=\\/)/).flatMap((part) => [part, element("wbr")]));
}

function userCount(file) {
  return users[file].length + (users[file].length === 1 ? " user" : " users");
}

function mostUsedFirst(files) {
  return [...files].sort((a, b) => users[b].length - users[a].length);
}

function fileList(title, files, noteOf, most = Infinity) {
  const list = element("ul");
  for (const file of files.slice(0, most)) {
    const button = pathIn("button", paths[file]);
    button.addEventListener("click", () => select("file", paths[file]));
    list.append(element("li", button, element("small", noteOf(file))));
  }
  const whole = element("div", element("h2", title + " · " + files.length), list);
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

/** What depends on these files, nearest first. A file's index stands for its path. */
async function dependentsOf(files) {
  const along = (edges, foundByName) => (some) =>
    some.flatMap(({ path, depth }) => edges[path].map((other) => ({ path: other, depth: depth + 1, foundByName })));
  const spread = new Spread(files, { importersOf: along(importers), namersOf: along(namers, true) });
  await spread.fromChanged();
  return new Map((await spread.finish()).map((dependent) => [dependent.path, dependent]));
}

function lightMap(files, dependents = new Map(), cycle = new Set()) {
  const chosen = new Set(files);
  const imported = new Set(files.flatMap((file) => uses[file]));
  map.classList.toggle("lit", files.length > 0);
  for (const square of map.querySelectorAll("i")) {
    const file = Number(square.dataset.file);
    if (chosen.has(file)) square.className = "chosen";
    else if (dependents.has(file)) square.className = dependents.get(file).depth === 1 ? "direct" : "indirect";
    else square.className = imported.has(file) ? "imported" : "";
    square.classList.toggle("cyclic", cycle.has(file) && dependents.has(file));
  }
}

/** Lights the boxes that hold these files, their users and what they use. The rest of their folder has no say. */
function lightDiagram(files) {
  const boxesOf = (some) => new Set(some.map((file) => boxOf.get(file)));
  const chosen = boxesOf(files);
  const using = boxesOf(files.flatMap((file) => users[file]));
  const used = boxesOf(files.flatMap((file) => uses[file]));
  diagram.classList.toggle("lit", files.length > 0);
  for (const link of diagram.querySelectorAll(".link")) {
    const { from, to } = link.dataset;
    link.classList.toggle("imported", chosen.has(from) && used.has(to));
    link.classList.toggle("direct", chosen.has(to) && using.has(from));
  }
  const kinds = Object.entries({ chosen, direct: using, imported: used });
  for (const node of diagram.querySelectorAll(".box")) {
    const [kind = ""] = kinds.find(([, lit]) => lit.has(node.dataset.box)) ?? [];
    node.setAttribute("class", "box " + kind);
  }
}

function headingOf(name) {
  const clear = element("button", "Clear");
  clear.addEventListener("click", () => {
    changeState(clearSelection);
    search.focus();
  });
  return element("p", pathIn("b", name), clear);
}

async function drawFile(file) {
  const dependents = await dependentsOf([file]);
  const cycle = new Set(cycles.find((cycle) => cycle.includes(file)));
  const noteOf = (other, note, isByName) =>
    [note, isByName && "found by name", cycle.has(other) && "in a cycle"].filter(Boolean).join(", ");
  const useNote = (other) => noteOf(other, userCount(other), named[file].includes(other));
  const dependentNote = (other) => {
    const { depth, foundByName } = dependents.get(other);
    return noteOf(other, depth === 1 ? "direct" : depth + " steps", foundByName);
  };
  selection = [file];
  lightMap(selection, dependents, cycle);
  panel.replaceChildren(
    headingOf(paths[file]),
    fileList("It uses", uses[file], useNote, FIRST_USES),
    fileList("Depend on it", [...dependents.keys()], dependentNote),
  );
  if (notCode.includes(file)) panel.firstChild.after(element("small", NOT_CODE));
}

async function drawBox({ name, files }) {
  selection = files;
  lightMap(files, await dependentsOf(files));
  panel.replaceChildren(headingOf(name), fileList("Files", mostUsedFirst(files), userCount));
}

function drawMatches(wanted) {
  const matches = mostUsedFirst(everyFile.filter((file) => paths[file].toLowerCase().includes(wanted)));
  selection = [];
  lightMap([]);
  panel.replaceChildren(fileList(wanted ? "Matches" : "Most used first", matches, userCount, FIRST_MATCHES));
}

async function draw(state) {
  if (search.value !== (state.get("q") ?? "")) search.value = state.get("q") ?? "";
  const file = paths.indexOf(state.get("file"));
  const box = boxes.find(({ name }) => name === state.get("folder"));
  if (file >= 0) await drawFile(file);
  else if (box) await drawBox(box);
  else drawMatches(search.value.trim().toLowerCase());
  const missing = selection.length === 0 && (state.get("file") ?? state.get("folder"));
  if (missing) panel.prepend(headingOf(missing + " is not in this graph."));
  lightDiagram(selection);
}

/** Brings the top of the panel into view, and the selected box into the diagram's visible part. */
function reveal(state) {
  const frame = diagram.parentNode;
  const { left, right } = (diagram.querySelector(".chosen") ?? diagram).getBoundingClientRect();
  frame.scrollLeft += (left + right - frame.clientWidth) / 2 - frame.getBoundingClientRect().left;
  if (!state.has("file") && !state.has("folder")) return;
  panel.parentNode.scrollTop = 0;
  panel.parentNode.scrollIntoView({ block: "nearest" });
}

function clearSelection(state) {
  state.delete("file");
  state.delete("folder");
}

async function select(kind, name) {
  await changeState((state) => {
    clearSelection(state);
    state.set(kind, name);
  });
  panel.focus({ preventScroll: true });
  reveal(readState());
}

function selectBox({ name, files }) {
  if (String(files) === String(selection)) changeState(clearSelection);
  else if (files.length === 1) select("file", paths[files[0]]);
  else select("folder", name);
}

if (diagram) {
  for (const node of diagram.querySelectorAll(".box")) {
    const box = boxes[node.dataset.box];
    for (const type of ["mouseenter", "focus"]) node.addEventListener(type, () => lightDiagram(box.files));
    for (const type of ["mouseleave", "blur"]) node.addEventListener(type, () => lightDiagram(selection));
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
  drawFromAddress(draw, reveal);
}
`;
