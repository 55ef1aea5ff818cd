import { isRecord } from "../../base/json.ts";
import { clip } from "../../base/text.ts";
import { byteLength } from "../../base/tokens.ts";
import type { Optimization } from "../../review/optimization.ts";
import type { ReplyJson } from "./tool.ts";

interface Cuts {
  maxItems: number;
  maxChars: number;
  /** Whether a text under this key may be cut at `maxChars`. */
  mayClip(key: string, text: string): boolean;
  dropped: readonly string[];
  emptied?: readonly string[];
  /** Keys whose values are left whole. */
  spared: readonly string[];
  /** How to get what was left out. */
  remedy: string;
}

/** Code, evidence, and what a client needs to make its next call. */
const ESSENTIAL = (
  "evidence linesAtLocation closestMatch location next nextAction nextCursor sessionId id path files blockers " +
  "accepted rejectedItems answerShape parts results"
).split(" ");
/** The keys under which sentences stand. Anything else is a name, a path or a value that a program compares. */
const PROSE = (
  "summary description why repro trigger reason reasons message requirements output scenario missing method " +
  "fixDescription acceptedRisk recommendations violations warning hint verifier critic domain"
).split(" ");
/** The contract's keys are never dropped. Those that only give background are emptied. */
const ADVICE = ["recommendations", "focusAreas", "hint", "at"];
const BACKGROUND = ["proactiveSummary", "preAnalysis", "roles"];

const MODES = {
  full: { maxItems: Infinity, maxChars: Infinity, dropped: [] },
  compact: { maxItems: 20, maxChars: 500, dropped: ADVICE },
  minimal: { maxItems: 5, maxChars: 160, dropped: [...ADVICE, "impact"], emptied: BACKGROUND },
};

/** A `reason` may also be one word of a fixed set, such as `lockfile`. */
function isProse(key: string, text: string): boolean {
  return PROSE.includes(key) && !/^[a-z-]{1,24}$/.test(text);
}

export function compress(
  json: ReplyJson,
  { mode, maxArrayItems, maxStringLength }: Optimization["compression"],
): ReplyJson {
  return cut(json, {
    ...MODES[mode],
    maxItems: maxArrayItems ?? MODES[mode].maxItems,
    maxChars: maxStringLength ?? MODES[mode].maxChars,
    mayClip: isProse,
    spared: ESSENTIAL,
    remedy: "elenchus_set_compression_mode with mode full brings back whole replies",
  });
}

/** Cuts lists and long text, ever harder, until the JSON fits. */
export function fit(json: ReplyJson, maxBytes: number): string {
  const remedy = "elenchus_get_issues pages the issues; `elenchus report`, `impact` and `graph` print everything";
  let text = JSON.stringify(json);
  for (let maxItems = 512; maxItems >= 1 && byteLength(text) > maxBytes; maxItems = Math.floor(maxItems * 0.7)) {
    const maxChars = Math.max(300, maxItems * 16);
    text = JSON.stringify(
      cut(json, {
        maxItems,
        maxChars,
        mayClip: () => true,
        dropped: [],
        spared: ["next", "nextCursor", "parts"],
        remedy,
      }),
    );
  }
  return text;
}

/** An object whose lists were shortened gains `omitted`, which says by how much and how to get the rest. */
function cut<T>(value: T, cuts: Cuts, ownKey = ""): T {
  if (typeof value === "string") return cuts.mayClip(ownKey, value) ? clip(value, cuts.maxChars) as T : value;
  if (Array.isArray(value)) return value.map((item) => cut(item, cuts, ownKey)) as T;
  if (!isRecord(value)) return value;
  const kept: Record<string, unknown> = {};
  const omitted: Record<string, number> = {};
  for (const [key, field] of Object.entries(value)) {
    if (cuts.dropped.includes(key)) continue;
    if (cuts.emptied?.includes(key)) kept[key] = {};
    else if (cuts.spared.includes(key) || key === "omitted") kept[key] = field;
    else if (Array.isArray(field) && field.length > cuts.maxItems) {
      kept[key] = cut(field.slice(0, cuts.maxItems), cuts, key);
      omitted[key] = field.length - cuts.maxItems;
    } else kept[key] = cut(field, cuts, key);
  }
  if (Object.keys(omitted).length === 0) return kept as T;
  const earlier = isRecord(kept.omitted) ? kept.omitted : {};
  for (const key of Object.keys(omitted)) omitted[key] += Number(earlier[key] ?? 0);
  return { ...kept, omitted: { how: cuts.remedy, ...earlier, ...omitted } } as T;
}
