import { bash } from "./bash/language.ts";
import { c, cpp } from "./c/language.ts";
import { astro, svelte, vue } from "./components/language.ts";
import { css } from "./css/language.ts";
import { javascript, tsx, typescript } from "./javascript/language.ts";
import { go } from "./go/language.ts";
import { java } from "./java/language.ts";
import { kotlin } from "./kotlin/language.ts";
import { csharp } from "./csharp/language.ts";
import { php } from "./php/language.ts";
import { rust } from "./rust/language.ts";
import type { Language, WasmFile } from "./shared/language.ts";
import { extensionOf, nameOf } from "../base/relative_paths.ts";
import { powershell } from "./powershell/language.ts";
import { python } from "./python/language.ts";
import { ruby } from "./ruby/language.ts";

export const LANGUAGES: readonly Language[] = [
  typescript,
  tsx,
  javascript,
  vue,
  svelte,
  astro,
  css,
  go,
  c,
  cpp,
  python,
  ruby,
  bash,
  powershell,
  java,
  kotlin,
  csharp,
  php,
  rust,
];

/** Each grammar once: some languages share one. */
export const GRAMMARS: readonly WasmFile[] = [...new Set(LANGUAGES.map(({ grammar }) => grammar))];

const BY_EXTENSION = tableOf((language) => language.extensions);
const BY_FILE_NAME = tableOf((language) => language.fileNames);
const BY_INTERPRETER = tableOf((language) => language.interpreters);
const MAX_SHEBANG_CHARS = 256;

function tableOf(keysOf: (language: Language) => readonly string[] | undefined): ReadonlyMap<string, Language> {
  return new Map(LANGUAGES.flatMap((language) => (keysOf(language) ?? []).map((key) => [key, language] as const)));
}

/** `readText` is called only for a file without an extension, whose `#!` line then decides. */
export function languageOf(path: string, readText?: () => string | undefined): Language | undefined {
  const extension = extensionOf(path).toLowerCase();
  const byName = BY_FILE_NAME.get(nameOf(path)) ?? BY_EXTENSION.get(extension);
  return byName ?? (extension === "" ? languageOfShebang(readText?.() ?? "") : undefined);
}

export function familyOf(language: Language): string {
  return language.family ?? language.id;
}

function languageOfShebang(text: string): Language | undefined {
  if (!text.startsWith("#!")) return undefined;
  const words = text.slice(2, MAX_SHEBANG_CHARS).split("\n")[0].trim().split(/\s+/);
  const program = words.map(nameOf).find((word) => word !== "env" && !word.startsWith("-") && !word.includes("="));
  return BY_INTERPRETER.get(program?.replace(/[\d.]+$/, "") ?? "");
}
