import assert from "node:assert/strict";
import { checkGraph, checkOutline, checkUses, parsedBy } from "../support/graph.ts";

/** One file for each full name, written with dots, declaring an empty class. */
function classes(...names) {
  return Object.fromEntries(names.map((name) => {
    const segments = name.split(".");
    const type = segments.pop();
    return [`${name}.php`, `<?php ${segments.length > 0 ? `namespace ${segments.join("\\")};` : ""} class ${type} {}`];
  }));
}

const fromMain = (...names) => names.map((name) => `main.php -> ${name}.php`);

Deno.test("php: names are relative to the namespace, unless imported or absolute", () =>
  checkGraph({
    "main.php": `
      <?php namespace App;
      use Lib\\{One, Deep\\Two as Second}; use Lib\\Deep; use Vendor\\Thing;
      /** @var Documented $a */
      new One(new Second, new Deep\\Three, new \\Root, new namespace\\Own, new SIBLING, new Thing, new Hidden, "Quoted");`,
    ...classes("Lib.One", "App.One", "Lib.Deep.Two", "Lib.Deep.Three", "Root", "App.Own", "App.Sibling"),
    ...classes("App.Thing", "Hidden", "App.Documented", "App.Quoted"),
  }, fromMain("Lib.One", "Lib.Deep.Two", "Lib.Deep.Three", "Root", "App.Own", "App.Sibling")));

Deno.test("php: every place where a class is written", () => {
  const types = "Tag Base Face Mixin Prop Arg Either Ret Calls Consts Statics Is Oops".split(" ");
  return checkGraph({
    "main.php": `
      <?php #[Tag] class Main extends Base implements Face {
        use Mixin;
        private ?Prop $p;
        function run(Arg|Either $a): Ret {
          try { Calls::Method(Consts::class, Statics::$x, $a instanceof Is, $a->Method, Method: 1); } catch (Oops) {}
        }
      }`,
    ...classes(...types, "Method"),
  }, fromMain(...types));
});

Deno.test("php: each namespace of a file has its own imports", () =>
  checkGraph({
    "main.php": "<?php namespace A { use Lib\\One; } namespace B { new One; new \\D\\Second; }",
    "many.php": "<?php namespace C { class First {} } namespace D { class Second {} }",
    ...classes("Lib.One", "B.One"),
  }, fromMain("Lib.One", "B.One", "many")));

Deno.test("php: functions and constants fall back to the global ones", () =>
  checkGraph({
    "main.php": `
      <?php namespace App;
      use function Lib\\first, Lib\\second; use const Lib\\LIMIT;
      own(second(), helper(), LIMIT, DEFINED, $a->method(), Kind::MEMBER, strlen(""));`,
    "own.php": "<?php namespace App; function own() {}",
    "shadowed.php": "<?php function own() {} class K { const MEMBER = 1, DEFINED = 2; function helper() {} }",
    "second.php": "<?php namespace Lib; function second() {}",
    "limit.php": "<?php namespace Lib; const LIMIT = 1;",
    "helper.php": "<?php if (!function_exists('helper')) { function helper() {} }",
    "defined.php": "<?php define('DEFINED', 1);",
    "method.php": "<?php function method() {} const MEMBER = 1;",
  }, fromMain("own", "second", "limit", "helper", "defined")));

const COMPOSER = JSON.stringify({
  autoload: { "psr-4": { "App\\": ["src/", "lib"] }, "psr-0": { "Old_": "legacy" } },
  "autoload-dev": { "psr-4": { "App\\Tests\\": "tests" } },
});

Deno.test("php: Composer's maps choose between duplicates, and tell a missing class from a library's", () =>
  checkGraph({
    "composer.json": COMPOSER,
    "main.php": "<?php new App\\Cart(new App\\Tests\\Fake, new Old_Mail, new App\\Gone, new App\\Plugin\\X, new Twin);",
    "lib/Cart.php": "<?php namespace App; class Cart {}",
    "Cart.php": "<?php namespace App; class Cart {}",
    "tests/Fake.php": "<?php namespace App\\Tests; class Fake {}",
    "legacy/Old/Mail.php": "<?php class Old_Mail {}",
    "Mail.php": "<?php class Old_Mail {}",
    "a/Twin.php": "<?php class Twin {}",
    "b/Twin.php": "<?php class Twin {}",
  }, [
    ...fromMain("lib/Cart", "tests/Fake", "legacy/Old/Mail"),
    "main.php -> unresolved App\\Gone",
    "main.php -> unresolved Twin",
  ]));

Deno.test("php: require and include", () =>
  checkGraph({
    "web/main.php": `
      <?php
      require __DIR__ . '/beside.php';
      require_once(dirname(__FILE__, 2) . DIRECTORY_SEPARATOR . "above.php");
      include 'inc/root.php';
      include_once ROOT . '/parts/far.php';
      require __DIR__ . '/gone.php';
      require __DIR__ . '/../vendor/autoload.php';
      require "pages/$name.php"; require $file;
      // require 'commented.php';`,
    "web/beside.php": "",
    "above.php": "",
    "inc/root.php": "",
    "lib/parts/far.php": "",
    "gone.php": "",
    "web/commented.php": "",
  }, [
    ...["web/beside", "above", "inc/root", "lib/parts/far"].map((name) => `web/main.php -> ${name}.php`),
    "web/main.php -> unresolved web/gone.php",
  ]));

Deno.test("php: a script with a shebang and a syntax error", () =>
  checkGraph({
    "bin/run": "#!/usr/bin/env php\n<?php use Lib\\One;\nfunction ( { if",
    ...classes("Lib.One"),
  }, ["bin/run -> Lib.One.php"]));

Deno.test("php: one file needs only the files that declare its names", async () => {
  const files = { "main.php": "<?php\nnamespace A;\nnew One;", ...classes("A.One", "A.Two", "B.One") };
  assert.deepEqual(await parsedBy(files, ["main.php"]), ["A.One.php", "main.php"]);
});

Deno.test("php: uses go through aliases", () =>
  checkUses(
    { "main.php": "<?php use Lib\\One as First;\n// One\nnew First;\nnew \\Lib\\One;", ...classes("Lib.One") },
    "Lib.One.php",
    "One",
    ["main.php:3", "main.php:4"],
  ));

Deno.test("php: outline", () =>
  checkOutline(
    "a.php",
    `
      <?php
      #[Entity]
      class A {
        const MAX = OTHER;
        private $size;
        public function run() {}
      }
      trait T {}
      function f() {}`,
    ["class A 2-7", "constant MAX 4-4", "property size 5-5", "method run 6-6", "trait T 8-8", "function f 9-9"],
  ));
