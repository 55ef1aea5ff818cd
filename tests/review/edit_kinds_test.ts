// One change in every language: a new parameter, a new body that calls a helper, a comment, and a removal.
import assert from "node:assert/strict";
import { LANGUAGES } from "../../src/languages/table.ts";
import { withServer } from "../support/client.ts";
import { commit, git, gitRepo } from "../support/git.ts";
import { startReview } from "../support/review.ts";

const braces = (head) => (name, parameters, body) => `${head(name, parameters.join(", "))} {\n  ${body}\n}`;
const typed = (format) => (define) => (name, parameters, body) => define(name, parameters.map(format), body);
const script = (extension) => ({
  files: [`lib.${extension}`, `app.${extension}`],
  define: braces((name, list) => `export function ${name}(${list})`),
  app: `import { gone, polish, quiet, resize } from "./lib.${extension}";\n@`,
});
const inClass = (extension, lib, app) => ({
  files: [`Lib.${extension}`, `App.${extension}`],
  define: typed((name) => `int ${name}`)(braces((name, list) => `public static void ${name}(${list})`)),
  call: (name) => `Lib.${name}(1);`,
  lib: `${lib}\nclass Lib {\n@\n}`,
  app: `${app}\nclass App {\n@\n}`,
});
const c = (extension) => ({
  files: [`lib_${extension}.h`, `app.${extension}`],
  define: typed((name) => `int ${name}`)(braces((name, list) => `static inline void ${name}(${list})`)),
  app: `#include "lib_${extension}.h"\n@`,
});

/** `@` stands for the definitions. */
const SAMPLES = {
  javascript: script("js"),
  typescript: script("ts"),
  tsx: script("tsx"),
  c: c("c"),
  cpp: c("cpp"),
  java: inClass("java", "package p;", "package p;"),
  csharp: inClass("cs", "namespace P;", "namespace P;"),
  kotlin: {
    files: ["Lib.kt", "App.kt"],
    define: typed((name) => `${name}: Int`)(braces((name, list) => `fun ${name}(${list})`)),
    lib: "package k\n@",
    app: "package k\n@",
  },
  go: {
    files: ["lib.go", "app.go"],
    define: typed((name) => `${name} int`)(braces((name, list) => `func ${name}(${list})`)),
    lib: "package p\n@",
    app: "package p\n@",
  },
  rust: {
    files: ["tools.rs", "main.rs"],
    define: typed((name) => `${name}: i32`)(braces((name, list) => `pub fn ${name}(${list})`)),
    call: (name) => `tools::${name}(1);`,
    app: "mod tools;\n@",
  },
  php: {
    files: ["lib.php", "app.php"],
    define: typed((name) => `$${name}`)(braces((name, list) => `function ${name}(${list})`)),
    lib: "<?php\n@",
    app: "<?php\n@",
  },
  python: {
    files: ["tools.py", "app.py"],
    define: (name, parameters, body) => `def ${name}(${parameters.join(", ")}):\n  ${body}`,
    comment: "#",
    app: "from tools import gone, polish, quiet, resize\n@",
  },
  ruby: {
    files: ["tools.rb", "app.rb"],
    define: (name, parameters, body) => `def ${name}(${parameters.join(", ")})\n  ${body}\nend`,
    comment: "#",
    app: 'require_relative "tools"\n@',
  },
  bash: {
    files: ["tools.sh", "app.sh"],
    // It declares no parameters, so reading another one is an edit to the body.
    define: (name, parameters, body) => `${name}() {\n  local ${parameters.join(" ")}\n  ${body}\n}`,
    call: (name) => `${name} 1`,
    inner: (name) => `${name} 1`,
    comment: "#",
    app: ". ./tools.sh\n@",
  },
  powershell: {
    files: ["tools.ps1", "app.ps1"],
    define: typed((name) => `$${name}`)(braces((name, list) => `function ${name}(${list})`)),
    call: (name) => `${name} 1`,
    inner: (name) => `${name} 1`,
    comment: "#",
    app: ". $PSScriptRoot/tools.ps1\n@",
  },
};

function filesOf(id, isChanged) {
  const plain = (name) => `${name}(1);`;
  const { files, define, call = plain, inner = plain, comment = "//", lib = "@", app } = SAMPLES[id];
  const filler = (name) => define(name, ["a"], Array(9).fill(inner("idle")).join("\n  "));
  const definitions = [
    define("helper", ["a"], inner("helped")),
    define("resize", isChanged ? ["a", "b"] : ["a"], inner("idle")),
    define("polish", ["a"], inner(isChanged ? "helper" : "idle")),
    define("quiet", ["a"], `${inner("idle")} ${comment} ${isChanged ? "new" : "old"}`),
    isChanged ? "" : `${define("gone", ["a"], inner("idle"))}\n`,
  ].flatMap((definition, index) => [filler(`pad${index}`), "\n", definition, "\n"]);
  const calls = ["resize", "polish", "quiet", "gone"].flatMap((name) => [...Array(5).fill(inner("spin")), call(name)]);
  return {
    [`${id}/${files[0]}`]: `${lib.replace("@", () => definitions.join("") + filler("last"))}\n`,
    [`${id}/${files[1]}`]: `${app.replace("@", () => define("main", ["a"], calls.join("\n  ")))}\n`,
  };
}

const styles = (colour, name) => ({
  "css/theme.css": `:root {\n  --brand-ink: ${colour};\n}\n${"\n".repeat(9)}.${name} {\n  margin: 0;\n}\n`,
  "css/page.css": "a {\n  color: var(--brand-ink);\n}\n",
  "css/page.html": '<p class="side-note">a</p>\n<hr>\n<p class="side-note-wide">b</p>\n',
});

Deno.test("each kind of edit gets its own context, in every language", async (t) => {
  const project = (isChanged) => Object.assign({}, ...Object.keys(SAMPLES).map((id) => filesOf(id, isChanged)));
  const dir = gitRepo({ ...project(false), ...styles("red", "side-note") });
  git(dir, "switch", "-q", "-c", "feature");
  const after = { ...project(true), ...styles("blue", "aside") };
  commit(dir, after);
  const { places } = await withServer(async (server) => {
    const review = await startReview(server, dir, { differentialConfig: { enabled: true, baseRef: "main" } });
    return await review.read();
  });
  const servedOf = (path) =>
    places.filter((entry) => entry.path === path && !entry.base)
      .flatMap(({ startLine, endLine }) => after[path].split("\n").slice(startLine - 1, endLine));

  for (const [id, { files: [lib, app] }] of Object.entries(SAMPLES)) {
    await t.step(id, () => {
      const called = servedOf(`${id}/${app}`).map((line) => /(\w+)[( ]1/.exec(line)?.[1] ?? line);
      assert.deepEqual(called, ["resize", "polish", "gone"]);
      assert.match(servedOf(`${id}/${lib}`).join("\n"), /helped/);
    });
  }
  await t.step("css", () => {
    assert.deepEqual(servedOf("css/page.css"), ["  color: var(--brand-ink);"]);
    assert.deepEqual(servedOf("css/page.html"), ['<p class="side-note">a</p>']);
  });
  const untested = LANGUAGES.filter(({ id, props }) => !(id in SAMPLES) && id !== "css" && !props);
  assert.deepEqual(untested.map(({ id }) => id), []);
});
