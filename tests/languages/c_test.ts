import assert from "node:assert/strict";
import * as fc from "fast-check";
import { directivesOf } from "../../src/languages/c/facts.ts";
import { checkGraph, checkOutline, checkUses } from "../support/graph.ts";

Deno.test("c: the including folder first, then a unique or nearest ending; a tie is unresolved", () =>
  checkGraph({
    "app/src/main.c": `
      #include "util.h"
      #  include <lib/api.h>
      #include "config.h"
      #include "port.h"
      #include "../../common/log.h"
      #include "gone.h"
      #include "gtest/gtest.h"`,
    "app/src/util.h": "",
    "util.h": "",
    "include/lib/api.h": "",
    "include/mylib/api.h": "",
    "app/include/config.h": "",
    "tool/include/config.h": "",
    "win/port.h": "",
    "posix/port.h": "",
    "common/log.h": "",
  }, [
    "app/src/main.c -> app/src/util.h",
    "app/src/main.c -> include/lib/api.h",
    "app/src/main.c -> app/include/config.h",
    "app/src/main.c -> common/log.h",
    "app/src/main.c -> unresolved port.h",
    "app/src/main.c -> unresolved gone.h",
  ]));

Deno.test("c: a system header is not its namesake in the project", () =>
  checkGraph({
    "src/a.cpp":
      `#include <string.h>\n#include <sys/types.h>\n#include <version>\n#include <zlib.h>\n#include "stdio.h"`,
    "src/b.c": `#include "string.h"`,
    "src/string.h": "",
    "compat/sys/types.h": "",
    "include/mine/zlib.h": "",
    "include/mine/stdio.h": "",
    "version": "1.0",
  }, ["src/b.c -> src/string.h"]));

Deno.test("c: compile_commands.json decides, even if it is ignored and was written elsewhere", () =>
  checkGraph({
    ".gitignore": "build/",
    "build/compile_commands.json": JSON.stringify([
      { directory: "/ci/job/build", file: "../src/a.c", command: `cc -I/usr/include -I "../posix" -c ../src/a.c` },
      { directory: "C:\\ci\\job", file: "C:\\ci\\job\\src\\b.c", arguments: ["cl", "/Iwin", "/c", "src\\b.c"] },
    ]),
    "src/a.c": `#include <port.h>\n#include <event.h>`,
    "src/b.c": `#include "port.h"`,
    "posix/port.h": "",
    "win/port.h": "",
    "misc/event.h": "",
  }, ["src/a.c -> posix/port.h", "src/b.c -> win/port.h"]));

Deno.test("c: a damaged compile_commands.json is passed over", () =>
  checkGraph({ "compile_commands.json": "{", "a.c": `#include "b.h"`, "x/b.h": "" }, ["a.c -> x/b.h"]));

Deno.test("c: includes count inside code that does not parse, and not inside comments or strings", () =>
  checkGraph({
    "a.cc": `
      BEGIN_TABLE(x, { int [ = '"',
      #include "rows.inc"
      /*
      #include "no.h"
      */
      // continued \\
      #include "no.h"
      auto s = R"x(
      #include "no.h"
      )x"; auto t = "/*";
      #ifdef _WIN32
      #include "win.h"
      #endif`,
    "rows.inc": "",
    "win.h": "",
    "no.h": "",
  }, ["a.cc -> rows.inc", "a.cc -> win.h"]));

Deno.test("c: an include of a macro that an included header defines, and include_next", () =>
  checkGraph({
    "a.c": `#include "names.h"\n#include FONT_H\n#include USER_CONFIG`,
    "names.h": "#define FONT_H <lib/font.h>",
    "include/lib/font.h": `#include_next "font.h"`,
    "base/font.h": "",
  }, [
    "a.c -> names.h",
    "a.c -> include/lib/font.h",
    "a.c -> unresolved USER_CONFIG",
    "include/lib/font.h -> base/font.h",
  ]));

Deno.test("c: closed comments and strings never hide an include or move its line", async () => {
  const noise = fc.constantFrom("int a;", '/* " */', "// /*", `"/*"`, `'"'`, `"\\""`, `R"(")"`, "1'000", "");
  await fc.assert(
    fc.property(fc.array(noise), (lines) => {
      const { includes } = directivesOf([...lines, "#include <a.h>"].join("\n"));
      assert.deepEqual(includes.map(({ header, line }) => [header, line]), [["<a.h>", lines.length + 1]]);
    }),
    { seed: 1 },
  );
});

Deno.test("c: outline", () =>
  checkOutline(
    "a.c",
    `
    #define MAX(a, b) a
    typedef struct { int x; } point;
    enum colour { RED };
    static int table[] = { 1 };
    int area(void);
    static char **
    names(void) {
      int local = 1;
    }`,
    [
      "macro MAX 1-1",
      "type point 2-2",
      "enum colour 3-3",
      "variable table 4-4",
      "declaration area 5-5",
      "function names 6-9",
    ],
  ));

Deno.test("c++: outline", () =>
  checkOutline(
    "a.hpp",
    `
    namespace db {
    class DB_EXPORT Table : public Base {
      int size() const { return 0; }
      Row* find(int key);
    };
    template <class T>
    T& pick(T& a) { return a; }
    Row* Table::find(int key) {}
    Table::~Table() {}
    }`,
    [
      "namespace db 1-10",
      "class Table 2-5",
      "method size 3-3",
      "declaration find 4-4",
      "function pick 6-7",
      "method find 8-8",
      "method ~Table 9-9",
    ],
  ));

const LIBRARY = {
  "area.h": "int area(int);",
  "area.c": `#include "area.h"\nint area(int a) { return a; }\nstatic int twice(void) { return area(2); }`,
  "all.h": `#include "area.h"\n#define SQUARE(a) area(a)`,
  "main.c": `#include "all.h"\n// area(1)\nint main() { return area(1) + twice(); }`,
  "other.c": "static int area(void) { return 0; }\nint f() { return area(); }",
};

Deno.test("c: callers are found through the header that declares a function, in macros too", () =>
  checkUses(LIBRARY, "area.c", "area", ["all.h:2", "area.c:3", "main.c:3"]));

Deno.test("c: a function that no header declares has no callers elsewhere", () =>
  checkUses(LIBRARY, "area.c", "twice", []));

Deno.test("c++: callers of a method that is defined outside its class", () =>
  checkUses(
    {
      "table.h": "class Table { int find(int); };",
      "table.cc": `#include "table.h"\nint Table::find(int key) { return key; }`,
      "main.cc": `#include "table.h"\nint f(Table* t) { return t->find(1); }`,
    },
    "table.cc",
    "Table::find",
    ["main.cc:2"],
  ));
