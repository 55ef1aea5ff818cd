// A project's dependencies, as the index finds them and the pictures draw them.

export interface Graph {
  /** Files of a supported language. An edge may also lead to another kind, such as JSON. */
  files: string[];
  edges: Record<string, string[]>;
  unresolved: { path: string; specifier: string; line: number }[];
  /** Files whose edges are unknown, which is not the same as having none. They have no key in `edges`. */
  unanalysed: { path: string; reason: string }[];
}

/** What `impact` knows of the files beyond the edges of their graph. */
export interface UsersByName {
  /** Code and templates that no grammar reads, so that they have no edges. */
  withoutGrammar: string[];
  /** For each file that has any, the users that only a word shows. */
  users: Record<string, string[]>;
}
