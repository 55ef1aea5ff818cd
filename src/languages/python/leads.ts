import { WEAK_ALGORITHM } from "../shared/leads/common.ts";
import {
  builtOrRequested,
  either,
  fromRequest,
  isSwitchedOff,
  isSwitchedOn,
  not,
  siteMatches,
  valueMatches,
  variable,
} from "../shared/leads/predicates.ts";
import { regexCalls } from "../shared/leads/regex_rules.ts";
import { type LeadSet, onCall, onSetting } from "../shared/leads/rule.ts";

const SUBPROCESS = /\bsubprocess\.\w+$|\b(?:Popen|check_output|check_call)$/;

export const pythonLeads: LeadSet = {
  query: `
    (comment) @comment
    (expression_statement . (string) @comment .)
    [(parameters) (lambda_parameters)] @bound
    (for_statement left: (_) @bound)
    (call arguments: (_) @arguments) @call
    (assignment left: (_) @name right: (_) @value) @assignment
    (augmented_assignment left: (_) @name right: (_) @value) @assignment
    (keyword_argument name: (_) @name value: (_) @value) @option
    (pair key: (_) @name value: (_) @value) @option
    (binary_operator operator: ["+" "%"]) @text
    (concatenated_string) @text
    (string (interpolation)) @text
    (except_clause (block) @value) @handler`,
  rules: [
    onCall(
      "shell-command",
      /\bos\.(?:system|popen)$|^system$|\b(?:get(?:status)?output|create_subprocess_shell|exec_command)$/,
      variable(0),
    ),
    onCall("shell-command", SUBPROCESS, variable(0), either(siteMatches(/\bshell\s*=\s*True/), builtOrRequested(0))),
    onCall("dynamic-code", /^(?:eval|exec|execfile)$|\brender_template_string$/, variable(0)),
    onCall("dynamic-code", /\b(?:__import__|import_module|Template)$/, fromRequest(0)),
    onCall("sql-string", /\.(?:execute(?:many|script)?|raw)$|\b(?:RawSQL|read_sql)$/, builtOrRequested(0)),
    onCall("html-string", /\b(?:mark_safe|Markup)$/, variable(0)),
    onCall("html-string", /\b(?:HttpResponse|HTMLResponse|make_response)$/, builtOrRequested(0)),
    onSetting("html-string", /^autoescape$/, isSwitchedOff),
    onCall(
      "file-path",
      /^open$|\b(?:send_file|FileResponse|Path|shutil\.\w+|os\.(?:remove|unlink|listdir|rename))$/,
      builtOrRequested(0),
    ),
    onCall("file-path", /\bpath\.join$/, either(variable(1), variable(2))),
    onCall("file-path", /\.extractall$/, not(siteMatches(/\bfilter\s*=/))),
    onCall(
      "redirect",
      /\b(?:redirect|HttpResponse(?:Permanent)?Redirect|RedirectResponse)$/,
      variable(0),
      not(valueMatches(/^(?:url_for|reverse)\(/, 0)),
    ),
    onCall("computed-key", /^setattr$/, variable(1)),
    ...regexCalls(/^(?:re|regex)\.(?:compile|search|subn?|split|findall|finditer)$/),
    ...regexCalls(/^(?:re|regex)\.match$/, { anchor: "start" }),
    ...regexCalls(/^(?:re|regex)\.fullmatch$/, { anchor: "both" }),
    onCall(
      "unsafe-deserialization",
      /\b(?:c?[pP]ickle|dill|marshal|joblib)\.loads?$|\b(?:shelve\.open|jsonpickle\.decode|read_pickle|yaml\.unsafe_load)$/,
    ),
    onCall(
      "unsafe-deserialization",
      /\b(?:yaml\.load(?:_all)?|torch\.load)$/,
      not(siteMatches(/(?:Safe|Base)Loader|weights_only\s*=\s*True/)),
    ),
    onSetting("unsafe-deserialization", /^(?:allow_pickle|resolve_entities)$/, isSwitchedOn),
    onCall("unsafe-memory", /\bctypes\.(?:memmove|memset|cast|string_at)$/),
    onCall(
      "weak-random",
      /\brandom\.(?:random|randint|randrange|choices?|getrandbits|randbytes|sample|uniform)$|\btempfile\.mktemp$/,
    ),
    onCall(
      "weak-crypto",
      /^(?:hashlib\.)?(?:md5|sha1)$|\b(?:modes\.ECB|hashes\.(?:MD5|SHA1))$/,
      not(siteMatches(/usedforsecurity\s*=\s*False/)),
    ),
    onCall("weak-crypto", /\b(?:DES3?|ARC[24]|Blowfish|MD[245])\.new$/),
    onCall("weak-crypto", /\.new$/, either(valueMatches(WEAK_ALGORITHM, 0), valueMatches(/\bMODE_ECB$/))),
    onSetting("certificate-check-off", /\b(?:verify|verify_ssl|check_hostname|validate_certs?)$/, isSwitchedOff),
    onSetting("certificate-check-off", /(?:cert_reqs|verify_mode)$/, valueMatches(/\bCERT_NONE$/)),
    onCall("certificate-check-off", /\b(?:_create_unverified_context|AutoAddPolicy)$/),
    onCall("swallowed-error", /\bsuppress$/, valueMatches(/^(?:Base)?Exception$/)),
  ],
};
