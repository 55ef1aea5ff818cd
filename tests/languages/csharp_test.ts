import assert from "node:assert/strict";
import * as fc from "fast-check";
import { flattenConditionals } from "../../src/languages/shared/conditionals.ts";
import { checkGraph, checkOutline, checkUses, parsedBy } from "../support/graph.ts";

/** One file for each full name, declaring an empty class. */
function classes(...names) {
  return Object.fromEntries(names.map((name) => {
    const [, namespace, type] = /^(?:(.*)\.)?(\w+)$/.exec(name);
    return [`${name}.cs`, `${namespace ? `namespace ${namespace};` : ""} public class ${type} {}`];
  }));
}

const fromMain = (...names) => names.map((name) => `Main.cs -> ${name}.cs`);

Deno.test("csharp: namespaces are searched from the inside out, with each one's usings", () =>
  checkGraph({
    "Main.cs": `
      using Lib;
      namespace Shop.Web { using Data;
        namespace Pages { class Main { Near a; Outer b; Row c; Tool d; Data.Table e; global::Near f; Deep g; } }
      }`,
    ...classes("Shop.Web.Pages.Near", "Shop.Near", "Near", "Shop.Outer", "Lib.Outer", "Shop.Data.Row", "Lib.Tool"),
    ...classes("Shop.Data.Table", "Lib.Unused", "Lib.Inner.Deep"),
  }, fromMain("Shop.Web.Pages.Near", "Shop.Outer", "Shop.Data.Row", "Lib.Tool", "Shop.Data.Table", "Near")));

Deno.test("csharp: aliases, static usings, and two usings that offer one name", () =>
  checkGraph({
    "Main.cs": `
      using Timer = System.Timers.Timer; using Short = Lib.Long; using L = Lib;
      using static Lib.Statics; using Lib; using Other;
      class Main { Timer a; Short b; L.ByAlias c; Held d; Both e; }`,
    "Lib.Statics.cs": "namespace Lib; static class Statics { public class Held {} }",
    ...classes("Lib.Timer", "Lib.Long", "Lib.ByAlias", "Lib.Both", "Other.Both"),
  }, [...fromMain("Lib.Long", "Lib.ByAlias", "Lib.Statics"), "Main.cs -> unresolved Both"]));

Deno.test("csharp: global usings hold in their own project only", () =>
  checkGraph({
    "app/App.csproj": `<Project><Using Include="Built" /><!-- <Using Include="Off" /> --></Project>`,
    "app/Usings.cs": "global using Lib;\nglobal using Id = Lib.Key;",
    "app/Main.cs": "class Main { Tool a; Made b; Dark c; }",
    "app/Aliased.cs": "class Aliased { Id id; }",
    "tests/Tests.csproj": "<Project />",
    "tests/Test.cs": "class Test { Tool a; Made b; }",
    ...classes("Lib.Tool", "Lib.Key", "Built.Made", "Off.Dark"),
  }, [
    "app/Main.cs -> Lib.Tool.cs",
    "app/Main.cs -> Built.Made.cs",
    "app/Usings.cs -> Lib.Key.cs",
    "app/Aliased.cs -> Lib.Key.cs",
  ]));

Deno.test("csharp: of duplicates, the one in a referenced project wins", () =>
  checkGraph({
    "app/App.csproj": `<Project><ProjectReference Include="..\\one\\One.csproj" /></Project>`,
    "app/Main.cs": "class Main { Twin t; }",
    "one/One.csproj": "",
    "one/Twin.cs": "class Twin {}",
    "two/Two.csproj": "",
    "two/Twin.cs": "class Twin {}",
    "Torn.cs": "class Torn { Twin t; }",
  }, ["app/Main.cs -> one/Twin.cs", "Torn.cs -> unresolved Twin"]));

