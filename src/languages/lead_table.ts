import { bashLeads } from "./bash/leads.ts";
import { cLeads, cppLeads } from "./c/leads.ts";
import { csharpLeads } from "./csharp/leads.ts";
import { cssLeads } from "./css/leads.ts";
import { goLeads } from "./go/leads.ts";
import { javaLeads } from "./java/leads.ts";
import { javascriptLeads } from "./javascript/leads.ts";
import { phpLeads } from "./php/leads.ts";
import { powershellLeads } from "./powershell/leads.ts";
import { pythonLeads } from "./python/leads.ts";
import { rubyLeads } from "./ruby/leads.ts";
import type { LeadSet } from "./shared/leads/rule.ts";
import { rustLeads } from "./rust/leads.ts";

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
