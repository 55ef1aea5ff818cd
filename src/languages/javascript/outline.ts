const FUNCTION = "[(arrow_function) (function_expression) (generator_function)]";
const TEST_RUNNER = "^([xf]?(describe|it|test|suite|context|specify|bench)([.(]|$)|(Deno|t)[.](test|step|bench))";
const TEST_HOOK = "^(test[.])?(before|after)(Each|All)?$";
const TOP_LEVEL_VALUE = `(variable_declarator name: (identifier) @name value: (_) @_value
  (#not-match? @_value "^(await )?(require|import)[(]")) @definition.constant`;

const COMMON = `
  (function_declaration name: (_) @name) @definition.function
  (generator_function_declaration name: (_) @name) @definition.function
  (variable_declarator name: (identifier) @name value: ${FUNCTION}) @definition.function
  (export_statement "default" @name value: ${FUNCTION}) @definition.function
  (assignment_expression left: (member_expression object: (_) @_owner property: (_) @name) right: ${FUNCTION}
    (#not-match? @_owner "^this$|^module$|prototype$")) @definition.function
  (assignment_expression left: (member_expression) @_target right: (function_expression name: (_) @name)
    (#eq? @_target "module.exports")) @definition.function
  (assignment_expression left: (member_expression) @name right: [(arrow_function) (function_expression !name)]
    (#eq? @name "module.exports")) @definition.function

  (class_declaration name: (_) @name) @definition.class
  (variable_declarator name: (identifier) @name value: (class)) @definition.class
  (assignment_expression right: (class name: (_) @name)) @definition.class
  (export_statement "default" @name value: (class)) @definition.class

  (method_definition name: (_) @name) @definition.method
  (pair key: [(property_identifier) (string)] @name value: ${FUNCTION}) @definition.method
  (assignment_expression left: (member_expression object: (_) @_owner property: (_) @name) right: ${FUNCTION}
    (#match? @_owner "^this$|prototype$")) @definition.method

  (call_expression function: (_) @_runner arguments: (arguments . [(string) (template_string)] @name ${FUNCTION})
    (#match? @_runner "${TEST_RUNNER}")) @definition.test
  (call_expression function: (_) @name arguments: (arguments . ${FUNCTION}) (#match? @name "${TEST_HOOK}"))
    @definition.test

  (program (lexical_declaration ${TOP_LEVEL_VALUE}))
  (program (variable_declaration ${TOP_LEVEL_VALUE}))
  (export_statement declaration: (_ (variable_declarator name: (identifier) @name) @definition.constant))
  (program (expression_statement
    (assignment_expression left: (member_expression object: (_) @_owner property: (_) @name) right: (_) @_value
      (#match? @_owner "^(module[.])?exports$") (#not-eq? @_value @name)) @definition.constant))`;

export const JAVASCRIPT_OUTLINE = `${COMMON}
  (field_definition property: (_) @name value: ${FUNCTION}) @definition.method`;

export const TYPESCRIPT_OUTLINE = `${COMMON}
  (public_field_definition name: (_) @name value: ${FUNCTION}) @definition.method
  (abstract_method_signature name: (_) @name) @definition.method
  (method_signature name: (_) @name) @definition.method
  (function_signature name: (_) @name) @definition.function
  (abstract_class_declaration name: (_) @name) @definition.class
  (interface_declaration name: (_) @name) @definition.interface
  (type_alias_declaration name: (_) @name) @definition.type
  (enum_declaration name: (_) @name) @definition.enum
  (internal_module name: (_) @name) @definition.namespace
  (module name: (_) @name) @definition.namespace`;
