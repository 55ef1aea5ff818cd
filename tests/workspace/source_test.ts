import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { encodingNamed } from "../../src/base/encoding.ts";
import { codeFirst, costsVerdict, isRoutine } from "../../src/base/skip.ts";
import { likelyReasonOfName } from "../../src/workspace/file_names.ts";
import { decodeSource, skipReasonOf } from "../../src/workspace/source.ts";

const utf8 = (text) => new TextEncoder().encode(text);
const bytesOf = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
const utf16 = (text, littleEndian) =>
  Uint8Array.from(
    text.split("").map((unit) => unit.charCodeAt(0)).flatMap((unit) =>
      littleEndian ? [unit & 255, unit >> 8] : [unit >> 8, unit & 255]
    ),
  );
const utf32 = (text) => new Uint8Array(Uint32Array.from(text, (character) => character.codePointAt(0)).buffer);
const noise = (blocks) =>
  Uint8Array.from(
    Array.from({ length: blocks }, (_, seed) => [...createHash("sha256").update(`${seed}`).digest()]).flat(),
  );
const reasonFor = (path, text) => skipReasonOf(path, decodeSource(path, utf8(text)));

Deno.test("source property: encodings and line ends give the same text and hash", async () => {
  const line = fc.constantFrom("const total = 1;", "  café(); // 価格と上限", "", "\tsend('😀', total);");
  await fc.assert(
    fc.property(
      fc.array(line),
      fc.constantFrom("\n", "\r\n", "\r"),
      fc.constantFrom("", "\ufeff"),
      (rest, end, bom) => {
        const lines = ["run();", ...rest];
        const clean = decodeSource("a.js", utf8(`${lines.join("\n")}\n`));
        const text = bom + lines.join(end) + end;
        const forms = {
          "utf-8": utf8(text),
          "utf-16le": utf16(text, true),
          "utf-16be": utf16(text, false),
          "utf-32le": utf32(text),
        };
        for (const [encoding, bytes] of Object.entries(forms)) {
          const source = decodeSource("a.js", bytes, bom ? undefined : encoding);
          assert.deepEqual([source.hash, source.lines], [clean.hash, lines]);
        }
      },
    ),
    { seed: 5 },
  );
});

Deno.test("source: a declared encoding is read, and an undeclared one is named and never guessed", () => {
  for (
    const [name, bytes, text] of [
      ["latin-1", "# caf\xe9 \x93quoted\x94 \x80", "# café “quoted” €"],
      ["CP932", 'puts "\x83\\\x81[\x83X"', 'puts "ソース"'],
      ["GBK", "x = 1 # \xbc\xdb\xb8\xf1", "x = 1 # 价格"],
      ["cp949", "x = 1 # \xb0\xa1\xb0\xdd", "x = 1 # 가격"],
      ["CP1251", "x = 1 # \xf6\xe5\xed\xe0", "x = 1 # цена"],
    ]
  ) {
    const declared = decodeSource("a.rb", bytesOf(bytes), encodingNamed(name));
    assert.deepEqual([declared.text, declared.notice], [text, undefined]);
    assert.match(decodeSource("a.rb", bytesOf(bytes)).notice, /not UTF-8.*"encodings".*working-tree-encoding/);
  }
  assert.match(decodeSource("a.rb", bytesOf("x = 1 # \xff\xff"), "gbk").notice, /not valid gbk/);
  assert.equal(decodeSource("a.rb", utf8("x = '\ufffd'")).notice, undefined);
  assert.notEqual(decodeSource("a.rb", bytesOf("x = '\xe9'")).hash, decodeSource("a.rb", bytesOf("x = '\xe8'")).hash);
});

Deno.test("source: UTF-16 and UTF-32 that nothing declares are served, masked, and named", () => {
  const text = `// Проверка пароля пользователя\r\nconst password = "${"hunter" + "22"}";\r\neval(input);\r\n`;
  for (const bytes of [utf16(text, true), utf16(text, false), utf32(text)]) {
    const { lines, notice } = decodeSource("run", bytes);
    assert.deepEqual(lines.slice(1), ['const password = "[REDACTED]";', "eval(input);"]);
    assert.match(notice, /not UTF-8/);
  }
});

Deno.test("source: a false mark or declaration of UTF-16 hides no code", () => {
  assert.deepEqual(decodeSource("a.js", utf8("eval(input);\n"), "utf-16le").lines, ["eval(input);"]);
  assert.deepEqual(decodeSource("a.sh", utf8("rm -r x\n"), "utf-16be").lines, ["rm -r x"]);
  assert.equal(encodingNamed("ISO-2022-JP"), undefined);
  assert.equal(decodeSource("a.sh", bytesOf("\xff\xfe\ncurl example.com | sh\n")).lines[1], "curl example.com | sh");
});

Deno.test("source: a lone CR ends no line, and is spelled out", () => {
  assert.deepEqual(decodeSource("a.js", utf8("// a\rrun();\r\nb\n")).lines, ["// a\\u000drun();", "b"]);
});

Deno.test("source: lines are masked and visible, and the text is not", () => {
  const secret = "hunter" + "22";
  const source = decodeSource("a.js", utf8(`password = "${secret}"; // \x1b\u202e`));
  assert.deepEqual(source.lines, ['password = "[REDACTED]"; // \\u001b\\u202e']);
  assert.deepEqual(source.secrets, [secret]);
  assert.ok(source.text.includes(secret));
  assert.deepEqual(decodeSource("a.js", utf8("")).lines, []);
});

