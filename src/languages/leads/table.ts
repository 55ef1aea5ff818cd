import { bashLeads } from "./bash.ts";
import { cLeads, cppLeads } from "./c.ts";
import { csharpLeads } from "./csharp.ts";
import { cssLeads } from "./css.ts";
import { goLeads } from "./go.ts";
import { javaLeads } from "./java.ts";
import { javascriptLeads } from "./javascript.ts";
import { phpLeads } from "./php.ts";
import { powershellLeads } from "./powershell.ts";
import { pythonLeads } from "./python.ts";
import { rubyLeads } from "./ruby.ts";
import type { LeadSet } from "./rule.ts";
import { rustLeads } from "./rust.ts";

/** By the id of the language. One that has no entry gets only the leads for secrets. */
export const LEAD_SETS: Readonly<Record<string, LeadSet | undefined>> = {
  typescript: javascriptLeads,
  tsx: javascriptLeads,
  javascript: javascriptLeads,
  component: javascriptLeads,
  css: cssLeads,
  rust: rustLeads,
  go: goLeads,
  c: cLeads,
  cpp: cppLeads,
  java: javaLeads,
  csharp: csharpLeads,
  python: pythonLeads,
  ruby: rubyLeads,
  php: phpLeads,
  bash: bashLeads,
  powershell: powershellLeads,
};
