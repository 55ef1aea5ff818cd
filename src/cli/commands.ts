import type { Command } from "./command.ts";

/** In the order of `--help`. A command's code is loaded only when it is named. */
export const COMMANDS: Record<string, () => Promise<Command>> = {
  call: async () => (await import("./call.ts")).call,
  graph: async () => (await import("./graph.ts")).graph,
  impact: async () => (await import("./impact.ts")).impact,
  search: async () => (await import("./search.ts")).search,
  screen: async () => (await import("./screen.ts")).screen,
  sessions: async () => (await import("./sessions.ts")).sessions,
  report: async () => (await import("./report.ts")).report,
  gate: async () => (await import("./gate.ts")).gate,
  findings: async () => (await import("./findings.ts")).findings,
  accept: async () => (await import("./decide.ts")).accept,
  dismiss: async () => (await import("./decide.ts")).dismiss,
  reopen: async () => (await import("./decide.ts")).reopen,
  waive: async () => (await import("./decide.ts")).waive,
  key: async () => (await import("./share.ts")).key,
  share: async () => (await import("./share.ts")).share,
  prune: async () => (await import("./prune.ts")).prune,
  config: async () => (await import("./config.ts")).config,
  prompt: async () => (await import("./prompt.ts")).prompt,
  hook: async () => (await import("./hook.ts")).hook,
  doctor: async () => (await import("./doctor.ts")).doctor,
};
