import assert from "node:assert/strict";
import { diffOf } from "../../src/ledger/digest.ts";

function isCodeEdit(line) {
  const hunks = [{ oldStart: 1, oldCount: 0, newStart: 1, newCount: 1 }];
  const { edits, codeEdits } = diffOf({ hunks, lines: [line], baseLines: [] });
  assert.equal(edits.length, 1);
  return codeEdits.length === 1;
}

Deno.test("comments tell no change from another, and code that starts like one does", () => {
  const code = ["#include <rules/table.h>", "#define A 1", "  *p = 1;", "--count;", "#![no_std]", "/* a */ run();"];
  for (const line of [...code, "<!-- a --> <script src=a.js>"]) assert.ok(isCodeEdit(line), line);
  const comments = ["// A note", "  * Licensed under the Apache License", "# A note", "-- A note", "--- A note"];
  for (const line of [...comments, "<!-- A note -->", "#!/usr/bin/env python3", "#-*- coding: utf-8 -*-"]) {
    assert.ok(!isCodeEdit(line), line);
  }
});
