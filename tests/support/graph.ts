// @ts-nocheck: test code has no annotations, and the benchmarks, which are checked, import this.
import assert from "node:assert/strict";
import { declarationsCalled } from "../../src/code/names/definitions.ts";
import { openIndex, openWorkspace } from "../../src/review/open_project.ts";
import { createServices } from "../../src/review/services.ts";
import { tempDir } from "./files.ts";

export function spawnParser() {
  return new Worker(new URL("./parser_thread.ts", import.meta.url), { type: "module", name: "parser" });
}

// Starting a thread and loading a grammar cost more than most tests, so the tests of a file share the threads.
const { parsers } = createServices({ dataDir: "", roots: [], gitEnv: {}, spawnParser });

/** Drops the first line break and the common indentation, so that a fixture's first line of code is line 1. */
export function dedent(text) {
  if (typeof text !== "string" || !text.startsWith("\n")) return text;
  const lines = text.slice(1).split("\n");
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return `${lines.map((line) => line.slice(indent)).join("\n")}\n`;
}

/** Writes the files to a new folder. Each call of `open` gives a fresh view of it over the same index on disk. */
export function project(files, overrides = {}) {
  const dir = tempDir(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, dedent(text)])));
  const dataDir = tempDir();
  const services = { ...createServices({ dataDir, roots: [], gitEnv: {}, spawnParser }), parsers, ...overrides };
  return { dir, dataDir, services, open: () => openIndex(services, openWorkspace(services, dir)) };
}

/**
 * Expects exactly these lines, in any order: "a -> b", "a -> unresolved x" and "a not analysed: why".
 * Also checks that a search for each target's dependents, which parses less, finds the same edges.
 */
export async function checkGraph(files, expected) {
  const { open } = project(files);
  const { edges, unresolved, unanalysed } = await open().graph();
  const actual = [
    ...Object.entries(edges).flatMap(([from, targets]) => targets.map((to) => `${from} -> ${to}`)),
    ...unresolved.map(({ path, specifier }) => `${path} -> unresolved ${specifier}`),
    ...unanalysed.map(({ path, reason }) => `${path} not analysed: ${reason}`),
  ];
  assert.deepEqual(actual.sort(), [...expected].sort());
  for (const target of new Set(Object.values(edges).flat())) {
    const found = (await importersOf(open(), target)).map(({ path }) => path);
    assert.deepEqual(
      found,
      Object.keys(edges).filter((from) => edges[from].includes(target)),
      `dependents of ${target}`,
    );
  }
}

export function importersOf(index, path, deleted?) {
  return index.names({ asked: [path], deleted }, {}, async (names) => (await names.importersOf([path])).get(path));
}

/** Expects exactly these lines, in order: "function name 1-3". */
export async function checkOutline(path, text, expected) {
  const index = project({ [path]: text }).open();
  const outline = (await index.outlines([path])).get(path) ?? [];
  assert.deepEqual((await index.graph([path])).unanalysed, []);
  assert.deepEqual(
    outline.map(({ kind, name, startLine, endLine }) => `${kind} ${name} ${startLine}-${endLine}`),
    expected,
  );
}

/** Expects exactly these uses of `path`'s definition `name`, in order: "file:line". */
export async function checkUses(files, path, name, expected) {
  assert.deepEqual(await usesOf(project(files).open(), path, name), expected);
}

/** A name that the file does not declare is taken for a function that was removed from it. */
export function usesOf(index, path, name, deleted?) {
  return index.names({ asked: [path], deleted }, {}, async (names) => {
    const [declared] = declarationsCalled(name, path, await names.declarationsOf(path));
    const declaration = declared ?? { name, kind: "function", types: [] };
    const [{ uses }] = await names.usesOf([{ path, declaration, isGone: !declared || deleted?.has(path) }]);
    return uses.filter(({ role }) => role !== "declaration").map((use) => `${use.path}:${use.line}`);
  });
}

/** The files that must be parsed, with an empty index, for the edges from `paths`. Their texts must differ. */
export async function parsedBy(files, paths) {
  const texts = new Set();
  const run = (job, signal) => (texts.add(job.text), parsers.run(job, signal));
  await project(files, { parsers: { run } }).open().graph(paths);
  return Object.keys(files).filter((path) => texts.has(dedent(files[path]))).sort();
}
