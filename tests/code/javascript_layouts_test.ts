import assert from "node:assert/strict";
import * as fc from "fast-check";
import picomatch from "picomatch";
import { wholePathMatcher } from "../../src/base/glob.ts";
import { checkGraph } from "../support/graph.ts";

const json = JSON.stringify;

Deno.test("tsconfig: paths and baseUrl come through extends, relative to the file that sets them", () =>
  checkGraph({
    "config/base.json": `{
      // Comments and trailing commas are allowed.
      "compilerOptions": { "baseUrl": "..", "paths": {
        "@app/*": ["missing/*", "src/*"], "@app/ui/*": ["ui/*"], "config": ["src/config.ts"], "vendor": ["node_modules/v"],
      }, },
    }`,
    "tsconfig.json": json({ extends: ["@tsconfig/absent", "./config/base"] }),
    "src/main.ts": `
      import "@app/cart"; import "@app/ui/button"; import "config"; import "src/tax";
      import "vendor"; import "react"; import "@app/gone";`,
    "src/cart.ts": "",
    "src/config.ts": "",
    "src/tax.ts": "",
    "src/ui/button.ts": "",
    "ui/button.ts": "",
  }, [
    "src/main.ts -> src/cart.ts",
    "src/main.ts -> ui/button.ts",
    "src/main.ts -> src/config.ts",
    "src/main.ts -> src/tax.ts",
    "src/main.ts -> unresolved @app/gone",
  ]));

Deno.test("tsconfig: a solution leaves each file to the reference that includes it", () =>
  checkGraph({
    "tsconfig.json": json({
      files: [],
      references: [{ path: "./tsconfig.web.json" }, { path: "./tsconfig.node.json" }],
    }),
    "tsconfig.web.json": json({ include: ["web/**/*"], compilerOptions: { paths: { "~/*": ["./web/*"] } } }),
    "tsconfig.node.json": json({ include: ["server"], compilerOptions: { paths: { "~/*": ["./server/*"] } } }),
    "web/main.ts": `import "~/util";`,
    "web/util.ts": "",
    "server/main.ts": `import "~/util";`,
    "server/util.ts": "",
  }, ["web/main.ts -> web/util.ts", "server/main.ts -> server/util.ts"]));

Deno.test("tsconfig: a base from a workspace package, configDir, rootDirs, and a cycle of extends", () =>
  checkGraph({
    "package.json": json({ workspaces: ["*"] }),
    "preset/package.json": json({ name: "preset" }),
    "preset/base.json": json({
      extends: "../app/tsconfig.json",
      compilerOptions: { paths: { "$/*": ["${configDir}/src/*"] } },
    }),
    "app/tsconfig.json": json({ extends: "preset/base.json", compilerOptions: { rootDirs: ["src", "made"] } }),
    "app/src/main.ts": `import "$/a"; import "./b";`,
    "app/src/a.ts": "",
    "app/made/b.ts": "",
  }, ["app/src/main.ts -> app/src/a.ts", "app/src/main.ts -> app/made/b.ts"]));

Deno.test("package.json: imports, and exports to the package itself, by condition", () =>
  checkGraph({
    "package.json": json({
      name: "shop",
      exports: {
        ".": { types: "./types.d.ts", import: "./esm.mjs", require: "./cjs.cjs" },
        "./parts/*": "./src/parts/*.js",
      },
      imports: {
        "#db": { browser: "./src/fake.js", default: "./src/db.js" },
        "#lib/*": "./src/parts/*.js",
        "#dep": "lodash",
      },
    }),
    "src/a.js": `import "shop"; import "shop/parts/x"; import "#db"; import "#dep"; import "shop/gone";`,
    "src/b.js": `require("shop"); require("#lib/x");`,
    "types.d.ts": "",
    "esm.mjs": "",
    "cjs.cjs": "",
    "src/db.js": "",
    "src/fake.js": "",
    "src/parts/x.ts": "",
  }, [
    "src/a.js -> esm.mjs",
    "src/a.js -> src/parts/x.ts",
    "src/a.js -> src/db.js",
    "src/a.js -> unresolved shop/gone",
    "src/b.js -> cjs.cjs",
    "src/b.js -> src/parts/x.ts",
  ]));

Deno.test("npm workspaces: a member leads to its source, not its build output, and a fixture is no member", () =>
  checkGraph({
    "package.json": json({ workspaces: ["packages/*"] }),
    "packages/core/package.json": json({ name: "@shop/core", main: "dist/cjs/index.js" }),
    "packages/core/dist/cjs/index.js": "",
    "packages/core/src/index.ts": "",
    "packages/core/src/money.ts": "",
    "packages/core/test/built.js": `require("../dist/money.js");`,
    "packages/ui/package.json": json({
      name: "ui",
      exports: { "./*": { types: "./target/*.d.ts", default: "./target/*.js" } },
    }),
    "packages/ui/tsconfig.json": json({ compilerOptions: { rootDir: "code", outDir: "target" } }),
    "packages/ui/code/button.tsx": "",
    "packages/old/package.json": json({ name: "old", main: "lib/old.js" }),
    "packages/old/lib/old.js": "",
    "packages/old/old.js": "",
    "packages/app/fixtures/react/package.json": json({ name: "react" }),
    "packages/app/fixtures/react/index.js": "",
    "packages/app/main.ts":
      `import "@shop/core"; import "@shop/core/money"; import "ui/button"; import "old"; import "react";`,
  }, [
    "packages/app/main.ts -> packages/core/src/index.ts",
    "packages/app/main.ts -> packages/core/src/money.ts",
    "packages/app/main.ts -> packages/ui/code/button.tsx",
    "packages/app/main.ts -> packages/old/lib/old.js",
    "packages/core/test/built.js -> packages/core/src/money.ts",
  ]));

