import { parse } from "jsonc-parser";
import { attempt } from "../../base/attempt.ts";
import { type JsonObject, objectOf } from "../../base/json.ts";
import type { Project } from "./language.ts";

// A manifest is somebody else's file, so any field may be of any type.

export function readJson(project: Project, path: string): JsonObject {
  // Nesting may be deep enough to exhaust the stack.
  return objectOf(attempt(() => parse(project.read(path) ?? "", [], { allowTrailingComma: true })));
}

/** A string, or the strings of an array. */
export function stringsOf(value: unknown): string[] {
  return (Array.isArray(value) ? value : [value]).filter((item) => typeof item === "string");
}
