// @ts-nocheck: test code has no annotations, and the benchmarks, which are checked, import this.
import { dirname, join } from "node:path";

const made = [];
addEventListener("unload", () => {
  for (const dir of made) {
    try {
      Deno.removeSync(dir, { recursive: true });
    } catch {
      // The test removed it itself.
    }
  }
});

/** A temporary folder holding `files` ({ path: text or bytes }). It is removed when the test file ends. */
export function tempDir(files = {}) {
  const dir = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "elenchus-test-" }));
  made.push(dir);
  writeFiles(dir, files);
  return dir;
}

/** Writes files under `dir`; `null` deletes one. */
export function writeFiles(dir, files) {
  for (const [path, content] of Object.entries(files)) {
    const file = join(dir, path);
    if (content === null) {
      Deno.removeSync(file);
      continue;
    }
    Deno.mkdirSync(dirname(file), { recursive: true });
    Deno.writeFileSync(file, typeof content === "string" ? new TextEncoder().encode(content) : content);
  }
}

/** Every file under `dir` as { path: text }, one character per byte. */
export function readTree(dir, prefix = "") {
  const tree = {};
  for (const entry of Deno.readDirSync(join(dir, prefix))) {
    const path = prefix ? `${prefix}/${entry.name}` : entry.name;
    if (entry.isDirectory) Object.assign(tree, readTree(dir, path));
    else if (entry.isFile) tree[path] = new TextDecoder("latin1").decode(Deno.readFileSync(join(dir, path)));
  }
  return tree;
}
