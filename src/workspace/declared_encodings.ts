// The encodings that a project declares for its files.
import { encodingNamed } from "../base/encoding.ts";
import { globMatcher } from "../base/glob.ts";
import type { AttributeValues } from "../git/config/attributes.ts";
import { SETTINGS_FILE } from "./settings.ts";

export const ENCODING_ATTRIBUTE = "working-tree-encoding";

export class DeclaredEncodings {
  readonly #attributesOf: (path: string) => AttributeValues;
  readonly #rules: { matches: (path: string) => boolean; encoding: string }[];

  /** `encodings` is that key of .elenchus.json. */
  constructor(attributesOf: (path: string) => AttributeValues, encodings: Record<string, string> = {}) {
    this.#attributesOf = attributesOf;
    this.#rules = Object.entries(encodings).map(([glob, encoding]) => ({ matches: globMatcher([glob]), encoding }));
  }

  /** Of the file in a work tree. */
  onDisk(path: string): string | undefined {
    return this.#ofAttribute(path) ?? this.#ofSettings(path);
  }

  /** Of the file in git, which converts it to UTF-8 if it is told the encoding. */
  inGit(path: string): string | undefined {
    return this.#ofAttribute(path) ? undefined : this.#ofSettings(path);
  }

  #ofAttribute(path: string): string | undefined {
    const name = this.#attributesOf(path).get(ENCODING_ATTRIBUTE);
    return typeof name === "string" ? encodingNamed(name) : undefined;
  }

  #ofSettings(path: string): string | undefined {
    if (path === SETTINGS_FILE) return undefined;
    return this.#rules.findLast(({ matches }) => matches(path))?.encoding;
  }
}
