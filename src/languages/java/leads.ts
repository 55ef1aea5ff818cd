import { COMMON_RULES, WEAK_ALGORITHM } from "../shared/leads/common.ts";
import { builtOrRequested, either, not, siteMatches, valueMatches, variable } from "../shared/leads/predicates.ts";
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
    ...COMMON_RULES,
    onCall("shell-command", /(?:[rR]untime(?:\(\))?|\brt)\.exec$|\bProcessBuilder$/, variable()),
    onCall(
      "dynamic-code",
      /\.(?:eval|parseExpression)$|\bClass\.forName$|(?:[cC]ontext(?:\(\))?|ctx)\.lookup$/,
      variable(0),
    ),
    onCall(
      "sql-string",
      /\.(?:execute(?:Query|Update)?|prepare(?:Statement|Call)|create(?:Native|SQL)?Query|queryFor\w+)$/,
      builtOrRequested(0),
    ),
    onCall("html-string", /\bgetWriter\(\)\.(?:print\w*|write|append)$/, variable(0)),
    onCall(
      "file-path",
      /^new (?:[\w.]+\.)?(?:File(?:(?:In|Out)putStream|Reader|Writer)?|RandomAccessFile)$|\b(?:Paths\.get|Path\.of)$/,
      either(builtOrRequested(0), variable(1)),
    ),
    onCall("redirect", /\.sendRedirect$|\bRedirectView$/, variable(0)),
    onCall("computed-key", /\b(?:Bean|Property)Utils\.(?:setProperty|populate)$/, variable(1)),
    ...regexCalls(/\bPattern\.compile$|\.(?:replaceAll|replaceFirst|split)$/),
    ...regexCalls(/\.matches$/, { anchor: "both" }),
    onCall("unsafe-deserialization", /\b(?:ObjectInputStream|XMLDecoder|SerializationUtils\.deserialize)$/),
    onCall("unsafe-deserialization", /\.(?:readObject|readUnshared|fromXML|enableDefaultTyping)$/),
    onCall("unsafe-memory", /\b(?:[uU]nsafe|UNSAFE)\.(?:put|get|allocate|copy|free)\w+$/),
    onCall("weak-random", /^new (?:java\.util\.)?Random$|\bMath\.random$|\bRandomStringUtils\.random\w*$/),
    onCall(
      "weak-crypto",
      /\.getInstance$/,
      either(valueMatches(WEAK_ALGORITHM, 0), valueMatches(/^"(?:SSL(?:v[23])?|TLSv1(?:\.1)?)"$/, 0)),
      not(siteMatches(/"RSA\//)),
    ),
    onCall("weak-crypto", /\bCipher\.getInstance$/, valueMatches(/^"AES"$/, 0)),
    onCall("weak-crypto", /\bDigestUtils\.(?:md5|sha1)(?:Hex)?$/),
    onCall(
      "certificate-check-off",
      /^new (?:[\w.]+\.)?(?:X509TrustManager|NoopHostnameVerifier|TrustAllStrategy|TrustSelfSignedStrategy)$/,
    ),
    onCall("certificate-check-off", /[hH]ostnameVerifier$/, valueMatches(/(?:->|return)\s*true\b|Noop|ALLOW_ALL/)),
  ],
};
