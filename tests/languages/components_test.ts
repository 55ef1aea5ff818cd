import assert from "node:assert/strict";
import * as fc from "fast-check";
import { astroScript } from "../../src/languages/components/astro.ts";
import { svelteScript } from "../../src/languages/components/svelte.ts";
import { vueScript } from "../../src/languages/components/vue.ts";
import { leadsOf } from "../leads/check_leads.ts";
import { checkGraph, checkUses, dedent } from "../support/graph.ts";

const PRICE = { "price.ts": "export function total(n?: number) {\n  return n;\n}\n" };

/** Expects the uses of `total` on exactly the lines that end in "<=". */
function checkMarkedUses(path, marked) {
  const lines = dedent(marked).split("\n");
  const expected = lines.flatMap((line, index) => line.endsWith("<=") ? [`${path}:${index + 1}`] : []);
  const text = lines.map((line) => line.replace(/ +<=$/, "")).join("\n");
  return checkUses({ ...PRICE, [path]: text }, "price.ts", "total", expected);
}

Deno.test("Vue: uses in the template, at their lines", () =>
  checkMarkedUses(
    "App.vue",
    `
    <template>
      <p title="total(1)">it's the total(1) {{ "total" }}</p>
      <!-- {{ total(1) }} -->
      <p>{{ total(1) }}</p>                            <=
      <input
        v-if="a > b"
        :value="total(2)"                              <=
        @keyup.enter="if (a) { total(3); b() }"        <=
        v-bind:[total]="1"                             <=
        :total                                         <=
      >
      <user-card :total="1" #default="{ total }" />
      <li v-for="(a, i) in total(4)" :key="a.total" /> <=
      <pre v-pre>{{ total(5) }}</pre>
      {{
        total(6)                                       <=
      }}
    </template>
    <script setup lang="ts">
    import { total } from "./price";
    const sum = total(7)                               <=
    </script>
    <style>.total { color: total(1) }</style>`,
  ));

Deno.test("Svelte: uses in blocks, directives and attributes, at their lines", () =>
  checkMarkedUses(
    "App.svelte",
    `
    <script>
      import { total } from "./price";
    </script>
    <p class="total">it's the total(1) {"}"}</p>
    {#if total(1) > 0}                                 <=
      <p class="a {total(2)} b" />                     <=
    {:else if total(3)}                                <=
      {@const sum = total(4)}                          <=
    {/if}
    {#each total(5) as { a }, i (a)}                   <=
      <Card {total} />                                 <=
      <Card total="1" />
      <Card {...total(6)} />                           <=
    {/each}
    <div use:total />                                  <=
    <div on:total={() => {
      total(7);                                        <=
    }} />
    {$total}                                           <=
    {#snippet row(total)}{/snippet}`,
  ));

Deno.test("Astro: uses in the front matter and in markup inside code, at their lines", () =>
  checkMarkedUses(
    "Page.astro",
    `
    ---
    import { total } from "./price";
    const sum = total(1);                              <=
    ---
    <p title="{total(1)}">it's the total(1)</p>
    {items.map((item) => (
      <li>it's total(1)<br>
        {total(item)}                                  <=
      </li>
      <Card size={total(2)} />                         <=
    ))}
    {a < b && total(3)}                                <=
    <code is:raw>{total(4)}</code>`,
  ));

Deno.test("components give edges from markup and front matter, and none from text", () =>
  checkGraph({
    "App.svelte": `{#await import('./Plot.svelte') then { default: Plot }}<Plot />{/await}\n<p>import("./a.ts")</p>`,
    "Plot.svelte": "<svg />",
    "Page.astro": `---\nimport Plot from "./Plot.svelte";\n---\n<Plot />\n<script>import "./a.ts";</script>`,
    "Split.vue":
      `<script src="./a.ts"></script>\n<style src="./a.css"></style>\n<template><img src="./b.ts"></template>`,
    "Data.vue": `<script type="application/json">import "./a.ts"</script>\n<!-- <script>import "./a.ts"</script> -->`,
    "main.ts": `import Page from "./Page.astro";`,
    "a.ts": "",
    "b.ts": "",
    "a.css": "",
  }, [
    "App.svelte -> Plot.svelte",
    "Page.astro -> Plot.svelte",
    "Page.astro -> a.ts",
    "Split.vue -> a.ts",
    "Split.vue -> a.css",
    "main.ts -> Page.astro",
  ]));

