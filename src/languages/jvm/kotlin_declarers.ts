// Kotlin ties neither a package to a folder nor a name to a file, so its sources are scanned for what they declare.
import { blankComments } from "../plain/comments.ts";
import type { Project } from "../shared/language.ts";
import { nameOf } from "../../base/relative_paths.ts";
import { capturesOf, type Declarers, scanProject } from "../shared/symbols/text_scan.ts";

/** Before a name, as in ".trim()": an extension is declared so, and a member of a value of unknown type is used so. */
export const EXTENSION_MARK = ".";

const PACKAGE = /^[ \t]*package[ \t]+([^\s;]+)/m;
const FACADE = /^[ \t]*@file:.*?\bJvmName\(\s*(?:name\s*=\s*)?"(\w+)"/gm;
const DECLARATION = /\b(?:class|interface|object|typealias|fun|val|var)\b(?=([^={]{0,300}))/g;
/** The name comes first, or after type parameters or a receiver. */
const POSSIBLE_NAME = /(?:^|[.>])\s*`?([\p{L}_][\p{L}\p{N}_]*)/gu;

export function isKotlin(path: string): boolean {
  return /\.kts?$/i.test(path);
}

/** The class under which Java sees the top-level functions of a file that names none. */
export function defaultFacadeOf(path: string): string {
  const stem = nameOf(path).replace(/\.\w+$/, "").replace(/\W/g, "_");
  return `${stem.charAt(0).toUpperCase()}${stem.slice(1)}Kt`;
}

export function declarerKey(packageName: string, word = ""): string {
  return `${packageName} ${word}`;
}

/** By `declarerKey`; without a word, it gives every file of a package. What a script declares is its own. */
export function scanKotlin(project: Project): Promise<Declarers> {
  const sources = project.sources.filter((path) => /\.kt$/i.test(path));
  return scanProject({ ...project, sources }, (text, path) => {
    const { skeleton } = blankComments(path, text, "code");
    const packageName = PACKAGE.exec(skeleton)?.[1].replaceAll("`", "") ?? "";
    const words = ["", defaultFacadeOf(path), ...capturesOf(text, FACADE), ...topLevelWords(skeleton)];
    return words.map((word) => declarerKey(packageName, word));
  });
}

/** A line in the margin counts too, in case a brace in a string template has upset the count. */
function* topLevelWords(skeleton: string): Iterable<string> {
  let depth = 0;
  for (const line of skeleton.split("\n")) {
    if (depth <= 0 || /^\S/.test(line)) {
      for (const header of capturesOf(line, DECLARATION)) yield* capturesOf(header, POSSIBLE_NAME);
    }
    depth += line.split("{").length - line.split("}").length;
  }
}
