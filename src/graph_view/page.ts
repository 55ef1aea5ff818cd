import { findCycles } from "../base/cycles.ts";
import { plural, visible } from "../base/text.ts";
import { foldersOf } from "../report/page/folders.ts";
import { GRAPH_SCRIPT } from "./graph_script.ts";
import { GRAPH_STYLE } from "./graph_style.ts";
import { type Box, diagramOf } from "./diagram.ts";
import type { DrawnGraph } from "./drawn_graph.ts";
import { type Content, html, type Markup } from "../report/page/markup.ts";
import { foldedList, pageOf, section, tile } from "../report/page/page.ts";

/** More files than this are drawn as folders. */
const MAX_BOXES = 30;
const MIN_FOLDERS = 3;

/** The dependency graph as one offline page: a diagram of the whole, and a map in which to follow one file. */
export function htmlGraph(graph: DrawnGraph, name: string): string {
  const edges = new Map(Object.entries(graph.edges));
  const paths = [...new Set([...graph.files, ...edges.keys(), ...[...edges.values()].flat()])].sort();
  const indexes = new Map(paths.map((path, index) => [path, index]));
  const indexesOf = (some: readonly string[]) => some.map((path) => indexes.get(path)!);
  const imports = paths.map((path) => indexesOf(edges.get(path) ?? []));
  const folders = [...foldersOf(paths, MAX_BOXES)].map(([name, inside]) => ({ name, files: indexesOf(inside) }));
  const { title, boxes } = boxesOf(paths, imports, folders);
  const cycles = findCycles(graph.edges).map(indexesOf);
  const namedBoxes = boxes.map((box) => ({ ...box, name: visible(box.name) }));
  const data = JSON.stringify({ paths: paths.map(visible), imports, boxes: namedBoxes, cycles });

  const pictures = [
    section("overview", title, overviewOf(boxes, imports, cycles)),
    section("files", "Files", explorerOf(folders, paths, imports)),
    cycles.length > 0 && section("cycles", "Files that import each other", cycleLists(cycles, paths)),
  ];
  const body = html`
    ${headerOf(name, graph, paths.length, imports.flat().length)}
    <main data-graph="${data}">${paths.length > 0 && pictures}${missingEdges(graph)}</main>
  `;
  return pageOf({ title: `Dependencies of ${name}`, body, style: GRAPH_STYLE, script: GRAPH_SCRIPT });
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

function headerOf(name: string, { unresolved, unanalysed }: DrawnGraph, files: number, imports: number): Markup {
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
        An arrow points at what is imported, and a dashed one is part of a cycle of files. Arrows that a longer path
        implies appear when you point at a box or select it.
      </p>
    </div>
  `;
}

function explorerOf(folders: readonly Box[], paths: readonly string[], imports: readonly number[][]): Markup {
  const importers = paths.map(() => 0);
  for (const file of imports.flat()) importers[file]++;
  const square = (file: number) => {
    const heat = Math.min(3, Math.ceil(Math.log(1 + importers[file]) / Math.log(4)));
    return html`<i data-file="${file}" data-heat="${heat}" title="${paths[file]}"></i>`;
  };
  const map = folders.map(({ name, files }) =>
    html`<div><code>${name}</code> <small>${plural(files.length, "file")}</small><div class="squares">${
      files.map(square)
    }</div></div>`
  );
  return html`
    <div class="explorer">
      <div class="card pad" id="panel">
        <input type="search" placeholder="Find a file" aria-label="Find a file" autocomplete="off">
        <div id="focus" tabindex="-1" aria-live="polite"></div>
      </div>
      <div class="card pad">
        <div class="map">${map}</div>
        <ul class="legend">
          <li>A stronger square has more importers.</li>
          <li class="chosen"><i></i>selected</li>
          <li class="imported"><i></i>it imports</li>
          <li class="direct"><i></i>imports it</li>
          <li class="indirect"><i></i>depends on it indirectly</li>
          <li class="cyclic"><i></i>in a cycle with it</li>
        </ul>
      </div>
    </div>
  `;
}

function cycleLists(cycles: readonly number[][], paths: readonly string[]): Content {
  return cycles.map((cycle) =>
    foldedList(`The cycle with ${paths[cycle[0]]}`, cycle.map((file) => html`<code>${paths[file]}</code>`))
  );
}

function missingEdges({ unresolved, unanalysed }: DrawnGraph): Content {
  const imports = unresolved.map(({ path, line, specifier }) =>
    html`<code>${path}:${line}</code> imports <code>${specifier}</code>`
  );
  const files = unanalysed.map(({ path, reason }) => html`<code>${path}</code> <small>${reason}</small>`);
  return imports.length + files.length > 0 && section("gaps", "Where edges may be missing", [
    foldedList("Unresolved imports", imports),
    foldedList("Files not analysed", files),
  ]);
}
