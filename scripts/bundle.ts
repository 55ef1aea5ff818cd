// deno task bundle: builds dist/bundle, which the npm package ships.

import { join } from "node:path";
import { buildBundle } from "./build/bundle.ts";
import { REPOSITORY } from "./build/process.ts";

const outDir = join(REPOSITORY, "dist", "bundle");
await buildBundle(outDir, "run");
// Not stdout: this runs inside `npm pack`, whose stdout is the name of the tarball.
console.error(`Built ${outDir}`);
