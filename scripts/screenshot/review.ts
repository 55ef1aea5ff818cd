// A model's review of one commit of this project, kept so that the README's picture can be drawn again. Each trigger
// was run against that commit and its parent. The same model played both roles, so the Critic is not independent.

export const COMMIT = "d9120d510d39380c2caf498f4f42dd5d9800476d";
export const BRANCH = "mask-more-passwords";

const CAPTION = {
  location: "src/base/secrets_names.ts:58",
  evidence: "if (/^(?:must|should|is|cannot|does) /.test(value)) return true;",
};
const MYSQL = { location: "src/base/secrets_formats.ts:81", evidence: "\\bmysql\\w{0,8} [^\\r\\n]{0,200}?(?<= )-p" };
const LONG_QUOTE = {
  location: "src/debate/quote_match.ts:59",
  evidence: "(written.length >= MIN_QUOTE_CHARS || written.includes(MASK))",
};
const CAMEL_CASE = { location: "src/base/secrets_values.ts:21", evidence: "const CAMEL_CASE_NAME = /^[a-z]{3,20}" };
const NUMBER_EDGE = { location: "src/debate/quote_text.ts:62", evidence: "Math.max(0, offset - 2)" };

export const VERIFIER = {
  output: "Three of the new rules match more than they are meant to.",
  issuesRaised: [{
    category: "SECURITY",
    severity: "MEDIUM",
    summary: 'A passphrase that starts with "must" or "is" is served in clear',
    description: "The new test takes any value that starts with one of five words for a validation message, and " +
      "`isSecretValue` then leaves it unmasked. Before this change, a value like that with a digit in it was masked.",
    trigger: "A variable named `password` is given the text `must love 7 dogs`.",
    suggestedFix:
      "  if (/^(?:must|should|is|cannot|does) (?:be|not|have|contain|match|required|too)\\b/.test(value)) return true;",
    ...CAPTION,
  }, {
    category: "CORRECTNESS",
    severity: "MEDIUM",
    summary: "Any `-p` flag after the word mysql is masked as a password",
    description: "`mysql` need not be the command, so ports and compiler flags are hidden from the reviewer.",
    trigger: "`cc $(mysql_config --libs)` followed by the flag for POSIX threads.",
    ...MYSQL,
  }, {
    category: "CORRECTNESS",
    severity: "LOW",
    summary: "The mask alone is accepted as a quote",
    description: "It quotes no code, yet the citation is moved to the nearest masked line and accepted.",
    trigger: "Evidence that is only the mask, in a file with any masked value.",
    ...LONG_QUOTE,
  }],
  cleanAreas: [
    { category: "RELIABILITY", reason: "The slice cannot start before the text.", ...NUMBER_EDGE },
    { category: "MAINTAINABILITY", reason: "The new pattern has a name.", ...CAMEL_CASE },
    { category: "PERFORMANCE", reason: "Its repeats are bounded, and it is anchored.", ...CAMEL_CASE },
  ],
  edgeCases: [{ scenario: "A quote that starts at the first character of the file", handled: true, ...NUMBER_EDGE }],
};

export const CRITIC = {
  output: "All three hold.",
  independent: false,
  verdicts: [
    {
      issueId: "SEC-01",
      verdict: "VALID",
      reason: "For a password, a caption is never masked.",
      location: "src/base/secrets_names.ts:37",
      evidence: "!DESCRIPTION.test(value) && !isCaption(value)",
    },
    { issueId: "COR-01", verdict: "VALID", reason: "Nothing ties the word to the start of a command." },
    { issueId: "COR-02", verdict: "VALID", reason: "A long fragment need not be a whole line." },
  ],
};
