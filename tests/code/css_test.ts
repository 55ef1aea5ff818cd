import { checkGraph, checkOutline } from "../support/graph.ts";

Deno.test("css: imports", () =>
  checkGraph({ "a.css": `@import "b.css"; @import "./c.css";`, "b.css": "", "x.ts": `import "./a.css"` }, [
    "a.css -> b.css",
    "a.css -> unresolved ./c.css",
    "x.ts -> a.css",
  ]));
Deno.test("css: outline", () => checkOutline("a.css", "a, b {\n}", ["rule a, b 1-2"]));
