import { WEAK_ALGORITHM } from "../shared/leads/common.ts";
import { builtOrRequested, either, not, siteMatches, valueMatches, variable } from "../shared/leads/predicates.ts";
import { type LeadRule, onCall } from "../shared/leads/rule.ts";

/** For the libraries that Java and Kotlin call alike. */
export const JVM_RULES: LeadRule[] = [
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
  onCall("file-path", /\b(?:Paths\.get|Path\.of)$/, either(builtOrRequested(0), variable(1))),
  onCall("redirect", /\.sendRedirect$|\bRedirectView$/, variable(0)),
  onCall("computed-key", /\b(?:Bean|Property)Utils\.(?:setProperty|populate)$/, variable(1)),
  onCall("unsafe-deserialization", /\b(?:ObjectInputStream|XMLDecoder|SerializationUtils\.deserialize)$/),
  onCall("unsafe-deserialization", /\.(?:readObject|readUnshared|fromXML|enableDefaultTyping)$/),
  onCall("unsafe-memory", /\b(?:[uU]nsafe|UNSAFE)\.(?:put|get|allocate|copy|free)\w+$/),
  onCall("weak-random", /\bMath\.random$|\bRandomStringUtils\.random\w*$/),
  onCall(
    "weak-crypto",
    /\.getInstance$/,
    either(valueMatches(WEAK_ALGORITHM, 0), valueMatches(/^"(?:SSL(?:v[23])?|TLSv1(?:\.1)?)"$/, 0)),
    not(siteMatches(/"RSA\//)),
  ),
  onCall("weak-crypto", /\bCipher\.getInstance$/, valueMatches(/^"AES"$/, 0)),
  onCall("weak-crypto", /\bDigestUtils\.(?:md5|sha1)(?:Hex)?$/),
  onCall("certificate-check-off", /[hH]ostnameVerifier$/, valueMatches(/(?:->|return)\s*true\b|Noop|ALLOW_ALL/)),
];
