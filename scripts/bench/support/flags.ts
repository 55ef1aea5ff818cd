/** The flags of `deno task bench`. Each script gets them all. */
export const BENCH_FLAGS = {
  large: { type: "boolean" },
  list: { type: "boolean" },
  clone: { type: "string" },
  commits: { type: "string" },
  from: { type: "string", multiple: true },
} as const;
