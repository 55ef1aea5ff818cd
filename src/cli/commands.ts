import type { Command } from "./command.ts";

/** In the order of `--help`. A command's code is loaded only when it is named. */
export const COMMANDS: Record<string, () => Promise<Command>> = {
  graph: async () => (await import("./graph.ts")).graph,
  impact: async () => (await import("./impact.ts")).impact,
  screen: async () => (await import("./screen.ts")).screen,
  config: async () => (await import("./config.ts")).config,
  doctor: async () => (await import("./doctor.ts")).doctor,
};
