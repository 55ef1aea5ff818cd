import { WEAK_ALGORITHM } from "../shared/leads/common.ts";
import {
  arity,
  builtOrRequested,
  fromRequest,
  isSwitchedOff,
  not,
  siteMatches,
  valueMatches,
  variable,
} from "../shared/leads/predicates.ts";
import { regexCalls } from "../shared/leads/regex_rules.ts";
import { type LeadSet, onCall, onEvery, onSetting } from "../shared/leads/rule.ts";

export const phpLeads: LeadSet = {
  query: `
    (comment) @comment
    (formal_parameters) @bound
    (_ (arguments) @arguments) @call
    (echo_statement "echo" @name) @call
    (print_intrinsic "print" @name) @call
    (shell_command_expression . "\`" @name) @call
    (_ . ["include" "include_once" "require" "require_once"] @name) @call
    (assignment_expression left: (_) @name right: (_) @value) @assignment
    (augmented_assignment_expression left: (_) @name right: (_) @value) @assignment
    (array_element_initializer . (_) @name "=>" (_) @value) @option
    (assignment_expression left: (dynamic_variable_name (_) @value)) @key
    (assignment_expression left: (member_access_expression name: (variable_name) @value)) @key
    (binary_expression operator: ".") @text
    [(encapsed_string) (heredoc)] @text
    (catch_clause body: (_) @value) @handler`,
  rules: [
    onCall("shell-command", /^`$/, variable()),
    onCall("shell-command", /^\\?(?:exec|system|shell_exec|passthru|popen|proc_open|pcntl_exec)$/i, variable(0)),
    onCall("dynamic-code", /^\\?(?:eval|create_function|(?:include|require)(?:_once)?)$/i, variable()),
    onCall("dynamic-code", /^\\?(?:assert|call_user_func(?:_array)?)$/i, fromRequest(0)),
    onCall("sql-string", /(?:\.(?:query|exec|prepare|\w*[rR]aw)|\b(?:mysqli?|pg)_query)$/, builtOrRequested()),
    onCall("html-string", /^\\?(?:echo|print|printf|die|exit)$/i, fromRequest()),
    onCall(
      "file-path",
      /^\\?(?:fopen|file|readfile|file_(?:get|put)_contents|unlink|rmdir|copy|rename|opendir|scandir)$/i,
      builtOrRequested(0),
    ),
    onCall("file-path", /^\\?move_uploaded_file$/i, variable(1)),
    onCall("redirect", /^\\?header$/i, valueMatches(/^.location:/i, 0), variable(0)),
    onCall("redirect", /\b(?:wp_redirect|redirect|RedirectResponse)$/, variable(0)),
    onEvery("key", "computed-key", variable()),
    onCall("computed-key", /^\\?(?:extract|parse_str)$/i, arity(1)),
    ...regexCalls(/^\\?preg_(?:match(?:_all)?|replace(?:_callback)?|split|grep)$/i, { isDelimited: true }),
    onCall("unsafe-deserialization", /^\\?unserialize$/i, variable(0), not(siteMatches(/allowed_classes/))),
    onCall("unsafe-deserialization", /(?:simplexml_load_\w+|loadXML)$/, siteMatches(/LIBXML_NOENT/)),
    onCall("weak-random", /^\\?(?:rand|mt_rand|uniqid|lcg_value|str_shuffle)$/i),
    onCall("weak-crypto", /^\\?(?:md5|sha1|mcrypt_\w+)$/i),
    onCall("weak-crypto", /^\\?(?:hash|openssl_(?:en|de)crypt)$/i, valueMatches(WEAK_ALGORITHM)),
    onCall("certificate-check-off", /^\\?curl_setopt$/i, valueMatches(/CURLOPT_SSL_VERIFY/, 1), isSwitchedOff),
    onSetting(
      "certificate-check-off",
      /^(?:verify(?:_peer(?:_name)?)?|CURLOPT_SSL_VERIFY(?:PEER|HOST))$/,
      isSwitchedOff,
    ),
  ],
};
