/** Every kind of lead. A message never quotes the code, so a lead cannot hold a secret. */
export const LEAD_KINDS = {
  "shell-command": { weight: 3, message: "A command is built from a variable." },
  "dynamic-code": { weight: 3, message: "Code is built, chosen or loaded at run time." },
  "sql-string": { weight: 3, message: "SQL is built from a variable." },
  "html-string": { weight: 2, message: "HTML is built or written from a variable." },
  "file-path": { weight: 1, message: "A file path comes from a variable." },
  "redirect": { weight: 2, message: "A redirect's target comes from a variable." },
  "partial-escape": { weight: 2, message: "Text is cleaned by a replacement that may leave some of it behind." },
  "computed-key": { weight: 2, message: "A property is written through a computed key." },
  "exponential-regex": { weight: 3, message: "This regular expression can backtrack exponentially." },
  "polynomial-regex": { weight: 2, message: "This regular expression can take quadratic time or worse." },
  "dynamic-regex": { weight: 1, message: "A regular expression is built from a variable." },
  "unsafe-deserialization": { weight: 3, message: "This way of reading data can run code or fetch entities." },
  "unsafe-memory": { weight: 2, message: "Memory is used without a check of its bounds, type or contents." },
  "weak-random": { weight: 1, message: "These random values are predictable or unevenly spread." },
  "weak-crypto": { weight: 2, message: "This hash, cipher, mode or protocol is weak." },
  "certificate-check-off": { weight: 3, message: "The check of a certificate or host key is turned off." },
  "swallowed-error": { weight: 1, message: "An error is dropped." },
  "secret": { weight: 3, message: "A secret is written in the source." },
} as const;

export type LeadKind = keyof typeof LEAD_KINDS;

/** The weight of any lead whose value can be traced to a request. */
export const TOP_WEIGHT = 3;

/** Whoever looks at one of these also sees its like in the next `RUN_LINES` lines, so those get no lead. */
export const COMES_IN_RUNS: ReadonlySet<string> = new Set<LeadKind>(["computed-key", "file-path", "weak-random"]);
export const RUN_LINES = 3;
