// What kind of file a name promises. Only its content can confirm it.
import { nameOf } from "./relative_paths.ts";

export type FileKind =
  | "code"
  | "schema"
  | "config"
  /** Only for people to read. */
  | "prose"
  /** Text that neither defines names nor uses them. */
  | "data"
  | "picture"
  | "font"
  | "binary";

/** Which rules find the blocks of a file, and their names, where no grammar reads it. */
export type Dialect = "code" | "markup" | "sql" | "schema" | "keys" | "sections";

export interface FileFormat {
  kind: FileKind;
  /** Left out where the text has no blocks worth knowing. */
  dialect?: Dialect;
  /** Set for configuration that commonly holds commands. */
  runs?: true;
}

export const CODE: FileFormat = { kind: "code", dialect: "code" };
const SETTINGS: FileFormat = { kind: "config", dialect: "sections" };
const PROSE: FileFormat = { kind: "prose" };
const DATA: FileFormat = { kind: "data" };

const FORMATS: [format: FileFormat, extensions: string][] = [
  // Those of every language that is parsed, as a test demands, and of others. This layer cannot see that table.
  [
    CODE,
    `js jsx mjs cjs ts tsx mts cts vue svelte astro css pcss py pyi pyw wsgi go rs java kt kts cs csx
    rb rbw ru rake gemspec thor jbuilder podspec php phtml php3 php4 php5 php7 php8
    c h cc hh cpp hpp cxx hxx c++ h++ inl ipp tcc tpp txx cppm ixx cu cuh ino
    sh bash zsh ksh bats command ps1 psm1 psd1 bat cmd
    pl pm lua scala sc groovy gradle swift dart ex exs erl hrl hs ml mli fs fsx clj cljs cljc elm zig nim jl r m mm vb
    sol cr gleam nix tcl tf hcl mk cmake`,
  ],
  [
    { kind: "code", dialect: "markup" },
    "html htm erb ejs hbs mustache jinja jinja2 j2 njk twig liquid cshtml razor jsp xaml heex eex gohtml tmpl",
  ],
  [{ kind: "code" }, "mdx ipynb"],
  [{ kind: "schema", dialect: "sql" }, "sql ddl psql pgsql mysql cql sq sqm"],
  [{ kind: "schema", dialect: "schema" }, "prisma proto graphql graphqls gql thrift capnp fbs smithy avdl"],
  [{ kind: "config", dialect: "keys", runs: true }, "yaml yml"],
  [{ kind: "config", dialect: "keys" }, "json jsonc json5 avsc"],
  [{ ...SETTINGS, runs: true }, "toml"],
  [SETTINGS, "ini cfg conf properties env editorconfig service"],
  [{ kind: "config", dialect: "markup" }, "xml plist csproj props targets config"],
  [PROSE, "md markdown rst adoc asciidoc txt"],
  [
    DATA,
    `org tex rtf po pot patch diff log out golden snap orig license
    csv tsv jsonl ndjson geojson dat bin map lock sum mod pem crt key pub`,
  ],
  [{ kind: "picture" }, "svg png jpg jpeg gif webp avif heic bmp ico icns tif tiff psd"],
  [{ kind: "font" }, "ttf otf woff woff2 eot"],
  [
    { kind: "binary" },
    `pdf docx xlsx pptx odt mp3 mp4 m4a mov avi mkv webm wav ogg flac zip gz tgz bz2 xz zst 7z rar tar jar war aar apk
    whl nupkg dmg iso deb rpm exe dll so dylib o a pdb class pyc pyo wasm node sqlite sqlite3 parquet onnx safetensors
    npy npz ds_store`,
  ],
];

const BY_EXTENSION = new Map<string, FileFormat>();
for (const [format, extensions] of FORMATS) {
  for (const extension of extensions.split(/\s+/)) BY_EXTENSION.set(extension, format);
}

/** With any suffix, as in `Dockerfile.node`, bar that of a lockfile. */
const BUILD_FILE =
  /^(?:docker|container|(?:gnu)?make|rake|gem|jenkins|vagrant|just|guard|cap|pod|fast|thor)file(?!\.lock$)(?:\.|$)/i;
const OTHER_PROGRAMS = new Set(["BUILD", "CMakeLists.txt", "SConstruct", "SConscript", "PKGBUILD"]);
const PROSE_NAME = /^(?:readme|licen[cs]e|copying|notice|authors|changelog)$/i;
const ENV_FILE = /^\.env\./;
/** Text files that a build, an installer or a server acts on. */
const READ_BY_MACHINE = /(?:requirements|constraints|cmake|conanfile|meson_options|robots|runtime|packages).*\.txt$/i;

/** Undefined if the name promises nothing, as that of a script with no extension does not. */
export function formatOf(path: string): FileFormat | undefined {
  const name = nameOf(path);
  if (OTHER_PROGRAMS.has(name)) return CODE;
  const dot = name.lastIndexOf(".");
  const format = dot < 0 ? undefined : BY_EXTENSION.get(name.slice(dot + 1).toLowerCase());
  if (format === PROSE) return READ_BY_MACHINE.test(path) ? DATA : PROSE;
  if (format?.dialect) return format;
  if (BUILD_FILE.test(name)) return CODE;
  if (ENV_FILE.test(name)) return SETTINGS;
  return PROSE_NAME.test(name) ? PROSE : format;
}

export function kindOf(path: string): FileKind | undefined {
  return formatOf(path)?.kind;
}

/** Code, a schema, or configuration that runs. */
export function isProgramName(path: string): boolean {
  const format = formatOf(path);
  return format?.kind === "code" || format?.kind === "schema" || format?.runs === true;
}

export function isProsePath(path: string): boolean {
  return kindOf(path) === "prose";
}

export function isPictureOrFont(path: string): boolean {
  const kind = kindOf(path);
  return kind === "picture" || kind === "font";
}

export function isBinaryName(path: string): boolean {
  const kind = kindOf(path);
  return kind === "binary" || kind === "font" || (kind === "picture" && !/\.svg$/i.test(path));
}

export function isNotebook(path: string): boolean {
  return /\.ipynb$/i.test(path);
}

const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__|e2e|cypress|(?:unit|integration)[-_]?tests?|[^/.]+\.tests?)\//i;

/** Of Gradle, such as `jvmTest` and `androidTest`. */
const TEST_SOURCE_SET = /(?:^|\/)src\/(?:[a-z]\w*Test|testFixtures)\//;

const TEST_FILE_NAMES = [
  /[._-](?:tests?|spec|unittest|e2e|cy|test-d)\.[a-z0-9]+$/i,
  /^(?:tests?|conftest)\.[a-z0-9]+$/,
  /^test[_-]/,
  /[a-z0-9](?:Tests?|TestCase|IT)\.(?:java|kt|cs|php)$/,
  /^Test[A-Z]\w*\.java$/,
  /\.bats$/,
];

/** Whether the conventions of the common test runners make this file a test or a part of one. */
export function isTestPath(path: string): boolean {
  const name = nameOf(path);
  return TEST_FOLDER.test(path) || TEST_SOURCE_SET.test(path) || TEST_FILE_NAMES.some((pattern) => pattern.test(name));
}