Deno.test("csharp: a reference that every project shares is followed once, wherever it leads", () =>
  checkGraph({
    "Directory.Build.props": `<Project>
      <ProjectReference Include="$(MSBuildThisFileDirectory)src/one/One.csproj" />
      <ProjectReference Include="$(Unknown)tools/Tools.csproj" />
    </Project>`,
    "app/App.csproj": "",
    "app/Main.cs": "class Main { Twin t; }",
    "src/one/One.csproj": "",
    "src/one/Twin.cs": "class Twin {}",
    "two/Two.csproj": "",
    "two/Twin.cs": "class Twin {}",
  }, ["app/Main.cs -> src/one/Twin.cs"]));

Deno.test("csharp: arity tells types apart, and attributes may drop their suffix", () =>
  checkGraph({
    "Main.cs": `[Audit(Named = 1)] class Main { Result<int> a; object b = typeof(Result<,,>); Handler h; }`,
    "One.cs": "class Result<T> {}",
    "Two.cs": "class Result<T, U> {}",
    "Three.cs": "record struct Result<T, U, V>;",
    "Delegates.cs": "delegate (int, int) Handler(int a);",
    ...classes("Result", "AuditAttribute", "Audit", "Named"),
  }, fromMain("One", "Three", "AuditAttribute", "Delegates")));

Deno.test("csharp: every place where a type is written", () => {
  const types = "Base Bound Ret Arg Many Item Is As Cast Made Static Pattern Case Named Oops Each Out Face".split(" ");
  return checkGraph({
    "Main.cs": `
      record Main<T>(int x) : Base(x) where T : Bound {
        Ret Face.Run(Arg? a, params Many[] m) {
          F<Item>(a is Is, a as As, (Cast) a, new Made(), Static.Go(), nameof(Named), out Out o);
          if (a is Pattern { Length: 1 } p) {}
          switch (a) { case Case c: break; }
          try {} catch (Oops) {}
          foreach (Each e in m) {}
        }
      }`,
    ...classes(...types, "Length"),
  }, fromMain(...types));
});

Deno.test("csharp: members, locals and type parameters hide types, but `Color Color` does not", () =>
  checkGraph({
    "Main.cs": `
      class Main<T> : Base {
        class Nested {}
        string Name { get; }
        T a; Nested b; Entry c; Secret d;
        void Run(string Param) {
          var Local = new X { Field = Lone };
          Use(Name.Length, Param.Length, Local.Field, Inherited.Length, Color.Red, Label: Method());
          Each(Lambda => Lambda.Length);
        }
      }`,
    "Base.cs": "class Base { protected class Entry {} class Secret {} public string Inherited; public Color Color; }",
    ...classes(..."T Nested Name Entry Secret Param Local Field Lone Inherited Color Label Method Lambda".split(" ")),
  }, [...fromMain("Base", "Secret", "Color"), "Base.cs -> Color.cs"]));

Deno.test("csharp: of a partial type, the parts with the members that are used", () =>
  checkGraph({
    "A.cs": "partial class Big { public static void One() { Two(); } }",
    "B.cs": "partial class Big { public static void Two() {} }",
    "C.cs": "partial class Big { public class Inner {} }",
    "Calls.cs": "class Calls { Big.Inner i; void F() { Big.One(); } }",
    "Holds.cs": "class Holds { Big big; }",
  }, [
    "A.cs -> B.cs",
    "Calls.cs -> A.cs",
    "Calls.cs -> C.cs",
    "Holds.cs -> A.cs",
    "Holds.cs -> B.cs",
    "Holds.cs -> C.cs",
  ]));

Deno.test("csharp: an extension method counts where it is in reach and nothing else has its name", () =>
  checkGraph({
    "Main.cs": "using Lib; class Main { void F() { services?.AddShop(); items.Where(); cart.Total(); x.Far(); } }",
    "Shop.cs": "namespace Lib; static class Shop { public static void AddShop(this object o) {} }",
    "Linq.cs": "namespace Lib; static class Linq { public static void Where(this int o) {} }",
    "Sums.cs": "namespace Lib; static class Sums { public static void Total(this int o) {} }",
    "Cart.cs": "class Cart { public int Total() => 0; }",
    "Far.cs": "namespace Away; static class Distant { public static void Far(this int o) {} }",
  }, fromMain("Shop")));

