import assert from "node:assert/strict";
import * as fc from "fast-check";
import { buildTogether, constraintIn } from "../../src/languages/go/constraints.ts";
import { checkGraph, checkOutline, checkUses, parsedBy } from "../support/graph.ts";

const MODULE = { "go.mod": "module example.com/shop // ours\n" };

Deno.test("go: an import leads to the files that declare the names used", () =>
  checkGraph({
    ...MODULE,
    "main.go": `
      package main
      import (
        "fmt"
        "example.com/shop/go-cart"
        money "example.com/shop/price"
        "example.com/shop/gone"
        "example.com/shopping/tax"
      )
      func main() { fmt.Println(cart.New(), money.Net, money.Removed, gone.X, tax.Rate) }`,
    "go-cart/cart.go": "package cart\nfunc New() {}",
    "go-cart/other.go": "package cart\nfunc Other() {}",
    "go-cart/gen.go": "//go:build ignore\n\npackage main\nfunc New() {}",
    "price/net.go": "package price; const (Gross = 2; Net = 1)",
    "price/net_test.go": "package price\nvar Removed int",
    "tax/tax.go": "package tax\nvar Rate int",
  }, [
    "main.go -> go-cart/cart.go",
    "main.go -> price/net.go",
    "main.go -> unresolved example.com/shop/gone",
    "main.go -> unresolved money.Removed",
  ]));

Deno.test("go: what only looks like a declaration in an imported package is none", () =>
  checkGraph({
    ...MODULE,
    "main.go": `package main\nimport "example.com/shop/a"\nvar _ = a.Name`,
    "a/real.go": "package a\n\nvar ( // grouped\n\tquote = '`'\n\tOther, Name int\n)\n",
    "a/field.go": "package a\n\nconst (\n\tx = 1\n)\n\ntype T struct {\n\tName int\n}\n",
    "a/text.go": "package a\n\nvar s = `\nfunc Name() {}\n`\n\n/*\nvar Name int\n*/\n",
  }, ["main.go -> a/real.go"]));

Deno.test("go: dot imports bring in names, and blank imports the whole package", () =>
  checkGraph({
    ...MODULE,
    "main.go": `package main\nimport . "example.com/shop/a"\nimport _ "example.com/shop/b"\nvar x = Used + hidden`,
    "a/used.go": "package a\nvar Used int",
    "a/hidden.go": "package a\nvar hidden int",
    "b/init.go": "package b\nfunc init() {}",
    "b/init_test.go": "package b",
  }, ["main.go -> a/used.go", "main.go -> b/init.go"]));

Deno.test("go: locals, fields, keys, labels and type parameters are not uses of the package's names", () =>
  checkGraph({
    "names.go": "package p\nvar a, b, c, d, e, f, g, h, T, R, field, label, inner int",
    "hidden.go": `
      package p
      type box[T any] struct { field T }
      func (a *box[R]) run(b int, c ...R) (d int) {
        e, _ := b, c
        for f := range c { _ = f }
        switch g := any(a).(type) { case int: _ = g }
        select { case h := <-make(chan int): _ = h }
        type inner func(g int)
        label: for { break label }
        _ = box[inner]{field: nil}
        _ = []struct{ T int }{{T: 1}}
        return d + e
      }`,
    "after_block.go": "package p\nfunc one() { { a := 1; _ = a }; _ = a }",
    "initializer.go": "package p\nfunc two() { b := b; _ = b }",
    "assignment.go": "package p\nfunc three(s []int) { for c = range s {} }",
    "map_key.go": "package p\nvar four = map[int]int{field: 1}",
    "named_map.go": "package p\ntype table map[int]int\nvar five = table{d: 1}",
  }, ["after_block", "initializer", "assignment", "map_key", "named_map"].map((name) => `${name}.go -> names.go`)));

