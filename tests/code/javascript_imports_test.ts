import assert from "node:assert/strict";
import { checkGraph, checkOutline, importersOf, project } from "../support/graph.ts";

const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));
const edges = (from, ...targets) => targets.map((to) => `${from} -> ${to}`);

Deno.test("typescript: every form of import is an edge", () =>
  checkGraph(
    {
      "main.ts": `
      /// <reference path="globals.d.ts" />
      /// <reference types="node" />
      import a, { type A } from "./a";
      import type { B } from './b.js';
      import "./c";
      import d = require("./d");
      export * from "./e";
      export type * as f from "./f";
      import data from "./data.json" with { type: "json" };
      type G = import("./g").G;
      declare module "./h" { interface H {} }
      const later = () => import(/* webpackChunkName: "i" */ \`./i\`);`,
      ...empty(
        "globals.d.ts",
        "a.ts",
        "b.ts",
        "c.tsx",
        "d.ts",
        "e/index.ts",
        "f.ts",
        "g.ts",
        "h.ts",
        "i.ts",
        "data.json",
      ),
    },
    edges(
      "main.ts",
      "globals.d.ts",
      "a.ts",
      "b.ts",
      "c.tsx",
      "d.ts",
      "e/index.ts",
      "f.ts",
      "g.ts",
      "h.ts",
      "i.ts",
      "data.json",
    ),
  ));

Deno.test("javascript: comments, strings, JSX text, methods and computed paths are no edges", () =>
  checkGraph({
    "main.jsx": `
      // import a from "./a";
      /* require("./a") */
      const text = 'import "./a"';
      const template = \`
      import a from "./a";
      export const rest = 1;
      \`;
      const pattern = /require("x")/;
      const view = <p>copied from "./a"</p>;
      loader.require("./a");
      Buffer.from("./a");
      require("./a" + suffix);
      import(\`./\${name}.js\`);
      const inside = \`\${require("./b")}\`;`,
    ...empty("a.js", "b.js"),
  }, ["main.jsx -> b.js"]));

Deno.test("javascript: an import at the start of a line in a last comment or template is still no edge", () =>
  checkGraph({
    "comment.js": `import "./b";\n/*\nimport "./a";\nconst x = 1;\n*/\nrun();`,
    "template.js": 'const t = `\nimport "./a";\nconst x = 1;\n`;\nrun();',
    ...empty("a.js", "b.js"),
  }, ["comment.js -> b.js"]));

Deno.test("javascript: JSDoc types are edges, but not in TypeScript or in an example", () =>
  checkGraph({
    "main.js": `
      /** @import { A } from "./a" */
      /** @type {import("./b").B} */
      let b;
      /** @example { import("./c") } */`,
    "main.ts": `/** @type {import("./b").B} */ let b;`,
    ...empty("a.js", "b.js", "c.js"),
  }, edges("main.js", "a.js", "b.js")));

Deno.test("a file with syntax errors, or in Flow, still gives its imports", () =>
  checkGraph({
    "broken.ts": `
      import { a, from "./a";
      function open( {
        if (x
      import b from "./b";
      const c = require("./c");
      <<<<<<< HEAD`,
    "flow.js":
      `import typeof A from "./a";\nimport type { B } from "./b";\nopaque type T = {| x: ?B |};\nexport * from "./c";`,
    ...empty("a.ts", "b.ts", "c.ts"),
  }, [...edges("broken.ts", "a.ts", "b.ts", "c.ts"), ...edges("flow.js", "a.ts", "b.ts", "c.ts")]));

Deno.test("each importer prefers its own kind of file, and a file beats a folder", () =>
  checkGraph({
    "typed.ts": `import "./both.js"; import "./m.mjs"; import "./lib"; import "./thing"; import "./button";`,
    "plain.js":
      `require("./both"); require("./thing/"); require("./pkg"); require("./icon.svg?raw"); require("./logo.png");`,
    "thing/inner.js": `require(".")`,
    "pkg/package.json": `{ "main": "entry" }`,
    ...empty("both.ts", "both.js", "m.mts", "lib.d.ts", "lib.js", "thing.js", "thing/index.js", "pkg/entry.js"),
    ...empty("icon.svg", "logo.png", "button.ios.tsx"),
  }, [
    ...edges("typed.ts", "both.ts", "m.mts", "lib.d.ts", "lib.js", "thing.js", "button.ios.tsx"),
    ...edges("plain.js", "both.js", "thing/index.js", "pkg/entry.js", "icon.svg", "logo.png"),
    "thing/inner.js -> thing/index.js",
  ]));

Deno.test("only what should be in the project is unresolved", () =>
  checkGraph({
    ".gitignore": "generated/",
    "generated/api.ts": "",
    "main.ts": `
      import "react"; import "node:fs"; import "fs"; import "npm:zod"; import "https://example.com/a.ts";
      import "../outside"; import "./generated/api"; import "./node_modules/x"; import "constructor";
      import "./missing"; import "#missing"; import "@/missing";`,
  }, edges("main.ts", "unresolved ./missing", "unresolved #missing", "unresolved @/missing")));

Deno.test("scripts are known by their shebang, and components by their script blocks", async () => {
  const files = {
    "bin/run": `#!/usr/bin/env -S node --no-warnings\nrequire("../a");`,
    "bin/notes": `require("../a");`,
    "App.vue":
      `<template>\n<p>import "./b"</p>\n</template>\n<script setup lang="ts" generic="T extends A<B>">\nimport "./a";\nimport C from "./C.svelte";\n</script>`,
    "C.svelte": `<script>import "./b";</script>\n<h1>it's</h1>`,
    ...empty("a.js", "b.js"),
  };
  await checkGraph(files, ["bin/run -> a.js", "App.vue -> a.js", "App.vue -> C.svelte", "C.svelte -> b.js"]);
  assert.deepEqual(await importersOf(project(files).open(), "C.svelte"), [{
    path: "App.vue",
    line: 6,
  }]);
});

Deno.test("typescript: the outline has what a reviewer calls a definition, and no local or import", () =>
  checkOutline(
    "a.ts",
    `
    export const LIMIT = 3;
    export const add = (a: number) => {
      const local = 1;
    };
    @Service()
    export class Cart {
      @Watch()
      total() {}
      onClick = () => {};
    }
    interface Shape { area(): number }
    type Id = string;
    enum Colour { Red }
    export default function () {}
    describe("cart", () => {
      beforeEach(() => {});
      it.each([1])("adds %i", async () => {});
    });`,
    [
      "constant LIMIT 1-1",
      "function add 2-4",
      "class Cart 5-10",
      "method total 7-8",
      "method onClick 9-9",
      "interface Shape 11-11",
      "method area 11-11",
      "type Id 12-12",
      "enum Colour 13-13",
      "function default 14-14",
      "test cart 15-18",
      "test beforeEach 16-16",
      "test adds %i 17-17",
    ],
  ));

Deno.test("javascript: CommonJS and prototypes define things too", () =>
  checkOutline(
    "a.js",
    `
    const fs = require("fs");
    exports.read = function () {};
    Cart.prototype.add = function () {};
    exports.SIZE = 4;
    exports.fs = fs;
    module.exports = {
      write() {},
      close: () => {},
    };
    module.exports = () => {};`,
    [
      "function read 2-2",
      "method add 3-3",
      "constant SIZE 4-4",
      "method write 7-7",
      "method close 8-8",
      "function module.exports 10-10",
    ],
  ));
