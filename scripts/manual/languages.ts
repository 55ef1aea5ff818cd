// The parsed languages, from their table.
import { LANGUAGES } from "../../src/languages/table.ts";

/** Those that are not their id with a capital. */
const NAMES: Record<string, string> = {
  cpp: "C++",
  csharp: "C#",
  css: "CSS",
  javascript: "JavaScript",
  php: "PHP",
  powershell: "PowerShell",
  tsx: "TSX",
  typescript: "TypeScript",
};

export function languageList(): string {
  const items: string[] = [];
  for (const { id, extensions } of LANGUAGES) {
    const name = NAMES[id] ?? id[0].toUpperCase() + id.slice(1);
    items.push(`- ${name}: \`${extensions.join(" ")}\``);
  }
  return items.sort().join("\n");
}
