import { DEFAULT } from "../javascript/bindings.ts";
import { exportsOf } from "../javascript/exports.ts";
import type { ScriptImport } from "../javascript/facts.ts";
import { typescript } from "../javascript/language.ts";
import type { Language } from "../shared/language.ts";
import { astroScript } from "./astro.ts";
import { svelteScript } from "./svelte.ts";
import { vueScript } from "./vue.ts";

const PROPS_TYPE = `
  ([(interface_declaration name: (_) @_name) (type_alias_declaration name: (_) @_name)] @props (#eq? @_name "Props"))`;

const VUE_PROPS = `${PROPS_TYPE}
  ((call_expression function: (identifier) @_macro) @props
    (#any-of? @_macro "defineProps" "defineEmits" "defineModel" "withDefaults"))
  (export_statement value: [(object (pair key: (_) @_key) @props) (_ (arguments (object (pair key: (_) @_key) @props)))]
    (#any-of? @_key "props" "emits"))`;

const SVELTE_PROPS = `${PROPS_TYPE}
  ((variable_declarator value: (call_expression function: (identifier) @_rune)) @props (#eq? @_rune "$props"))
  (export_statement (lexical_declaration "let")) @props`;

/** Markup may import anywhere, so the whole file is always parsed. */
const component: Language<ScriptImport[]> = {
  ...typescript,
  interpreters: [],
  extractsUpTo: undefined,
  exportsOf: (syntax) => [...exportsOf(syntax), [DEFAULT, DEFAULT]],
};

export const vue: Language<ScriptImport[]> = {
  ...component,
  id: "vue",
  extensions: [".vue"],
  prepare: vueScript,
  props: VUE_PROPS,
};

export const svelte: Language<ScriptImport[]> = {
  ...component,
  id: "svelte",
  extensions: [".svelte"],
  prepare: svelteScript,
  props: SVELTE_PROPS,
};

export const astro: Language<ScriptImport[]> = {
  ...component,
  id: "astro",
  extensions: [".astro"],
  prepare: astroScript,
  props: PROPS_TYPE,
};
