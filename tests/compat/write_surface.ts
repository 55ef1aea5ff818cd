// Pins a release: `deno run -A tests/compat/write_surface.ts VERSION COMMAND...`, where COMMAND starts that release.
import { writeFiles } from "../support/files.ts";
import { surfaceOf } from "./surface.ts";

const [version, ...command] = Deno.args;
const surface = await surfaceOf(command);
writeFiles(import.meta.dirname, { [`surfaces/${version}.json`]: `${JSON.stringify(surface, null, 2)}\n` });