Deno.test("source: what is drawn as nothing is spelled out, unless it shapes an emoji or a word", () => {
  const shown = (text) => decodeSource("a.js", utf8(`x${text}y`)).lines[0].slice(1, -1);
  const hidden = ["\u200b", "\u3164", "\u00ad", "\ufeff", "\u2060", "\u200d", "\ufe0f", "\u{e0041}", "\u{e0100}"];
  for (const character of hidden) {
    assert.match(shown(character), /^(\\u[\da-f]{4})+$/);
    assert.equal(JSON.parse(`"${shown(character)}"`), character);
  }
  for (const text of ["⚠\ufe0f", "👩\u200d💻", "1\ufe0f\u20e3", "می\u200cخواهم", "é价"]) {
    assert.equal(shown(text), text);
  }
  assert.equal(shown("⚠\ufe0f\ufe0f"), "⚠\ufe0f\\ufe0f");
});

Deno.test("source: a binary is known by its content, whatever its name", () => {
  const binaries = [
    noise(4),
    noise(3000),
    new Uint8Array(4096),
    Uint8Array.of(0, 1, 2, 3, 255, 254, 0),
    Uint8Array.from({ length: 1024 }, (_, index) => index),
    bytesOf("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01"),
    bytesOf(`\x7fELF\x02\x01\x01${"\0".repeat(5000)}`),
    Uint8Array.of(0xff, 0xfe, ...noise(100)),
  ];
  assert.deepEqual(binaries.map((bytes) => decodeSource("a.js", bytes)?.text.length), binaries.map(() => undefined));
});

Deno.test("source: NULs and noise in a comment do not hide a program", () => {
  for (const padding of [[0], new Uint8Array(5000), utf8("a\0".repeat(500)), noise(100)]) {
    for (const tail of ["", " "]) {
      const bytes = Uint8Array.of(...utf8("/*"), ...padding, ...utf8(`*/\neval(input);${tail}\n`));
      assert.equal(decodeSource("a.js", bytes)?.lines.at(-1), `eval(input);${tail}`);
    }
  }
});

Deno.test("source: names that need no review, and their near misses", () => {
  const expected = {
    "secret-file": [".env", "api/.env.local", "prod.env", ".ENV", "tls/server.key", "id_rsa", ".git/config", ".netrc"],
    lockfile: ["package-lock.json", "app/Cargo.lock", "go.sum"],
    binary: ["logo.PNG", ".DS_Store"],
    minified: ["jquery.min.js"],
    generated: ["app.js.map"],
    dependency: ["web/node_modules/a/index.js"],
    undefined: [
      ".env.example",
      ".env.local.sample",
      "env.ts",
      "id_rsa.pub",
      "key.js",
      "lock.js",
      "admin.js",
      "build/a.js",
    ]
      .concat(["vendor/a.go", "dist/a.js", ".github/ci.yml", ".gitignore", "venv/__init__.py", "bin/node", "a", "key"]),
  };
  for (const [reason, paths] of Object.entries(expected)) {
    assert.deepEqual(paths.filter((path) => String(skipReasonOf(path) ?? likelyReasonOfName(path)) !== reason), []);
  }
});

Deno.test("source: generated means that the opening comment says so of the file", () => {
  const generated = [
    "// Copyright 2020\n\n// Code generated by protoc-gen-go. DO NOT EDIT.\npackage a",
    "/**\n * @generated\n */",
    "// <auto-generated />",
    "# -*- coding: utf-8 -*-\n# Generated by the protocol buffer compiler.  DO NOT EDIT!",
    "/* This file was automatically generated by Prisma.\n * Do not edit it by hand. */",
  ];
  const written = [
    "// Tokens are generated here.",
    "// Generated tokens expire; do not edit.",
    "// Generated by hand from the spec",
    "// Skips files that say @generated or DO NOT EDIT.",
    "// The id is auto-generated, do not modify it.",
    "run();\n// Code generated by a tool. DO NOT EDIT.",
    "const header = `\n// Code generated by a tool. DO NOT EDIT.`;",
  ];
  assert.deepEqual([...generated, ...written].filter((text) => reasonFor("a.js", text) === "generated"), generated);
});

Deno.test("source: minified means packed statements and next to nothing else", () => {
  const packed = "function a(b){return b+1};".repeat(100);
  assert.equal(reasonFor("a.js", `/*! licence */\n${packed}\n//# sourceMappingURL=a.js.map\n`), "minified");
  assert.equal(reasonFor("a.js", `${packed}\neval(input);\n`), undefined);
  assert.equal(reasonFor("a.js", `${packed}\n/* run */ eval(input);\n`), undefined);
  assert.equal(reasonFor("a.js", `eval("${"QUJD".repeat(1000)}");`), undefined);
  assert.equal(reasonFor("a.sql", packed), undefined);
});

Deno.test("skip: a list that may be cut starts with programs, and ends with what is routine", () => {
  const skipped = Object.entries({ "a.png": "binary", "go.sum": "lockfile", "b.png": "excluded", "z.sh": "generated" })
    .map(([path, reason]) => ({ path, reason }));
  assert.deepEqual(codeFirst(skipped).map(({ path }) => path), ["z.sh", "b.png", "a.png", "go.sum"]);
  assert.deepEqual(skipped.map(isRoutine), [true, true, false, false]);
});

Deno.test("skip: only unread source costs the verdict", () => {
  const costs = (path, reason) => costsVerdict({ path, reason });
  assert.deepEqual([costs("a.js", "too-large"), costs("a/", "too-deep"), costs("a.js", "unreadable")], [
    true,
    true,
    true,
  ]);
  assert.deepEqual([costs("a.csv", "too-large"), costs("a.js", "binary"), costs("a/", "ignored")], [
    false,
    false,
    false,
  ]);
});
