/** The name of a function lies one level deeper for each `*` or `&` of the type that it returns. */
function functions(name: string, kind: string, wrappers: string[]): string {
  const declarator = `(function_declarator declarator: ${name})`;
  const wrapped = wrappers.map((wrapper) => wrapper.replace("_ ", `${declarator} `));
  return `(function_definition declarator: [${declarator} ${wrapped.join(" ")}]) @definition.${kind}`;
}

const POINTERS = ["(pointer_declarator declarator: _ )", "(pointer_declarator (pointer_declarator declarator: _ ))"];
const POINTERS_AND_REFERENCES = [...POINTERS, "(reference_declarator _ )"];

const SHARED_OUTLINE = `
  (struct_specifier name: (_) @name body: (_)) @definition.struct
  (union_specifier name: (_) @name body: (_)) @definition.union
  (enum_specifier name: (_) @name body: (_)) @definition.enum
  (type_definition declarator: [
    (type_identifier) @name
    (pointer_declarator declarator: (type_identifier) @name)
    (function_declarator (parenthesized_declarator (pointer_declarator declarator: (type_identifier) @name)))
  ]) @definition.type
  (preproc_function_def name: (_) @name) @definition.macro
  (preproc_def name: (_) @name value: (_)) @definition.macro
  (declaration declarator: [
    (function_declarator declarator: (identifier) @name)
    (pointer_declarator declarator: (function_declarator declarator: (identifier) @name))
  ]) @definition.declaration
  (translation_unit (declaration declarator: (init_declarator declarator: [
    (identifier) @name
    (_ declarator: (identifier) @name)
  ])) @definition.variable)`;

const MEMBER_NAME = `[
  (field_identifier) @name
  (destructor_name) @name
  (qualified_identifier name: [(identifier) (destructor_name) (operator_name)] @name)
  (qualified_identifier name: (qualified_identifier name: (_) @name))
]`;

export const C_OUTLINE = functions("(identifier) @name", "function", POINTERS) + SHARED_OUTLINE;

export const CPP_OUTLINE = `
  ${functions(MEMBER_NAME, "method", POINTERS_AND_REFERENCES)}
  ${functions("[(identifier) (operator_name)] @name", "function", POINTERS_AND_REFERENCES)}
  (class_specifier name: (_) @name body: (_)) @definition.class
  (namespace_definition name: (_) @name) @definition.namespace
  (alias_declaration name: (_) @name) @definition.type
  (concept_definition name: (_) @name) @definition.type
  (field_declaration declarator: [
    (function_declarator declarator: (field_identifier) @name)
    (_ (function_declarator declarator: (field_identifier) @name))
  ]) @definition.declaration
  ${SHARED_OUTLINE}`;