Deno.test("a build folder or a bundle may have any name, if the main entry is in it", () =>
  checkGraph({
    "package.json": json({ workspaces: ["*"] }),
    "a/package.json": json({ name: "a", exports: { ".": "./build/modern/index.js", "./*": "./build/modern/*.js" } }),
    "a/src/index.ts": "",
    "a/src/part.ts": "",
    "b/package.json": json({ name: "b", main: "dist/b.cjs.production.js" }),
    "b/src/index.ts": "",
    "main.ts": `import "a"; import "a/part"; import "a/gone/index"; import "b";`,
  }, [
    "main.ts -> a/src/index.ts",
    "main.ts -> a/src/part.ts",
    "main.ts -> unresolved a/gone/index",
    "main.ts -> b/src/index.ts",
  ]));

Deno.test("pnpm workspaces: exclusions, aliases, linked folders and a name that two members share", () =>
  checkGraph({
    "package.json": "{}",
    "pnpm-workspace.yaml": `packages:\n  - 'libs/**' # all\n  - app\n  - "!**/test/**"\ncatalog:\n  left: ^1`,
    "libs/deep/a/package.json": json({ name: "a", exports: "./src/main.ts" }),
    "libs/deep/a/src/main.ts": "",
    "libs/test/b/package.json": json({ name: "b" }),
    "libs/test/b/index.js": "",
    "libs/c1/package.json": json({ name: "c" }),
    "libs/c2/package.json": json({ name: "c" }),
    "tools/package.json": json({ name: "whatever" }),
    "tools/index.js": "",
    "app/package.json": json({ dependencies: { alias: "workspace:a@*", tools: "link:../tools" } }),
    "app/one.ts": `import "a"; import "b"; import "c";`,
    "app/two.ts": `import "alias"; import "tools";`,
  }, [
    "app/one.ts -> libs/deep/a/src/main.ts",
    "app/one.ts -> unresolved c",
    "app/two.ts -> libs/deep/a/src/main.ts",
    "app/two.ts -> tools/index.js",
  ]));

Deno.test("deno: import maps, scopes and workspace members", () =>
  checkGraph({
    "deno.jsonc":
      `{ /* c */ "workspace": ["./lib"], "imports": { "@/": "./src/", "log": "./src/log.ts", "@std/path": "jsr:@std/path" } }`,
    "lib/deno.json": json({ name: "@shop/lib", exports: "./mod.ts", importMap: "./maps/map.json" }),
    "lib/maps/map.json": json({ imports: { own: "../own.ts" }, scopes: { "../old/": { own: "../old/own.ts" } } }),
    "lib/mod.ts": `import "own"; import "log";`,
    "lib/own.ts": "",
    "lib/old/user.ts": `import "own";`,
    "lib/old/own.ts": "",
    "src/main.ts": `import "@/log.ts"; import "@shop/lib"; import "@std/path/join"; import "@/gone.ts";`,
    "src/log.ts": "",
  }, [
    "lib/mod.ts -> lib/own.ts",
    "lib/mod.ts -> src/log.ts",
    "lib/old/user.ts -> lib/old/own.ts",
    "src/main.ts -> src/log.ts",
    "src/main.ts -> lib/mod.ts",
    "src/main.ts -> unresolved @/gone.ts",
  ]));

Deno.test("manifests of any content break nothing", () => {
  const fields = [
    "name",
    "exports",
    "imports",
    "main",
    "workspaces",
    "dependencies",
    "extends",
    "references",
    "include",
    "scopes",
  ];
  const manifest = fc.record({
    ...Object.fromEntries(fields.map((field) => [field, fc.jsonValue({ maxDepth: 2 })])),
    compilerOptions: fc.record({ paths: fc.jsonValue(), baseUrl: fc.jsonValue(), outDir: fc.jsonValue() }),
  }).map(json);
  const check = (text) =>
    checkGraph({
      "package.json": text,
      "tsconfig.json": text,
      "deno.json": text,
      "a.ts": `import "./b"; import "react";`,
      "b.ts": "",
    }, ["a.ts -> b.ts"]);
  const examples = [["[".repeat(100_000)], ["null"], [
    json({ extends: "./\0", compilerOptions: { paths: { "*": ["\0"] } } }),
  ]];
  return fc.assert(fc.asyncProperty(manifest, check), { seed: 1, numRuns: 25, examples });
});

Deno.test("workspace globs agree with picomatch", async () => {
  const path = (names) =>
    fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 4 }).map((parts) => parts.join("/"));
  const globs = path(["a", "b", "*", "a*", "*b", "a*a", "**"]).filter((glob) => !/\*\*\/\*\*|\*\*$/.test(glob));
  const agrees = (glob, candidate) =>
    assert.equal(wholePathMatcher(glob)(candidate), picomatch.isMatch(candidate, glob));
  await fc.assert(fc.property(globs, path(["a", "b", "ab", "aba"]), agrees), { seed: 1, numRuns: 2000 });
});
