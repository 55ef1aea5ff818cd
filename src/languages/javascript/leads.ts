import { WEAK_ALGORITHM } from "../shared/leads/common.ts";
import {
  arity,
  built,
  builtOrRequested,
  doesNothing,
  either,
  flowsFrom,
  fromRequest,
  isSwitchedOff,
  isSwitchedOn,
  nameFlowsFrom,
  not,
  siteMatches,
  valueMatches,
  variable,
} from "../shared/leads/predicates.ts";
import { regexCalls, regexLiterals } from "../shared/leads/regex_rules.ts";
import { type LeadSet, type LeadSite, onCall, onEvery, onSetting } from "../shared/leads/rule.ts";
import type { FileValues } from "../shared/leads/values.ts";

const PROCESS_MODULE = /child_?process|shelljs|\bexeca\b|^(?:cp|shell|sh)\./i;
const SHELL_FUNCTION = /\.(?:exec|shell)(?:Sync)?\b(?!\()|promisify\(exec\)/;
const PATH_MODULE =
  /^path\.|\bpath\.(?:posix|win32|join|resolve)\b|require\(["'](?:node:)?path["']\)|^(?:join|resolve)$/;
const RANDOM_BYTES = /\b(?:random(?:Bytes|Bits|Fill)\w*|getRandomValues)\(/;
const POSITION =
  /^(?:[ij]\d?|idx|index|pos|offset|len|\w*(?:Index|Idx|Pos))$|^[^["'`]*(?:[-+*%&|>]|\.length$)|^Symbol\./;
const ENUMERATED_KEY = /\bfor ?\( ?(?:(?:var|let|const) )?([\w$]+) in\b/g;
const NO_PROTOTYPE = /Object\.create\(null\)|\bnew \w*Array\(/;
/** `seen[key] = true` uses an object as a set, and cannot reach a prototype. */
const SETS_FLAG = /^[\w$]+\[[\w$.]+\] = (?:true|false|\d+)$/;
const FILE_CALL =
  /\b(?:(?:read|write|append|send|copy)File|create\w+Stream|readdir|unlink|(?:rm|mk)dir|fs\.(?:open|rm))(?:Sync)?$/;
const FILE_PROBE = /\bfs\.(?:l?stat|exists|access)(?:Sync)?$/;
/** One dangerous character, as a string or without the `g` flag: only its first occurrence is replaced. */
const FIRST_ONLY = /^(?:(["'])(?:\\?["'`]|[<>&]|\\\\)\1|\/(?:\\?["'`<>&]|\\\\|\[[^\]]{0,20}["'<][^\]]{0,20}\])\/i?)$/;
/** Removing one of these can join its neighbours into another. */
const REMOVED_SYNTAX =
  /<(?:\\?\/\??)?(?:script|iframe|style|!--|\[\^>\]|\.[*+])|javascript:|\\?\.\\?\.\\?\/|\\\.\\\.|^["']\.\.["']$/i;

/** `i` counts through an array, unless the file has `for (i in object)`. */
function isPosition(site: LeadSite, file: FileValues): boolean {
  const key = file.text(site.values[0]);
  return POSITION.test(key) && !file.capturedBy(ENUMERATED_KEY).has(key);
}

const QUERY = `
  (comment) @comment
  (formal_parameters) @bound
  (arrow_function parameter: (_) @bound)
  (for_in_statement left: (_) @bound)
  (call_expression arguments: (arguments) @arguments) @call
  (new_expression arguments: (_) @arguments) @call
  (variable_declarator name: (_) @name value: (_) @value) @assignment
  (assignment_expression left: (_) @name right: (_) @value) @assignment
  (augmented_assignment_expression left: (_) @name right: (_) @value) @assignment
  (pair key: (_) @name value: (_) @value) @option
  (assignment_expression left: (subscript_expression object: (_) @name index: (_) @value)) @key
  (augmented_assignment_expression left: (subscript_expression object: (_) @name index: (_) @value)) @key
  (binary_expression operator: "+") @text
  (binary_expression left: (subscript_expression) @value operator: ["%" "/"] @name) @call
  (template_string) @text
  (regex) @regex
  (catch_clause body: (_) @value) @handler`;

export const javascriptLeads: LeadSet = {
  query: QUERY,
  rules: [
    onCall("shell-command", /^exec$|\b(?:exec(?:Sync|Async|Promise|Command|Cmd)|execaCommand\w*)$/, variable(0)),
    onCall(
      "shell-command",
      /\.exec$/,
      variable(0),
      either(nameFlowsFrom(PROCESS_MODULE), built(0), arity(2), arity(3)),
    ),
    onCall("shell-command", /\b(?:spawn|execFile|execa)(?:Sync)?$/, either(variable(0), variable(1))),
    onCall("shell-command", /^\w+$/, variable(0), nameFlowsFrom(SHELL_FUNCTION)),
    onCall("shell-command", /\bexeca\)?\.(?:shell|command)(?:Sync)?$/, variable(0)),
    onCall(
      "dynamic-code",
      /^(?:(?:window|global|globalThis)\.)?eval$|\b(?:runIn\w*Context|vm\.(?:Script|compileFunction))$/,
      variable(0),
    ),
    onCall("dynamic-code", /^(?:new )?Function(?:\.apply|\.call)?$/, variable()),
    onCall("dynamic-code", /\bset(?:Timeout|Interval)$/, built(0), valueMatches(/^["'`]/, 0)),
    onCall("dynamic-code", /^(?:require|import)$/, fromRequest(0)),
    onSetting("dynamic-code", /^\$where$/, variable()),
    onCall("sql-string", /\.(?:query|execute|raw|whereRaw|\$queryRawUnsafe)$/, builtOrRequested(0)),
    onSetting("html-string", /\.(?:(?:inner|outer)HTML|srcdoc)$|^__html$/, variable()),
    onCall(
      "html-string",
      /\.html$|\bdocument\.write(?:ln)?$|\b(?:bypassSecurityTrust\w+|createContextualFragment|SafeString)$/,
      variable(0),
    ),
    onCall("html-string", /\.insertAdjacentHTML$/, variable(1)),
    onCall(
      "html-string",
      /\b(?:res|response)\.(?:status\(\d+\)\.)?(?:send|write|end)$/,
      builtOrRequested(0),
      not(valueMatches(/^JSON\.|^[{[]/, 0)),
    ),
    onCall("html-string", /^(?:\$|jQuery)$/, either(fromRequest(0), flowsFrom(/\.(?:attr|getAttribute|data)\(/, 0))),
    onCall("partial-escape", /\.replace$/, valueMatches(FIRST_ONLY, 0)),
    onCall("partial-escape", /\.replace(?:All)?$/, valueMatches(REMOVED_SYNTAX, 0), valueMatches(/^(?:""|'')$/, 1)),
    onCall(
      "file-path",
      /\b(?:join|resolve)$/,
      nameFlowsFrom(PATH_MODULE),
      either(variable(1), variable(2), variable(3)),
    ),
    onCall("file-path", FILE_PROBE, fromRequest(0), not(valueMatches(/^\w+$/, 0))),
    onCall("file-path", FILE_PROBE, built(0)),
    onCall(
      "file-path",
      FILE_CALL,
      either(builtOrRequested(0), flowsFrom(/\b(?:join|resolve|decodeURI\w*)\(/, 0)),
      variable(0),
    ),
    onCall(
      "redirect",
      /\bredirect$|\blocation\.(?:assign|replace)$|\bres\.location$/,
      either(variable(0), variable(1)),
    ),
    onCall("redirect", /\.(?:setHeader|set|header)$/, valueMatches(/^.location.$/i, 0), variable(1)),
    onCall("redirect", /\.writeHead$/, valueMatches(/\blocation["']?: ?(?! |(["'])[^"']*\1\s*[,}])/)),
    onSetting("redirect", /\blocation\.href$|\b(?:window|document|top)\.location$|^Location$/, variable()),
    onEvery(
      "key",
      "computed-key",
      variable(),
      not(isPosition),
      not(nameFlowsFrom(NO_PROTOTYPE)),
      not(siteMatches(SETS_FLAG)),
    ),
    ...regexLiterals("m"),
    ...regexCalls(/^(?:new )?RegExp$/),
    onCall(
      "unsafe-deserialization",
      /\bunserialize$|\b(?:yaml|YAML|jsyaml)\.load(?:All)?$|\bfuncster\.deepDeserialize$/,
      variable(0),
    ),
    onSetting("unsafe-deserialization", /^noent$/, isSwitchedOn),
    onCall("unsafe-memory", /^(?:new )?Buffer$/, arity(1), variable(0)),
    onCall("unsafe-memory", /\bBuffer\.allocUnsafe(?:Slow)?$/),
    onCall("weak-random", /\bMath\.random$|\bpseudoRandomBytes$/),
    onCall("weak-random", /^[%/]$/, flowsFrom(RANDOM_BYTES)),
    onCall(
      "weak-crypto",
      /\bcreate(?:Hash|Hmac|(?:Ci|Deci)pheriv)$|\bsubtle\.digest$/,
      valueMatches(WEAK_ALGORITHM, 0),
    ),
    onCall("weak-crypto", /\bcreate(?:Ci|Deci)pher$|^md5$|\bCryptoJS\.(?:MD5|SHA1|DES|RC4)\b/),
    onSetting(
      "certificate-check-off",
      /\b(?:rejectUnauthorized|strictSSL|NODE_TLS_REJECT_UNAUTHORIZED)\]?$/,
      isSwitchedOff,
    ),
    onCall("swallowed-error", /\.catch$/, arity(1), doesNothing),
  ],
};
