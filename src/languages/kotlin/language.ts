import { propertyNamesOf } from "../jvm/accessors.ts";
import { jvmResolver } from "../jvm/resolver.ts";
import type { Language } from "../shared/language.ts";
import type { ScopeFacts } from "../shared/symbols/scopes.ts";
import { extractKotlin } from "./facts.ts";
import { describeKotlinMention } from "./mentions.ts";
import { KOTLIN_NODES } from "./nodes.ts";
import { respellKotlin } from "./prepare.ts";

const FUNCTION = "(function_declaration name: (_) @name)";
const PROPERTY = "(property_declaration (variable_declaration (identifier) @name))";

export const kotlin: Language<ScopeFacts[]> = {
  id: "kotlin",
  grammar: {
    name: "kotlin",
    wasm: () => import("@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm", { with: { type: "bytes" } }),
  },
  family: "jvm",
  extensions: [".kt", ".kts"],
  prepare: respellKotlin,
  prepareKeepsCode: true,
  outline: `
    (class_declaration "interface" name: (_) @name) @definition.interface
    (class_declaration name: (_) @name (enum_class_body)) @definition.enum
    (class_declaration name: (_) @name) @definition.class
    (object_declaration name: (_) @name) @definition.class
    (type_alias type: (_) @name) @definition.type
    (class_body ${FUNCTION} @definition.method)
    (enum_class_body ${FUNCTION} @definition.method)
    ${FUNCTION} @definition.function
    (secondary_constructor "constructor" @name) @definition.constructor
    (anonymous_initializer "init" @name) @definition.constructor
    (class_body ${PROPERTY} @definition.property)
    (enum_class_body ${PROPERTY} @definition.property)
    (source_file ${PROPERTY} @definition.variable)`,
  linksByName: true,
  spellingsOf: propertyNamesOf,
  describeMention: describeKotlinMention,
  nodes: KOTLIN_NODES,
  extract: extractKotlin,
  resolver: jvmResolver,
  leads: async () => (await import("./leads.ts")).kotlinLeads,
};
