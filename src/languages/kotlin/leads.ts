import { JVM_RULES } from "../jvm/lead_rules.ts";
import { builtOrRequested, either, siteMatches, valueMatches, variable } from "../shared/leads/predicates.ts";
import { regexCalls } from "../shared/leads/regex_rules.ts";
import { type LeadSet, onCall } from "../shared/leads/rule.ts";

export const kotlinLeads: LeadSet = {
  query: `
    [(line_comment) (block_comment)] @comment
    [(function_value_parameters) (class_parameters) (lambda_parameters)] @bound
    (call_expression (value_arguments) @arguments) @call
    (call_expression . [(identifier) (navigation_expression)] @name . (annotated_lambda)) @call
    (property_declaration (variable_declaration . (identifier) @name) "=" . (_) @value) @assignment
    (assignment left: (_) @name right: (_) @value) @assignment
    (binary_expression operator: "+") @text
    (string_literal (interpolation)) @text
    (multiline_string_literal (interpolation)) @text
    (catch_block (block) @value) @handler`,
  rules: [
    ...JVM_RULES,
    onCall("dynamic-code", /\.evaluateJavascript$/, builtOrRequested(0)),
    onCall("sql-string", /\.(?:rawQuery|execSQL)$/, builtOrRequested(0)),
    onCall(
      "file-path",
      /^(?:java\.io\.)?(?:File(?:(?:In|Out)putStream|Reader|Writer)?|RandomAccessFile)$/,
      either(builtOrRequested(0), variable(1)),
    ),
    onCall("redirect", /\.respondRedirect$/, variable(0)),
    ...regexCalls(/^Regex$|\bPattern\.compile$/),
    onCall("weak-random", /^(?:(?:java\.util|kotlin\.random)\.)?Random(?:\.Default)?(?:\.next\w+)?$/),
    onCall("certificate-check-off", /^(?:NoopHostnameVerifier|TrustAllStrategy|TrustSelfSignedStrategy)$/),
    onCall("certificate-check-off", /[hH]ostnameVerifier$/, valueMatches(/->\s*true\b/)),
    onCall("certificate-check-off", /\barrayOf(?:<\w+>)?$/, siteMatches(/\bobject\s*:\s*X509TrustManager\b/)),
  ],
};
