import assert from "node:assert/strict";
import { isBinaryName, isProgramName, kindOf } from "../../src/base/file_kinds.ts";
import { plainKind } from "../../src/languages/plain/kinds.ts";
import { riskOf } from "../../src/plan/risk.ts";

Deno.test("a name has one kind, and every question about it agrees", () => {
  const expected = {
    code: "Dockerfile.node ci/Dockerfile.png GNUmakefile BUILD CMakeLists.txt Podfile order.html.erb a.mdx A.PY",
    schema: "a.sql a.proto",
    config: "a.yml a.json .env.example .editorconfig dockerfile.json",
    prose: "README LICENSE a.markdown docs/dockerfile.md notes.txt",
    data: "requirements/base.txt Gemfile.lock a.csv",
    picture: "a.svg a.heic a.tiff",
    binary: "a.exe a.mov .DS_Store",
  };
  for (const [kind, paths] of Object.entries(expected)) {
    for (const path of paths.split(" ")) {
      assert.equal(kindOf(path), kind, path);
      assert.equal(plainKind(path), ["code", "schema", "config"].includes(kind) ? kind : undefined, path);
      assert.equal(isProgramName(path), kind === "code" || kind === "schema" || path === "a.yml", path);
      assert.equal(isBinaryName(path), kind === "binary" || (kind === "picture" && path !== "a.svg"), path);
      assert.equal(riskOf({ path }) === 0, kind === "prose", path);
    }
  }
  assert.deepEqual(["bin/report", "a.unheard"].map(kindOf), [undefined, undefined]);
});
