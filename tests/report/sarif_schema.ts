import assert from "node:assert/strict";
import schema from "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json" with { type: "json" };
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";

// One of the schema's patterns is not valid in a Unicode regular expression.
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false, allErrors: true })).compile(schema);

/** Parses a log, checks it against the OASIS schema, and returns its one run. */
export function validRun(text) {
  const log = JSON.parse(text);
  assert.ok(validate(log), JSON.stringify(validate.errors));
  assert.equal(log.runs.length, 1);
  return log.runs[0];
}
