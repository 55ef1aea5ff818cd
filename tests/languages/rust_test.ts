import assert from "node:assert/strict";
import { checkGraph, checkOutline, checkUses, parsedBy } from "../support/graph.ts";

const manifest = (name, more = "") => `[package]\nname = "${name}"\nedition = "2021"\n${more}`;

/** A library whose root declares each of these modules. */
function checkModules(modules, expected, root = "") {
  const names = Object.keys(modules);
  return checkGraph({
    "Cargo.toml": manifest("shop"),
    "src/lib.rs": names.map((name) => `pub mod ${name};\n`).join("") + root,
    ...Object.fromEntries(names.map((name) => [`src/${name}.rs`, modules[name]])),
  }, [
    ...names.map((name) => `src/lib.rs -> src/${name}.rs`),
    ...expected.map((line) => line.replace(/^(\w+) /, "src/$1.rs ").replace(/-> (\w+)$/, "-> src/$1.rs")),
  ]);
}

Deno.test("rust: where the file of a module is", () =>
  checkGraph({
    "Cargo.toml": manifest("shop"),
    "src/lib.rs": `
      mod flat; mod folder; mod gone; mod r#type;
      mod inline { mod within; }
      #[path = "other/named.rs"] pub(crate) mod renamed;
      #[cfg_attr(unix, path = "unix.rs")] #[cfg_attr(windows, path = "windows.rs")] mod sys;
      // mod unused;
      const S: &str = "mod unused;";
      include!("table.rs");`,
    "src/flat.rs": `mod child; #[path = "beside.rs"] mod b;`,
    "src/folder/mod.rs": "mod child;",
    "src/other/named.rs": "mod child;",
    ...Object.fromEntries(
      "flat/child folder/child other/child child beside type inline/within within unix windows unused table"
        .split(" ").map((name) => [`src/${name}.rs`, ""]),
    ),
  }, [
    ...["flat", "folder/mod", "type", "inline/within", "other/named", "unix", "windows", "table"]
      .map((name) => `src/lib.rs -> src/${name}.rs`),
    "src/lib.rs -> unresolved gone",
    "src/flat.rs -> src/flat/child.rs",
    "src/flat.rs -> src/beside.rs",
    "src/folder/mod.rs -> src/folder/child.rs",
    "src/other/named.rs -> src/other/child.rs",
  ]));

Deno.test("rust: modules, imports and items inside macro calls", () =>
  checkGraph({
    "Cargo.toml": manifest("shop"),
    "src/lib.rs": `
      mod user;
      cfg_if::cfg_if! { if #[cfg(unix)] { mod unix; pub use unix::*; } else { mod other; pub use other::*; } }
      fn generate() { quote! { mod quoted; } }`,
    "src/unix.rs": "feature! { pub struct Handle; }",
    "src/other.rs": "pub struct Handle;",
    "src/quoted.rs": "",
    "src/user.rs": "use crate::Handle;",
  }, [
    ...["user", "unix", "other"].map((name) => `src/lib.rs -> src/${name}.rs`),
    "src/user.rs -> src/unix.rs",
    "src/user.rs -> src/other.rs",
  ]));

Deno.test("rust: a module that is declared for several configurations sees its own private names", () =>
  checkGraph({
    "src/lib.rs": "#[cfg(a)] pub mod sync; #[cfg(b)] mod sync; #[cfg(doc)] mod sync {}",
    "src/sync.rs": "mod chan; mod list;",
    "src/sync/chan.rs": "use crate::sync::list;",
    "src/sync/list.rs": "",
  }, [
    "src/lib.rs -> src/sync.rs",
    "src/sync.rs -> src/sync/chan.rs",
    "src/sync.rs -> src/sync/list.rs",
    "src/sync/chan.rs -> src/sync/list.rs",
  ]));

Deno.test("rust: use trees and paths lead through re-exports to the defining file", () =>
  checkModules({
    user: `
      use crate::{barrel::{Renamed, Starred}, whole::{self as w}, kinds::Kind::*};
      use std::fmt; use rand::rand;
      fn f() { super::barrel::deep::run(); <u8 as crate::traits::Shape>::area(); fmt::format(); }`,
    barrel: "pub use crate::named::Original as Renamed; pub use super::starred::*; pub use crate::far as deep;",
    named: "pub struct Original;",
    starred: "pub enum Starred {}",
    whole: "",
    kinds: "pub enum Kind { A }",
    far: "pub const fn run() {}",
    traits: "pub trait Shape { fn area(); }",
    fmt: "pub fn format() {}",
  }, [
    ...["named", "starred", "whole", "kinds", "far", "traits"].map((name) => `user -> ${name}`),
    ...["named", "starred", "far"].map((name) => `barrel -> ${name}`),
  ]));

