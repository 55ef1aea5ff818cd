/** What the pictures need of a dependency graph. */
export interface DrawnGraph {
  files: string[];
  edges: Record<string, string[]>;
  unresolved: { path: string; specifier: string; line: number }[];
  unanalysed: { path: string; reason: string }[];
}
