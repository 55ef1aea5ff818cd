// Writes the generated parts of the manual, and the snapshot of the tools' schemas.
import { join } from "node:path";
import { REPOSITORY } from "./build/process.ts";
import { generatedFiles } from "./manual/generated.ts";

for (const [path, text] of await generatedFiles()) Deno.writeTextFileSync(join(REPOSITORY, path), text);
