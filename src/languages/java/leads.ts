import { COMMON_RULES, WEAK_ALGORITHM } from "../shared/leads/common.ts";
import { builtOrRequested, either, not, says, value, variable } from "../shared/leads/predicates.ts";
import { regexCalls } from "../shared/leads/regex_rules.ts";
import { call, type LeadSet } from "../shared/leads/rule.ts";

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
    ...COMMON_RULES,
    call("shell-command", /(?:[rR]untime(?:\(\))?|\brt)\.exec$|\bProcessBuilder$/, variable()),
    call(
      "dynamic-code",
      /\.(?:eval|parseExpression)$|\bClass\.forName$|(?:[cC]ontext(?:\(\))?|ctx)\.lookup$/,
      variable(0),
    ),
    call(
      "sql-string",
      /\.(?:execute(?:Query|Update)?|prepare(?:Statement|Call)|create(?:Native|SQL)?Query|queryFor\w+)$/,
      builtOrRequested(0),
    ),
    call("html-string", /\bgetWriter\(\)\.(?:print\w*|write|append)$/, variable(0)),
    call(
      "file-path",
      /^new (?:[\w.]+\.)?(?:File(?:(?:In|Out)putStream|Reader|Writer)?|RandomAccessFile)$|\b(?:Paths\.get|Path\.of)$/,
      either(builtOrRequested(0), variable(1)),
    ),
    call("redirect", /\.sendRedirect$|\bRedirectView$/, variable(0)),
    call("computed-key", /\b(?:Bean|Property)Utils\.(?:setProperty|populate)$/, variable(1)),
    ...regexCalls(/\bPattern\.compile$|\.(?:replaceAll|replaceFirst|split)$/),
    ...regexCalls(/\.matches$/, { anchor: "both" }),
    call("unsafe-deserialization", /\b(?:ObjectInputStream|XMLDecoder|SerializationUtils\.deserialize)$/),
    call("unsafe-deserialization", /\.(?:readObject|readUnshared|fromXML|enableDefaultTyping)$/),
    call("unsafe-memory", /\b(?:[uU]nsafe|UNSAFE)\.(?:put|get|allocate|copy|free)\w+$/),
    call("weak-random", /^new (?:java\.util\.)?Random$|\bMath\.random$|\bRandomStringUtils\.random\w*$/),
    call(
      "weak-crypto",
      /\.getInstance$/,
      either(value(WEAK_ALGORITHM, 0), value(/^"(?:SSL(?:v[23])?|TLSv1(?:\.1)?)"$/, 0)),
      not(says(/"RSA\//)),
    ),
    call("weak-crypto", /\bCipher\.getInstance$/, value(/^"AES"$/, 0)),
    call("weak-crypto", /\bDigestUtils\.(?:md5|sha1)(?:Hex)?$/),
    call(
      "certificate-check-off",
      /^new (?:[\w.]+\.)?(?:X509TrustManager|NoopHostnameVerifier|TrustAllStrategy|TrustSelfSignedStrategy)$/,
    ),
    call("certificate-check-off", /[hH]ostnameVerifier$/, value(/(?:->|return)\s*true\b|Noop|ALLOW_ALL/)),
  ],
};
