import assert from "node:assert/strict";
import { FROM_SOURCE } from "../support/cli.ts";
import { readTree } from "../support/files.ts";
import { surfaceOf } from "./surface.ts";

/** Results that were wrong. GitHub computes this hash itself, and warned of ours on every result. */
const CORRECTED = [".runs[].results[].partialFingerprints.primaryLocationLineHash: string"];

const isDemand = (fact) => fact.endsWith(" is required");

/** What a program written against `released` would trip over: a fact that is gone, or an argument that it must now give. */
function breaks(released, now) {
  return Object.entries(released).flatMap(([subject, facts]) => {
    const current = now[subject] ?? [];
    const gone = facts.filter((fact) => !isDemand(fact) && !current.includes(fact) && !CORRECTED.includes(fact));
    const hadParent = (demand) => facts.includes(demand.replace(/\.\w+ is required$/, ": object"));
    const demanded = current.filter((fact) => isDemand(fact) && hadParent(fact) && !facts.includes(fact));
    return [...gone.map((fact) => `${subject} lost ${fact}`), ...demanded.map((fact) => `${subject}: ${fact}`)];
  });
}

Deno.test("every released tool, argument, value, reply key, resource, command, flag and exit code is still there", async () => {
  const now = await surfaceOf(FROM_SOURCE);
  for (const [release, text] of Object.entries(readTree(`${import.meta.dirname}/surfaces`))) {
    const released = JSON.parse(text);
    assert.deepEqual(breaks(released, now), [], release);
    const tools = Object.keys(released).flatMap((subject) => /^tool elenchus_(\w+)/.exec(subject)?.[1] ?? []);
    assert.deepEqual(tools.filter((tool) => !released[`reply of ${tool}`]), [], "Call each tool in surface.ts.");
  }
});

Deno.test("a lost fact and a newly required argument are breaks, and an addition is none", () => {
  const released = { tool: [": object", ".a: string"] };
  assert.deepEqual(breaks(released, { tool: [...released.tool, ".b: object", ".b.c is required"] }), []);
  assert.deepEqual(breaks(released, { tool: [": object", ".b is required"] }), [
    "tool lost .a: string",
    "tool: .b is required",
  ]);
});