Deno.test("go: a parameter hides a package in the body, and not in the signature", () =>
  checkGraph({
    ...MODULE,
    "main.go": `package main\nimport "example.com/shop/url"\nfunc f(url *url.URL) { _ = url.Path }`,
    "url/url.go": "package url\ntype URL struct{ Path string }",
    "url/path.go": "package url\nfunc Path() {}",
  }, ["main.go -> url/url.go"]));

Deno.test("go: tests see more than the package does", () =>
  checkGraph({
    ...MODULE,
    "p/p.go": "package p\nfunc Run() { helper() }\nfunc secret() {}",
    "p/export_test.go": "package p\nvar Secret = secret\nfunc helper() {}",
    "p/p_test.go": `package p_test\nimport "example.com/shop/p"\nvar _, _ = p.Secret, fixture`,
    "p/fixture_test.go": "package p_test\nvar fixture = secret",
  }, ["p/export_test.go -> p/p.go", "p/p_test.go -> p/export_test.go", "p/p_test.go -> p/fixture_test.go"]));

Deno.test("go: a file depends on each twin that can be built with it", () =>
  checkGraph({
    "portable.go": "package p\nvar _ = open",
    "user_linux_arm.go": "package p\nvar _, _ = open, checked",
    "racy.go": "//go:build race\n\npackage p\nvar _ = checked",
    "open_unix.go": "//go:build unix\n\npackage p\nvar open int",
    "open_windows.go": "package p\nvar open int",
    "_draft.go": "package p\nvar open int",
    "on.go": "// +build race,amd64 race,arm64\n\npackage p\nvar checked int",
    "off.go": "//go:build !race\n\npackage p\nvar checked int",
  }, [
    "portable.go -> open_unix.go",
    "portable.go -> open_windows.go",
    "user_linux_arm.go -> open_unix.go",
    "user_linux_arm.go -> off.go",
    "racy.go -> on.go",
  ]));

Deno.test("go: a method is an edge where nothing else can be meant", () =>
  checkGraph({
    ...MODULE,
    "main.go": `package main\nimport "example.com/shop/p"\nfunc main() { p.New().Close() }`,
    "p/server.go": "package p\ntype Server struct{}\nfunc New() *Server { return nil }",
    "p/close.go": "package p\nfunc (s *Server) Close() {}\nfunc (s *Server) drain() {}",
    "p/drains.go": "package p\nfunc f() { New().drain() }",
    "p/file.go": `package p\nimport "os"\nfunc g(f *os.File) { f.Close() }`,
  }, [
    "main.go -> p/server.go",
    "main.go -> p/close.go",
    "p/close.go -> p/server.go",
    "p/drains.go -> p/server.go",
    "p/drains.go -> p/close.go",
  ]));

Deno.test("go: a workspace, replace directives and vendor", () =>
  checkGraph({
    "go.work": "go 1.22\nuse (\n\t./app\n\t./lib\n)\n",
    "app/go.mod": `module x.io/app\nrequire x.io/app/v2 v2.0.0\nreplace (\n\tx.io/old v1.0.0 => ../fork\n)\n`,
    "app/main.go": `
      package main
      import ("x.io/lib"; "x.io/old"; "x.io/unused"; "y.io/dep"; "x.io/app/v2")
      var _ = lib.A + old.A + unused.A + dep.A + app.A`,
    "app/vendor/y.io/dep/a.go": "package dep\nvar A int",
    "lib/go.mod": "module x.io/lib",
    "lib/a.go": "package lib\nvar A int",
    "fork/go.mod": "module x.io/fork",
    "fork/a.go": "package old\nvar A int",
    "unused/go.mod": "module x.io/unused",
    "unused/a.go": "package unused\nvar A int",
  }, ["app/main.go -> lib/a.go", "app/main.go -> fork/a.go", "app/main.go -> app/vendor/y.io/dep/a.go"]));

