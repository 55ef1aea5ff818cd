import { checkGraph, checkOutline } from "../support/graph.ts";

Deno.test("css: every form of @import is an edge, and a comment or a URL is none", () =>
  checkGraph({
    "main.css": `
      @import "a.css";
      @import './b.css' screen;
      @import url(parts/c.css) layer(base) supports(display: grid);
      @import url("parts/d");
      @import "missing.css";
      @import url(https://example.com/font.css);
      /* @import "e.css"; */
      a::after { content: '@import "e.css"'; }`,
    "a.css": "",
    "b.css": "",
    "e.css": "",
    "parts/c.css": `@import "../a.css?v=2";`,
    "parts/d.css": "",
  }, [
    "main.css -> a.css",
    "main.css -> b.css",
    "main.css -> parts/c.css",
    "main.css -> parts/d.css",
    "main.css -> unresolved missing.css",
    "parts/c.css -> a.css",
  ]));

Deno.test("css: a bare name may be a package, of the workspace or not", () =>
  checkGraph({
    "package.json": `{ "workspaces": ["theme"] }`,
    "theme/package.json": `{ "name": "@shop/theme", "style": "all.css", "main": "index.js" }`,
    "theme/all.css": "",
    "theme/index.js": "",
    "app.css": `@import "~@shop/theme"; @import "normalize.css"; @import "./gone.css";`,
    "app.js": `import "./app.css";`,
  }, ["app.css -> theme/all.css", "app.css -> unresolved ./gone.css", "app.js -> app.css"]));

Deno.test("css: rules and blocks are its definitions", () =>
  checkOutline(
    "a.css",
    `
    a,
    b { color: red; }
    @media (min-width: 1px) {
      .wide { top: 0; }
    }
    @keyframes spin { to { top: 1px; } }`,
    ["rule a, b 1-2", "media (min-width: 1px) 3-5", "rule .wide 4-4", "keyframes spin 6-6"],
  ));
