import type { ScriptImport } from "../javascript/facts.ts";
import { typescript } from "../javascript/language.ts";
import type { Language } from "../shared/language.ts";
import { astroScript } from "./astro.ts";
import { svelteScript } from "./svelte.ts";
import { vueScript } from "./vue.ts";

/** Markup may import anywhere, so the whole file is always parsed. */
const component: Language<ScriptImport[]> = { ...typescript, interpreters: [], extractsUpTo: undefined };

export const vue: Language<ScriptImport[]> = { ...component, id: "vue", extensions: [".vue"], prepare: vueScript };

export const svelte: Language<ScriptImport[]> = {
  ...component,
  id: "svelte",
  extensions: [".svelte"],
  prepare: svelteScript,
};

export const astro: Language<ScriptImport[]> = {
  ...component,
  id: "astro",
  extensions: [".astro"],
  prepare: astroScript,
};