Deno.test("go: the standard library's own tree", () =>
  checkGraph({
    "src/go.mod": "module std",
    "src/fmt/print.go": "package fmt\nfunc Print() {}",
    "src/cmd/go.mod": "module cmd",
    "src/cmd/vet/main.go": `package main\nimport ("fmt"; "cmd/base"; "C")\nvar _, _ = fmt.Print, base.Exit`,
    "src/cmd/base/base.go": "package base\nfunc Exit() {}",
  }, ["src/cmd/vet/main.go -> src/fmt/print.go", "src/cmd/vet/main.go -> src/cmd/base/base.go"]));

Deno.test("go: a checkout without go.mod", () =>
  checkGraph({
    "shop.go": "package shop\nfunc New() {}",
    "errors/errors.go": "package errors\nfunc New() {}",
    "cmd/main.go": `package main\nimport ("x.io/me/shop"; "x.io/me/shop/errors")\nvar _, _ = shop.New, errors.New`,
    "cmd/other.go": `package main\nimport ("errors"; o "x.io/you/other")\nvar _, _ = errors.New, o.New`,
  }, ["cmd/main.go -> shop.go", "cmd/main.go -> errors/errors.go"]));

Deno.test("go: a long function keeps its locals to its end", () =>
  checkGraph({
    "long.go": `package p\nfunc f(a int) {\n${"_ = a\n".repeat(1200)}_ = b\n}`,
    "a.go": "package p\nvar a int",
    "b.go": "package p\nvar b int",
  }, ["long.go -> b.go"]));

Deno.test("go: a syntax error costs no import", () =>
  checkGraph({
    ...MODULE,
    "main.go": `package main\nimport "example.com/shop/a"\nfunc f() { a.Run(); if { }\nfunc g( {`,
    "a/a.go": "package a\nfunc Run() {}",
  }, ["main.go -> a/a.go"]));

Deno.test("go: one package needs only its own files", async () => {
  const files = {
    ...MODULE,
    "a/a.go": `package a\nimport "example.com/shop/b"\nvar _ = b.Used`,
    "b/used.go": `package b\nimport "example.com/shop/c"\nvar Used = c.C`,
    "b/unused.go": "package b\nvar Unused int",
    "c/c.go": "package c\nvar C int",
  };
  assert.deepEqual(await parsedBy(files, ["a/a.go"]), ["a/a.go"]);
});

Deno.test("go: uses go through renamed imports, and leave out namesakes", () =>
  checkUses(
    {
      ...MODULE,
      "cart/cart.go": "package cart\nfunc New() {}",
      "cart/more.go": `package cart\nimport "errors"\nvar _ = errors.New\nvar _ = New`,
      "main.go": `package main\nimport (c "example.com/shop/cart"; "errors")\nvar _ = c.New\nvar _ = errors.New`,
    },
    "cart/cart.go",
    "New",
    ["cart/more.go:4", "main.go:3"],
  ));

Deno.test("go: outline", () =>
  checkOutline(
    "a.go",
    `
      package a
      const A, B = 1, C
      var (
        x = y
      )
      type Shape interface { Area() int }
      type Box struct{}
      type ID = string
      func (b *Box) Area() int {
        var local int
        return local
      }
      func New() {}`,
    [
      "constant A 2-2",
      "constant B 2-2",
      "variable x 4-4",
      "interface Shape 6-6",
      "method Area 6-6",
      "struct Box 7-7",
      "type ID 8-8",
      "method Area 9-12",
      "function New 13-13",
    ],
  ));

Deno.test("go: a constraint never builds with its negation, and any text is safe", async () => {
  const { expression } = fc.letrec((tie) => ({
    expression: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom("linux", "unix", "windows", "arm64", "race", "cgo"),
      tie("expression").map((inner) => `!${inner}`),
      fc.tuple(tie("expression"), fc.constantFrom("&&", "||"), tie("expression")).map((parts) => `(${parts.join("")})`),
    ),
  }));
  await fc.assert(fc.property(expression, (written) => !buildTogether(written, `!${written}`)), { seed: 1 });
  await fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."a!()&|, ") }), (text) => {
      assert.equal(typeof buildTogether("linux", constraintIn(`//go:build ${text}`) ?? ""), "boolean");
    }),
    { seed: 1 },
  );
});
