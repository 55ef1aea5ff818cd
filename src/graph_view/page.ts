import { findCycles } from "../base/cycles.ts";
import type { Graph, UsersByName } from "../base/graph.ts";
import { plural, visible } from "../base/text.ts";
import { foldersOf } from "../report/page/folders.ts";
import { GRAPH_SCRIPT } from "./graph_script.ts";
import { GRAPH_STYLE } from "./graph_style.ts";
import { type Box, diagramOf } from "./diagram.ts";
import { type Content, html, type Markup } from "../report/page/markup.ts";
import { foldedList, pageOf, place, section, tile } from "../report/page/page.ts";

/** More files than this are drawn as folders. */
const MAX_BOXES = 30;
const MIN_FOLDERS = 3;
const NO_GRAMMAR = "no grammar, so what it uses is found only by name";

type Gaps = Pick<Graph, "unresolved" | "unanalysed">;

/** The dependency graph as one offline page: a panel in which to follow one file, a diagram of the whole, and a map. */
export function htmlGraph(graph: Graph, byName: UsersByName, name: string): string {
  const { paths, imports, named, indexesOf } = numbered(graph, byName);
  const uses = imports.map((imported, file) => [...imported, ...named[file]]);
  const folders = [...foldersOf(paths, MAX_BOXES)].map(([name, inside]) => ({ name, files: indexesOf(inside) }));
  const { title, boxes } = boxesOf(paths, uses, folders);
  const cycles = findCycles(graph.edges).map(indexesOf);
  const namedBoxes = boxes.map((box) => ({ ...box, name: visible(box.name) }));
  const code = new Set([...graph.files, ...byName.withoutGrammar]);
  const notCode = indexesOf(paths.filter((path) => !code.has(path)));
  const data = JSON.stringify({ paths: paths.map(visible), boxes: namedBoxes, imports, named, notCode, cycles });
  const unparsed = byName.withoutGrammar.map((path) => ({ path, reason: NO_GRAMMAR }));
  const gaps = { unresolved: graph.unresolved, unanalysed: [...graph.unanalysed, ...unparsed] };

  const explorer = html`
    <div class="explorer">
      <div class="card pad" id="panel">
        <input type="search" placeholder="Find a file" aria-label="Find a file" autocomplete="off">
        <div id="focus" tabindex="-1" aria-live="polite"></div>
      </div>
      <div>
        ${section("overview", title, overviewOf(boxes, uses, cycles))}
        ${section("files", "Files", mapOf(folders, paths, uses))}
        ${cycles.length > 0 && section("cycles", "Files that import each other", cycleLists(cycles, paths))}
      </div>
    </div>
  `;
  const body = html`
    ${headerOf(name, gaps, paths.length, imports.flat().length)}
    <main data-graph="${data}">${paths.length > 0 && explorer}${missingEdges(gaps)}</main>
  `;
  return pageOf({ title: `Dependencies of ${name}`, body, style: GRAPH_STYLE, script: GRAPH_SCRIPT });
}

/** A graph in which each file is its index in `paths`. */
interface NumberedGraph {
  paths: string[];
  imports: number[][];
  /** What each file uses by name alone. */
  named: number[][];
  indexesOf(paths: readonly string[]): number[];
}

function numbered(graph: Graph, { withoutGrammar, users }: UsersByName): NumberedGraph {
  const edges = new Map(Object.entries(graph.edges));
  const linked = [...edges.values(), ...Object.values(users)].flat();
  const paths = [...new Set([...graph.files, ...withoutGrammar, ...linked])].sort();
  const indexes = new Map(paths.map((path, index) => [path, index]));
  const indexesOf = (some: readonly string[]) => some.map((path) => indexes.get(path)!);

  const imports = paths.map((path) => indexesOf(edges.get(path) ?? []));
  const named: number[][] = paths.map(() => []);
  for (const [path, namers] of Object.entries(users)) {
    const file = indexes.get(path)!;
    for (const user of indexesOf(namers)) {
      if (!imports[user].includes(file)) named[user].push(file);
    }
  }
  return { paths, imports, named, indexesOf };
}

/** A large project without folders to speak of is drawn by its hubs. */
function boxesOf(
  paths: readonly string[],
  imports: readonly number[][],
  folders: Box[],
): { title: string; boxes: Box[] } {
  const files = paths.map((name, index) => ({ name, files: [index] }));
  if (files.length <= MAX_BOXES) return { title: "Overview", boxes: files };
  if (folders.length >= MIN_FOLDERS) return { title: "Folders", boxes: folders };
  const links = imports.map((targets) => targets.length);
  for (const file of imports.flat()) links[file]++;
  const hubs = files.sort((a, b) => links[b.files[0]] - links[a.files[0]]).slice(0, MAX_BOXES);
  return { title: `The ${MAX_BOXES} most connected files`, boxes: hubs };
}

function headerOf(name: string, { unresolved, unanalysed }: Gaps, files: number, imports: number): Markup {
  const gap = (count: number, label: string) => tile(count, label, count > 0 ? "high" : "quiet");
  return html`
    <header class="card plain lead">
      <div>
        <p class="eyebrow">Elenchus dependency graph</p>
        <h1>${name}</h1>
      </div>
      <ul class="tiles">
        ${tile(files, "files")}${tile(imports, "imports")}
        ${gap(unresolved.length, "unresolved")}${gap(unanalysed.length, "not analysed")}
      </ul>
    </header>
  `;
}

function overviewOf(boxes: readonly Box[], imports: readonly number[][], cycles: readonly number[][]): Markup {
  return html`
    <div class="card pad">
      ${diagramOf(boxes, imports, cycles)}
      <p class="soft">
        An arrow points at what is used, and a dashed one is part of a cycle of files. Arrows that a longer path
        implies appear when you point at a box or select it.
      </p>
    </div>
  `;
}

function mapOf(folders: readonly Box[], paths: readonly string[], imports: readonly number[][]): Markup {
  const importers = paths.map(() => 0);
  for (const file of imports.flat()) importers[file]++;
  const square = (file: number) => {
    const heat = Math.min(3, Math.ceil(Math.log(1 + importers[file]) / Math.log(4)));
    return html`<i data-file="${file}" data-heat="${heat}" title="${paths[file]}"></i>`;
  };
  const map = folders.map(({ name, files }) =>
    html`<div>${place(name)} <small>${plural(files.length, "file")}</small><div class="squares">${
      files.map(square)
    }</div></div>`
  );
  return html`
    <div class="card pad">
      <ul class="legend">
        <li>A stronger square has more users.</li>
        <li class="chosen"><i></i>selected</li>
        <li class="imported"><i></i>it uses</li>
        <li class="direct"><i></i>uses it</li>
        <li class="indirect"><i></i>depends on it indirectly</li>
        <li class="cyclic"><i></i>in a cycle with it</li>
      </ul>
      <div class="map">${map}</div>
    </div>
  `;
}

function cycleLists(cycles: readonly number[][], paths: readonly string[]): Content {
  return cycles.map((cycle) =>
    foldedList(`The cycle with ${paths[cycle[0]]}`, cycle.map((file) => place(paths[file])))
  );
}

function missingEdges({ unresolved, unanalysed }: Gaps): Content {
  const imports = unresolved.map(({ path, line, specifier }) =>
    html`${place(`${path}:${line}`)} imports ${place(specifier)}`
  );
  const files = unanalysed.map(({ path, reason }) => html`${place(path)} <small>${reason}</small>`);
  return imports.length + files.length > 0 && section("gaps", "Where edges may be missing", [
    foldedList("Unresolved imports", imports),
    foldedList("Files not analysed", files),
  ]);
}
