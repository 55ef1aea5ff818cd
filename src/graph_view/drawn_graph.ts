/** What the pictures need of a dependency graph. */
export interface DrawnGraph {
  files: string[];
  edges: Record<string, string[]>;
  unresolved: { path: string; specifier: string; line: number }[];
  unanalysed: { path: string; reason: string }[];
}

/** What only words show, and `impact` counts. */
export interface ByName {
  withoutGrammar: string[];
  /** For a file, the users that no edge leads from. */
  users: Record<string, string[]>;
  /** Up to this many dependents, theirs are sought by name too. */
  fewDependents: number;
}
