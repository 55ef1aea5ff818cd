import assert from "node:assert/strict";
import { isProgramName } from "../../src/base/file_kinds.ts";
import { LANGUAGES } from "../../src/languages/table.ts";

Deno.test("a file of any parsed language counts as a program, which is never exempt as a binary", () => {
  const extensions = LANGUAGES.flatMap(({ extensions }) => extensions);
  assert.deepEqual(
    extensions.filter((extension) => !isProgramName(`a${extension}`)),
    [],
    "Add them to base/file_kinds.ts.",
  );
  assert.deepEqual(["sh", "a.js/notes", "a.png"].filter(isProgramName), []);
});
