import { doesNothing, template } from "./predicates.ts";
import { type LeadRule, onEvery } from "./rule.ts";

// Lower-case keywords also occur in prose ("select one from …"), so they need more of a statement around them.
const SQL = new RegExp(
  [
    /\bSELECT\s[^]{1,300}\bFROM\b|\bUPDATE\s[^]{1,100}\bSET\b|\b(?:INSERT\s+INTO|DELETE\s+FROM|ORDER\s+BY)\b/,
    /\b(?:DROP|ALTER|CREATE|TRUNCATE)\s+TABLE\b|\bWHERE\s[^]{0,100}(?:=|\bLIKE\b|\bIN\b)/,
    /\bselect\s+(?:\*|count\()[^]{0,100}\bfrom\b|\b(?:select|delete)\s[^]{0,200}\bfrom\s[^]{1,100}\bwhere\s/,
    /\binsert\s+into\s[^]{1,200}\bvalues\b|\bupdate\s[^]{1,60}\sset\s[^]{1,60}=/,
  ].map((pattern) => pattern.source).join("|"),
);

/** A closing tag, a tag with an attribute, or a well-known opening tag: not `List<T>` or `<file>`. */
const HTML = /<\/[a-z][a-z\d]{0,10}>|<[a-z][a-z\d]{0,10} [\w-]{1,30}=|<(?:div|span|li|td|p|b|h\d|br|a|script|html)\/?>/;

/** Names of hashes, ciphers and modes, as cryptographic libraries take them in a string. */
export const WEAK_ALGORITHM =
  /^["'](?:md[245]|sha-?1|(?:3?des|desede|rc[24]|arcfour|bf|blowfish)\b.*|.*\becb\b.*)["']$/i;

/** They apply in every language whose query finds such sites. */
export const COMMON_RULES: LeadRule[] = [
  onEvery("text", "sql-string", template(SQL)),
  onEvery("text", "html-string", template(HTML)),
  onEvery("handler", "swallowed-error", doesNothing),
];
