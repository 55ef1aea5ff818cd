// Files that no grammar reads are "plain". Their extension says what they are for, and how to read their lines.
import { extensionOf, nameOf } from "../shared/paths.ts";

export type PlainKind = "code" | "schema" | "config";

/** Which rules find the blocks of a file, and their names. */
export type Dialect = "code" | "markup" | "sql" | "schema" | "keys" | "sections";

interface PlainFormat {
  kind: PlainKind;
  /** Left out where the text has no blocks worth knowing. */
  dialect?: Dialect;
}

const FORMATS: [extensions: string, format: PlainFormat | undefined][] = [
  ["sql ddl psql pgsql mysql cql sq sqm", { kind: "schema", dialect: "sql" }],
  ["prisma proto graphql graphqls gql thrift capnp fbs smithy avdl", { kind: "schema", dialect: "schema" }],
  ["yaml yml json jsonc json5 avsc", { kind: "config", dialect: "keys" }],
  ["toml ini cfg conf properties env editorconfig service", { kind: "config", dialect: "sections" }],
  ["xml plist csproj props targets config", { kind: "config", dialect: "markup" }],
  [
    "html htm erb ejs hbs mustache jinja jinja2 j2 njk twig liquid cshtml razor jsp xaml heex eex gohtml tmpl",
    { kind: "code", dialect: "markup" },
  ],
  ["mdx ipynb", { kind: "code" }],
  // Prose, data and assets neither define names nor use them.
  ["md markdown rst txt adoc asciidoc org tex rtf pdf po pot patch diff log out golden snap orig license", undefined],
  ["csv tsv jsonl ndjson dat bin map lock sum mod pem crt key pub zip gz tar jar wasm", undefined],
  ["svg png jpg jpeg gif webp avif ico bmp woff woff2 ttf otf eot mp3 mp4 wav ogg webm", undefined],
];

const BY_EXTENSION = new Map<string, PlainFormat | undefined>(
  FORMATS.flatMap(([extensions, format]) => extensions.split(" ").map((each) => [`.${each}`, format] as const)),
);
const BUILD_FILE = /^(?:(?:GNU)?[Mm]akefile|Dockerfile|Containerfile|Jenkinsfile|[Jj]ustfile|BUILD|CMakeLists\.txt)$/;
const ANY_LANGUAGE: PlainFormat = { kind: "code", dialect: "code" };

/** An extension that is not known here is taken for code, so that no language is overlooked. */
export function plainFormatOf(path: string): PlainFormat | undefined {
  const name = nameOf(path);
  if (BUILD_FILE.test(name)) return ANY_LANGUAGE;
  if (/^\.env(?:\.|$)/.test(name)) return BY_EXTENSION.get(".env");
  const extension = extensionOf(path).toLowerCase();
  if (BY_EXTENSION.has(extension)) return BY_EXTENSION.get(extension);
  return /^\.[a-z]/.test(extension) ? ANY_LANGUAGE : undefined;
}

/** Ask only of a file that has no `Language`. Undefined for prose, data and assets. */
export function plainKind(path: string): PlainKind | undefined {
  return plainFormatOf(path)?.kind;
}
