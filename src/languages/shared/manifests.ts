import { parse } from "jsonc-parser";
import { type JsonObject, objectOf } from "../../base/json.ts";
import type { Project } from "./language.ts";

// A manifest is somebody else's file, so any field may be of any type.

export function readJson(project: Project, path: string): JsonObject {
  try {
    return objectOf(parse(project.read(path) ?? "", [], { allowTrailingComma: true }));
  } catch {
    // Nesting deep enough to exhaust the stack.
    return {};
  }
}

/** A string, or the strings of an array. */
export function stringsOf(value: unknown): string[] {
  return (Array.isArray(value) ? value : [value]).filter((item) => typeof item === "string");
}
