import type { Lead } from "../base/outline.ts";
import type { Language } from "../languages/language.ts";
import type { Syntax } from "../languages/syntax.ts";

/** Runs on a parser thread. The result is kept on disk, so it must quote no code. */
export function findLeads(_language: Language, _syntax: Syntax): Lead[] {
  return [];
}

/** Any text that changes when the language's rules do. It is part of the key of the leads on disk. */
export function leadsVersion(_language: Language): string {
  return "";
}
