/** Matches any of these texts as they are written. */
export function literalPattern(texts: readonly string[], ignoreCase: boolean): RegExp {
  const sources = texts.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(sources.join("|"), ignoreCase ? "i" : "");
}
