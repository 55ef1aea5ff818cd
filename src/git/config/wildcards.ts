import ignore from "ignore";

/** The syntax is that of ignore rules, except that to match a folder says nothing about the files in it. */
export function wildcardMatcher(pattern: string, ignoreCase: boolean): (path: string) => boolean {
  const rules = ignore({ ignoreCase, allowRelativePaths: true }).add([pattern, "!*/"]);
  return (path) => rules.ignores(path);
}
