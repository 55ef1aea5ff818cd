// What a session holds if it rules on another tool's results, instead of reviewing code.

export type ImportSkip =
  /** The tool itself does not count it. */
  | "suppressed"
  | "not-a-failure"
  | "duplicate"
  | "no-location"
  | "file-not-found"
  /** It gives only the end of a path, and several files end so. */
  | "ambiguous-path"
  | "outside-target"
  /** By `exclude` in `.elenchus.json`, or in a dependency folder. */
  | "excluded"
  | "secret-file"
  | "not-source"
  | "empty-file"
  /** Its code is no longer in the file. */
  | "stale";

export interface Imported {
  /** `accepted`, plus all that were skipped. */
  total: number;
  accepted: number;
  skipped: { reason: ImportSkip; count: number }[];
  /** Of the accepted, those found at other lines than the tool gave. */
  relocated: number;
  /** Of the accepted, those that keep the ruling of an earlier triage. */
  alreadyRuled: number;
  /** Levels that no format has, as the tool wrote them. Their results are MEDIUM. */
  unknownLevels?: string[];
}

export interface Triage {
  findingsFile: string;
  imported?: Imported;
}

/** The tool and the rule that reported an imported finding. */
export interface FindingSource {
  tool: string;
  rule: string;
}
