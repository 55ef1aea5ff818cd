export interface FormatOptions {
  /** Markdown that is not shortened. */
  full?: boolean;
  /** A flat list without the findings that are minor or settled, for readers that ignore suppressions, as GitHub does. */
  openOnly?: boolean;
  /** SARIF whose rule ids do not name the severity, for readers that take a result under another rule for a new one. */
  stableRules?: boolean;
}
