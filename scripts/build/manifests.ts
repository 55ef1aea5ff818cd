import { VERSION } from "../../src/base/version.ts";
import type { Target } from "./targets.ts";

/** The registry allows 100 characters. */
const DESCRIPTION = "Referees an AI code review: checks each citation, and rules on when the debate is over";

/** The manifest.json of an MCP bundle whose executable lies at `entryPoint`. */
export function bundleManifest(target: Target, entryPoint: string): object {
  return {
    manifest_version: "0.3",
    name: "elenchus",
    display_name: "Elenchus",
    version: VERSION,
    description: DESCRIPTION,
    author: { name: "The Elenchus authors" },
    license: "MIT",
    server: {
      type: "binary",
      entry_point: entryPoint,
      mcp_config: { command: `\${__dirname}/${entryPoint}`, args: ["--root", "${user_config.root}"] },
    },
    user_config: {
      root: {
        type: "directory",
        title: "Folder of your projects",
        description: "Elenchus may read below this folder, and cannot write to it.",
        required: true,
      },
    },
    tools_generated: true,
    prompts_generated: true,
    compatibility: { platforms: [target.platform] },
  };
}

/** The server.json that lists a GitHub release's MCP bundles in the MCP registry. `repository` is "owner/name". */
export function registryEntry(repository: string, bundles: readonly { name: string; sha256: string }[]): object {
  const url = `https://github.com/${repository}`;
  return {
    $schema: "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
    name: `io.github.${repository.split("/")[0]}/elenchus`,
    title: "Elenchus",
    description: DESCRIPTION,
    version: VERSION,
    repository: { url, source: "github" },
    packages: bundles.map(({ name, sha256 }) => ({
      registryType: "mcpb",
      identifier: `${url}/releases/download/v${VERSION}/${name}`,
      fileSha256: sha256,
      transport: { type: "stdio" },
    })),
  };
}
