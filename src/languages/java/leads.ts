import { JVM_RULES } from "../jvm/lead_rules.ts";
import { builtOrRequested, either, variable } from "../shared/leads/predicates.ts";
import { regexCalls } from "../shared/leads/regex_rules.ts";
import { type LeadSet, onCall } from "../shared/leads/rule.ts";

export const javaLeads: LeadSet = {
  query: `
    [(line_comment) (block_comment)] @comment
    (formal_parameters) @bound
    (method_invocation arguments: (_) @arguments) @call
    (object_creation_expression arguments: (_) @arguments) @call
    (variable_declarator name: (_) @name value: (_) @value) @assignment
    (assignment_expression left: (_) @name right: (_) @value) @assignment
    (binary_expression operator: "+") @text
    (catch_clause body: (_) @value) @handler`,
  rules: [
    ...JVM_RULES,
    onCall(
      "file-path",
      /^new (?:[\w.]+\.)?(?:File(?:(?:In|Out)putStream|Reader|Writer)?|RandomAccessFile)$/,
      either(builtOrRequested(0), variable(1)),
    ),
    ...regexCalls(/\bPattern\.compile$|\.(?:replaceAll|replaceFirst|split)$/),
    ...regexCalls(/\.matches$/, { anchor: "both" }),
    onCall("weak-random", /^new (?:java\.util\.)?Random$/),
    onCall(
      "certificate-check-off",
      /^new (?:[\w.]+\.)?(?:X509TrustManager|NoopHostnameVerifier|TrustAllStrategy|TrustSelfSignedStrategy)$/,
    ),
  ],
};