Deno.test("workers and globs are edges", () =>
  checkGraph({
    "package.json": "{}",
    "src/worker.ts": `new Worker(new URL("./jobs/a.js", import.meta.url), { type: "module" });`,
    "src/bare.ts": `new SharedWorker(new URL(\n  "jobs/b.ts",\n  import.meta.url,\n));`,
    "src/resolved.ts": `new Worker(import.meta.resolve("./jobs/a.ts"));`,
    "src/glob.ts": `const all = import.meta.glob<Job>("./jobs/*.ts", { eager: true });`,
    "src/list.ts": `import.meta.glob([\n  "/src/jobs/**/*.(js|ts)",\n  "!**/b.ts",\n]);`,
    "src/alias.ts": `import.meta.glob("@/jobs/deep/*");`,
    "src/misses.ts": `
      new URL("./jobs/a.ts", location.href);
      new URL(".", import.meta.url);
      new URL("./jobs", import.meta.url);
      new URL("../dist/out.js", import.meta.url);
      // import.meta.glob("./jobs/*.ts");
      const text = 'new URL("./jobs/a.ts", import.meta.url)';`,
    "src/index.ts": "",
    "src/jobs/a.ts": "",
    "src/jobs/b.ts": "",
    "src/jobs/deep/c.js": "",
  }, [
    "src/worker.ts -> src/jobs/a.ts",
    "src/bare.ts -> src/jobs/b.ts",
    "src/resolved.ts -> src/jobs/a.ts",
    "src/glob.ts -> src/jobs/a.ts",
    "src/glob.ts -> src/jobs/b.ts",
    "src/list.ts -> src/jobs/a.ts",
    "src/list.ts -> src/jobs/deep/c.js",
    "src/alias.ts -> src/jobs/deep/c.js",
  ]));

Deno.test("what Nuxt imports by itself is an edge, and only in a package that has Nuxt", () => {
  const app = (root, manifest) => ({
    [`${root}/package.json`]: JSON.stringify(manifest),
    [`${root}/components/user/Card.vue`]: "<template><p /></template>",
    [`${root}/composables/cart.ts`]: "export function useCart() {}",
    [`${root}/pages/a.vue`]: `<template><lazy-user-card :n="useCart()" /></template>`,
    [`${root}/pages/misses.vue`]: `<template><!-- <UserCard /> -->{{ shop.useCart() }}</template>`,
    [`${root}/own.ts`]: `import { useCart } from "a-library";\nuseCart();`,
  });
  return checkGraph({ ...app("nuxt", { devDependencies: { nuxt: "4" } }), ...app("plain", {}) }, [
    "nuxt/pages/a.vue -> nuxt/components/user/Card.vue",
    "nuxt/pages/a.vue -> nuxt/composables/cart.ts",
  ]);
});

Deno.test("raw HTML in markup is a lead", async () => {
  const texts = {
    "a.vue": `<p v-text="a" />\n<p v-html="a" />`,
    "a.svelte": `{@html "<br>"}\n{@html a}`,
    "a.astro": `<p set:text={a} />\n<p set:html={a} />`,
  };
  for (const [path, text] of Object.entries(texts)) {
    assert.deepEqual((await leadsOf(path, text)).map(({ line, rule }) => `${line} ${rule}`), ["2 html-string"], path);
  }
});

Deno.test("the script of any component has the lines of its text", () => {
  const pieces = ["<", "<a", "<B ", ">", "/>", "</a>", "<script>", "</script>", "<!--", "-->", "---", "\n", "\r\n", " "]
    .concat([
      "{",
      "}",
      "{{",
      "}}",
      "=",
      '"',
      "`",
      " :b",
      ' v-for="',
      " src=.",
      "{#each ",
      " as ",
      "{@const ",
      "(",
      "...",
    ]);
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 30, size: "max" }).map((parts) => parts.join(""));
  const keepsLines = (script, text) => assert.equal(script(text).split("\n").length, text.split("\n").length);
  fc.assert(fc.property(fc.constantFrom(vueScript, svelteScript, astroScript), texts, keepsLines), {
    seed: 1,
    numRuns: 3000,
  });
});

Deno.test("the uses of a component are its tags, in either case style, imported or not", async () => {
  const files = {
    "package.json": JSON.stringify({ dependencies: { nuxt: "4" } }),
    "components/user/Card.vue": `<script setup lang="ts">\ndefineProps<{ name: string }>();\n</script>`,
    "Imported.vue": `<script setup>\nimport InfoBox from "./components/user/Card.vue";\n</script>\n` +
      `<template>\n<info-box name="a" />\n<InfoBox name="b">\n</InfoBox>\n<info-boxes />\n</template>`,
    "Automatic.vue": `<template>\n<user-card name="a" />\n</template>`,
    "Plot.svelte": `<script>\nexport let size;\n</script>`,
    "Page.astro": `---\nimport Plot from "./Plot.svelte";\n---\n<plot />\n<Plot size={1} />`,
  };
  await checkUses(files, "components/user/Card.vue", "default", [
    "Automatic.vue:2",
    "Imported.vue:5",
    "Imported.vue:6",
  ]);
  await checkUses(files, "Plot.svelte", "default", ["Page.astro:5"]);
});