Deno.test("csharp: code under every #if is read, even where the branches split a declaration", () =>
  checkGraph({
    "Main.cs": `
      #if NEW
      class Main : IDisposable {
      #else
      class Main : Old {
      #endif
      #if DEBUG
        Debug a;
      #elif TRACE_ON
        Trace a;
      #endif
        After b;
      }`,
    ...classes("Old", "Debug", "Trace", "After", "TRACE_ON"),
  }, fromMain("Old", "Debug", "Trace", "After")));

Deno.test("csharp: flattening #if only ever comments lines out", async () => {
  const line = fc.constantFrom("#if A", "#if !A", "#elif B", "#else", "#endif", "class A {", "}", "f(", "x;", `"{`, "");
  await fc.assert(
    fc.property(fc.array(line, { maxLength: 30, size: "max" }), (lines) => {
      const flat = flattenConditionals(lines.join("\n"));
      assert.equal(flat.replace(/^\/\//gm, ""), lines.join("\n"));
      assert.doesNotMatch(flat, /^#if/m);
    }),
    { seed: 1 },
  );
});

Deno.test("csharp: one file needs only the files that declare its names", async () => {
  const files = { "Main.cs": "using Lib; class Main { Tool t; }", ...classes("Lib.Tool", "Lib.Unused") };
  assert.deepEqual(await parsedBy(files, ["Main.cs"]), ["Lib.Tool.cs", "Main.cs"]);
});

Deno.test("csharp: uses go through aliases and short attribute names", () =>
  checkUses(
    {
      "Audit.cs": "namespace Lib; class AuditAttribute {}",
      "A.cs": "using Lib;\n[Audit]\nclass A {}",
      "B.cs": "using Log = Lib.AuditAttribute;\nclass B {\n  Log log;\n}",
    },
    "Audit.cs",
    "AuditAttribute",
    ["A.cs:2", "B.cs:3"],
  ));

Deno.test("csharp: outline", () =>
  checkOutline(
    "A.cs",
    `
      namespace N;
      [Serializable]
      class A {
        int size;
        public int Size => size;
        A() {}
        void Run() {
          void Step() {}
        }
      }
      interface I {}`,
    [
      "class A 2-10",
      "field size 4-4",
      "property Size 5-5",
      "constructor A 6-6",
      "method Run 7-9",
      "function Step 8-8",
      "interface I 11-11",
    ],
  ));

Deno.test("c#: files under conditions that exclude each other have no edge", () =>
  checkGraph({
    "Token.cs": "using System;\n#if !(MODERN || CORE) // A polyfill.\nclass Token {}\n#endif",
    "Modern.cs": "#if MODERN && (A || !B)\nclass Modern { Token t; }\n#endif",
    "Maybe.cs": "#if MODERN || EDITOR\nclass Maybe { Token t; }\n#endif",
    "Both.cs": "#if MODERN\nclass Both {}\n#else\nclass Both { Token t; }\n#endif",
    "Part.cs": "#if MODERN\nclass First { Token t; }\n#endif\nclass Second { Token t; }",
    "Own.cs": "#define MODERN\n#if MODERN\nclass Own { Token t; }\n#endif",
    "Equal.cs": "#if MODERN == false\nclass Equal { Token t; }\n#endif",
  }, ["Maybe", "Both", "Part", "Own", "Equal"].map((name) => `${name}.cs -> Token.cs`)));

Deno.test("c#: of a type that is declared for each platform, a port uses its own", () =>
  checkGraph({
    "A.cs": "#if WINDOWS\nclass Clock {}\n#endif",
    "B.cs": "#if !WINDOWS\nclass Clock {}\n#endif",
    "Port.cs": "#if WINDOWS\nclass Port { Clock c; }\n#endif",
  }, ["Port.cs -> A.cs"]));
