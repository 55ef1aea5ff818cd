/**
 * Selecting a file or a box, and searching. The page is drawn from its address, as in `#file=src/a.ts`. Names reach
 * the page only through `textContent`.
 */
export const GRAPH_SCRIPT = `
const data = JSON.parse(document.querySelector("main").dataset.graph);
const { paths, boxes, imports, named, fewDependents, notCode, cycles } = data;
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

/** The steps that \`impact\` takes, over the same edges: how far each dependent is, and which only a name shows. */
function walkFrom(files) {
  const distances = new Map(files.map((file) => [file, 0]));
  const byName = new Set();
  const reach = (from, others, isByName) => {
    for (const other of others) {
      if (distances.has(other)) continue;
      distances.set(other, distances.get(from) + 1);
      if (isByName) byName.add(other);
    }
  };
  for (const file of files) reach(file, namers[file], true);
  for (const file of distances.keys()) reach(file, importers[file], false);
  const linked = [...distances.keys()].filter((file) => distances.get(file) > 0 && !byName.has(file));
  for (const file of linked.length <= fewDependents ? linked : []) reach(file, namers[file], true);
  return { distances, byName };
}

function cycleWith(file) {
  return new Set(cycles.find((cycle) => cycle.includes(file)));
}

function lightMap(files, cycle = new Set()) {
  const { distances } = walkFrom(files);
  const imported = new Set(files.flatMap((file) => uses[file]));
  map.classList.toggle("lit", files.length > 0);
  for (const square of map.querySelectorAll("i")) {
    const file = Number(square.dataset.file);
    if (distances.has(file)) square.className = ["chosen", "direct"][distances.get(file)] ?? "indirect";
    else square.className = imported.has(file) ? "imported" : "";
    square.classList.toggle("cyclic", cycle.has(file) && distances.get(file) > 0);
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

function drawFile(file) {
  const { distances, byName } = walkFrom([file]);
  const cycle = cycleWith(file);
  const dependents = [...distances.keys()].slice(1).sort((a, b) => distances.get(a) - distances.get(b) || a - b);
  const noteOf = (other, note, isByName) =>
    [note, isByName && "found by name", cycle.has(other) && "in a cycle"].filter(Boolean).join(", ");
  const distanceOf = (other) => distances.get(other) === 1 ? "direct" : distances.get(other) + " steps";
  const useNote = (other) => noteOf(other, userCount(other), named[file].includes(other));
  selection = [file];
  lightMap(selection, cycle);
  panel.replaceChildren(
    headingOf(paths[file]),
    fileList("It uses", uses[file], useNote, FIRST_USES),
    fileList("Depend on it", dependents, (other) => noteOf(other, distanceOf(other), byName.has(other))),
  );
  if (notCode.includes(file)) panel.firstChild.after(element("small", NOT_CODE));
}

function drawBox({ name, files }) {
  selection = files;
  lightMap(files);
  panel.replaceChildren(headingOf(name), fileList("Files", mostUsedFirst(files), userCount));
}

function drawMatches(wanted) {
  const matches = mostUsedFirst(everyFile.filter((file) => paths[file].toLowerCase().includes(wanted)));
  selection = [];
  lightMap([]);
  panel.replaceChildren(fileList(wanted ? "Matches" : "Most used first", matches, userCount, FIRST_MATCHES));
}

function draw(state) {
  if (search.value !== (state.get("q") ?? "")) search.value = state.get("q") ?? "";
  const file = paths.indexOf(state.get("file"));
  const box = boxes.find(({ name }) => name === state.get("folder"));
  if (file >= 0) drawFile(file);
  else if (box) drawBox(box);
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

function select(kind, name) {
  changeState((state) => {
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
