/** Worst first. */
export const SEVERITIES = ["CRITICAL", "HIGH", "MEDIUM", "LOW"] as const;
/** Weakest first. */
export const MODES = ["single-pass", "fast-track", "standard"] as const;