Deno.test("rust: globs may form a cycle, bring in no private name, and give way to a module's own", () =>
  checkModules({
    user: "use crate::a::*; fn own() {} fn f() { own(); Shared::new(); hidden(); x.method(); }",
    a: "pub use crate::b::*; pub use crate::c::*; pub use crate::d::*;",
    b: "pub use crate::a::*; pub fn own() {} pub fn method() {}",
    c: "fn hidden() {} struct S; impl S { pub fn hidden() {} } fn g() { pub struct Shared; }",
    d: "pub(crate) struct Shared;",
  }, ["user -> a", "user -> d", "a -> b", "a -> c", "a -> d", "b -> a"]));

Deno.test("rust: a module with many globs", () => {
  const names = Array.from({ length: 20 }, (_, i) => `m${i}`);
  return checkModules(
    {
      user: "use crate::{Sought, Far};",
      far: "pub struct Far;",
      ...Object.fromEntries(names.map((name) => [name, "struct Sought;"])),
      m7: "pub struct Sought;",
      m9: "pub use crate::far::*;",
    },
    ["user -> m7", "user -> far", "m9 -> far"],
    names.map((name) => `pub use ${name}::*;`).join(""),
  );
});

Deno.test("rust: an import holds in its own block or module", () =>
  checkModules({
    user: `
      fn f(_: [u8; 2]) { use crate::a::inner as m; m::run(); }
      fn g() { m::other(); }
      mod tests { use super::*; fn t() { super::super::b::go(); } }`,
    a: "pub mod inner { pub use crate::c::run; pub use crate::d::other; }",
    b: "pub fn go() {}",
    c: "pub fn run() {}",
    d: "pub fn other() {}",
  }, ["user -> a", "user -> b", "user -> c", "a -> c", "a -> d"]));

Deno.test("rust: a missing name is unresolved, unless a macro or another crate may supply it", () =>
  checkModules({
    user: "use crate::plain::Gone; use crate::made::ByMacro; use crate::open::Foreign; use crate::passes::Rng;",
    plain: "",
    made: "define!(ByMacro);",
    open: "pub use other::*;",
    passes: "pub use rand::Rng;",
  }, [
    ...["plain", "made", "open", "passes"].map((name) => `user -> ${name}`),
    "user -> unresolved crate::plain::Gone",
  ]));

Deno.test("rust: a weak keyword may name a module, and a derive is named by its attribute", () =>
  checkModules({
    user: "use crate::derives::Shape; use crate::*; fn f() { default::run(); }",
    default: 'pub unsafe extern "C" fn run() {}',
    derives: "#[proc_macro_derive(Shape)] pub fn derive_shape() {}",
  }, ["user -> default", "user -> derives", "user -> lib"]));

Deno.test("rust: macros, by name and by path", () =>
  checkModules({
    macros: "#[macro_export] macro_rules! log { () => { $crate::sink::write(); struct Made; sink::other() } }",
    sink: "pub fn write() {}",
    bare: "fn f() { log!(); }",
    pathed: "use crate::log;",
    namesake: "fn f() { log(); println!(); }",
  }, ["macros -> sink", "bare -> macros", "pathed -> macros"]));

Deno.test("rust: in the 2015 edition, imports start at the root", () =>
  checkGraph({
    "Cargo.toml": `[package]\nname = "old"\n[dependencies]\nutil = { path = "util" }`,
    "src/lib.rs": "extern crate util as tools; mod a; mod b; mod c;",
    "src/a.rs": "use b::B; use tools::Tool; fn f() { ::c::run(); }",
    "src/b.rs": "pub struct B;",
    "src/c.rs": "pub fn run() {}",
    "util/Cargo.toml": manifest("util"),
    "util/src/lib.rs": "pub struct Tool;",
  }, [
    ...["src/a.rs", "src/b.rs", "src/c.rs", "util/src/lib.rs"].map((path) => `src/lib.rs -> ${path}`),
    ...["src/b.rs", "src/c.rs", "util/src/lib.rs"].map((path) => `src/a.rs -> ${path}`),
  ]));

