import { COMMON_RULES, WEAK_ALGORITHM } from "../shared/leads/common.ts";
import {
  builtOrRequested,
  either,
  fromRequest,
  isOff,
  isOn,
  not,
  says,
  value,
  variable,
} from "../shared/leads/predicates.ts";
import { regexCalls } from "../shared/leads/regex_rules.ts";
import { call, type LeadSet, setting } from "../shared/leads/rule.ts";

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
    ...COMMON_RULES,
    call(
      "shell-command",
      /\bos\.(?:system|popen)$|^system$|\b(?:get(?:status)?output|create_subprocess_shell|exec_command)$/,
      variable(0),
    ),
    call("shell-command", SUBPROCESS, variable(0), either(says(/\bshell\s*=\s*True/), builtOrRequested(0))),
    call("dynamic-code", /^(?:eval|exec|execfile)$|\brender_template_string$/, variable(0)),
    call("dynamic-code", /\b(?:__import__|import_module|Template)$/, fromRequest(0)),
    call("sql-string", /\.(?:execute(?:many|script)?|raw)$|\b(?:RawSQL|read_sql)$/, builtOrRequested(0)),
    call("html-string", /\b(?:mark_safe|Markup)$/, variable(0)),
    call("html-string", /\b(?:HttpResponse|HTMLResponse|make_response)$/, builtOrRequested(0)),
    setting("html-string", /^autoescape$/, isOff),
    call(
      "file-path",
      /^open$|\b(?:send_file|FileResponse|Path|shutil\.\w+|os\.(?:remove|unlink|listdir|rename))$/,
      builtOrRequested(0),
    ),
    call("file-path", /\bpath\.join$/, either(variable(1), variable(2))),
    call("file-path", /\.extractall$/, not(says(/\bfilter\s*=/))),
    call(
      "redirect",
      /\b(?:redirect|HttpResponse(?:Permanent)?Redirect|RedirectResponse)$/,
      variable(0),
      not(value(/^(?:url_for|reverse)\(/, 0)),
    ),
    call("computed-key", /^setattr$/, variable(1)),
    ...regexCalls(/^(?:re|regex)\.(?:compile|search|subn?|split|findall|finditer)$/),
    ...regexCalls(/^(?:re|regex)\.match$/, { anchor: "start" }),
    ...regexCalls(/^(?:re|regex)\.fullmatch$/, { anchor: "both" }),
    call(
      "unsafe-deserialization",
      /\b(?:c?[pP]ickle|dill|marshal|joblib)\.loads?$|\b(?:shelve\.open|jsonpickle\.decode|read_pickle|yaml\.unsafe_load)$/,
    ),
    call(
      "unsafe-deserialization",
      /\b(?:yaml\.load(?:_all)?|torch\.load)$/,
      not(says(/(?:Safe|Base)Loader|weights_only\s*=\s*True/)),
    ),
    setting("unsafe-deserialization", /^(?:allow_pickle|resolve_entities)$/, isOn),
    call("unsafe-memory", /\bctypes\.(?:memmove|memset|cast|string_at)$/),
    call(
      "weak-random",
      /\brandom\.(?:random|randint|randrange|choices?|getrandbits|randbytes|sample|uniform)$|\btempfile\.mktemp$/,
    ),
    call(
      "weak-crypto",
      /^(?:hashlib\.)?(?:md5|sha1)$|\b(?:modes\.ECB|hashes\.(?:MD5|SHA1))$/,
      not(says(/usedforsecurity\s*=\s*False/)),
    ),
    call("weak-crypto", /\b(?:DES3?|ARC[24]|Blowfish|MD[245])\.new$/),
    call("weak-crypto", /\.new$/, either(value(WEAK_ALGORITHM, 0), value(/\bMODE_ECB$/))),
    setting("certificate-check-off", /\b(?:verify|verify_ssl|check_hostname|validate_certs?)$/, isOff),
    setting("certificate-check-off", /(?:cert_reqs|verify_mode)$/, value(/\bCERT_NONE$/)),
    call("certificate-check-off", /\b(?:_create_unverified_context|AutoAddPolicy)$/),
    call("swallowed-error", /\bsuppress$/, value(/^(?:Base)?Exception$/)),
  ],
};
