// Files that no grammar reads are "plain". Their name says what they are for, and how to read their lines.
import { CODE, type Dialect, formatOf } from "../../base/file_kinds.ts";
import { extensionOf } from "../../base/relative_paths.ts";

export type PlainKind = "code" | "schema" | "config";

/** An extension that is not known is taken for code, so that no language is overlooked. */
export function plainFormatOf(path: string): { kind: PlainKind; dialect?: Dialect } | undefined {
  const { kind, dialect } = formatOf(path) ?? (/^\.[a-z]/i.test(extensionOf(path)) ? CODE : {});
  return kind === "code" || kind === "schema" || kind === "config" ? { kind, dialect } : undefined;
}

/** Ask only of a file that has no `Language`. Undefined for prose, data and assets. */
export function plainKind(path: string): PlainKind | undefined {
  return plainFormatOf(path)?.kind;
}