Deno.test("rust: a workspace with path, inherited, renamed and patched dependencies", () =>
  checkGraph({
    "Cargo.toml": `
      [workspace]
      package.edition = "2021"
      dependencies.shop-core = { path = "core" }
      [patch.crates-io]
      patched = { path = "fork" }`,
    "app/Cargo.toml": `
      [package]
      name = "app"
      edition.workspace = true
      [dependencies]
      shop-core.workspace = true
      patched = "1"
      published = "1"
      [target.'cfg(unix)'.dev-dependencies]
      short-name = { package = "long", path = "../long" }`,
    "app/src/main.rs": "use shop_core::*; use cart::*; use {short_name::L, patched::P, published::X}; type T = Cart;",
    "core/Cargo.toml": manifest("shop-core"),
    "core/src/lib.rs": "pub mod cart;",
    "core/src/cart.rs": "pub struct Cart;",
    "long/Cargo.toml": manifest("long", `[lib]\npath = "long.rs"`),
    "long/long.rs": "pub struct L;",
    "fork/Cargo.toml": manifest("patched"),
    "fork/src/lib.rs": "pub struct P;",
    "published/Cargo.toml": manifest("published"),
    "published/src/lib.rs": "pub struct X;",
  }, [
    ...["core/src/lib.rs", "core/src/cart.rs", "long/long.rs", "fork/src/lib.rs"].map((to) =>
      `app/src/main.rs -> ${to}`
    ),
    "core/src/lib.rs -> core/src/cart.rs",
  ]));

Deno.test("rust: binaries, tests and examples are crates of their own", () =>
  checkGraph({
    "Cargo.toml": manifest("my-shop", `[[bin]]\nname = "tool"\npath = "src/tool.rs"`),
    "src/lib.rs": "pub struct Item;",
    "src/main.rs": "mod cli; struct Item;",
    "src/cli.rs": "use crate::Item;",
    "src/tool.rs": "mod helper;",
    "src/helper.rs": "",
    "src/bin/other.rs": "use my_shop::Item;",
    "tests/it.rs": "mod common;",
    "tests/common/mod.rs": "use my_shop::Item;",
    "examples/demo/main.rs": "fn main() { my_shop::Item::new(); }",
  }, [
    "src/main.rs -> src/cli.rs",
    "src/cli.rs -> src/main.rs",
    "src/tool.rs -> src/helper.rs",
    "tests/it.rs -> tests/common/mod.rs",
    ...["src/bin/other.rs", "tests/common/mod.rs", "examples/demo/main.rs"].map((from) => `${from} -> src/lib.rs`),
  ]));

Deno.test("rust: no manifest, a module that no `mod` declares, and a syntax error", () =>
  checkGraph({
    "lib.rs": "mod a; declare!(b);",
    "a.rs": "pub struct A;",
    "b.rs": "use crate::a::A;\nfn broken( { if",
  }, ["lib.rs -> a.rs", "b.rs -> a.rs"]));

Deno.test("rust: of another package, only the modules on the path are parsed", async () => {
  const files = {
    "app/Cargo.toml": manifest("app", `[dependencies]\nlib = { path = "../lib" }`),
    "app/src/main.rs": "use lib::a::A;",
    "lib/Cargo.toml": manifest("lib"),
    "lib/src/lib.rs": "pub mod a; pub mod b;",
    "lib/src/a.rs": "pub struct A;",
    "lib/src/b.rs": "pub struct B;",
  };
  assert.deepEqual(await parsedBy(files, ["app/src/main.rs"]), ["app/src/main.rs", "lib/src/a.rs", "lib/src/lib.rs"]);
});

Deno.test("rust: uses go through renamed re-exports", () =>
  checkUses(
    {
      "src/lib.rs": "mod a; mod b; mod c;\npub use a::total as sum;",
      "src/a.rs": "pub fn total() {}",
      "src/b.rs": "use crate::sum as add;\nfn f() { add(); }\nfn g() { other::total(); }",
      "src/c.rs": "fn f() { crate::sum(); }\nfn g() { crate::a::total(); }",
    },
    "src/a.rs",
    "total",
    ["src/b.rs:2", "src/c.rs:1", "src/c.rs:2", "src/lib.rs:2"],
  ));

Deno.test("rust: outline", () =>
  checkOutline(
    "a.rs",
    `
      #[derive(Debug)]
      struct A<T>(T);
      impl<T> A<T> {
        fn new() {}
      }
      trait Shape {
        fn area();
      }
      mod tests {
        #[test]
        fn works() {}
      }
      macro_rules! m { () => {} }`,
    [
      "struct A 1-2",
      "impl A 3-5",
      "method new 4-4",
      "trait Shape 6-8",
      "method area 7-7",
      "module tests 9-12",
      "function works 10-11",
      "macro m 13-13",
    ],
  ));
