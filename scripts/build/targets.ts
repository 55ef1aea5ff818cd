export interface Target {
  /** Deno's name for it. */
  triple: string;
  /** Node's name for the system, which MCP bundles use too. */
  platform: "linux" | "darwin" | "win32";
}

export const TARGETS: Record<string, Target> = {
  "linux-x64": { triple: "x86_64-unknown-linux-gnu", platform: "linux" },
  "linux-arm64": { triple: "aarch64-unknown-linux-gnu", platform: "linux" },
  "macos-x64": { triple: "x86_64-apple-darwin", platform: "darwin" },
  "macos-arm64": { triple: "aarch64-apple-darwin", platform: "darwin" },
  "windows-x64": { triple: "x86_64-pc-windows-msvc", platform: "win32" },
};

/** With no target, the name of the executable for this machine. */
export function executableName(target?: string): string {
  if (target === undefined) return Deno.build.os === "windows" ? "elenchus.exe" : "elenchus";
  return `elenchus-${target}${TARGETS[target].platform === "win32" ? ".exe" : ""}`;
}
