// Writes the generated parts of the manual: the tool reference, the snapshot of the schemas and the worked review.
import { join } from "node:path";
import { REPOSITORY } from "./build/process.ts";
import { GENERATED } from "./manual/tool_reference.ts";
import { workedReview } from "./manual/worked_review.ts";

for (const [path, text] of Object.entries(GENERATED)) Deno.writeTextFileSync(join(REPOSITORY, path), text);
Deno.writeTextFileSync(join(REPOSITORY, "docs/walkthrough.md"), await workedReview());
